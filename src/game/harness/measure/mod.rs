//! Times frames: the game's alone, or alternating with a baseline so that both meet the same load
//! on the machine.

mod scenes;
mod standard;

use std::io::Write;
use std::time::Instant;

use bevy::app::PluginsState;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::renderer::{RenderDevice, RenderGraph, RenderGraphSystems};
use serde::Serialize;

use super::capture::CapturePhase;
use crate::game::graphics::render::{Canvas, Style};
use crate::game::options::{Baseline, Job, Options};
use crate::game::platform::engine::CannotDraw;
use crate::game::session::Session;

/// A baseline needs this many frames to load its models and compile its shaders.
const BASELINE_WARM_UP: u32 = 12;

#[derive(Default)]
struct Samples {
    whole_ms: Vec<f64>,
    /// The main and render schedules, up to when the frame is handed to the GPU or the software
    /// rasteriser.
    cpu_ms: Vec<f64>,
}

/// When the last frame's commands were ready to submit.
#[derive(Resource)]
struct HandedOver(Instant);

#[derive(Serialize)]
struct Timing {
    mean_ms: f64,
    slowest_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    median_cpu_ms: Option<f64>,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    game: Timing,
    enemies: usize,
    draw_calls: usize,
    triangles: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<Comparison>,
}

#[derive(Serialize)]
struct Comparison {
    #[serde(flatten)]
    timing: Timing,
    /// The baseline's time over the game's.
    frame_ratio: f64,
    cpu_ratio: Option<f64>,
}

impl Samples {
    fn timing(&mut self) -> Timing {
        self.cpu_ms.sort_by(f64::total_cmp);
        Timing {
            mean_ms: self.whole_ms.iter().sum::<f64>() / self.whole_ms.len() as f64,
            slowest_ms: self.whole_ms.iter().copied().fold(0.0, f64::max),
            median_cpu_ms: self.cpu_ms.get(self.cpu_ms.len() / 2).copied(),
        }
    }

    /// Draws one frame off screen and waits for it to be finished.
    fn time_frame(&mut self, app: &mut App) {
        let start = Instant::now();
        app.update();
        let handed_over = app.sub_app(RenderApp).world().get_resource::<HandedOver>();
        self.cpu_ms
            .extend(handed_over.map(|at| (at.0 - start).as_secs_f64() * 1e3));
        _ = app
            .world()
            .resource::<RenderDevice>()
            .poll(wgpu::PollType::wait_indefinitely());
        self.whole_ms.push(milliseconds_since(start));
    }
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

fn print(world: &World, game: Timing, baseline: Option<Timing>) {
    let canvas = world.resource::<Canvas>();
    let passes =
        |style: Style| 1 + usize::from(style.casts_shadow() && canvas.shadow_map.is_some());
    let figures = Figures {
        enemies: world.resource::<Session>().game().enemies().len(),
        draw_calls: canvas.batches().map(|(style, ..)| passes(style)).sum(),
        triangles: canvas
            .batches()
            .map(|(_, mesh, instances)| canvas.geometry(mesh).indices.len() / 3 * instances.len())
            .sum(),
        baseline: baseline.map(|timing| Comparison {
            frame_ratio: timing.mean_ms / game.mean_ms,
            cpu_ratio: timing
                .median_cpu_ms
                .zip(game.median_cpu_ms)
                .map(|(baseline, game)| baseline / game),
            timing,
        }),
        game,
    };
    _ = writeln!(std::io::stdout(), "{}", serde_json::json!(figures));
}

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    if matches!(options.job, Some(Job::Frames(_))) && !options.surface.offscreen {
        app.add_systems(First, time_window);
    }
}

fn time_window(world: &mut World, mut last: Local<Option<Instant>>, mut samples: Local<Samples>) {
    let (Some(Job::Frames(wanted)), CapturePhase::Capturing { .. }) =
        (&world.resource::<Options>().job, world.resource())
    else {
        return;
    };
    samples
        .whole_ms
        .extend(last.replace(Instant::now()).map(milliseconds_since));
    if samples.whole_ms.len() == *wanted as usize {
        print(world, samples.timing(), None);
        world.write_message(AppExit::Success);
    }
}

fn warm_up(app: &mut App) {
    let note_the_time = |world: &mut World| world.insert_resource(HandedOver(Instant::now()));
    let before_submitting = note_the_time
        .after(RenderGraphSystems::Render)
        .before(RenderGraphSystems::Submit);
    app.sub_app_mut(RenderApp)
        .add_systems(RenderGraph, before_submitting);
    while app.plugins_state() == PluginsState::Adding {
        std::thread::yield_now();
    }
    app.finish();
    app.cleanup();
    while app
        .world()
        .get_resource::<CapturePhase>()
        .is_some_and(|take| !matches!(take, CapturePhase::Capturing { .. }))
    {
        Samples::default().time_frame(app);
    }
}

/// The frame loop when there is no window to drive one.
pub fn run_offscreen(
    mut game: App,
    new_game: impl FnOnce(Session) -> Result<App, CannotDraw>,
) -> Result<AppExit, CannotDraw> {
    let options = game.world().resource::<Options>().clone();
    let mut baseline = match options.baseline {
        None => None,
        Some(Baseline::Scenes) => Some(scenes::app(&options)?),
        Some(Baseline::Standard) => {
            let again = game.world().resource::<Session>().restarted();
            let mut app = new_game(again)?;
            app.add_plugins(standard::plugin);
            Some(app)
        }
    };
    warm_up(&mut game);
    baseline.iter_mut().for_each(warm_up);

    let unmeasured = if baseline.is_some() {
        BASELINE_WARM_UP
    } else {
        0
    };
    let mut ours = Samples::default();
    let mut theirs = Samples::default();
    for frame in 0.. {
        if frame == unmeasured {
            ours = default();
            theirs = default();
        }
        if let Some(exit) = game.should_exit() {
            return Ok(exit);
        }
        if matches!(options.job, Some(Job::Frames(wanted)) if frame == unmeasured + wanted) {
            break;
        }
        ours.time_frame(&mut game);
        if let Some(baseline) = &mut baseline {
            scenes::follow(baseline.world_mut(), game.world_mut());
            theirs.time_frame(baseline);
        }
    }
    print(
        game.world(),
        ours.timing(),
        baseline.map(|_| theirs.timing()),
    );
    Ok(AppExit::Success)
}
