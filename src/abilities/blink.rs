//! Jumping ahead along the route.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::units;

/// It jumps ahead along its route, past any trap on the way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blink {
    /// Metres of route.
    #[schemars(range(min = 0, max = 100))]
    pub distance: f32,
    /// Seconds between jumps.
    #[schemars(range(min = 0.1, max = 600))]
    pub interval: f32,
}

impl Behavior for Blink {
    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.every(self.interval) {
            enemy.jump(self.distance);
        }
    }

    fn extra_travel(&self, age: u32, ticks: u32, _stride: f32) -> Option<f32> {
        let interval = units::ticks(self.interval.into());
        let jumps = (age + ticks) / interval - age / interval;
        Some(jumps as f32 * self.distance)
    }
}
