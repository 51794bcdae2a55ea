//! What a turret's gun and the hero's have in common: a barrel, a reload and a recoil.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::Recoil;
use crate::config::{RecoilDef, TICK_RATE};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gun {
    /// Where the barrel points before recoil. Of length 1.
    pub barrel: Vec3,
    pub recoil: Recoil,
    /// Ticks until it is loaded. Below zero within a tick, so that the remainder carries into the next shot.
    pub reload: f32,
}

impl Gun {
    pub(super) fn new(barrel: Vec3) -> Self {
        Self {
            barrel,
            recoil: Recoil::default(),
            reload: 0.0,
        }
    }

    /// Starts a tick. An idle gun stores up nothing.
    pub(super) fn tick(&mut self, recoil: &RecoilDef) {
        self.reload = if self.is_loaded() {
            0.0
        } else {
            self.reload - 1.0
        };
        self.recoil.settle(recoil);
    }

    pub fn is_loaded(&self) -> bool {
        // An interval such as 0.1 s is a whole number of ticks only to within rounding.
        self.reload <= 1e-4
    }

    pub(super) fn spend(&mut self, fire_interval: f32) {
        self.reload += fire_interval * TICK_RATE as f32;
    }

    /// The barrel as recoil has turned it.
    pub fn muzzle(&self) -> Vec3 {
        if self.recoil.current == Vec3::ZERO {
            return self.barrel;
        }
        let right = self.barrel.cross(Vec3::Y).normalize_or(Vec3::X);
        let turned = self.recoil.rotation() * Vec3::NEG_Z;
        right * turned.x + right.cross(self.barrel) * turned.y - self.barrel * turned.z
    }
}
