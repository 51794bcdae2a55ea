//! Procedural recoil: the rotation that the player sees kicking is the one that bends the shots.

use bevy::math::{Vec3, ops};
use serde::{Deserialize, Serialize};

use crate::{
    config::{DT, RecoilDef},
    sim::rng::Rng,
};

/// Both are (pitch, yaw, roll) in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recoil {
    pub target: Vec3,
    pub current: Vec3,
}

impl Recoil {
    /// One tick.
    pub fn settle(&mut self, def: &RecoilDef) {
        // At rest is exactly zero: numbers that shrink for ever become slow to calculate with.
        const AT_REST: f32 = 1e-12;
        self.target -= self.target * (def.return_speed * DT).min(1.0);
        self.current += (self.target - self.current) * (def.snappiness * DT).min(1.0);
        if self.target.length_squared() + self.current.length_squared() < AT_REST {
            *self = Self::default();
        }
    }

    pub(in crate::sim) fn kick(&mut self, def: &RecoilDef, rng: &mut Rng) {
        self.target += Vec3::new(
            def.kick[0],
            rng.either_way(def.kick[1]),
            rng.either_way(def.kick[2]),
        );
    }

    /// Where `current` turns a muzzle that looks along −Z. Pitch is up, and yaw is clockwise from
    /// above.
    pub fn forward(&self) -> Vec3 {
        let (up, level) = ops::sin_cos(self.current.x.to_radians());
        let (right, ahead) = ops::sin_cos(self.current.y.to_radians());
        Vec3::new(right * level, up, -ahead * level)
    }
}
