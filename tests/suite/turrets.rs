//! A turret turning and firing, and the faults that players of other games have reported.

use bevy::math::{IVec2, Vec2, Vec3, Vec3Swizzles};
use enfilade::{
    config::Map,
    sim::{Command, Event, Match, direction_of, heading_of},
};

use crate::kit::{
    Play, Stage, assert_at, assert_near, field, for_each_seed, shots, struck, ticks_of,
};

/// A probe at (7, 7).
fn probe(facing: f32, keys: &str) -> Stage {
    Stage::on("range")
        .set("turrets.probe", keys)
        .turret("probe", [3, 3], facing)
}

fn facing(game: &Match) -> f32 {
    heading_of(game.turrets()[0].facing)
}

/// The short way from one heading to another.
fn turn(from: f32, to: f32) -> f32 {
    (to - from + 540.0).rem_euclid(360.0) - 180.0
}

#[test]
fn a_new_turret_stands_at_once_loaded_and_facing_north() {
    let mut game = Stage::on("range").enemy("dummy", [7.0, 5.0]).start();
    game.apply(Command::Build {
        kind: "probe".into(),
        cell: IVec2::new(3, 8),
    })
    .unwrap();
    assert_eq!(facing(&game), 0.0);
    assert_eq!(shots(&game.play(0.05))[0].0, 0);
}

#[test]
fn a_quarter_turn_at_fifty_degrees_a_second_takes_108_ticks() {
    let mut game = probe(0.0, "").enemy("dummy", [17.0, 7.0]).start();
    while facing(&game) < 89.99 && game.tick() < 200 {
        game.step();
    }
    assert_near(game.tick(), 108, 1.0);
}

#[test]
fn the_head_turns_at_its_rate_the_short_way_and_never_overshoots_or_tilts() {
    for_each_seed(60, |dice| {
        let start = dice.between(0.0, 360.0);
        let speed = dice.scale(5.0, 20_000.0);
        let bearing = if dice.chance(0.2) {
            start + 180.0
        } else {
            dice.between(0.0, 360.0)
        };
        let mut game = Stage::drawn(&field(11, 11, &[]), "")
            .set("turrets.probe", &format!("turn_speed = {speed}"))
            .set(
                "enemies.dummy",
                &format!("altitude = {}", dice.pick(&[0.0, 6.0])),
            )
            .turret("probe", [5, 5], start)
            .enemy("dummy", (11.0 + direction_of(bearing) * 8.0).into())
            .start();
        for tick in 1..=120 {
            game.step();
            let left = (turn(start, bearing).abs() - speed * tick as f32 / 60.0).max(0.0);
            assert_near(turn(facing(&game), bearing).abs(), left, 0.1);
            assert_near(game.turrets()[0].facing.length(), 1.0, 1e-5);
        }
    });
}

#[test]
fn the_barrel_pivots_at_muzzle_height_and_pitches_at_once() {
    let stage = probe(90.0, "muzzle_height = 2")
        .set("enemies.dummy", "altitude = 12")
        .enemy("dummy", [17.0, 7.0]);
    let log = stage.start().play(0.5);
    let Some((
        0,
        Event::Shot {
            position,
            direction,
            ..
        },
    )) = log
        .iter()
        .find(|(_, event)| matches!(event, Event::Shot { .. }))
    else {
        panic!("{log:?}")
    };
    assert_at(*position, [7.0, 2.0, 7.0], 1e-5);
    assert_at(*direction, Vec3::new(1.0, 1.0, 0.0).normalize(), 1e-5);
    assert!(!struck(&log).is_empty());
}

#[test]
fn an_interval_of_seven_hundredths_gives_143_shots_in_ten_seconds() {
    assert_eq!(
        probe(90.0, "fire_interval = 0.07")
            .enemy("dummy", [17.0, 7.0])
            .after(10.0)
            .report()
            .turrets["probe"]
            .shots,
        143
    );
}

