//! A small config of its own, for the tests of `balance`, `compare` and `tune`.

use std::{collections::BTreeMap, fs};

use assert_cmd::assert::Assert;
use enfilade::config::{Folder, Sources};
use serde_json::Value;
use tempfile::TempDir;

use crate::kit::{said, shell, write};

pub const GUN: &str = "cost = 50\nscan_range = 7\nfire_range = 7\nturn_speed = 360\nfire_interval = 0.25\nrecoil.kick = [0, 4, 0]
projectile = { kind = 'linear', speed = 60, lifetime = 0.2, damage = 2 }";

pub const LEVEL: &str = "name = 'Lane'\norder = 1\ncredits = 200\nlives = 10
map = '''\n..........\n..........\n1________C\n..........\n.........H'''
[[waves]]\nreward = 50\ngroups = [{ enemy = 'target', count = 4, interval = 0.5 }]
[[waves]]\ndelay = 1\ngroups = [{ enemy = 'target', count = 12, interval = 0.5 }]";

/// A working folder with the config `own`: one short level and two equal guns, with none of the
/// shipped numbers.
pub struct Bench(pub TempDir);

impl Bench {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let file = |path: &str, text: &str| drop(write(&folder.path().join("own"), path, text));
        for id in Sources::built_in().ids(Folder::Turrets) {
            file(
                &Folder::Turrets.file(id),
                &format!("name = 'Locked'\nunlock = 999\n{GUN}"),
            );
        }
        file(
            "game.toml",
            &(include_str!("../rules.toml")
                .to_owned()
                .replace("damage = 3.0", "damage = 0.0")),
        );
        file("turrets/left.toml", &format!("name = 'Left'\n{GUN}"));
        file("turrets/right.toml", &format!("name = 'Right'\n{GUN}"));
        file(
            "enemies/target.toml",
            "name = 'Target'\nhealth = 30\nspeed = 4\nradius = 0.5",
        );
        file("levels/lane.toml", LEVEL);
        Self(folder)
    }

    pub fn shell(&self, line: &str) -> Assert {
        shell(self.0.path(), line).assert()
    }

    pub fn run(&self, arguments: &str) -> Assert {
        self.shell(&format!("enfilade {arguments} --config own --level lane"))
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&stdout(self.run(&format!("{arguments} --json")).success())).unwrap()
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let names = fs::read_dir(self.0.path().join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect()
    }
}

pub fn stdout(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[track_caller]
pub fn assert_refused(run: Assert, words: &str) {
    let said = said(run.code(2));
    assert!(said.contains(words), "{said}");
}

pub fn row<'a>(rows: &'a Value, fields: &[(&str, &str)]) -> &'a Value {
    rows.as_array()
        .unwrap()
        .iter()
        .find(|row| fields.iter().all(|(name, value)| row[name] == *value))
        .unwrap()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
