//! Headings and turns.
//!
//! The rules use only `Vec2` and `Vec3`, and `bevy::math::ops` for trigonometry. Those give the
//! same bits on every CPU. Quaternions and matrices use SIMD, whose sums differ between x86-64, ARM
//! and WebAssembly.

use bevy::math::{Vec2, Vec3, Vec3Swizzles, ops};

/// The point `(x, z)` at a height.
pub fn lift(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// The direction, as `(x, z)`, of a heading in degrees clockwise from north.
pub fn direction_of(heading: f32) -> Vec2 {
    let (sin, cos) = ops::sin_cos(heading.to_radians());
    Vec2::new(sin, -cos)
}

/// The heading, from 0 to 360 degrees, of a direction `(x, z)`.
pub fn heading_of(direction: Vec2) -> f32 {
    ops::atan2(direction.x, -direction.y)
        .to_degrees()
        .rem_euclid(360.0)
}

/// An angle, as its sine and cosine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Angle {
    sin: f32,
    cos: f32,
}

impl Angle {
    pub fn degrees(degrees: f32) -> Self {
        let (sin, cos) = ops::sin_cos(degrees.to_radians());
        Self { sin, cos }
    }

    /// Turns a direction by this angle about the vertical, clockwise from above.
    pub fn yaw(self, direction: Vec3) -> Vec3 {
        lift(
            Vec2::new(self.cos, self.sin).rotate(direction.xz()),
            direction.y,
        )
    }

    /// Turns one unit vector toward another, the short way, by at most this angle of up to 180°.
    #[inline]
    pub fn rotate_towards(self, from: Vec3, to: Vec3) -> Vec3 {
        let cos = from.dot(to);
        let across = to - from * cos;
        let sin = across.length();
        // The sine of the difference tells small angles apart, which their cosines cannot.
        if sin * self.cos <= cos * self.sin + 1e-7 && cos >= self.cos - 1e-3 {
            return to;
        }
        let across = if sin > 1e-6 {
            across / sin
        } else {
            from.cross(Vec3::Y).normalize_or(Vec3::X)
        };
        (from * self.cos + across * self.sin).normalize()
    }
}
