//! The build view: the whole field, until the player zooms in and pans.

use bevy::prelude::*;

use super::rig::FIELD_OF_VIEW;
use crate::config::WALL_HEIGHT;
use crate::sim::camera::Heading;
use crate::sim::lift;

const PITCH: f32 = -1.0;
/// The shares of the view's half width and half height that the field may fill. The rest is the
/// HUD's.
const SIDES: f32 = 0.95;
const TOP: f32 = 0.84;
const BOTTOM: f32 = 0.7;
/// The nearest that it comes to the ground, in metres along its line of sight.
const NEAREST: f32 = 18.0;

#[derive(Clone, Copy, Default)]
pub struct Overview {
    /// Metres from the middle of the field.
    pub pan: Vec2,
    /// The natural logarithm of how much nearer it is than the distance that shows everything.
    pub closer: f32,
    /// Radians that it is turned from the camera's heading.
    pub yaw: f32,
    /// Metres to the ground along its line of sight.
    pub distance: f32,
    eased: Vec3,
}

impl Overview {
    pub(super) fn advance(
        &mut self,
        field: Vec2,
        heading: Heading,
        aspect: f32,
        closing: f32,
    ) -> Transform {
        let tilt = heading.rotation() * Quat::from_rotation_x(PITCH);
        let (whole, rise) = fit(field, aspect, tilt);
        self.closer = self.closer.clamp(0.0, (whole / NEAREST).ln().max(0.0));
        self.pan = self.pan.clamp(-field / 2.0, field / 2.0);
        self.eased = self.eased.lerp(self.pan.extend(self.closer), closing);

        let share = (-self.eased.z).exp();
        let rotation = Quat::from_rotation_y(self.yaw) * tilt;
        self.distance = whole * share;
        let eye = lift(field / 2.0 + self.eased.xy(), 0.0)
            + rotation * Vec3::new(0.0, rise, whole) * share;
        Transform::from_translation(eye).with_rotation(rotation)
    }
}

/// How far back from the middle of the field, and how far up its own Y axis, a tilted camera must
/// be to see all of it.
fn fit(field: Vec2, aspect: f32, tilt: Quat) -> (f32, f32) {
    let slope = (FIELD_OF_VIEW / 2.0).tan();
    let sides = slope * aspect * SIDES;
    let top = slope * TOP;
    let bottom = slope * BOTTOM;
    let mut above = f32::MIN;
    let mut below = f32::MIN;
    let mut distance = NEAREST;
    for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
        let corner = (corner - 0.5) * field;
        let foot = tilt.inverse() * lift(corner, 0.0);
        let wall_top = tilt.inverse() * lift(corner, WALL_HEIGHT);
        above = above.max(wall_top.y + top * wall_top.z);
        below = below.max(bottom * foot.z - foot.y);
        distance = distance.max(foot.z + foot.x.abs() / sides);
    }
    let distance = distance.max((above + below) / (top + bottom));
    (distance, (above - below + (bottom - top) * distance) / 2.0)
}
