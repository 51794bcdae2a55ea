//! `balance`, `compare` and `tune`, as a designer and CI call them.

use enfilade::{
    balance::{
        study::{figure, percent, statistics::Estimate},
        tune::{Parameter, search},
    },
    config::Key,
};
use serde_json::Value;

use crate::{
    kit::{assert_near, write},
    study_kit::{Bench, GUN, assert_refused, number, row, stdout},
};

#[test]
fn an_undefended_level_reports_what_its_file_dictates() {
    let report = Bench::new().json("balance --bot idle --seeds 3 --set levels.lane.lives=20");
    assert_eq!(report["results"][0]["wins"], 3);
    // Four leak and then twelve, a life each, and only the first wave pays.
    let waves: Vec<_> = report["waves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|wave| [&wave["lives"], &wave["credits"]].map(number))
        .collect();
    assert_eq!(waves, [[16.0, 250.0], [4.0, 250.0]]);
    let cells = report["cells"].as_array().unwrap();
    assert!(
        cells.len() >= 9
            && cells
                .iter()
                .all(|cell| cell["row"] == 2 && cell["kills"] == 0.0),
        "{cells:?}"
    );
    assert_eq!(cells[4]["leaks"], 16.0);
    assert_eq!(
        report["findings"][0]["text"],
        "Lane can be won with no turret: the idle bot wins 3 of 3."
    );
}

#[test]
fn a_report_is_the_sum_of_the_matches_that_simulate_plays() {
    let bench = Bench::new();
    let report = bench.json("balance --bot novice --seeds 4 --first-seed 7");
    let simulate = |seed| {
        stdout(bench.shell(&format!(
            "enfilade simulate lane --config own --bot novice --json --seed {seed}"
        )))
    };
    let matches: Vec<Value> = (7..11)
        .map(|seed| serde_json::from_str(&simulate(seed)).unwrap())
        .collect();
    let total = |path: &str| {
        matches
            .iter()
            .filter_map(|report| report.pointer(path)?.as_f64())
            .sum::<f64>()
    };
    assert_eq!(
        report["results"][0]["wins"],
        matches
            .iter()
            .filter(|report| report["outcome"] == "victory")
            .count()
    );
    assert_near(
        number(&report["results"][0]["lives"]["value"]),
        total("/lives") / 4.0,
        1e-6,
    );
    assert_near(
        number(&row(&report["matchups"], &[("turret", "left")])["damage"]),
        total("/turrets/left/damage"),
        1e-5,
    );
    let kills: f64 = report["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| number(&cell["kills"]))
        .sum();
    assert!(kills > 0.0);
    assert_near(kills, total("/enemies/target/killed") / 4.0, 1e-4);
}

#[test]
fn a_turret_with_thrice_the_damage_is_found_too_strong_and_equal_ones_are_not() {
    let bench = Bench::new();
    let findings = |set: &str| {
        bench.json(&format!("balance --bot novice --seeds 16 {set}"))["findings"].to_string()
    };
    assert!(!findings("").contains("looks too"));
    let planted = findings("--set turrets.left.projectile.damage=6");
    assert!(
        planted.contains("Left looks too strong") && planted.contains("Right looks too weak"),
        "{planted}"
    );
}

#[test]
fn shards_spread_by_gnu_parallel_merge_into_the_bytes_of_one_run() {
    let bench = Bench::new();
    let plan = "--config own --level lane --bot novice,hero --seeds 5";
    let whole = stdout(
        bench
            .shell(&format!("enfilade balance {plan} --out whole --jobs 3"))
            .success(),
    );
    // More shards than a pairing has seeds, and of unequal size.
    bench
        .shell(&format!("parallel --will-cite --halt now,fail=1 enfilade balance {plan} --shard {{}}/7 ::: 7 6 5 4 3 2 1"))
        .success();
    assert_eq!(
        stdout(
            bench
                .shell("enfilade balance --merge --out merged")
                .success()
        ),
        whole
    );
    assert_eq!(bench.files("whole").len(), 8);
    assert!(bench.files("merged") == bench.files("whole"));

    let plan = format!("{plan} --set turrets.left.fire_interval=0.2");
    bench.shell(&format!("parallel --will-cite --halt now,fail=1 enfilade compare {plan} --shard {{}}/3 ::: 1 2 3")).success();
    let whole = stdout(
        bench
            .shell(&format!("enfilade compare {plan} --json"))
            .success(),
    );
    assert_eq!(
        stdout(bench.shell("enfilade compare --merge --json").success()),
        whole
    );
}

#[test]
fn a_merge_refuses_shards_that_are_missing_repeated_foreign_or_damaged() {
    let bench = Bench::new();
    let shard = |flags: &str| {
        drop(
            bench
                .run(&format!("balance --bot idle --seeds 2 {flags}"))
                .success(),
        )
    };
    let merge = || bench.shell("enfilade balance --merge");
    shard("--shard 1/3");
    assert_refused(merge(), "lacks 2 of 3 shards: 2/3, 3/3");
    shard("--shard 2/3");
    shard("--shard 3/3 --set enemies.target.health=31");
    assert_refused(merge(), "different runs");
    shard("--shard 3/3");
    merge().success();
    let first = bench.read("shards/balance-1-of-3.json");
    write(bench.0.path(), "shards/balance-copy.json", &first);
    assert_refused(merge(), "second copy of shard 1/3");
    write(
        bench.0.path(),
        "shards/balance-1-of-3.json",
        first.replace("\"wins\":0", "\"wins\":1"),
    );
    assert_refused(merge(), "damaged");
    write(bench.0.path(), "shards/balance-1-of-3.json", &first[..100]);
    assert_refused(merge(), "balance-1-of-3.json is not a shard");
}

#[test]
fn a_name_stays_text_in_html_csv_and_markdown() {
    let bench = Bench::new();
    let names = "--set 'turrets.left.name=<b>=1+1' --set 'turrets.right.name==1+1' --set 'levels.lane.name=</svg><i>|'";
    bench
        .run(&format!("balance --bot novice --seeds 2 {names}"))
        .success();
    let page = bench.read("balance/report.html");
    assert!(page.contains("&lt;b&gt;=1+1") && !page.contains("<b>=1+1") && !page.contains("<i>"));
    assert!(
        !page.contains("<script") && !page.contains("src="),
        "the page needs nothing beside it"
    );
    let table = bench.read("balance/turrets.csv");
    let cells: Vec<_> = csv::Reader::from_reader(table.as_bytes())
        .records()
        .map(|row| row.unwrap()[1].to_owned())
        .collect();
    assert_eq!(cells, ["<b>=1+1", "'=1+1"]);
    let markdown = stdout(
        bench
            .run(&format!(
                "compare --bot novice --seeds 2 --markdown {names}"
            ))
            .success(),
    );
    assert!(
        markdown.contains(r#"| "\<b\>=1+1" |"#) && markdown.contains(r#"\<i\>\|" |"#),
        "{markdown}"
    );
}

#[test]
fn compare_finds_a_planted_fifth_more_damage_and_holds_it_to_the_bound() {
    let bench = Bench::new();
    let planted = "compare --bot novice --seeds 20 --difficulty normal --set turrets.left.projectile.damage=2.4";
    let verdict = bench.json(planted);
    assert_eq!(
        verdict["edits"],
        serde_json::json!([{ "key": "turrets.left.projectile.damage", "before": "2.0", "after": "2.4" }])
    );
    let change = row(
        &verdict["changes"],
        &[("measure", "turrets.left.damage_per_hit")],
    );
    assert_eq!(change["beyond_noise"], true);
    // A little under a fifth, because the last hit on an enemy takes only what is left.
    assert_near(
        number(&change["after"]) / number(&change["before"]),
        1.18,
        0.03,
    );
    let other = row(
        &verdict["changes"],
        &[("measure", "turrets.right.damage_per_hit")],
    );
    assert_near(
        number(&other["after"]) / number(&other["before"]),
        1.0,
        0.03,
    );
    assert!(
        stdout(bench.run(&format!("{planted} --max-change 10")).code(1)).contains("past the bound")
    );
    bench
        .run(&format!("{planted} --max-change 1000 --max-win-shift 100"))
        .success();
}

#[test]
fn compare_tells_no_change_and_noise_from_a_shift_in_win_rate() {
    let bench = Bench::new();
    let strictest = "--bot novice --seeds 12 --max-change 0 --max-win-shift 0";
    assert!(
        stdout(bench.run(&format!("compare own own {strictest}")).success())
            .starts_with("No change: ")
    );
    // The same kick the other way round: every match differs, and no gun is better.
    let mirrored =
        "--set 'turrets.left.recoil.kick=[0,-4,0]' --set 'turrets.right.recoil.kick=[0,-4,0]'";
    let noise = bench.run(&format!("compare --bot novice --seeds 12 {mirrored}"));
    assert!(stdout(noise.success()).starts_with("No change beyond noise"));
    // No number of matches can show that a change is exactly nothing.
    let noise = bench.run(&format!("compare {strictest} {mirrored}"));
    assert!(stdout(noise.code(1)).starts_with("Failed: cannot tell"));
    let rescued =
        "compare --bot idle --seeds 12 --max-seeds 12 --set levels.lane.lives=20 --max-win-shift";
    assert!(stdout(bench.run(&format!("{rescued} 99")).code(1)).contains("+100 points"));
}

#[test]
fn tune_finds_the_value_that_the_rules_dictate_and_prints_the_edit() {
    // Sixteen enemies leak, so 25 lives leave 9.
    let said = stdout(
        Bench::new()
            .run("tune --bot idle --seeds 2 --vary levels.lane.lives=1..60 --target lives=9")
            .success(),
    );
    assert!(
        said.contains("on the fresh seeds 3 to 4")
            && said.contains("lane.toml:4\n- lives = 10\n+ lives = 25\n"),
        "{said}"
    );
}

#[test]
fn tune_fails_when_the_range_cannot_reach_the_target() {
    let said = stdout(
        Bench::new()
            .run("tune --bot idle --seeds 2 --vary levels.lane.lives=1..20 --target lives=9")
            .code(1),
    );
    assert!(said.contains("Try wider ranges"), "{said}");
}

#[test]
fn the_search_turns_each_key_the_way_that_helps_and_leaves_an_idle_one_alone() {
    let parameter = |current| Parameter {
        key: Key::default(),
        current,
        min: 0.0,
        max: 10.0,
        whole: false,
    };
    let parameters = [parameter(5.0), parameter(5.0), parameter(3.0)];
    let mut evaluations = 0;
    let best = search::nearest(&parameters, 3.0, |values| {
        evaluations += 1;
        let value = values[0] - values[1];
        Ok::<_, ()>(Some(Estimate {
            value,
            low: value,
            high: value,
        }))
    });
    assert_eq!(best.unwrap().unwrap().values, [6.5, 3.5, 3.0]);
    assert!(evaluations <= search::max_evaluations(parameters.len()));
}

#[test]
fn bad_plans_are_refused_with_the_cause() {
    let bench = Bench::new();
    for (arguments, cause) in [
        ("balance --level lame", "did you mean `lane`?"),
        ("balance --set 'levels.lane.waves=[]'", "has no waves"),
        ("balance --bot expert:only=lefft", "did you mean `left`?"),
        ("balance --shard 0/2", "I from 1 to N"),
        ("balance --seeds 0", "--seeds"),
        ("balance --out own/game.toml/x", "cannot write"),
        ("compare nowhere", "cannot read nowhere"),
        (
            "tune --target lives=1 --vary levels.lane.live=1..9",
            "did you mean `levels.lane.lives`?",
        ),
        (
            "tune --target lives=1 --vary levels.lane.name=1..9",
            "only a number",
        ),
        (
            "tune --target lives=1 --vary levels.lane.lives=0..9",
            "at least 1",
        ),
        (
            "tune --target lives=1 --vary levels.lane.lives=9..1",
            "MIN below MAX",
        ),
        (
            "tune --target winrate=1 --vary levels.lane.lives=1..9",
            "did you mean `win_rate`?",
        ),
        (
            "tune --target win_rate=50 --vary levels.lane.lives=1..9",
            "from 0 to 1",
        ),
        (
            "tune --target turrets.left.dps=5 --vary levels.lane.lives=1..9 --bot idle --seeds 1",
            "no bot built",
        ),
    ] {
        assert_refused(bench.run(arguments), cause);
    }
}

/// Adds a turret that is the others' equal, apart from these `--set` values.
fn with_third_turret(bench: &Bench, values: &[&str]) -> Value {
    write(
        bench.0.path(),
        "own/turrets/third.toml",
        format!("name = 'Third'\n{GUN}"),
    );
    let sets: String = values
        .iter()
        .map(|value| format!(" --set 'turrets.{value}'"))
        .collect();
    bench.json(&format!(
        "balance --bot novice --seeds 40 --set levels.lane.credits=300 {sets}"
    ))
}

#[test]
fn a_turret_whose_job_is_not_damage_is_no_yardstick_and_is_never_weak() {
    let slow = "third.projectile.slow={amount=0.4,seconds=2}";
    for values in [
        &[slow, "third.projectile.damage=0.1"][..],
        &[
            "third.projectile.knockback=1",
            "third.projectile.damage=0.1",
        ],
        &["third.targets=air"],
        &[slow, "third.projectile.damage=0"],
        &["third.projectile.damage=0"],
    ] {
        // With the right gun locked, the left one has only the third beside it.
        let report = with_third_turret(&Bench::new(), &[values, &["right.unlock=999"]].concat());
        let findings = report["findings"].to_string();
        assert!(
            !findings.contains("looks too") && !findings.contains("Third hurts"),
            "{values:?}: {findings}"
        );
        assert!(row(&report["turrets"], &[("turret", "left")])["worth"].is_null());
    }
}

#[test]
fn a_turret_that_deals_no_damage_has_no_figures_of_damage() {
    let bench = Bench::new();
    let report = with_third_turret(&bench, &["third.projectile.damage=0"]);
    let third = row(&report["turrets"], &[("turret", "third")]);
    assert!(number(&third["built"]) > 0.0);
    for figure in ["worth", "damage_per_credit", "measured_dps", "accuracy"] {
        assert!(third[figure].is_null(), "{third}");
    }
    let left = row(&report["turrets"], &[("turret", "left")]);
    assert!(
        (number(&left["worth"]["low"])..number(&left["worth"]["high"])).contains(&1.0),
        "{left}"
    );
    assert!(!bench.read("balance/report.html").contains("NaN"));
}

#[test]
fn one_outlier_does_not_make_the_sound_turrets_look_wrong() {
    for (damage, verdict) in [(0.1, "weak"), (12.0, "strong")] {
        let report = with_third_turret(
            &Bench::new(),
            &[&format!("third.projectile.damage={damage}")],
        );
        let findings = report["findings"].to_string();
        assert!(
            findings.contains(&format!("Third looks too {verdict}")),
            "{findings}"
        );
        assert_eq!(findings.matches("looks too").count(), 1, "{findings}");
    }
}

#[test]
fn with_no_defence_every_enemy_gets_through_and_takes_only_the_lives_that_there_are() {
    let bench = Bench::new();
    // The fourth leak takes the last of ten lives, at three each, with more enemies on their way.
    let flags = "--set enemies.target.lives=3 --set levels.lane.waves.0.groups.0.count=12";
    let report = bench.json(&format!("balance --bot idle --seeds 2 {flags}"));
    let enemy = &report["enemies"][0];
    assert!(number(&enemy["spawned"]) > number(&enemy["leaked"]));
    assert_eq!(enemy["leak_rate"], 1.0);
    assert_eq!(enemy["lives_taken"], 2 * 10);
    // A bot that defends does not water down the figure of one that does not.
    let findings =
        bench.json(&format!("balance --bot idle,expert --seeds 2 {flags}"))["findings"].to_string();
    let expected = "from idle: 100% of all that are lost, with 100% of them getting through";
    assert!(findings.contains(expected), "{findings}");
}

#[test]
fn a_match_that_is_stopped_or_endless_is_not_reported_as_a_defeat() {
    let bench = Bench::new();
    let report = bench.json("balance --bot expert --seeds 8 --seconds 2");
    let findings = report["findings"].to_string();
    assert!(
        findings.contains("8 stopped at the time limit") && !findings.contains("too hard"),
        "{findings}"
    );
    assert!(report["waves"][0]["lives"].is_null(), "{report}");
    assert!(
        bench
            .read("balance/waves.csv")
            .contains(",lives,lives_lost,")
    );
    let report = bench.json("balance --bot idle --seeds 2 --set 'levels.lane.endless={growth=2}'");
    assert!(!report["findings"].to_string().contains("wins 0 of"));
}

#[test]
fn rounding_never_turns_some_into_none_or_all() {
    let shown = [0.0, 0.004, 0.5, 0.996, 1.0, 1.2].map(percent);
    assert_eq!(shown, ["0%", "<1%", "50%", ">99%", "100%", "120%"]);
    assert_eq!([0.0, 0.00042, 0.042].map(figure), ["0", "0.00042", "0.042"]);
}

#[test]
fn tune_keeps_to_the_part_of_a_range_in_which_the_turret_is_bought() {
    // The level has 250 credits in all, so no bot can pay the top of the range, nor the second
    // start.
    for start in [50, 5000] {
        let run = Bench::new().run(&format!(
            "tune --bot novice --seeds 12 --set turrets.left.cost={start} \
             --vary turrets.left.cost=25..5000 --target turrets.left.worth=0.5 --tolerance 25"
        ));
        let said = stdout(run.success());
        let cost = said.lines().next().unwrap().rsplit_once('=').unwrap().1;
        // The guns are equal, so half the worth is about twice the other's price of 50.
        assert_near(cost.parse::<f64>().unwrap(), 100.0, 35.0);
    }
}

#[test]
fn the_search_finds_a_target_wherever_the_measure_stops_having_a_value() {
    for current in [10.0, 300.0, 900.0] {
        for edge in [60.0, 200.0, 700.0] {
            let cost = Parameter {
                key: Key::default(),
                current,
                min: 1.0,
                max: 1000.0,
                whole: true,
            };
            let best = search::nearest(&[cost], 50.0, |values| {
                let value = values[0];
                Ok::<_, ()>((value <= edge).then_some(Estimate {
                    value,
                    low: value,
                    high: value,
                }))
            });
            assert_near(best.unwrap().unwrap().values[0], 50.0, 2.0);
        }
    }
}
