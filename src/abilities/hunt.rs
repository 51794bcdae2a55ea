//! Leaving the route to hunt the hero.

use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::{
    defaults::hundredths,
    units::{DT, ticks},
};

/// It leaves the route to hunt the hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hunt {
    /// Metres within which it notices the hero.
    #[schemars(range(min = 0, max = 100))]
    pub range: f32,
    /// Damage a second to a hero within reach.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Metres beyond its body that it can strike.
    #[serde(default = "hundredths::<60>")]
    #[schemars(range(min = 0, max = 100))]
    pub reach: f32,
    /// Seconds that it hunts for in all, so that the hero cannot lead it about for ever.
    #[serde(default = "hundredths::<1000>")]
    #[schemars(range(min = 0, max = 600))]
    pub patience: f32,
}

impl Hunt {
    /// The way to a hero that it still cares to hunt. It stands still once it can strike.
    fn direction(&self, enemy: &mut dyn Actor) -> Option<Vec2> {
        let ticks_hunted = *enemy.memory();
        let (direction, distance) = enemy.to_hero()?.normalize_and_length();
        let gives_up = ticks_hunted >= ticks(self.patience.into());
        if gives_up || distance > self.range || !enemy.can_reach_hero() {
            return None;
        }
        let is_near_enough = enemy.gap_to_hero()? <= self.reach / 2.0;
        Some(if is_near_enough {
            Vec2::ZERO
        } else {
            direction
        })
    }
}

impl Behavior for Hunt {
    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.is_choosing_its_way()
            && let Some(direction) = self.direction(enemy)
        {
            enemy.chase(direction);
        }
        if enemy.is_chasing() {
            *enemy.memory() += 1;
            if enemy.gap_to_hero().is_some_and(|gap| gap <= self.reach) {
                enemy.hurt_hero(self.damage * DT);
            }
        }
    }
}
