//! A shield that comes back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior};
use crate::{defaults::hundredths, units::seconds};

/// A shield takes damage before health does, and comes back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    /// Damage that it absorbs.
    #[schemars(range(min = 0, max = 1e12))]
    pub amount: f32,
    /// The share of it that comes back each second.
    #[serde(default)]
    #[schemars(range(min = 0, max = 60))]
    pub regeneration: f32,
    /// Seconds unhurt before it starts to come back.
    #[serde(default = "hundredths::<200>")]
    #[schemars(range(min = 0, max = 600))]
    pub delay: f32,
}

impl Behavior for Shield {
    fn shield(&self) -> f32 {
        self.amount
    }

    fn tick(&self, enemy: &mut dyn Actor) {
        if enemy.is_unhurt_for(self.delay) {
            let full = f64::from(self.amount * enemy.toughness());
            enemy.restore_shield(full * f64::from(self.regeneration) * seconds(1), full);
        }
    }
}
