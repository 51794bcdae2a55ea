//! The controls, worked by real keys and a real mouse in the real window.

use bevy::math::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::window_harness::{Desktop, Game, LEFT, RIGHT};

/// The firing range of `scenarios/show`: the hero stands at (19, 15), and the road runs along z =
/// 8.
fn range(desktop: &Desktop) -> Game<'_> {
    desktop.open(&[
        "play",
        "range",
        "--config",
        "scenarios/show/config",
        "--lockstep",
        "6",
        "--size",
        "960x540",
    ])
}

fn number(state: &Value, path: &str) -> f64 {
    state
        .pointer(path)
        .and_then(Value::as_f64)
        .unwrap_or_default()
}

fn hero(state: &Value) -> Vec2 {
    Vec2::new(
        number(state, "/report/hero/x") as f32,
        number(state, "/report/hero/z") as f32,
    )
}

#[test]
fn a_click_builds_a_turret_that_fires_at_the_wave_and_can_be_upgraded_and_sold() {
    let desktop = Desktop::start();
    let mut game = range(&desktop);
    game.press("1");
    assert_eq!(
        game.point_at(Vec3::new(13.0, 0.0, 11.0))["controls"]["buttons"],
        json!(["Build", "Put away"])
    );
    let state = game.click(LEFT);
    assert_eq!(
        (&state["turrets"][0]["kind"], &state["turrets"][0]["cell"]),
        (&json!("sentry"), &json!([6, 5]))
    );
    assert_eq!(
        state["report"]["projectiles"]["fired"], 0,
        "the click that built also fired the gun"
    );

    game.point_at(Vec3::new(17.0, 0.0, 7.0));
    let state = game.click(LEFT);
    assert_eq!(
        (
            state["turrets"].as_array().unwrap().len(),
            &state["report"]["refused"]
        ),
        (1, &json!(1)),
        "a road takes no turret"
    );
    let state = game.click(RIGHT);
    assert!(state["controls"]["holding"].is_null() && state["sling_charges"] == 3);

    let before = number(&game.press("space"), "/particles");
    let state = game.wait_for("the sentry to hit", |state| {
        number(state, "/report/turrets/sentry/hits") >= 3.0
    });
    assert!(state["waves_started"] == 1 && number(&state, "/particles") > before);

    let paused_at = game.press("p")["report"]["ticks"].clone();
    assert_eq!(game.press("Tab")["controls"]["build_view"], true);
    game.point_at(Vec3::new(13.0, 0.5, 11.0));
    assert_eq!(game.click(LEFT)["controls"]["selected"], json!([6, 5]));
    assert_eq!(game.press("e")["turrets"][0]["tier"], 1);
    assert_eq!(game.press("t")["turrets"][0]["targeting"], "first");
    let state = game.press("x");
    assert_eq!(
        (&state["turrets"], &state["report"]["ticks"]),
        (&json!([]), &paused_at)
    );
}

#[test]
fn the_hero_walks_shoots_slings_and_goes_through_portals() {
    let desktop = Desktop::start();
    let mut game = range(&desktop);
    game.press("space");
    game.point_at(Vec3::new(12.0, 0.5, 8.0));
    game.input(&["mousedown", LEFT]);
    game.wait_for("the gun to hurt something", |state| {
        number(state, "/report/hero/damage") > 0.0
    });
    let fired = game.input(&["mouseup", LEFT])["report"]["projectiles"]["fired"].clone();
    assert_eq!(
        game.settle()["report"]["projectiles"]["fired"],
        fired,
        "the gun fires on after the button is let go"
    );

    // A quarter of the window's height, dragged west, is a full pull, which lands 24.17 m east.
    game.point_at_pixel(Vec2::new(480.0, 200.0));
    game.input(&["mousedown", RIGHT]);
    let state = game.point_at_pixel(Vec2::new(345.0, 200.0));
    let landing: Vec3 = serde_json::from_value(state["controls"]["landing"].clone()).unwrap();
    assert!(
        landing.distance(Vec3::new(19.0 + 24.17, 0.2, 15.0)) < 0.2,
        "{landing}"
    );
    game.press("Escape");
    assert_eq!(
        game.input(&["mouseup", RIGHT])["sling_charges"],
        3,
        "a cancelled throw was thrown"
    );
    game.input(&["mousedown", RIGHT]);
    game.point_at_pixel(Vec2::new(345.0, 260.0));
    assert_eq!(game.input(&["mouseup", RIGHT])["sling_charges"], 2);

    // One portal by the top of its wall, and the other by its face.
    game.input(&["keydown", "w"]);
    game.wait_for("the hero to walk north", |state| hero(state).y < 9.0);
    game.input(&["keyup", "w"]);
    game.input(&["keydown", "shift"]);
    game.point_at(Vec3::new(10.0, 4.0, 1.5));
    game.click(LEFT);
    game.point_at(Vec3::new(26.0, 1.5, 2.0));
    let state = game.click(RIGHT);
    game.input(&["keyup", "shift"]);
    for (portal, x) in [(0, 10.0), (1, 26.0)] {
        assert!(
            (number(&state, &format!("/portals/{portal}/centre/0")) - x).abs() <= 0.11,
            "{}",
            state["portals"]
        );
    }
    // Held against the north wall, it slides west until it comes to blue.
    game.input(&["keydown", "w", "keydown", "a"]);
    let state = game.wait_for("the hero to go through", |state| {
        number(state, "/report/teleports") >= 1.0
    });
    assert!(hero(&state).x > 23.0, "{}", hero(&state));
}

