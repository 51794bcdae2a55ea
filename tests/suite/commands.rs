//! `simulate` and `test`, as CI calls them.

use std::{collections::BTreeMap, fs, path::Path, process::Stdio};

use assert_cmd::{
    Command,
    assert::Assert,
    cargo::{cargo_bin, cargo_bin_cmd},
};
use serde_json::Value;

use crate::kit::{root, said, write};

/// The command line, on the acceptance config.
fn enfilade(arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!();
    command
        .arg("--config")
        .arg(root("tests/acceptance/config"))
        .args(arguments.split(' '));
    command
}

fn report(command: &mut Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

fn test_of(folder: &Path, text: &str) -> Assert {
    enfilade("test")
        .arg(write(
            folder,
            "case.toml",
            format!("level = 'lane'\nseconds = 1\n{text}"),
        ))
        .assert()
}

#[test]
fn flags_win_over_a_scenario_and_its_config() {
    let folder = tempfile::tempdir().unwrap();
    let level = |credits: u32| format!("name = 'Own'\ncredits = {credits}\nlives = 5\nmap = '1HC'");
    write(folder.path(), "own/levels/own.toml", level(1));
    write(folder.path(), "flag/levels/own.toml", level(2));
    let scenario = write(
        folder.path(),
        "case.toml",
        "config = 'own'\nlevel = 'own'\nseed = 3\nseconds = 2\nset.levels.own.lives = 6",
    );
    let run = |flags: &[&str]| {
        let report = report(
            cargo_bin_cmd!()
                .current_dir(folder.path())
                .args(["simulate", "--scenario"])
                .arg(&scenario)
                .args(flags),
        );
        ["seed", "ticks", "credits", "lives"].map(|key| report[key].as_u64().unwrap())
    };
    assert_eq!(run(&[]), [3, 120, 1, 6]);
    assert_eq!(
        run(&[
            "--seed",
            "4",
            "--seconds",
            "0.5",
            "--config",
            "flag",
            "--set",
            "levels.own.lives=7"
        ]),
        [4, 30, 2, 7]
    );
}

#[test]
fn config_flags_count_on_both_sides_of_the_command() {
    let report = report(&mut enfilade(
        "--set levels.lane.lives=3 simulate lane --seconds 0 --set levels.lane.credits=4",
    ));
    assert_eq!(
        (&report["lives"], &report["credits"]),
        (&3.into(), &4.into())
    );
}

#[test]
fn a_match_that_would_never_end_stops_and_says_why() {
    assert!(
        said(enfilade("simulate range").assert().success())
            .contains("a level with no waves never ends")
    );
    assert!(
        said(enfilade("simulate lane").assert().success()).contains("nobody called the first wave")
    );
}

#[test]
fn the_trace_agrees_with_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("trace.jsonl");
    let setup = "level = 'lane'\nbot = 'idle'\nturrets = [{ kind = 'probe', cell = [5, 1] }]";
    let scenario = write(
        folder.path(),
        "case.toml",
        format!("{setup}\ncommands = [{{ at = 0.5, do = 'sell', cell = [0, 0] }}]"),
    );
    let report = report(
        enfilade("simulate --set turrets.probe.turn_speed=720 --trace")
            .arg(&trace)
            .arg("--scenario")
            .arg(scenario),
    );
    let mut counts = BTreeMap::<String, u64>::new();
    let text = fs::read_to_string(trace).unwrap();
    for line in text
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        assert!(line["event"] != "refused" || line["tick"] == 30);
        *counts
            .entry(line["event"].as_str().unwrap().into())
            .or_default() += 1;
    }
    assert_eq!(
        ["wave", "spawn", "leak", "refused"].map(|event| counts[event]),
        [2, 8, 8, 1]
    );
    assert_eq!(
        counts.get("shot").copied().unwrap_or(0),
        report["projectiles"]["fired"]
    );
}

