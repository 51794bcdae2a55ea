use std::path::{Path, PathBuf};

use bevy::math::{UVec2, Vec2};

use super::{ConfigArgs, MatchArgs, Verdict, inputs::seconds};
use crate::{
    balance::Scenario,
    config::{Config, Key, Problem, Problems},
    game::{self, Baseline, Job, LoadedConfig, Options, Pose, Quality, Surface, session::Play},
    record::{
        self,
        output::{self, Kind},
    },
    sim::ticks,
};

/// Open the window straight into a level, a scenario or a replay
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("job").args(["screenshot", "frames"]))]
#[command(
    after_help = "Examples:\n  enfilade play outpost\n  enfilade play outpost --bot expert --screenshot fight.png --at 120"
)]
pub struct Args {
    #[command(flatten)]
    what: MatchArgs,
    /// Watch a recording
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "scenario", "seed", "bot"])]
    replay: Option<PathBuf>,
    /// Start this many seconds into the match
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    at: f64,
    /// Play exactly this many ticks in each frame, however slow the renderer
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u32).range(1..=3600))]
    lockstep: Option<u32>,
    /// Override the quality setting
    #[arg(long, ignore_case = true)]
    quality: Option<Quality>,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: UVec2,
    /// Save a picture of the moment --at, and exit
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Save this many frames instead, numbered from PNG's name
    #[arg(long, value_name = "N", requires = "screenshot", value_parser = clap::value_parser!(u32).range(1..=9999))]
    clip: Option<u32>,
    /// Warm up, draw this many frames, print their times as JSON, and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Draw --screenshot or --frames into memory, with no display
    #[arg(long, requires = "job")]
    offscreen: bool,
    /// Also time another way of drawing the same thing, frame and frame about, off screen
    #[arg(long, requires = "frames", ignore_case = true)]
    baseline: Option<Baseline>,
    #[command(flatten)]
    pose: PoseArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Posing --screenshot or --frames")]
struct PoseArgs {
    /// The camera's zoom
    #[arg(long, requires = "job", value_parser = zoom)]
    zoom: Option<f32>,
    /// Show the whole field
    #[arg(long, requires = "job")]
    build_view: bool,
    /// Show the F3 view
    #[arg(long, requires = "job")]
    debug_view: bool,
    /// Put the pointer over this point of the ground
    #[arg(long, value_name = "X,Z", requires = "job", value_parser = pair)]
    point: Option<Vec2>,
    /// Hold this turret, ready to build
    #[arg(long, value_name = "TURRET", requires = "point")]
    hold: Option<String>,
    /// Hold the portal gun
    #[arg(long, requires = "point")]
    portal_gun: bool,
    /// Select the turret on this cell
    #[arg(long, value_name = "COLUMN,ROW", requires = "job", value_parser = pair)]
    select: Option<Vec2>,
    /// Draw the sling back by this much
    #[arg(long, value_name = "X,Z", requires = "job", allow_hyphen_values = true, value_parser = pair)]
    pull: Option<Vec2>,
    /// Leave out the HUD
    #[arg(long, requires = "job")]
    no_interface: bool,
    /// Leave out the particles
    #[arg(long, requires = "job")]
    no_particles: bool,
}

fn size(text: &str) -> Result<UVec2, String> {
    let size = text
        .split_once('x')
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    let within = size.filter(|&size| size == size.clamp(UVec2::new(320, 180), UVec2::splat(8192)));
    within.ok_or("expected a size from 320x180 to 8192x8192".into())
}

fn zoom(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|zoom| (0.1..=100.0).contains(zoom))
        .ok_or("expected a number from 0.1 to 100".into())
}

fn pair(text: &str) -> Result<Vec2, String> {
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|number: &f32| number.abs() <= 1e6)
    };
    let pair = text
        .split_once(',')
        .and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
    pair.ok_or("expected two numbers with a comma between them, such as 12,7.5".into())
}

impl PoseArgs {
    fn pose(self, config: &Config) -> Result<Pose, Problem> {
        let kind = |id: String| {
            config
                .turret_kind(&id)
                .ok_or_else(|| config.unknown_turret(Key::default(), &id).unplaced())
        };
        Ok(Pose {
            zoom: self.zoom,
            build_view: self.build_view,
            debug: self.debug_view,
            point: self.point,
            holding: self.hold.map(kind).transpose()?,
            selected: self.select.map(|cell| cell.as_ivec2()),
            portal_gun: self.portal_gun,
            pull: self.pull,
            hide_interface: self.no_interface,
            hide_particles: self.no_particles,
        })
    }
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        if self.replay.is_some() && !config.set.is_empty() {
            let cause =
                "--set has no effect on a replay that is watched: `enfilade replay` takes it";
            return Err(Problem::new(cause).into());
        }
        if let Some(path) = &self.screenshot {
            check_pictures(path, self.clip.unwrap_or(1))?;
        }
        let scenario = self.what.scenario(config.sources()?)?;
        let config_folder = config.folder.clone().or(scenario.folder.clone());
        let catalogue = LoadedConfig {
            sources: scenario.sources.clone(),
            config: scenario.config.clone(),
        };
        let play = match &self.replay {
            Some(file) => {
                Play::replay(record::read(file)?).map_err(|problems| problems.within(file))?
            }
            None if self.what.scenario.is_some() || scenario.bot.is_some() => {
                Play::scenario(scenario)?
            }
            None => scenario.start()?.run.into(),
        };
        let pictures = self.screenshot.map(|path| Job::Pictures {
            path,
            count: self.clip.unwrap_or(1),
        });
        let options = Options {
            config_folder,
            surface: Surface {
                size: self.size,
                offscreen: self.offscreen || self.baseline.is_some(),
            },
            quality: self.quality,
            lockstep: self.lockstep,
            at_tick: ticks(self.at),
            job: pictures.or(self.frames.map(Job::Frames)),
            baseline: self.baseline,
            pose: self.pose.pose(play.run().game().config())?,
        };
        open(options, catalogue, Some(play))
    }
}

fn check_pictures(path: &Path, count: u32) -> Result<(), Problem> {
    let paths = (0..count).map(|index| output::picture_path(path, index, count));
    output::check(paths.map(|path| (path, Kind::Picture)))?;
    if count == 1
        && path
            .extension()
            .is_some_and(|ending| !ending.eq_ignore_ascii_case("png"))
    {
        return Err(Problem::unwritable(path, "a screenshot is a PNG file"));
    }
    Ok(())
}

/// What `enfilade` does with no command.
pub fn menu(config: &ConfigArgs) -> Result<Verdict, Problems> {
    let Scenario {
        sources,
        config: loaded,
        ..
    } = Scenario::of_level("", config.sources()?)?;
    open(
        Options {
            config_folder: config.folder.clone(),
            ..Options::default()
        },
        LoadedConfig {
            sources,
            config: loaded,
        },
        None,
    )
}

fn open(
    options: Options,
    catalogue: LoadedConfig,
    play: Option<Play>,
) -> Result<Verdict, Problems> {
    let picture = if let Some(Job::Pictures { path, .. }) = &options.job {
        Some(path.clone())
    } else {
        None
    };
    let exit =
        game::run(options, catalogue, play).map_err(|cause| Problem::new(cause.to_string()))?;
    match picture.filter(|_| exit.is_error()) {
        Some(path) => Err(Problem::new(format!("{} was not saved", path.display())).into()),
        None => Ok(Verdict::fine_if(exit.is_success())),
    }
}
