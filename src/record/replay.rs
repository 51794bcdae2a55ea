//! The record of a match: how it began, all that was done to it, and enough of its state to verify
//! it by.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{
    config::{Config, Problems, Sources},
    sim::{Command, Setup},
};

/// A config's text, by path.
pub(super) type Files = BTreeMap<String, String>;

/// Time in a replay is counted in steps: ticks played, those that a rewind took back included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub level: String,
    pub seed: u64,
    /// The config at the start.
    pub files: Files,
    pub setup: Setup,
    /// Each with the steps played since the one before.
    pub entries: Vec<(u32, Entry)>,
    /// [`Match::checksum`](crate::sim::Match::checksum) after each step.
    pub checksums: Vec<u16>,
    /// The whole state's hash after every [`Self::HASH_EVERY`] steps.
    pub hashes: Vec<u64>,
    /// The hash when the recording was taken.
    pub last_hash: u64,
    /// Whether any of it was played by a release with other rules. It then plays, but cannot be
    /// verified.
    pub earlier_rules: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Command(Command),
    /// The files that a live edit changed; none for one that it removed.
    Edit(BTreeMap<String, Option<String>>),
    /// Back to when this many waves had started.
    Rewind(u32),
}

/// A moment in a recording, as the steps played and the entries made before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub steps: usize,
    pub entries: usize,
}

impl Stored for Replay {
    const KIND: &'static str = "replay";
    const FORMAT: u32 = 2;
    const PACKED: bool = true;

    fn migrate(content: &mut serde_json::Value, format: u32) -> Result<(), String> {
        match format {
            1 => super::format_1::migrate_replay(content),
            _ => Err(format!("there has never been a format {format}")),
        }
    }
}

impl Replay {
    pub const HASH_EVERY: usize = 300;

    pub fn steps(&self) -> usize {
        self.checksums.len()
    }

    /// Adds an entry at the present step. `latest` is the step of the one before, and becomes this
    /// one's.
    pub(super) fn note(&mut self, entry: Entry, latest: &mut usize) {
        let since = std::mem::replace(latest, self.steps());
        self.entries
            .push((self.steps().saturating_sub(since) as u32, entry));
    }

    /// This recording with its commands from a moment on left out, for someone to give again.
    pub fn without_commands_after(mut self, position: Position) -> Self {
        let later = self
            .entries
            .split_off(position.entries.min(self.entries.len()));
        let mut waited = 0_u32;
        for (wait, entry) in later {
            waited = waited.saturating_add(wait);
            if !matches!(entry, Entry::Command(_)) {
                self.entries.push((std::mem::take(&mut waited), entry));
            }
        }
        self
    }

    /// The live edits, in order.
    pub fn edits(&self) -> impl Iterator<Item = &BTreeMap<String, Option<String>>> {
        self.entries.iter().filter_map(|(_, entry)| {
            if let Entry::Edit(edit) = entry {
                Some(edit)
            } else {
                None
            }
        })
    }

    /// The config's text after that many live edits.
    pub fn files_after(&self, edits: usize) -> Files {
        self.edits().take(edits).fold(self.files.clone(), edited)
    }
}

pub(super) fn edited(mut files: Files, edit: &BTreeMap<String, Option<String>>) -> Files {
    for (path, text) in edit {
        match text {
            Some(text) => files.insert(path.clone(), text.clone()),
            None => files.remove(path),
        };
    }
    files
}

pub(super) fn edit_between(old: &Files, new: &Files) -> BTreeMap<String, Option<String>> {
    let changed = old
        .keys()
        .chain(new.keys())
        .filter(|&path| old.get(path) != new.get(path));
    changed
        .map(|path| (path.clone(), new.get(path).cloned()))
        .collect()
}

pub(super) fn thaw(files: &Files) -> Result<Arc<Config>, Problems> {
    Sources::stored(files).load().map(Arc::new)
}
