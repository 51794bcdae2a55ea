//! Going part of the way underground.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::{defaults::hundredths, units::ticks};

/// It goes above and below ground by turns. Below, it keeps to its route and nothing can hit it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Burrow {
    /// Seconds above ground, which is where it starts.
    #[schemars(range(min = 0.1, max = 600))]
    pub above: f32,
    /// Seconds below ground.
    #[schemars(range(min = 0.1, max = 600))]
    pub below: f32,
    /// Multiplies its speed below ground.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.1, max = 10))]
    pub speed: f32,
}

impl Burrow {
    /// How many of the ticks before `age` it spends below ground.
    fn ticks_below(&self, age: u32) -> u32 {
        let above = ticks(self.above.into());
        let below = ticks(self.below.into());
        age / (above + below) * below + (age % (above + below)).saturating_sub(above)
    }

    fn is_below(&self, age: u32) -> bool {
        self.ticks_below(age + 1) > self.ticks_below(age)
    }
}

impl Behavior for Burrow {
    fn tick(&self, enemy: &mut dyn Actor) {
        if self.is_below(enemy.age()) {
            enemy.burrow();
            enemy.hasten(self.speed);
        }
    }

    fn extra_travel(&self, age: u32, ticks: u32, stride: f32) -> Option<f32> {
        let below = self.ticks_below(age + ticks) - self.ticks_below(age);
        let assumed = if self.is_below(age) { ticks } else { 0 };
        let extra = (below as f32 - assumed as f32) * stride * (self.speed - 1.0);
        (!self.is_below(age + ticks)).then_some(extra)
    }
}
