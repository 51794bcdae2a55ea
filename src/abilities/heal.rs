//! Healing the enemies round about.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::defaults::hundredths;

/// It heals the others round it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Heal {
    /// Health that one pulse gives each of them. It grows with the wave, as their health does.
    #[schemars(range(min = 0, max = 1e9))]
    pub amount: f32,
    /// Metres.
    #[schemars(range(min = 0, max = 50))]
    pub range: f32,
    /// Seconds between pulses.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.1, max = 600))]
    pub interval: f32,
}

impl Behavior for Heal {
    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.every(self.interval) {
            enemy.heal_others(self.range, f64::from(self.amount * enemy.toughness()));
        }
    }
}
