//! `compare` with a bound: what it plays, what it passes and what it fails.

use std::fs;

use serde_json::{Value, json};

use crate::{
    kit::{root, write},
    study_kit::{Bench, LEVEL, assert_refused, number, row, stdout},
};

/// Every match differs, and no gun is better.
const HARMLESS: &str = "--set 'turrets.left.recoil.kick=[0,-4,0]'";

impl Bench {
    /// The verdict of a whole command line, whose exit status must agree with it.
    fn verdict(&self, line: &str) -> Value {
        let run = self.shell(&format!("enfilade compare {line} --json"));
        let output = run.get_output();
        let verdict: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        run.code(i32::from(verdict["passed"] == false));
        verdict
    }

    fn gate(&self, flags: &str) -> Value {
        self.verdict(&format!(
            "--config own --level lane --max-win-shift 15 {flags}"
        ))
    }

    /// Makes `before` and `after`, each a full copy of the built-in config.
    fn with_copies(self) -> Self {
        self.shell("enfilade init before && enfilade init after")
            .success();
        self
    }
}

/// The subject and measure of each check with this status.
fn checks(verdict: &Value, status: &str) -> Vec<String> {
    let checks = verdict["checks"].as_array().unwrap().iter();
    let name = |check: &Value| {
        ["subject", "measure"]
            .map(|key| check[key].as_str().unwrap())
            .join(": ")
    };
    checks
        .filter(|check| check["status"] == status)
        .map(name)
        .collect()
}

#[test]
fn a_collapse_on_few_seeds_gets_more_seeds_and_fails() {
    let bench = Bench::new();
    // Sixteen enemies leak, so idle always wins with 17 lives and never with 16.
    write(
        bench.0.path(),
        "own/levels/lane.toml",
        LEVEL.replace("lives = 10", "lives = 17"),
    );
    let verdict = bench.gate("--bot idle --seeds 2 --difficulty normal --set levels.lane.lives=16");
    assert!(checks(&verdict, "past_bound").contains(&"lane, idle: win_rate".into()));
    assert!(number(&verdict["pairs"]) > 2.0);
}

#[test]
fn lives_and_waves_are_guarded_where_the_win_rate_cannot_move() {
    let bench = Bench::new();
    // Idle wins with 36 - 16 = 20 lives left, and with 14 more enemies it wins with 6.
    write(
        bench.0.path(),
        "own/levels/lane.toml",
        LEVEL.replace("lives = 10", "lives = 36"),
    );
    let verdict =
        bench.gate("--bot idle --difficulty normal --set levels.lane.waves.1.groups.0.count=26");
    assert_eq!(checks(&verdict, "past_bound"), ["lane, idle: lives"]);
    let lives = row(&verdict["checks"], &[("measure", "lives")]);
    assert_eq!([&lives["before"], &lives["after"]], [20.0, 6.0]);
    // With ten lives it loses in the second wave, and with a longer first wave in the first.
    let verdict = Bench::new()
        .gate("--bot idle --difficulty normal --set levels.lane.waves.0.groups.0.count=10");
    assert_eq!(checks(&verdict, "past_bound"), ["lane, idle: waves"]);
}

#[test]
fn an_endless_level_is_played_and_held_to_its_waves() {
    let bench = Bench::new();
    write(
        bench.0.path(),
        "own/levels/lane.toml",
        LEVEL.replace("lives = 10", "lives = 40\nendless.growth = 1.1"),
    );
    let verdict = bench.verdict(
        "--config own --bot idle --difficulty normal --max-win-shift 15 --set levels.lane.lives=10",
    );
    assert_eq!(checks(&verdict, "past_bound"), ["lane, idle: waves"]);
}

#[test]
fn a_harmless_change_passes_once_enough_seeds_rule_out_the_bound_and_not_before() {
    let bench = Bench::new();
    let flags = format!("--bot novice --seeds 4 --difficulty normal {HARMLESS}");
    let verdict = bench.gate(&flags);
    assert_eq!(verdict["passed"], true);
    // Even with no pair differing, a change in 15% of them stays likelier than 2.5% for 22 seeds.
    assert!(number(&verdict["pairs"]) > 22.0);
    let cut_short = bench.run(&format!(
        "compare {flags} --max-win-shift 15 --max-seeds 20"
    ));
    let said = stdout(cut_short.code(1));
    assert!(
        said.starts_with("Failed: cannot tell") && said.contains("--max-seeds"),
        "{said}"
    );
}

#[test]
fn a_change_to_one_difficulty_is_played_there_and_nowhere_else() {
    let verdict = Bench::new().gate("--bot novice --set difficulties.easy.health=50");
    assert_eq!(verdict["scope"]["difficulties"], json!(["easy"]));
    assert!(checks(&verdict, "past_bound").contains(&"lane on easy, novice: win_rate".into()));
}

