//! The game's frame loop, with no window: however it is paced, it plays the match that `simulate`
//! plays.

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use enfilade::balance::Scenario;
use enfilade::config::Sources;
use enfilade::game::session::{self, Play, Session};

use crate::kit::root;

fn scenario(name: &str) -> Scenario {
    Scenario::load(&root("scenarios/show").join(name), &Sources::built_in()).unwrap()
}

fn frame_loop(scenario: &Scenario, frames_a_second: f64, speed: u32) -> App {
    let mut session = Session::new(
        scenario.config.clone(),
        Some(Play::scenario(scenario.clone()).unwrap()),
    );
    session.speed = speed;
    let mut app = App::new();
    app.insert_resource(session)
        .add_plugins((TimePlugin, StatesPlugin, session::plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
        1.0 / frames_a_second,
    )));
    // Bevy's first frame has no length.
    app.update();
    app
}

fn session(app: &mut App) -> Mut<'_, Session> {
    app.world_mut().resource_mut()
}

fn run(app: &mut App, frames: u32) -> u32 {
    (0..frames).for_each(|_| app.update());
    session(app).game().tick()
}

#[test]
fn every_frame_rate_and_speed_gives_the_hash_of_the_headless_match() {
    for name in ["fight.toml", "sling.toml"] {
        let scenario = scenario(name);
        for (frames_a_second, speed) in [(30.0, 1), (144.0, 1), (60.0, 16), (7.0, 4)] {
            let mut app = frame_loop(&scenario, frames_a_second, speed);
            let mut headless = scenario.start().unwrap();
            while run(&mut app, 1) < 1200 {}
            let shown = session(&mut app);
            (0..shown.game().tick()).for_each(|_| headless.step());
            assert_eq!(
                shown.game().hash(),
                headless.game().hash(),
                "{name} at {frames_a_second} frames a second and {speed}x"
            );
        }
    }
}

#[test]
fn a_second_of_frames_is_sixty_ticks_at_any_frame_rate() {
    for frames_a_second in [24, 30, 60, 144, 1000] {
        let mut app = frame_loop(&scenario("turning.toml"), frames_a_second.into(), 1);
        let ticks = run(&mut app, 2 * frames_a_second);
        assert!(
            (119..=121).contains(&ticks),
            "{ticks} ticks in 2 s at {frames_a_second} frames a second"
        );
    }
}

#[test]
fn the_moment_drawn_advances_evenly_between_ticks() {
    let mut app = frame_loop(&scenario("turning.toml"), 144.0, 1);
    for frame in 1..100 {
        app.update();
        let now = session(&mut app).now();
        let expected = f64::from(frame) * 60.0 / 144.0;
        assert!(
            (now - expected).abs() < 1e-3,
            "frame {frame} draws tick {now}"
        );
    }
}

#[test]
fn lockstep_plays_its_ticks_times_the_speed_and_a_pause_plays_none() {
    let mut app = frame_loop(&scenario("turning.toml"), 3.0, 4);
    session(&mut app).lockstep = Some(5);
    assert_eq!(run(&mut app, 10), 200);
    session(&mut app).paused = true;
    assert_eq!(run(&mut app, 10), 200);
}

#[test]
fn a_stalled_frame_does_not_make_the_match_jump() {
    let mut app = frame_loop(&scenario("turning.toml"), 0.1, 1);
    assert!((1..=16).contains(&run(&mut app, 1)));
}

#[test]
fn a_restart_plays_the_same_match_again() {
    let mut app = frame_loop(&scenario("fight.toml"), 60.0, 1);
    session(&mut app).lockstep = Some(100);
    run(&mut app, 9);
    let first = session(&mut app).game().hash();
    session(&mut app).restart();
    assert_eq!(run(&mut app, 9), 900);
    assert_eq!(session(&mut app).game().hash(), first);
}
