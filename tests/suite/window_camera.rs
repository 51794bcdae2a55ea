//! The camera as the window moves it, against real colliders.

use bevy::math::{Vec2, Vec3};
use enfilade::config::{Sources, WALL_HEIGHT};
use enfilade::game::camera::{Rig, Scene};
use enfilade::sim::{Body, Command, Layers, Match, lift};
use proptest::prelude::*;

/// The firing range, whose rampart's north face is at z = 18, from x = 6 to 16.
fn range() -> Match {
    let mut sources = Sources::built_in();
    sources
        .add_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/show/config").as_ref())
        .unwrap();
    let config = std::sync::Arc::new(sources.load().unwrap());
    Match::new(config.clone(), config.level("range").unwrap(), 1)
}

fn scene(game: &Match, feet: Vec3) -> Scene<'_> {
    let def = &game.config().game.camera;
    let field = game.map().extent();
    Scene {
        space: game.space(),
        def,
        field,
        feet,
        build_view: false,
        lean_toward: None,
        aspect: 16.0 / 9.0,
    }
}

fn sees(rig: &Rig, point: Vec3) -> bool {
    rig.project(point).abs().max_element() < 1.0
}

#[test]
fn it_comes_in_at_once_to_the_reference_place_and_eases_back_out() {
    let game = range();
    let open = Vec3::new(22.0, 0.0, 16.0);
    let behind_wall = Vec3::new(11.0, 0.0, 16.0);
    let mut rig = Rig::new(scene(&game, open), 1.0);
    let offset = |rig: &Rig, feet: Vec3| rig.eye - feet - Vec3::Y * 1.5;
    assert!(offset(&rig, open).distance(Vec3::new(0.0, 6.0, 5.0)) < 0.01);

    rig.advance(scene(&game, behind_wall), 1.0 / 60.0);
    assert!(rig.pulled_in && offset(&rig, behind_wall).distance(Vec3::new(0.0, 1.92, 1.6)) < 0.01);

    rig.advance(scene(&game, open), 1.0 / 60.0);
    assert!(offset(&rig, open).length() < 3.0);
    (0..300).for_each(|_| rig.advance(scene(&game, open), 1.0 / 60.0));
    assert!(!rig.pulled_in && offset(&rig, open).distance(Vec3::new(0.0, 6.0, 5.0)) < 0.06);
}

#[test]
fn the_build_view_shows_every_shipped_level_whole_and_never_pulls_in() {
    let config = std::sync::Arc::new(Sources::built_in().load().unwrap());
    for level in config.levels.values() {
        let game = Match::new(config.clone(), level, 1);
        for aspect in [4.0 / 3.0, 16.0 / 9.0, 64.0 / 27.0] {
            let rig = Rig::new(
                Scene {
                    build_view: true,
                    aspect,
                    ..scene(&game, game.hero().position)
                },
                3.0,
            );
            let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
                .map(|corner| corner * game.map().extent());
            assert!(
                corners.iter().all(|&corner| sees(&rig, lift(corner, 0.0))),
                "{} at {aspect}",
                level.id
            );
            assert!(rig.eye.y > 2.0 * WALL_HEIGHT && !rig.pulled_in);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn on_no_frame_is_it_inside_or_behind_a_wall(legs in prop::collection::vec((0f32..6.3, 1f32..7.0, 0f32..25.0), 12)) {
        let mut game = range();
        let mut rig = Rig::new(scene(&game, game.hero().position), 3.0);
        for (heading, zoom, throw) in legs {
            game.apply(Command::Move { direction: Vec2::from_angle(heading) }).unwrap();
            rig.zoom = zoom;
            for _ in 0..40 {
                game.step();
                let feet = game.hero().position;
                let lean_toward = (throw > 12.0).then(|| Vec2::new(feet.x, feet.z) + Vec2::from_angle(3.0 * heading) * throw);
                rig.advance(Scene { lean_toward, ..scene(&game, feet) }, 1.0 / 60.0);
                let lens = Body { centre: rig.eye, radius: 0.02 };
prop_assert!(!game.space().touches(lens, Layers::WALL));
                prop_assert!(game.space().is_clear(feet + Vec3::Y * 1.5, rig.eye, Layers::WALL));
            }
        }
    }

    #[test]
    fn it_leans_to_keep_the_hero_and_the_landing_ring_in_view(heading in 0f32..6.3, throw in 0f32..25.0, zoom in 1f32..7.0) {
        let game = range();
        let feet = Vec3::new(30.0, 0.0, 10.0);
        let landing = Vec2::new(feet.x, feet.z) + Vec2::from_angle(heading) * throw;
        let rig = Rig::new(Scene { lean_toward: Some(landing), ..scene(&game, feet) }, zoom);
        prop_assume!(rig.eye.y > WALL_HEIGHT);
        prop_assert!(sees(&rig, feet) && sees(&rig, lift(landing, 0.0)));
    }
}
