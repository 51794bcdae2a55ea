//! `themes/ID.toml`: the light and palette of a setting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AssetPath, Config, Level, Rgb};

/// The light and palette of a setting. A level that names none gets `dusk`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// The name that players see.
    pub name: String,
    pub light: Light,
    pub ground: Ground,
    pub models: Furniture,
}

/// The sun and the sky.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// The colour of sunlight.
    pub sun: Rgb,
    /// Multiplies it.
    #[schemars(range(min = 0, max = 10))]
    pub strength: f32,
    /// Where the sun stands, in degrees clockwise from north.
    #[schemars(range(min = -360, max = 360))]
    pub heading: f32,
    /// Degrees above the horizon.
    #[schemars(range(min = 15, max = 85))]
    pub elevation: f32,
    /// Light from above, which is the colour of shadows.
    pub sky: Rgb,
    /// Light from below.
    pub bounce: Rgb,
    /// Light on the edges of models.
    pub rim: Rgb,
    /// What the land fades into, away from the field.
    pub haze: Rgb,
    /// What the lamps on walls throw on the ground.
    pub lamp: Rgb,
}

/// The field's floor, and the land round it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    /// Cells that can be built on.
    pub floor: Rgb,
    /// Cells that cannot.
    pub road: Rgb,
    /// The line at the side of those.
    pub verge: Rgb,
    /// Multiplies the colours of walls and barriers.
    pub masonry: Rgb,
    /// What fills the tops of barriers, such as turf or snow.
    pub inlay: Rgb,
    /// The share of that which shines by its own light.
    #[schemars(range(min = 0, max = 1))]
    pub inlay_glow: f32,
    /// Multiplies worn patches.
    pub stain: Rgb,
    /// The rim of the field.
    pub kerb: Rgb,
    /// The land is patches of these two.
    pub land: [Rgb; 2],
}

/// glTF files for what stands on the map and round it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Furniture {
    /// Fills one cell, 4 m tall. It is stretched to make a wall at another angle.
    pub wall: AssetPath,
    /// The same, for a wall that takes portals.
    pub panel: AssetPath,
    /// Fills one cell, 0.6 m tall.
    pub barrier: AssetPath,
    /// Opens toward -Z.
    pub gate: AssetPath,
    /// With the nodes `base` and `head`. The head spins.
    pub core: AssetPath,
    /// Scattered in clumps past the edge of the map.
    #[schemars(length(max = 50))]
    pub props: Vec<AssetPath>,
    /// Set singly near the edge.
    #[schemars(length(max = 50))]
    pub landmarks: Vec<AssetPath>,
    /// Low things strewn along the edge.
    #[serde(default)]
    #[schemars(length(max = 50))]
    pub scrub: Vec<AssetPath>,
    /// Set against a cell's length of plain wall, which is at +Z. In this list and those below, the
    /// first is the commonest.
    #[serde(default)]
    #[schemars(length(max = 50))]
    pub faces: Vec<AssetPath>,
    /// The same, for every fourth cell.
    pub lamp: Option<AssetPath>,
    /// Set on top of plain walls, one to a cell.
    #[serde(default)]
    #[schemars(length(max = 50))]
    pub roofs: Vec<AssetPath>,
    /// Set on barriers, one to a cell, with X along the barrier.
    #[serde(default)]
    #[schemars(length(max = 50))]
    pub growth: Vec<AssetPath>,
    /// Flat things in the floor, which take its colour.
    #[serde(default)]
    #[schemars(length(max = 50))]
    pub litter: Vec<AssetPath>,
}

impl Config {
    /// A level's theme. A stored match may have been frozen without it.
    pub fn theme(&self, level: &Level) -> Theme {
        let built_in = || {
            toml::from_str(include_str!("../../config/themes/dusk.toml"))
                .expect("the built-in theme is valid")
        };
        self.themes
            .get(level.def.theme.as_deref().unwrap_or("dusk"))
            .cloned()
            .unwrap_or_else(built_in)
    }
}
