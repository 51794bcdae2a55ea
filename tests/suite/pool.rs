//! The bullet pool.

use bevy::math::{IVec2, Vec2, Vec3};
use enfilade::sim::{Command, Event};

use crate::kit::{Play, Stage, assert_at, field, struck};

fn probe(keys: &str) -> Stage {
    Stage::on("range")
        .set("turrets.probe", keys)
        .turret("probe", [3, 3], 90.0)
        .enemy("dummy", [17.0, 7.0])
}

#[test]
fn a_freed_slot_is_used_before_a_fresh_one() {
    let pool = probe("fire_interval = 0.5")
        .after(10.0)
        .report()
        .projectiles;
    assert_eq!(
        (pool.fired, pool.live, pool.peak, pool.slots),
        (20, 0, 1, 1)
    );
}

#[test]
fn the_pool_grows_when_it_must_and_drops_no_shot() {
    let mut game =
        probe("fire_interval = 0.01, projectile = { count = 20, speed = 4, lifetime = 3 }")
            .after(2.0);
    let shots = game.report().turrets["probe"].shots;
    let pool = game.report().projectiles;
    assert_eq!(
        (shots, pool.fired, pool.live, pool.slots),
        (199, 3980, 3980, 3980)
    );
    game.apply(Command::Sell {
        cell: IVec2::new(3, 3),
    })
    .unwrap();
    game.play(3.0);
    assert_eq!((game.damage_to("dummy"), game.shots().len()), (3980.0, 0));
}

#[test]
fn a_shot_that_meets_nothing_goes_back_at_the_end_of_its_lifetime() {
    let mut game = Stage::drawn(&field(3, 3, &[]), "")
        .set("hero.projectile", "lifetime = 0.5")
        .start();
    game.apply(Command::Shoot {
        toward: Vec2::new(20.0, 1.0),
        seconds: Some(0.01),
    })
    .unwrap();
    game.play(29.0 / 60.0);
    assert_eq!(game.shots().len(), 1);
    game.step();
    assert_eq!(game.shots().len(), 0);
}

#[test]
fn a_reused_slot_does_single_damage_and_forgets_what_it_hit_and_pierced() {
    let mut game = probe("fire_interval = 0.5, projectile.pierce = 1")
        .enemy("dummy", [19.0, 7.0])
        .enemy("dummy", [21.0, 7.0])
        .start();
    assert_eq!(struck(&game.play(5.0)), [0, 1].repeat(10));
    assert_eq!(
        (game.damage_to("dummy"), game.report().projectiles.slots),
        (20.0, 1)
    );
}

#[test]
fn a_reused_slot_starts_at_the_muzzle_under_a_new_id() {
    let mut game = probe("fire_interval = 0.5").start();
    let mut ids = Vec::new();
    for (_, event) in game.play(3.0) {
        if let Event::Streak { shot, from, .. } = event
            && !ids.contains(&shot)
        {
            assert_at(from, Vec3::new(7.0, 1.0, 7.0), 1e-6);
            ids.push(shot);
        }
    }
    assert_eq!((ids.len(), game.report().projectiles.slots), (6, 1));
}

#[test]
fn a_shot_keeps_its_numbers_when_its_turret_is_upgraded_in_its_flight() {
    let upgrade = "upgrades = [{ name = 'Big', cost = 0, projectile = { damage = 50 } }]";
    let mut game = probe("fire_interval = 100, projectile.speed = 20")
        .set("turrets.probe", upgrade)
        .after(0.1);
    game.apply(Command::Upgrade {
        cell: IVec2::new(3, 3),
        choice: 0,
    })
    .unwrap();
    game.play(1.0);
    assert_eq!(game.damage_to("dummy"), 1.0);
}
