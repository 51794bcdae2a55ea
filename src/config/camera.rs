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
    /// Metres from the hero within which no wall pulls it. Walls that still hide the hero are cut
    /// away, and the view keeps over the field. At 0 it does neither, and jumps in front of a wall.
    #[schemars(range(min = 0, max = 1000))]
    pub nearest: f32,
    /// How fast it eases in, a second, unless `nearest` is 0.
    #[schemars(range(min = 0.1, max = 100))]
    pub ease_in: f32,
    /// How fast it eases back out, a second.
    #[schemars(range(min = 0.1, max = 100))]
    pub ease_out: f32,
}

impl CameraDef {
    /// Whether it jumps in front of every wall, however near to the hero that is.
    pub fn snaps_in(&self) -> bool {
        self.nearest == 0.0
    }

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
