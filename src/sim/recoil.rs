//! Procedural recoil: the rotation that the player sees kicking is the one that bends the shots.

use bevy::math::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::rules::Rng;
use crate::config::{DT, RecoilDef};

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

    pub(super) fn kick(&mut self, def: &RecoilDef, chance: &mut Rng) {
        self.target += Vec3::new(
            def.kick[0],
            chance.either_way(def.kick[1]),
            chance.either_way(def.kick[2]),
        );
    }

    /// `current`, as a turn of a muzzle that looks along −Z. Pitch is up, and yaw is clockwise from above.
    pub fn rotation(&self) -> Quat {
        let radians = self.current.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, -radians.y, radians.x, radians.z)
    }
}
