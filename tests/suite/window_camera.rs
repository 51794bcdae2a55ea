//! The camera as the window moves it, against real colliders.

use bevy::math::{Vec2, Vec3};
use enfilade::config::{CELL, Map, Override, Sources, WALL_HEIGHT};
use enfilade::game::camera::{Rig, Scene};
use enfilade::sim::{Body, Command, Layers, Match, lift};
use proptest::prelude::*;

/// The firing range, whose rampart's north face is at z = 18, from x = 6 to 16. The camera jumps
/// in.
fn range() -> Match {
    range_with("camera.nearest", 0.0)
}

fn range_with(key: &str, value: impl Into<toml::Value>) -> Match {
    let mut sources = Sources::built_in().with(vec![Override::new(key, value.into())]);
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
fn with_no_nearest_distance_it_comes_in_at_once_to_the_reference_place_and_eases_back_out() {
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
fn the_build_view_shows_every_shipped_level_whole_from_any_heading() {
    for game in HEADINGS.into_iter().flat_map(shipped_levels) {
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
                game.level().id
            );
            assert!(rig.eye.y > 2.0 * WALL_HEIGHT && !rig.cuts_walls);
        }
    }
}

#[test]
fn it_eases_in_to_the_nearest_distance_and_back_out() {
    let game = range_with("camera.nearest", 19.0);
    let open = Vec3::new(22.0, 0.0, 17.5);
    let behind_wall = Vec3::new(11.0, 0.0, 17.5);
    let distance = |rig: &Rig| (rig.eye.y - 1.5) / 6.0 * 61f32.sqrt();
    let mut rig = Rig::new(scene(&game, open), 3.7);
    let free = distance(&rig);
    for (feet, goal) in [(behind_wall, 19.0), (open, free)] {
        for _ in 0..180 {
            let before = distance(&rig);
            rig.advance(scene(&game, feet), 1.0 / 60.0);
            assert!((distance(&rig) - before).abs() < 1.0, "it jumps");
        }
        assert!((distance(&rig) - goal).abs() < 0.05, "{}", distance(&rig));
    }
}

/// Each open cell's middle, and the places against its sides and in its corners.
fn standing_places(game: &Match) -> Vec<Vec3> {
    let map = game.map();
    let reach = CELL / 2.0 - game.config().game.hero.radius - 0.01;
    let nudges = [-reach, 0.0, reach];
    let nudges = nudges.map(|x| nudges.map(|z| Vec2::new(x, z))).concat();
    let cells = map.cells().filter(|&cell| map.is_flyable(cell));
    cells
        .flat_map(|cell| {
            nudges
                .iter()
                .map(move |nudge| lift(Map::centre(cell) + *nudge, 0.0))
        })
        .collect()
}

/// Values of `camera.offset`.
const HEADINGS: [[f64; 3]; 3] = [[0.0, 6.0, 5.0], [5.0, 6.0, 0.0], [-3.0, 6.0, 4.0]];

fn shipped_levels(offset: [f64; 3]) -> Vec<Match> {
    let edit = Override::new("camera.offset", offset.to_vec().into());
    let config = std::sync::Arc::new(Sources::built_in().with(vec![edit]).load().unwrap());
    config
        .levels
        .values()
        .map(|level| Match::new(config.clone(), level, 1))
        .collect()
}

/// That no wall hides the hero is tested beside the cutaway, in `src/game/graphics`.
#[test]
fn from_every_standing_place_the_hero_and_eight_metres_of_field_are_in_view() {
    let compass: Vec<_> = (0..24u8)
        .map(|step| Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 24.0))
        .collect();
    for game in HEADINGS.into_iter().flat_map(shipped_levels) {
        let camera = game.config().game.camera;
        for feet in standing_places(&game) {
            for aspect in [4.0 / 3.0, 16.0 / 9.0] {
                let rig = Rig::new(
                    Scene {
                        aspect,
                        ..scene(&game, feet)
                    },
                    camera.zoom,
                );
                let place = || {
                    format!(
                        "{feet} on {} at {aspect} from {:?}",
                        game.level().id,
                        camera.offset
                    )
                };
                assert!(
                    rig.project(feet).abs().cmplt(Vec2::new(0.85, 0.6)).all(),
                    "the hero is under the HUD: {}",
                    place()
                );
                for way in &compass {
                    let point = feet + lift(*way * 8.0, 0.0);
                    let is_on_field = game
                        .map()
                        .tile(Map::cell_at(Vec2::new(point.x, point.z)))
                        .is_some();
                    assert!(
                        !is_on_field || sees(&rig, point),
                        "{point} from {}",
                        place()
                    );
                }
            }
        }
    }
}

#[test]
fn at_the_edge_of_a_map_most_of_the_view_is_still_the_field() {
    let shares = [-0.9, -0.7, -0.5, -0.3, -0.1, 0.1, 0.3, 0.5, 0.7, 0.9];
    let samples = shares.map(|x| shares.map(|y| Vec2::new(x, y))).concat();
    for game in shipped_levels([0.0, 6.0, 5.0]) {
        let extent = game.map().extent();
        for feet in standing_places(&game).into_iter().step_by(4) {
            let rig = Rig::new(scene(&game, feet), game.config().game.camera.zoom);
            let on_field = samples.iter().filter(|&&sample| {
                let ray = rig.ray(sample);
                let ground = ray.get_point(ray.origin.y / -ray.direction.y);
                (0.0..extent.x).contains(&ground.x) && (0.0..extent.y).contains(&ground.z)
            });
            // A camera that is centred on a hero in a corner has the field in a third of its view.
            let percent = on_field.count();
            assert!(percent >= 55, "{percent}% at {feet} on {}", game.level().id);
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
    fn it_leans_to_keep_the_hero_and_the_landing_ring_in_view(heading in 0f32..6.3, throw in 0f32..25.0, zoom in 1f32..7.0, (nearest, x, z) in prop::sample::select(&[(0.0, 30.0, 10.0), (19.0, 30.0, 10.0), (19.0, 11.0, 17.5), (19.0, 3.0, 3.0)])) {
        let game = range_with("camera.nearest", nearest);
        let feet = Vec3::new(x, 0.0, z);
        let landing = Vec2::new(feet.x, feet.z) + Vec2::from_angle(heading) * throw;
        let rig = Rig::new(Scene { lean_toward: Some(landing), ..scene(&game, feet) }, zoom);
        prop_assume!(rig.eye.y > WALL_HEIGHT);
        prop_assert!(sees(&rig, feet) && sees(&rig, lift(landing, 0.0)));
    }
}
