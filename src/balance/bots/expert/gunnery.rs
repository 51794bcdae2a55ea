//! What a gun does to a pack, estimated from the numbers that its panel shows.

use bevy::math::Vec2;

use super::forecast::Pack;
use crate::config::{Config, EnemyDef, ProjectileKind, TierDef};

/// One gun against one pack, while the pack is in range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effect {
    pub kills_a_second: f32,
    /// The share of speed that a slow takes, and how many enemies it can keep slowed.
    slow: f32,
    slowed: f32,
    /// Seconds of walking that its knocks undo each second, summed over the enemies.
    setback: f32,
}

impl Effect {
    pub fn of(tier: &TierDef, pack: &Pack, config: &Config) -> Self {
        let enemy = config.enemy(pack.kind);
        let shot = &tier.projectile;
        if !tier.targets.includes(enemy.flies()) || tier.turn_speed == 0.0 {
            return Self::default();
        }
        let (on_target, on_others) = hits(tier, enemy, pack);
        let hits_a_second = (on_target + on_others) / tier.fire_interval;

        let damage = shot.damage * if enemy.flies() { shot.air_damage } else { 1.0 };
        let burn = shot.burn.map_or(0.0, |burn| {
            burn.damage * burn.seconds.min(tier.fire_interval * 1.5) / on_target.max(1.0)
        });
        let wound = (damage - (enemy.armor - shot.armor_piercing).max(0.0))
            .max(damage * config.game.combat.armor_floor);
        let shield = enemy.shield.map_or(0.0, |shield| shield.amount)
            + enemy.phases.iter().map(|phase| phase.shield).sum::<f32>();
        let hits_a_kill = pack.toughness
            * (enemy.health / (wound + burn).max(1e-6)
                + shield / (damage * shot.shield_damage + burn).max(1e-6));
        // The last hit is partly wasted, and then the head must turn to the next enemy.
        const TYPICAL_TURN: f32 = 30.0;
        let turning = (TYPICAL_TURN / tier.turn_speed - tier.fire_interval).max(0.0);
        let seconds_a_kill =
            (hits_a_kill + on_target.max(1.0) * 0.4).max(1.0) / hits_a_second.max(1e-6) + turning;
        Self {
            kills_a_second: 1.0 / seconds_a_kill,
            slow: shot
                .slow
                .map_or(0.0, |slow| slow.amount * (1.0 - enemy.slow_resistance)),
            slowed: shot.slow.map_or(0.0, |slow| {
                (hits_a_second * slow.seconds).min(2.0 * (1.0 + on_others))
            }),
            setback: hits_a_second * shot.knockback / enemy.mass / pack.speed,
        }
    }

    pub fn delays(&self) -> bool {
        self.slow > 0.0 || self.setback > 0.0
    }

    /// The shares by which its slow (x) and its knock (y) lengthen the pack's time on some metres of route. They are kept
    /// apart because two slows do not add up, and a slow and a knock do.
    pub fn delay(&self, pack: &Pack, metres: f32, head_on: f32) -> Vec2 {
        const LONGEST_SETBACK: f32 = 1.5;
        let in_range = (pack.crowding * metres).clamp(1.0, pack.count.max(1.0));
        Vec2::new(
            self.slow / (1.0 - self.slow) * (self.slowed / in_range).min(1.0),
            (self.setback * head_on / in_range).clamp(0.0, LONGEST_SETBACK),
        )
    }
}

/// The hits that one pull of the trigger lands on its target, and on others.
fn hits(tier: &TierDef, enemy: &EnemyDef, pack: &Pack) -> (f32, f32) {
    /// The share of its range at which a gun usually fires.
    const TYPICAL_RANGE: f32 = 0.6;
    let shot = &tier.projectile;
    let distance = tier.range() * TYPICAL_RANGE;
    // A crowd thicker than single file spreads sideways, out of a narrow shot's way.
    let within =
        |length: f32, width: f32| pack.crowding.min(width / (2.3 * enemy.radius).powi(2)) * length;
    let width = 2.0 * (enemy.radius + shot.radius);
    let blast = 2.0 * (shot.splash + enemy.radius);
    let splashed = if shot.splash > 0.0 {
        within(blast, blast) * 0.6
    } else {
        0.0
    };
    let passed = match shot.kind {
        ProjectileKind::Linear => {
            let chained =
                shot.chain as f32 * within(shot.chain_range, shot.chain_range).min(1.0) * 0.85;
            chained + (within(tier.range() * 0.2, width)).min(shot.pierce as f32 * 0.8)
        }
        ProjectileKind::Boomerang => 0.6 + 2.0 * within(distance * 0.6, width),
        ProjectileKind::Parabolic => 0.0,
    };
    let fan = distance * shot.spread.to_radians();
    let true_share = ((width + 2.0 * shot.splash) / fan.max(1e-3)).min(1.0);
    let true_shots = shot.count as f32 * true_share;
    let strays = shot.count as f32 * (1.0 - true_share);
    let landed = true_shots + strays * within(width, width).min(0.8);
    (
        true_shots,
        landed * (1.0 + passed) * (1.0 + splashed) - true_shots,
    )
}
