//! Splitting into other enemies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actor, Behavior, Offspring};

/// It splits when it is killed. List it once for each kind that it splits into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Split(pub Offspring);

impl Behavior for Split {
    fn die(&self, enemy: &mut dyn Actor) {
        enemy.spawn(&self.0);
    }

    fn offspring(&self) -> Option<&Offspring> {
        Some(&self.0)
    }
}
