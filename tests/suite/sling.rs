//! The sling: its arc, its bounces, its charges and its dots.

use bevy::math::{Vec2, Vec3};
use enfilade::sim::{Command, Event, Match, Refusal, direction_of};

use crate::kit::{
    Log, Play, Stage, assert_at, assert_near, field, for_each_seed, struck, ticks_of,
};

/// The hero at (3, 3) on a long field.
fn open(keys: &str) -> Stage {
    Stage::drawn(&field(40, 4, &[]), "")
        .hero([3.0, 3.0])
        .set("sling", keys)
}

fn thrown(stage: &Stage, pull: [f32; 2]) -> Match {
    let mut game = stage.start();
    game.apply(Command::Sling { pull: pull.into() }).unwrap();
    game
}

fn blast(log: &Log) -> (u32, Vec3) {
    let mut blasts = log.iter().filter_map(|&(tick, event)| match event {
        Event::Blast { position, .. } => Some((tick, position)),
        _ => None,
    });
    let first = blasts.next().expect("a blast");
    assert_eq!(blasts.next(), None);
    first
}

/// The charge's velocity in the ticks before and after its first bounce.
fn round_the_bounce(mut game: Match) -> (Vec3, Vec3) {
    loop {
        let before = game.charges()[0].velocity;
        game.step();
        if game.charges()[0].bounced == 1 {
            return (before, game.charges()[0].velocity);
        }
    }
}

#[test]
fn a_three_metre_pull_touches_the_ground_at_the_reference_place_and_time() {
    for pull in [-3.0, -50.0] {
        let (tick, at) = blast(&thrown(&open("bounces = 0"), [pull, 0.0]).play(4.0));
        assert_eq!(tick, (2.279 * 60.0) as u32);
        assert_at(at, [3.0 + 24.17, 0.2, 3.0], 0.01);
    }
}

