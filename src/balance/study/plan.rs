//! Levels × bots × seeds, and playing them on every core.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Accumulate, Shard};
use crate::{
    balance::bots::{Bot, BotSpec},
    config::{Config, Key, Problem, Problems},
    sim::{Match, ticks},
};

#[derive(Clone)]
pub struct Plan {
    pub levels: Vec<String>,
    pub bots: Vec<BotSpec>,
    pub first_seed: u64,
    pub seeds: u32,
    /// A match still running after this long is stopped, and is not a win.
    pub seconds: u32,
}

/// A plan as a report or a shard states it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanSummary {
    pub levels: Vec<String>,
    pub bots: Vec<String>,
    pub first_seed: u64,
    pub seeds: u32,
    pub seconds: u32,
}

/// One match of a plan.
pub struct PlannedMatch<'a> {
    /// Its level and bot, as an index in [`PlanSummary::pairings`].
    pub pairing: usize,
    level: &'a str,
    bot: &'a BotSpec,
    seed: u64,
    seconds: u32,
}

impl Plan {
    /// The levels that can be won, the campaign first.
    pub fn winnable_levels(config: &Config) -> Vec<String> {
        let levels = config
            .levels_in_order()
            .into_iter()
            .filter(|level| !level.is_sandbox() && level.def.endless.is_none());
        levels.map(|level| level.id.clone()).collect()
    }

    /// Whether a config has all that the plan names. Nothing else here may be called with one that has not.
    pub fn check(&self, config: &Config) -> Result<(), Problems> {
        if self.levels.is_empty() {
            return Err(Problem::new("there is no level to play").into());
        }
        for id in &self.levels {
            if config.level(id)?.is_sandbox() {
                return Err(Problem::new(format!(
                    "the level `{id}` has no waves, so no bot can win or lose it"
                ))
                .into());
            }
        }
        self.bots.iter().try_for_each(|bot| {
            bot.check(config, Key::default())
                .map_err(|finding| finding.unplaced().into())
        })
    }

    pub fn summary(&self) -> PlanSummary {
        let &Self {
            first_seed,
            seeds,
            seconds,
            ..
        } = self;
        PlanSummary {
            levels: self.levels.clone(),
            bots: self.bots.iter().map(BotSpec::to_string).collect(),
            first_seed,
            seeds,
            seconds,
        }
    }

    /// How many matches a shard has.
    pub fn matches(&self, shard: Shard) -> u64 {
        shard.size(self.size())
    }

    fn size(&self) -> u64 {
        (self.levels.len() * self.bots.len()) as u64 * u64::from(self.seeds)
    }

    fn planned_match(&self, number: u64) -> PlannedMatch<'_> {
        let pairing = (number / u64::from(self.seeds)) as usize;
        PlannedMatch {
            pairing,
            level: &self.levels[pairing / self.bots.len()],
            bot: &self.bots[pairing % self.bots.len()],
            seed: self.first_seed.wrapping_add(number % u64::from(self.seeds)),
            seconds: self.seconds,
        }
    }

    /// Adds up what `play` makes of each match in a shard. Only the sum is kept, so memory does not grow with the matches.
    pub fn sum<T: Accumulate + Default + Send>(
        &self,
        shard: Shard,
        play: impl Fn(PlannedMatch) -> T + Sync,
    ) -> T {
        let sum = Mutex::new(T::default());
        shard.numbers(self.size()).par_bridge().for_each(|number| {
            let one = play(self.planned_match(number));
            sum.lock().expect("adding does not panic").add(one);
        });
        sum.into_inner().expect("adding does not panic")
    }
}

impl PlanSummary {
    /// Each level with each bot.
    pub fn pairings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.levels.iter().flat_map(|level| {
            self.bots
                .iter()
                .map(move |bot| (level.as_str(), bot.as_str()))
        })
    }
}

impl PlannedMatch<'_> {
    /// Plays the match to its end, and calls `watch` after each tick.
    pub fn play(&self, config: &Arc<Config>, mut watch: impl FnMut(&mut Match)) -> Match {
        let mut game = Match::new(config.clone(), &config.levels[self.level], self.seed);
        let mut bot = Bot::new(self.bot, self.seed);
        while !game.is_over() && game.tick() < ticks(self.seconds.into()) {
            bot.act(&mut game);
            game.drain_commands().for_each(drop);
            game.step();
            watch(&mut game);
        }
        game
    }
}
