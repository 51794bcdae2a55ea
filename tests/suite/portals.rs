//! Placing portals, and what goes through them.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use enfilade::sim::{
    Body, Command, Event, Layers, Match, Portal, PortalColor, PortalColor::*, Refusal, Traveller,
    direction_of, heading_of, lift,
};

use crate::kit::{
    Dice, Log, Play, Stage, assert_at, assert_near, field, for_each_seed, shots, ticks_of,
};

/// Panels of two cells face each other at x = 2 and x = 22, and one of five cells, from x = 6 to
/// 16, faces south at z = 2.
const HALL: &str = "\
###%%%%%##%#
#..........#
#..........#
%....H.....%
%..........%
#..........#
#.........C#
############";

fn open(game: &mut Match, color: PortalColor, toward: [f32; 2]) -> Result<Portal, Refusal> {
    let ghost = game.preview_portal(color, toward.into()).portal;
    game.apply(Command::Portal {
        color,
        toward: toward.into(),
    })?;
    assert_eq!(ghost.ok(), game.portals().get(color));
    ghost
}

fn south(x: f32) -> Result<Portal, Refusal> {
    Ok(Portal {
        centre: Vec2::new(x, 2.0),
        normal: Vec2::Y,
    })
}

#[track_caller]
fn assert_placed(found: Result<Portal, Refusal>, expected: Result<Portal, Refusal>) {
    let found = found.unwrap();
    let expected = expected.unwrap();
    assert!(
        found.centre.distance(expected.centre) < 5e-3
            && found.normal.distance(expected.normal) < 1e-4,
        "{found:?}, {expected:?}"
    );
}

fn facing_pair() -> Stage {
    Stage::drawn(HALL, "").portals(([22.0, 8.0], 270.0), ([2.0, 8.0], 90.0))
}

/// From, to and the direction on leaving.
fn hops(log: &Log, who: Traveller) -> Vec<(Vec3, Vec3, Vec3)> {
    let hop = |(_, event): &(u32, Event)| match *event {
        Event::Teleport {
            traveller,
            from,
            to,
            direction,
            ..
        } if traveller == who => Some((from, to, direction)),
        _ => None,
    };
    log.iter().filter_map(hop).collect()
}

#[test]
fn a_portal_opens_where_the_ray_meets_the_face_for_aims_exactly_along_an_axis() {
    // From x = 12 and z = 8 the aim also runs along the line between two cells.
    let mut game = Stage::drawn(HALL, "")
        .hero([12.0, 8.0])
        .set("portals", "cooldown = 0")
        .start();
    assert_placed(open(&mut game, Blue, [12.0, 7.0]), south(12.0));
    assert_placed(
        open(&mut game, Blue, [0.0, 8.0]),
        Ok(Portal {
            centre: Vec2::new(2.0, 8.0),
            normal: Vec2::X,
        }),
    );
    assert_placed(
        open(&mut game, Orange, [99.0, 8.0]),
        Ok(Portal {
            centre: Vec2::new(22.0, 8.0),
            normal: Vec2::NEG_X,
        }),
    );
}

#[test]
fn it_slides_along_the_face_to_fit_and_never_overlaps_its_twin() {
    let mut game = Stage::drawn(HALL, "")
        .set("portals", "cooldown = 0")
        .start();
    assert_placed(open(&mut game, Blue, [6.2, 2.0]), south(7.9));
    assert_placed(open(&mut game, Orange, [9.0, 2.0]), south(11.7));
    assert_placed(open(&mut game, Orange, [15.9, 2.0]), south(14.1));
    open(&mut game, Blue, [2.0, 8.0]).unwrap();
    assert_eq!(open(&mut game, Orange, [2.0, 7.0]), Err(Refusal::NoRoom));
    assert_placed(
        game.portals().get(Orange).ok_or(Refusal::NoPanel),
        south(14.1),
    );
}

#[test]
fn a_shot_that_finds_no_panel_or_too_narrow_a_one_is_refused() {
    let mut game = Stage::drawn(HALL, "").start();
    assert_eq!(open(&mut game, Blue, [11.0, 14.0]), Err(Refusal::NoPanel));
    assert_eq!(open(&mut game, Blue, [21.0, 2.0]), Err(Refusal::NoRoom));
    assert_eq!((game.portals().get(Blue), game.report().refused), (None, 2));
    assert_placed(open(&mut game, Blue, [11.0, 2.0]), south(11.0));
}

