//! The scenarios under `tests/acceptance`, and one match in several processes, through the real
//! command line.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use enfilade::{
    balance::Scenario,
    config::{Source, Sources},
};

use crate::kit::{root, write};

#[test]
fn every_acceptance_scenario_passes() {
    for (folder, count) in [("core", 17), ("arsenal", 9), ("faults", 8)] {
        let scenarios = Source::list(&root("tests/acceptance").join(folder)).unwrap();
        assert_eq!(scenarios.len(), count);
        for scenario in scenarios {
            cargo_bin_cmd!()
                .arg("test")
                .arg(scenario)
                .assert()
                .success();
        }
    }
}

const BUSY: &str = "
level = 'yard'
seconds = 12
turrets = [{ kind = 'probe', cell = [4, 4] }, { kind = 'returner', cell = [8, 8] }]
commands = [
    { at = 0, do = 'next_wave' },
    { at = 0.1, do = 'portal', color = 'blue', toward = [9, 2] },
    { at = 0.2, do = 'build', kind = 'lobber', cell = [9, 9] },
    { at = 0.5, do = 'sling', pull = [-1, -1] },
    { at = 1, do = 'shoot', toward = [12, 19], seconds = 3 },
    { at = 1, do = 'move', direction = [0.3, -1] },
    { at = 6, do = 'sell', cell = [8, 8] },
]
portals = [{ color = 'orange', at = [31, 2], facing = 180 }]
[set]
'portals.width' = 1.8
'turrets.probe.recoil.kick' = [1, 5, 1]
'enemies.walker.health' = 6
'levels.yard.waves' = [{ groups = [{ enemy = 'walker', count = 40, interval = 0.25 }] }]
";

#[test]
fn one_seed_and_one_list_of_commands_give_the_same_bytes_in_separate_processes() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(
        folder.path(),
        "busy.toml",
        format!(
            "config = '{}'{BUSY}",
            root("tests/acceptance/config").display()
        ),
    );
    let run = |seed: &str| {
        let mut command = cargo_bin_cmd!();
        let trace = folder.path().join("trace");
        command
            .args(["simulate", "--json", "--seed", seed, "--scenario"])
            .arg(&path)
            .arg("--trace")
            .arg(&trace);
        (
            String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap(),
            fs::read(trace).unwrap(),
        )
    };
    let first = run("1");
    let again = run("1");
    let other = run("2");
    assert!(first == again && first.1 != other.1);

    let here = Scenario::load(&path, &Sources::built_in())
        .unwrap()
        .start()
        .unwrap()
        .finish(Some(12.0))
        .report();
    assert!(
        here.teleports > 0 && here.enemies["walker"].killed > 0,
        "{here:?}"
    );
    assert!(first.0.contains(&here.hash) && !other.0.contains(&here.hash));
}
