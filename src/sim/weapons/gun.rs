//! What every weapon has, the hero's too: a barrel, a reload and a recoil.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::Recoil;
use crate::{
    config::{RecoilDef, TICK_RATE, TierDef},
    sim::ticks,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gun {
    /// Where the barrel points before recoil. Of length 1.
    pub barrel: Vec3,
    pub recoil: Recoil,
    /// Ticks until it is loaded. Below zero within a tick, so that the remainder carries into the
    /// next shot.
    pub reload: f32,
    /// Shots fired of the burst under way.
    pub(in crate::sim) burst: u32,
    /// Ticks for which it has been charging up.
    pub charged: u32,
}

impl Gun {
    pub(in crate::sim) fn new(barrel: Vec3) -> Self {
        Self {
            barrel,
            recoil: Recoil::default(),
            reload: 0.0,
            burst: 0,
            charged: 0,
        }
    }

    /// Starts a tick. An idle gun stores up nothing.
    #[inline]
    pub(in crate::sim) fn tick(&mut self, recoil: &RecoilDef) {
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

    pub(in crate::sim) fn wait(&mut self, seconds: f32) {
        self.reload += seconds * TICK_RATE as f32;
    }

    /// Whether it is loaded and charged.
    #[inline]
    pub(in crate::sim) fn is_ready(&self, tier: &TierDef) -> bool {
        self.is_loaded()
            && (tier.charge == 0.0 || self.burst > 0 || self.charged >= ticks(tier.charge.into()))
    }

    /// A tick with an enemy in range, in which it is not ready.
    pub(in crate::sim) fn charge(&mut self) {
        self.charged += u32::from(self.is_loaded());
    }

    /// A tick with no enemy in range. The charge drains, and a burst is given up.
    #[inline]
    pub(in crate::sim) fn stand_down(&mut self, tier: &TierDef) {
        self.charged = 0;
        if self.burst > 0 && self.is_loaded() {
            self.end_burst(tier);
        }
    }

    /// Counts a shot, and starts the wait for the next.
    pub(in crate::sim) fn spend(&mut self, tier: &TierDef) {
        self.charged = 0;
        match tier.burst {
            Some(burst) if self.burst + 1 < burst.shots => {
                self.burst += 1;
                self.wait(burst.interval);
            }
            _ => self.end_burst(tier),
        }
    }

    /// Waits out what is left of `fire_interval`, which runs from the burst's first shot.
    fn end_burst(&mut self, tier: &TierDef) {
        let waited = tier.burst.map_or(0.0, |burst| {
            burst.interval * self.burst.min(burst.shots - 1) as f32
        });
        self.burst = 0;
        self.wait(tier.fire_interval - waited);
    }

    /// The barrel as recoil has turned it.
    pub fn muzzle(&self) -> Vec3 {
        if self.recoil.current == Vec3::ZERO {
            return self.barrel;
        }
        let right = self.barrel.cross(Vec3::Y).normalize_or(Vec3::X);
        let turned = self.recoil.forward();
        right * turned.x + right.cross(self.barrel) * turned.y - self.barrel * turned.z
    }
}
