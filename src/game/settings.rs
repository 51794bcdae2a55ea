//! The player's preferences.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::actions::{Action, Binding, default_bindings};
use super::quality::Quality;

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
            bindings: default_bindings(),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>();
}
