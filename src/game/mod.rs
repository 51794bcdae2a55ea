//! The window. Input becomes commands, and everything else here only reads the match.

pub mod actions;
pub mod camera;
mod capture;
pub mod controls;
mod effects;
mod engine;
pub mod files;
mod measure;
pub mod models;
pub mod palette;
mod panics;
mod pose;
mod probe;
pub mod quality;
pub mod render;
pub mod session;
pub mod settings;
pub mod sound;
mod tuning;
mod ui;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
pub use capture::Job;
use engine::Purpose;
pub use engine::{CannotDraw, Surface};
pub use measure::Baseline;
pub use pose::Pose;

use self::quality::Quality;
use self::session::{Play, Session};
use crate::config::{Config, Sources};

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
    /// The interface takes what is meant for it, and says so in [`controls::Pointer`].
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
    /// Something to do and then quit. Nobody is playing, so nothing of the player's is read or written.
    pub job: Option<Job>,
    pub baseline: Option<Baseline>,
    pub pose: Pose,
}

/// What new matches are made from.
#[derive(Resource, Clone)]
pub struct Catalogue {
    pub sources: Sources,
    pub config: Arc<Config>,
}

/// Opens the game at its menu, or straight into `play`, and returns when it closes.
pub fn run(
    options: Options,
    catalogue: Catalogue,
    play: Option<Play>,
) -> Result<AppExit, CannotDraw> {
    let purpose = if options.job.is_some() {
        Purpose::Capture
    } else {
        Purpose::Play
    };
    let session = Session::new(catalogue.config.clone(), play);
    let offscreen = options.surface.offscreen;
    let mut app = app(options, catalogue, session, purpose)?;
    if offscreen {
        measure::run_offscreen(app)
    } else {
        Ok(app.run())
    }
}

fn app(
    options: Options,
    catalogue: Catalogue,
    mut session: Session,
    purpose: Purpose,
) -> Result<App, CannotDraw> {
    let mut app = engine::app(
        options.surface,
        purpose,
        files::AssetFiles::new(options.config_folder.as_deref()),
    )?;
    session.lockstep = options.lockstep;
    app.insert_resource(options)
        .insert_resource(catalogue)
        .insert_resource(session);
    app.configure_sets(
        Update,
        (
            Frame::Input,
            Frame::Control,
            Frame::Play,
            Frame::Camera,
            Frame::View,
            Frame::Present,
        )
            .chain(),
    );
    app.add_plugins((
        settings::plugin,
        palette::plugin,
        quality::plugin,
        actions::plugin,
    ));
    app.add_plugins((
        session::plugin,
        controls::plugin,
        camera::plugin,
        render::plugin,
        view::plugin,
    ));
    app.add_plugins((effects::plugin, sound::plugin));
    app.add_plugins((ui::plugin, tuning::plugin));
    app.add_plugins((
        capture::plugin,
        pose::plugin,
        measure::plugin,
        probe::plugin,
    ));
    engine::keep_to_one_thread(&mut app);
    Ok(app)
}
