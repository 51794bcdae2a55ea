//! Reads the keyboard and the mouse.

mod actions;
mod aim;

use bevy::prelude::*;

pub use self::actions::{Actions, steering};
pub use self::aim::Pointer;
use crate::game::schedule::Frame;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(actions::plugin)
        .init_resource::<Pointer>()
        .add_systems(First, aim::release)
        .add_systems(
            Update,
            aim::locate.after(Frame::Input).before(Frame::Control),
        );
}
