use std::path::PathBuf;

use indicatif::ProgressBar;

use super::{
    ConfigArgs, Verdict,
    batch::{PlanArgs, ShardArgs, progress_bar, seed_count, size},
    output::print_json,
    print,
};
use crate::{
    balance::{
        compare::{Bounds, Comparison, Progress, Request, Side, gate::Schedule},
        study::Style,
    },
    config::Problems,
};

/// Play two configs on the same seeds, say what changed, and hold the change to a bound
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  enfilade compare --level outpost --set turrets.sentry.projectile.damage=2 --max-win-shift 10",
    mut_arg("levels", |levels| levels.help("A level to play; may be repeated [default: every level that the change touches]")),
    mut_arg("seeds", |seeds| seeds.help("Matches for each level, difficulty and bot; a bound adds more where it needs them"))
)]
pub struct Args {
    /// The config folder before the change [default: --config, or the built-in config]
    #[arg(conflicts_with = "merge")]
    before: Option<PathBuf>,
    /// The config folder after it, which alone takes --set [default: --config, or the built-in
    /// config]
    after: Option<PathBuf>,
    /// Take each folder for a full copy of a config, however few of the built-in files it has
    #[arg(long, conflicts_with = "merge")]
    full_copies: bool,
    /// Exit 1 unless the win rate and the shares of lives kept and waves cleared are shown to move
    /// by less than this many percentage points
    #[arg(long, value_name = "POINTS", value_parser = size)]
    max_win_shift: Option<f64>,
    /// Exit 1 unless every measure but the win rate is shown to move by less than this share of
    /// itself
    #[arg(long, value_name = "PERCENT", value_parser = size)]
    max_change: Option<f64>,
    /// Print Markdown, for a pull request
    #[arg(long)]
    markdown: bool,
    /// Print every measure as JSON
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    #[command(flatten)]
    plan: PlanArgs,
    /// A difficulty to play; may be repeated [default: every one that the change touches]
    #[arg(long = "difficulty", value_name = "NAME", value_delimiter = ',')]
    #[arg(conflicts_with = "merge", help_heading = "Matches")]
    difficulties: Vec<String>,
    /// Fail a check that this many seeds do not settle
    #[arg(long, value_name = "N", default_value_t = Schedule::DEFAULT_MAX_SEEDS, value_parser = seed_count())]
    #[arg(conflicts_with = "merge", help_heading = "Matches")]
    max_seeds: u32,
    #[command(flatten)]
    shards: ShardArgs,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        self.shards.check(config)?;
        let bounds = Bounds {
            win_points: self.max_win_shift,
            percent: self.max_change,
        };
        self.plan.start_threads()?;
        let bar = || progress_bar(0, "pairs of matches");
        let comparison = self.shards.study(|shard| {
            let side = |folder: &Option<PathBuf>, set| {
                let folder = folder.as_deref().or(config.folder.as_deref());
                Side::read(folder, set, self.full_copies)
            };
            let before = side(&self.before, &[])?;
            let after = side(&self.after, &config.set)?;
            let request = Request {
                plan: self.plan.unchecked(),
                difficulties: self.difficulties,
                max_seeds: self.max_seeds,
                bounds,
            };
            let configs = [before.load(&after)?, after.load(&before)?];
            let mut comparison = Comparison::new(configs, request)?;
            if !self.shards.writes_report() {
                comparison.play_shard(shard, &bar())?;
            }
            Ok(comparison)
        })?;
        let Some(mut comparison) = comparison else {
            return Ok(Verdict::Fine);
        };
        let verdict = comparison.verdict(bounds, &bar())?;
        let style = if self.markdown {
            Style::Markdown
        } else {
            Style::Plain
        };
        if self.json {
            print_json(&verdict)?;
        } else {
            print(verdict.text(style).trim_end())?;
        }
        Ok(Verdict::fine_if(verdict.passed))
    }
}

impl Progress for ProgressBar {
    fn planned(&self, pairs: u64) {
        self.inc_length(pairs);
    }

    fn played(&self) {
        self.inc(1);
    }
}
