//! Growing back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::{
    defaults::hundredths,
    units::{seconds, ticks},
};

/// Left alone it heals, and can grow back into the enemy that it split from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Regrow {
    /// The share of its full health that comes back each second.
    #[serde(default)]
    #[schemars(range(min = 0, max = 60))]
    pub rate: f32,
    /// Seconds unhurt before it starts to heal, and between one regrown layer and the next.
    #[serde(default = "hundredths::<200>")]
    #[schemars(range(min = 0, max = 600))]
    pub delay: f32,
    /// The id of the enemy that it grows into. It regrows only as many layers as it has lost, and
    /// pays no bounty once it has.
    pub into: Option<String>,
}

impl Behavior for Regrow {
    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.is_unhurt_for(self.delay) {
            enemy.heal(enemy.max_health() * f64::from(self.rate) * seconds(1));
        }
        let Some(into) = &self.into else { return };
        let ticks_as_this_layer = *enemy.memory() + 1;
        *enemy.memory() = ticks_as_this_layer;
        if ticks_as_this_layer >= ticks(self.delay.into()) && enemy.is_unhurt_for(self.delay) {
            *enemy.memory() = 0;
            enemy.revert_to(into);
        }
    }

    fn mention(&self) -> Option<(&'static str, &str)> {
        Some(("into", self.into.as_ref()?))
    }
}