#[test]
fn a_level_that_loses_its_waves_fails_whether_or_not_it_is_named() {
    let bench = Bench::new();
    for level in ["", "--level lane"] {
        let flags =
            format!("--config own {level} --bot idle --seeds 1 --set 'levels.lane.waves=[]'");
        let verdict = bench.verdict(&format!("{flags} --max-win-shift 15"));
        assert_eq!(verdict["passed"], false);
        assert_eq!(
            verdict["scope"]["one_sided"],
            json!(["The level lane has waves only before the change."])
        );
        // The side that has waves is still played, and idle clears the first.
        let waves = row(&verdict["unpaired"], &[("measure", "waves")]);
        assert_eq!(
            [&waves["before"], &waves["after"]],
            [&json!(1.0), &Value::Null]
        );
        assert_eq!(
            bench.verdict(&format!("{flags} --max-win-shift 100"))["passed"],
            true
        );
    }
}

#[test]
fn the_built_in_config_does_not_hide_what_one_full_copy_lacks() {
    let quick = "--bot idle --seeds 1 --seconds 1 --max-win-shift 15";
    for (edit, thing) in [
        ("rm before/levels/outpost.toml", "level outpost"),
        ("rm before/turrets/mortar.toml", "turret mortar"),
        ("sed -i '/^hard =/d' before/game.toml", "difficulty hard"),
    ] {
        let bench = Bench::new().with_copies();
        bench.shell(edit).success();
        for (folders, when) in [
            ("before after", "after"),
            ("after before", "before"),
            ("before", "after"),
        ] {
            let verdict = bench.verdict(&format!("{folders} {quick}"));
            assert_eq!(verdict["passed"], false);
            assert_eq!(
                verdict["scope"]["one_sided"],
                json!([format!("The {thing} exists only {when} the change.")])
            );
            assert!(number(&verdict["pairs"]) > 0.0);
        }
    }
}

#[test]
fn a_folder_of_a_few_files_still_has_its_gaps_filled() {
    let bench = Bench::new().with_copies();
    // An enemy that the levels still send is not gone.
    let setup = "mkdir -p few/levels && cp before/levels/outpost.toml few/levels && rm after/enemies/grunt.toml";
    bench.shell(setup).success();
    let quick = "--bot idle --seeds 1 --seconds 1 --max-win-shift 0";
    for folder in ["few", "after"] {
        let verdict = bench.verdict(&format!("before {folder} {quick}"));
        assert_eq!(
            [&verdict["passed"], &verdict["edits"]],
            [&json!(true), &json!([])]
        );
    }
    assert_eq!(
        bench.verdict(&format!("before few {quick} --full-copies"))["passed"],
        false
    );
}

#[test]
fn only_the_levels_that_an_edit_can_reach_are_played() {
    let bench = Bench::new();
    let file = |path: &str, text: &str| drop(write(&bench.0.path().join("own"), path, text));
    let enemy = "name = 'E'\nhealth = 30\nspeed = 4\nradius = 0.5";
    file("enemies/young.toml", enemy);
    file("enemies/unused.toml", enemy);
    file(
        "enemies/parent.toml",
        &format!("{enemy}\nsplit = {{ enemy = 'young', count = 1 }}"),
    );
    file(
        "levels/nest.toml",
        &LEVEL
            .replace("target", "parent")
            .replace("order = 1", "order = 900"),
    );
    let played = |edit: &str| {
        let flags = "--config own --level lane,nest --bot idle --seeds 1 --seconds 1";
        bench.verdict(&format!("{flags} --set {edit}"))["scope"]["levels"].clone()
    };
    for (edit, levels) in [
        ("levels.lane.credits=1", &["lane"][..]),
        ("enemies.target.health=1", &["lane"]),
        ("enemies.young.health=1", &["nest"]),
        ("enemies.unused.health=1", &[]),
        ("turrets.left.cost=1", &["lane", "nest"]),
        ("turrets.sentry.cost=1", &[]),
        ("turrets.sentry.unlock=900", &["nest"]),
        ("turrets.left.name=Other", &[]),
        ("levels.lane.description=Other", &[]),
        ("economy.wave_delay=1", &["lane", "nest"]),
        ("difficulty=hard", &["lane", "nest"]),
    ] {
        assert_eq!(played(edit), json!(levels), "{edit}");
    }
    let verdict = bench.gate("--set levels.nest.credits=1");
    assert_eq!(verdict["scope"]["left_out"], json!(["level nest"]));
    assert_eq!(verdict["pairs"], 0);
    assert_refused(
        bench.run("compare --difficulty hart"),
        "did you mean `hard`?",
    );
}

