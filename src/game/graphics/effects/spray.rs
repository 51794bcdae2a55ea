//! A spray is a handful of particles that start together. Every effect is made of a few.

use bevy::prelude::*;

use crate::config::Shape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spray {
    pub shape: Shape,
    pub count: u32,
    /// Seconds. Each particle of several lives between 60% and all of this.
    pub life: f32,
    pub origin: Vec3,
    /// How far from the origin particles start.
    pub radius: f32,
    pub velocity: Vec3,
    /// The most speed added in a random direction.
    pub scatter: f32,
    /// Scales the vertical part of `radius` and `scatter`: 1 is a ball and 0 a disc.
    pub loft: f32,
    /// The rate at which speed is lost, per second.
    pub drag: f32,
    pub gravity: f32,
    /// Metres across, at birth and at death.
    pub size: [f32; 2],
    /// At birth and at death. Above 1 it blooms.
    pub colour: [LinearRgba; 2],
}

impl Spray {
    /// The vectors that [`Self::pack`] makes of one spray.
    pub const ROWS: usize = 6;

    pub fn new(shape: Shape, count: u32, life: f32) -> Self {
        let origin = Vec3::ZERO;
        let velocity = Vec3::ZERO;
        let size = [1.0; 2];
        let colour = [LinearRgba::WHITE; 2];
        Self {
            shape,
            count,
            life,
            origin,
            radius: 0.0,
            velocity,
            scatter: 0.0,
            loft: 1.0,
            drag: 0.0,
            gravity: 0.0,
            size,
            colour,
        }
    }

    pub fn sized(self, birth: f32, death: f32) -> Self {
        Self {
            size: [birth, death],
            ..self
        }
    }

    pub fn coloured(self, birth: LinearRgba, death: LinearRgba) -> Self {
        Self {
            colour: [birth, death],
            ..self
        }
    }

    pub fn moving(self, velocity: Vec3, scatter: f32, drag: f32) -> Self {
        Self {
            velocity,
            scatter,
            drag,
            ..self
        }
    }

    pub fn spread(self, radius: f32, loft: f32) -> Self {
        Self {
            radius,
            loft,
            ..self
        }
    }

    pub fn falling(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// The same spray, `scale` times as large in every length, with its origin measured from `at`.
    pub fn placed(self, at: Vec3, scale: f32) -> Self {
        Self {
            origin: at + self.origin * scale,
            radius: self.radius * scale,
            velocity: self.velocity * scale,
            scatter: self.scatter * scale,
            gravity: self.gravity * scale,
            size: self.size.map(|size| size * scale),
            ..self
        }
    }

    /// As `launch.wgsl` reads it. `first` is the number of the spray's first particle among all
    /// that start this frame.
    pub fn pack(&self, first: u32) -> [Vec4; Self::ROWS] {
        [
            self.origin.extend(first as f32),
            self.velocity.extend(self.scatter),
            Vec4::new(self.size[0], self.size[1], self.drag, self.gravity),
            self.colour[0].to_vec3().extend(self.life),
            self.colour[1].to_vec3().extend(self.shape as u32 as f32),
            Vec4::new(self.radius, self.loft, self.count as f32, 0.0),
        ]
    }
}
