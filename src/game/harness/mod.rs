//! What tests and scripts drive the window with: posed pictures, frame timings and the probe.

mod capture;
mod measure;
mod pose;
mod probe;

use bevy::prelude::*;

pub(super) use self::measure::run_offscreen;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        capture::plugin,
        pose::plugin,
        measure::plugin,
        probe::plugin,
    ));
}
