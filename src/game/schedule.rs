//! When systems run: the screen that the game is on, and the steps of a frame.

use bevy::prelude::*;

/// The session sets this: the menu shows whenever the match is only a backdrop.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Playing,
}

/// The steps of a frame, in order, all in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// The interface takes what is meant for it, and says so in `Pointer`.
    Input,
    /// What is left becomes commands.
    Control,
    /// The match plays its ticks and sends its events.
    Play,
    Camera,
    /// The world goes on the canvas.
    View,
    /// The interface, particles and sound follow.
    Present,
}

pub(super) fn plugin(app: &mut App) {
    let steps = (
        Frame::Input,
        Frame::Control,
        Frame::Play,
        Frame::Camera,
        Frame::View,
        Frame::Present,
    );
    app.configure_sets(Update, steps.chain());
}
