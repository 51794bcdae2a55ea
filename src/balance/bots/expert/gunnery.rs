//! What a gun does to a pack, estimated from the numbers that its panel shows.

use bevy::math::Vec2;

use super::forecast::Pack;
use crate::config::{Config, EnemyDef, ProjectileKind, TierDef, Weapon};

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
        let form = enemy.form(0);
        let Some(weapon) = tier.weapon() else {
            return Self::default();
        };
        let cannot_aim = weapon.is_aimed() && (tier.turn_speed == 0.0 || !form.targetable);
        if !tier.targets.allows(enemy.flies()) || cannot_aim {
            return Self::default();
        }
        let hit = weapon.hit();
        let (on_target, on_others) = hits(tier, weapon, enemy, pack);
        let hits_a_second = (on_target + on_others) * tier.shots_a_second();

        let damage = hit.damage
            * if enemy.flies() { hit.air_damage } else { 1.0 }
            * hit.factor_against(&form.tags)
            * form.susceptibility(hit.damage_type.key());
        let burn = hit.burn.map_or(0.0, |burn| {
            burn.damage * burn.seconds.min(tier.fire_interval * 1.5) / on_target.max(1.0)
        });
        let armor = form.armor.side - hit.armor_piercing;
        let wound = config
            .game
            .combat
            .through_armor(damage.into(), armor.into()) as f32;
        let raised_later = enemy
            .forms
            .windows(2)
            .map(|pair| pair[1].shield_raised_after(&pair[0]));
        let shield = form.shield() + raised_later.sum::<f32>();
        let hits_a_kill = pack.toughness
            * (enemy.health / (wound + burn).max(1e-6)
                + shield / (damage * hit.shield_damage + burn).max(1e-6));
        // The last hit is partly wasted, and then the head must turn to the next enemy.
        const TYPICAL_TURN: f32 = 30.0;
        let turn = if weapon.is_aimed() {
            TYPICAL_TURN / tier.turn_speed
        } else {
            0.0
        };
        let turning = (turn - tier.fire_interval).max(0.0);
        let seconds_a_kill =
            (hits_a_kill + on_target.max(1.0) * 0.4).max(1.0) / hits_a_second.max(1e-6) + turning;
        Self {
            kills_a_second: 1.0 / seconds_a_kill,
            slow: hit
                .slow
                .map_or(0.0, |slow| slow.amount * (1.0 - enemy.slow_resistance)),
            slowed: hit.slow.map_or(0.0, |slow| {
                (hits_a_second * slow.seconds).min(2.0 * (1.0 + on_others))
            }),
            setback: hits_a_second * hit.knockback / enemy.mass / pack.speed,
        }
    }

    pub fn delays(&self) -> bool {
        self.slow > 0.0 || self.setback > 0.0
    }

    /// The shares by which its slow (x) and its knock (y) lengthen the pack's time on some metres
    /// of route. They are kept apart because two slows do not add up, and a slow and a knock do.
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
fn hits(tier: &TierDef, weapon: Weapon, enemy: &EnemyDef, pack: &Pack) -> (f32, f32) {
    /// The share of its range at which a gun usually fires.
    const TYPICAL_RANGE: f32 = 0.6;
    let distance = tier.range() * TYPICAL_RANGE;
    // A crowd thicker than single file spreads sideways, out of a narrow shot's way.
    let within =
        |length: f32, width: f32| pack.crowding.min(width / (2.3 * enemy.radius).powi(2)) * length;
    let shot = match weapon {
        Weapon::Projectile(shot) => shot,
        Weapon::Beam(beam) => {
            let neighbours = within(beam.chain_range, beam.chain_range).min(1.0);
            return (
                1.0,
                (beam.pierce + beam.chain * beam.forks) as f32 * neighbours * 0.5,
            );
        }
        Weapon::Pulse(_) => return (1.0, within(2.0 * distance, 2.0 * distance)),
        // The expert builds beside the route, where a trap catches nothing.
        Weapon::Trap(_) => return (0.0, 0.0),
    };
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
