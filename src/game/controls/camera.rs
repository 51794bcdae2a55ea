//! Zooming and panning, and what the camera should keep in view.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;

use super::Controls;
use crate::game::camera::{Framing, Rig};
use crate::game::input::{Actions, Pointer, steering};
use crate::game::session::Session;

/// One notch of the wheel changes the natural logarithm of the distance by this much.
const NOTCH: f32 = 0.12;

/// The build view pans by this share of its distance from the ground each second.
const PAN: f32 = 0.6;

pub(super) fn steer(
    mut rig: ResMut<Rig>,
    mut framing: ResMut<Framing>,
    (session, controls, pointer): (Res<Session>, Res<Controls>, Res<Pointer>),
    actions: Actions,
    wheel: Res<AccumulatedMouseScroll>,
    time: Res<Time>,
) {
    framing.build_view = controls.build_view;
    framing.lean_toward = controls.throw.as_ref().map(|throw| throw.path.end.xz());
    if session.is_backdrop() || pointer.captured {
        return;
    }
    let per_notch = if wheel.unit == MouseScrollUnit::Line {
        1.0
    } else {
        MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
    };
    let closer = if pointer.over_interface {
        0.0
    } else {
        wheel.delta.y / per_notch * NOTCH
    };
    if controls.build_view {
        let stride = rig.overview.distance * PAN * time.delta_secs();
        rig.overview.pan += steering(&actions) * stride;
        rig.overview.closer += closer;
    } else if closer != 0.0 {
        let def = session.game().config().game.camera;
        rig.zoom = (rig.zoom * (-closer).exp()).clamp(def.min_zoom, def.max_zoom);
    }
}
