//! Running once it is badly hurt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};

/// It runs while its health is low, and calms down if it is healed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Enrage {
    /// The share of its health below which it runs.
    #[schemars(range(min = 0, max = 1))]
    pub below: f32,
    /// Multiplies its speed.
    #[schemars(range(min = 1, max = 10))]
    pub speed: f32,
}

impl Behavior for Enrage {
    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.health_share() < self.below.into() {
            enemy.hasten(self.speed);
        }
    }
}
