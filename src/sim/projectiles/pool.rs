//! The bullet pool.

use serde::{Deserialize, Serialize};

use super::Shot;

/// The shots in flight fill the front of `slots`, and the free slots follow, the most recently
/// freed first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::sim) struct Pool {
    slots: Vec<Shot>,
    live: usize,
    pub fired: u64,
    pub peak: usize,
    /// Beams fired. They take no slot.
    beams: u64,
}

impl Pool {
    pub fn live(&self) -> &[Shot] {
        &self.slots[..self.live]
    }

    pub fn live_mut(&mut self) -> &mut [Shot] {
        &mut self.slots[..self.live]
    }

    /// How many slots have ever been used.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn is_sound(&self) -> bool {
        self.live <= self.slots.len()
    }

    /// An id that no projectile will have.
    pub fn next_beam_id(&mut self) -> u64 {
        self.beams += 1;
        u64::MAX - self.beams
    }

    /// Puts a shot in a free slot, or in a fresh one if there is none.
    pub(super) fn launch(&mut self, shot: Shot) {
        if self.live == self.slots.len() {
            self.slots.push(Shot::default());
        }
        let slot = &mut self.slots[self.live];
        *slot = Shot {
            id: self.fired,
            struck: std::mem::take(&mut slot.struck),
            ..shot
        };
        self.fired += 1;
        self.live += 1;
        self.peak = self.peak.max(self.live);
    }

    /// Frees the shots for which `flies_on` is false. A slot keeps nothing of its flight but the
    /// room for a list.
    pub fn retain(&mut self, mut flies_on: impl FnMut(&mut Shot) -> bool) {
        let mut kept = 0;
        for slot in 0..self.live {
            if flies_on(&mut self.slots[slot]) {
                self.slots.swap(kept, slot);
                kept += 1;
            } else {
                let mut struck = std::mem::take(&mut self.slots[slot].struck);
                struck.clear();
                self.slots[slot] = Shot {
                    struck,
                    ..Shot::default()
                };
            }
        }
        self.live = kept;
    }
}