#[test]
fn a_resumed_match_gives_the_same_report() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("half.save");
    enfilade("simulate lane --bot idle --seconds 2 --save")
        .arg(&save)
        .assert()
        .success();
    assert_eq!(
        report(cargo_bin_cmd!().args(["simulate", "--resume"]).arg(&save)),
        report(&mut enfilade("simulate lane --bot idle"))
    );
}

#[test]
fn a_failed_expectation_shows_expected_and_actual_and_exits_1() {
    let folder = tempfile::tempdir().unwrap();
    test_of(
        folder.path(),
        "[expect]\nlives = 20.0\nturrets.probe.shots = 0\nticks = { min = 60, max = 60 }",
    )
    .success();
    let output = said(
        test_of(
            folder.path(),
            "[expect]\nlives = { max = 19 }\n'turrets.probe.first_shot' = { min = 0 }",
        )
        .code(1),
    );
    assert!(
        output.contains("lives: expected at most 19, actual 20"),
        "{output}"
    );
    assert!(
        output.contains("turrets.probe.first_shot: expected at least 0, actual null"),
        "{output}"
    );
}

#[test]
fn a_mistake_in_a_scenario_is_quoted_with_its_line_and_exits_2() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        (
            "expect.'turrets.prob.shots' = 1",
            "did you mean `turrets.probe.shots`",
        ),
        ("expect.outcome = 'win'", "unknown outcome `win`"),
        ("expect.lives = { min = 2, max = 1 }", "not above its `max`"),
        ("expect.lives = { min = 2, mx = 3 }", "did you mean `max`"),
        ("expect.lives = 'many'", "must be a number"),
        (
            "commands = [{ at = 0, do = 'bild' }]",
            "did you mean `build`",
        ),
        (
            "commands = [{ at = 0, do = 'build', kind = 'prob', cell = [1, 1] }]",
            "did you mean `probe`",
        ),
        (
            "turrets = [{ kind = 'probe', cell = [0, 0] }]",
            "nothing can be built here",
        ),
        ("set.'hero.sped' = 1", "did you mean `speed`"),
        ("bot = 'expert:only=prob'", "did you mean `probe`"),
        ("config = 'nowhere'", "there is no folder"),
    ];
    for (line, cause) in cases {
        let output = said(test_of(folder.path(), line).code(2));
        assert!(
            output.contains("case.toml:3") && output.contains(line) && output.contains(cause),
            "{output}"
        );
    }
}

#[test]
fn a_folder_with_no_scenario_does_not_pass() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        said(enfilade("test").arg(folder.path()).assert().code(2)).contains("there is no scenario")
    );
}

#[test]
fn a_closed_pipe_does_no_harm() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(cargo_bin!());
    let output = command
        .args(["simulate", "outpost", "--seconds", "1"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.as_slice()),
        (Some(0), &[][..])
    );
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let help = said(cargo_bin_cmd!().arg("--help").assert().success());
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(commands.contains(&"simulate"));
    let completions = said(
        cargo_bin_cmd!()
            .args(["completions", "fish"])
            .assert()
            .success(),
    );
    for name in commands {
        assert!(
            said(cargo_bin_cmd!().args([name, "--help"]).assert().success())
                .contains(&format!("  enfilade {name}")),
            "{name}"
        );
        assert!(completions.contains(&format!("\"{name}\"")), "{name}");
    }
    assert_eq!(
        said(cargo_bin_cmd!().arg("--version").assert().success()).trim(),
        concat!("enfilade ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
#[ignore = "needs a second build: scripts/test makes one, and names it in ENFILADE_HEADLESS"]
fn the_builds_with_and_without_the_window_play_the_same_match() {
    let headless = std::env::var_os("ENFILADE_HEADLESS").unwrap();
    assert_ne!(
        fs::metadata(&headless).unwrap().len(),
        fs::metadata(cargo_bin!()).unwrap().len()
    );
    let config = enfilade::config::Sources::built_in().load().unwrap();
    for level in config.levels.keys() {
        let arguments = ["simulate", level, "--bot", "expert", "--seconds", "120"];
        assert_eq!(
            report(Command::new(&headless).args(arguments)),
            report(cargo_bin_cmd!().args(arguments)),
            "{level}"
        );
    }
}
