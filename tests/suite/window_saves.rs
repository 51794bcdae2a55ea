//! Saving, continuing and rewinding in the window, and files that cannot be opened.

use std::fs;

use enfilade::game::settings::Quality;
use enfilade::game::settings::{Action, Binding, default_bindings};
use enfilade::game::settings::{Settings, WindowStyle};
use enfilade::record::{self, Replay};

use crate::window_harness::{Desktop, Game, LEFT};
use crate::window_menus::{build_beside_the_lane, clear_wave, drill, open, shows};

fn quit(desktop: &Desktop, mut game: Game) {
    let state = game.wait_for("the menu", |state| state["nodes"].get("Quit").is_some());
    game.point_at_pixel(serde_json::from_value(state["nodes"]["Quit"].clone()).unwrap());
    desktop.xdotool(&["click", LEFT]);
    assert!(game.exits());
}

#[test]
fn a_match_is_saved_left_continued_and_rewound() {
    let desktop = Desktop::start();
    let mut game = open(&desktop, &["play", "drill", "--config", &drill(&desktop)]);
    build_beside_the_lane(&mut game);
    clear_wave(&mut game, 1);
    game.wait_for("the wave's autosave", |_| {
        desktop.folder().join("autosave.save").exists()
    });
    let saved = game.press("p");
    game.press("F5");
    game.wait_for_text("Saved");
    game.press("p");
    game.press("space");
    let left = game.press("Escape");
    quit(&desktop, game);

    // A save holds its config, so it needs the designer's folder no longer.
    let mut game = open(&desktop, &[]);
    let continued = game.click_on("Load(Auto)");
    assert_eq!(
        (&continued["report"]["hash"], &continued["waves_started"]),
        (&left["report"]["hash"], &2.into())
    );
    game.press("BackSpace");
    assert_eq!(
        game.wait_for_text("Back to before wave 2")["waves_started"],
        1
    );
    game.press("BackSpace");
    let first = game.wait_for_text("Back to before wave 1");
    assert_eq!(
        (&first["waves_started"], &first["turrets"]),
        (&0.into(), &saved["turrets"])
    );
    game.press("Escape");
    assert_eq!(
        game.click_on("Load(Manual)")["report"]["hash"],
        saved["report"]["hash"]
    );

    game.press("p");
    let interrupted = game.press("p");
    game.signal("INT");
    game.exits();
    assert_eq!(
        open(&desktop, &[]).click_on("Load(Auto)")["report"]["hash"],
        interrupted["report"]["hash"]
    );

    let replays: Vec<_> = fs::read_dir(desktop.folder().join("replays"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    assert_eq!(
        replays.len(),
        3,
        "one for each time that the match was left"
    );
    for replay in &replays {
        assert!(
            desktop
                .enfilade()
                .arg("replay")
                .arg(replay)
                .output()
                .unwrap()
                .status
                .success(),
            "{replay:?}"
        );
    }

    let mut altered: Replay = record::read(&replays[0]).unwrap();
    altered.checksums[30] ^= 1;
    record::write(&replays[0], &altered).unwrap();
    open(
        &desktop,
        &["play", "--replay", replays[0].to_str().unwrap()],
    )
    .wait_for_text("departs from its record at 0:00 (tick 30)");
}

#[test]
fn damaged_and_newer_files_are_reported_and_survive() {
    let desktop = Desktop::start();
    let data = desktop.folder();
    let newer = r#"{"enfilade": "settings", "format": 999, "content": {}}"#;
    fs::write(data.join("settings.json"), newer).unwrap();
    fs::write(data.join("autosave.save"), "half a save").unwrap();

    let mut game = open(&desktop, &["--config", &drill(&desktop)]);
    let state = game.wait_for_text("newer version");
    assert!(
        shows(&state, "autosave.save: it is damaged") && state["nodes"].get("Load(Auto)").is_none(),
        "{state}"
    );
    game.click_on("Open(Levels)");
    game.click_on("Difficulty(\"easy\")");
    game.wait_for_text("was not replaced");
    game.click_on("Start(\"drill\")");
    game.press("space");
    game.press("Escape");
    quit(&desktop, game);
    assert_eq!(
        fs::read_to_string(data.join("settings.json")).unwrap(),
        newer
    );
    assert_eq!(
        fs::read_to_string(data.join("autosave.save.damaged-1")).unwrap(),
        "half a save"
    );
}

#[test]
fn settings_of_format_1_open() {
    use bevy::input::keyboard::KeyCode;
    let sample: Settings = record::read(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/1/settings.json").as_ref(),
    )
    .unwrap();
    let mut bindings = default_bindings();
    // The sample moves north to the pause key and does not mention the pause, which gets the key
    // that is left.
    bindings.extend([
        (Action::Up, Binding::Key(KeyCode::KeyP)),
        (Action::Pause, Binding::Key(KeyCode::KeyW)),
    ]);
    bindings.insert(
        Action::PortalGun,
        Binding::Mouse(bevy::input::mouse::MouseButton::Middle),
    );
    let expected = Settings {
        master_volume: 0.5,
        effects_volume: 1.0,
        music_volume: 0.0,
        window: WindowStyle::Fullscreen,
        quality: Some(Quality::Medium),
        interface_scale: 1.25,
        screen_shake: 0.3,
        reduced_flashing: true,
        colour_blind: true,
        hints: false,
        difficulty: Some("hard".into()),
        bindings,
    };
    assert_eq!(sample.sanitised(), expected);
}
