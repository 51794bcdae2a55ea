//! How far a player has come in the campaign.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{
    config::{Config, IdMap, Level},
    sim::Match,
};

/// By level id and then by difficulty. Levels that are not in today's config keep their place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub levels: IdMap<IdMap<Best>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub stars: u8,
    /// The most waves cleared, which is an endless level's score, and the seed that it was done on.
    pub waves: u32,
    pub seed: u64,
}

impl Stored for Progress {
    const KIND: &'static str = "progress";
    const FORMAT: u32 = 1;
}

impl Progress {
    pub fn best(&self, level: &str, difficulty: &str) -> Best {
        self.levels
            .get(level)
            .and_then(|results| results.get(difficulty))
            .copied()
            .unwrap_or_default()
    }

    /// The most stars on any difficulty.
    pub fn stars(&self, level: &str) -> u8 {
        self.levels
            .get(level)
            .into_iter()
            .flat_map(|results| results.values())
            .map(|best| best.stars)
            .max()
            .unwrap_or(0)
    }

    /// A campaign level opens when the one before it is won, and stays open once it has been won
    /// itself.
    pub fn is_open(&self, config: &Config, level: &Level) -> bool {
        let earlier = config
            .levels
            .values()
            .filter(|other| other.def.endless.is_none() && !other.is_sandbox());
        let before = earlier.filter(|other| {
            other
                .def
                .order
                .zip(level.def.order)
                .is_some_and(|(theirs, ours)| theirs < ours)
        });
        self.stars(&level.id) > 0
            || before
                .max_by_key(|other| other.def.order)
                .is_none_or(|before| self.stars(&before.id) > 0)
    }

    /// Takes in a match, finished or not, and says whether it beat a best.
    pub fn note(&mut self, game: &Match) -> bool {
        let level = &game.level().id;
        let difficulty = &game.config().game.difficulty;
        let old = self.best(level, difficulty);
        let mut best = Best {
            stars: old.stars.max(game.stars()),
            ..old
        };
        if game.waves().cleared() > old.waves {
            best.waves = game.waves().cleared();
            best.seed = game.seed();
        }
        if best != old {
            let results = self.levels.entry(level).or_default();
            *results.entry(difficulty).or_default() = best;
        }
        best != old
    }
}
