//! The flow field, and crowds on it.

use bevy::math::{IVec2, Vec3Swizzles};
use enfilade::{
    config::Map,
    sim::{Body, Command, Event, Layers, Match, Outcome, Refusal},
};

use crate::kit::{Play, Stage, assert_near, field, for_each_seed, ticks_of};

const SNAKE: &str = "\
1....#.....
####.#.###.
.....#.#...
.#####.#.##
.......#..C";

/// Seconds until the one enemy leaks, and the cells that it was in.
fn journey(mut game: Match) -> (f64, Vec<IVec2>) {
    let mut cells = Vec::new();
    while let Some(enemy) = game.enemies().first() {
        cells.push(Map::cell_at(enemy.position.xz()));
        assert!(game.tick() < 6000, "it is still at {}", enemy.position);
        game.step();
    }
    cells.dedup();
    (f64::from(game.tick()) / 60.0, cells)
}

fn crowd(map: &str, count: u32, keys: &str) -> Match {
    let stage = Stage::drawn(
        map,
        &format!("[[waves]]\ngroups = [{{ enemy = 'walker', count = {count}, interval = 0 }}]"),
    );
    let mut game = stage
        .set("levels.drawn", "lives = 100000")
        .set("enemies.walker", keys)
        .start();
    game.apply(Command::NextWave).unwrap();
    game
}

#[test]
fn an_enemy_walks_at_its_speed_straight_or_diagonally() {
    // It leaks on entering the core's cell.
    assert_near(
        journey(Stage::on("range").enemy("walker", [5.0, 11.0]).start()).0,
        39.0 / 6.0,
        0.02,
    );
    let diagonal = Stage::drawn(&field(11, 11, &[]), "").enemy("walker", [1.0, 1.0]);
    assert_near(
        journey(diagonal.start()).0,
        19.0 * 2.0_f64.sqrt() / 6.0,
        0.02,
    );
}

#[test]
fn ground_enemies_go_round_walls_barriers_and_turrets_and_flyers_over_what_they_clear() {
    let crosses = |tile, altitude| {
        let stage = Stage::drawn(&format!("..{tile}.C\n..{tile}..\n....."), "")
            .set("enemies.walker", &format!("altitude = {altitude}"));
        let stage = if tile == '.' {
            stage
                .turret("probe", [2, 0], 0.0)
                .turret("probe", [2, 1], 0.0)
        } else {
            stage
        };
        !journey(stage.enemy("walker", [1.0, 1.0]).start())
            .1
            .contains(&IVec2::new(2, 2))
    };
    assert_eq!(
        ['#', '%', '=', '.'].map(|tile| crosses(tile, 0)),
        [false; 4]
    );
    assert_eq!(
        ['#', '%', '=', '.'].map(|tile| crosses(tile, 2)),
        [false, false, true, true]
    );
    assert_eq!(['#', '%', '=', '.'].map(|tile| crosses(tile, 5)), [true; 4]);
}

#[test]
fn a_build_turns_enemies_that_are_on_their_way_and_a_sale_turns_them_back() {
    let mut game = Stage::drawn("........C\n.#######.\n.........", "")
        .enemy("walker", [3.0, 1.0])
        .after(0.5);
    game.apply(Command::Build {
        kind: "returner".into(),
        cell: IVec2::new(6, 0),
    })
    .unwrap();
    game.play(0.5);
    assert!(game.enemies()[0].velocity().x < -5.0);
    game.apply(Command::Sell {
        cell: IVec2::new(6, 0),
    })
    .unwrap();
    assert!(journey(game).1.iter().all(|cell| cell.y == 0));
}

#[test]
fn enemies_that_start_as_one_stack_spread_out() {
    let mut game = crowd(
        &field(40, 21, &[([1, 10], '1'), ([39, 10], 'C')]),
        30,
        "speed = 3",
    );
    game.play(6.0);
    for enemy in game.enemies() {
        let others = game.enemies().iter().filter(|other| other.id != enemy.id);
        let nearest = others
            .map(|other| other.position.distance(enemy.position))
            .fold(f32::MAX, f32::min);
        assert!(nearest > 0.7, "{nearest} m between bodies 1 m across");
    }
}

