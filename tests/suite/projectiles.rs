//! The flight of each kind of projectile, and what combines with it in config.

use std::f32::consts::PI;

use bevy::math::{IVec2, Vec3, Vec3Swizzles};
use enfilade::sim::{Command, Event, Match, heading_of};

use crate::kit::{
    Log, Play, Stage, assert_at, assert_near, field, for_each_seed, shots, struck, ticks_of,
};

/// A turret at (7, 11) that faces east and fires once.
fn gun(kind: &str, keys: &str) -> Stage {
    Stage::on("range")
        .set(&format!("turrets.{kind}"), "fire_interval = 100")
        .set(&format!("turrets.{kind}"), keys)
        .turret(kind, [3, 5], 90.0)
}

fn row_of(stage: Stage, xs: &[f32]) -> Stage {
    xs.iter()
        .fold(stage, |stage, &x| stage.enemy("dummy", [x, 11.0]))
}

/// Where the one shot is after each tick of its flight.
fn track(game: &mut Match) -> Vec<Vec3> {
    let next = || {
        game.step();
        game.shots().first().map(|shot| shot.position)
    };
    std::iter::from_fn(next).collect()
}

fn impacts(log: &Log) -> Vec<(Vec3, bool)> {
    let impact = |(_, event): &(u32, Event)| match *event {
        Event::Impact {
            position, bounced, ..
        } => Some((position, bounced)),
        _ => None,
    };
    log.iter().filter_map(impact).collect()
}

fn peak(track: &[Vec3]) -> f32 {
    track.iter().map(|at| at.y).fold(0.0, f32::max)
}

#[test]
fn a_linear_shot_flies_straight_at_its_speed() {
    let track = track(
        &mut row_of(
            gun("probe", "muzzle_height = 0.5, projectile.speed = 12"),
            &[27.05],
        )
        .start(),
    );
    // It meets the body after 19.55 m, in the 98th tick.
    assert_eq!(track.len(), 97);
    for (tick, at) in (1..).zip(track) {
        assert_at(at, [7.0 + 0.2 * tick as f32, 0.5, 11.0], 1e-3);
    }
}

#[test]
fn nothing_tunnels_at_any_speed() {
    for_each_seed(40, |dice| {
        let speed = dice.scale(30.0, 1e7);
        let radius = dice.scale(0.02, 1.0);
        let kind = dice.pick(&["probe", "returner"]);
        let stage = gun(
            kind,
            &format!(
                "scan_range = 30, fire_range = 25, turn_speed = 3600, projectile.speed = {speed}"
            ),
        );
        let stage = stage.set("enemies.dummy", &format!("radius = {radius}"));
        assert!(
            stage
                .enemy("dummy", [dice.between(9.0, 30.0), dice.between(6.0, 16.0)])
                .after(1.5)
                .damage_to("dummy")
                >= 1.0
        );

        let thin_wall = "[[walls]]\nfrom = [10, 0]\nto = [11, 8]\nthickness = 0.1";
        let stage = Stage::drawn(&field(12, 6, &[]), thin_wall)
            .set("hero.projectile", &format!("speed = {speed}, lifetime = 1"));
        let mut game = stage.hero([3.0, 4.0]).enemy("dummy", [15.0, 4.0]).start();
        game.apply(Command::Shoot {
            toward: [15.0, 4.0].into(),
            seconds: Some(0.01),
        })
        .unwrap();
        let log = game.play(1.0);
        assert_eq!((struck(&log).len(), impacts(&log).len()), (0, 1));
        assert_near(impacts(&log)[0].0.x, 10.45, 0.01);
    });
}

#[test]
fn seven_metres_a_second_at_45_degrees_flies_the_reference_arc() {
    // It is back at the muzzle's height after 4.995 m and 1.009 s, and lands short of the dummy.
    let stage = gun(
        "lobber",
        "fire_range = 7, projectile = { speed = 7, angle = 45, splash = 2 }",
    );
    let track = track(&mut row_of(stage, &[14.0]).start());
    assert_near(peak(&track) - 1.0, 1.249, 1e-3);
    let down = track.iter().position(|at| at.y < 1.0).unwrap();
    let share = (track[down - 1].y - 1.0) / (track[down - 1].y - track[down].y);
    assert_near((down as f32 + share) / 60.0, 1.009, 1e-3);
    assert_near(
        track[down - 1].lerp(track[down], share).x - 7.0,
        4.995,
        2e-3,
    );
}

#[test]
fn landing_twenty_metres_away_from_one_and_a_half_up_takes_the_reference_speed_and_time() {
    let shell = Stage::on("range").config().turrets[0]
        .base()
        .projectile
        .clone()
        .unwrap();
    assert_near(shell.launch_speed(20.0, 1.5).unwrap(), 14.736, 1e-3);
    assert_near(shell.flight_time(20.0, 1.5).unwrap(), 2.714, 1e-3);

    let stage = row_of(
        gun("lobber", "muzzle_height = 1.55").set("enemies.dummy", "radius = 0.05"),
        &[27.0],
    );
    let launch = Vec3::new(0.5, 0.75_f32.sqrt(), 0.0) * 14.736;
    for (tick, at) in (1..).zip(track(&mut stage.start())) {
        let seconds = tick as f32 / 60.0;
        assert_at(
            at,
            Vec3::new(7.0, 1.55, 11.0) + launch * seconds
                - Vec3::Y * 9.81 * seconds * seconds / 2.0,
            5e-3,
        );
    }
    assert_eq!(
        ticks_of!(stage.start().play(4.0), Event::Hit { .. }),
        [(2.714 * 60.0) as u32]
    );
}