/// Guards the reasons for playing nothing against a change to the rules or the bots.
#[test]
fn an_edit_that_is_said_to_touch_nothing_changes_no_match() {
    let bench = Bench::new();
    let edits = [
        "turrets.sentry.projectile.damage=900",
        "turrets.sentry.fire_range=3",
        "turrets.sentry.cost=1",
        "turrets.left.name=Other",
        "enemies.grunt.radius=0.1",
        "enemies.grunt.speed=20",
        "difficulties.hard.health=9",
        "camera.zoom=2",
        "camera.offset=[5,6,0]",
        "stars.two=0.1",
    ];
    let edits: String = edits.map(|edit| format!(" --set '{edit}'")).concat();
    assert_eq!(
        bench.gate(&format!("--difficulty normal {edits}"))["pairs"],
        0
    );
    let [plain, edited] =
        ["", &edits].map(|edits| bench.json(&format!("balance --seeds 3 {edits}")));
    for table in ["results", "waves", "matchups", "cells"] {
        assert_eq!(plain[table], edited[table]);
    }
}

#[test]
fn an_edited_turret_that_the_novice_never_builds_fails_the_gate() {
    let bench = Bench::new();
    bench
        .shell("sed -i 's/cost = 50/cost = 5000/' own/turrets/left.toml")
        .success();
    let flags = "--difficulty normal --set turrets.left.projectile.damage=900";
    let verdict = bench.gate(&format!("--bot novice {flags}"));
    assert_eq!(
        [&verdict["passed"], &verdict["unbuilt"]],
        [&json!(false), &json!(["left"])]
    );
}

#[test]
fn max_change_sees_a_turret_that_is_no_longer_bought() {
    let flags = "--config own --level lane --bot novice --difficulty normal --max-change 20";
    let verdict = Bench::new().verdict(&format!("{flags} --set turrets.left.cost=5000"));
    assert!(checks(&verdict, "past_bound").contains(&"Left, novice: turrets.left.use_rate".into()));
}

#[test]
fn shards_merge_into_the_bytes_of_one_run_wherever_the_bound_is_given() {
    let bound = "--max-win-shift 15 --max-change 90";
    // The second edit turns each of idle's losses into a win.
    for edit in [HARMLESS, "--set levels.lane.lives=30"] {
        let bench = Bench::new();
        write(
            bench.0.path(),
            "own/levels/lane.toml",
            LEVEL
                .replace("count = 12", "count = 1")
                .replace("lives = 10", "lives = 3"),
        );
        let plan = format!(
            "--config own --level lane --bot novice,idle --difficulty easy,normal --seeds 15 --max-seeds 45 {edit}"
        );
        let whole = bench.verdict(&format!("{plan} {bound}"));
        assert_eq!(whole["passed"], edit == HARMLESS);
        assert!(number(&whole["pairs"]) > 4.0 * 15.0);
        for (in_shards, in_merge) in [(bound, ""), ("", bound), ("--max-win-shift 50", bound)] {
            for shard in 1..=3 {
                bench
                    .shell(&format!(
                        "enfilade compare {plan} {in_shards} --shard {shard}/3"
                    ))
                    .success();
            }
            assert_eq!(
                bench.verdict(&format!("--merge {in_merge}")).to_string(),
                whole.to_string()
            );
        }
    }
}

#[test]
fn the_shipped_workflow_fails_when_the_lives_fall_and_passes_a_new_name() {
    let workflow = fs::read_to_string(root(".github/workflows/ci.yml")).unwrap();
    let commands = workflow
        .lines()
        .filter_map(|line| line.split_once("./enfilade compare"));
    let commands: Vec<&str> = commands.map(|(_, arguments)| arguments).collect();
    assert_eq!(commands.len(), 2);
    let bound = workflow
        .lines()
        .find(|line| line.contains("BOUND:"))
        .unwrap();
    let bound = bound
        .rsplit_once("|| ")
        .unwrap()
        .1
        .trim_end_matches([' ', '}']);
    // The expert always wins here, and takes all of its lives with it.
    for (edit, status) in [("s/^lives = 20/lives = 6/", 1), ("s/Lane/Road/", 0)] {
        let bench = Bench::new();
        write(
            bench.0.path(),
            "own/levels/lane.toml",
            LEVEL
                .replace("lives = 10", "lives = 20")
                .replace("credits = 200", "credits = 900"),
        );
        let script = format!(
            "set -eo pipefail; mkdir before after; cp -r own before/config; cp -r own after/config
             sed -i '{edit}' after/config/levels/lane.toml
             BOUND={bound} SHARD=1/1 GITHUB_STEP_SUMMARY=summary.md
             enfilade compare {}
             enfilade compare {}",
            commands[0], commands[1]
        );
        bench.shell(&script).code(status);
        assert_eq!(
            bench.read("summary.md").contains("Past the bound"),
            status == 1
        );
    }
}
