//! The hero: walking, shooting, and being knocked out.

use bevy::math::{Vec2, Vec3Swizzles};
use enfilade::sim::{Command, Event, Match, PortalColor, Refusal};

use crate::kit::{Play, Stage, assert_at, assert_near, field, shots, ticks_of};

fn walked(stage: Stage, direction: [f32; 2], seconds: f64) -> Match {
    let mut game = stage.start();
    game.apply(Command::Move {
        direction: direction.into(),
    })
    .unwrap();
    game.play(seconds);
    game
}

#[test]
fn a_held_direction_walks_at_the_heros_speed_and_no_faster_on_a_diagonal() {
    for (direction, metres) in [
        ([1.0, 0.0], 7.0),
        ([1.0, 1.0], 7.0),
        ([30.0, 10.0], 7.0),
        ([0.0, 0.5], 3.5),
        ([0.0, 0.0], 0.0),
    ] {
        let moved = walked(Stage::on("range"), direction, 1.0)
            .hero()
            .position
            .xz()
            - 3.0;
        assert!(
            moved.distance(Vec2::from(direction).normalize_or_zero() * metres) < 1e-3,
            "{direction:?} went {moved}"
        );
    }
}

#[test]
fn the_hero_hops_barriers_and_slips_past_turrets_and_enemies() {
    let stage = Stage::drawn(&field(12, 3, &[([1, 0], '=')]), "")
        .turret("probe", [2, 0], 0.0)
        .enemy("dummy", [7.0, 1.0]);
    assert_at(
        walked(stage, [1.0, 0.0], 2.0).hero().position,
        [15.0, 0.0, 1.0],
        1e-3,
    );
}

#[test]
fn walls_and_the_edge_of_the_map_stop_the_hero_at_any_speed() {
    for speed in [7, 200] {
        let hurried = |stage: Stage| stage.set("hero", &format!("speed = {speed}"));
        assert_at(
            walked(hurried(Stage::on("yard")), [1.0, 0.0], 4.0)
                .hero()
                .position,
            [21.6, 0.0, 7.0],
            0.05,
        );
        assert_at(
            walked(
                hurried(Stage::drawn(&field(4, 4, &[]), "")),
                [1.0, 1.0],
                4.0,
            )
            .hero()
            .position,
            [7.6, 0.0, 7.6],
            0.05,
        );
        let seam = Stage::drawn(&field(6, 6, &[([3, 2], '#'), ([2, 3], '#')]), "");
        assert_at(
            walked(hurried(seam), [1.0, 1.0], 4.0).hero().position,
            [5.6, 0.0, 5.6],
            0.05,
        );
    }
}

#[test]
fn the_hero_slides_along_a_wall_and_its_panels_without_catching() {
    let game = walked(Stage::on("yard").hero([3.0, 2.5]), [1.0, -1.0], 7.0);
    assert_at(
        game.hero().position,
        [3.0 + 49.0 / 2.0_f32.sqrt(), 0.0, 2.4],
        0.3,
    );
}

#[test]
fn the_gun_fires_at_its_rate_for_as_long_as_it_is_told() {
    let mut game = Stage::on("range")
        .set("hero", "fire_interval = 0.25")
        .enemy("dummy", [9.0, 3.0])
        .start();
    game.apply(Command::Shoot {
        toward: Vec2::new(9.0, 3.0),
        seconds: Some(1.0),
    })
    .unwrap();
    assert_eq!(
        ticks_of!(game.play(2.0), Event::Shot { .. }),
        [0, 15, 30, 45]
    );
    assert_eq!(
        (game.report().hero.damage, game.damage_to("dummy")),
        (12.0, 12.0)
    );
}

#[test]
fn clicking_fast_does_not_beat_the_fire_rate() {
    let mut game = Stage::on("range")
        .set("hero", "fire_interval = 0.25")
        .start();
    let mut fired = 0;
    for tick in 0..60 {
        game.apply(if tick % 3 == 0 {
            Command::Shoot {
                toward: Vec2::X,
                seconds: None,
            }
        } else {
            Command::HoldFire
        })
        .unwrap();
        fired += shots(&game.play(1.0 / 60.0)).len();
    }
    assert_eq!(fired, 4);
}

