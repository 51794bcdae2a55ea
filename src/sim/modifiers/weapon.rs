//! Turrets, the hero and the sling, with their modifiers applied.

use super::{Adjustment, names_of};
use crate::{
    config::{
        Config, DT, HeroDef, HitDef, ModifierDef, ProjectileDef, ProjectileKind, SlingDef, Stat,
        StatusKind, TierDef, TurretKind, Weapon, limits,
    },
    sim::{Payload, Source, damage::Dose, geometry::Angle},
};

/// The numbers that some turrets have now, and what the tick needs to have worked out from them.
pub(in crate::sim) struct TurretProfile {
    pub def: TierDef,
    /// What its hits carry, but for the id of the turret.
    pub payload: Payload,
    /// How far its head can turn in a tick.
    pub turn: Angle,
    pub skips: Vec<StatusKind>,
    /// What its aura keeps on enemies.
    pub aura: Vec<Dose>,
}

/// The modifiers that apply to one weapon.
struct Selected<'a>(&'a [&'a ModifierDef]);

impl Selected<'_> {
    /// Changes a number, keeping it within the range that its config key allows.
    fn number(&self, stat: Stat, number: &mut f32, least: f32, most: f32) {
        let adjustment = Adjustment::total(self.0.iter().copied(), stat);
        if adjustment != Adjustment::NONE {
            *number = adjustment.apply((*number).into(), least.into(), most.into()) as f32;
        }
    }

    fn count(&self, stat: Stat, count: &mut u32, least: u32, most: u32) {
        let adjustment = Adjustment::total(self.0.iter().copied(), stat);
        *count = adjustment
            .apply((*count).into(), least.into(), most.into())
            .round() as u32;
    }

    fn force(&self, damage: &mut f32, armor_piercing: &mut f32, knockback: &mut f32) {
        self.number(Stat::Damage, damage, 0.0, 1e12);
        self.number(Stat::ArmorPiercing, armor_piercing, 0.0, 1e9);
        self.number(Stat::Knockback, knockback, 0.0, 50.0);
    }

    fn splash(&self, splash: &mut f32) {
        self.number(Stat::Splash, splash, 0.0, 100.0);
    }

    fn passage(&self, pierce: &mut u32, chain: &mut u32) {
        self.count(Stat::Pierce, pierce, 0, 1_000_000);
        self.count(Stat::Chain, chain, 0, 100);
    }

    fn bounces(&self, bounces: &mut u32) {
        self.count(Stat::Bounces, bounces, 0, 100);
    }

    fn hit(&self, hit: &mut HitDef) {
        self.force(&mut hit.damage, &mut hit.armor_piercing, &mut hit.knockback);
        hit.statuses
            .extend(self.0.iter().filter_map(|modifier| modifier.gives.clone()));
    }

    /// Gives the factor by which the range grew.
    fn range(&self, range: &mut f32) -> f32 {
        let before = *range;
        self.number(Stat::Range, range, 0.0, 3000.0);
        if before > 0.0 { *range / before } else { 1.0 }
    }

    /// `stretch` is the factor by which its gun's range grew.
    fn projectile(&self, shot: &mut ProjectileDef, stretch: f32) {
        self.hit(&mut shot.hit);
        self.splash(&mut shot.splash);
        self.passage(&mut shot.pierce, &mut shot.chain);
        self.bounces(&mut shot.bounces);
        self.count(Stat::Count, &mut shot.count, 1, 360);
        self.number(Stat::Spread, &mut shot.spread, 0.0, 360.0);
        shot.proximity = shot.proximity.min(shot.splash);
        let mut slowing = 1.0;
        if let Some(speed) = shot
            .speed
            .as_mut()
            .filter(|_| shot.kind != ProjectileKind::Parabolic)
        {
            let before = *speed;
            self.number(Stat::ShotSpeed, speed, 0.1, 1e7);
            slowing = before / *speed;
        }
        // A shot must last long enough to cover its new range at its new speed.
        shot.lifetime = (shot.lifetime * stretch.max(1.0) * slowing.max(1.0)).min(3600.0);
    }

    /// The factor by which the time between shots changes. `in_air` is the seconds that the
    /// projectiles of one interval spend in flight between them.
    fn haste(&self, interval: f32, in_air: f32) -> f32 {
        let mut rate = 1.0 / interval;
        let before = rate;
        self.number(Stat::FireRate, &mut rate, 1e-6, 1000.0);
        before / rate.min(limits::SHOTS_IN_AIR / in_air)
    }
}

/// Those that apply to a weapon as it fires.
fn select<'a>(
    modifiers: impl Iterator<Item = &'a ModifierDef>,
    source: Source,
    config: &Config,
) -> Vec<&'a ModifierDef> {
    let names = names_of(source, config);
    modifiers
        .filter(|modifier| !modifier.through_portal && modifier.selects(&names))
        .collect()
}

