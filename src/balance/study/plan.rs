//! Levels × bots × seeds, and playing them on every core.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Accumulate, Shard};
use crate::{
    balance::bots::{Bot, BotSpec},
    config::{Config, Key, Level, Problem, Problems},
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

/// One match that a bot is to play.
pub struct PlannedMatch<'a> {
    pub level: &'a str,
    pub bot: &'a BotSpec,
    pub seed: u64,
    pub seconds: u32,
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

    /// The level with this id, or why no bot can play it.
    pub fn playable_level<'a>(config: &'a Config, id: &str) -> Result<&'a Level, Problems> {
        let level = config.level(id)?;
        if level.is_sandbox() {
            let cause = format!("the level `{id}` has no waves, so no bot can win or lose it");
            return Err(Problem::new(cause).into());
        }
        Ok(level)
    }

    /// Refuses a config that lacks something that the plan names. A plan is played only on a
    /// config that has passed this.
    pub fn check(&self, config: &Config) -> Result<(), Problems> {
        if self.levels.is_empty() {
            return Err(Problem::new("there is no level to play").into());
        }
        for id in &self.levels {
            Self::playable_level(config, id)?;
        }
        self.check_bots(config)
    }

    pub fn check_bots(&self, config: &Config) -> Result<(), Problems> {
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

    /// Adds up what `play` makes of each match in a shard. It is also given the index of the
    /// match's level and bot, counting through the bots of each level in turn.
    pub fn total<T: Accumulate + Default + Send>(
        &self,
        shard: Shard,
        play: impl Fn(usize, PlannedMatch) -> T + Sync,
    ) -> T {
        let seeds = u64::from(self.seeds);
        total_in_parallel(shard.part_of(0..self.size()), |number| {
            let pairing = (number / seeds) as usize;
            let planned = PlannedMatch {
                level: &self.levels[pairing / self.bots.len()],
                bot: &self.bots[pairing % self.bots.len()],
                seed: self.first_seed.wrapping_add(number % seeds),
                seconds: self.seconds,
            };
            play(pairing, planned)
        })
    }
}

/// Adds up what `work` makes of each item, on every core. Only the total is kept, so memory does
/// not grow with the items.
pub fn total_in_parallel<I: Send, T: Accumulate + Default + Send>(
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
) -> T {
    let total = Mutex::new(T::default());
    items.par_bridge().for_each(|item| {
        let one = work(item);
        total.lock().expect("adding does not panic").add(one);
    });
    total.into_inner().expect("adding does not panic")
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