#[test]
fn the_aim_line_starts_half_a_metre_out_and_reaches_thirty() {
    let stage = Stage::drawn(&field(20, 3, &[([18, 0], '%'), ([18, 1], '%')]), "");
    let aim = |x: f32| {
        stage
            .clone()
            .hero([x, 2.0])
            .start()
            .preview_portal(Blue, Vec2::new(40.0, 2.0))
    };
    assert_near(aim(5.6).from.x, 6.1, 1e-4);
    assert_eq!(
        [
            aim(5.4).portal.is_ok(),
            aim(5.6).portal.is_ok(),
            aim(35.58).portal.is_ok()
        ],
        [false, true, true]
    );
    assert_near(aim(5.4).to.distance(aim(5.4).from), 30.0, 1e-4);
}

#[test]
fn a_colour_is_replaced_at_most_twice_a_second() {
    let mut game = Stage::drawn(HALL, "").start();
    open(&mut game, Blue, [9.0, 2.0]).unwrap();
    game.play(29.0 / 60.0);
    assert_eq!(open(&mut game, Blue, [13.0, 2.0]), Err(Refusal::Recharging));
    game.step();
    assert_placed(open(&mut game, Blue, [13.0, 2.0]), south(13.0));
}

#[test]
fn one_portal_alone_is_a_wall() {
    let mut game = Stage::drawn(HALL, "").start();
    open(&mut game, Blue, [11.0, 2.0]).unwrap();
    game.apply(Command::Move {
        direction: Vec2::NEG_Y,
    })
    .unwrap();
    game.apply(Command::Shoot {
        toward: Vec2::new(11.0, 0.0),
        seconds: None,
    })
    .unwrap();
    game.play(2.0);
    assert_eq!(game.report().teleports, 0);
    assert_at(game.hero().position, [11.0, 0.0, 2.4], 0.05);
}

/// Two free-standing panels at random angles, each with a portal on it, and the hero 4 m in front
/// of blue.
struct Pair {
    stage: Stage,
    blue: Portal,
    orange: Portal,
}

impl Pair {
    fn random(dice: &mut Dice) -> Self {
        let mut walls = String::new();
        let [blue, orange] = [Vec2::new(15.0, 15.0), Vec2::new(45.0, 45.0)].map(|middle| {
            let facing = if dice.chance(0.3) {
                90.0 * dice.below(4) as f32
            } else {
                dice.between(0.0, 360.0)
            };
            let normal = direction_of(facing);
            walls += &format!(
                "[[walls]]\nportalable = true\nfrom = {}\nto = {}\n",
                middle + normal.perp() * 3.0,
                middle - normal.perp() * 3.0
            );
            Portal {
                centre: middle + normal * 0.3,
                normal,
            }
        });
        let place = |portal: Portal| (portal.centre.into(), heading_of(portal.normal));
        let stage = Stage::drawn(&field(30, 30, &[]), &walls).portals(place(blue), place(orange));
        Self {
            stage: stage.hero(blue.point(dice.between(-3.0, 3.0), 4.0).into()),
            blue,
            orange,
        }
    }

    /// By `exit.facing − entry.facing + 180°`, as the rules put it.
    fn turned(&self, vector: Vec3) -> Vec3 {
        let degrees = heading_of(self.orange.normal) - heading_of(self.blue.normal) + 180.0;
        lift(
            direction_of(heading_of(vector.xz()) + degrees) * vector.xz().length(),
            vector.y,
        )
    }

    #[track_caller]
    fn assert_offset_is_turned(&self, from: Vec3, to: Vec3, within: f64) {
        let offset = self.turned(lift(from.xz() - self.blue.centre, 0.0)).xz();
        assert_near(
            self.orange.side_of(to.xz()),
            offset.dot(self.orange.normal.perp()),
            within,
        );
        assert_near(to.y, from.y, 1e-4);
    }
}

#[test]
fn the_portal_gun_matches_a_wall_at_any_angle() {
    for_each_seed(60, |dice| {
        let pair = Pair::random(dice);
        let spot = Portal {
            centre: pair.blue.point(dice.between(-1.0, 1.0), 0.0),
            ..pair.blue
        };
        assert_placed(
            open(&mut pair.stage.start(), Blue, spot.centre.into()),
            Ok(spot),
        );
    });
}