#[test]
fn every_listed_rate_is_the_measured_rate() {
    for_each_seed(30, |dice| {
        let interval = dice.scale(0.002, 3.0);
        let mut game = probe(90.0, &format!("fire_interval = {interval}"))
            .enemy("dummy", [12.0, 7.0])
            .start();
        // The last tick begins at 9.983 s, and the shot at 0 s is one too.
        assert_near(
            shots(&game.play(10.0)).len() as f64,
            599.0 / 60.0 / interval + 0.5,
            0.52,
        );
    });
}

#[test]
fn the_shipped_sentry_works_with_the_reference_numbers_typed_in() {
    let typed = "turn_speed = 50, fire_interval = 0.1, scan_range = 30, fire_range = 25, projectile.speed = 100, recoil.kick = [0, 0, 0]";
    let stage = Stage::on("range").file(
        "turrets/sentry.toml",
        include_str!("../../config/turrets/sentry.toml"),
    );
    let sentry = &stage
        .set("turrets.sentry", typed)
        .turret("sentry", [3, 3], 0.0)
        .enemy("dummy", [31.9, 7.0])
        .after(4.8)
        .report()
        .turrets["sentry"];
    assert_near(sentry.first_shot.unwrap(), 1.78, 0.03);
    assert!(
        (30..=31).contains(&sentry.shots) && sentry.hits >= 28,
        "{sentry:?}"
    );
}

#[test]
fn an_idle_gun_stores_up_no_burst() {
    let mut game = probe(90.0, "").after(5.0);
    game.apply(Command::Spawn {
        kind: "dummy".into(),
        position: Vec2::new(17.0, 7.0),
    })
    .unwrap();
    assert_eq!(
        ticks_of!(game.play(0.3), Event::Shot { .. }),
        [300, 306, 312]
    );
}

#[test]
fn it_does_not_fire_before_it_is_lined_up() {
    // From 10 m the dummy's body fills 2.87° either side of east, and the ray has no width.
    let log = probe(0.0, "muzzle_height = 0.5, projectile.radius = 1")
        .enemy("dummy", [17.0, 7.0])
        .start()
        .play(3.0);
    assert_eq!(
        shots(&log)[0].0 + 1,
        ((90.0 - 2.866_f32) / (50.0 / 60.0)).ceil() as u32
    );
}

#[test]
fn a_heavy_gun_waits_for_its_target_where_a_machine_gun_mows() {
    let mown = |keys| {
        let stage = probe(90.0, keys)
            .set("enemies.decoy", "radius = 1.5")
            .enemy("decoy", [14.0, 14.0])
            .enemy("dummy", [7.0, 15.0]);
        let game = stage.after(3.0);
        assert!(game.damage_to("dummy") > 0.0);
        game.damage_to("decoy") > 0.0
    };
    assert_eq!(
        [
            mown(""),
            mown("trigger = 'any'"),
            mown("trigger = 'target'")
        ],
        [true, true, false]
    );
}

#[test]
fn an_enemy_on_the_ray_but_behind_a_wall_or_out_of_range_draws_no_fire() {
    let hidden = Stage::on("yard")
        .turret("probe", [9, 4], 90.0)
        .enemy("decoy", [27.0, 9.0])
        .enemy("dummy", [11.0, 9.0]);
    let far = probe(90.0, "")
        .enemy("decoy", [34.0, 7.0])
        .enemy("dummy", [7.0, 15.0]);
    for stage in [hidden, far] {
        assert_eq!(shots(&stage.start().play(1.5)), []);
    }
}

#[test]
fn a_parabolic_gun_fires_only_on_its_bearing_and_within_range_along_the_ground() {
    let lobber = |x| {
        Stage::on("range")
            .turret("lobber", [3, 3], 0.0)
            .enemy("dummy", [x, 7.0])
            .start()
            .play(2.0)
    };
    // A quarter turn at 180°/s is done in the 30th tick.
    assert_near(shots(&lobber(31.9))[0].0, 29, 1.0);
    assert_eq!(shots(&lobber(32.1)), []);
}

