//! Replays: verifying, departing, taking over and exporting.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use bevy::math::Vec2;
use enfilade::{
    balance::Scenario,
    config::Sources,
    record::{self, Entry, Playback, Replay, Run},
    sim::Command,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    kit::Stage,
    skirmish::{self, play_out, play_to},
};

fn played(replay: Replay) -> Playback {
    let mut playback = Playback::new(replay).unwrap();
    while !playback.is_finished() {
        playback.step();
    }
    playback
}

fn written(folder: &Path, replay: &Replay) -> std::path::PathBuf {
    let path = folder.join("match.replay");
    record::write(&path, replay).unwrap();
    path
}

#[test]
fn edits_rewinds_and_saves_at_random_are_all_in_the_record() {
    for seed in 0..6 {
        let mut run = skirmish::start(seed);
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..10 {
            let tick = run.game().tick() + chance.random_range(0..400);
            play_to(&mut run, tick);
            match chance.random_range(0..3) {
                0 => _ = run.rewind(),
                1 => run
                    .reconfigure(
                        skirmish::stage()
                            .set(
                                "enemies.raider",
                                &format!("speed = {}", chance.random_range(3..9)),
                            )
                            .config(),
                    )
                    .unwrap(),
                _ => run = Run::resume(run.save()).unwrap(),
            }
        }
        let playback = played(run.replay());
        assert_eq!(
            (playback.departure(), playback.run().game().hash()),
            (None, run.game().hash()),
            "seed {seed}"
        );
    }
}

#[test]
fn replay_names_the_first_tick_that_differs() {
    let config = Stage::on("range").config();
    let mut run = Run::new(config.clone(), &config.levels["range"], 1);
    (0..123).for_each(|_| run.step());
    run.apply(Command::Move { direction: Vec2::X }).unwrap();
    (0..400).for_each(|_| run.step());
    let folder = tempfile::tempdir().unwrap();
    let path = written(folder.path(), &run.replay());
    cargo_bin_cmd!().arg("replay").arg(&path).assert().success();

    // The hero's speed counts from the tick on which the hero first walks.
    let changed = cargo_bin_cmd!()
        .arg("replay")
        .arg(&path)
        .args(["--json", "--set", "hero.speed=1"])
        .assert()
        .code(1);
    let report: serde_json::Value = serde_json::from_slice(&changed.get_output().stdout).unwrap();
    assert_eq!(
        (
            &report["verified"],
            &report["first_difference"],
            &report["ticks"]
        ),
        (&false.into(), &123.into(), &523.into())
    );
}

#[test]
fn a_difference_that_moves_nothing_is_still_found() {
    let mut run = skirmish::start(1);
    play_to(&mut run, 10);
    run.apply(Command::Guard { on: true }).unwrap();
    let mut replay = run.replay();
    replay
        .entries
        .retain(|(_, entry)| *entry != Entry::Command(Command::Guard { on: true }));
    assert!(played(replay).departure().is_some());
}

#[test]
fn a_player_can_take_over_part_way() {
    let mut original = skirmish::start(2);
    let expected = play_out(&mut original);
    let mut playback = Playback::new(original.replay()).unwrap();
    (0..500).for_each(|_| playback.step());
    let mut run = playback.take_over();
    assert_eq!(play_out(&mut run), expected);
    assert_eq!(played(run.replay()).departure(), None);
}

#[test]
fn an_exported_replay_is_a_scenario_that_passes_and_ends_the_same() {
    let mut run = skirmish::start(4);
    for tick in [200, 900] {
        play_to(&mut run, tick);
        assert!(run.rewind());
        run.apply(Command::Move { direction: Vec2::Y }).unwrap();
    }
    play_out(&mut run);
    let folder = tempfile::tempdir().unwrap();
    let replay = written(folder.path(), &run.replay());
    let scenario = folder.path().join("bug report.toml");
    let export = || {
        cargo_bin_cmd!()
            .arg("replay")
            .arg(&replay)
            .arg("--export")
            .arg(&scenario)
            .assert()
    };
    export().success();
    export().code(2);
    cargo_bin_cmd!()
        .arg("test")
        .arg(folder.path())
        .assert()
        .success();

    // The built-in kinds join the config, and so the totals that the hash covers.
    let scenario = Scenario::load(&scenario, &Sources::built_in()).unwrap();
    let mut report = scenario.start().unwrap().finish(scenario.seconds).report();
    report.hash = run.game().report().hash;
    assert_eq!(report, run.game().report());
}

#[test]
fn an_id_in_a_replay_cannot_lead_an_export_out_of_its_folder() {
    let mut replay = skirmish::start(1).replay();
    replay.files.insert(
        "enemies/../../escaped.toml".into(),
        replay.files["enemies/walker.toml"].clone(),
    );
    let folder = tempfile::tempdir().unwrap();
    let path = written(folder.path(), &replay);
    cargo_bin_cmd!()
        .arg("replay")
        .arg(&path)
        .arg("--export")
        .arg(folder.path().join("out.toml"))
        .assert()
        .code(2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn twenty_minutes_with_the_mouse_never_still_is_under_a_megabyte() {
    let config = Stage::on("range").config();
    let mut run = Run::new(config.clone(), &config.levels["range"], 1);
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut aim = Vec2::splat(20.0);
    for tick in 0..20 * 60 * 60 {
        for _ in 0..2 {
            aim = (aim
                + Vec2::new(
                    chance.random_range(-0.3..0.3),
                    chance.random_range(-0.3..0.3),
                ))
            .clamp(Vec2::ZERO, Vec2::splat(60.0));
            // The window aims to the nearest 5 cm.
            run.apply(Command::Shoot {
                toward: (aim * 20.0).round() / 20.0,
                seconds: None,
            })
            .unwrap();
        }
        if tick % 20 == 0 {
            run.apply(Command::Move {
                direction: Vec2::new(
                    chance.random_range(-1..=1) as f32,
                    chance.random_range(-1..=1) as f32,
                ),
            })
            .unwrap();
        }
        run.step();
    }
    let folder = tempfile::tempdir().unwrap();
    let bytes = written(folder.path(), &run.replay())
        .metadata()
        .unwrap()
        .len();
    assert!(bytes < 1_000_000, "{bytes}");
}
