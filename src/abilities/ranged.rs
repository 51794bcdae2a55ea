//! Shooting at the hero.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::{defaults::hundredths, units::ticks};

/// It shoots at a hero that it can see. It aims at where the hero is, so a bolt can be dodged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ranged {
    /// Damage of one bolt.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Metres.
    #[schemars(range(min = 0, max = 100))]
    pub range: f32,
    /// Seconds between bolts.
    #[schemars(range(min = 0.1, max = 600))]
    pub interval: f32,
    /// Metres a second at which a bolt flies.
    #[serde(default = "hundredths::<1200>")]
    #[schemars(range(min = 1, max = 1000))]
    pub speed: f32,
}

impl Behavior for Ranged {
    fn tick(&self, enemy: &mut dyn Actor) {
        let loaded_at_age = *enemy.memory();
        let is_in_range = enemy
            .to_hero()
            .is_some_and(|way| way.length() <= self.range);
        if enemy.age() >= loaded_at_age && is_in_range && enemy.can_see_hero() {
            enemy.shoot_at_hero(self.damage, self.speed, self.range);
            *enemy.memory() = enemy.age() + ticks(self.interval.into());
        }
    }
}
