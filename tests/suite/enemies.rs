//! What enemies can do, and what hits do to them.

use bevy::math::Vec3Swizzles;
use enfilade::sim::{Command, Event, Match, Outcome};

use crate::kit::{Play, Stage, assert_at, assert_near, ticks_of};

/// The enemy `it`, 4 m from a probe whose bullet, fired each second, does 10 damage in the tick
/// that it leaves.
fn under_fire(enemy: &str, projectile: &str) -> Stage {
    let stage = Stage::on("range").set(
        "turrets.probe",
        "fire_interval = 1, turn_speed = 3600, projectile = { speed = 5000, damage = 10 }",
    );
    stage
        .set("turrets.probe.projectile", projectile)
        .kind("it", enemy)
        .turret("probe", [3, 5], 90.0)
        .enemy("it", [11.0, 11.0])
}

fn one_shot(enemy: &str, projectile: &str) -> Stage {
    under_fire(enemy, projectile).set("turrets.probe", "fire_interval = 1000")
}

fn shield_and_health(game: &Match) -> (f64, f64) {
    (game.enemies()[0].shield, game.enemies()[0].health)
}

#[test]
fn a_body_rests_on_the_ground_or_at_its_altitude() {
    let centre = |keys| {
        Stage::on("range")
            .kind("it", keys)
            .enemy("it", [9.0, 9.0])
            .after(0.1)
            .enemies()[0]
            .position
    };
    assert_at(centre("radius = 0.8"), [9.0, 0.8, 9.0], 0.0);
    assert_at(centre("altitude = 3"), [9.0, 3.0, 9.0], 0.0);
}

#[test]
fn an_enemy_dies_to_exactly_the_hits_that_the_numbers_promise() {
    for (health, damage, hits) in [
        (1.0, 0.1, 10),
        (2.1, 0.7, 3),
        (7.0, 0.7, 10),
        (9.9, 3.3, 3),
        (3.0, 0.3, 10),
        (1.01, 0.1, 11),
    ] {
        let report = under_fire(&format!("health = {health}"), &format!("damage = {damage}"))
            .after(12.0)
            .report();
        assert_eq!(
            (report.turrets["probe"].hits, report.turrets["probe"].kills),
            (hits, 1),
            "{damage} against {health}"
        );
        assert_near(report.turrets["probe"].damage, health, 1e-5);
    }
}

#[test]
fn armour_comes_off_each_hit_down_to_a_floor_and_the_figures_show_what_got_through() {
    for (armor, piercing, through) in [(4, 0, 6.0), (4, 3, 9.0), (4, 9, 10.0), (50, 0, 1.5)] {
        let game = one_shot(
            &format!("armor = {armor}"),
            &format!("armor_piercing = {piercing}"),
        )
        .after(0.5);
        for damage in [
            100.0 - game.enemies()[0].health,
            game.turrets()[0].damage,
            game.report().turrets["probe"].damage,
        ] {
            assert_near(damage, through, 1e-5);
        }
    }
}

#[test]
fn a_shield_takes_damage_first_and_armour_covers_only_health() {
    let stage = under_fire("armor = 2, shield = { amount = 15 }", "");
    assert_eq!(
        [0.5, 1.5, 2.5].map(|seconds| shield_and_health(&stage.after(seconds))),
        [(5.0, 100.0), (0.0, 97.0), (0.0, 89.0)]
    );
    assert_eq!(
        shield_and_health(&one_shot("shield = { amount = 15 }", "shield_damage = 3").after(0.5)),
        (0.0, 95.0)
    );
}

#[test]
fn a_shield_comes_back_after_its_delay() {
    let stage = one_shot(
        "shield = { amount = 20, regeneration = 0.25, delay = 2 }",
        "",
    );
    for (seconds, shield) in [(2.0, 10.0), (3.0, 15.0), (9.0, 20.0)] {
        assert_near(stage.after(seconds).enemies()[0].shield, shield, 0.1);
    }
}

