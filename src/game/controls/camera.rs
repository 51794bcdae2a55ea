//! Zooming and panning, and what the camera should keep in view.

use bevy::prelude::*;

use super::Controls;
use crate::game::camera::{Framing, Rig};
use crate::game::input::PlayerInput;
use crate::game::session::Session;

/// One step of zoom changes the natural logarithm of the distance by this much.
const NOTCH: f32 = 0.12;

/// The build view pans by this share of its distance from the ground each second.
const PAN: f32 = 0.6;

pub(super) fn steer(
    mut rig: ResMut<Rig>,
    mut framing: ResMut<Framing>,
    session: Res<Session>,
    controls: Res<Controls>,
    input: Res<PlayerInput>,
    time: Res<Time>,
) {
    framing.build_view = controls.build_view;
    framing.lean_toward = controls.throw.as_ref().map(|throw| throw.path.end.xz());
    let closer = input.zoom * NOTCH;
    if controls.build_view {
        let stride = rig.overview.distance * PAN * time.delta_secs();
        rig.overview.pan += input.walk * stride;
        rig.overview.closer += closer;
    } else if closer != 0.0 {
        let def = session.game().config().game.camera;
        rig.zoom = (rig.zoom * (-closer).exp()).clamp(def.min_zoom, def.max_zoom);
    }
}
