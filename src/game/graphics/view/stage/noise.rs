//! Repeatable noise, so that a level looks the same each time and the match's own random numbers
//! are left alone.

use bevy::prelude::*;

/// A number from 0 to 1 for each whole point and `salt`.
pub fn chance(point: IVec2, salt: u32) -> f32 {
    let mut bits =
        (point.x as u32).wrapping_mul(0x9e37_79b1) ^ (point.y as u32).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ salt.wrapping_mul(0xc2b2_ae3d) ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth patches from 0 to 1, about `size` metres across.
pub fn patches(point: Vec2, size: f32, salt: u32) -> f32 {
    // Turned off the axes, so that patches do not line up with the cells.
    let point = Vec2::new(0.8, 0.6).rotate(point) / size;
    let corner = point.floor();
    let along = (point - corner).map(|t| t * t * (3.0 - 2.0 * t));
    let at = |x, y| chance(corner.as_ivec2() + IVec2::new(x, y), salt);
    at(0, 0)
        .lerp(at(1, 0), along.x)
        .lerp(at(0, 1).lerp(at(1, 1), along.x), along.y)
}

/// The item that a number from 0 to 1 falls on. Raise the number to a power to make the first the
/// commonest.
pub fn pick<T>(items: &[T], share: f32) -> Option<&T> {
    items.get((share * items.len() as f32) as usize)
}