#[test]
fn a_shot_of_any_speed_leaves_at_that_speed_rotated_and_never_mirrored() {
    for_each_seed(100, |dice| {
        // Any faster, and it could be back at the first wall within the tick.
        let pair = Pair::random(dice);
        let speed = dice.scale(3.0, 2000.0);
        let mut game = pair
            .stage
            .clone()
            .set("hero.projectile", &format!("speed = {speed}, lifetime = 4"))
            .start();
        let mouth = pair.blue.point(dice.between(-1.8, 1.8), 0.0);
        game.apply(Command::Shoot {
            toward: game.hero().position.xz().lerp(mouth, 2.0),
            seconds: Some(0.01),
        })
        .unwrap();
        let mut log = Log::new();
        while game.stats().teleports == 0 && game.tick() < 200 {
            log.extend(game.play(1.0 / 60.0));
        }
        let (from, to, direction) = hops(&log, Traveller::Shot)[0];
        assert_at(direction, pair.turned(shots(&log)[0].1), 1e-3);
        pair.assert_offset_is_turned(from, to, 1e-3);
        assert_near(game.shots()[0].velocity.length() / speed, 1.0, 1e-4);
        assert!(!game.space().touches(
            Body {
                centre: to,
                radius: 1e-3
            },
            Layers::WALL
        ));
    });
}

#[test]
fn a_shell_and_a_boomerang_go_on_as_if_the_two_walls_were_one_doorway() {
    for keys in [
        "kind = 'parabolic', speed = 15, angle = 10",
        "kind = 'boomerang', speed = 12, curve = 0.5",
    ] {
        for_each_seed(20, |dice| {
            let pair = Pair::random(dice);
            let stage = pair.stage.clone().set(
                "hero",
                &format!("fire_range = 9, projectile = {{ lifetime = 4, {keys} }}"),
            );
            let mut no_walls = stage.clone().set("levels.drawn", "walls = []");
            no_walls.setup.portals.clear();
            let mut games = [stage.start(), no_walls.start()];
            let toward = games[0].hero().position.xz().lerp(pair.blue.centre, 1.6);
            games.iter_mut().for_each(|game| {
                game.apply(Command::Shoot {
                    toward,
                    seconds: Some(0.01),
                })
                .unwrap()
            });
            games.iter_mut().for_each(Match::step);
            while let [[ours], [free]] = games.each_ref().map(Match::shots) {
                let beyond = lift(pair.orange.centre, 0.0)
                    + pair.turned(free.position - lift(pair.blue.centre, 0.0));
                assert_at(
                    ours.position,
                    if games[0].stats().teleports == 1 {
                        beyond
                    } else {
                        free.position
                    },
                    0.03,
                );
                games.iter_mut().for_each(Match::step);
            }
            assert_eq!(
                games[0].stats().teleports,
                if keys.contains("boomerang") { 2 } else { 1 }
            );
        });
    }
}

#[test]
fn a_charge_of_any_speed_leaves_at_that_speed_and_clear_of_the_wall() {
    for_each_seed(100, |dice| {
        let pair = Pair::random(dice);
        let mut game = pair
            .stage
            .clone()
            .set(
                "sling",
                &format!("angle = 3, power = {}", dice.scale(5.0, 100.0)),
            )
            .start();
        let away = game.hero().position.xz() - pair.blue.point(dice.between(-1.3, 1.3), 0.0);
        game.apply(Command::Sling { pull: away * 9.0 }).unwrap();
        let (before, log) = loop {
            let before = game.charges()[0];
            let log = game.play(1.0 / 60.0);
            if game.stats().teleports > 0 {
                break (before, log);
            }
        };
        let (from, to, _) = hops(&log, Traveller::Charge)[0];
        assert_eq!(game.charges()[0].bounced, 0);
        assert_at(
            game.charges()[0].velocity,
            pair.turned(before.velocity) - Vec3::Y * 9.81 / 60.0,
            0.01,
        );
        pair.assert_offset_is_turned(from, to, 1e-3);
        assert!(!game.space().touches(
            Body {
                centre: to,
                radius: 0.2
            },
            Layers::WALL
        ));
    });
}

