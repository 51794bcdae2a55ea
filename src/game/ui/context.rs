//! Everything that a screen may read while it describes itself.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::hud::Lessons;
use super::input::FocusedIntent;
use super::intent::Intent;
use super::keys::KeyNames;
use super::menus::{LevelSelection, Menus};
use super::notices::Notices;
use super::toolkit::style::SMALLEST_SCREEN;
use super::toolkit::{Element, keycap};
use crate::game::camera::Rig;
use crate::game::controls::Controls;
use crate::game::graphics::palette::Palette;
use crate::game::input::PlayerInput;
use crate::game::options::Options;
use crate::game::schedule::Menu;
use crate::game::session::{LoadedConfig, Session};
use crate::game::settings::{Action, Quality, Settings};
use crate::game::storage::Storage;
use crate::sim::Match;

#[derive(SystemParam)]
pub struct UiContext<'w, 's> {
    pub session: Res<'w, Session>,
    pub controls: Res<'w, Controls>,
    pub input: Res<'w, PlayerInput>,
    pub menu: Res<'w, State<Menu>>,
    pub settings: Res<'w, Settings>,
    pub quality: Res<'w, Quality>,
    pub palette: Res<'w, Palette>,
    pub loaded: Res<'w, LoadedConfig>,
    pub options: Res<'w, Options>,
    pub menus: Res<'w, Menus>,
    pub selection: Res<'w, LevelSelection>,
    pub storage: Res<'w, Storage>,
    pub notices: Res<'w, Notices>,
    pub lessons: Res<'w, Lessons>,
    rig: Res<'w, Rig>,
    focus: Res<'w, FocusedIntent>,
    names: Res<'w, KeyNames>,
    scale: Res<'w, UiScale>,
    time: Res<'w, Time<Real>>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl UiContext<'_, '_> {
    pub fn game(&self) -> &Match {
        self.session.game()
    }

    /// The button under the pointer, or the one that the keyboard is on.
    pub fn focus(&self) -> Option<&Intent> {
        self.focus.0.as_ref()
    }

    pub fn key_name(&self, action: Action) -> String {
        self.settings
            .bindings
            .get(&action)
            .map_or("None".into(), |&binding| self.names.of(binding))
    }

    pub fn key(&self, action: Action) -> Element {
        keycap(self.key_name(action))
    }

    /// The window, in the interface's units.
    pub fn screen(&self) -> Vec2 {
        (self.window.size() / self.scale.0).max(SMALLEST_SCREEN)
    }

    /// Physical pixels to one of the interface's units.
    pub fn density(&self) -> f32 {
        self.scale.0 * self.window.scale_factor()
    }

    pub fn cursor(&self) -> Option<Vec2> {
        Some(self.window.cursor_position()? / self.scale.0)
    }

    /// Where a point of the world is, in the interface's units. It may be off the screen.
    pub fn project(&self, point: Vec3) -> Vec2 {
        (self.rig.project(point) * Vec2::new(0.5, -0.5) + 0.5) * self.screen()
    }

    /// Oscillates between -1 and 1 about once a second, to draw the eye.
    pub fn sway(&self) -> f32 {
        if self.settings.reduced_flashing {
            0.0
        } else {
            (self.time.elapsed_secs_wrapped() * 5.0).sin()
        }
    }
}