#[test]
fn resizing_does_no_harm_and_losing_the_focus_pauses_and_lets_go() {
    let desktop = Desktop::start();
    let mut game = range(&desktop);
    for size in [[333, 700], [1, 1], [1280, 200], [640, 360]] {
        game.window(
            &["windowsize"],
            &[&size[0].to_string(), &size[1].to_string()],
        );
        game.wait_for("the new size", |state| {
            state["size"] == json!(size.map(f64::from))
        });
        game.settle();
    }
    game.point_at_pixel(Vec2::new(320.0, 120.0));
    game.input(&["mousedown", LEFT, "mousedown", RIGHT]);
    game.point_at_pixel(Vec2::new(320.0, 180.0));
    game.input(&["keydown", "d"]);
    game.window(&["windowunmap", "--sync"], &[]);
    game.wait_for("the focus to go", |state| state["focused"] == false);
    desktop.xdotool(&["keyup", "d", "mouseup", RIGHT, "mouseup", LEFT]);
    game.window(&["windowmap", "--sync"], &[]);
    game.window(&["windowfocus", "--sync"], &[]);
    game.wait_for("the focus to come back", |state| state["focused"] == true);

    assert_eq!(game.settle()["paused"], true);
    game.press("p");
    let state = game.settle();
    assert_eq!(state["paused"], false);
    game.settle();
    assert_eq!(
        game.settle()["report"]["projectiles"]["fired"],
        state["report"]["projectiles"]["fired"],
        "the gun fires on with no button held"
    );
    assert_eq!(
        hero(&game.settle()),
        hero(&state),
        "the hero walks on with no key held"
    );
    assert_eq!(
        state["sling_charges"], 3,
        "losing the focus threw the sling"
    );
    assert!(!game.log().contains("ERROR"), "{}", game.log());
}

#[test]
fn walking_panning_and_the_sling_follow_the_cameras_heading() {
    let desktop = Desktop::start();
    let line = "play range --config scenarios/show/config --lockstep 2 --size 480x270 --set camera.offset=[5,6,0]";
    let mut game = desktop.open(&Vec::from_iter(line.split(' ')));
    // The camera looks west, so up the screen is west and its right is north.
    let start = hero(&game.settle());
    game.input(&["keydown", "w"]);
    let stop = hero(&game.input(&["keyup", "w"]));
    assert!(
        stop.x < start.x && (stop.y - start.y).abs() < 0.01,
        "{stop}"
    );

    game.point_at_pixel(Vec2::new(240.0, 100.0));
    game.input(&["mousedown", RIGHT]);
    let state = game.point_at_pixel(Vec2::new(210.0, 100.0));
    let landing: Vec3 = serde_json::from_value(state["controls"]["landing"].clone()).unwrap();
    assert!(
        landing.z < stop.y - 2.0 && (landing.x - stop.x).abs() < 0.01,
        "{landing}"
    );
    game.press("Escape");
    game.input(&["mouseup", RIGHT]);

    let eye_at_rest = |game: &mut Game| -> Vec3 {
        let state = game.wait_for("the camera to rest", |state| {
            state["camera"]["resting"] == true
        });
        serde_json::from_value(state["camera"]["eye"].clone()).unwrap()
    };
    game.press("Tab");
    let before = eye_at_rest(&mut game);
    game.input(&["keydown", "d"]);
    game.input(&["keyup", "d"]);
    let panned = eye_at_rest(&mut game) - before;
    assert!(panned.z < -0.2 && panned.x.abs() < 0.05, "{panned}");
}
