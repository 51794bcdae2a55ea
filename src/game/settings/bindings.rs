//! What the player can ask for, and the buttons that ask for it. Keys are physical positions, so
//! WASD stays put on any layout.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::prelude::Actionlike;
use serde::{Deserialize, Serialize};

#[derive(
    Actionlike,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Walking, as seen on the screen. Settings files name these by the usual camera's compass.
    #[serde(rename = "north")]
    Up,
    #[serde(rename = "south")]
    Down,
    #[serde(rename = "west")]
    Left,
    #[serde(rename = "east")]
    Right,
    /// Fire, build, select, or the blue portal.
    Primary,
    /// The sling, putting a turret away, or the orange portal.
    Secondary,
    PortalGun,
    BuildView,
    Cancel,
    NextWave,
    Pause,
    Slower,
    Faster,
    Upgrade,
    OtherUpgrade,
    Sell,
    Targeting,
    Rewind,
    Save,
    Debug,
    Tuning,
    /// Play on from the replay that is being watched.
    TakeOver,
    Turret1,
    Turret2,
    Turret3,
    Turret4,
    Turret5,
    Turret6,
    Turret7,
    Turret8,
    Turret9,
}

impl Action {
    /// The actions that pick the turrets of the build bar, from the left.
    pub const TURRETS: [Self; 9] = {
        use Action::*;
        [
            Turret1, Turret2, Turret3, Turret4, Turret5, Turret6, Turret7, Turret8, Turret9,
        ]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
}

pub fn default_bindings() -> BTreeMap<Action, Binding> {
    use KeyCode::*;
    let keys = [
        (Action::Up, KeyW),
        (Action::Down, KeyS),
        (Action::Left, KeyA),
        (Action::Right, KeyD),
        (Action::PortalGun, ShiftLeft),
        (Action::BuildView, Tab),
        (Action::Cancel, Escape),
        (Action::NextWave, Space),
        (Action::Pause, KeyP),
        (Action::Slower, KeyG),
        (Action::Faster, KeyF),
        (Action::Upgrade, KeyE),
        (Action::OtherUpgrade, KeyQ),
        (Action::Sell, KeyX),
        (Action::Targeting, KeyT),
        (Action::Rewind, Backspace),
        (Action::Save, F5),
        (Action::Debug, F3),
        (Action::Tuning, F4),
        (Action::TakeOver, Enter),
    ];
    let digits = Action::TURRETS.into_iter().zip([
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    ]);
    let buttons = [
        (Action::Primary, Binding::Mouse(MouseButton::Left)),
        (Action::Secondary, Binding::Mouse(MouseButton::Right)),
    ];
    keys.into_iter()
        .chain(digits)
        .map(|(action, key)| (action, Binding::Key(key)))
        .chain(buttons)
        .collect()
}
