//! A mistake in a config is refused with its file, its line and its cause.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use enfilade::config::{Override, Problem, Problems};

use crate::kit::{Stage, root, write};

const PROBE: &str = "turrets/probe.toml";
const LOBBER: &str = "turrets/lobber.toml";
const WALKER: &str = "enemies/walker.toml";
const LANE: &str = "levels/lane.toml";

fn changed(file: &str, from: &str, to: &str) -> String {
    let text = fs::read_to_string(root("tests/acceptance/config").join(file)).unwrap();
    assert!(text.contains(from), "{file} has no {from}");
    text.replacen(from, to, 1)
}

fn problems(stage: Stage) -> Vec<Problem> {
    let Problems(problems) = stage
        .sources
        .load()
        .map(drop)
        .expect_err("it must be refused");
    problems
}

/// The change must give one problem, at the line that holds `quoted`, whose words include `cause`.
#[track_caller]
fn assert_refused(file: &str, from: &str, to: &str, quoted: &str, cause: &str) {
    let text = changed(file, from, to);
    let [problem] = &problems(Stage::on("lane").file(file, &text))[..] else {
        panic!("{to} gives more than one problem")
    };
    let line = 1 + text.lines().position(|line| line.contains(quoted)).unwrap();
    let shown = problem.to_string();
    assert!(
        [&format!("{file}:{line}:"), quoted, cause]
            .iter()
            .all(|part| shown.contains(part)),
        "{to}:\n{shown}"
    );
}

#[test]
fn a_number_that_makes_no_sense_is_refused_where_it_stands() {
    for (file, from, to, cause) in [
        (WALKER, "radius = 0.5", "radius = -0.5", "at least"),
        (WALKER, "health = 100000.0", "health = 0", "at least"),
        (WALKER, "speed = 6.0", "speed = nan", "a number"),
        (WALKER, "speed = 6.0", "speed = inf", "at most"),
        (WALKER, "bounty = 5", "bounty = -5", "at least 0"),
        (WALKER, "bounty = 5", "bounty = 2.5", "a whole number"),
        (WALKER, "bounty = 5", "bounty = '5'", "not the text"),
        (
            PROBE,
            "fire_interval = 0.1",
            "fire_interval = 0",
            "at least",
        ),
        (PROBE, "scan_range = 30.0", "scan_range = -1", "at least 0"),
        (PROBE, "speed = 100.0", "speed = 0", "at least"),
        (PROBE, "lifetime = 2.0", "lifetime = -2", "at least"),
        (PROBE, "lifetime = 2.0", "count = 0", "at least 1"),
        (
            PROBE,
            "kick = [0.0, 0.0, 0.0]",
            "kick = [0.0, 1.0]",
            "a list of 3",
        ),
        (LOBBER, "splash = 1.0", "splash = -1", "at least 0"),
        (LOBBER, "angle = 60.0", "angle = 90", "at most 89"),
        (LANE, "lives = 20", "lives = 0", "at least 1"),
        (LANE, "count = 3", "count = 1_000_001", "at most 1000000"),
        (LANE, "delay = 2.0", "delay = -2", "at least 0"),
    ] {
        assert_refused(file, from, to, to, cause);
    }
}

