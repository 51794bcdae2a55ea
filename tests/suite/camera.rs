//! The camera's placement, against the real colliders. The tests' rules set `nearest` to 0.

use bevy::math::{Vec2, Vec3};
use enfilade::config::{CameraDef, Sources};
use enfilade::sim::camera::{Boom, Heading};
use enfilade::sim::{Body, Command, Layers, Match, direction_of};

use crate::kit::{Stage, assert_at, assert_near, field, for_each_seed};

/// Row 3, whose north face is at z = 6, is made of `tile`.
fn south_of_the_hero(tile: char) -> Stage {
    Stage::drawn(
        &field(7, 9, &[1, 2, 3, 4, 5].map(|column| ([column, 3], tile))),
        "",
    )
}

fn offset(game: &Match, feet: [f32; 3], zoom: f32) -> Vec3 {
    let boom = game.camera_boom(feet.into(), zoom);
    assert_at(boom.origin, Vec3::from(feet) + Vec3::Y * 1.5, 1e-6);
    boom.at(boom.distance) - boom.origin
}

#[test]
fn a_wall_two_metres_behind_the_hero_gives_the_reference_place() {
    for tile in ['#', '%'] {
        let game = south_of_the_hero(tile).start();
        assert_near(
            game.camera_boom(Vec3::new(7.0, 0.0, 4.0), 1.0).hit.unwrap(),
            3.124,
            1e-3,
        );
        assert_at(offset(&game, [7.0, 0.0, 4.0], 1.0), [0.0, 1.92, 1.6], 1e-3);
        assert_at(offset(&game, [7.0, 0.0, 4.0], 5.0), [0.0, 1.92, 1.6], 1e-3);
    }
}

#[test]
fn in_the_open_it_sits_at_the_offset_times_the_zoom() {
    let game = south_of_the_hero('#').start();
    // From 2.1 m north of the wall the ray is 4.02 m high at its face.
    for zoom in [1.0, 2.5, 7.0] {
        assert_at(
            offset(&game, [7.0, 0.0, 3.9], zoom),
            Vec3::new(0.0, 6.0, 5.0) * zoom,
            1e-4,
        );
    }
}

#[test]
fn barriers_turrets_and_enemies_never_pull_it_in() {
    let stage = south_of_the_hero('=')
        .set("enemies.dummy", "radius = 3")
        .turret("probe", [3, 2], 0.0)
        .enemy("dummy", [7.0, 9.0]);
    assert_at(
        offset(&stage.after(0.1), [7.0, 0.0, 3.9], 1.0),
        [0.0, 6.0, 5.0],
        1e-4,
    );
}

#[test]
fn it_comes_in_at_once_and_eases_back_out() {
    let game = south_of_the_hero('#').start();
    let def = game.config().game.camera;
    let near = Vec3::new(7.0, 0.0, 5.0);
    let far = Vec3::new(7.0, 0.0, 1.0);
    let near = game.camera_boom(near, 3.0);
    let far = game.camera_boom(far, 3.0);
    assert_eq!(near.follow(&def, far.distance, 1.0 / 144.0), near.distance);
    let after_a_second = |rate: u32| {
        (0..rate).fold(near.distance, |last, _| {
            far.follow(&def, last, 1.0 / rate as f32)
        })
    };
    assert!(far.follow(&def, near.distance, 1.0 / 60.0) < near.distance + 0.1 * far.distance);
    assert!((0.9 * far.distance..far.distance).contains(&after_a_second(60)));
    assert_near(after_a_second(30), after_a_second(144), 1e-2);
}

