//! A config as one list of keys and values, with defaults and inherited values filled in.

use std::collections::BTreeMap;

use serde::Serialize;
use toml::Value;
use xxhash_rust::xxh3::Xxh3;

use super::{Config, Folder, Key};

impl Config {
    /// Every value that is not a table or a list, by the key that `--set` takes.
    pub fn values(&self) -> BTreeMap<Key, Value> {
        let mut values = values_of(Key::default(), &self.game);
        values.extend(
            self.turrets
                .iter()
                .flat_map(|turret| values_of(Folder::Turrets.key(&turret.id), &turret.as_file())),
        );
        values.extend(
            self.enemies
                .iter()
                .flat_map(|enemy| values_of(Folder::Enemies.key(&enemy.id), enemy)),
        );
        values.extend(
            self.levels
                .iter()
                .flat_map(|(id, level)| values_of(Folder::Levels.key(id), &level.def)),
        );
        values.extend(
            self.statuses
                .iter()
                .flat_map(|status| values_of(Folder::Statuses.key(&status.id), status)),
        );
        values.extend(
            self.themes
                .iter()
                .flat_map(|(id, theme)| values_of(Folder::Themes.key(id), theme)),
        );
        let looks = self.looks.files.iter();
        values.extend(looks.flat_map(|(id, look)| values_of(Folder::Looks.key(id), look)));
        values
    }

    /// A short text that changes with any value, and not with comments or layout.
    pub fn fingerprint(&self) -> String {
        let mut hasher = Xxh3::new();
        self.values()
            .iter()
            .for_each(|(key, value)| hasher.update(format!("{key}={value}\n").as_bytes()));
        format!("{:016x}", hasher.digest())
    }
}

/// The values in a definition that stands at `key`.
pub fn values_of(key: Key, definition: &impl Serialize) -> BTreeMap<Key, Value> {
    fn flatten(key: Key, value: Value, into: &mut BTreeMap<Key, Value>) {
        match value {
            Value::Table(table) => table
                .into_iter()
                .for_each(|(name, value)| flatten(key.at(name), value, into)),
            Value::Array(list) => list
                .into_iter()
                .enumerate()
                .for_each(|(n, value)| flatten(key.at(n), value, into)),
            Value::Float(number) => drop(into.insert(key, decimal(number as f32).into())),
            // Indentation and line ends do not change a map.
            Value::String(text) => drop(
                into.insert(
                    key,
                    text.trim()
                        .lines()
                        .map(str::trim)
                        .collect::<Vec<_>>()
                        .join("\n")
                        .into(),
                ),
            ),
            plain => drop(into.insert(key, plain)),
        }
    }
    let mut values = BTreeMap::new();
    flatten(
        key,
        Value::try_from(definition).expect("a definition is a table of plain values"),
        &mut values,
    );
    values
}

/// The number as it was typed: 0.1, and not the 0.100000001 that is stored.
pub fn decimal(number: f32) -> f64 {
    number.to_string().parse().expect("a float reads back")
}
