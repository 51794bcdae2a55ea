//! The player's preferences.

mod bindings;

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};
use serde::{Deserialize, Serialize};

pub use self::bindings::{Action, Binding, default_bindings};
use crate::record::Stored;

/// As a resource, the preset in force.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// Baked shading and blob shadows.
    Low,
    /// A shadow map and bloom.
    Medium,
    /// A finer shadow map, bloom and smooth edges.
    High,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WindowStyle {
    #[default]
    Windowed,
    Fullscreen,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub master_volume: f32,
    pub effects_volume: f32,
    pub music_volume: f32,
    pub window: WindowStyle,
    /// Until the player chooses one, the preset follows the graphics adapter.
    pub quality: Option<Quality>,
    pub interface_scale: f32,
    /// From 0, none, to 1.
    pub screen_shake: f32,
    pub reduced_flashing: bool,
    pub colour_blind: bool,
    /// Whether a level that has hints shows them.
    pub hints: bool,
    /// The one last chosen in level select. Until then, the config's.
    pub difficulty: Option<String>,
    pub bindings: BTreeMap<Action, Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            master_volume: 0.8,
            effects_volume: 1.0,
            music_volume: 0.6,
            window: WindowStyle::Windowed,
            quality: None,
            interface_scale: 1.0,
            screen_shake: 1.0,
            reduced_flashing: false,
            colour_blind: false,
            hints: true,
            difficulty: None,
            bindings: default_bindings(),
        }
    }
}

impl Stored for Settings {
    const KIND: &'static str = "settings";
    const FORMAT: u32 = 1;
}

impl Settings {
    /// The same settings with every number in range and every action on a key of its own, whatever
    /// a file said.
    pub fn sanitised(mut self) -> Self {
        for share in [
            &mut self.master_volume,
            &mut self.effects_volume,
            &mut self.music_volume,
            &mut self.screen_shake,
        ] {
            *share = share.clamp(0.0, 1.0);
        }
        self.interface_scale = self.interface_scale.clamp(0.8, 1.25);
        for (action, binding) in std::mem::replace(&mut self.bindings, default_bindings()) {
            self.rebind(action, binding);
        }
        self
    }

    /// An action that had the binding gets this one's old one, so that none is left without.
    pub fn rebind(&mut self, action: Action, binding: Binding) {
        let binding = if binding == Binding::Key(KeyCode::ShiftRight) {
            Binding::Key(KeyCode::ShiftLeft)
        } else {
            binding
        };
        let Some(&old) = self.bindings.get(&action) else {
            return;
        };
        self.bindings
            .values_mut()
            .filter(|other| **other == binding)
            .for_each(|other| *other = old);
        self.bindings.insert(action, binding);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(
        PostUpdate,
        set_window_mode.run_if(resource_changed::<Settings>),
    );
}

fn set_window_mode(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.mode = match settings.window {
        WindowStyle::Windowed => WindowMode::Windowed,
        WindowStyle::Fullscreen => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
    };
}