#[test]
fn the_hero_keeps_momentum_and_neither_sticks_nor_bounces_back() {
    for_each_seed(100, |dice| {
        let pair = Pair::random(dice);
        let speed = dice.scale(2.0, 60.0);
        let mut game = pair
            .stage
            .clone()
            .set("hero", &format!("speed = {speed}"))
            .start();
        let direction =
            (pair.blue.point(dice.between(-1.0, 1.0), 0.4) - game.hero().position.xz()).normalize();
        let mut log = Log::new();
        while game.stats().teleports == 0 && game.tick() < 300 {
            game.apply(Command::Move { direction }).unwrap();
            log = game.play(1.0 / 60.0);
        }
        let (from, to, _) = hops(&log, Traveller::Hero)[0];
        pair.assert_offset_is_turned(from, to, f64::from(speed) / 60.0);
        for _ in 0..8 {
            let before = game.hero().position;
            assert!(!game.space().touches(
                Body {
                    centre: before.with_y(1.0),
                    radius: 0.4
                },
                Layers::WALL
            ));
            game.apply(Command::Move { direction }).unwrap();
            game.step();
            assert_at(
                game.hero().position - before,
                pair.turned(lift(direction, 0.0)) * speed / 60.0,
                2e-3,
            );
        }
        assert_eq!(game.stats().teleports, 1);
    });
}

#[test]
fn a_new_direction_ends_the_turn_that_a_portal_gave() {
    let mut game = Stage::drawn(HALL, "")
        .portals(([11.0, 2.0], 180.0), ([2.0, 8.0], 90.0))
        .start();
    game.apply(Command::Move {
        direction: Vec2::NEG_Y,
    })
    .unwrap();
    game.play(1.0);
    assert_at(lift(game.hero().walking, 0.0), Vec3::X, 1e-5);
    game.apply(Command::Move { direction: Vec2::Y }).unwrap();
    assert_eq!(game.hero().walking, Vec2::Y);
}

#[test]
fn a_shot_that_loops_has_its_lifetime_again_at_each_exit_and_ends_at_its_ninth_hop() {
    // 20 m from portal to portal is most of a lifetime at 70 m/s, and a small part of a tick at the
    // other speed.
    for speed in [70, 100_000] {
        let mut game = facing_pair()
            .set(
                "hero.projectile",
                &format!("speed = {speed}, lifetime = 0.3"),
            )
            .start();
        game.apply(Command::Shoot {
            toward: Vec2::new(20.0, 7.0),
            seconds: Some(0.01),
        })
        .unwrap();
        let log = game.play(5.0);
        assert_eq!((game.report().teleports, game.shots().len()), (8, 0));
        assert!(speed == 70 || ticks_of!(log, Event::Teleport { .. }) == [0; 8]);
    }
}

#[test]
fn speed_does_not_build_in_a_loop() {
    let mut game = facing_pair().set("hero", "speed = 30").start();
    game.apply(Command::Move { direction: Vec2::X }).unwrap();
    for _ in 0..1200 {
        game.step();
        assert!(game.hero().position.distance(game.hero().previous) <= 0.5 + 1e-4);
    }
    // 600 m, at a little over 19 m a lap.
    assert_near(game.report().teleports as f64, 31, 1.0);
}

#[test]
fn the_doorway_is_as_high_and_as_wide_as_the_rules_say() {
    let passes = |side: f32, height: f32| {
        let stage = Stage::drawn(HALL, "")
            .portals(([11.0, 2.0], 180.0), ([2.0, 8.0], 90.0))
            .hero([11.0 + side, 2.6]);
        let mut game = stage
            .set(
                "sling",
                &format!("angle = 0, power = 30, height = {height}"),
            )
            .start();
        game.apply(Command::Sling {
            pull: Vec2::Y * 3.0,
        })
        .unwrap();
        !hops(&game.play(1.0 / 60.0), Traveller::Charge).is_empty()
    };
    assert_eq!(
        [
            passes(1.85, 1.0),
            passes(-1.85, 2.55),
            passes(1.95, 1.0),
            passes(0.0, 2.65)
        ],
        [true, true, false, false]
    );
}

fn yard() -> Stage {
    Stage::on("yard")
        .set("portals", "width = 1.8")
        .portals(([9.0, 2.0], 180.0), ([31.0, 2.0], 180.0))
}

