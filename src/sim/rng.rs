//! The match's only source of chance.
//!
//! Saves and replays depend on every draw. So `rand` supplies only the raw stream of a named
//! algorithm, and the ways of sampling from it are written out here, where no upgrade can change
//! them.

use bevy::math::Vec2;
use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The better half of the stream's next word.
    fn bits(&mut self) -> u64 {
        self.0.next_u64() >> 32
    }

    /// Uniform between `-most` and `most`.
    pub fn either_way(&mut self, most: f32) -> f32 {
        let share = (self.bits() >> 8) as f32 / (1 << 24) as f32;
        (share * 2.0 - 1.0) * most
    }

    pub fn offset(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.either_way(most), self.either_way(most))
    }

    /// One of a list that is not empty, by Canon's method: a fixed-point fraction times the length,
    /// with more digits of the fraction drawn when they could carry into the whole part.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        let length = choices.len() as u64;
        let mut product = self.bits() * length;
        if (product & 0xffff_ffff) + length > 1 << 32 {
            product += (self.bits() * length) >> 32;
        }
        choices[(product >> 32) as usize]
    }
}
