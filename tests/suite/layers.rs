//! Imports run down the layers only.

use std::{collections::BTreeSet, fs, path::PathBuf};

use walkdir::WalkDir;

use crate::kit::root;

/// From the top.
const LAYERS: [&str; 7] = [
    "cli",
    "game",
    "balance",
    "record",
    "sim",
    "config",
    "abilities",
];

/// The parts of `src/game`, from the top.
const WINDOW_LAYERS: [&str; 14] = [
    "harness", "tuning", "ui", "audio", "graphics", "controls", "input", "camera", "storage",
    "session", "options", "settings", "platform", "schedule",
];

/// The first name of each path that starts at the module `root`, in a module `depth` below it. The
/// names inside the braces of `crate::{a::b, c}` are `a` and `c`.
fn named_from(root: &str, source: &str, depth: usize) -> BTreeSet<String> {
    let code: String = source
        .lines()
        .map(|line| line.split("//").next().unwrap())
        .flat_map(str::split_whitespace)
        .collect();
    let first_name = |path: &str| {
        path.chars()
            .take_while(|letter| letter.is_alphanumeric() || *letter == '_')
            .collect()
    };
    let mut names = BTreeSet::<String>::new();
    for path in [format!("{root}::"), "super::".repeat(depth)]
        .iter()
        .flat_map(|root| code.split(root.as_str()).skip(1))
    {
        names.insert(first_name(path));
        let mut nesting = 0;
        for (at, letter) in path.char_indices() {
            nesting += i32::from(letter == '{') - i32::from(letter == '}');
            match (nesting, letter) {
                (0, _) => break,
                (1, '{' | ',') => _ = names.insert(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

fn named_from_the_root(source: &str, depth: usize) -> BTreeSet<String> {
    let mut names = named_from("crate", source, depth);
    names.retain(|name| LAYERS.contains(&name.as_str()));
    names
}

#[test]
fn the_reader_finds_each_way_of_naming_a_layer() {
    let source = "use crate::{\n    config::{cli, Map},\n    game::View,\n};\n// crate::cli\nuse super::cli::x;\n\
                  fn f() { crate::record::g(super::super::balance::h()) }";
    assert_eq!(
        Vec::from_iter(named_from_the_root(source, 2)),
        ["balance", "config", "game", "record"]
    );
}

#[test]
fn no_file_names_a_layer_above_its_own() {
    let mut seen = BTreeSet::new();
    for file in WalkDir::new(root("src"))
        .min_depth(2)
        .into_iter()
        .map(Result::unwrap)
    {
        let path = file.path().strip_prefix(root("src")).unwrap();
        if path.extension().is_some_and(|ending| ending == "rs") {
            let layer = LAYERS
                .iter()
                .position(|layer| path.starts_with(layer))
                .unwrap_or_else(|| panic!("{path:?} is in no layer"));
            let depth = file.depth() - usize::from(path.ends_with("mod.rs"));
            let named = named_from_the_root(&fs::read_to_string(file.path()).unwrap(), depth);
            assert!(
                named
                    .iter()
                    .all(|name| LAYERS[layer..].contains(&name.as_str())),
                "{path:?} names {named:?}"
            );
            seen.extend(named);
        }
    }
    assert!(seen.contains("sim") && seen.contains("config"));
}

/// Each Rust file in a part of `src/game`: its path from there, and its text without its tests.
fn window_files() -> Vec<(PathBuf, String)> {
    let folder = root("src/game");
    let mut files = Vec::new();
    for entry in WalkDir::new(&folder) {
        let entry = entry.unwrap();
        let path = entry.path().strip_prefix(&folder).unwrap();
        if path.extension().is_some_and(|ending| ending == "rs") && path != "mod.rs" {
            let text = fs::read_to_string(entry.path()).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap();
            files.push((path.to_owned(), code.to_owned()));
        }
    }
    files
}

#[test]
fn no_part_of_the_window_names_a_part_above_its_own() {
    let mut seen = BTreeSet::new();
    for (path, source) in window_files() {
        let layer = WINDOW_LAYERS
            .iter()
            .position(|layer| path.with_extension("").starts_with(layer))
            .unwrap_or_else(|| panic!("{path:?} is in no layer"));
        let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
        // What `game` itself exports is refused too, because that would hide the layer.
        for name in named_from("game", &source, depth) {
            assert!(
                WINDOW_LAYERS[layer..].contains(&name.as_str()),
                "{path:?} names `{name}`"
            );
            seen.insert(name);
        }
    }
    assert!(seen.contains("session") && seen.contains("platform"));
}

#[test]
fn only_the_platform_and_the_harness_use_files_threads_or_the_clock() {
    for (path, source) in window_files() {
        if !path.starts_with("platform") && !path.starts_with("harness") {
            for word in ["fs::", "thread::", "Instant", "SystemTime", ".exists()"] {
                assert!(!source.contains(word), "{path:?} uses `{word}`");
            }
        }
    }
}

#[test]
fn the_controls_know_no_device() {
    for (path, source) in window_files() {
        if path.starts_with("controls") {
            for word in ["KeyCode", "MouseButton", "MouseScroll", "Window"] {
                assert!(!source.contains(word), "{path:?} uses `{word}`");
            }
        }
    }
}
