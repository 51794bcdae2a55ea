//! Stored files outlast crashes, full disks, damage and other versions.

use std::{fs, io::Write, path::Path, process::Command, thread, time::Duration};

use assert_cmd::cargo::{cargo_bin, cargo_bin_cmd};
use enfilade::{
    config::disk::Staged,
    record::{self, Best, Progress, Run, Save, Store},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::kit::{root, write};

fn progress(waves: u32) -> Progress {
    let mut progress = Progress::default();
    let results = progress.levels.entry("endless").or_default();
    results.entry("normal").or_insert(Best {
        waves,
        ..Best::default()
    });
    progress
}

#[test]
fn a_missing_file_is_no_problem() {
    let opened = Store::at(root("no such folder")).read::<Progress>("progress.json");
    assert!(opened.value.is_none() && opened.problem.is_none());
}

#[test]
fn a_damaged_file_is_reported_and_kept_and_the_one_before_opens() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().join("данные игры"));
    [1, 2]
        .into_iter()
        .for_each(|waves| store.write("progress.json", &progress(waves)).unwrap());
    for (n, damage) in [
        "{\"enfilade\": \"prog",
        "{\"enfilade\": \"progress\", \"format\": 1, \"content\": 7}",
    ]
    .into_iter()
    .enumerate()
    {
        fs::write(store.path("progress.json"), damage).unwrap();
        let opened = store.read::<Progress>("progress.json");
        assert_eq!(opened.value, Some(progress(1)));
        assert!(
            opened
                .problem
                .unwrap()
                .message
                .contains("progress.json: it is damaged")
        );
        store.write("progress.json", &progress(3)).unwrap();
        assert_eq!(
            fs::read_to_string(store.path(format!("progress.json.damaged-{}", n + 1))).unwrap(),
            damage
        );
        assert_eq!(store.read("progress.json").value, Some(progress(3)));
    }
}

#[test]
fn a_file_from_a_newer_version_is_reported_and_left_where_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let newer = r#"{"enfilade": "progress", "format": 999, "content": ["something else"]}"#;
    let path = write(folder.path(), "progress.json", newer);
    let store = Store::at(folder.path());
    assert!(
        store
            .read::<Progress>("progress.json")
            .problem
            .unwrap()
            .message
            .contains("newer version")
    );
    assert!(
        store
            .write("progress.json", &progress(1))
            .unwrap_err()
            .message
            .contains("newer version")
    );
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_small_file_that_unpacks_past_the_limit_is_refused() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..513).for_each(|_| packer.write_all(&[b' '; 1 << 20]).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), "huge.save", packer.finish().unwrap());
    assert!(
        record::read::<Save>(&path)
            .err()
            .unwrap()
            .to_string()
            .contains("larger than the limit of 512 MB")
    );
}

/// A match that does little but save: each of its 200 waves lasts a few ticks.
fn saving_often(folder: &Path) -> Vec<std::ffi::OsString> {
    let waves = "[[waves]]\ndelay = 0\ngroups = [{ enemy = 'dart', count = 1 }]\n".repeat(200);
    write(
        folder,
        "config/enemies/dart.toml",
        "name = 'Dart'\nhealth = 1\nspeed = 50\nradius = 0.3",
    );
    write(
        folder,
        "config/levels/dash.toml",
        format!("name = 'Dash'\ncredits = 0\nlives = 9999\nmap = 'H1C'\n{waves}"),
    );
    let arguments = ["simulate", "dash", "--bot", "idle", "--config"].map(Into::into);
    [
        arguments.to_vec(),
        vec![
            folder.join("config").into(),
            "--save".into(),
            folder.join("auto.save").into(),
        ],
    ]
    .concat()
}

fn opens(path: &Path) -> u32 {
    Run::resume(record::read(path).unwrap())
        .unwrap()
        .game()
        .tick()
}

#[test]
fn killed_200_times_while_saving_the_last_good_save_opens() {
    let killer = |seed: u64| {
        let folder = tempfile::tempdir().unwrap();
        let arguments = saving_often(folder.path());
        let save = folder.path().join("auto.save");
        cargo_bin_cmd!()
            .args(&arguments)
            .args(["--seconds", "0.2"])
            .assert()
            .success();
        let staged = || {
            let entries = folder.path().read_dir().unwrap().flatten();
            let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
            names.retain(|name| name.to_string_lossy().starts_with('.'));
            names
        };
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..100 {
            let left_over = staged();
            let mut game = Command::new(cargo_bin!()).args(&arguments).spawn().unwrap();
            while staged().iter().all(|name| left_over.contains(name)) {
                assert!(
                    game.try_wait().unwrap().is_none(),
                    "it ended before it was seen to save"
                );
                thread::sleep(Duration::from_micros(500));
            }
            thread::sleep(Duration::from_micros(chance.random_range(0..20_000)));
            game.kill().unwrap();
            game.wait().unwrap();
            assert!(opens(&save) > 0);
        }
        assert!(opens(&save.with_added_extension("previous")) > 0);
        let mut short = cargo_bin_cmd!();
        short
            .args(&arguments)
            .args(["--seconds", "0.2"])
            .assert()
            .success();
        assert!(staged().is_empty(), "{:?} were not cleared away", staged());
    };
    thread::scope(|scope| (0..2).for_each(|seed| _ = scope.spawn(move || killer(seed))));
}

#[cfg(unix)]
#[test]
fn a_write_that_passes_the_file_size_limit_is_reported_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = saving_often(folder.path());
    let save = folder.path().join("auto.save");
    cargo_bin_cmd!()
        .args(&arguments)
        .args(["--seconds", "0.2"])
        .assert()
        .success();
    let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\"";
    let output = Command::new("sh")
        .args(["-c", limited])
        .arg(cargo_bin!())
        .args(&arguments)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert_eq!(opens(&save), 12);
}

#[test]
fn opening_the_store_clears_what_a_kill_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let backup = write(folder.path(), ".progress.json.backup", "mine");
    fs::create_dir(folder.path().join("replays")).unwrap();
    let stage = |name: &str| Staged::new(&folder.path().join(name), b"new").unwrap();
    let in_progress = stage("settings.json");
    // A kill closes a file and leaves it where it is.
    let left = ["progress.json", "replays/1.replay"].map(|name| match stage(name) {
        Staged::File(temporary, _) => temporary,
        Staged::Stream(..) => unreachable!(),
    });
    let left = left.map(|temporary| temporary.keep().unwrap().1);
    assert!(left.iter().all(|path| path.exists()));

    // A process that another test is starting holds a copy of each lock for a moment.
    let is_cleared = (0..100).any(|_| {
        thread::sleep(Duration::from_millis(10));
        Store::at(folder.path());
        left.iter().all(|path| !path.exists())
    });
    assert!(is_cleared && backup.exists());
    in_progress.commit().unwrap();
    assert_eq!(
        fs::read(folder.path().join("settings.json")).unwrap(),
        b"new"
    );
}
