//! Turns devices into intent. Nothing above this folder reads a key code or a pixel to play: the
//! controls read [`PlayerInput`], and menus read [`MenuAction`]s.

mod actions;
mod focus;
mod menu;
mod pointer;

use bevy::prelude::*;

pub use self::actions::Actions;
pub use self::focus::FocusLost;
pub use self::menu::{ButtonPress, MenuAction};
use crate::game::schedule::{Frame, Menu};
use crate::game::session::Session;
use crate::game::settings::Action;
use crate::sim::camera::Heading;

/// What the player asks of the match in this frame, in the world's terms.
#[derive(Resource, Default)]
pub struct PlayerInput {
    /// The direction `(x, z)` to walk or pan in, of length 1 at most.
    pub walk: Vec2,
    /// Steps of zoom. Positive is closer.
    pub zoom: f32,
    /// How far `(x, z)` the sling is drawn since `Secondary` was pressed. A full pull has length 1.
    pub pull: Vec2,
    /// What the player points at, even through the interface.
    pub aim: Option<Aim>,
    /// Whether the interface is in front of the aim.
    pub is_over_interface: bool,
    /// Whether a menu, a text field or another window has taken the input. Whatever was held is
    /// then let go, but not by the player's choice.
    pub is_interrupted: bool,
    pressed: Vec<Action>,
    held: Vec<Action>,
}

/// A line of sight into the world.
#[derive(Clone, Copy, Default)]
pub struct Aim {
    /// The point `(x, z)` where it meets the ground.
    pub ground: Vec2,
    /// The point `(x, z)` where it meets a wall first, if it does.
    pub wall: Option<Vec2>,
    /// How far `(x, z)` it moves for each metre that it rises.
    pub slant: Vec2,
}

/// What the interface keeps from the world in this frame. It is set before [`Frame::Input`].
#[derive(Resource, Default)]
pub struct InputCapture {
    /// Clicks and the wheel.
    pub pointer: bool,
    pub everything: bool,
}

impl Aim {
    /// The point `(x, z)` that it passes through at a height above the ground.
    pub fn at_height(self, height: f32) -> Vec2 {
        self.ground + self.slant * height
    }
}

impl PlayerInput {
    /// Whether the action began in this frame.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    pub fn held(&self, action: Action) -> bool {
        self.held.contains(&action)
    }

    /// The aim, if a press now is meant for the world.
    pub fn target(&self) -> Option<Aim> {
        self.aim.filter(|_| !self.is_over_interface)
    }
}

pub(super) fn plugin(app: &mut App) {
    let read = (
        read_actions,
        pointer::read.run_if(|input: Res<PlayerInput>| !input.is_interrupted),
    );
    app.init_resource::<PlayerInput>()
        .init_resource::<InputCapture>()
        .add_plugins((
            actions::plugin,
            focus::plugin,
            menu::plugin,
            pointer::plugin,
        ))
        .add_systems(First, |mut capture: ResMut<InputCapture>| {
            *capture = default()
        })
        .add_systems(Update, read.chain().in_set(Frame::Input));
}

fn read_actions(
    mut input: ResMut<PlayerInput>,
    mut focus_lost: MessageReader<FocusLost>,
    actions: Actions,
    capture: Res<InputCapture>,
    menu: Res<State<Menu>>,
    session: Res<Session>,
) {
    let has_lost_focus = focus_lost.read().count() > 0;
    *input = PlayerInput {
        is_over_interface: capture.pointer,
        is_interrupted: has_lost_focus || capture.everything || *menu != Menu::Closed,
        ..default()
    };
    if input.is_interrupted {
        return;
    }
    input.pressed = actions.get_just_pressed();
    input.held = actions.get_pressed();
    let axis = |less, more| f32::from(input.held(more)) - f32::from(input.held(less));
    let on_screen = Vec2::new(
        axis(Action::Left, Action::Right),
        axis(Action::Up, Action::Down),
    );
    let heading = Heading::of(&session.game().config().game.camera);
    input.walk = heading.to_ground(on_screen.normalize_or_zero());
}
