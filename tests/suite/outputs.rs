//! An output replaces only an earlier output of its own kind, and is never left half written.

use std::{collections::BTreeMap, fs, path::Path};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::kit::{run, said, shell, write};

const CASE: &str = "level = 'outpost'\nbot = 'idle'\nseconds = 1\nexpect.refused = 0";
const PLAN: &str = "--level outpost --bot novice --seeds 2 --seconds 20";

/// Each command that writes the one file that is named after it.
const COMMANDS: [&str; 4] = [
    "test case.toml --junit",
    "simulate --scenario case.toml --trace",
    "simulate --scenario case.toml --record",
    "simulate --scenario case.toml --save",
];

fn with_case() -> TempDir {
    let folder = TempDir::new().unwrap();
    write(folder.path(), "case.toml", CASE);
    folder
}

/// Everything under a folder, with the contents of each file.
fn contents(folder: &Path) -> BTreeMap<String, Option<Vec<u8>>> {
    let paths = WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths
        .map(|path| (path.display().to_string(), fs::read(path).ok()))
        .collect()
}

/// The command must exit 2 with this cause, having printed no result and changed nothing.
#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let before = contents(folder);
    let run = run(folder, arguments).code(2).stdout("");
    let output = said(run);
    assert!(output.contains(cause), "{arguments}: {output}");
    assert!(contents(folder) == before, "{arguments} changed a file");
}

#[test]
fn each_output_replaces_its_own_kind_and_no_other() {
    let folder = with_case();
    let here = folder.path();
    write(here, "notes.txt", "mine");
    write(
        here,
        "theirs.xml",
        "<?xml version=\"1.0\"?>\n<testsuites name=\"pytest\"/>",
    );
    write(here, "log.jsonl", "{\"event\": \"login\"}\n");
    for (index, command) in COMMANDS.iter().enumerate() {
        write(here, &format!("out{index}"), "");
        for _ in 0..2 {
            run(here, &format!("{command} out{index}")).success();
        }
    }
    for (index, command) in COMMANDS.iter().enumerate() {
        let others = (0..COMMANDS.len()).filter(|&other| other != index);
        let strangers = ["case.toml", "notes.txt", "theirs.xml", "log.jsonl"].map(String::from);
        for name in others.map(|other| format!("out{other}")).chain(strangers) {
            assert_refused(here, &format!("{command} {name}"), "is not an earlier");
        }
        assert_refused(here, &format!("{command} ."), "cannot write");
        assert_refused(here, &format!("{command} new/"), "names a folder");
        assert_refused(here, &format!("{command} notes.txt/inside"), "cannot write");
    }
    write(here, "new.save.previous", "mine");
    assert_refused(
        here,
        "simulate outpost --save new.save",
        "new.save.previous",
    );
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = with_case();
    for flags in [
        "--save x --record x",
        "--trace x --record ./x",
        "--save x --trace x.previous",
    ] {
        assert_refused(
            folder.path(),
            &format!("simulate outpost {flags}"),
            "named for both",
        );
    }
}

#[test]
fn a_report_or_a_shard_replaces_only_an_earlier_one() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    let sharded = format!("balance {PLAN} --shard 1/1");
    for arguments in [&format!("balance {PLAN}"), &sharded, "balance --merge"].repeat(2) {
        run(here, arguments).success();
    }
    for entry in fs::read_dir(here.join("balance")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let theirs = write(
            here,
            &format!("theirs/{name}"),
            "turret,name,cost\nsentry,Sentry,40\n",
        );
        assert_refused(here, &format!("balance {PLAN} --out theirs"), &name);
        assert_refused(here, "balance --merge --out theirs", &name);
        fs::remove_file(theirs).unwrap();
    }
    write(here, "shards/balance-1-of-1.json", "{}");
    assert_refused(here, &sharded, "is not an earlier shard");
}

#[cfg(unix)]
#[test]
fn a_link_a_pipe_and_a_device_are_written_through() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    for command in COMMANDS {
        let folder = with_case();
        let here = folder.path();
        let read = |name: &str| fs::read(here.join(name)).unwrap();
        let found = |name: &str| here.join(name).symlink_metadata().unwrap();
        run(here, &format!("{command} plain")).success();

        symlink("target", here.join("link")).unwrap();
        run(here, &format!("{command} link")).success();
        fs::set_permissions(here.join("target"), fs::Permissions::from_mode(0o640)).unwrap();
        run(here, &format!("{command} link")).success();
        assert!(found("link").is_symlink(), "{command}");
        assert_eq!(found("target").permissions().mode() & 0o777, 0o640);
        assert_eq!(read("target"), read("plain"));

        let piped =
            format!("mkfifo pipe; timeout 60 cat pipe > heard & enfilade {command} pipe && wait");
        shell(here, &piped).assert().success();
        assert!(found("pipe").file_type().is_fifo(), "{command}");
        assert_eq!(read("heard"), read("plain"));
        fs::remove_file(here.join("pipe")).unwrap();

        write(here, "log", "earlier\n");
        run(here, &format!("{command} /dev/fd/3 3>> log")).success();
        assert_eq!(read("log"), [b"earlier\n", &read("plain")[..]].concat());

        symlink("case.toml", here.join("trap")).unwrap();
        assert_refused(here, &format!("{command} trap"), "is not an earlier");
    }
}

#[cfg(unix)]
#[test]
fn a_failed_init_or_export_leaves_nothing() {
    let folder = with_case();
    let here = folder.path();
    run(
        here,
        "simulate outpost --bot hero --seconds 120 --record match.replay",
    )
    .success();
    write(here, "half/turrets", "a file where a folder must go");
    assert_refused(here, "init half", "cannot write");
    assert_refused(
        here,
        "replay match.replay --export case.toml",
        "is there already",
    );
    let before = contents(here);
    // Each writes some files that fit in 2 KB, and then one that does not.
    for arguments in ["init new/mine", "replay match.replay --export new.toml"] {
        let limited = format!("trap '' XFSZ; ulimit -f 2; enfilade {arguments}");
        shell(here, &limited).assert().code(2);
        assert!(contents(here) == before, "{arguments} left something");
    }
}

#[cfg(feature = "game")]
#[test]
fn a_picture_replaces_only_an_earlier_picture() {
    let folder = with_case();
    let here = folder.path();
    let art = fs::read(crate::kit::root("assets/icons/ui/life.png")).unwrap();
    write(here, "art.png", &art);
    write(here, "clip.0001.png", &art);
    let play = "play workshop --offscreen --size 320x180 --quality low --screenshot";
    for target in ["case.toml", "art.png", "clip.png --clip 2"] {
        assert_refused(
            here,
            &format!("{play} {target}"),
            "is not an earlier screenshot",
        );
    }
    let own = here.join("own.png");
    enfilade::record::output::write_picture(&own, &art).unwrap();
    for _ in 0..2 {
        run(here, &format!("{play} own.png")).success();
    }
    // A PNG file has its width at byte 16.
    assert_eq!(fs::read(own).unwrap()[16..20], 320_u32.to_be_bytes());
}
