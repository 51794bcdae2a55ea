//! Changing the config of a running match.

use std::sync::Arc;

use bevy::math::{Vec2, Vec3Swizzles};

use super::{
    Body, Hero, Layers, Match, Mobility, PortalColor, Score, Snapshot, Source, Space, Stats,
    enemies::Spawner, orders::Orders, rules::Rules,
};
use crate::config::{Config, EnemyKind, Map, TurretKind};

impl Match {
    /// This match under another config, or why it cannot go on under that one.
    ///
    /// What the config no longer has room for makes way: a turret whose kind or ground is gone is refunded, an enemy whose kind
    /// is gone vanishes, as does a shot inside a new wall, and whatever else that wall would shut in steps to the nearest place
    /// that it can leave.
    pub fn reconfigured(&self, config: Arc<Config>) -> Result<Self, String> {
        let level = config
            .levels
            .get(&self.level().id)
            .ok_or("the level being played is no longer in the config")?
            .clone();
        let rules = Rules::new(config, &level, self.seed());
        let mut state = self.snapshot();
        carry_over(&mut state, self.rules(), &rules);
        if rules.map() != self.map() {
            let space = Space::new(rules.map());
            let is_free = |centre, radius| !space.touches(Body { centre, radius }, Layers::WALL);
            state.pool.retain(|shot| is_free(shot.position, 1e-3));
            state
                .sling
                .flying
                .retain(|charge| is_free(charge.position, rules.game().sling.radius));
        }
        let mut game = Self::assemble(state, rules);
        let mut orders = game.orders();
        let Spawner { rules, routes, .. } = &orders.spawner;
        if rules
            .map()
            .gates
            .values()
            .flatten()
            .any(|&gate| !routes.ground.leads_home(gate))
        {
            return Err("on the new map, the turrets that stand would seal off the core".into());
        }
        make_way(&mut orders);
        Ok(game)
    }
}

/// Renumbers the kinds, and moves lives and credits by as much as the level's own have moved.
fn carry_over(state: &mut Snapshot, old: &Rules, new: &Rules) {
    let turret_kind = |kind: TurretKind| new.config.turret_kind(&old.config.turret(kind).id);
    let enemy_kind = |kind: EnemyKind| new.config.enemy_kind(&old.config.enemy(kind).id);
    let renumber = |kind: &mut TurretKind, tier: &mut u8| {
        turret_kind(*kind)
            .map(|now| {
                (*kind, *tier) = (
                    now,
                    (*tier).min(new.config.turret(now).tiers.len() as u8 - 1),
                )
            })
            .is_some()
    };
    let renumber_source = |source: &mut Source| {
        if let Source::Turret { kind, tier, .. } = source {
            renumber(kind, tier)
        } else {
            true
        }
    };

    let before = Score::at_start(old);
    let after = Score::at_start(new);
    let score = &mut state.score;
    score.credits = score
        .credits
        .saturating_add(after.credits)
        .saturating_sub(before.credits);
    score.lives = score
        .lives
        .saturating_add(after.lives)
        .saturating_sub(before.lives)
        .max(score.lives.min(1));
    state.turrets.list.retain_mut(|turret| {
        turret.forget_walls();
        let stays =
            renumber(&mut turret.kind, &mut turret.tier) && new.map().is_buildable(turret.cell);
        score.earn(if stays { 0 } else { turret.paid });
        stays
    });
    state.pool.retain(|shot| renumber_source(&mut shot.source));
    state.enemies.list.retain_mut(|enemy| {
        enemy
            .burning
            .take_if(|fire| !renumber_source(&mut fire.source));
        enemy_kind(enemy.kind)
            .map(|kind| enemy.kind = kind)
            .is_some()
    });

    let was = |kind: EnemyKind| {
        old.config
            .enemy_kind(&new.config.enemy(kind).id)
            .map(|kind| usize::from(kind.0))
    };
    let stats = &mut state.stats;
    for gun in stats.guns_mut() {
        gun.damage_to = new
            .config
            .enemy_kinds()
            .map(|kind| was(kind).map_or(0.0, |place| gun.damage_to[place]))
            .collect();
    }
    stats.enemies = new
        .config
        .enemy_kinds()
        .map(|kind| {
            was(kind)
                .map(|place| stats.enemies[place].clone())
                .unwrap_or_default()
        })
        .collect();
    let mut turrets = Stats::new(&new.config).turrets;
    for (kind, gun) in old.config.turret_kinds().zip(stats.turrets.drain(..)) {
        if let Some(now) = turret_kind(kind) {
            turrets[usize::from(now.0)] = gun;
        }
    }
    stats.turrets = turrets;
}

fn make_way(
    Orders {
        spawner,
        space,
        hero,
        sling,
        portals,
        ..
    }: &mut Orders,
) {
    let Spawner {
        rules,
        routes,
        enemies,
        ..
    } = spawner;
    for enemy in &mut enemies.list {
        let at = enemy.position.xz();
        if !routes.is_footing(Map::cell_at(at), enemy.mobility, enemy.speed) {
            let near = Spawner::footing_near(
                routes,
                rules.map(),
                enemy.mobility,
                at.clamp(Vec2::ZERO, rules.map().extent()),
            );
            enemy.position.x = near.x;
            enemy.position.z = near.y;
            enemy.previous = near;
        }
    }
    if !Hero::fits(hero.position.xz(), rules, space) {
        let at = hero.position.xz().clamp(Vec2::ZERO, rules.map().extent());
        hero.put(Map::centre(Map::cell_at(Spawner::footing_near(
            routes,
            rules.map(),
            Mobility::LowAir,
            at,
        ))));
    }
    sling.charges = sling.charges.min(rules.game().sling.charges);
    for color in PortalColor::ALL {
        match portals
            .get(color)
            .map(|portal| (portal, portals.fit(color, portal, rules, space)))
        {
            Some((portal, Ok(fitted))) if fitted.centre.distance(portal.centre) > 0.01 => {
                portals.open(color, fitted, 0)
            }
            Some((_, Err(_))) => portals.close(color),
            _ => {}
        }
    }
}