#[test]
fn it_keeps_tracking_while_it_reloads() {
    let stage = Stage::on("range").set(
        "turrets.probe",
        "fire_interval = 20, turn_speed = 720, projectile.speed = 10000",
    );
    let mut game = stage
        .turret("probe", [11, 1], 250.0)
        .enemy("walker", [3.0, 11.0])
        .after(0.5);
    assert_eq!(game.report().turrets["probe"].shots, 1);
    for _ in 0..300 {
        game.step();
        assert_near(
            turn(
                facing(&game),
                heading_of(game.enemies()[0].position.xz() - Vec2::new(23.0, 3.0)),
            ),
            0.0,
            0.5,
        );
    }
}

#[test]
fn every_kind_of_shot_leads_a_crossing_target() {
    for (kind, keys) in [
        (
            "probe",
            "projectile.speed = 15, turn_speed = 720, fire_interval = 0.5",
        ),
        (
            "lobber",
            "turn_speed = 720, fire_interval = 0.5, projectile.splash = 0, projectile.angle = 30",
        ),
        (
            "returner",
            "turn_speed = 720, fire_interval = 0.5, projectile.speed = 20, scan_range = 30, fire_range = 25",
        ),
    ] {
        let stage = Stage::on("range")
            .set(&format!("turrets.{kind}"), keys)
            .set("enemies.walker", "speed = 3");
        let mut game = stage
            .turret(kind, [9, 1], 230.0)
            .enemy("walker", [5.0, 11.0])
            .start();
        let fired = shots(&game.play(6.0)).len() as u64;
        game.apply(Command::Sell {
            cell: IVec2::new(9, 1),
        })
        .unwrap();
        game.play(4.0);
        let landed: u64 = game.stats().turrets.iter().map(|gun| gun.landed).sum();
        assert_eq!((landed, fired), (12, 12), "{kind}");
    }
}

#[test]
fn a_shell_meets_a_moving_flyer_on_its_way_up() {
    let stage = Stage::on("range")
        .set(
            "turrets.lobber",
            "turn_speed = 3600, fire_interval = 60, projectile = { splash = 0, angle = 45 }",
        )
        .set("enemies.walker", "altitude = 7.5, radius = 0.3");
    assert_eq!(
        stage
            .turret("lobber", [9, 1], 200.0)
            .enemy("walker", [16.0, 11.0])
            .after(3.0)
            .damage_to("walker"),
        1.0
    );
}

#[test]
fn it_does_not_fire_through_the_seam_of_two_diagonal_walls() {
    for (walls, cell, at) in [
        ([[4, 3], [3, 4]], [2, 2], [11.0, 11.0]),
        ([[3, 3], [4, 4]], [5, 2], [5.0, 11.0]),
    ] {
        let stage = Stage::drawn(&field(9, 9, &walls.map(|cell| (cell, '#'))), "");
        let bearing = heading_of(Vec2::from(at) - Map::centre(cell.into()));
        assert_eq!(
            shots(
                &stage
                    .clone()
                    .turret("probe", cell, bearing)
                    .enemy("dummy", at)
                    .start()
                    .play(2.0)
            ),
            []
        );

        let mut game = stage
            .hero(Map::centre(cell.into()).into())
            .set("hero.recoil", "kick = [0, 0, 0]")
            .enemy("dummy", at)
            .start();
        game.apply(Command::Shoot {
            toward: at.into(),
            seconds: Some(1.0),
        })
        .unwrap();
        assert!(struck(&game.play(2.0)).is_empty());
    }
}

