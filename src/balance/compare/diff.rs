//! The keys that differ between two configs, and which matches they can touch.
//!
//! A match is left alone only when there is a reason that no edit can reach it. A key that this
//! file does not know touches every match.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use toml::Value;

use crate::config::{Config, Key, fold};

/// A key whose value differs.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub key: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// What a key belongs to. Those with an id matter only to the matches that they take part in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Level(String),
    Turret(String),
    Enemy(String),
    /// By its folded name.
    Difficulty(String),
    /// The choice of the difficulty that is played when none is named.
    DefaultDifficulty,
    EveryMatch,
}

impl Owner {
    /// None for a key that changes only what players see and hear.
    fn of(key: &Key) -> Option<Self> {
        let path: Vec<&str> = key.0.iter().map(String::as_str).collect();
        Some(match path[..] {
            ["themes" | "looks" | "camera" | "stars", ..]
            | ["statuses", _, "look"]
            | ["levels", _, "name" | "description" | "theme" | "hints"] => return None,
            ["turrets", _, "upgrades", _, ref rest @ ..]
            | ["turrets" | "enemies", _, ref rest @ ..]
            | ["hero" | "sling", ref rest @ ..]
                if is_appearance(rest) =>
            {
                return None;
            }
            ["levels", id, ..] => Self::Level(id.into()),
            ["turrets", id, ..] => Self::Turret(id.into()),
            ["enemies", id, ..] => Self::Enemy(id.into()),
            ["difficulties", id, ..] => Self::Difficulty(fold(id)),
            ["difficulty"] => Self::DefaultDifficulty,
            _ => Self::EveryMatch,
        })
    }
}

fn is_appearance(path: &[&str]) -> bool {
    matches!(
        path,
        ["name" | "description" | "model" | "icon" | "sound" | "look"]
            | ["projectile", "model" | "color"]
            | ["phases", _, "model"]
    )
}

pub struct Diff<'a> {
    configs: [&'a Config; 2],
    pub edits: Vec<Edit>,
    /// The owners of the edits that can change a match.
    pub edited: BTreeSet<Owner>,
    /// The turrets and enemies whose ids appear in each owner's keys or values, on either side.
    mentions: BTreeMap<Owner, BTreeSet<Owner>>,
}

impl<'a> Diff<'a> {
    pub fn new(configs: [&'a Config; 2]) -> Self {
        let [before, after] = configs.map(Config::values);
        let keys = before.keys().chain(after.keys());
        let changed: BTreeSet<&Key> = keys
            .filter(|key| before.get(key) != after.get(key))
            .collect();
        let edit = |key: &&Key| Edit {
            key: key.to_string(),
            before: before.get(key).map(show),
            after: after.get(key).map(show),
        };
        let mut mentions: BTreeMap<Owner, BTreeSet<Owner>> = BTreeMap::new();
        for (config, values) in configs.into_iter().zip([&before, &after]) {
            for (key, value) in values {
                let Some(owner) = Owner::of(key) else {
                    continue;
                };
                let words = key.0.iter().map(String::as_str).chain(value.as_str());
                let named = words.flat_map(|word| named_by(word, config));
                mentions.entry(owner).or_default().extend(named);
            }
        }
        Self {
            configs,
            edits: changed.iter().map(edit).collect(),
            edited: changed.into_iter().filter_map(Owner::of).collect(),
            mentions,
        }
    }

    /// Whether an edit can change a match on this level. `difficulty` is what decides the match's
    /// difficulty on the two sides.
    pub fn touches(&self, level: &str, difficulty: impl IntoIterator<Item = Owner>) -> bool {
        let mut pending = vec![Owner::EveryMatch, Owner::Level(level.into())];
        pending.extend(difficulty);
        pending.extend(self.turrets_on(level).map(|id| Owner::Turret(id.into())));
        let mut involved = BTreeSet::new();
        while let Some(owner) = pending.pop() {
            if !involved.contains(&owner) {
                pending.extend(self.mentions.get(&owner).into_iter().flatten().cloned());
                involved.insert(owner);
            }
        }
        !involved.is_disjoint(&self.edited)
    }

    /// The ids of the turrets that a level allows on either side.
    pub fn turrets_on(&self, level: &str) -> impl Iterator<Item = &'a str> {
        self.configs.into_iter().flat_map(move |config| {
            let kinds = config.levels.get(level).map(|level| config.arsenal(level));
            let kinds = kinds.into_iter().flatten();
            kinds.map(|kind| config.turret(kind).id.as_str())
        })
    }
}

/// The turret and the enemy that have this word as their id.
fn named_by(word: &str, config: &Config) -> impl Iterator<Item = Owner> + use<> {
    let turret = config.turret_kind(word).map(|kind| config.turret(kind));
    let enemy = config.enemy_kind(word).map(|kind| config.enemy(kind));
    let turret = turret.map(|turret| Owner::Turret(turret.id.clone()));
    let enemy = enemy.map(|enemy| Owner::Enemy(enemy.id.clone()));
    turret.into_iter().chain(enemy)
}

fn show(value: &Value) -> String {
    match value.as_str() {
        Some(text) if text.contains('\n') => format!("{} lines", text.lines().count()),
        _ => value.to_string(),
    }
}
