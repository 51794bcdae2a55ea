//! Input at a limit works, and input past one is refused in little memory.

use std::{fs, path::Path, process::Command};

use assert_cmd::{assert::OutputAssertExt, cargo::cargo_bin};
use enfilade::{
    balance::Scenario,
    config::limits,
    record::{self, Playback, Replay, Run},
    sim,
};

use crate::kit::{Play, Stage, field, root, write};

const LEVEL: &str = "name = 'Big'\ncredits = 1\nlives = 1\n";

/// Runs the command line in a folder, with 256 MB for its data, and gives its complaint.
#[track_caller]
fn refusal(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(if cfg!(target_os = "linux") {
        Path::new("prlimit")
    } else {
        cargo_bin!()
    });
    if cfg!(target_os = "linux") {
        command
            .arg(format!("--data={}", 256 << 20))
            .arg(cargo_bin!());
    }
    let run = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .assert()
        .code(2);
    let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(said.len() < 50_000, "{} bytes of complaint", said.len());
    said
}

#[test]
fn a_config_file_past_a_limit_is_refused() {
    let waves = |waves, groups| {
        format!(
            "{LEVEL}map = '1C'\n{}",
            format!("[[waves]]\ngroups = [{groups}]\n").repeat(waves)
        )
    };
    let groups = |count| "{ enemy = 'nobody', count = 1 },".repeat(count);
    for (text, cause) in [
        (
            format!(
                "{LEVEL}map = '''\n{}'''",
                field(limits::MAP_SIDE + 1, 2, &[])
            ),
            "1024×1024",
        ),
        (
            format!(
                "{LEVEL}map = '''\n{}'''",
                field(2, limits::MAP_SIDE + 1, &[])
            ),
            "1024×1024",
        ),
        (
            format!(
                "{LEVEL}map = '''\n{}'''",
                field(1000, 1000, &[]).replace('.', "?")
            ),
            "unknown map character",
        ),
        (
            format!(
                "waves = [{}]",
                "1,".repeat(limits::CONFIG_FILE_BYTES as usize / 2)
            ),
            "limit of 2 MB",
        ),
        (format!("waves = {}", "[".repeat(100_000)), "80 deep"),
        (format!("{}a = 1", "a.".repeat(100_000)), "80 deep"),
        (format!("{} = 1", "k".repeat(1_000_000)), "unknown key"),
        (waves(10_001, groups(1)), "at most 10000"),
        (waves(21, groups(1000)), "21000 groups"),
        (waves(20, groups(1000)), "unknown enemy"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "levels/big.toml", text);
        let said = refusal(folder.path(), "simulate big --config .");
        assert!(
            said.contains(cause) && said.contains("big.toml"),
            "{cause}: {said}"
        );
    }
}