/// Lines between the middles of cells often pass exactly through a wall's corner, where rounding
/// could go either way.
#[test]
fn past_the_very_corner_of_a_wall_it_either_hits_or_takes_another_target() {
    let stage = Stage::drawn(&field(13, 13, &[([6, 6], '#')]), "").set(
        "turrets.probe",
        "turn_speed = 3600, targeting = 'strongest'",
    );
    let stage = stage.kind("spare", "altitude = 20");
    for corner in [[12, 12], [14, 12], [12, 14], [14, 14]].map(IVec2::from) {
        for step in [
            [1, 1],
            [1, -1],
            [3, 1],
            [1, 3],
            [3, -1],
            [1, -3],
            [5, 3],
            [3, -5],
        ]
        .map(IVec2::from)
        {
            for (before, after) in [(1, 1), (-1, -1), (1, 2), (-1, -2)] {
                let from = (corner - step * before).as_vec2();
                let to = (corner + step * after).as_vec2();
                let stage = stage
                    .clone()
                    .turret("probe", Map::cell_at(from).into(), 0.0)
                    .enemy("dummy", to.into());
                // One end may be in the wall itself.
                let Ok(mut game) = stage.enemy("spare", (from + 1.0).into()).try_start() else {
                    continue;
                };
                game.play(1.0);
                let probe = &game.report().turrets["probe"];
                assert!(probe.hits >= 7, "from {from} to {to}: {probe:?}");
            }
        }
    }
}

#[test]
fn it_never_fires_at_what_its_shot_cannot_reach() {
    for (kind, keys) in [
        ("probe", "projectile.lifetime = 0.1"),
        ("probe", "fire_range = 10"),
        ("probe", "projectile = { lifetime = 0.1, pierce = 2 }"),
        ("returner", ""),
        (
            "returner",
            "fire_range = 20, projectile = { lifetime = 1.25, curve = 3 }",
        ),
    ] {
        let mut reached = 0;
        let mut spared = 0;
        for step in 0..24 {
            let distance = 9.63 + 0.05 * step as f32;
            let stage = Stage::on("range")
                .set(&format!("turrets.{kind}"), keys)
                .turret(kind, [3, 5], 90.0);
            let gun = &stage
                .enemy("dummy", [7.0 + distance, 11.0])
                .after(2.0)
                .report()
                .turrets[kind];
            assert_eq!(
                gun.shots > 0,
                gun.hits > 0,
                "{kind} with {keys} at {distance} m: {gun:?}"
            );
            *(if gun.hits > 0 {
                &mut reached
            } else {
                &mut spared
            }) += 1;
        }
        assert!(reached > 0 && spared > 0, "{kind} with {keys}");
    }
}

#[test]
fn it_hits_an_enemy_that_stands_inside_the_barrels_length() {
    // No arc ends above the line of the barrel, so a shell is tried only on bodies whose centres
    // are below the muzzle.
    for (kind, radii) in [
        ("probe", [0.1, 1.0, 2.0]),
        ("returner", [0.1, 1.0, 2.0]),
        ("lobber", [0.1, 0.5, 0.9]),
    ] {
        for radius in radii {
            for distance in [0.0, 0.05, 0.3, 1.0] {
                let stage = Stage::on("range")
                    .set("enemies.dummy", &format!("radius = {radius}"))
                    .turret(kind, [3, 3], 90.0);
                let game = stage.enemy("dummy", [7.0 + distance, 7.0]).after(1.5);
                assert!(
                    game.damage_to("dummy") > 0.0,
                    "{kind} missed a radius of {radius} m at {distance} m"
                );
            }
        }
    }
}

#[test]
fn turrets_barriers_and_the_hero_do_not_stop_friendly_shots() {
    let stage = Stage::drawn(&field(12, 3, &[([6, 1], '=')]), "")
        .set("turrets.returner", "scan_range = 0")
        .hero([9.0, 3.0]);
    let game = stage
        .turret("probe", [1, 1], 90.0)
        .turret("returner", [2, 1], 0.0)
        .enemy("dummy", [15.0, 3.0])
        .after(1.1);
    assert_eq!(game.damage_to("dummy"), 10.0);
}
