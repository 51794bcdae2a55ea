//! The menus and the HUD, by real clicks and keys.

use std::fs;

use bevy::math::{Vec2, Vec3};
use serde_json::Value;

use crate::window_harness::{Desktop, Game, LEFT, RIGHT};

/// Three short waves down a lane, against one life. One cheap turret beside the lane holds it.
const DRILL: &str = r#"
name = "Учения"
order = 1
hints = true
credits = 500
lives = 1
map = """
==%%======%%==
=............=
1____________C
=.....H......=
=............=
==============
"""
waves = [
    { groups = [{ enemy = "dummy", count = 2 }] },
    { delay = 600, groups = [{ enemy = "dummy", count = 2 }] },
    { delay = 600, groups = [{ enemy = "dummy", count = 2 }] },
]
"#;

/// The middle of a cell beside the drill's lane.
pub const BESIDE_THE_LANE: Vec3 = Vec3::new(17.0, 0.0, 7.0);

/// Writes a designer's folder that adds the drill as the campaign's first level, and gives its
/// path.
pub fn drill(desktop: &Desktop) -> String {
    let folder = desktop.folder().join("designs");
    let dummy = "name = \"Dummy\"\nhealth = 1\nspeed = 5\nradius = 0.5\n";
    for (file, text) in [("levels/drill.toml", DRILL), ("enemies/dummy.toml", dummy)] {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), text).unwrap();
    }
    folder.to_str().unwrap().into()
}

/// Opens the game in a small window, which a software renderer draws much faster.
pub fn open<'a>(desktop: &'a Desktop, arguments: &[&str]) -> Game<'a> {
    let mut game = desktop.open(arguments);
    game.window(&["windowsize"], &["640", "360"]);
    game.wait_for("the smaller window", |state| state["size"][0] == 640.0);
    game.settle();
    game
}

pub fn build_beside_the_lane(game: &mut Game) -> Value {
    game.press("1");
    game.point_at(BESIDE_THE_LANE);
    game.click(LEFT);
    game.click(RIGHT)
}

pub fn clear_wave(game: &mut Game, wave: u32) -> Value {
    game.press("space");
    game.wait_for("the wave's end", |state| {
        state["report"]["waves_cleared"] == wave
    })
}

pub fn shows(state: &Value, words: &str) -> bool {
    state["texts"]
        .as_array()
        .unwrap()
        .iter()
        .any(|text| text.as_str().unwrap().contains(words))
}

fn stored(desktop: &Desktop, name: &str) -> Value {
    serde_json::from_slice::<Value>(&fs::read(desktop.folder().join(name)).unwrap()).unwrap()["content"].clone()
}

#[test]
fn the_mouse_leads_from_the_menu_to_a_victory_and_its_replay() {
    let desktop = Desktop::start();
    let mut game = open(&desktop, &["--config", &drill(&desktop)]);
    assert!(
        game.click_on("Open(Levels)")["nodes"]
            .get("Level(\"drill\")")
            .is_some(),
        "a designer's level is listed"
    );
    game.click_on("Difficulty(\"hard\")");
    game.click_on("Start(\"drill\")");

    game.click_on("Pick(\"sentry\")");
    game.point_at(BESIDE_THE_LANE);
    game.click(LEFT);
    game.click(RIGHT);
    game.click(LEFT);
    game.click_on("Upgrade(0)");
    let state = game.click_on("Target(First)");
    assert_eq!(
        (
            &state["turrets"][0]["tier"],
            &state["turrets"][0]["targeting"]
        ),
        (&1.into(), &"first".into())
    );
    game.click_on("Speed(8)");
    for _ in 0..3 {
        game.click_on("NextWave");
    }
    let end = game.wait_for_text("VICTORY");
    assert!(
        shows(&end, "Учения") && shows(&end, "Sentry") && shows(&end, "Nothing got through"),
        "{end}"
    );

    game.click_on("WatchAgain");
    game.click_on("Speed(16)");
    let replayed = game.wait_for_text("END OF REPLAY");
    assert!(
        replayed["report"]["hash"] == end["report"]["hash"] && !shows(&replayed, "departs"),
        "{replayed}"
    );
    game.click_on("Open(Pause)");
    game.click_on("Leave");
    game.click_on("Open(Replays)");
    game.click_on("Watch(\"0001-drill-victory\")");
    let taken = game.click_on("TakeOver");
    assert!(
        taken["nodes"].get("Pick(\"sentry\")").is_some(),
        "the player builds again: {taken}"
    );
    assert_eq!(
        stored(&desktop, "progress.json")["levels"]["drill"]["hard"]["stars"],
        3
    );
}

