//! The `[camera]` table of `game.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Findings, Key};

/// The quarter view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CameraDef {
    /// Where it sits at zoom 1, in metres from the start of its ray.
    #[schemars(inner(range(min = -100, max = 100)))]
    pub offset: [f32; 3],
    /// Multiplies the offset when a match begins.
    #[schemars(range(min = 0.1, max = 50))]
    pub zoom: f32,
    /// The nearest that the wheel goes.
    #[schemars(range(min = 0.1, max = 50))]
    pub min_zoom: f32,
    /// The furthest that the wheel goes.
    #[schemars(range(min = 0.1, max = 50))]
    pub max_zoom: f32,
    /// Metres above the hero's feet from which its ray is cast.
    #[schemars(range(min = 0.1, max = 10))]
    pub ray_height: f32,
    /// The share of the distance to a wall at which it sits.
    #[schemars(range(min = 0.05, max = 0.95))]
    pub pull_in: f32,
    /// How fast it eases back out, a second.
    #[schemars(range(min = 0.1, max = 100))]
    pub ease_out: f32,
}

impl CameraDef {
    pub(super) fn check(&self, findings: &mut Findings) {
        if self.offset[1] <= 0.0 {
            findings.push(Finding::error(
                Key::parse("camera.offset"),
                "the camera must be above the hero: the second number is its height",
            ));
        }
        if self.min_zoom > self.max_zoom {
            findings.push(Finding::error(
                Key::parse("camera.min_zoom"),
                "`min_zoom` must not be more than `max_zoom`",
            ));
        }
    }
}