#[test]
fn too_many_files_or_too_much_in_them_is_refused() {
    for (files, bytes, cause) in [
        (limits::FILES_IN_FOLDER + 1, 0, "1000 files"),
        (200, limits::CONFIG_FILE_BYTES, "32 MB"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for n in 0..files {
            fs::File::create(write(folder.path(), &format!("enemies/{n}.toml"), ""))
                .unwrap()
                .set_len(bytes)
                .unwrap();
        }
        assert!(refusal(folder.path(), "simulate outpost --config .").contains(cause));
    }
}

#[test]
fn a_scenario_or_an_override_past_a_limit_is_refused() {
    let each = |count: usize, line: &str| {
        (0..count)
            .map(|n| line.replace('N', &n.to_string()))
            .collect::<String>()
    };
    for (text, cause) in [
        (
            each(
                limits::LIVE_ENEMIES + 1,
                "[[enemies]]\nkind = 'grunt'\nat = [9, 9]\n",
            ),
            "limit of 8 MB",
        ),
        (
            each(5000, "[[enemies]]\nkind = 'nobody'\nat = [9, 9]\n"),
            "unknown enemy",
        ),
        (
            each(limits::OVERRIDES + 1, "set.hero.keyN = 1\n"),
            "limit of 1000",
        ),
        (
            each(limits::OVERRIDES, "set.turrets.kindN.cost = 1\n"),
            "unknown id",
        ),
        (each(5000, "expect.keyN = 1\n"), "unknown report path"),
        ("seconds = 21601".into(), "at most 21600"),
        ("set.hero.fire_interval = 0.0009".into(), "at least 0.001"),
        (
            "set.hero = { fire_interval = 0.001, projectile = { count = 360, lifetime = 1 } }"
                .into(),
            "shots in the air",
        ),
        (
            format!("set.\"hero{}\" = 1", ".a".repeat(5000)),
            "at most 16 parts",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(
            folder.path(),
            "case.toml",
            format!("level = 'outpost'\n{text}"),
        );
        let said = refusal(folder.path(), "simulate --scenario case.toml");
        assert!(said.contains(cause), "{cause}: {said}");
    }
}

fn replay() -> Replay {
    let config = Stage::on("lane").config();
    Run::new(config.clone(), &config.levels["lane"], 1).replay()
}

#[test]
fn someone_elses_replay_meets_the_same_limits() {
    let lane = &replay().files["levels/lane.toml"];
    for (text, cause) in [
        (
            format!("waves = [{}]", "1,".repeat(limits::FILE_BYTES as usize / 2)),
            "limit of 8 MB",
        ),
        (
            lane.replace("count = 3", "count = 4000000000"),
            "at most 1000000",
        ),
        (lane.replace("#H.", &".".repeat(2000)), "1024×1024"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut replay = replay();
        replay.files.insert("levels/lane.toml".into(), text);
        record::write(&folder.path().join("theirs"), &replay).unwrap();
        assert!(
            refusal(folder.path(), "replay theirs").contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn no_id_or_asset_can_name_a_file_outside_the_folder() {
    for outside in [
        "../secret",
        "models/../../secret",
        "/secret",
        "..\\secret",
        "C:secret",
        "\\\\host\\secret",
    ] {
        for key in ["model", "icon", "sound", "projectile.model"] {
            let problems = Stage::on("lane")
                .set("turrets.probe", &format!("{key} = '{outside}'"))
                .sources
                .load()
                .unwrap_err();
            assert!(
                problems.to_string().contains("inside the config folder"),
                "{problems}"
            );
        }
        let problems = Stage::on("lane")
            .set("levels.lane", &format!("theme = '{outside}'"))
            .sources
            .load()
            .unwrap_err();
        assert!(problems.to_string().contains("unknown theme"), "{problems}");

        let mut replay = replay();
        replay.files.insert(
            format!("levels/{outside}.toml"),
            replay.files["levels/lane.toml"].clone(),
        );
        replay.level = outside.into();
        assert!(
            Playback::new(replay)
                .err()
                .unwrap()
                .to_string()
                .contains("cannot be an id")
        );
    }
}

#[test]
fn the_largest_map_loads_from_a_windows_file_and_plays() {
    let folder = tempfile::tempdir().unwrap();
    let map =
        field(limits::MAP_SIDE, limits::MAP_SIDE, &[([1020, 1020], '1')]).replace('\n', "\r\n    ");
    let waves = "waves = [{ groups = [{ enemy = 'walker', count = 1 }] }]";
    write(
        folder.path(),
        "levels/big.toml",
        format!("{LEVEL}{waves}\nmap = '''\n{map}'''"),
    );
    let mut stage = Stage::on("big");
    stage.sources.add_folder(folder.path()).unwrap();
    let mut game = stage.start();
    game.apply(sim::Command::NextWave).unwrap();
    game.play(3.0);
    assert_eq!(game.report().enemies["walker"].leaked, 1);
}

#[test]
fn a_group_of_a_million_waits_for_room_at_the_limit_of_live_enemies() {
    let waves = "waves = [{ groups = [{ enemy = 'walker', count = 1000000, interval = 0 }] }]";
    let mut game = Stage::on("range").set("levels.range", waves).start();
    game.apply(sim::Command::NextWave).unwrap();
    game.step();
    game.step();
    assert_eq!(
        (game.enemies().len(), game.enemies_to_come()),
        (250_000, 750_000)
    );
}

#[test]
fn an_endless_level_with_no_time_given_still_ends() {
    let keys = "endless = { growth = 10 }, lives = 1000000, waves = [{ delay = 600, groups = [{ enemy = 'walker', count = 1 }] }]";
    let mut driver = Scenario::of_level("lane", Stage::on("lane").set("levels.lane", keys).sources)
        .unwrap()
        .start()
        .unwrap();
    driver.run.apply(sim::Command::NextWave).unwrap();
    assert_eq!(
        driver.finish(None).tick(),
        sim::ticks(limits::MATCH_SECONDS)
    );
}

#[test]
fn the_manual_states_each_limit() {
    let page = fs::read_to_string(root("docs/limits.md"))
        .unwrap()
        .replace(',', "");
    let megabytes = |bytes: u64| format!("{} MB", bytes >> 20);
    for (what, limit) in [
        ("Map", format!("{0} × {0} cells", limits::MAP_SIDE)),
        ("Enemies alive at once", limits::LIVE_ENEMIES.to_string()),
        ("Groups in a level", limits::GROUPS_IN_LEVEL.to_string()),
        ("Waypoints in a level", limits::WAYPOINTS.to_string()),
        (
            "Modifiers in a level's waves",
            limits::MODIFIERS.to_string(),
        ),
        ("Descendants of one enemy", limits::DESCENDANTS.to_string()),
        (
            "One gun's shots in the air",
            limits::SHOTS_IN_AIR.to_string(),
        ),
        ("Config file", megabytes(limits::CONFIG_FILE_BYTES)),
        ("Whole config", megabytes(limits::CONFIG_BYTES)),
        (
            "Files in a config's subfolder",
            limits::FILES_IN_FOLDER.to_string(),
        ),
        ("Scenario file", megabytes(limits::FILE_BYTES)),
        ("Overrides", limits::OVERRIDES.to_string()),
        ("Save or replay", megabytes(limits::STORED_BYTES)),
        ("Headless match", format!("{} s", limits::MATCH_SECONDS)),
    ] {
        assert!(
            page.contains(&format!("| {what} | {limit} |")),
            "{what}: {limit}"
        );
    }
}