#[test]
fn it_leaves_opposite_to_the_pull_at_its_elevation_and_speed() {
    let charge = thrown(&open("angle = 30, power = 4"), [1.2, -1.6]).charges()[0];
    assert_at(charge.position, [3.0, 1.5, 3.0], 1e-6);
    assert_at(
        charge.velocity,
        Vec3::new(-0.6 * 0.75_f32.sqrt(), 0.5, 0.8 * 0.75_f32.sqrt()) * 8.0,
        1e-4,
    );
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_into_the_ground() {
    for restitution in [0.2, 0.35, 0.7, 1.0] {
        let (before, after) = round_the_bounce(thrown(
            &open(&format!("restitution = {restitution}")),
            [-3.0, 0.0],
        ));
        // Gravity has a tick to act between the two readings.
        assert_near(after.y, -before.y * restitution, 0.2);
        assert!(
            after.x > 0.5 * before.x && after.x <= before.x + 1e-3 && after.z.abs() < 1e-3,
            "{before} to {after}"
        );
    }
}

#[test]
fn it_bounces_off_walls_at_any_angle_and_off_barriers() {
    let wall = Stage::drawn(&field(9, 4, &[([3, 1], '#')]), "");
    let slanted = Stage::drawn(
        &field(9, 4, &[]),
        "[[walls]]\nfrom = [6, 0.5]\nto = [11, 5.5]",
    );
    let barrier = Stage::drawn(&field(9, 4, &[([3, 1], '=')]), "").set("sling", "height = 0.6");
    for (stage, normal) in [
        (wall, Vec3::NEG_X),
        (slanted, Vec3::new(-1.0, 0.0, 1.0).normalize()),
        (barrier, Vec3::NEG_X),
    ] {
        let stage = stage
            .hero([3.0, 3.0])
            .set("sling", "angle = 0, power = 6, restitution = 0.5");
        let (before, after) = round_the_bounce(thrown(&stage, [-3.0, 0.0]));
        assert_near(after.dot(normal), -0.5 * before.dot(normal), 0.1);
    }
}

#[test]
fn it_explodes_at_the_first_contact_after_its_bounces() {
    for bounces in 0..4 {
        let log = thrown(
            &open(&format!("bounces = {bounces}, restitution = 0.6")),
            [-2.0, 0.0],
        )
        .play(9.0);
        assert_eq!(
            ticks_of!(log, Event::Impact { bounced: true, .. }).len(),
            bounces
        );
        assert_eq!(
            ticks_of!(log, Event::Impact { bounced: false, .. }),
            [blast(&log).0]
        );
    }
}

#[test]
fn it_explodes_on_an_enemy_and_hurts_each_in_the_blast_once() {
    let stage = open("bounces = 5, damage = 7, splash = 2")
        .enemy("dummy", [26.8, 3.0])
        .enemy("dummy", [27.0, 4.5]);
    let mut game = thrown(&stage.enemy("decoy", [31.0, 3.0]), [-3.0, 0.0]);
    let log = game.play(5.0);
    assert_eq!(
        (struck(&log), ticks_of!(log, Event::Impact { .. })),
        (vec![0, 1], vec![])
    );
    assert_eq!(
        (game.damage_to("dummy"), game.report().hero.damage),
        (14.0, 14.0)
    );
}

#[test]
fn it_holds_three_charges_and_regains_one_every_six_seconds() {
    let mut game = open("").after(20.0);
    let throw = |game: &mut Match| game.apply(Command::Sling { pull: Vec2::NEG_X });
    assert_eq!(
        [(); 4].map(|()| throw(&mut game)),
        [Ok(()), Ok(()), Ok(()), Err(Refusal::NoCharge)]
    );
    game.play(359.0 / 60.0);
    assert_eq!(throw(&mut game), Err(Refusal::NoCharge));
    game.step();
    assert_eq!(
        [(); 2].map(|()| throw(&mut game)),
        [Ok(()), Err(Refusal::NoCharge)]
    );
    game.play(12.0);
    assert_eq!(game.sling().charges, 2);
    game.play(60.0);
    assert_eq!(game.sling().charges, 3);
}

#[test]
fn the_dots_are_the_flight_up_to_the_first_touch_through_portals_too() {
    let mut through_portals = 0;
    for_each_seed(150, |dice| {
        let keys = format!(
            "angle = {}, power = {}, bounces = 0",
            dice.scale(1.0, 80.0),
            dice.scale(2.0, 60.0)
        );
        let stage = Stage::on("yard")
            .set("sling", &keys)
            .set("portals", "width = 1.8");
        let stage = stage
            .portals(([9.0, 2.0], 180.0), ([31.0, 2.0], 180.0))
            .hero([dice.between(7.0, 11.0), dice.between(3.0, 6.0)]);
        let mut game = stage
            .enemy(
                "dummy",
                (dice.point(Vec2::new(20.0, 16.0)) + Vec2::new(25.0, 3.0)).into(),
            )
            .start();
        // A charge before it, so that the match's Rapier world is not a fresh one as the preview's
        // is.
        game.apply(Command::Sling { pull: Vec2::X }).unwrap();
        game.play(11.0);

        let pull =
            direction_of(180.0 + dice.between(-1.0, 1.0).powi(3) * 180.0) * dice.between(0.0, 4.0);
        let hash = game.hash();
        let path = game.preview_sling(pull);
        let hops = game.stats().teleports;
        assert_eq!(game.hash(), hash);
        game.apply(Command::Sling { pull }).unwrap();
        for dot in path.dots {
            game.step();
            assert_at(game.charges()[0].position, dot, 0.05);
        }
        assert_at(blast(&game.play(1.0 / 60.0)).1, path.end, 0.05);
        through_portals += game.stats().teleports - hops;
    });
    assert!(through_portals > 0);
}

#[test]
fn the_dots_end_at_the_first_bounce() {
    let game = open("bounces = 3").start();
    assert_at(
        game.preview_sling(Vec2::new(-3.0, 0.0)).end,
        [3.0 + 24.17, 0.2, 3.0],
        0.06,
    );
}
