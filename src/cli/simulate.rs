use std::path::PathBuf;

use super::{
    ConfigArgs, MatchArgs, Verdict, inputs, note,
    output::{print, print_json},
    summary::summary,
    trace::Trace,
};
use crate::{
    balance::Driver,
    config::{Problem, Problems},
    record::{self, Run, Store},
};

/// Play one match with no window, as fast as the machine goes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  enfilade simulate outpost --bot expert\n  \
    enfilade simulate outpost --bot novice --seed 7 --set turrets.sentry.cost=40 --json")]
#[command(group(clap::ArgGroup::new("match").required(true).multiple(true).args(["level", "scenario", "resume"])))]
pub struct Args {
    #[command(flatten)]
    which: MatchArgs,
    /// Stop at this time in the match, if it has not ended
    #[arg(long, value_name = "S", value_parser = inputs::seconds)]
    seconds: Option<f64>,
    /// Print the report as JSON, and nothing else
    #[arg(long)]
    json: bool,
    /// Write each event as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write the match's replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save the match at each wave and when it stops, as the game's autosave does
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save, under the config that is in it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "scenario", "seed"])]
    resume: Option<PathBuf>,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        let (mut driver, seconds) = self.start(config)?;
        let mut trace = self.trace.as_deref().map(Trace::create).transpose()?;
        let mut saved_waves = driver.game().waves().started;
        while !driver.is_done(seconds) {
            let tick = driver.game().tick();
            driver.step();
            if let Some(trace) = &mut trace {
                trace.write(tick, &mut driver.run)?;
            }
            if std::mem::replace(&mut saved_waves, driver.game().waves().started) != saved_waves {
                self.save(&mut driver.run)?;
            }
        }
        trace.map_or(Ok(()), Trace::finish)?;
        self.save(&mut driver.run)?;
        self.record
            .as_ref()
            .map_or(Ok(()), |path| record::write(path, &driver.run.replay()))?;

        let game = driver.game();
        if seconds.is_none() && !game.is_over() {
            note(match (game.level().is_sandbox(), game.waves().started) {
                (true, _) => {
                    "Stopped, because a level with no waves never ends: say when with --seconds."
                }
                (false, 0) => "Stopped, because nobody called the first wave: try --bot expert.",
                (false, _) => "Stopped at the limit on the length of a match.",
            });
        }
        if self.json {
            print_json(&game.report())
        } else {
            print(summary(game))
        }?;
        Ok(Verdict::Fine)
    }

    fn start(&self, config: &ConfigArgs) -> Result<(Driver, Option<f64>), Problems> {
        let Some(path) = &self.resume else {
            let scenario = self.which.scenario(config.sources()?)?;
            return Ok((scenario.start()?, self.seconds.or(scenario.seconds)));
        };
        let mut run = Run::resume(record::read(path)?).map_err(|problems| problems.within(path))?;
        if let Some(changed) = config.over(run.game())? {
            run.reconfigure(changed.into()).map_err(Problem::new)?;
        }
        let bot = self.which.bot(run.game().config())?;
        Ok((Driver::new(run, Vec::new(), bot.as_ref()), self.seconds))
    }

    fn save(&self, run: &mut Run) -> Result<(), Problem> {
        self.save
            .as_ref()
            .map_or(Ok(()), |path| Store::at("").write(path, &run.save()))
    }
}