#[test]
fn a_turret_has_its_full_range_again_from_the_exit() {
    let hurts = |kind: &str, row, z| {
        let stage = yard()
            .set(
                &format!("turrets.{kind}"),
                "scan_range = 10, fire_range = 10",
            )
            .turret(kind, [4, row], 0.0);
        let game = stage
            .set("turrets.probe.projectile", "lifetime = 0.11")
            .enemy("dummy", [31.0, z])
            .after(4.0);
        assert_eq!(
            game.report().turrets[kind].shots > 0,
            game.damage_to("dummy") > 0.0
        );
        game.damage_to("dummy") > 0.0
    };
    for kind in ["probe", "returner"] {
        assert_eq!(
            [
                hurts(kind, 5, 12.3),
                hurts(kind, 5, 12.7),
                hurts(kind, 6, 5.0)
            ],
            [true, false, false],
            "{kind}"
        );
    }
    assert!(!hurts("lobber", 3, 5.0));
}

#[test]
fn a_turret_turns_to_and_leads_an_enemy_that_it_sees_in_a_portal() {
    let stage = facing_pair().set(
        "turrets.probe",
        "scan_range = 8, fire_range = 8, turn_speed = 360, projectile.speed = 20",
    );
    let game = stage
        .set("enemies.walker", "speed = 2")
        .turret("probe", [9, 3], 0.0)
        .enemy("walker", [4.0, 7.0])
        .after(2.0);
    let probe = game.config().turret_kind("probe").unwrap();
    let gun = &game.stats().turrets[usize::from(probe.0)];
    assert!(
        gun.hits >= 8 && gun.hits + game.shots().len() as u64 == gun.shots,
        "{gun:?}"
    );
}

#[test]
fn a_wall_before_the_entry_or_after_the_exit_hides_the_enemy() {
    for wall in [
        "{ from = [7, 5], to = [11, 5] }",
        "{ from = [29, 5], to = [33, 5] }",
    ] {
        let stage = yard()
            .set("levels.yard", &format!("walls = [{wall}]"))
            .turret("probe", [4, 4], 0.0);
        assert_eq!(
            shots(&stage.enemy("dummy", [31.0, 9.0]).start().play(2.0)),
            []
        );
    }
}

#[test]
fn enemies_do_not_walk_through_portals() {
    let mut game = facing_pair().enemy("walker", [2.6, 8.0]).start();
    game.play(5.0);
    assert_eq!(
        (
            game.report().teleports,
            game.report().enemies["walker"].leaked
        ),
        (0, 1)
    );
}

#[test]
fn an_enemy_is_knocked_through_a_limited_number_of_times_and_finds_its_way_from_there() {
    let stage = facing_pair()
        .set("combat", "knockback_limit = 1000")
        .set("enemies.walker", "speed = 1");
    let stage = stage
        .set(
            "turrets.probe",
            "fire_interval = 100, projectile.knockback = 50",
        )
        .set("enemies.walker", "mass = 0.2");
    let mut game = stage
        .turret("probe", [8, 3], 90.0)
        .enemy("walker", [19.5, 7.0])
        .start();
    let log = game.play(40.0);
    assert_eq!(
        (
            hops(&log, Traveller::Enemy).len(),
            game.report().enemies["walker"].leaked
        ),
        (3, 1)
    );
    assert!(
        hops(&log, Traveller::Enemy)
            .iter()
            .all(|(from, to, _)| from.x > 21.0 && (2.5..3.5).contains(&to.x))
    );
}

#[test]
fn an_enemy_knocked_through_a_wall_at_any_angle_comes_out_in_the_open() {
    for_each_seed(60, |dice| {
        let pair = Pair::random(dice);
        let stage = pair
            .stage
            .clone()
            .set("hero.projectile", "knockback = 12")
            .set("enemies.walker", "speed = 0.1");
        let mut game = stage
            .hero(pair.blue.point(0.0, 7.0).into())
            .enemy("walker", pair.blue.point(0.0, 4.0).into())
            .start();
        game.apply(Command::Shoot {
            toward: pair.blue.centre,
            seconds: Some(0.01),
        })
        .unwrap();
        let log = game.play(2.0);
        let [(_, to, _)] = hops(&log, Traveller::Enemy)[..] else {
            panic!("it stopped at {}", game.enemies()[0].position)
        };
        assert!(pair.orange.depth_of(to.xz()) > 0.0 && to.xz().distance(pair.orange.centre) < 5.0);
        assert!(!game.space().touches(
            Body {
                centre: to,
                radius: 0.49
            },
            Layers::WALL
        ));
    });
}
