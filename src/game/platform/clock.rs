//! Time as the machine keeps it. Anything that goes by frames uses Bevy's `Time` instead.

use std::time::Duration;

use bevy::platform::time::Instant;

/// Measures time within a frame.
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}
