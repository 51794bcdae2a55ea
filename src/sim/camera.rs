//! Where the quarter-view camera goes. It changes nothing in a match, and is here so that it can be
//! tested with no window.

use bevy::math::Vec3;

use super::{Cast, Layers, Space};
use crate::config::CameraDef;

/// The ray from above the hero toward the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boom {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
    /// The camera's distance with no wall in the way.
    pub length: f32,
    /// The distance to a wall, if the ray meets one.
    pub hit: Option<f32>,
    /// The furthest that the camera may be.
    pub distance: f32,
}

impl Boom {
    pub fn cast(space: &Space, def: &CameraDef, feet: Vec3, zoom: f32) -> Self {
        let origin = feet + Vec3::Y * def.ray_height;
        let ray = Cast::between(origin, origin + Vec3::from(def.offset) * zoom);
        let hit = space.cast(ray, Layers::WALL).map(|hit| hit.distance);
        Self {
            origin,
            direction: ray.direction,
            length: ray.length,
            hit,
            distance: hit.map_or(ray.length, |hit| hit * def.pull_in),
        }
    }

    /// The camera's distance this frame, given the last frame's: in at once, and eased back out.
    pub fn follow(&self, def: &CameraDef, last: f32, seconds: f32) -> f32 {
        (self.distance + (last - self.distance) * bevy::math::ops::exp(-def.ease_out * seconds))
            .min(self.distance)
    }

    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}
