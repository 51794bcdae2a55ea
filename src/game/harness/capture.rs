//! Brings the match to a chosen moment with its effects running, then saves pictures of it or times
//! its frames.

use std::io::Cursor;
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy_hanabi::CompiledParticleEffect;

use crate::config::DT;
use crate::game::options::{Job, Options};
use crate::game::platform::engine::CameraTarget;
use crate::game::session::Session;
use crate::record::output;

/// Ticks drawn before the moment, so that smoke and tracers are already in the air, and how many go
/// to a frame.
const LEAD_IN: u32 = 60;
const STEP: u32 = 4;
const WARM_UP_FRAME: Duration = Duration::from_millis(200);

#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub(super) enum CapturePhase {
    WarmingUp,
    LeadIn { ticks_left: u32 },
    Capturing { frames: u32 },
}

/// Whether the effects' shaders have compiled and the interface has had time to load its fonts and
/// icons.
#[derive(Resource, Default)]
pub(super) struct Ready(pub bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ready>()
        .add_systems(PostUpdate, check_ready);
    app.add_systems(Startup, skip_ahead);
    if app.world().resource::<Options>().job.is_some() {
        app.insert_resource(CapturePhase::WarmingUp)
            .add_systems(Last, (advance_phase, take_picture).chain());
    }
}

fn check_ready(
    mut ready: ResMut<Ready>,
    frames: Res<FrameCount>,
    effects: Query<&CompiledParticleEffect>,
) {
    ready.0 = ready.0 || (frames.0 >= 8 && effects.iter().all(CompiledParticleEffect::is_ready));
}

fn skip_ahead(options: Res<Options>, mut session: ResMut<Session>) {
    if options.job.is_some() {
        session.skip(options.at_tick.saturating_sub(LEAD_IN));
        session.lockstep = Some(0);
    } else {
        session.skip(options.at_tick);
    }
}

fn advance_phase(
    options: Res<Options>,
    ready: Res<Ready>,
    mut phase: ResMut<CapturePhase>,
    mut session: ResMut<Session>,
    mut pace: ResMut<TimeUpdateStrategy>,
) {
    *phase = match *phase {
        CapturePhase::WarmingUp if ready.0 => CapturePhase::LeadIn {
            ticks_left: options.at_tick.min(LEAD_IN),
        },
        CapturePhase::WarmingUp => CapturePhase::WarmingUp,
        CapturePhase::LeadIn {
            ticks_left: 0..=STEP,
        } => CapturePhase::Capturing { frames: 0 },
        CapturePhase::LeadIn { ticks_left } => CapturePhase::LeadIn {
            ticks_left: ticks_left - STEP,
        },
        CapturePhase::Capturing { frames } => CapturePhase::Capturing { frames: frames + 1 },
    };
    let ticks = match *phase {
        CapturePhase::WarmingUp => 0,
        CapturePhase::LeadIn { ticks_left } => ticks_left.min(STEP),
        CapturePhase::Capturing { .. } => options.lockstep.unwrap_or(1),
    };
    session.lockstep = Some(ticks);
    // Whatever runs on real time, such as the camera, keeps pace with the match.
    let frame = if ticks == 0 {
        WARM_UP_FRAME
    } else {
        Duration::from_secs_f32(ticks as f32 * DT)
    };
    *pace = TimeUpdateStrategy::ManualDuration(frame);
}

fn take_picture(
    mut commands: Commands,
    options: Res<Options>,
    phase: Res<CapturePhase>,
    target: Res<CameraTarget>,
) {
    let (Some(Job::Pictures { path, count }), CapturePhase::Capturing { frames }) =
        (&options.job, *phase)
    else {
        return;
    };
    if frames >= *count {
        return;
    }
    let path = output::picture_path(path, frames, *count);
    let last = frames + 1 == *count;
    commands.spawn(Screenshot(target.0.clone())).observe(
        move |taken: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            let picture = taken
                .image
                .clone()
                .try_into_dynamic()
                .map_err(|error| error.to_string());
            if let Err(cause) = picture.and_then(|picture| {
                let mut png = Cursor::new(Vec::new());
                let format = ImageFormat::Png
                    .as_image_crate_format()
                    .expect("PNG is built in");
                picture
                    .to_rgb8()
                    .write_to(&mut png, format)
                    .map_err(|error| error.to_string())?;
                output::write_picture(&path, png.get_ref()).map_err(|problem| problem.message)
            }) {
                eprintln!("error: cannot save the picture {}: {cause}", path.display());
                exit.write(AppExit::from_code(2));
            } else if last {
                exit.write(AppExit::Success);
            }
        },
    );
}
