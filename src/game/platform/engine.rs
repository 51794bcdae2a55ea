//! Bevy's plugins as the game needs them, in a window or off screen.

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::asset::AssetMetaCheck;
use bevy::camera::RenderTarget;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::gizmos_render::GizmoRenderPlugin;
use bevy::light::LightPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::error_handler::RenderErrorHandler;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::{ExitCondition, WindowResizeConstraints};
use bevy::winit::WinitPlugin;

use super::assets::AssetFiles;
use super::{panics, shutdown};

/// Why the game cannot draw on this machine.
#[derive(Debug, thiserror::Error)]
pub enum CannotDraw {
    #[error("Enfilade cannot open a window: there is no display, or it cannot be reached.\n{HINT}")]
    NoDisplay,
    #[error(
        "Enfilade found no graphics driver. On Debian, the package mesa-vulkan-drivers has one that needs no GPU.\n{HINT}"
    )]
    NoDriver,
    #[error("Enfilade crashed while starting: {0}")]
    Crashed(String),
}

const HINT: &str =
    "A match needs neither a display nor a graphics driver: try `enfilade simulate --help`.";

impl CannotDraw {
    /// Bevy panics when it finds no display or no driver, and offers no way to ask first.
    fn from_panic(message: &str) -> Self {
        if message.starts_with("Failed to build event loop") {
            Self::NoDisplay
        } else if message.starts_with("Unable to find a GPU") {
            Self::NoDriver
        } else {
            Self::Crashed(message.into())
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub size: UVec2,
    /// Draw into an image, with no display.
    pub offscreen: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            size: UVec2::new(1280, 720),
            offscreen: false,
        }
    }
}

/// What every camera draws on.
#[derive(Resource, Clone)]
pub struct CameraTarget(pub RenderTarget);

/// What an app is for. The game draws the world itself, so only a baseline gets Bevy's lights and
/// materials.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// Shaders are compiled before the frame that needs them, so that no picture misses anything.
    Capture,
    Baseline,
}

pub fn app(surface: Surface, purpose: Purpose, files: AssetFiles) -> Result<App, CannotDraw> {
    let mut app = App::new();
    files.serve(&mut app);
    #[cfg(target_os = "linux")]
    super::alsa::silence_errors();
    let is_expected =
        |message: &str| !matches!(CannotDraw::from_panic(message), CannotDraw::Crashed(_));
    panics::catch(is_expected, || {
        _ = app.add_plugins(plugins(surface, purpose))
    })
    .map_err(|message| CannotDraw::from_panic(&message))?;
    // The renderer quits between two frames, and shutting a lost device down may hang.
    app.insert_resource(RenderErrorHandler(|error, main_world, render_world| {
        shutdown::run_hook();
        RenderErrorHandler::default().0(error, main_world, render_world)
    }));
    let target = if surface.offscreen {
        let image = Image::new_target_texture(
            surface.size.x,
            surface.size.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        );
        RenderTarget::Image(app.world_mut().add_asset(image).into())
    } else {
        RenderTarget::default()
    };
    app.insert_resource(CameraTarget(target));
    Ok(app)
}

/// A frame is a chain of small systems, and handing each to another thread costs more than running
/// it.
pub fn keep_to_one_thread(app: &mut App) {
    let confine = |world: &mut World| {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    };
    confine(app.world_mut());
    // Apple's surfaces must be made on the main thread, which only the other executor can reach
    // from the render thread.
    if !cfg!(target_vendor = "apple") {
        confine(app.sub_app_mut(RenderApp).world_mut());
    }
}

fn plugins(surface: Surface, purpose: Purpose) -> PluginGroupBuilder {
    let window = Window {
        title: "Enfilade".into(),
        resolution: surface.size.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 180.0,
            ..default()
        },
        ..default()
    };
    let mut plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            exit_condition: ExitCondition::OnPrimaryClosed,
            ..default()
        })
        .set(AssetPlugin {
            meta_check: AssetMetaCheck::Never,
            ..default()
        })
        .set(LogPlugin {
            level: Level::WARN,
            filter: "wgpu=off,winit=error,bevy_render::renderer=error,bevy_audio=error".into(),
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: purpose != Purpose::Play,
            ..default()
        })
        .disable::<GizmoRenderPlugin>();
    if surface.offscreen {
        plugins = plugins
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
    }
    if purpose != Purpose::Capture {
        // `shutdown` handles a player's signals, and a baseline shares its process with a capture.
        plugins = plugins.disable::<TerminalCtrlCHandlerPlugin>();
    }
    if purpose == Purpose::Baseline {
        // The game has set logging up already.
        plugins.disable::<LogPlugin>()
    } else {
        plugins.disable::<PbrPlugin>().disable::<LightPlugin>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_other_panic_at_start_up_is_reported_with_its_own_message() {
        for cause in [
            "Library libxkbcommon-x11.so could not be loaded.",
            "out of GPU memory",
        ] {
            let message = panics::catch(|_| true, || panic!("{cause}")).unwrap_err();
            let said = CannotDraw::from_panic(&message).to_string();
            assert_eq!(said, format!("Enfilade crashed while starting: {cause}"));
        }
    }
}
