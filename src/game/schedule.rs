//! When systems run: the states that gate them, and the steps of a frame.

use bevy::picking::PickingSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The main menu, over a demo that a bot plays.
    Title,
    /// A match or a replay.
    Playing,
}

/// The menu in view. While one is open it has all the input.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    Closed,
    Front,
    Levels,
    Replays,
    Settings,
    Keys,
    Pause,
    Results,
}

/// The steps of a frame, in order. Those up to `Transition` are in `PreUpdate`, so that a button's
/// change of screen is made before `Update` plays and draws the frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// The devices are read.
    Devices,
    /// The interface takes the input that is meant for it.
    Interface,
    /// What the interface and the config's files ask for is carried out.
    Act,
    /// The next screen and menu are chosen.
    Transition,
    /// The rest of the input becomes `PlayerInput`.
    Input,
    /// That becomes commands. It runs only on [`Screen::Playing`].
    Control,
    /// The match plays its ticks and sends its events.
    Play,
    Camera,
    /// The world goes on the canvas.
    View,
    /// The interface, particles, sound and autosave follow.
    Present,
}

pub(super) fn plugin(app: &mut App) {
    let before_transition = (
        Frame::Devices,
        Frame::Interface,
        Frame::Act,
        Frame::Transition,
    )
        .chain()
        .after(InputManagerSystem::ManualControl)
        .after(PickingSystems::Last);
    let after_transition = (
        Frame::Input,
        Frame::Control.run_if(in_state(Screen::Playing)),
        Frame::Play,
        Frame::Camera,
        Frame::View,
        Frame::Present,
    );
    app.init_state::<Menu>()
        .configure_sets(PreUpdate, before_transition)
        .configure_sets(Update, after_transition.chain());
}
