//! The flags that several commands share.

use std::path::PathBuf;

use super::note;
use crate::{
    balance::{Scenario, bots::BotSpec},
    config::{Config, Finding, Key, Override, Problem, Problems, Sources, limits},
    sim::Match,
};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Config")]
pub struct ConfigArgs {
    /// A folder whose files replace the built-in ones with the same path, or add to them
    #[arg(long = "config", value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Change one value, such as turrets.sentry.projectile.speed=80; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = Override::parse)]
    pub set: Vec<Override>,
}

impl ConfigArgs {
    /// These flags, and then those that came after the command's name.
    pub fn followed_by(self, later: Self) -> Result<Self, Problem> {
        if self.folder.is_some() && later.folder.is_some() {
            return Err(Problem::new(
                "--config is given twice, and takes one folder",
            ));
        }
        Ok(Self {
            folder: self.folder.or(later.folder),
            set: [self.set, later.set].concat(),
        })
    }

    /// Reads the folder afresh.
    pub fn sources(&self) -> Result<Sources, Problems> {
        self.laid_on(Sources::built_in())
    }

    /// The config that a stored match holds, as these flags change it; none if they change nothing.
    pub fn over(&self, game: &Match) -> Result<Option<Config>, Problems> {
        let stored = game.config().freeze(game.level());
        let given = self.laid_on(Sources::default())?;
        let changed = if given.is_all_built_in() && self.set.is_empty() {
            None
        } else {
            let config = self.laid_on(Sources::stored(&stored))?.load()?;
            (config.freeze(config.level(&game.level().id)?) != stored).then_some(config)
        };
        if let Some(folder) = self.folder.as_ref().filter(|_| changed.is_none()) {
            note(format!(
                "{} changes nothing in the stored config. An unchanged copy of a built-in file replaces no stored one.",
                folder.display()
            ));
        }
        Ok(changed)
    }

    /// Refuses the flags for a command that would ignore them.
    pub fn refuse(&self, cause: &str) -> Result<(), Problem> {
        if self.folder.is_none() && self.set.is_empty() {
            return Ok(());
        }
        Err(Problem::new(format!(
            "--config and --set have no effect here: {cause}"
        )))
    }

    fn laid_on(&self, base: Sources) -> Result<Sources, Problems> {
        let mut sources = base.with(self.set.clone());
        if let Some(folder) = &self.folder {
            sources.add_folder(folder)?;
        }
        Ok(sources)
    }
}

/// Which match to play.
#[derive(clap::Args, Clone, Debug)]
pub struct MatchArgs {
    /// The level's id
    pub level: Option<String>,
    /// A match set up in a file; the other flags override it
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Decides all that is left to chance [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays: idle, hero, novice, or expert[:only=TURRET][:no-hero][:no-portals]
    #[arg(long, value_name = "NAME")]
    pub bot: Option<BotSpec>,
}

impl MatchArgs {
    /// The match that the flags name. With neither a level nor a scenario, it is the first level.
    pub fn scenario(&self, sources: Sources) -> Result<Scenario, Problems> {
        let mut scenario = match &self.scenario {
            Some(path) => Scenario::load(path, &sources)?,
            None => {
                let mut scenario = Scenario::of_level("", sources)?;
                scenario.level.extend(
                    scenario
                        .config
                        .levels_in_order()
                        .first()
                        .map(|level| level.id.as_str()),
                );
                scenario
            }
        };
        scenario.level = self.level.clone().unwrap_or(scenario.level);
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.bot = self.bot(&scenario.config)?.or(scenario.bot);
        Ok(scenario)
    }

    pub fn bot(&self, config: &Config) -> Result<Option<BotSpec>, Problems> {
        self.bot
            .iter()
            .try_for_each(|bot| bot.check(config, Key::default()))
            .map_err(Finding::unplaced)?;
        Ok(self.bot.clone())
    }
}

/// Reads a time in a match.
pub fn seconds(text: &str) -> Result<f64, String> {
    let within = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=limits::MATCH_SECONDS).contains(seconds));
    within.ok_or_else(|| {
        format!(
            "expected seconds from 0 to {}, with a decimal point if any",
            limits::MATCH_SECONDS
        )
    })
}
