//! Playing pairs of matches, one on each side with the same seed.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    conditions::Condition,
    gate::{Measures, Round},
};
use crate::{
    balance::{
        bots::BotSpec,
        study::{Measure, Paired, PlanSummary, PlannedMatch, total_in_parallel},
    },
    config::{Config, Problem},
    sim::Match,
};

/// Told how the work is going.
pub trait Progress: Sync {
    /// So many more pairs of matches are about to be played.
    fn planned(&self, pairs: u64);
    fn played(&self);
}

/// All that it takes to play any of a comparison's conditions.
pub struct Runner<'a> {
    conditions: &'a [Condition],
    plan: &'a PlanSummary,
    /// Both sides, by the difficulty that they are set to.
    configs: BTreeMap<&'a Option<String>, [Arc<Config>; 2]>,
    bots: BTreeMap<&'a str, BotSpec>,
    measures: Vec<Measure>,
}

impl<'a> Runner<'a> {
    pub fn new(
        configs: [&Config; 2],
        conditions: &'a [Condition],
        plan: &'a PlanSummary,
        turret_measures: impl Iterator<Item = Measure>,
    ) -> Result<Self, Problem> {
        let mut runner = Self {
            conditions,
            plan,
            configs: BTreeMap::new(),
            bots: BTreeMap::new(),
            measures: Measure::OF_MATCH
                .into_iter()
                .chain(turret_measures)
                .collect(),
        };
        for Condition {
            difficulty, bot, ..
        } in conditions
        {
            let at_difficulty = |config: &Config| {
                let mut config = config.clone();
                config.game.difficulty = difficulty.clone().unwrap_or(config.game.difficulty);
                Arc::new(config)
            };
            let entry = runner.configs.entry(difficulty);
            entry.or_insert_with(|| configs.map(at_difficulty));
            let spec = bot.parse::<BotSpec>();
            let spec = spec.map_err(|error| Problem::new(error.to_string()))?;
            runner.bots.insert(bot, spec);
        }
        Ok(runner)
    }

    /// Each item is a condition's index, and a seed counted from the plan's first.
    pub fn play(
        &self,
        pairs: impl Iterator<Item = (usize, u32)> + Clone + Send,
        progress: &impl Progress,
    ) -> Round {
        progress.planned(pairs.clone().count() as u64);
        total_in_parallel(pairs, |(index, seed)| {
            let measures = self.play_pair(&self.conditions[index], seed);
            progress.played();
            Round::from([(index, measures)])
        })
    }

    fn play_pair(&self, condition: &Condition, seed: u32) -> Measures {
        let planned = PlannedMatch {
            level: &condition.level,
            bot: &self.bots[condition.bot.as_str()],
            seed: self.plan.first_seed.wrapping_add(seed.into()),
            seconds: self.plan.seconds,
        };
        let configs = &self.configs[&condition.difficulty];
        let games =
            [0, 1].map(|side| condition.sides[side].then(|| planned.play(&configs[side], |_| {})));
        let paired = |measure: &Measure| {
            let values = games.each_ref().map(|game| value(measure, game.as_ref()?));
            let [before, after] = match values {
                [Some(before), Some(after)] => [before, after],
                [None, None] => return None,
                // A turret that one side does not offer is never built there, and the row of a
                // condition with one side shows only that side.
                _ if measure.is_rate() || !condition.is_paired() => {
                    values.map(|value| value.unwrap_or(0.0))
                }
                _ => return None,
            };
            Some((measure.clone(), Paired::of(before, after)))
        };
        self.measures.iter().filter_map(paired).collect()
    }
}

fn value(measure: &Measure, game: &Match) -> Option<f64> {
    let (numerator, denominator) = measure.sample(game)?;
    Some(numerator / denominator)
}