#[test]
fn the_gun_finds_the_height_of_what_is_on_its_line() {
    for keys in ["radius = 0.1", "radius = 2", "altitude = 3"] {
        for pointer in [5.0, 12.0, 40.0] {
            let mut game = Stage::on("range")
                .hero([3.0, 11.0])
                .kind("it", keys)
                .enemy("it", [12.0, 11.0])
                .start();
            game.apply(Command::Shoot {
                toward: Vec2::new(pointer, 11.0),
                seconds: Some(0.01),
            })
            .unwrap();
            game.play(0.5);
            assert_eq!(game.damage_to("it"), 3.0, "{keys}, pointing at {pointer}");
        }
    }
}

fn hunted(hunt: &str) -> Stage {
    Stage::on("range")
        .kind(
            "hunter",
            &format!("speed = 4, hunt = {{ range = 10, {hunt} }}"),
        )
        .enemy("hunter", [9.0, 5.0])
}

#[test]
fn a_knocked_out_hero_can_do_nothing_and_returns_whole_at_the_core() {
    let mut game = hunted("damage = 50").start();
    let log = game.play(5.0);
    let first_blow = ticks_of!(log, Event::HeroHurt { .. })[0];
    let down = ticks_of!(log, Event::HeroDown { .. });
    assert_eq!(down.len(), 1);
    assert_near(down[0] - first_blow, 120, 1.0);

    assert_eq!(
        game.apply(Command::Sling { pull: Vec2::X }),
        Err(Refusal::HeroDown)
    );
    assert_eq!(
        game.apply(Command::Portal {
            color: PortalColor::Blue,
            toward: Vec2::X
        }),
        Err(Refusal::HeroDown)
    );
    game.apply(Command::Shoot {
        toward: Vec2::X,
        seconds: Some(1.0),
    })
    .unwrap();
    game.apply(Command::Move { direction: Vec2::X }).unwrap();
    assert_eq!(shots(&game.play(1.0)), []);
    assert_at(game.hero().position, [3.0, 0.0, 3.0], 0.0);
    game.apply(Command::Move {
        direction: Vec2::ZERO,
    })
    .unwrap();
    game.apply(Command::Build {
        kind: "probe".into(),
        cell: [2, 8].into(),
    })
    .unwrap();

    assert_eq!(
        ticks_of!(game.play(4.0), Event::HeroBack { .. }),
        [down[0] + 360]
    );
    assert_at(game.hero().position, [45.0, 0.0, 11.0], 0.0);
    assert_eq!((game.hero().health, game.score().lives), (100.0, 20));
}

#[test]
fn a_hunter_loses_patience_and_the_hero_mends() {
    let mut game = hunted("damage = 20, patience = 3").after(3.5);
    let wounded = game.hero().health;
    assert!(wounded < 80.0 && !game.enemies()[0].hunting);
    game.play(1.0);
    let mending = game.hero().health;
    game.play(1.0);
    assert_near(game.hero().health - mending, 8.0, 1e-2);
    game.play(20.0);
    assert_eq!(
        (game.hero().health, game.report().enemies["hunter"].leaked),
        (100.0, 1)
    );
}

#[test]
fn a_hunter_ignores_a_hero_that_is_out_of_range_or_behind_a_wall() {
    let far = hunted("damage = 50").hero([5.0, 19.0]);
    let hidden = Stage::on("yard")
        .hero([21.0, 9.0])
        .kind("hunter", "speed = 4, hunt = { range = 10, damage = 50 }");
    for stage in [far, hidden.enemy("hunter", [25.0, 9.0])] {
        let mut game = stage.start();
        assert!(ticks_of!(game.play(15.0), Event::HeroHurt { .. }).is_empty());
        assert_eq!(game.report().enemies["hunter"].leaked, 1);
    }
}