#[test]
fn on_no_frame_is_it_inside_or_behind_a_wall() {
    let mut pulled_in = 0;
    for_each_seed(25, |dice| {
        let walls: Vec<_> = (0..20)
            .map(|_| {
                (
                    [1 + dice.below(8), 1 + dice.below(5)],
                    dice.pick(&['#', '%']),
                )
            })
            .collect();
        let slanted = format!(
            "[[walls]]\nfrom = [2, {}]\nto = [15, {}]",
            dice.between(12.0, 18.0),
            dice.between(12.0, 18.0)
        );
        let mut game = Stage::drawn(&field(10, 10, &walls), &slanted)
            .hero([19.0, 11.0])
            .start();
        let def = game.config().game.camera;
        let zoom = dice.between(1.0, 7.0);
        let mut distance = f32::MAX;
        for tick in 0..600 {
            if tick % 30 == 0 {
                let direction = direction_of(dice.between(0.0, 360.0)) + Vec2::NEG_X * 0.3;
                game.apply(Command::Move { direction }).unwrap();
            }
            game.step();
            let boom = game.camera_boom(
                game.hero()
                    .previous
                    .lerp(game.hero().position, dice.between(0.0, 1.0)),
                zoom,
            );
            distance = boom.follow(&def, distance, 1.0 / 60.0);
            pulled_in += usize::from(boom.hit.is_some());
            // By spheres along the way, and so not by the ray that placed it.
            let blocked = |step: u8| {
                let centre = boom.at(distance.min(4.0) * f32::from(step) / 20.0);
                game.space().touches(
                    Body {
                        centre,
                        radius: 1e-6,
                    },
                    Layers::WALL,
                )
            };
            assert!(!(0..=20).any(blocked), "{boom:?}");
        }
    });
    assert!(pulled_in > 0);
}

fn with_nearest(game: &Match, nearest: f32) -> CameraDef {
    CameraDef {
        nearest,
        ..game.config().game.camera
    }
}

#[test]
fn a_wall_pulls_it_no_nearer_than_the_nearest_distance_and_never_pushes_it_out() {
    let game = south_of_the_hero('#').start();
    let feet = Vec3::new(7.0, 0.0, 4.0);
    // The wall alone gives 0.8 of 3.124 m. The offset is 7.81 m long.
    for (nearest, zoom, expected) in [(1.0, 3.0, 2.499), (12.0, 3.0, 12.0), (12.0, 1.0, 7.81)] {
        let boom = Boom::cast(game.space(), &with_nearest(&game, nearest), feet, zoom);
        assert_near(boom.distance, expected, 1e-2);
    }
}

#[test]
fn with_a_nearest_distance_it_eases_in_alike_at_any_frame_rate() {
    let game = south_of_the_hero('#').start();
    let def = with_nearest(&game, 12.0);
    let boom = Boom::cast(game.space(), &def, Vec3::new(7.0, 0.0, 4.0), 3.0);
    let expected = 12.0 + (boom.length - 12.0) * (-def.ease_in / 2.0).exp();
    for rate in [10, 60, 144] {
        let half_a_second = (0..rate / 2).fold(boom.length, |last, _| {
            boom.follow(&def, last, 1.0 / rate as f32)
        });
        assert_near(half_a_second, expected, 1e-2);
    }
}

#[test]
fn a_game_file_without_the_nearest_distance_gets_the_default() {
    let folder = tempfile::tempdir().unwrap();
    let camera = "[camera]\noffset = [0.0, 6.0, 5.0]\nzoom = 3.7\nmin_zoom = 1.0\nmax_zoom = 7.0\nray_height = 1.5\npull_in = 0.8\nease_out = 3.0\n";
    std::fs::write(folder.path().join("game.toml"), camera).unwrap();
    let mut sources = Sources::built_in();
    sources.add_folder(folder.path()).unwrap();
    let camera = sources.load().unwrap().game.camera;
    assert_eq!(camera, Sources::built_in().load().unwrap().game.camera);
    assert!(!camera.snaps_in());
}

#[test]
fn up_the_screen_is_away_from_the_camera() {
    let usual = Sources::built_in().load().unwrap().game.camera;
    for (offset, up, right) in [
        ([0.0, 6.0, 5.0], Vec2::NEG_Y, Vec2::X),
        ([5.0, 6.0, 0.0], Vec2::NEG_X, Vec2::NEG_Y),
        ([0.0, 6.0, -5.0], Vec2::Y, Vec2::NEG_X),
        ([0.0, 6.0, 0.0], Vec2::NEG_Y, Vec2::X),
    ] {
        let heading = Heading::of(&CameraDef { offset, ..usual });
        assert_eq!(heading.to_ground(Vec2::NEG_Y), up);
        assert_eq!(heading.to_ground(Vec2::X), right);
    }
}
