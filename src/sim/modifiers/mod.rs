//! The modifiers in force, and the numbers that come of them.
//!
//! Only the list of what has been granted is state. The rest is worked out again when that list or
//! the turrets change, so a tick reads plain numbers and pays nothing for modifiers.

mod adjustment;
mod auras;
mod enemy;
mod weapon;

pub(super) use adjustment::Adjustment;
pub(super) use auras::refresh_turrets;
pub(super) use enemy::EnemyProfile;
use serde::{Deserialize, Serialize};
pub(super) use weapon::TurretProfile;

use super::{Enemy, Payload, Source, Turret, rules::Rules, world::World};
use crate::config::{
    Config, EnemyKind, HeroDef, Level, ModifierDef, SlingDef, Stat, TagKey, TurretKind,
};

/// Modifiers that a match has gained since it was made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Grant {
    /// Those of the wave with this index. They are looked up, so that a live edit reaches them.
    Wave(u32),
    Modifier(ModifierDef),
}

pub(super) struct Modifiers {
    list: Vec<ModifierDef>,
    /// Every tier of every kind, and after those a profile for each set of auras that a turret is
    /// in.
    turrets: Vec<TurretProfile>,
    /// Where each kind's tiers begin in `turrets`, and where the last kind's end.
    tier_starts: Vec<usize>,
    /// By kind and phase.
    enemies: Vec<Vec<EnemyProfile>>,
    pub hero: HeroDef,
    pub hero_payload: Payload,
    pub sling: SlingDef,
    pub sling_payload: Payload,
    has_portal_modifiers: bool,
}

impl Modifiers {
    pub fn new(config: &Config, level: &Level, granted: &[Grant]) -> Self {
        let later = granted.iter().flat_map(|grant| match grant {
            Grant::Wave(index) => level
                .def
                .waves
                .get(*index as usize)
                .map_or(&[][..], |wave| &wave.modifiers),
            Grant::Modifier(modifier) => std::slice::from_ref(modifier),
        });
        let difficulty = config.game.difficulty().all_modifiers();
        let list: Vec<_> = difficulty
            .chain(level.def.modifiers.iter().chain(later).cloned())
            .collect();

        let mut turrets = Vec::new();
        let mut tier_starts = vec![0];
        for kind in config.turret_kinds() {
            let tiers = 0..config.turret(kind).tiers.len() as u8;
            turrets.extend(tiers.map(|tier| TurretProfile::new(kind, tier, list.iter(), config)));
            tier_starts.push(turrets.len());
        }
        let (hero, hero_payload) = weapon::hero(&list, config);
        let (sling, sling_payload) = weapon::sling(&list, config);
        Self {
            enemies: EnemyProfile::all(&list, config),
            has_portal_modifiers: list.iter().any(|modifier| modifier.through_portal),
            list,
            turrets,
            tier_starts,
            hero,
            hero_payload,
            sling,
            sling_payload,
        }
    }

    pub fn list(&self) -> &[ModifierDef] {
        &self.list
    }

    fn tier_index(&self, kind: TurretKind, tier: u8) -> usize {
        self.tier_starts[usize::from(kind.0)] + usize::from(tier)
    }

    /// A tier outside any aura.
    pub fn tier(&self, kind: TurretKind, tier: u8) -> &TurretProfile {
        &self.turrets[self.tier_index(kind, tier)]
    }

    #[inline]
    pub fn of(&self, turret: &Turret) -> &TurretProfile {
        &self.turrets[turret.profile]
    }

    #[inline]
    pub fn enemy(&self, enemy: &Enemy) -> &EnemyProfile {
        &self.enemies[usize::from(enemy.kind.0)][usize::from(enemy.phase)]
    }

    /// What the health of a new enemy of a kind is multiplied by, in a wave of this toughness.
    pub fn toughness(&self, kind: EnemyKind, of_wave: f32) -> f32 {
        of_wave * self.enemies[usize::from(kind.0)][0].health_factor
    }

    pub fn starting_credits(&self, level: &Level) -> u64 {
        let adjustment = Adjustment::total(self.list.iter(), Stat::StartingCredits);
        adjustment
            .apply(level.def.credits.into(), 0.0, 1e12)
            .round() as u64
    }

    /// Marks a payload as having been through a portal, and the first time changes its numbers.
    pub fn pass_through_portal(&self, payload: &mut Payload, config: &Config) {
        let is_first_time = !std::mem::replace(&mut payload.through_portal, true);
        if is_first_time && self.has_portal_modifiers {
            let names = names_of(payload.source, config);
            let selected = self
                .list
                .iter()
                .filter(|modifier| modifier.through_portal && modifier.selects(&names));
            weapon::modify_in_flight(payload, &Vec::from_iter(selected), config);
        }
    }
}

/// The words by which a modifier's `only` can pick a weapon.
fn names_of(source: Source, config: &Config) -> Vec<TagKey> {
    match source {
        Source::Hero => vec![TagKey::of("hero")],
        Source::Sling => vec![TagKey::of("sling")],
        Source::Turret { kind, tier, .. } => config.turret(kind).names(tier.into()),
    }
}

pub(super) fn grant(grant: Grant, rules: &mut Rules, world: &mut World) {
    world.granted.push(grant);
    rules.grant(&world.granted);
    refresh(rules, world);
}

/// Brings all that is on the field into line with the rules.
pub(super) fn refresh(rules: &mut Rules, world: &mut World) {
    refresh_turrets(rules, world);
    for enemy in &mut world.enemies.list {
        enemy.conform(rules);
    }
    world.hero.health = world.hero.health.min(rules.modifiers.hero.health.into());
}
