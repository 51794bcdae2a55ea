//! Where the quarter-view camera goes. It changes nothing in a match, and is here so that it can be
//! tested with no window.

use bevy::math::{Quat, Vec2, Vec3, ops};

use super::{Cast, Layers, Space};
use crate::config::CameraDef;

/// Which way the camera looks along the ground, as unit vectors `(x, z)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    /// To the right of the screen.
    pub right: Vec2,
    /// Down the screen, toward the camera.
    pub back: Vec2,
}

impl Heading {
    /// A camera straight above the hero has north at the top.
    pub fn of(def: &CameraDef) -> Self {
        let back = Vec2::new(def.offset[0], def.offset[2]).normalize_or(Vec2::Y);
        Self {
            right: -back.perp(),
            back,
        }
    }

    /// Turns a vector on the screen, whose Y is down, into one on the ground.
    pub fn to_ground(self, on_screen: Vec2) -> Vec2 {
        self.right * on_screen.x + self.back * on_screen.y
    }

    /// The reverse of [`Self::to_ground`].
    pub fn to_screen(self, on_ground: Vec2) -> Vec2 {
        Vec2::new(on_ground.dot(self.right), on_ground.dot(self.back))
    }

    /// The turn about the vertical from looking north.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_y(ops::atan2(self.back.x, self.back.y))
    }
}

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
    /// The distance at which the camera comes to rest.
    pub distance: f32,
}

impl Boom {
    pub fn cast(space: &Space, def: &CameraDef, feet: Vec3, zoom: f32) -> Self {
        let origin = feet + Vec3::Y * def.ray_height;
        let ray = Cast::between(origin, origin + Vec3::from(def.offset) * zoom);
        let hit = space.cast(ray, Layers::WALL).map(|hit| hit.distance);
        let nearest = def.nearest.min(ray.length);
        Self {
            origin,
            direction: ray.direction,
            length: ray.length,
            hit,
            distance: hit.map_or(ray.length, |hit| (hit * def.pull_in).max(nearest)),
        }
    }

    /// The camera's distance this frame, given the last frame's.
    pub fn follow(&self, def: &CameraDef, last: f32, seconds: f32) -> f32 {
        let is_coming_in = last > self.distance;
        if is_coming_in && def.snaps_in() {
            return self.distance;
        }
        let rate = if is_coming_in {
            def.ease_in
        } else {
            def.ease_out
        };
        let eased = self.distance + (last - self.distance) * ops::exp(-rate * seconds);
        eased.min(self.length)
    }

    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}
