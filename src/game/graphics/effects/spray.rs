//! A spray is a handful of particles that start together. Every effect is made of a few.

use bevy::prelude::*;

/// How a particle is drawn. The shaders know these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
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
    Coin = 11,
    /// A spike that stands where it starts and leans along its velocity.
    Icicle = 12,
}

impl Form {
    pub fn is_solid(self) -> bool {
        self as u32 >= Self::Puff as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spray {
    pub form: Form,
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

    pub fn new(form: Form, count: u32, life: f32) -> Self {
        let origin = Vec3::ZERO;
        let velocity = Vec3::ZERO;
        let size = [1.0; 2];
        let colour = [LinearRgba::WHITE; 2];
        Self {
            form,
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
            self.colour[1].to_vec3().extend(self.form as u32 as f32),
            Vec4::new(self.radius, self.loft, self.count as f32, 0.0),
        ]
    }
}
