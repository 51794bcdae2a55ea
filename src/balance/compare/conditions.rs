//! What a comparison plays: each level, difficulty and bot that the change can touch.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::diff::{Diff, Owner};
use crate::{
    balance::study::Plan,
    config::{Config, Level, fold},
};

/// One bot on one level at one difficulty.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub level: String,
    /// None is each side's default.
    pub difficulty: Option<String>,
    pub bot: String,
    /// Whether it can be played before the change, and after it.
    pub sides: [bool; 2],
    /// The level's lives, on the side that has more.
    pub lives: u32,
    /// The level's waves, on the side that has more; none if it is endless.
    pub waves: Option<u32>,
}

impl Condition {
    pub fn is_paired(&self) -> bool {
        self.sides == [true; 2]
    }

    /// What a row about `subject` under this condition is called.
    pub fn label(&self, subject: &str) -> String {
        match &self.difficulty {
            Some(difficulty) => format!("{subject} on {difficulty}, {}", self.bot),
            None => format!("{subject}, {}", self.bot),
        }
    }
}

/// What the change reaches, by name.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// The levels that are played.
    pub levels: Vec<String>,
    /// The difficulties that are played.
    pub difficulties: BTreeSet<String>,
    /// The edited turrets that a played level allows.
    pub turrets: BTreeSet<String>,
    /// The levels and difficulties that the change touches and the flags leave out.
    pub left_out: BTreeSet<String>,
    /// A sentence for each level, turret and difficulty that only one side has.
    pub one_sided: Vec<String>,
}

/// The conditions that the change touches, among the plan's levels and these difficulties. An empty
/// list of either allows all.
pub fn select(
    configs: [&Config; 2],
    diff: &Diff,
    plan: &Plan,
    difficulties: &[String],
) -> (Vec<Condition>, Scope) {
    let mut conditions = Vec::new();
    let mut scope = Scope {
        one_sided: one_sided(configs),
        ..Scope::default()
    };
    let choices = difficulty_choices(configs);
    for id in level_ids(configs) {
        let levels = configs.map(|config| playable(config, id));
        for &difficulty in &choices {
            let names = configs.map(|config| difficulty.unwrap_or(&config.game.difficulty));
            let has_difficulty =
                |side: usize| configs[side].game.difficulties.contains_key(names[side]);
            let sides = [0, 1].map(|side| levels[side].is_some() && has_difficulty(side));
            let owners = names.map(|name| Owner::Difficulty(fold(name))).into_iter();
            let owners = owners.chain(difficulty.is_none().then_some(Owner::DefaultDifficulty));
            if sides == [false; 2] || !diff.touches(id, owners) {
                continue;
            }
            if !plan.levels.is_empty() && !plan.levels.contains(id) {
                scope.left_out.insert(format!("level {id}"));
                continue;
            }
            if !difficulties.is_empty() && !names.iter().any(|name| difficulties.contains(name)) {
                scope.left_out.insert(format!("difficulty {}", names[1]));
                continue;
            }
            if scope.levels.last() != Some(id) {
                scope.levels.push(id.clone());
            }
            scope.difficulties.extend(names.map(String::clone));
            let definitions = || levels.iter().flatten().map(|level| &level.def);
            let is_endless = definitions().any(|def| def.endless.is_some());
            let waves = definitions().map(|def| def.waves.len() as u32).max();
            conditions.extend(plan.bots.iter().map(|bot| Condition {
                level: id.clone(),
                difficulty: difficulty.cloned(),
                bot: bot.to_string(),
                sides,
                lives: definitions().map(|def| def.lives).max().unwrap_or(0),
                waves: waves.filter(|_| !is_endless),
            }));
        }
    }
    let allowed = scope.levels.iter().flat_map(|level| diff.turrets_on(level));
    let edited = allowed.filter(|&id| diff.edited.contains(&Owner::Turret(id.into())));
    scope.turrets = edited.map(String::from).collect();
    (conditions, scope)
}

/// The level with this id, if it has waves to play.
fn playable<'a>(config: &'a Config, id: &str) -> Option<&'a Level> {
    let level = config.levels.get(id)?;
    (!level.is_sandbox()).then_some(level)
}

/// Those after the change in the campaign's order, and then those that it removed.
fn level_ids([before, after]: [&Config; 2]) -> impl Iterator<Item = &String> {
    let mut removed = before.levels_in_order();
    removed.retain(|level| !after.levels.contains_key(&level.id));
    let levels = after.levels_in_order().into_iter().chain(removed);
    levels.map(|level| &level.id)
}

/// Each side's default, and then by name every difficulty that is not the default on both.
fn difficulty_choices(configs: [&Config; 2]) -> Vec<Option<&String>> {
    let names = configs
        .iter()
        .flat_map(|config| config.game.difficulties.keys());
    let others: BTreeSet<&String> = names
        .filter(|&name| configs.iter().any(|config| config.game.difficulty != *name))
        .collect();
    [None]
        .into_iter()
        .chain(others.into_iter().map(Some))
        .collect()
}

fn one_sided([before, after]: [&Config; 2]) -> Vec<String> {
    let mut sentences = Vec::new();
    for (config, other, when) in [(before, after, "before"), (after, before, "after")] {
        let mut only = |what: String| sentences.push(format!("The {what} only {when} the change."));
        for (id, level) in &config.levels {
            match other.levels.get(id) {
                None => only(format!("level {id} exists")),
                Some(twin) if twin.is_sandbox() && !level.is_sandbox() => {
                    only(format!("level {id} has waves"));
                }
                Some(_) => {}
            }
        }
        for turret in &config.turrets {
            if other.turret_kind(&turret.id).is_none() {
                only(format!("turret {} exists", turret.id));
            }
        }
        for name in config.game.difficulties.keys() {
            if !other.game.difficulties.contains_key(name) {
                only(format!("difficulty {name} exists"));
            }
        }
    }
    sentences
}