#[test]
fn the_keyboard_alone_rebinds_a_key_and_plays_to_a_defeat() {
    let desktop = Desktop::start();
    let arguments = ["--config", &drill(&desktop)];
    let mut game = open(&desktop, &arguments);
    let type_in = |game: &mut Game, keys: &str| keys.split(' ').for_each(|key| _ = game.press(key));
    // Settings, and two notches off the volume; then the keys, and N for the next wave.
    type_in(&mut game, "Down Down Return Left Left");
    type_in(
        &mut game,
        &("Down ".repeat(10) + "Return " + &"Down ".repeat(8) + "Return n Escape Escape Down"),
    );
    desktop.xdotool(&["key", "Return"]);
    assert!(game.exits());
    let settings = stored(&desktop, "settings.json");
    assert_eq!(
        (
            &settings["master_volume"],
            &settings["bindings"]["next_wave"]["key"]
        ),
        (&0.6.into(), &"KeyN".into())
    );

    let mut game = open(&desktop, &arguments);
    type_in(&mut game, "Return Return");
    assert_eq!(game.press("space")["waves_started"], 0);
    type_in(&mut game, "n f f f");
    game.wait_for_text("DEFEAT");
    let rewound = game.press("Return");
    assert_eq!(
        (&rewound["report"]["lives"], &rewound["waves_started"]),
        (&1.into(), &0.into())
    );
}

#[test]
fn a_click_on_a_button_never_acts_in_the_world() {
    let desktop = Desktop::start();
    // Ground that takes turrets lies under the whole screen.
    let row = |middle: &str| format!("{0}{middle}{0}\n", ".".repeat(20));
    let map = [
        "1".to_owned() + &".".repeat(39) + "C\n",
        row(".").repeat(20),
        row("H"),
        row(".").repeat(20),
    ]
    .concat();
    let mut game = open(
        &desktop,
        &[
            "play",
            "drill",
            "--config",
            &drill(&desktop),
            "--set",
            &format!("levels.drill.map='''\n{map}'''"),
        ],
    );
    let deeds = |state: &Value| {
        (
            state["turrets"].as_array().unwrap().len(),
            state["report"]["projectiles"]["fired"].as_u64().unwrap(),
        )
    };

    game.click_on("Speed(2)");
    let button: Vec2 =
        serde_json::from_value(game.click(RIGHT)["nodes"]["Speed(1)"].clone()).unwrap();
    game.press("1");
    assert_eq!(game.click_on("Speed(4)")["speed"], 4);
    // The pointer is back over the field before the frame that sees the click.
    let x = button.x.round().to_string();
    let y = button.y.round().to_string();
    let state = game.input(&[
        "mousemove",
        &x,
        &y,
        "click",
        LEFT,
        "mousemove",
        "250",
        "200",
    ]);
    assert_eq!((deeds(&state), &state["speed"]), ((0, 0), &1.into()));
    // A menu's button is gone while the mouse is still down on it.
    game.click_on("Open(Pause)");
    assert_eq!(deeds(&game.click_on("Back")), (0, 0));
    // Nor does the key that presses a button call a wave.
    game.click_on("Open(Pause)");
    let state = game.press("space");
    assert_eq!(
        (&state["paused"], &state["waves_started"]),
        (&false.into(), &0.into())
    );

    // Just under the button, the same click builds, and then fires.
    game.point_at_pixel(button + Vec2::Y * 20.0);
    assert_eq!(deeds(&game.click(LEFT)), (1, 0));
    game.click(RIGHT);
    game.point_at_pixel(Vec2::new(250.0, 200.0));
    assert!(deeds(&game.click(LEFT)).1 > 0);
}

#[test]
fn each_hint_waits_until_it_has_been_done() {
    let desktop = Desktop::start();
    let tough = [
        "--set",
        "enemies.dummy.health=30",
        "--set",
        "enemies.dummy.speed=1",
        "--set",
        "levels.drill.lives=9",
    ];
    let mut game = open(
        &desktop,
        &[&["play", "drill", "--config", &drill(&desktop)], &tough[..]].concat(),
    );
    game.wait_for_text("Walk");
    game.press("a");
    game.wait_for_text("Pick a turret");
    game.press("1");
    game.wait_for_text("Build it beside the arrows");
    game.point_at(Vec3::new(23.0, 0.0, 7.0));
    assert!(shows(&game.click(LEFT), "Start the first wave"));
    game.click(RIGHT);
    assert!(shows(&game.press("space"), "Hold to fire"));

    game.point_at(Vec3::new(2.0, 0.5, 5.0));
    game.input(&["mousedown", LEFT]);
    game.wait_for_text("drag back");
    game.input(&["mouseup", LEFT, "mousedown", RIGHT]);
    game.input(&["mousemove_relative", "30", "0"]);
    assert!(!shows(&game.input(&["mouseup", RIGHT]), "drag back"));

    game.click_on("Speed(16)");
    game.wait_for_text("See the whole field");
    game.press("Tab");
    game.input(&["keydown", "shift"]);
    for (hint, panel, button) in [("blue portal", 6.0, LEFT), ("orange portal", 22.0, RIGHT)] {
        game.wait_for_text(hint);
        game.point_at(Vec3::new(panel, 1.5, 2.0));
        assert!(!shows(&game.click(button), hint));
    }
    game.input(&["keyup", "shift"]);
}
