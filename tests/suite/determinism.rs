//! One match gives the same hash on every platform.
//!
//! The pinned match has been verified on x86-64, ARM and WebAssembly. After a change to the rules,
//! record it again and check it on each of them before changing the hash here:
//! `enfilade simulate --scenario tests/pinned/match.toml --record tests/pinned/match.replay`.

use std::fs;

use enfilade::record::{self, Playback};
use walkdir::WalkDir;

use crate::kit::root;

#[test]
fn the_pinned_match_has_the_pinned_hash() {
    let replay = record::read(&root("tests/pinned/match.replay")).unwrap();
    let mut playback = Playback::new(replay).unwrap();
    while !playback.is_finished() {
        playback.step();
    }
    assert!(playback.can_be_verified());
    assert_eq!(playback.departure(), None);
    assert_eq!(playback.run().game().report().hash, "af901b5ed1e93a5a");
}

#[test]
fn the_rules_use_no_arithmetic_that_differs_between_platforms() {
    // SIMD types, the platform's own trigonometry, and rand's ways of sampling.
    const BANNED: [&str; 17] = [
        "Quat",
        "Vec3A",
        "Vec4",
        "Mat2",
        "Mat3",
        "Mat4",
        "Affine",
        ".sin(",
        ".cos(",
        ".tan(",
        ".sin_cos(",
        ".atan2(",
        ".powf(",
        ".powi(",
        ".exp(",
        "RngExt",
        "HashMap",
    ];
    let folders = ["src/sim", "src/abilities", "src/config"].map(root);
    let files = folders
        .iter()
        .flat_map(WalkDir::new)
        .map(|entry| entry.unwrap().into_path());
    let mut read = 0;
    // The camera is no part of a match, and Rapier's colliders take their one rotation as a `Quat`.
    let is_exempt = |name: &str| name.contains("camera") || name.ends_with("solids.rs");
    for file in files.filter(|file| file.is_file() && !is_exempt(&file.to_string_lossy())) {
        let text = fs::read_to_string(&file).unwrap();
        for code in text.lines().map(|line| line.split("//").next().unwrap()) {
            let found = BANNED.iter().find(|word| code.contains(*word));
            assert_eq!(found, None, "{}: {code}", file.display());
        }
        read += 1;
    }
    assert!(read > 80);
}