impl TurretProfile {
    pub(super) fn new<'a>(
        kind: TurretKind,
        tier: u8,
        modifiers: impl Iterator<Item = &'a ModifierDef>,
        config: &Config,
    ) -> Self {
        let source = Source::Turret { id: 0, kind, tier };
        let selected = select(modifiers, source, config);
        let change = Selected(&selected);
        let mut def = config.turret(kind).tiers[usize::from(tier)].clone();
        // Settled first, so that a faster gun does not change its habits.
        def.avoid_overkill = Some(def.avoids_overkill());
        change.count(Stat::Cost, &mut def.cost, 0, 1_000_000_000);
        change.count(Stat::Income, &mut def.income, 0, 1_000_000_000);
        change.number(Stat::TurnSpeed, &mut def.turn_speed, 0.0, 1e9);
        change.range(&mut def.scan_range);
        let stretch = change.range(&mut def.fire_range);
        if let Some(shot) = &mut def.projectile {
            change.projectile(shot, stretch);
        }
        if let Some(beam) = &mut def.beam {
            change.hit(&mut beam.hit);
            change.passage(&mut beam.pierce, &mut beam.chain);
        }
        if let Some(pulse) = &mut def.pulse {
            change.hit(&mut pulse.hit);
        }
        if let Some(trap) = &mut def.trap {
            change.hit(&mut trap.hit);
            change.splash(&mut trap.splash);
        }
        let shots = def.burst.map_or(1, |burst| burst.shots) as f32;
        let in_air = def
            .projectile
            .as_ref()
            .map_or(0.0, |shot| shots * shot.count as f32 * shot.lifetime);
        let haste = change.haste(def.fire_interval, in_air);
        def.fire_interval *= haste;
        def.charge *= haste;
        if let Some(burst) = &mut def.burst {
            burst.interval *= haste;
        }

        let aura = def.aura.iter().flat_map(|aura| &aura.statuses);
        Self {
            payload: match def.weapon() {
                Some(weapon) => Payload::of_weapon(source, weapon, config),
                None => Payload::default(),
            },
            turn: Angle::degrees((def.turn_speed * DT).min(180.0)),
            skips: def
                .skips
                .iter()
                .filter_map(|id| config.status_kind(id))
                .collect(),
            aura: aura
                .filter_map(|status| Dose::of(status, config))
                .map(Dose::lasting_a_tick)
                .collect(),
            def,
        }
    }
}

pub(super) fn hero(modifiers: &[ModifierDef], config: &Config) -> (HeroDef, Payload) {
    let selected = select(modifiers.iter(), Source::Hero, config);
    let change = Selected(&selected);
    let mut def = config.game.hero.clone();
    change.number(Stat::HeroSpeed, &mut def.speed, 0.0, 200.0);
    change.number(Stat::HeroHealth, &mut def.health, 1.0, 1e9);
    let stretch = change.range(&mut def.fire_range);
    change.projectile(&mut def.projectile, stretch);
    let in_air = def.projectile.count as f32 * def.projectile.lifetime;
    def.fire_interval *= change.haste(def.fire_interval, in_air);
    let payload = Payload::of_weapon(Source::Hero, Weapon::Projectile(&def.projectile), config);
    (def, payload)
}

pub(super) fn sling(modifiers: &[ModifierDef], config: &Config) -> (SlingDef, Payload) {
    let selected = select(modifiers.iter(), Source::Sling, config);
    let change = Selected(&selected);
    let mut def = config.game.sling.clone();
    let mut hit = HitDef {
        knockback: def.knockback,
        ..HitDef::plain(def.damage)
    };
    change.hit(&mut hit);
    change.splash(&mut def.splash);
    def.damage = hit.damage;
    def.knockback = hit.knockback;
    let payload = Payload {
        splash: def.splash,
        ..Payload::of_hit(Source::Sling, &hit, config)
    };
    (def, payload)
}

pub(super) fn modify_in_flight(payload: &mut Payload, modifiers: &[&ModifierDef], config: &Config) {
    let change = Selected(modifiers);
    change.force(
        &mut payload.damage,
        &mut payload.armor_piercing,
        &mut payload.knockback,
    );
    change.splash(&mut payload.splash);
    change.passage(&mut payload.pierce, &mut payload.chain);
    change.bounces(&mut payload.bounces);
    let given = modifiers
        .iter()
        .filter_map(|modifier| Dose::of(modifier.gives.as_ref()?, config));
    payload.set_doses(payload.doses().iter().copied().chain(given).collect());
}
