//! `themes/ID.toml`: the light and palette of a setting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The light and palette of a setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// The name that players see.
    pub name: String,
}
