//! Plays level after level for a long time, with restarts, rewinds and menus, and watches for
//! anything that grows.
//!
//! `cargo test --release --test suite soak -- --ignored --nocapture` runs it for
//! `ENFILADE_SOAK_MINUTES`, or else 30.

use std::time::{Duration, Instant};
use std::{env, fs};

use bevy::math::Vec2;
use enfilade::config::Sources;
use enfilade::record::{Best, Progress, Store};

use crate::window_harness::{Desktop, Game, LEFT};
use crate::window_menus::{drill, open};

/// The allocator and the driver's caches take some rounds to settle, and then wander by a few per
/// cent.
const MEMORY_SLACK: f64 = 1.1;

#[derive(Clone, Copy, Debug)]
struct Load {
    /// Entities, images and meshes.
    counts: [u64; 3],
    megabytes: f64,
}

fn load(game: &mut Game) -> Load {
    let state = game.settle();
    let status = fs::read_to_string(format!("/proc/{}/status", game.id())).unwrap();
    let resident = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?
            .trim()
            .strip_suffix(" kB")?
            .parse::<f64>()
            .ok()
    });
    Load {
        counts: ["entities", "images", "meshes"]
            .map(|name| state["counts"][name].as_u64().unwrap()),
        megabytes: resident.unwrap() / 1024.0,
    }
}

fn play(game: &mut Game, level: &str) {
    game.click_on("Open(Levels)");
    game.click_on(&format!("Level({level:?})"));
    game.click_on(&format!("Start({level:?})"));
    game.input(&["key", "Tab", "1"]);
    game.wait_for("the whole field", |state| {
        state["camera"]["resting"] == true
    });
    for index in 0..6u8 {
        game.point_at_pixel(Vec2::new(
            220.0 + 40.0 * f32::from(index),
            150.0 + 25.0 * f32::from(index % 3),
        ));
        game.input(&["click", LEFT]);
    }
    game.input(&["key", "1", "space"]);
    game.click_on("Speed(8)");
    game.wait_for("a fight", |state| {
        state["report"]["ticks"].as_u64() > Some(1500) || state["report"]["outcome"] != "running"
    });
    game.press("BackSpace");
    game.wait_for_text("Back to before");
    for way_out in ["Restart", "Leave"] {
        game.press("Escape");
        game.click_on(way_out);
    }
}

#[test]
fn a_match_leaves_no_entity_behind_in_the_main_menu() {
    let desktop = Desktop::start();
    let mut game = open(&desktop, &["--config", &drill(&desktop)]);
    let mut entities_after = |key: &str| {
        game.click_on("Open(Levels)");
        game.click_on("Start(\"drill\")");
        game.press("space");
        game.input(&["key", key, "Escape"]);
        game.click_on("Leave");
        game.settle()["counts"]["entities"].as_u64().unwrap()
    };
    // A rewind puts a notice on screen, and a pause does not.
    assert_eq!(entities_after("p"), entities_after("BackSpace"));
}

#[test]
#[ignore = "it takes half an hour"]
fn nothing_grows_over_restarts_and_level_changes() {
    let minutes = env::var("ENFILADE_SOAK_MINUTES").map_or(30, |minutes| minutes.parse().unwrap());
    let desktop = Desktop::start();
    let config = Sources::built_in().load().unwrap();
    let levels: Vec<_> = config
        .levels_in_order()
        .into_iter()
        .filter(|level| !level.is_sandbox())
        .map(|level| level.id.clone())
        .collect();
    let won = |level: &String| {
        (
            level.clone(),
            [(
                "normal".into(),
                Best {
                    stars: 1,
                    ..Best::default()
                },
            )]
            .into(),
        )
    };
    Store::at(desktop.folder())
        .write(
            "progress.json",
            &Progress {
                levels: levels.iter().map(won).collect(),
            },
        )
        .unwrap();
    let mut game = open(&desktop, &[]);

    // A round visits every level and ends at the main menu, so that like is compared with like. The
    // first fills the caches.
    let start = Instant::now();
    let mut rounds = Vec::new();
    while rounds.len() < 3 || start.elapsed() < Duration::from_secs(60 * minutes) {
        levels.iter().for_each(|level| play(&mut game, level));
        rounds.push(load(&mut game));
        println!(
            "round {} after {:.0?}: {:?}",
            rounds.len(),
            start.elapsed(),
            rounds[rounds.len() - 1]
        );
    }
    let settled = rounds[1];
    let last = rounds[rounds.len() - 1];
    assert!(
        last.counts
            .iter()
            .zip(settled.counts)
            .all(|(&now, then)| now <= then),
        "{settled:?} became {last:?}"
    );
    assert!(
        last.megabytes <= settled.megabytes * MEMORY_SLACK,
        "{settled:?} became {last:?}"
    );
}
