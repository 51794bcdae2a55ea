//! Turns the mouse into an aim, a pull and a zoom.

use std::collections::VecDeque;

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::picking::PickingSystems;
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput, PointerLocation};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::{Aim, PlayerInput};
use crate::game::camera::Rig;
use crate::game::session::Session;
use crate::game::settings::Action;
use crate::sim::camera::Heading;
use crate::sim::{Cast, Layers, Space};

/// A drag of this share of the window's height is a full pull.
const FULL_DRAG: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    let forget_last_frame = |mut inputs: ResMut<Messages<PointerInput>>| inputs.clear();
    app.add_systems(
        First,
        (
            forget_last_frame.before(PickingSystems::Input),
            stop_at_first_press.in_set(PickingSystems::PostInput),
        ),
    );
}

/// Bevy picks once a frame, where the pointer has ended up, and on a slow renderer that is often
/// far from a click. So whatever follows a press waits for the next frame.
fn stop_at_first_press(
    mut inputs: ResMut<Messages<PointerInput>>,
    mut waiting: Local<VecDeque<PointerInput>>,
) {
    waiting.extend(inputs.drain());
    while let Some(input) = waiting.pop_front() {
        let is_press = matches!(input.action, PointerAction::Press(_));
        inputs.write(input);
        if is_press {
            break;
        }
    }
}

/// Positions are in logical pixels from the top left.
#[derive(Default)]
pub(super) struct History {
    position: Vec2,
    drag_start: Vec2,
    aim: Aim,
}

pub(super) fn read(
    mut input: ResMut<PlayerInput>,
    mut history: Local<History>,
    pointers: Query<(&PointerId, &PointerLocation)>,
    window: Single<&Window, With<PrimaryWindow>>,
    wheel: Res<AccumulatedMouseScroll>,
    rig: Res<Rig>,
    session: Res<Session>,
) {
    if !input.is_over_interface {
        input.zoom = match wheel.unit {
            MouseScrollUnit::Line => wheel.delta.y,
            MouseScrollUnit::Pixel => {
                wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
            }
        };
    }

    let mouse = pointers.iter().find(|(id, _)| id.is_mouse());
    let Some(position) = mouse.and_then(|(_, mouse)| Some(mouse.location()?.position)) else {
        return;
    };
    // A minimised window has no size.
    let size = window.size().max(Vec2::ONE);
    let camera = &session.game().config().game.camera;
    // A camera that has jumped in puts a wholly different point under a mouse that has not moved.
    let has_jumped = rig.pulled_in && camera.snaps_in();
    if position != history.position || !has_jumped {
        let ray = rig.ray((position / size - 0.5) * Vec2::new(2.0, -2.0));
        history.aim = aim_along(ray, session.game().space());
    }
    history.position = position;
    input.aim = Some(history.aim);

    if input.pressed(Action::Secondary) {
        history.drag_start = position;
    }
    let drag = (position - history.drag_start) / (size.y * FULL_DRAG);
    input.pull = Heading::of(camera).to_ground(drag.clamp_length_max(1.0));
}

fn aim_along(ray: Ray3d, space: &Space) -> Aim {
    let falling = (-ray.direction.y).max(0.05);
    let sight = Cast::ray(ray.origin, *ray.direction, ray.origin.y / falling);
    let wall = space.cast(sight, Layers::WALL);
    Aim {
        ground: sight.at(sight.length).xz(),
        wall: wall.map(|hit| sight.at(hit.distance + 0.02).xz()),
        slant: -ray.direction.xz() / falling,
    }
}
