//! Hurting a hero who comes too near.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::{defaults::hundredths, units::DT};

/// It hurts a hero that it touches, without leaving its route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    /// Damage a second.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Metres beyond its body that it can strike.
    #[serde(default = "hundredths::<20>")]
    #[schemars(range(min = 0, max = 100))]
    pub reach: f32,
}

impl Behavior for Contact {
    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.gap_to_hero().is_some_and(|gap| gap <= self.reach) && enemy.can_see_hero() {
            enemy.hurt_hero(self.damage * DT);
        }
    }
}
