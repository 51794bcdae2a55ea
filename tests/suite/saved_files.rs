//! Files as people and their editors save them.

use std::{fs, path::Path};

use enfilade::{
    balance::Scenario,
    config::{Problems, Sources},
    sim::Report,
};

use crate::kit::{root, write};

const SCENARIO: &str = "\
config = 'config'
level = 'lane'
seconds = 6.0
[[turrets]]
kind = 'probe'
cell = [1, 1]
facing = 180.0
[[commands]]
at = 0.0
do = 'next_wave'
";

/// A scenario and its config in a folder, each file's text changed by `save`.
fn saved(folder: &Path, save: impl Fn(&str) -> String) {
    for file in [
        "turrets/probe.toml",
        "enemies/walker.toml",
        "levels/lane.toml",
    ] {
        write(
            folder,
            &format!("config/{file}"),
            save(&fs::read_to_string(root("tests/acceptance/config").join(file)).unwrap()),
        );
    }
    write(folder, "config/game.toml", save("[hero]\nhealth = 50.0\n"));
    write(folder, "case.toml", save(SCENARIO));
}

fn played(folder: &Path) -> Result<Report, Problems> {
    let scenario = Scenario::load(&folder.join("case.toml"), &Sources::built_in())?;
    Ok(scenario.start()?.finish(scenario.seconds).report())
}

fn played_after(arrange: impl FnOnce(&Path)) -> Result<Report, Problems> {
    let folder = tempfile::tempdir().unwrap();
    saved(folder.path(), str::to_owned);
    arrange(folder.path());
    played(folder.path())
}

fn clean() -> Report {
    let report = played_after(|_| ()).unwrap();
    assert!(report.turrets["probe"].hits > 0 && report.hero.health == 50.0);
    report
}

#[test]
fn every_way_of_saving_the_same_text_gives_the_same_match() {
    type Editor = fn(&str) -> String;
    let ways: [(&str, Editor); 9] = [
        ("Windows line ends", |text| text.replace('\n', "\r\n")),
        ("a byte-order mark", |text| format!("\u{feff}{text}")),
        ("trailing spaces", |text| text.replace('\n', " \t \n")),
        ("indented with spaces", |text| text.replace('\n', "\n    ")),
        ("indented with tabs", |text| text.replace('\n', "\n\t")),
        ("blank lines round the map", |text| {
            text.replace("\"\"\"\n", "\n \n\"\"\"\n\n")
                .replace("map = \n \n", "map = ")
        }),
        ("whole numbers for decimals", |text| {
            text.replace(".0\n", "\n")
                .replace(".0,", ",")
                .replace(".0 ", " ")
        }),
        ("decimals for whole numbers", |text| {
            text.replace("count = 3", "count = 3.0")
                .replace("[1, 1]", "[1.0, 1.0]")
        }),
        ("no last line end", |text| text.trim_end().to_owned()),
    ];
    let clean = clean();
    for (way, save) in ways {
        assert_eq!(
            played_after(|folder| saved(folder, save)).as_ref(),
            Ok(&clean),
            "{way}"
        );
    }
    let all = |text: &str| {
        [5, 6, 2, 3, 0, 1]
            .iter()
            .fold(text.to_owned(), |text, &way| ways[way].1(&text))
    };
    assert_eq!(played_after(|folder| saved(folder, all)), Ok(clean));
}

#[test]
fn names_and_folders_may_be_in_any_script_and_have_spaces_and_dots() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("Мои уровни 2");
    let renamed = |text: &str| {
        text.replace("'probe'", "'포탑 1.5'")
            .replace("walker", "ходок")
            .replace("'config'", "'내 설정'")
    };
    saved(&folder, |text| {
        renamed(text)
            .replace("One lane", "外の道")
            .replace("seconds", "set.\"turrets.포탑 1.5.cost\" = 7\nseconds")
    });
    fs::rename(
        folder.join("config/turrets/probe.toml"),
        folder.join("config/turrets/포탑 1.5.toml"),
    )
    .unwrap();
    fs::rename(
        folder.join("config/enemies/walker.toml"),
        folder.join("config/enemies/ходок.toml"),
    )
    .unwrap();
    fs::rename(folder.join("config"), folder.join("내 설정")).unwrap();
    let report = played(&folder).unwrap();
    let clean = clean();
    assert_eq!(
        (&report.turrets["포탑 1.5"], &report.enemies["ходок"]),
        (&clean.turrets["probe"], &clean.enemies["walker"])
    );
}

#[test]
fn the_backups_and_locks_that_editors_leave_are_ignored() {
    let litter = "probe.toml~ probe.toml.bak probe.toml.orig .probe.toml.swp #probe.toml# .#probe.toml ._probe.toml ~$probe.toml \
                  .~lock.probe.toml# probe.toml___jb_tmp___ 4913 .DS_Store Thumbs.db notes.txt ../game.toml~ ../.#game.toml";
    let report = played_after(|folder| {
        litter.split(' ').for_each(|name| {
            drop(write(
                &folder.join("config/turrets"),
                name,
                b"\xff\x00 not TOML",
            ))
        });
        #[cfg(unix)]
        std::os::unix::fs::symlink(
            "someone@somewhere.1",
            folder.join("config/levels/.#lane.toml"),
        )
        .unwrap();
    });
    assert_eq!(report, Ok(clean()));
}

#[test]
fn a_file_that_is_not_utf8_is_named_with_its_line() {
    let wide: Vec<u8> = "\u{feff}name = 'Wide'"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (bytes, line) in [(&b"health = 1\nname = 'Caf\xe9'\n"[..], 2), (&wide, 1)] {
        for file in ["config/enemies/walker.toml", "case.toml"] {
            let shown = played_after(|folder| drop(write(folder, file, bytes)))
                .unwrap_err()
                .to_string();
            assert!(
                shown.contains("not UTF-8") && shown.contains(&format!(".toml:{line}:")),
                "{shown}"
            );
        }
    }
}

#[test]
fn a_fault_in_an_indented_windows_map_is_still_marked_at_its_cell() {
    let save = |text: &str| {
        format!(
            "\u{feff}{}",
            text.replace("#1...", "#1..?").replace('\n', "\r\n  ")
        )
    };
    let shown = played_after(|folder| saved(folder, save))
        .unwrap_err()
        .to_string();
    assert!(
        shown.contains("lane.toml:8:7") && shown.contains("cell [4, 3]"),
        "{shown}"
    );
}

#[test]
fn a_misspelt_folder_is_not_silently_ignored() {
    let report = played_after(|folder| {
        fs::rename(folder.join("config/turrets"), folder.join("config/turret")).unwrap()
    });
    assert!(
        report
            .unwrap_err()
            .to_string()
            .contains("did you mean `turrets`?")
    );
}
