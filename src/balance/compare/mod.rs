//! `enfilade compare`: two configs on the same seeds, what differs by more than noise, and whether
//! the matches rule out a change past a bound.
//!
//! A [`Comparison`] holds the totals of the rounds that have been played so far. A verdict always
//! runs the gate from its first round, and plays only the rounds that it finds missing. Shards are
//! therefore just work done in advance, and cannot change the result.

mod bounds;
mod conditions;
mod diff;
pub mod gate;
mod matches;
mod sides;
mod text;
mod verdict;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

pub use bounds::Bounds;
use conditions::{Condition, Scope};
use diff::{Diff, Edit};
use gate::{Check, Gate, Round, Schedule};
pub use matches::Progress;
use matches::Runner;
use serde::{Deserialize, Serialize};
pub use sides::Side;
pub use verdict::Verdict;

use super::study::{Accumulate, Measure, Plan, PlanSummary, Shard, Study};
use crate::config::{Config, Finding, Key, Problems, Sources, spelling};

#[derive(Serialize, Deserialize)]
pub struct Comparison {
    setup: Setup,
    /// By the round's number.
    rounds: BTreeMap<usize, Round>,
    /// Both sides, if they are loaded already.
    #[serde(skip)]
    configs: Option<[Config; 2]>,
}

/// What is compared, and how. Every shard of a comparison has the same.
#[derive(PartialEq, Serialize, Deserialize)]
struct Setup {
    plan: PlanSummary,
    schedule: Schedule,
    bounds: Bounds,
    /// Both sides as files, so that a merge can play the seeds that its bounds still need.
    files: [BTreeMap<String, String>; 2],
    edits: Vec<Edit>,
    scope: Scope,
    conditions: Vec<Condition>,
    /// Names by id, from both sides.
    turrets: BTreeMap<String, String>,
}

/// What the user asks of a comparison.
pub struct Request {
    /// With no levels, it allows every one.
    pub plan: Plan,
    /// With none, it allows every one.
    pub difficulties: Vec<String>,
    pub max_seeds: u32,
    pub bounds: Bounds,
}

impl Request {
    /// Refuses a name that neither side has, and spells the rest as the configs do.
    fn resolve(&mut self, [before, after]: [&Config; 2]) -> Result<(), Problems> {
        for id in &mut self.plan.levels {
            let found = Plan::playable_level(after, id);
            let level =
                found.or_else(|problems| Plan::playable_level(before, id).or(Err(problems)))?;
            id.clone_from(&level.id);
        }
        for name in &mut self.difficulties {
            let known = || {
                before
                    .game
                    .difficulties
                    .keys()
                    .chain(after.game.difficulties.keys())
            };
            let Some(found) = spelling(name, known()) else {
                let known = known().map(String::as_str);
                return Err(Finding::unknown(Key::default(), "difficulty", name, known)
                    .unplaced()
                    .into());
            };
            name.clone_from(found);
        }
        self.plan.check_bots(after)?;
        self.plan.check_bots(before)
    }
}

impl Comparison {
    /// Works out what the change touches, and plays nothing yet.
    pub fn new(configs: [Config; 2], mut request: Request) -> Result<Self, Problems> {
        let both = configs.each_ref();
        request.resolve(both)?;
        let diff = Diff::new(both);
        let (conditions, scope) =
            conditions::select(both, &diff, &request.plan, &request.difficulties);
        let freeze = |config: &Config| {
            let levels = scope.levels.iter().filter_map(|id| config.levels.get(id));
            // Any one level makes a config whole, for a side that has none of those played.
            let levels = levels.chain(config.levels.values().take(1));
            levels.flat_map(|level| config.freeze(level)).collect()
        };
        let turrets = both.into_iter().flat_map(|config| &config.turrets);
        let setup = Setup {
            plan: PlanSummary {
                levels: scope.levels.clone(),
                ..request.plan.summary()
            },
            schedule: Schedule {
                seeds: request.plan.seeds,
                max_seeds: request.max_seeds.max(request.plan.seeds),
            },
            bounds: request.bounds,
            files: both.map(freeze),
            edits: diff.edits,
            scope,
            conditions,
            turrets: turrets
                .map(|turret| (turret.id.clone(), turret.base().name.clone()))
                .collect(),
        };
        Ok(Self {
            setup,
            rounds: BTreeMap::new(),
            configs: Some(configs),
        })
    }

    /// Plays one shard's part. With a bound that is whole conditions, each until it is settled.
    pub fn play_shard(&mut self, shard: Shard, progress: &impl Progress) -> Result<(), Problems> {
        let setup = &self.setup;
        let runner = setup.runner(self.configs.as_ref())?;
        let mut indices: Vec<usize> = (0..setup.conditions.len()).collect();
        if !setup.bounds.can_fail() {
            let pairs = shard.part_of(pairs_of(&indices, 0..setup.schedule.seeds));
            self.rounds.insert(0, runner.play(pairs, progress));
            return Ok(());
        }
        // One bot can need far more seeds than another, so each bot's conditions are dealt in turn.
        indices.sort_by_key(|&index| &setup.conditions[index].bot);
        let own: BTreeSet<usize> = shard.part_of(indices.into_iter()).collect();
        let mut gate = setup.gate(setup.bounds);
        gate.checks
            .retain(|check| check.conditions.iter().all(|index| own.contains(index)));
        setup.run(&mut gate, &own, &runner, &mut self.rounds, progress);
        Ok(())
    }

