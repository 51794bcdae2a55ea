//! The scenarios that show the rules composing, and what no scenario can show of them.

use std::{collections::BTreeMap, fs};

use enfilade::{
    config::{Cell, Map, limits},
    record::{self, Run},
    sim::{Command, PlacedEnemy},
};
use serde_json::Value as Json;

use crate::kit::{Stage, assert_near, field, report, root, run, said};

#[test]
fn every_classic_design_and_rule_scenario_passes() {
    for (folder, least) in [("examples/classics", 20), ("tests/scenarios", 60)] {
        let told = said(run(&root(folder), "test .").success());
        assert!(
            told.lines().filter(|line| line.starts_with("ok")).count() >= least,
            "{told}"
        );
    }
    run(&root("examples/classics"), "check --strict --config config").success();
}

#[test]
fn a_waves_modifiers_are_saved_and_rewound_with_the_match() {
    let wave = "[[waves]]\ngroups = [{ enemy = 'walker', count = 1 }]\n";
    let waves = format!(
        "{wave}{wave}modifiers = [{{ stat = 'range', multiply = 2 }}, {{ stat = 'speed', add = 1 }}]\n"
    );
    let config = Stage::drawn(&field(30, 3, &[([0, 1], '1')]), &waves).config();
    let mut run = Run::new(config.clone(), &config.levels["drawn"], 1);
    let range_and_speed = |run: &Run| {
        let game = run.game();
        (
            game.tier_of(&game.turrets()[0]).fire_range,
            game.enemies()[0].speed,
        )
    };
    run.apply(Command::Build {
        kind: "probe".into(),
        cell: Cell::new(9, 0),
    })
    .unwrap();
    run.apply(Command::NextWave).unwrap();
    run.step();
    run.apply(Command::NextWave).unwrap();
    assert_eq!(range_and_speed(&run), (50.0, 7.0));
    let mut resumed = Run::resume(run.save()).unwrap();
    assert_eq!(range_and_speed(&resumed), (50.0, 7.0));
    assert!(resumed.rewind());
    assert_eq!(range_and_speed(&resumed), (25.0, 6.0));
}

#[test]
fn the_heros_shell_does_not_inherit_the_speed_of_the_built_in_bullet() {
    let stage = Stage::on("range").file("game.toml", "hero.projectile.kind = 'parabolic'");
    let shell = &stage.config().game.hero.projectile;
    assert_eq!((shell.speed, shell.lifetime), (None, 6.0));
}

#[test]
fn the_trace_sums_to_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = root("tests/pinned/match.toml");
    let arguments = format!(
        "--scenario '{}' --set levels.proving_ground.credits=900 --trace t.jsonl",
        scenario.display()
    );
    let report = report(folder.path(), &arguments);
    let mut sums = BTreeMap::<String, f64>::new();
    for line in fs::read_to_string(folder.path().join("t.jsonl"))
        .unwrap()
        .lines()
    {
        let line: Json = serde_json::from_str(line).unwrap();
        let text = |key: &str| line[key].as_str().unwrap_or_default();
        let number = |key: &str| line[key].as_f64().unwrap_or_default();
        for (name, amount) in [
            (text("event").to_owned(), 1.0),
            (format!("{} {}", text("event"), text("source")), 1.0),
            (format!("{} of {}", text("event"), text("kind")), 1.0),
            (format!("damage {}", text("source")), number("damage")),
            (format!("damage of {}", text("kind")), number("damage")),
            ("credits".into(), number("credits")),
            ("lives".into(), number("lives")),
        ] {
            *sums.entry(name).or_default() += amount;
        }
    }
    let sum = |name: String| sums.get(&name).copied().unwrap_or_default();
    for event in ["burn", "build", "reaction", "leak"] {
        assert!(sum(event.into()) > 0.0, "the match has no {event}");
    }
    for (id, turret) in report["turrets"].as_object().unwrap() {
        for (key, event) in [
            ("damage", "damage"),
            ("hits", "hit"),
            ("kills", "kill"),
            ("shots", "fire"),
        ] {
            assert_near(
                sum(format!("{event} {id}")),
                turret[key].as_f64().unwrap(),
                1e-6,
            );
        }
    }
    for (id, enemy) in report["enemies"].as_object().unwrap() {
        for (key, event) in [
            ("damage_taken", "damage"),
            ("killed", "kill"),
            ("leaked", "leak"),
        ] {
            assert_near(
                sum(format!("{event} of {id}")),
                enemy[key].as_f64().unwrap(),
                1e-6,
            );
        }
    }
    assert_eq!(
        report["credits"].as_f64(),
        Some(900.0 + sum("credits".into()))
    );
    assert_eq!(report["lives"].as_f64(), Some(500.0 - sum("lives".into())));
}

#[test]
fn the_largest_crowd_can_be_saved_with_a_wave_start_that_holds_it_too() {
    const SIDE: i32 = 500;
    let waves = "waves = [{ groups = [{ enemy = 'walker', count = 1 }] }]";
    let mut stage = Stage::drawn(
        &field(SIDE as usize + 2, SIDE as usize + 2, &[([0, 1], '1')]),
        waves,
    );
    let placed = |index: i32| PlacedEnemy {
        kind: "walker".into(),
        at: Map::centre(Cell::new(index % SIDE, index / SIDE)) + 0.123,
    };
    stage.setup.enemies = (0..limits::LIVE_ENEMIES as i32).map(placed).collect();
    let config = stage.config();
    let mut run = Run::set_up(config.clone(), &config.levels["drawn"], 1, stage.setup).unwrap();
    (0..4).for_each(|_| run.step());
    run.apply(Command::NextWave).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowd.save");
    record::write(&path, &run.save()).unwrap();
    let resumed = Run::resume(record::read(&path).unwrap()).unwrap();
    assert_eq!(resumed.game().enemies().len(), limits::LIVE_ENEMIES);
    assert_eq!(resumed.game().hash(), run.game().hash());
}

