//! How several modifiers of one number combine.

use crate::config::{ModifierDef, Stat};

/// (number + `add`) × `multiply`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sim) struct Adjustment {
    add: f64,
    multiply: f64,
}

impl Adjustment {
    pub const NONE: Self = Self {
        add: 0.0,
        multiply: 1.0,
    };

    /// Of those among some modifiers that change a stat.
    pub fn total<'a>(modifiers: impl Iterator<Item = &'a ModifierDef>, stat: Stat) -> Self {
        modifiers
            .filter(|modifier| modifier.stat == Some(stat))
            .fold(Self::NONE, |total, modifier| total.and(modifier, 1.0))
    }

    /// With one more modifier, at some multiple of its full effect.
    pub fn and(self, modifier: &ModifierDef, strength: f32) -> Self {
        let strength = f64::from(strength);
        let factor = 1.0 + (f64::from(modifier.multiply) - 1.0) * strength;
        Self {
            add: self.add + f64::from(modifier.add) * strength,
            multiply: (self.multiply * factor.max(0.0)).min(1e30),
        }
    }

    /// The result is kept between `least` and `most`, whatever a save may hold.
    pub fn apply(self, number: f64, least: f64, most: f64) -> f64 {
        ((number + self.add) * self.multiply).max(least).min(most)
    }
}