    /// Plays what is still needed to judge the change. A bound that is not given here is the one
    /// that the comparison was set up with.
    pub fn verdict(
        &mut self,
        bounds: Bounds,
        progress: &impl Progress,
    ) -> Result<Verdict<'_>, Problems> {
        let setup = &self.setup;
        let bounds = Bounds {
            win_points: bounds.win_points.or(setup.bounds.win_points),
            percent: bounds.percent.or(setup.bounds.percent),
        };
        let runner = setup.runner(self.configs.as_ref())?;
        let all = (0..setup.conditions.len()).collect();
        let mut gate = setup.gate(bounds);
        let used = setup.run(&mut gate, &all, &runner, &mut self.rounds, progress);
        Ok(Verdict::new(setup, bounds, &gate, &self.rounds[&0], &used))
    }
}

impl Study for Comparison {
    const COMMAND: &str = "compare";

    fn combine(&mut self, other: Self) -> bool {
        self.rounds.add(other.rounds);
        self.setup == other.setup
    }
}

impl Setup {
    fn runner(&self, loaded: Option<&[Config; 2]>) -> Result<Runner<'_>, Problems> {
        let load = |side: usize| Sources::stored(&self.files[side]).load();
        let configs = match loaded {
            Some(configs) => configs,
            None => &[load(0)?, load(1)?],
        };
        Ok(Runner::new(
            configs.each_ref(),
            &self.conditions,
            &self.plan,
            self.turret_measures(),
        )?)
    }

    /// Worth is left out: it moves for every turret when one of them changes.
    fn turret_measures(&self) -> impl Iterator<Item = Measure> {
        let measures = self.turrets.keys().flat_map(|id| Measure::of_turret(id));
        measures.filter(|measure| !measure.is_relative())
    }

    /// The conditions whose turret measures are pooled: every level, for one difficulty and bot.
    /// Bots answer a change differently, and together could cancel out.
    fn turret_groups(&self) -> Vec<Vec<usize>> {
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, condition) in self.conditions.iter().enumerate() {
            if condition.is_paired() {
                groups
                    .entry((&condition.difficulty, &condition.bot))
                    .or_default()
                    .push(index);
            }
        }
        groups.into_values().collect()
    }

    fn gate(&self, bounds: Bounds) -> Gate {
        let mut checks = Vec::new();
        let conditions = self.conditions.iter().enumerate();
        for (index, condition) in conditions.filter(|(_, condition)| condition.is_paired()) {
            checks.extend(Measure::OF_MATCH.into_iter().filter_map(|measure| {
                let tolerance = bounds.on_match(&measure, condition)?;
                Some(Check::new(vec![index], measure, tolerance))
            }));
        }
        for group in self.turret_groups() {
            checks.extend(self.turret_measures().filter_map(|measure| {
                let tolerance = bounds.on_turret(&measure)?;
                Some(Check::new(group.clone(), measure, tolerance))
            }));
        }
        Gate::new(checks)
    }

    /// Makes sure that `first` have their first round, and then runs the gate. Returns the totals
    /// of all that this needed, which can be less than `rounds` holds.
    fn run(
        &self,
        gate: &mut Gate,
        first: &BTreeSet<usize>,
        runner: &Runner,
        rounds: &mut BTreeMap<usize, Round>,
        progress: &impl Progress,
    ) -> Round {
        let mut fetch = |number: usize, seeds: Range<u32>, needed: &BTreeSet<usize>| -> Round {
            let round = rounds.entry(number).or_default();
            let mut missing = Vec::from_iter(needed.iter().copied());
            missing.retain(|index| !round.contains_key(index));
            round.add(runner.play(pairs_of(&missing, seeds), progress));
            needed
                .iter()
                .map(|&index| (index, round[&index].clone()))
                .collect()
        };
        let mut used = fetch(0, 0..self.schedule.seeds, first);
        // Something on one side only fails the gate, and more seeds would not change that.
        if self.scope.one_sided.is_empty() {
            gate.run(self.schedule, |number, seeds, needed| {
                let round = fetch(number, seeds, needed);
                if number > 0 {
                    used.add(round.clone());
                }
                round
            });
        }
        used
    }
}

/// Each of these conditions with each seed.
fn pairs_of(
    conditions: &[usize],
    seeds: Range<u32>,
) -> impl Iterator<Item = (usize, u32)> + Clone + Send {
    conditions
        .iter()
        .flat_map(move |&index| seeds.clone().map(move |seed| (index, seed)))
}
