//! What `balance`, `compare` and `tune` share: the flags that make a plan, shards, and the progress
//! bar.

use std::{
    fs,
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::note;
use crate::{
    balance::{
        bots::{BotSpec, Handicap},
        study::{Plan, Shard, Study},
    },
    config::{Config, Problem, Problems, limits},
    record,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Matches")]
pub struct PlanArgs {
    /// A level to play; may be repeated [default: every level that can be won]
    #[arg(long = "level", value_name = "ID", value_delimiter = ',')]
    levels: Vec<String>,
    /// idle, hero, novice, or expert[:only=TURRET][:no-hero][:no-portals]; may be repeated
    /// [default: novice,expert]
    #[arg(long = "bot", value_name = "NAME", value_delimiter = ',')]
    bots: Vec<BotSpec>,
    /// Matches for each level and bot
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = seed_count())]
    seeds: u32,
    /// The first of those seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Stop a match after this long; it then counts as not won
    #[arg(long, value_name = "S", default_value_t = 3600)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=limits::MATCH_SECONDS as i64))]
    seconds: u32,
    /// Matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl PlanArgs {
    /// The plan, checked against the config that will play it, and the threads to play it on.
    pub fn prepare(&self, config: &Config) -> Result<Plan, Problems> {
        let mut plan = self.unchecked();
        for id in &mut plan.levels {
            *id = config.level(id)?.id.clone();
        }
        plan.levels = if plan.levels.is_empty() {
            Plan::winnable_levels(config)
        } else {
            once_each(plan.levels)
        };
        plan.check(config)?;
        self.start_threads()?;
        Ok(plan)
    }

    /// The plan as the flags give it, which has no levels unless they name some.
    pub fn unchecked(&self) -> Plan {
        let bots = if self.bots.is_empty() {
            vec![BotSpec::Novice, BotSpec::Expert(Handicap::default())]
        } else {
            once_each(self.bots.clone())
        };
        Plan {
            levels: self.levels.clone(),
            bots,
            first_seed: self.first_seed.into(),
            seeds: self.seeds,
            seconds: self.seconds,
        }
    }

    pub fn start_threads(&self) -> Result<(), Problem> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .build_global()
            .map_err(|error| Problem::new(format!("cannot start the threads: {error}")))
    }
}

/// Reads a number of seeds.
pub fn seed_count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=10_000_000)
}

/// The same matches counted twice would make every interval too narrow.
fn once_each<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

#[derive(clap::Args)]
#[command(next_help_heading = "Shards")]
pub struct ShardArgs {
    /// Play only part I of N, and write its totals into --shard-dir in place of a report
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Report on all the shards in --shard-dir
    #[arg(long, conflicts_with_all = ["shard", "levels", "bots", "seeds", "first_seed", "seconds"])]
    merge: bool,
    /// Where the shards are kept
    #[arg(long, value_name = "DIR", default_value = "shards")]
    shard_dir: PathBuf,
}

impl ShardArgs {
    pub fn check(&self, config: &super::ConfigArgs) -> Result<(), Problem> {
        if self.merge {
            config.refuse("a merge takes its config from the shards")?;
        }
        Ok(())
    }

    pub fn writes_report(&self) -> bool {
        self.shard.is_none()
    }

    /// The whole study, played or merged; none if only a shard was asked for, which is then on
    /// disk.
    pub fn study<T: Study>(
        &self,
        play: impl FnOnce(Shard) -> Result<T, Problems>,
    ) -> Result<Option<T>, Problems> {
        let Some(shard) = self.shard else {
            return Ok(Some(if self.merge {
                T::merge(&self.shard_dir)?
            } else {
                play(Shard::WHOLE)?
            }));
        };
        make_folder(&self.shard_dir)?;
        let (name, kind) = T::shard_output(shard);
        record::output::check([(self.shard_dir.join(name), kind)])?;
        let (name, text) = play(shard)?.to_shard_file(shard);
        let path = self.shard_dir.join(name);
        record::write_bytes(&path, text.as_bytes())?;
        note(format!("Wrote {}", path.display()));
        Ok(None)
    }
}

pub fn make_folder(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path).map_err(|error| Problem::unwritable(path, error))
}

/// On standard error, if that is a terminal. It clears itself when dropped.
pub fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} {msg}, {eta} left")
            .expect("the template is valid");
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_message(unit.to_owned())
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}

/// Reads a bound or a tolerance.
pub fn size(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|size: &f64| size.is_finite() && *size >= 0.0)
        .ok_or("expected a number of 0 or more".into())
}