#[test]
fn a_shell_lands_on_its_aim_point_from_any_elevation_and_height() {
    for_each_seed(40, |dice| {
        let keys = format!(
            "muzzle_height = {}, projectile.angle = {}",
            dice.between(0.3, 5.0),
            dice.between(5.0, 85.0)
        );
        let stage =
            gun("lobber", &keys).set("turrets.lobber.projectile", "splash = 0, lifetime = 20");
        let stage = stage
            .set("enemies.dummy", "radius = 0.1")
            .enemy("dummy", [dice.between(8.0, 30.0), dice.between(6.0, 16.0)]);
        assert_eq!(stage.after(9.0).damage_to("dummy"), 1.0);
    });
}

#[test]
fn a_wall_stops_a_low_shell() {
    // A turret would not fire this shell, so the hero does.
    let stage = Stage::on("yard").set("hero", "fire_range = 25").set(
        "hero.projectile",
        "kind = 'parabolic', speed = 18, angle = 20, lifetime = 6, bounces = 0, splash = 5",
    );
    let mut game = stage.hero([9.0, 9.0]).enemy("dummy", [31.0, 9.0]).start();
    game.apply(Command::Shoot {
        toward: [31.0, 9.0].into(),
        seconds: Some(0.01),
    })
    .unwrap();
    let log = game.play(3.0);
    assert_near(impacts(&log)[0].0.x, 22.0, 1e-3);
    assert!(struck(&log).is_empty());
}

#[test]
fn a_boomerang_bows_to_one_side_and_comes_back_on_the_other() {
    let stage = gun("returner", "muzzle_height = 2").set("enemies.dummy", "radius = 0.2");
    let track = track(&mut row_of(stage, &[15.0]).start());
    let muzzle = Vec3::new(7.0, 2.0, 11.0);
    let aim = Vec3::new(15.0, 0.2, 11.0);
    let leg = muzzle.distance(aim) / 8.0 * 60.0;
    assert_near(track.len() as f64, 2.0 * leg - 0.5, 0.51);
    let side = Vec3::Z * (track[10].z - 11.0).signum();
    for (tick, at) in (1..).zip(track) {
        let f = (tick as f32 / leg).fract();
        let bow = side * 2.0 * (PI * f).sin();
        assert_at(
            at,
            if (tick as f32) < leg {
                muzzle.lerp(aim, f) + bow
            } else {
                aim.lerp(muzzle, f) - bow
            },
            2e-3,
        );
    }
}

#[test]
fn a_boomerang_passes_through_enemies_and_hits_each_once_a_leg() {
    let stage = gun(
        "returner",
        "targeting = 'first', muzzle_height = 0.5, projectile = { curve = 0, speed = 4 }",
    );
    let log = row_of(stage, &[10.0, 12.0, 16.0]).start().play(6.0);
    assert_eq!(struck(&log), [0, 1, 2, 2, 1, 0]);
}

#[test]
fn a_boomerang_ends_even_if_its_turret_was_sold() {
    let mut game = row_of(gun("returner", ""), &[15.0]).after(0.5);
    game.apply(Command::Sell {
        cell: IVec2::new(3, 5),
    })
    .unwrap();
    game.play(1.4);
    assert_eq!(game.shots().len(), 1);
    game.play(0.2);
    assert!(game.shots().is_empty() && game.report().turrets["returner"].hits > 0);
}

#[test]
fn five_shots_over_forty_degrees_leave_evenly_fanned_whatever_their_kind() {
    for kind in ["probe", "lobber", "returner"] {
        for (count, fan) in [
            (5, &[-20.0, -10.0, 0.0, 10.0, 20.0][..]),
            // Centred, both would miss.
            (2, &[0.0, 40.0]),
            (1, &[0.0]),
        ] {
            let mut game = row_of(
                gun(
                    kind,
                    &format!("projectile = {{ count = {count}, spread = 40 }}"),
                ),
                &[15.0],
            )
            .start();
            let fired = shots(&game.play(0.1));
            assert_eq!((fired.len(), game.report().turrets[kind].shots), (count, 1));
            for ((_, direction), degrees) in fired.iter().zip(fan) {
                assert_near(heading_of(direction.xz()) - 90.0, *degrees, 1e-3);
                assert_near(direction.y, fired[0].1.y, 1e-6);
            }
        }
    }
}

