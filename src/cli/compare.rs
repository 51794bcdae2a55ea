use std::{path::PathBuf, sync::Arc};

use super::{
    ConfigArgs, Verdict,
    batch::{PlanArgs, ShardArgs, progress_bar, size},
    output::print_json,
    print,
};
use crate::{
    balance::{
        compare::{Bounds, Comparison},
        study::Style,
    },
    config::Problems,
};

/// Play two configs on the same seeds, and say what changed by more than noise
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  enfilade compare --level outpost --set turrets.sentry.projectile.damage=2 --max-win-shift 10"
)]
pub struct Args {
    /// The config folder before the change [default: --config, or the built-in config]
    #[arg(conflicts_with = "merge")]
    before: Option<PathBuf>,
    /// The config folder after it, which alone takes --set [default: the same]
    after: Option<PathBuf>,
    /// Exit 1 if a win rate moves by more than noise and by more than this many percentage points
    #[arg(long, value_name = "POINTS", value_parser = size)]
    max_win_shift: Option<f64>,
    /// Exit 1 if any other measure moves by more than noise and by more than this share of itself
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
    #[command(flatten)]
    shards: ShardArgs,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        let comparison = self.shards.study(|shard| {
            let load = |folder: Option<PathBuf>, set| {
                ConfigArgs {
                    folder: folder.or(config.folder.clone()),
                    set,
                }
                .sources()?
                .load()
            };
            let before = Arc::new(load(self.before, Vec::new())?);
            let after = Arc::new(load(self.after, config.set.clone())?);
            let plan = self.plan.prepare(&[&after, &before])?;
            let bar = progress_bar(plan.matches(shard), "pairs of matches");
            Ok(Comparison::make(&before, &after, &plan, shard, || {
                bar.inc(1)
            }))
        })?;
        let Some(comparison) = comparison else {
            return Ok(Verdict::Fine);
        };
        let verdict = comparison.verdict(Bounds {
            win_points: self.max_win_shift,
            percent: self.max_change,
        });
        if self.json {
            print_json(&verdict)?;
        } else {
            print(
                verdict
                    .text(if self.markdown {
                        Style::Markdown
                    } else {
                        Style::Plain
                    })
                    .trim_end(),
            )?;
        }
        Ok(Verdict::fine_if(!verdict.is_past_bound()))
    }
}
