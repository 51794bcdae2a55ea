use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    ConfigArgs, MatchArgs, Verdict, inputs, note,
    output::{print, print_json},
    summary::summary,
    trace::Trace,
};
use crate::{
    balance::Driver,
    config::{Problem, Problems, disk::Destination},
    record::{
        self, Replay, Save, Store,
        output::{self, Kind},
    },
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
    /// Go on from a save, with the config, the bot and the commands that are in it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "scenario", "seed"])]
    resume: Option<PathBuf>,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        let mut driver = self.start(config)?;
        self.check_outputs()?;
        let mut trace = self.trace.as_deref().map(Trace::create).transpose()?;
        // A stream cannot be replaced, so it takes only the last save.
        let autosave = self.save.as_deref().filter(|path| is_file(path));
        let first_tick = driver.game().tick();
        while !driver.is_done(self.seconds) {
            let tick = driver.game().tick();
            let waves = driver.game().waves().started;
            driver.step();
            if let Some(trace) = &mut trace {
                trace.write(tick, &mut driver.run)?;
            }
            if driver.game().waves().started != waves {
                save(autosave, &mut driver)?;
            }
        }
        trace.map_or(Ok(()), Trace::finish)?;
        save(self.save.as_deref(), &mut driver)?;
        self.record
            .as_ref()
            .map_or(Ok(()), |path| record::write(path, &driver.run.replay()))?;

        let game = driver.game();
        if self.seconds.is_none() && !game.is_over() {
            if driver.seconds().is_none() {
                note(match (game.level().is_sandbox(), game.waves().started) {
                    (true, _) => {
                        "Stopped, because a level with no waves never ends: say when with --seconds."
                    }
                    (false, 0) => {
                        "Stopped, because nobody called the first wave: try --bot expert."
                    }
                    (false, _) => "Stopped at the limit on the length of a match.",
                });
            } else if self.resume.is_some() && game.tick() == first_tick {
                note("The save is from the end of its scenario: play on with --seconds.");
            }
        }
        if self.json {
            print_json(&game.report())
        } else {
            print(summary(game))
        }?;
        Ok(Verdict::Fine)
    }

    fn start(&self, config: &ConfigArgs) -> Result<Driver, Problems> {
        let Some(path) = &self.resume else {
            return self.which.scenario(config.sources()?)?.start();
        };
        let resumed = Driver::resume(record::read(path)?, self.which.bot.as_ref());
        let (mut driver, bot_restarted) = resumed.map_err(|problems| problems.within(path))?;
        if bot_restarted {
            note("The bot plans afresh, because this version plays the saved match differently.");
        }
        if let Some(changed) = config.over(driver.game())? {
            driver
                .run
                .reconfigure(changed.into())
                .map_err(Problem::new)?;
        }
        self.which.bot(driver.game().config())?;
        Ok(driver)
    }

    fn check_outputs(&self) -> Result<(), Problem> {
        let save = self.save.as_deref().filter(|path| is_file(path));
        if let Some(folder) = save.and_then(Path::parent) {
            fs::create_dir_all(folder).map_err(|error| Problem::unwritable(folder, error))?;
        }
        let outputs = [
            (self.save.clone(), Kind::stored::<Save>()),
            (save.map(Store::previous), Kind::stored::<Save>()),
            (self.record.clone(), Kind::stored::<Replay>()),
            (self.trace.clone(), Kind::Trace),
        ];
        output::check(
            outputs
                .into_iter()
                .filter_map(|(path, kind)| Some((path?, kind))),
        )
    }
}

fn is_file(path: &Path) -> bool {
    matches!(Destination::of(path), Ok(Destination::File(_)))
}

fn save(path: Option<&Path>, driver: &mut Driver) -> Result<(), Problem> {
    path.map_or(Ok(()), |path| Store::at("").write(path, &driver.save()))
}
