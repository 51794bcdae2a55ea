//! Stunning turrets.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};

/// It stuns the turrets round it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stun {
    /// Metres.
    #[schemars(range(min = 0, max = 50))]
    pub range: f32,
    /// How long a turret is out.
    #[schemars(range(min = 0, max = 600))]
    pub seconds: f32,
    /// Seconds between pulses.
    #[schemars(range(min = 0.1, max = 600))]
    pub interval: f32,
}

impl Behavior for Stun {
    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.every(self.interval) {
            enemy.stun_turrets(self.range, self.seconds);
        }
    }
}
