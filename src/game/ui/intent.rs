//! What a button asks for.

use bevy::prelude::*;

use super::menus::Setting;
use crate::config::Targeting;
use crate::game::schedule::Menu;
use crate::game::settings::Action;
use crate::game::storage::Slot;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Open(Menu),
    Back,
    TurnPage(isize),
    /// Abandons the match for the main menu.
    Leave,
    Quit,

    Level(String),
    Difficulty(String),
    /// The map of an endless level.
    Seed(u64),
    NewSeed,
    /// A digit of the seed.
    Digit(u8),
    Start(String),
    Restart,

    Load(Slot),
    Save,
    Rewind,
    /// A stored replay, by name.
    Watch(String),
    WatchAgain,
    TakeOver,

    /// The next value of a setting, wrapping round at the end.
    Cycle(Setting),
    Step(Setting, isize),
    Set(Setting, usize),
    Rebind(Action),
    ResetKeys,

    /// Picks a turret up from the build bar, or puts it back.
    Pick(String),
    Upgrade(u32),
    Target(Targeting),
    Sell,
    Deselect,
    NextWave,
    /// Sends an enemy in at a sandbox's gate.
    Send(String),
    Pause,
    Speed(u32),
    BuildView,
    SkipHints,
}
