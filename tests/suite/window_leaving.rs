//! Every way out of the real window keeps the match. `src/game/storage/exit.rs` tests crashes.

use std::fs;
use std::process::Stdio;

use enfilade::record::{self, Playback, Run};
use serde_json::Value;

use crate::window_harness::{Desktop, Game};
use crate::window_menus::{build_beside_the_lane, drill};

fn arguments(designs: &str) -> [&str; 6] {
    ["play", "drill", "--config", designs, "--size", "480x270"]
}

/// Pauses, builds, and gives the match's hash. No wave starts, so no wave's autosave is made.
fn build_while_paused(game: &mut Game) -> Value {
    game.press("p");
    let state = build_beside_the_lane(game);
    assert_eq!(state["turrets"].as_array().unwrap().len(), 1);
    state["report"]["hash"].clone()
}

fn hash_of(run: &Run) -> Value {
    serde_json::to_value(run.game().report()).unwrap()["hash"].clone()
}

fn autosave(desktop: &Desktop) -> Option<Run> {
    let save = record::read(&desktop.folder().join("autosave.save")).ok()?;
    Some(Run::resume(save).unwrap())
}

fn assert_kept(desktop: &Desktop, hash: &Value) {
    assert_eq!(hash_of(&autosave(desktop).expect("an autosave")), *hash);
    let replays: Vec<_> = fs::read_dir(desktop.folder().join("replays"))
        .unwrap()
        .collect();
    let [Ok(replay)] = &replays[..] else {
        panic!("{replays:?}")
    };
    let mut playback = Playback::new(record::read(&replay.path()).unwrap()).unwrap();
    while !playback.is_finished() {
        playback.step();
    }
    assert_eq!(hash_of(playback.run()), *hash);
}

#[test]
fn sigterm_keeps_the_match_even_under_nohup() {
    let desktop = Desktop::start();
    let designs = drill(&desktop);
    let mut command = desktop.enfilade_with_signals(&["--ignore-signal=HUP"]);
    let mut game = desktop.launch(command.args(arguments(&designs)));
    game.signal("HUP");
    let hash = build_while_paused(&mut game);
    game.signal("TERM");
    game.exits();
    assert_kept(&desktop, &hash);
}

#[test]
fn a_hang_up_keeps_the_match_with_nowhere_to_print_and_more_signals_behind_it() {
    let desktop = Desktop::start();
    let designs = drill(&desktop);
    let (reader, dead_terminal) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desktop.enfilade();
    command
        .args(arguments(&designs))
        .stdout(Stdio::null())
        .stderr(dead_terminal);
    let mut game = desktop.launch(&mut command);
    let hash = build_while_paused(&mut game);
    // A stopped process gets them all at once when it goes on.
    for name in ["STOP", "HUP", "INT", "TERM", "CONT"] {
        game.signal(name);
    }
    game.exits();
    assert_kept(&desktop, &hash);
}

#[test]
fn losing_the_display_keeps_the_match() {
    let desktop = Desktop::start();
    let mut game = desktop.open(&arguments(&drill(&desktop)));
    let hash = build_while_paused(&mut game);
    desktop.crash();
    game.exits();
    assert_kept(&desktop, &hash);
}

#[test]
fn what_is_built_while_paused_is_autosaved_and_survives_a_kill() {
    let desktop = Desktop::start();
    let mut game = desktop.open(&arguments(&drill(&desktop)));
    let hash = build_while_paused(&mut game);
    let is_saved = || autosave(&desktop).is_some_and(|run| hash_of(&run) == hash);
    game.wait_for("the autosave", |_| is_saved());
    game.signal("KILL");
    game.exits();
    assert!(is_saved());
}

#[test]
fn a_defeat_leaves_the_autosave_before_its_last_wave() {
    let desktop = Desktop::start();
    let mut game = desktop.open(&arguments(&drill(&desktop)));
    game.input(&["key", "space", "f", "f", "f"]);
    game.wait_for_text("DEFEAT");
    game.signal("TERM");
    game.exits();
    let run = autosave(&desktop).unwrap();
    assert_eq!(
        (run.game().waves().started, run.game().score().lives),
        (0, 1)
    );
}
