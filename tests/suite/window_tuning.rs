//! Hot reload and the tuning panel, in the real window.

use std::fs;

use bevy::math::Vec2;

use crate::{
    kit::write,
    window_harness::{Desktop, LEFT},
};

const LEVEL: &str =
    "name = 'Own'\ncredits = 100\nlives = 5\nmap = '''\n......\n1____C\n..H...'''\n";
const GUN: &str = "name = 'Gun'\ncost = 1 # a bargain\nscan_range = 9\nfire_range = 8\nturn_speed = 90\nfire_interval = 0.5
projectile = { kind = 'linear', speed = 60, damage = 2 }\n";

/// egui's widgets have no entities for the probe to list, and the panel is always in the same
/// place.
const SAVE: Vec2 = Vec2::new(245.0, 86.0);
const BUILD: Vec2 = Vec2::new(300.0, 107.0);
const TOP_OF_COST: Vec2 = Vec2::new(281.0, 155.0);

#[test]
fn a_running_match_follows_its_files_and_its_panel() {
    let desktop = Desktop::start();
    let config = desktop.folder().join("own");
    let level = write(&config, "levels/own.toml", LEVEL);
    let gun = write(&config, "turrets/gun.toml", GUN);
    let mut game = desktop.open(&[
        "play",
        "own",
        "--config",
        config.to_str().unwrap(),
        "--quality",
        "low",
    ]);
    let save_by_renaming =
        |text: String| fs::rename(write(&config, "levels/.own.tmp", text), &level).unwrap();

    save_by_renaming(LEVEL.replace("100", "200").replace("lives", "lifes"));
    assert_eq!(
        game.wait_for_text("did you mean `lives`?")["report"]["credits"],
        100
    );
    save_by_renaming(LEVEL.replace("100", "300"));
    game.wait_for("the new credits", |state| state["report"]["credits"] == 300);
    assert!(!game.settle()["texts"].to_string().contains("lifes"));

    game.press("F4");
    let mut click = |pixel| {
        game.point_at_pixel(pixel);
        game.click(LEFT)
    };
    click(TOP_OF_COST);
    click(SAVE);
    assert_eq!(
        fs::read_to_string(gun).unwrap(),
        GUN.replace("cost = 1 ", "cost = 3 ")
    );
    let state = click(BUILD);
    assert_eq!(state["report"]["credits"], 297);
    assert_eq!(
        state["report"]["projectiles"]["fired"], 0,
        "a click on the panel also fired the hero's gun"
    );

    // Once it is shut, the same place is the world again.
    game.press("F4");
    game.settle();
    let state = game.click(LEFT);
    assert_eq!(state["report"]["credits"], 297);
    assert_ne!(state["report"]["projectiles"]["fired"], 0);
}

#[test]
fn the_turret_in_hand_stays_when_a_file_is_added_before_it() {
    let desktop = Desktop::start();
    let config = desktop.folder().join("own");
    write(&config, "levels/own.toml", LEVEL);
    let folder = config.to_str().unwrap();
    let mut game = desktop.open(&["play", "own", "--config", folder, "--size", "480x270"]);
    let held = game.press("1")["controls"]["holding"].clone();
    assert!(held.is_string());
    write(&config, "turrets/aardvark.toml", GUN);
    let state = game.wait_for("the new turret", |state| {
        state["nodes"].get("Pick(\"aardvark\")").is_some()
    });
    assert_eq!(state["controls"]["holding"], held);
}

#[test]
fn a_quick_click_from_the_panel_reaches_a_menu_and_leaving_shuts_the_panel() {
    let desktop = Desktop::start();
    let mut game = desktop.open(&["play", "outpost", "--size", "800x450"]);
    game.input(&["key", "space", "F4"]);
    game.point_at_pixel(Vec2::new(80.0, 200.0));
    game.press("Escape");
    let state = game.wait_for("the menu", |state| state["nodes"].get("Leave").is_some());
    let button: Vec2 = serde_json::from_value(state["nodes"]["Leave"].clone()).unwrap();
    let [x, y] = button.to_array().map(|pixel| pixel.round().to_string());
    assert_eq!(
        game.input(&["mousemove", &x, &y, "click", LEFT])["in_menu"],
        true
    );
    // The panel covered this button.
    assert_eq!(game.click_on("Load(Auto)")["in_menu"], false);
}