#[test]
fn a_design_that_cannot_work_is_refused_with_its_cause() {
    let with_waves = |keys: &str| {
        format!("waves = [{{ groups = [{{ enemy = 'walker', count = 1 }}] }}], {keys}")
    };
    for (table, keys, cause) in [
        ("turrets.probe", "beam.damage = 1".into(), "at most one of"),
        (
            "turrets.probe",
            "burst = { shots = 3, interval = 0.05 }".into(),
            "a burst must end",
        ),
        (
            "turrets.probe",
            "projectile.proximity = 1".into(),
            "`splash` must be at least",
        ),
        (
            "turrets.probe",
            "skips = ['slwo']".into(),
            "did you mean `slow`",
        ),
        (
            "turrets.probe",
            "upgrades = [{ name = 'A', cost = 1, trap.damage = 1 }]".into(),
            "walk over a trap",
        ),
        (
            "turrets.probe",
            "upgrades = [{ name = 'A', cost = 1, from = 'Prob' }]".into(),
            "did you mean `Probe`",
        ),
        (
            "turrets.probe",
            "upgrades = [{ name = 'A', cost = 1, tier = 3 }]".into(),
            "would be tier 2",
        ),
        (
            "turrets.probe",
            "aura = { range = 3, modifiers = [{ stat = 'speed' }] }".into(),
            "through `statuses`",
        ),
        (
            "statuses.slow",
            "modifiers = [{ stat = 'range' }]".into(),
            "a status changes only",
        ),
        (
            "enemies.walker",
            "abilities = [{ kind = 'blnk' }]".into(),
            "did you mean `blink`",
        ),
        (
            "enemies.walker",
            "abilities = [{ kind = 'regrow', into = 'nobody' }]".into(),
            "unknown enemy",
        ),
        (
            "enemies.walker",
            "abilities = [{ kind = 'split', enemy = 'walker', count = 1 }]".into(),
            "splits for ever",
        ),
        (
            "enemies.walker",
            "shield.amount = 1, abilities = [{ kind = 'shield', amount = 2 }]".into(),
            "already has",
        ),
        ("enemies.walker", "resistances.fire = 2".into(), "at most 1"),
        (
            "levels.range",
            "modifiers = [{ stat = 'count', through_portal = true }]".into(),
            "a portal changes only",
        ),
        (
            "levels.range",
            "routes.a.via = [[99, 1]]".into(),
            "off the map",
        ),
        (
            "levels.range",
            "routes.a.via = [[0, 0]]".into(),
            "waypoint [0, 0] has no route",
        ),
        (
            "levels.range",
            with_waves("changes = [{ wave = 2, cells = [[2, 2]], becomes = '#' }]"),
            "no wave 2",
        ),
        (
            "levels.range",
            with_waves("changes = [{ wave = 1, cells = [[2, 2]], becomes = 'C' }]"),
            "one map character",
        ),
        (
            "levels.range",
            with_waves("changes = [{ wave = 1, cells = [[1, 5]], becomes = '.' }]"),
            "gate 1 is not on the map",
        ),
        (
            "levels.range",
            with_waves("changes = [{ wave = 1, cells = [[1, 4], [2, 5], [1, 6]], becomes = 'O' }]"),
            "after this change, gate 1 has no route",
        ),
    ] {
        let problems = Stage::on("range")
            .set(table, &keys)
            .sources
            .load()
            .map(drop)
            .expect_err(&keys);
        assert!(problems.to_string().contains(cause), "{keys}:\n{problems}");
    }
}

#[test]
fn a_key_or_a_word_that_can_have_no_effect_gets_a_warning() {
    let pulse =
        "name = 'P'\ncost = 1\nfire_range = 3\nfire_interval = 1\nturn_speed = 9\npulse.damage = 1";
    let stage = || Stage::on("lane");
    for (stage, warning) in [
        (
            stage().file("turrets/p.toml", pulse),
            "`turn_speed` means nothing to a pulse",
        ),
        (
            stage().set("enemies.walker", "resistances.fier = 1"),
            "nothing deals the damage type `fier`",
        ),
        (
            stage().set("turrets.probe.projectile", "against.boss = 2"),
            "no enemy has the tag `boss`",
        ),
        (
            stage().set(
                "levels.lane",
                "modifiers = [{ stat = 'damage', only = ['prob'] }]",
            ),
            "id or tag `prob`",
        ),
        (
            stage().set("enemies.walker", "abilities = [{ kind = 'stealth' }]"),
            "can detect `walker`",
        ),
        (
            stage().set("enemies.walker", "resistances.physical = 1"),
            "can hit `walker`",
        ),
    ] {
        let warnings = stage.config().warnings(|_| true);
        assert!(
            warnings.iter().any(|found| found.message.contains(warning)),
            "{warning}: {warnings:?}"
        );
    }
}