#[test]
fn an_unknown_key_word_or_id_names_the_nearest_valid_one() {
    for (file, from, to, meant) in [
        (PROBE, "turn_speed", "turnspeed", "turn_speed"),
        (PROBE, "[recoil]", "[recoyl]", "recoil"),
        (PROBE, "\"nearest\"", "\"Nearst\"", "nearest"),
        (PROBE, "\"linear\"", "\"lineal\"", "linear"),
        (PROBE, "\"linear\"", "\"ｌｉｎｅａｒ\"", "linear"),
        (
            LANE,
            "\"walker\", count = 4",
            "\"wlaker\", count = 4",
            "walker",
        ),
        (LANE, "start = 3.0", "strat = 3.0", "start"),
        (
            WALKER,
            "bounty = 5",
            "split = { enemy = 'dumy', count = 2 }",
            "dummy",
        ),
    ] {
        assert_refused(file, from, to, to, &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn a_shell_that_cannot_reach_is_refused() {
    assert_refused(
        LOBBER,
        "angle = 60.0",
        "angle = 45\nspeed = 7",
        "speed = 7",
        "lands 5.8 m away",
    );
    // 25 m away and 1 m down at 60° is a fall of 44.3 m from the line of the barrel.
    assert_refused(
        LOBBER,
        "lifetime = 6.0",
        "lifetime = 2.9",
        "lifetime = 2.9",
        "takes 3.01 s",
    );
    assert_refused(
        PROBE,
        "speed = 100.0\n",
        "",
        "[projectile]",
        "`speed` is missing",
    );
}

#[test]
fn a_splitter_that_never_ends_is_refused() {
    assert_refused(
        WALKER,
        "bounty = 5",
        "split = { enemy = 'walker', count = 1 }",
        "split",
        "for ever",
    );
    let summons = "phases = [{ below = 0.5, summon = { enemy = 'walker', count = 1 } }]";
    assert_refused(WALKER, "bounty = 5", summons, "summon", "for ever");
    let family = |young, count| {
        let stage = Stage::on("lane").kind("a", "split = { enemy = 'b', count = 200 }");
        problems(stage.kind(
            "b",
            &format!("split = {{ enemy = '{young}', count = {count} }}"),
        ))[0]
            .message
            .clone()
    };
    assert!(
        family("a", 1).contains("for ever")
            && family("dummy", 50).contains("becomes 10200 enemies")
    );
}

#[test]
fn a_fault_in_a_map_is_shown_on_its_row() {
    for (from, to, quoted, cause) in [
        ("#H.........#", "#H........#", "#H........#", "ragged"),
        ("############\n#H", "###########=#\n#H", "#=#", "ragged"),
        (
            "#H.........#",
            "#H...X.....#",
            "#H...X",
            "unknown map character 'X' at cell [5, 1]",
        ),
        ("#1........C#", "#1...H....C#", "#1...H", "second hero"),
        (
            "#1........C#",
            "#1...=....C#",
            "#1...=",
            "gate 1 has no route",
        ),
        ("#1........C#", "#1.........#", "map =", "no core"),
        ("gate = 1", "gate = 2", "gate = 2", "no gate 2"),
        (
            "lives = 20",
            "lives = 20\nwalls = [{ from = [3, 3], to = [99, 3] }]",
            "walls",
            "leaves the map",
        ),
        (
            "lives = 20",
            "lives = 20\nwalls = [{ from = [9, 5], to = [9, 9] }]",
            "#1...",
            "no route",
        ),
    ] {
        assert_refused(LANE, from, to, quoted, cause);
    }
}

#[test]
fn a_slip_of_typing_is_named() {
    for (file, from, to, cause) in [
        (WALKER, "radius = 0.5", "radius = 0,5", "decimal comma"),
        (
            LANE,
            "interval = 0.5 }]",
            "interval = 0,5 }]",
            "decimal comma",
        ),
        (WALKER, "\"Walker\"", "“Walker”", "curly quotes"),
        (WALKER, "speed = 6.0", "speed\u{a0}= 6.0", "non-breaking"),
        (PROBE, "kick = [0.0", "kick = [−1.0", "minus sign"),
    ] {
        assert_refused(file, from, to, to, cause);
    }
}

#[test]
fn a_mistake_in_an_upgrade_is_placed_there_and_one_that_it_inherits_is_told_once() {
    let upgrade = "return_speed = 2.0\n[[upgrades]]\nname = 'Two'\ncost = 1\n";
    assert_refused(
        PROBE,
        "return_speed = 2.0",
        &format!("{upgrade}projectile.damage = -1"),
        "damage = -1",
        "at least 0",
    );
    assert_refused(
        PROBE,
        "return_speed = 2.0",
        &upgrade.replace("2.0", "-2.0"),
        "-2.0",
        "at least 0",
    );
    assert_refused(
        PROBE,
        "return_speed = 2.0",
        &format!("{upgrade}tier = 4"),
        "tier = 4",
        "one at a time",
    );
}

#[test]
fn every_problem_in_every_file_is_listed_at_once() {
    let stage = Stage::on("lane")
        .file(WALKER, "name = 'W'\nhealth = -1\nradius = -1")
        .file(PROBE, "name = ");
    let listed = problems(stage.file(LANE, &changed(LANE, "#H.", "#H?")));
    let mut files: Vec<_> = listed
        .iter()
        .map(|problem| problem.place.as_ref().unwrap().file.as_str())
        .collect();
    files.sort_unstable();
    assert_eq!(files, [WALKER, WALKER, WALKER, LANE, PROBE]);
}

#[test]
fn a_mistake_in_an_override_is_blamed_on_the_override() {
    for (set, cause) in [
        ("hero.sped=8", "did you mean `speed`?"),
        ("heor.speed=8", "did you mean `hero`?"),
        ("turets.probe.cost=1", "did you mean `turrets`?"),
        ("turrets.prob.cost=1", "did you mean `probe`?"),
        ("turrets.probe.cost=-1", "at least 0"),
        ("hero.speed=7,5", "decimal comma"),
        ("hero.speed.x=1", "no `x` inside"),
        ("levels.lane.waves.2.delay=1", "this list has 2"),
    ] {
        let mut stage = Stage::on("lane");
        stage.sources.overrides.push(Override::parse(set).unwrap());
        let shown = Problems(problems(stage)).to_string();
        assert!(
            ["--set", set.split('=').next().unwrap(), cause]
                .iter()
                .all(|part| shown.contains(part)),
            "{set}:\n{shown}"
        );
    }
}

#[test]
fn every_command_that_loads_a_bad_config_exits_2_with_the_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        WALKER,
        changed(WALKER, "radius = 0.5", "radius = -0.5"),
    );
    write(
        folder.path(),
        "case.toml",
        "level = 'outpost'\nseconds = 1\nexpect.refused = 0",
    );
    for arguments in ["check", "simulate outpost", "test case.toml"] {
        let run = cargo_bin_cmd!()
            .current_dir(folder.path())
            .args(["--config", "."])
            .args(arguments.split(' '))
            .assert()
            .code(2);
        let said = String::from_utf8_lossy(
            &[&run.get_output().stdout[..], &run.get_output().stderr].concat(),
        )
        .into_owned();
        assert!(
            said.contains("walker.toml:4:") && said.contains("radius = -0.5"),
            "{arguments}: {said}"
        );
    }
}
