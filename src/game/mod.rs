//! The window. Input becomes commands, and everything else here only reads the match.
//!
//! Imports run down this list only: `harness`, `tuning`, `ui`, `audio`, `graphics`, `controls`,
//! `input`, `camera`, `storage`, `session`, `options`, `settings`, `platform`, `schedule`.

pub mod audio;
pub mod camera;
pub mod controls;
pub mod graphics;
mod harness;
pub mod input;
mod options;
pub mod platform;
pub mod schedule;
pub mod session;
pub mod settings;
mod storage;
mod tuning;
mod ui;

use bevy::prelude::*;

pub use self::options::{Baseline, Job, Options, Pose};
use self::platform::assets::AssetFiles;
use self::platform::engine::{self, Purpose};
pub use self::platform::engine::{CannotDraw, Surface};
pub use self::session::LoadedConfig;
use self::session::{Play, Session};
pub use self::settings::Quality;

/// Opens the game at its menu, or straight into `play`, and returns when it closes.
pub fn run(
    options: Options,
    loaded: LoadedConfig,
    play: Option<Play>,
) -> Result<AppExit, CannotDraw> {
    let purpose = if options.job.is_some() {
        Purpose::Capture
    } else {
        Purpose::Play
    };
    let session = Session::new(loaded.config.clone(), play);
    let mut game = app(options.clone(), loaded.clone(), session, purpose)?;
    if options.surface.offscreen {
        let baseline = |session| app(options, loaded, session, Purpose::Baseline);
        harness::run_offscreen(game, baseline)
    } else {
        let exit = game.run();
        // The event loop can also end with no last frame, as when a Wayland compositor goes.
        platform::shutdown::run_hook();
        Ok(exit)
    }
}

fn app(
    options: Options,
    loaded: LoadedConfig,
    mut session: Session,
    purpose: Purpose,
) -> Result<App, CannotDraw> {
    let files = AssetFiles::new(options.config_folder.as_deref());
    let mut app = engine::app(options.surface, purpose, files)?;
    session.lockstep = options.lockstep;
    app.insert_resource(options)
        .insert_resource(loaded)
        .insert_resource(session);
    app.add_plugins((
        schedule::plugin,
        settings::plugin,
        session::plugin,
        storage::plugin,
        camera::plugin,
        input::plugin,
        controls::plugin,
        graphics::plugin,
        audio::plugin,
        ui::plugin,
        tuning::plugin,
        harness::plugin,
    ));
    engine::keep_to_one_thread(&mut app);
    Ok(app)
}
