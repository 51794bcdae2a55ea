//! Hiding from turrets.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};

/// Turrets cannot aim at it unless it is in a detector's range. Blasts and stray shots still hurt
/// it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stealth {
    /// Seconds for which damage gives it away.
    #[serde(default)]
    #[schemars(range(min = 0, max = 600))]
    pub revealed_for: f32,
}

impl Behavior for Stealth {
    fn tick(&self, enemy: &mut dyn Actor) {
        if self.revealed_for == 0.0 || enemy.is_unhurt_for(self.revealed_for) {
            enemy.cloak();
        }
    }
}
