//! `looks/ID.toml`: how a weapon or a status is drawn and heard. No rule reads a look.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AssetPath, Rgb};
use crate::defaults::{hundredths, is_default, whole};

/// How a weapon or a status is drawn and heard. A part that it leaves out comes from the look that
/// it is `like`, and then from the default look for its kind of weapon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LookDef {
    /// The id of the look that gives the parts that this one leaves out.
    pub like: Option<String>,
    /// The colour of its tracer and particles. A projectile's own `color` comes first.
    pub color: Option<Rgb>,
    /// The line that a projectile leaves, or a beam itself.
    pub tracer: Option<Tracer>,
    /// At the tip of the barrel as it fires, or on a trap as it goes off.
    pub muzzle: Option<EffectDef>,
    /// Where a shot meets a wall or the ground.
    pub impact: Option<EffectDef>,
    /// Where it hits an enemy, if that is not to look like this file's `impact`.
    pub hit: Option<EffectDef>,
    /// A blast, a pulse or a status's reaction. Every length is multiplied by its radius.
    pub blast: Option<EffectDef>,
    /// In place of this file's `blast`, for one that is more than 2 m up.
    pub air_blast: Option<EffectDef>,
    /// What a shot in flight, or an enemy with the status, gives off. On an enemy every length is
    /// multiplied by the body's diameter.
    pub trail: Option<EffectDef>,
    /// The colour that a status lays over an enemy's body.
    pub tint: Option<Tint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tracer {
    /// Metres. A beam that ramps grows to two and a half times this.
    #[schemars(range(min = 0, max = 5))]
    pub width: f32,
    /// How long each piece of it stays.
    #[schemars(range(min = 0.02, max = 2))]
    pub seconds: f32,
    /// At 1, a projectile also has a bright head.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
    /// Metres by which a beam zigzags to either side, as lightning does.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3))]
    pub zigzag: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tint {
    /// The colour.
    pub color: Rgb,
    /// Multiplies the colour. Above 1 it glows.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 10))]
    pub brightness: f32,
    /// The share of the body's own colour that it replaces.
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
}

/// Particles, light and sound that start together. An empty table is no effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EffectDef {
    /// The colour of its particles, in place of the look's.
    pub color: Option<Rgb>,
    /// When a frame has too many effects to draw, one of twice the importance is kept from twice as
    /// far off.
    #[schemars(range(min = 0.1, max = 20))]
    pub importance: f32,
    /// For a `trail`: how many times a second it is given off.
    #[schemars(range(min = 0, max = 60))]
    pub rate: f32,
    /// An Ogg Vorbis file. A turret's own `sound` comes before its muzzle's. A `trail` has none.
    pub sound: Option<AssetPath>,
    /// The radius of blast that the sound was made for. With this, a larger one sounds deeper.
    #[schemars(range(min = 0.1, max = 100))]
    pub sound_radius: Option<f32>,
    /// Light that it throws on the ground. A `trail` has none.
    pub flash: Option<Decal>,
    /// A mark that it leaves on the ground, if it reaches that. A `trail` has none.
    pub stain: Option<Decal>,
    /// Its particles.
    #[schemars(length(max = 8))]
    pub sprays: Vec<SprayDef>,
}

impl Default for EffectDef {
    fn default() -> Self {
        Self {
            color: None,
            importance: 1.0,
            rate: 5.0,
            sound: None,
            sound_radius: None,
            flash: None,
            stain: None,
            sprays: Vec::new(),
        }
    }
}

/// A soft disc on the ground, which fades.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Decal {
    /// The colour.
    pub color: Rgb,
    /// Metres.
    #[schemars(range(min = 0, max = 20))]
    pub radius: f32,
    /// To begin with.
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
    /// How long it takes to fade.
    #[schemars(range(min = 0.01, max = 60))]
    pub seconds: f32,
}

/// A handful of particles that start together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SprayDef {
    /// How each is drawn.
    pub shape: Shape,
    /// How many.
    #[serde(default = "whole::<1>")]
    #[schemars(range(min = 1, max = 32))]
    pub count: u32,
    /// How long they live. Each of several lives between 60% and all of this.
    #[schemars(range(min = 0.01, max = 5))]
    pub seconds: f32,
    /// Metres across, at birth and at death.
    #[schemars(inner(range(min = 0, max = 20)))]
    pub size: [f32; 2],
    /// The colour at birth, in place of the effect's.
    pub start_color: Option<Rgb>,
    /// The colour at death, in place of the effect's.
    pub end_color: Option<Rgb>,
    /// Multiplies the colour, at birth and at death. Above 1 it glows.
    #[serde(default = "unchanged")]
    #[schemars(inner(range(min = 0, max = 10)))]
    pub brightness: [f32; 2],
    /// Metres a second along the shot's direction.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    pub forward: f32,
    /// Metres a second upward.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    pub up: f32,
    /// The most speed added in a random direction.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 100))]
    pub scatter: f32,
    /// Metres from the middle at which they start.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 20))]
    pub radius: f32,
    /// Scales the vertical part of `radius` and `scatter`: 1 is a ball and 0 a disc.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 1))]
    pub loft: f32,
    /// The rate at which speed is lost, a second.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 100))]
    pub drag: f32,
    /// Metres a second squared. Below 0 they rise.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    pub gravity: f32,
    /// Whether they start on the ground under the effect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_ground: bool,
}

fn unchanged() -> [f32; 2] {
    [1.0; 2]
}

// The particle shaders know these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A streak along its path.
    Spark = 0,
    /// A pointed star that faces the camera.
    Star = 1,
    /// A tongue of flame that stays where it starts and points along its velocity.
    Flare = 2,
    /// A ring that lies flat.
    Ring = 3,
    /// A ring that stands across its velocity.
    Hoop = 4,
    /// A plus sign.
    Cross = 5,
    /// A zigzag of lightning.
    Bolt = 6,
    /// A faint disc that lies flat, with a fine edge.
    Aura = 7,
    /// A cloud of smoke or dust, which swells and is then eaten away.
    Puff = 8,
    /// A puff with a hot heart.
    Fireball = 9,
    /// A tumbling splinter.
    Chunk = 10,
    /// A spinning disc.
    Coin = 11,
    /// A spike that stands where it starts and leans along its velocity.
    Spike = 12,
}

impl Shape {
    /// Whether it is matter, and not light.
    pub fn is_solid(self) -> bool {
        self as u32 >= Self::Puff as u32
    }
}
