use std::{path::PathBuf, sync::Arc};

use super::{
    ConfigArgs, Verdict,
    batch::{PlanArgs, ShardArgs, make_folder, progress_bar},
    note, print,
};
use crate::{
    balance::report::{Summary, Sweep},
    config::Problems,
    record::output,
};

/// Play levels × bots × seeds on every core, and write a report as HTML, JSON and CSV
#[derive(clap::Args)]
#[command(after_help = "Example:\n  enfilade balance --level outpost --bot novice --seeds 40")]
pub struct Args {
    /// The folder for the report; an earlier report there is replaced
    #[arg(long, value_name = "DIR", default_value = "balance")]
    out: PathBuf,
    /// Print the report's JSON in place of its tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    shards: ShardArgs,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        self.shards.check(config)?;
        if self.shards.writes_report() && self.out.exists() {
            output::check(Summary::outputs().map(|(name, kind)| (self.out.join(name), kind)))?;
        }
        let sweep = self.shards.study(|shard| {
            let config = Arc::new(config.sources()?.load()?);
            let plan = self.plan.prepare(&config)?;
            if self.shards.writes_report() {
                // Now, so that a folder that cannot be made does not cost a long sweep.
                make_folder(&self.out)?;
            }
            let bar = progress_bar(plan.matches(shard), "matches");
            Ok(Sweep::run(&config, &plan, shard, || bar.inc(1)))
        })?;
        let Some(sweep) = sweep else {
            return Ok(Verdict::Fine);
        };
        let summary = sweep.summary();
        print(
            if self.json {
                summary.json()
            } else {
                summary.text()
            }
            .trim_end(),
        )?;
        make_folder(&self.out)?;
        output::write_all(
            summary
                .files()
                .map(|(name, text)| (self.out.join(name), text)),
        )?;
        note(format!(
            "\nThe report is {}, with JSON and CSV beside it.",
            self.out.join(Summary::PAGE).display()
        ));
        Ok(Verdict::Fine)
    }
}