#[test]
fn a_crowd_of_any_size_of_body_gets_through_a_winding_lane() {
    for (count, radius) in [(400, 0.5), (100, 0.05), (30, 0.95), (5, 4.0)] {
        let mut game = crowd(SNAKE, count, &format!("radius = {radius}"));
        assert_eq!(
            ticks_of!(game.play(60.0), Event::Leak { .. }).len(),
            count as usize
        );
    }
}

#[test]
fn large_bodies_that_meet_at_the_mouth_of_a_gap_do_not_wedge_each_other() {
    for radius in [0.9, 1.2, 1.7, 3.0] {
        let stage = Stage::drawn(".#.\nC..\n.#.", "")
            .set("enemies.walker", &format!("radius = {radius}, speed = 2"));
        let game = stage
            .enemy("walker", [5.0, 1.0])
            .enemy("walker", [5.0, 5.0])
            .after(30.0);
        assert_eq!(game.report().enemies["walker"].leaked, 2, "radius {radius}");
    }
}

#[test]
fn no_enemy_is_set_down_or_left_inside_a_wall() {
    let open = Stage::drawn(&field(9, 9, &[]), "");
    let wall = "walls = [{ from = [6, 6], to = [12, 12] }]";
    let walled = Stage::drawn(&field(9, 9, &[]), wall);
    assert_eq!(
        walled.start().apply(Command::Spawn {
            kind: "walker".into(),
            position: [9.0, 9.0].into()
        }),
        Err(Refusal::NoFooting)
    );
    let game = open
        .enemy("walker", [7.0, 7.0])
        .enemy("dummy", [9.0, 9.0])
        .start()
        .reconfigured(walled.config())
        .unwrap();
    assert_eq!(
        game.enemies()
            .iter()
            .filter(|enemy| !game.space().touches(enemy.body(), Layers::WALL))
            .count(),
        2
    );
}

#[test]
fn an_enemy_does_not_step_into_a_corner_that_a_live_edit_has_put_before_it() {
    let stage = |marks: &[_]| {
        Stage::drawn(&field(5, 5, marks), "").set("enemies.walker", "speed = 14, radius = 0.8")
    };
    let mut game = stage(&[])
        .enemy("walker", [3.95, 3.95])
        .start()
        .reconfigured(stage(&[([2, 2], '#')]).config())
        .unwrap();
    game.step();
    assert!(!game.space().touches(
        Body {
            radius: 0.01,
            ..game.enemies()[0].body()
        },
        Layers::WALL
    ));
}

#[test]
fn an_enemy_gets_past_others_that_stand_in_the_lane() {
    let stage = Stage::on("lane")
        .set("enemies.dummy", "radius = 1")
        .enemy("dummy", [9.0, 7.0])
        .enemy("dummy", [11.0, 7.0]);
    assert_eq!(
        stage
            .enemy("walker", [3.0, 7.0])
            .after(10.0)
            .report()
            .enemies["walker"]
            .leaked,
        1
    );
}

#[test]
fn no_speed_overshoots_a_side_turning_for_ever() {
    let comb = "1.........\n####.#####\n..........\n#.########\n..........\n######.###\n#####.C.##";
    for_each_seed(60, |dice| {
        let speed = dice.between(5.0, 200.0);
        let mut game = crowd(
            dice.pick(&[comb, SNAKE]),
            1 + dice.below(4) as u32,
            &format!("speed = {speed}"),
        );
        // The longer of the two routes is 76 m.
        game.play(f64::from(3.0 * 76.0 / speed));
        assert_eq!(game.score().outcome, Outcome::Victory, "at {speed} m/s");
    });
}