#[test]
fn a_blast_hurts_each_enemy_that_it_touches_once_the_struck_one_included() {
    // The shot meets the first at (14.5, 0.5, 11), and the blast touches bodies whose centres are
    // within 2.5 m of that.
    let stage = row_of(
        gun("probe", "muzzle_height = 0.5, projectile.splash = 2"),
        &[15.0, 16.95, 17.05],
    );
    let mut game = stage
        .enemy("dummy", [15.0, 13.4])
        .enemy("dummy", [15.0, 8.5])
        .start();
    let log = game.play(1.0);
    let mut hurt = struck(&log);
    hurt.sort();
    assert_eq!(
        (
            hurt,
            ticks_of!(log, Event::Blast { .. }).len(),
            game.report().turrets["probe"].hits
        ),
        (vec![0, 1, 3], 1, 3)
    );
}

#[test]
fn every_kind_takes_splash_and_on_hit_effects() {
    for kind in ["probe", "lobber", "returner"] {
        let effects = "projectile = { splash = 3, slow = { amount = 0.5, seconds = 9 }, burn = { damage = 1, seconds = 9 } }";
        let game = row_of(gun(kind, effects), &[15.0])
            .enemy("decoy", [16.5, 12.0])
            .after(3.0);
        assert!(
            game.enemies().iter().all(|enemy| enemy
                .statuses(game.config())
                .map(|on| (game.config().status(on.status).id.as_str(), on.strength))
                .eq([("burn", 1.0), ("slow", 0.5)])),
            "{kind}"
        );
    }
}

#[test]
fn a_piercing_shot_flies_on_level_and_rakes_a_line() {
    let raked = |pierce| {
        struck(
            &row_of(
                gun("probe", &format!("projectile.pierce = {pierce}")),
                &[10.0, 20.0, 30.0, 40.0],
            )
            .start()
            .play(1.0),
        )
    };
    assert_eq!(
        [raked(0), raked(1), raked(2), raked(9)],
        [vec![0], vec![0, 1], vec![0, 1, 2], vec![0, 1, 2, 3]]
    );
}

#[test]
fn a_slow_piercing_shot_hurts_an_enemy_once_however_long_it_is_inside() {
    let stage = gun(
        "probe",
        "projectile = { pierce = 5, speed = 3, lifetime = 10 }",
    )
    .set("enemies.dummy", "radius = 2");
    assert_eq!(struck(&row_of(stage, &[12.0]).start().play(6.0)), [0]);
}

#[test]
fn a_linear_shot_bounces_level_off_walls_as_often_as_it_may() {
    let mut game = row_of(
        gun("probe", "projectile = { pierce = 9, bounces = 2 }"),
        &[10.0],
    )
    .start();
    let log = game.play(2.0);
    assert_eq!(struck(&log), [0, 0, 0]);
    assert_eq!(impacts(&log).len(), 3);
    for ((at, bounced), expected) in
        impacts(&log)
            .into_iter()
            .zip([(46.0, true), (2.0, true), (46.0, false)])
    {
        assert_at(at, [expected.0, 0.5, 11.0], 0.01);
        assert_eq!(bounced, expected.1);
    }
}

#[test]
fn a_shell_bounces_with_its_restitution_and_bursts_at_the_contact_after() {
    let stage = gun(
        "lobber",
        "fire_range = 9, projectile = { speed = 7, angle = 45, bounces = 1, restitution = 0.5 }",
    );
    // The dummy is beyond the second contact, and within its blast.
    let log = row_of(stage, &[15.5]).start().play(4.0);
    let [(first, true), (second, false)] = impacts(&log)[..] else {
        panic!("{log:?}")
    };
    // It lands at 4.950 m/s along and 6.642 m/s down, and leaves at half of each.
    assert_near(first.x - 7.0, 5.849, 0.01);
    assert_near(second.x - first.x, 2.475 * 2.0 * 3.321 / 9.81, 0.02);
    assert_eq!(
        ticks_of!(log, Event::Blast { .. }),
        ticks_of!(log, Event::Impact { bounced: false, .. })
    );
}

#[test]
fn a_ricochet_leaps_to_the_nearest_enemy_that_it_has_not_hit() {
    let stage = row_of(
        gun("probe", "projectile = { chain = 2, chain_range = 5 }"),
        &[15.0],
    );
    let stage = stage
        .enemy("dummy", [19.0, 16.0])
        .enemy("dummy", [16.0, 14.0])
        .enemy("dummy", [22.0, 17.0]);
    assert_eq!(struck(&stage.start().play(1.0)), [0, 2, 1]);
}

#[test]
fn a_shot_that_does_nothing_to_flyers_neither_hits_nor_burns_them() {
    let stage = gun(
        "lobber",
        "targets = 'ground', projectile = { splash = 5, air_damage = 0, burn = { damage = 5, seconds = 1 } }",
    );
    let game = row_of(stage, &[15.0])
        .kind("flyer", "altitude = 2")
        .enemy("flyer", [16.0, 13.0])
        .after(4.0);
    assert_eq!(
        (
            game.damage_to("flyer"),
            game.report().turrets["lobber"].hits
        ),
        (0.0, 1)
    );
}
