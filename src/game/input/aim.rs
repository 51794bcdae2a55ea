//! Where the mouse is in the world, and whether the interface has taken it.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::game::camera::Rig;
use crate::game::session::Session;
use crate::sim::{Cast, Layers};

#[derive(Resource, Default)]
pub struct Pointer {
    /// In logical pixels from the top left. Nothing while the mouse is outside the window.
    pub pixel: Option<Vec2>,
    /// The point `(x, z)` of the ground under it.
    pub ground: Option<Vec2>,
    /// The same for a wall's side or top, if it is over one.
    pub wall: Option<Vec2>,
    /// Set it in `Frame::Input` to keep this frame's clicks and wheel out of the world.
    pub over_interface: bool,
    /// Set it in `Frame::Input` to keep the keys out too.
    pub captured: bool,
    /// How far `(x, z)` its line of sight moves for each metre that it rises.
    slant: Vec2,
}

impl Pointer {
    /// Whether a press now is meant for the world.
    pub fn is_free(&self) -> bool {
        !self.over_interface && !self.captured && self.ground.is_some()
    }

    /// The point `(x, z)` that it covers at a height above the ground.
    pub fn at_height(&self, height: f32) -> Option<Vec2> {
        Some(self.ground? + self.slant * height)
    }
}

pub(super) fn release(mut pointer: ResMut<Pointer>) {
    pointer.over_interface = false;
    pointer.captured = false;
}

pub(super) fn locate(
    mut pointer: ResMut<Pointer>,
    window: Single<&Window, With<PrimaryWindow>>,
    rig: Res<Rig>,
    session: Res<Session>,
) {
    let pixel = window.cursor_position();
    let moved = std::mem::replace(&mut pointer.pixel, pixel) != pixel;
    // A wall pulls the camera in so far that the same pixel would be a wholly different place.
    let Some(pixel) = pixel.filter(|_| moved || !rig.pulled_in) else {
        return;
    };
    let ray = rig.ray((pixel / window.size() - 0.5) * Vec2::new(2.0, -2.0));
    let falling = (-ray.direction.y).max(0.05);
    let sight = Cast::ray(ray.origin, *ray.direction, ray.origin.y / falling);
    pointer.ground = Some(sight.at(sight.length).xz());
    pointer.slant = -ray.direction.xz() / falling;
    pointer.wall = session
        .game()
        .space()
        .cast(sight, Layers::WALL)
        .map(|hit| sight.at(hit.distance + 0.02).xz());
}