#[test]
fn damage_to_flyers_is_multiplied() {
    let damage = |keys| {
        one_shot(keys, "air_damage = 2.5")
            .after(0.5)
            .damage_to("it")
    };
    assert_eq!([damage("altitude = 3"), damage("")], [25.0, 10.0]);
}

#[test]
fn a_slow_takes_its_share_for_its_time_less_resistance() {
    for (resistance, metres) in [(0.0, 3.0), (0.5, 4.5), (1.0, 6.0)] {
        let stage = one_shot(
            &format!("speed = 3, slow_resistance = {resistance}"),
            "slow = { amount = 0.5, seconds = 2 }",
        );
        assert_near(
            stage.after(4.0).enemies()[0].position.x - 11.0,
            metres + 6.0,
            1e-2,
        );
    }
}

#[test]
fn slows_do_not_add_up() {
    let game = under_fire(
        "speed = 2",
        "count = 3, damage = 0, slow = { amount = 0.4, seconds = 5 }",
    )
    .after(3.5);
    assert_near(game.enemies()[0].velocity().length(), 1.2, 1e-4);
}

#[test]
fn a_fire_does_its_damage_for_its_time_through_armour_and_earns_the_kill() {
    let fire = "damage = 0, count = 2, burn = { damage = 6, seconds = 2.5 }";
    assert_near(
        one_shot("armor = 50", fire).after(5.0).damage_to("it"),
        15.0,
        1e-3,
    );
    let report = one_shot("health = 12, bounty = 4", fire)
        .after(5.0)
        .report();
    assert_eq!(
        (
            report.turrets["probe"].kills,
            report.turrets["probe"].hits,
            report.credits
        ),
        (1, 2, 504)
    );
}

#[test]
fn a_knock_throws_an_enemy_by_its_mass_and_not_through_a_wall() {
    let thrown = |keys: &str, knockback| {
        one_shot(keys, &format!("knockback = {knockback}"))
            .after(2.0)
            .enemies()[0]
            .position
    };
    assert_near(thrown("speed = 0.001", 6).x, 17.0, 0.01);
    assert_near(thrown("speed = 0.001, mass = 3", 6).x, 13.0, 0.01);
    assert_near(thrown("", 6).x, 11.0, 0.0);
    let stage = Stage::on("yard")
        .set("turrets.probe.projectile", "knockback = 20")
        .set("enemies.walker", "speed = 0.001");
    assert_near(
        stage
            .turret("probe", [7, 4], 90.0)
            .enemy("walker", [19.0, 9.0])
            .after(2.0)
            .enemies()[0]
            .position
            .x,
        21.5,
        0.01,
    );
}

#[test]
fn knocking_back_and_slowing_cannot_hold_a_wave_for_ever() {
    let stage = Stage::on("lane")
        .set("turrets.probe", "turn_speed = 3600")
        .set("levels.lane", "map = '1........C.'");
    let stage = stage.set(
        "turrets.probe.projectile",
        "damage = 0, knockback = 5, slow = { amount = 0.9, seconds = 9 }",
    );
    let mut game = stage.turret("probe", [10, 0], 270.0).start();
    game.apply(Command::NextWave).unwrap();
    game.play(300.0);
    assert_eq!(game.score().outcome, Outcome::Victory);
}

#[test]
fn a_splitter_leaves_its_offspring_and_the_wave_waits_for_them() {
    let stage = Stage::on("range").set(
        "levels.range",
        "waves = [{ groups = [{ enemy = 'it', count = 1 }] }]",
    );
    let stage = stage
        .kind(
            "it",
            "health = 1, speed = 1, split = { enemy = 'walker', count = 3 }",
        )
        .turret("probe", [3, 5], 270.0);
    let mut game = stage.start();
    game.apply(Command::NextWave).unwrap();
    let log = game.play(20.0);
    let killed = ticks_of!(log, Event::Kill { .. })[0];
    let leaks = ticks_of!(log, Event::Leak { .. });
    assert_eq!(
        ticks_of!(log, Event::Spawn { .. }),
        [0, killed, killed, killed]
    );
    assert_eq!(
        (leaks.len(), ticks_of!(log, Event::WaveCleared { .. })),
        (3, vec![leaks[2]])
    );
}

