//! The measures of time and space that every layer shares.

/// Ticks in one second of a match.
pub const TICK_RATE: u32 = 60;
/// Seconds in one tick.
pub const DT: f32 = 1.0 / TICK_RATE as f32;
/// Metres a second squared.
pub const GRAVITY: f32 = 9.81;
/// The side of a map cell, in metres.
pub const CELL: f32 = 2.0;
pub const WALL_HEIGHT: f32 = 4.0;
/// The height of a raised plot and of a low wall.
pub const PLOT_HEIGHT: f32 = 1.2;
pub const BARRIER_HEIGHT: f32 = 0.6;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICK_RATE)).round() as u32
}

pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICK_RATE)
}
