//! Shutting the hero's portals.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::units::ticks;

/// It shuts the nearest portal that it can see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShutPortal {
    /// Metres.
    #[schemars(range(min = 0, max = 100))]
    pub range: f32,
    /// Seconds before a portal of that colour can be placed again.
    #[serde(default)]
    #[schemars(range(min = 0, max = 600))]
    pub seconds: f32,
    /// Seconds before it can shut another.
    #[schemars(range(min = 0.1, max = 600))]
    pub interval: f32,
}

impl Behavior for ShutPortal {
    fn tick(&self, enemy: &mut dyn Actor) {
        let ready_at_age = *enemy.memory();
        if enemy.age() >= ready_at_age && enemy.shut_portal(self.range, self.seconds) {
            *enemy.memory() = enemy.age() + ticks(self.interval.into());
        }
    }
}
