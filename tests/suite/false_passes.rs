//! `test` passes only a scenario that was played as written and checked, and names what it skips.

use tempfile::TempDir;

use crate::kit::{root, run, said, write};

const PASSES: &str = "level = 'outpost'\nseconds = 0\nexpect.ticks = 0";
const FAILS: &str = "level = 'outpost'\nseconds = 0\nexpect.ticks = 1";

#[track_caller]
fn assert_tested(text: &str, status: i32, words: &str) {
    let folder = TempDir::new().unwrap();
    let config = root("tests/acceptance/config");
    write(
        folder.path(),
        "case.toml",
        format!("config = {config:?}\nlevel = 'lane'\n{text}"),
    );
    let output = said(run(folder.path(), "test case.toml").code(status));
    assert!(output.contains(words), "{output}");
}

#[test]
fn a_scenario_that_expects_nothing_does_not_pass() {
    assert_tested("seconds = 1", 2, "expects nothing");
    assert_tested("seconds = 1\n[expect]", 2, "expects nothing");
}

#[test]
fn a_command_that_is_never_given_does_not_pass() {
    let stopped = |at| {
        format!("seconds = 1\nexpect.refused = 0\ncommands = [{{ at = {at}, do = 'hold_fire' }}]")
    };
    assert_tested(&stopped(0.98), 0, "1 passed");
    assert_tested(&stopped(1.0), 2, "case.toml:5");
    assert_tested(&stopped(5.0), 2, "never given");
    let lost = "set.levels.lane.lives = 1\nexpect.outcome = 'defeat'\n\
        commands = [{ at = 0, do = 'next_wave' }, { at = 99, do = 'hold_fire' }]";
    assert_tested(lost, 1, "\"hold_fire\" at 99.00 s was never given");
}

#[test]
fn a_refused_command_passes_only_if_it_is_expected() {
    let case =
        "seconds = 1\ncommands = [{ at = 0.5, do = 'sell', cell = [1, 1] }]\nexpect.lives = 20";
    assert_tested(case, 1, "There is no turret here");
    assert_tested(&format!("{case}\nexpect.refused = 1"), 0, "1 passed");
    assert_tested(
        &format!("{case}\nexpect.refused = {{ max = 2 }}"),
        0,
        "1 passed",
    );
    assert_tested(
        &format!("{case}\nexpect.refused = 0"),
        1,
        "expected 0, actual 1",
    );
}

#[test]
fn a_scenario_is_found_whatever_it_or_its_folder_is_called() {
    for path in [
        "config/case.toml",
        "levels/case.toml",
        "#12 fails.toml",
        "~1.TOML",
        "game.toml",
    ] {
        let folder = TempDir::new().unwrap();
        write(folder.path(), "cases/good.toml", PASSES);
        write(&folder.path().join("cases"), path, FAILS);
        let output = said(run(folder.path(), "test cases").code(1));
        assert!(output.contains(&format!("FAILED cases/{path}")), "{output}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_broken_one_is_an_error() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    let link = |target, name| std::os::unix::fs::symlink(target, here.join(name)).unwrap();
    write(here, "cases/good.toml", PASSES);
    write(here, "elsewhere/bad.toml", FAILS);
    link("../elsewhere", "cases/linked");
    link(".", "cases/loop");
    link("someone@somewhere.1", "cases/.#good.toml");
    let output = said(run(here, "test cases").code(1));
    for words in [
        "FAILED cases/linked/bad.toml",
        "skip   cases/loop",
        "1 passed, 1 failed",
    ] {
        assert!(output.contains(words), "{output}");
    }
    link("../moved", "cases/gone");
    assert!(said(run(here, "test cases").code(2)).contains("cases/gone"));
}

#[test]
fn all_that_is_skipped_is_named() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    run(here, "init cases/mine").success();
    assert!(said(run(here, "test cases").code(2)).contains("there is no scenario"));
    write(here, "cases/good.toml", PASSES);
    write(here, "cases/bad.toml.txt", FAILS);
    write(here, "cases/.old/bad.toml", FAILS);
    let output = said(run(here, "test cases").success());
    let skipped: Vec<_> = output
        .lines()
        .filter_map(|line| line.strip_prefix("skip   cases/"))
        .collect();
    assert_eq!(
        skipped,
        [
            ".old (hidden)",
            "bad.toml.txt (not a .toml file)",
            "mine (a config folder)"
        ]
    );
}

#[test]
fn every_shipped_scenario_passes() {
    run(&root(""), "test scenarios/show scenarios/frames").success();
}
