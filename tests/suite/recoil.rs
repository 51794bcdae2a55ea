//! Recoil: the reference curve, and that the rotation which kicks is the one that bends the shots.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use enfilade::{
    config::RecoilDef,
    sim::{Command, Recoil, heading_of},
};

use crate::kit::{Play, Stage, assert_at, assert_near, shots};

/// A probe that faces a dummy 20 m to its east, level with its muzzle.
fn kicking(kick: &str) -> Stage {
    Stage::on("range")
        .set(
            "turrets.probe",
            &format!("muzzle_height = 0.5, recoil.kick = {kick}"),
        )
        .turret("probe", [3, 3], 90.0)
        .enemy("dummy", [27.0, 7.0])
}

#[test]
fn a_kick_of_ten_degrees_follows_the_reference_curve() {
    let def = RecoilDef {
        kick: [0.0; 3],
        snappiness: 6.0,
        return_speed: 2.0,
    };
    let mut recoil = Recoil {
        target: Vec3::splat(10.0),
        current: Vec3::ZERO,
    };
    let mut curve = vec![0.0];
    for _ in 0..60 {
        recoil.settle(&def);
        assert_eq!(recoil.current, Vec3::splat(recoil.current.x));
        curve.push(recoil.current.x);
    }
    assert_near(curve[1], 0.967, 5e-4);
    assert_near(curve[16], 5.743, 5e-4);
    assert!(curve.iter().all(|&degrees| degrees <= curve[16]));
    assert_near(curve[60], 1.871, 5e-4);
}

#[test]
fn rates_above_the_tick_rate_do_not_overshoot() {
    let mut recoil = Recoil {
        target: Vec3::splat(10.0),
        current: Vec3::ZERO,
    };
    recoil.settle(&RecoilDef {
        kick: [0.0; 3],
        snappiness: 1000.0,
        return_speed: 0.0,
    });
    assert_eq!(recoil.current, Vec3::splat(10.0));
    recoil.settle(&RecoilDef {
        kick: [0.0; 3],
        snappiness: 1000.0,
        return_speed: 1000.0,
    });
    assert_eq!(recoil, Recoil::default());
}

#[test]
fn the_first_shot_is_true_and_a_pitch_kick_lifts_the_next_by_the_curve() {
    let log = kicking("[10, 0, 0]")
        .set("turrets.probe", "fire_interval = 1")
        .start()
        .play(1.1);
    let [(0, first), (60, second)] = shots(&log)[..] else {
        panic!("{:?}", shots(&log))
    };
    assert_at(first, Vec3::X, 1e-5);
    assert_near(second.y.asin().to_degrees(), 1.871, 2e-3);
    assert_near(heading_of(second.xz()), 90.0, 1e-3);
}

#[test]
fn each_shot_leaves_along_the_rotation_that_is_drawn() {
    let mut game = kicking("[0, 6, 20]").start();
    let mut widest = 0.0_f32;
    for _ in 0..600 {
        let log = game.play(1.0 / 60.0);
        let yaw = game.turrets()[0].gun.recoil.current.y;
        for (_, direction) in shots(&log) {
            assert_near(heading_of(direction.xz()), 90.0 + yaw, 1e-2);
            assert_near(direction.y, 0.0, 1e-5);
            widest = widest.max(yaw.abs());
        }
    }
    assert!(widest > 2.0, "sustained fire wandered only {widest}°");
}

#[test]
fn a_shot_adds_the_pitch_and_an_even_draw_of_yaw_and_roll() {
    // The kick dies within a tick, so after each tick `target` is one shot's.
    let mut game = kicking("[3, 6, 2]")
        .set(
            "turrets.probe",
            "fire_interval = 0.0166667, recoil.return_speed = 60",
        )
        .start();
    let mut kicks = Vec::new();
    for _ in 0..1000 {
        if shots(&game.play(1.0 / 60.0)).len() == 1 {
            kicks.push(game.turrets()[0].gun.recoil.target);
        }
    }
    kicks.iter().for_each(|kick| assert_near(kick.x, 3.0, 1e-4));
    for (axis, most) in [(1, 6.0), (2, 2.0)] {
        for quarter in [-1.0, -0.5, 0.0, 0.5] {
            let inside = kicks
                .iter()
                .filter(|kick| (quarter..quarter + 0.5).contains(&(kick[axis] / most)))
                .count();
            assert_near(inside as f64 / kicks.len() as f64, 0.25, 0.05);
        }
        assert!(kicks.iter().all(|kick| kick[axis].abs() <= most));
    }
}

#[test]
fn with_no_kick_there_is_no_spread() {
    let fired = shots(&kicking("[0, 0, 0]").start().play(5.0));
    assert_eq!(fired.len(), 50);
    fired
        .into_iter()
        .for_each(|(_, direction)| assert_at(direction, Vec3::X, 1e-5));
}

#[test]
fn the_seed_decides_the_wander() {
    let wander = |seed| shots(&kicking("[0, 6, 0]").seed(seed).start().play(1.0));
    assert_eq!(wander(1), wander(1));
    assert_ne!(wander(1), wander(2));
}

#[test]
fn the_heros_gun_kicks_too() {
    let mut game = Stage::on("range")
        .hero([3.0, 7.0])
        .set("hero.recoil", "kick = [0, 6, 0]")
        .start();
    game.apply(Command::Shoot {
        toward: Vec2::new(13.0, 7.0),
        seconds: Some(3.0),
    })
    .unwrap();
    let headings: Vec<f32> = shots(&game.play(3.0))
        .iter()
        .map(|(_, direction)| heading_of(direction.xz()))
        .collect();
    assert_near(headings[0], 90.0, 1e-3);
    assert!(
        headings.iter().any(|heading| (heading - 90.0).abs() > 1.0),
        "{headings:?}"
    );
}
