use super::{
    ConfigArgs, Verdict,
    batch::{PlanArgs, progress_bar, size},
    note,
    output::command_line,
    print,
};
use crate::{
    balance::{
        study::{Plan, Shard, statistics::Estimate},
        tune::{Objective, ParameterRange, Tuned, Tuning, search},
    },
    config::Problems,
};

/// Search ranges of values for a target, confirm the result on fresh seeds, and print the edit
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  enfilade tune --level outpost --bot novice --vary levels.outpost.credits=40..400 --target lives=10"
)]
pub struct Args {
    /// A key and its range; may be repeated
    #[arg(long, value_name = "KEY=MIN..MAX", required = true)]
    vary: Vec<ParameterRange>,
    /// Over all the matches: win_rate, lives, waves, seconds, or
    /// turrets.ID.{worth,dps,damage_per_hit,damage_per_credit,use_rate}
    #[arg(long, value_name = "MEASURE=VALUE")]
    target: Objective,
    /// Exit 1 unless the target is inside the fresh seeds' interval, or this near their value
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = size)]
    tolerance: f64,
    #[command(flatten)]
    plan: PlanArgs,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        let sources = config.sources()?;
        let Objective {
            measure,
            value: target,
        } = &self.target;
        let mut plan = self.plan.prepare(&sources.load()?)?;
        let tuning = Tuning::new(&sources, &plan, &self.target, &self.vary)?;
        let show = |estimate: Option<Estimate>| {
            let Some(Estimate { value, low, high }) = estimate else {
                return "no value".into();
            };
            if high.is_infinite() {
                return format!("{} (from one match)", measure.show(value));
            }
            let [value, low, high] = [value, low, high].map(|value| measure.show(value));
            format!("{value} ({low} to {high})")
        };
        let setting = |values: &[f64]| {
            tuning
                .parameters
                .iter()
                .zip(values)
                .map(|(parameter, value)| format!("{}={value}", parameter.key))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let attempt = |plan: &Plan| {
            let evaluations = search::max_evaluations(tuning.parameters.len()) as u64 + 1;
            let bar = progress_bar(plan.matches(Shard::WHOLE) * evaluations, "matches");
            let tried = |values: &[f64], estimate: Option<Estimate>| {
                // A point with no value is a step beyond those that were counted on.
                if estimate.is_none() {
                    bar.inc_length(plan.matches(Shard::WHOLE));
                }
                bar.suspend(|| note(format!("{}: {}", setting(values), show(estimate))));
            };
            tuning.run(plan, || bar.inc(1), tried)
        };
        let is_confirmed =
            |tuned: &Tuned| tuned.is_confirmed(*target, target * self.tolerance / 100.0);
        let mut tuned = attempt(&plan)?;
        // A search fits its own seeds' noise, and about one in six is led astray by it.
        if tuned.crossed && !is_confirmed(&tuned) {
            note(format!(
                "Fresh seeds gave {}, so searching again with twice the seeds.",
                show(tuned.fresh)
            ));
            plan.seeds *= 2;
            tuned = attempt(&plan)?;
        }

        let confirmed = is_confirmed(&tuned);
        let seeds = |first: u64| format!("seeds {first} to {}", first + u64::from(plan.seeds) - 1);
        print(format!(
            "Nearest to {measure} = {}: {}",
            measure.show(*target),
            setting(&tuned.best.values)
        ))?;
        print(format!(
            "  {} on the search's {}",
            show(Some(tuned.best.estimate)),
            seeds(plan.first_seed)
        ))?;
        print(format!(
            "  {} on the fresh {}",
            show(tuned.fresh),
            seeds(tuned.fresh_plan.first_seed)
        ))?;
        print(match (confirmed, tuned.crossed) {
            (true, _) => "Confirmed: the fresh seeds agree with the target.",
            (false, true) => {
                "Not confirmed: the target is within these ranges, but the fresh seeds miss it. Try more --seeds."
            }
            (false, false) => {
                "Not confirmed: nothing that was tried reaches the target. Try wider ranges, or other keys."
            }
        })?;
        let edits = tuning.edits(&tuned.best.values);
        if edits.is_empty() {
            print("\nNo edit: nothing that was tried is nearer than today's values.")?;
        } else {
            let diffs: String = sources
                .rewrites(&edits)?
                .iter()
                .map(|rewrite| rewrite.diff())
                .collect();
            let flags = edits
                .iter()
                .flat_map(|edit| ["--set".into(), edit.to_string()]);
            print(format!(
                "\n{diffs}\nTo try it first: {}",
                command_line(flags)
            ))?;
        }
        Ok(Verdict::fine_if(confirmed))
    }
}
