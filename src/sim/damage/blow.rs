//! The arithmetic of one hit: resistance, then the shield, then armour.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::math::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Payload;
use crate::{
    config::{Armor, Stat, TagKey},
    sim::{Enemy, rules::Rules},
};

/// A hit as one enemy would take it. Only the state of its shield is still to be considered.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Blow {
    damage: f64,
    shield_damage: f32,
    /// What is left of the armour after piercing.
    armor: f32,
}

#[derive(Clone, Copy)]
pub(in crate::sim) struct Wound {
    pub shield: f64,
    /// Not yet cut down to what the enemy has left.
    pub health: f64,
    pub armored: bool,
}

impl Blow {
    /// `direction` is the way that the hit travels.
    #[inline]
    pub fn of_hit(payload: &Payload, direction: Vec3, enemy: &Enemy, rules: &Rules) -> Self {
        let damage = payload.damage * payload.factor_against(enemy, rules);
        let armor = armor_facing(direction, enemy.form(&rules.config).armor, enemy);
        let armor = enemy
            .adjustment(Stat::Armor, None, rules)
            .apply(armor.into(), 0.0, 1e9);
        Self {
            shield_damage: payload.shield_damage,
            armor: (armor as f32 - payload.armor_piercing).max(0.0),
            ..Self::unarmored(damage.into(), payload.damage_type, enemy, rules)
        }
    }

    #[inline]
    pub fn unarmored(damage: f64, damage_type: TagKey, enemy: &Enemy, rules: &Rules) -> Self {
        let susceptibility = enemy.form(&rules.config).susceptibility(damage_type);
        let taken = enemy
            .adjustment(Stat::DamageTaken, Some(damage_type), rules)
            .apply(1.0, 0.0, 1e6);
        Self {
            damage: damage * f64::from(susceptibility) * taken,
            shield_damage: 1.0,
            armor: 0.0,
        }
    }

    /// What it does to an enemy that has this much shield.
    #[inline]
    pub fn wound(&self, shield: f64, rules: &Rules) -> Wound {
        let factor = f64::from(self.shield_damage);
        let absorbed = (self.damage * factor).min(shield);
        let past_shield = match shield {
            0.0 => self.damage,
            _ if absorbed < shield => 0.0,
            _ => (self.damage - absorbed / factor).max(0.0),
        };
        let health = rules
            .game()
            .combat
            .through_armor(past_shield, self.armor.into());
        Wound {
            shield: absorbed,
            health,
            armored: health < past_shield,
        }
    }
}

impl Wound {
    /// The health and shield that it really takes off an enemy.
    pub fn taken_from(&self, enemy: &Enemy) -> f64 {
        self.shield + self.health.min(enemy.health)
    }
}

/// The armour on the side that a hit comes from.
#[inline]
fn armor_facing(direction: Vec3, armor: Armor, enemy: &Enemy) -> f32 {
    if armor.is_even() {
        return armor.side;
    }
    let from_behind = direction.xz().dot(enemy.facing());
    if from_behind >= FRAC_1_SQRT_2 {
        armor.back
    } else if from_behind <= -FRAC_1_SQRT_2 {
        armor.front
    } else {
        armor.side
    }
}
