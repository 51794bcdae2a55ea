//! What the command line asks of the window.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::config::{Cell, TurretKind};
use crate::game::platform::engine::Surface;
use crate::game::settings::Quality;

/// What the command line asked for.
#[derive(Resource, Clone, Default)]
pub struct Options {
    pub config_folder: Option<PathBuf>,
    pub surface: Surface,
    /// Overrides the player's setting.
    pub quality: Option<Quality>,
    /// Ticks in every frame, however long it takes.
    pub lockstep: Option<u32>,
    /// The match is played up to this tick before it is shown.
    pub at_tick: u32,
    /// Something to do and then quit. Nobody is playing, so nothing of the player's is read or
    /// written.
    pub job: Option<Job>,
    pub baseline: Option<Baseline>,
    pub pose: Pose,
}

#[derive(Clone, Debug)]
pub enum Job {
    /// More than one picture makes a clip, whose files are numbered.
    Pictures {
        path: PathBuf,
        count: u32,
    },
    Frames(u32),
}

/// What to measure the game against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Baseline {
    /// The same game with every model and the ground in `StandardMaterial`, without shadows.
    Standard,
    /// A plain Bevy app that only moves the same enemies, as one glTF scene each.
    Scenes,
}

/// The state of the controls in a picture.
#[derive(Clone, Default)]
pub struct Pose {
    pub zoom: Option<f32>,
    pub build_view: bool,
    pub debug: bool,
    /// The point `(x, z)` of the ground that the mouse is over.
    pub point: Option<Vec2>,
    pub holding: Option<TurretKind>,
    pub selected: Option<Cell>,
    pub portal_gun: bool,
    /// The sling, drawn by this much.
    pub pull: Option<Vec2>,
    pub hide_interface: bool,
    pub hide_particles: bool,
}
