//! Laying one config over another: `--config` over a scenario's folder, or over a stored config.
//!
//! A folder from `init` is full of copies of the built-in files. Only what has been changed in
//! them is the designer's wish, so only that may hide a value in the config beneath.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::{GAME_FILE, Key, Source, Sources, fold, values_of};

impl Sources {
    /// Adds files, each in place of the one with the same path. Unchanged copies of built-in files
    /// replace only the built-in ones, and a `game.toml` keeps the one that it lies over.
    pub fn lay(&mut self, files: BTreeMap<String, Source>) {
        let built_in = Self::built_in().files;
        let paths = self.files.keys().map(|path| (fold(path), path.clone()));
        let spellings: BTreeMap<String, String> = paths.collect();
        for (path, source) in files {
            let path = match spellings.get(&fold(&path)) {
                Some(known) if !self.files.contains_key(&path) => known.clone(),
                _ => path,
            };
            let original = built_in.get(&path);
            let beneath = self.files.get(&path).filter(|&old| Some(old) != original);
            if let Some(beneath) = beneath {
                if original.is_some_and(|original| source.has_values_of(original)) {
                    continue;
                }
                if path == GAME_FILE {
                    self.games_beneath.push(beneath.clone());
                }
            }
            self.files.insert(path, source);
        }
    }

    /// Whether every file is an unchanged copy of a built-in one.
    pub fn is_all_built_in(&self) -> bool {
        let built_in = Self::built_in().files;
        self.files.iter().all(|(path, source)| {
            let original = built_in.get(&fold(path));
            original.is_some_and(|original| source.has_values_of(original))
        })
    }
}

impl Source {
    /// Whether it differs from another file only in comments and layout.
    fn has_values_of(&self, other: &Self) -> bool {
        let values = |source: &Self| source.text.replace("\r\n", "\n").parse::<Table>().ok();
        values(self) == values(other)
    }
}

/// What a `game.toml` changes. A short one means all that it states. One that states most of the
/// built-in file's keys is a copy of it, and means only the values that differ.
pub(super) fn changes(mut game: Table, built_in: &Table) -> Table {
    let stated = values_of(Key::default(), &game);
    let all = values_of(Key::default(), built_in);
    if all.keys().filter(|key| stated.contains_key(key)).count() * 2 > all.len() {
        drop_equal_values(&mut game, built_in);
    }
    game
}

fn drop_equal_values(table: &mut Table, other: &Table) {
    table.retain(|name, value| match (value, other.get(name)) {
        (Value::Table(inner), Some(Value::Table(other))) => {
            drop_equal_values(inner, other);
            true
        }
        (value, other) => Some(&*value) != other,
    });
}