#[test]
fn a_splitter_that_leaks_leaves_nothing() {
    let game = Stage::on("range")
        .kind("it", "speed = 5, split = { enemy = 'dummy', count = 3 }")
        .enemy("it", [41.0, 11.0])
        .after(2.0);
    assert_eq!((game.enemies().len(), game.score().lives), (0, 19));
}

#[test]
fn the_young_of_a_flyer_that_dies_over_a_wall_start_where_they_can_walk() {
    let stage = Stage::on("yard").kind(
        "it",
        "health = 1, altitude = 9, split = { enemy = 'walker', count = 4 }",
    );
    let report = stage
        .turret("probe", [7, 4], 90.0)
        .enemy("it", [23.0, 9.0])
        .after(15.0)
        .report();
    assert_eq!(report.enemies["walker"].leaked, 4);
}

#[test]
fn a_healer_mends_others_in_range_up_to_full_health_and_never_itself() {
    let healed = |x, seconds| {
        let stage = one_shot("", "splash = 9")
            .kind("healer", "heal = { amount = 4, range = 3, interval = 1 }");
        let game = stage.enemy("healer", [x, 11.0]).after(seconds);
        assert_eq!(game.enemies()[1].health, 90.0);
        game.enemies()[0].health
    };
    assert_eq!(
        [
            healed(14.4, 0.5),
            healed(14.4, 1.5),
            healed(14.4, 2.5),
            healed(14.4, 9.0),
            healed(14.6, 9.0)
        ],
        [90.0, 94.0, 98.0, 100.0, 90.0]
    );
}

#[test]
fn a_stun_silences_turrets_in_range_and_cannot_be_chained() {
    let fired = |range| {
        let stage = under_fire(
            &format!("health = 1e6, stun = {{ range = {range}, seconds = 1.5, interval = 1 }}"),
            "",
        );
        ticks_of!(
            stage
                .set("turrets.probe", "fire_interval = 0.5")
                .start()
                .play(8.0),
            Event::Shot { .. }
        )
    };
    assert_eq!(fired(3.9).len(), 16);
    // Out from 1 s to 2.5 s, immune until 4.5 s, and out again from the pulse at 5 s.
    assert_eq!(fired(4.1), [0, 30, 150, 180, 210, 240, 270, 390, 420, 450]);
}

#[test]
fn a_boss_goes_through_its_phases_once_each() {
    let phases = "phases = [{ below = 0.75, shield = 20, armor = 5, summon = { enemy = 'walker', count = 2 } }, { below = 0.6, speed = 2 }]";
    let mut game = under_fire(phases, "")
        .set("turrets.probe", "targeting = 'weakest'")
        .start();
    // 90, 80 and 70; two hits on the shield; then through armour 65 and 60.
    let log = game.play(6.5);
    assert_eq!(
        (
            ticks_of!(log, Event::Phase { .. }),
            ticks_of!(log, Event::Spawn { .. })
        ),
        (vec![120, 360], vec![0, 120, 120])
    );
    assert_eq!(shield_and_health(&game), (0.0, 60.0));
    assert_near(
        game.enemies()[0]
            .position
            .xz()
            .distance([11.0, 11.0].into()),
        1.0,
        0.1,
    );
}

#[test]
fn one_great_hit_starts_every_phase_that_it_passes() {
    let game = one_shot(
        "phases = [{ below = 0.8, armor = 1 }, { below = 0.5, shield = 7 }, { below = 0.1 }]",
        "damage = 60",
    )
    .after(0.5);
    assert_eq!(
        (game.enemies()[0].phase, shield_and_health(&game)),
        (2, (7.0, 40.0))
    );
}
