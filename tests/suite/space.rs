//! The query interface: masks, and the Enemy index against Rapier's own answers.

use std::collections::BTreeMap;

use bevy::math::{Vec2, Vec3};
use bevy_rapier3d::{
    parry::query::{self, ShapeCastOptions},
    rapier::prelude::{Ball, ColliderBuilder, PhysicsWorld, Pose, QueryFilter, Ray},
};
use enfilade::sim::{Body, Cast, Layers, Space, direction_of, lift};

use crate::kit::{Dice, Stage, assert_near, for_each_seed};

/// Two right answers may differ for a body this near to being only just touched.
const GRAZE: f32 = 2e-3;

/// The same bodies in the index and as Rapier colliders.
struct Crowd {
    bodies: Vec<Body>,
    space: Space,
    rapier: PhysicsWorld,
    extent: Vec2,
}

impl Crowd {
    fn random(dice: &mut Dice) -> Self {
        let extent = Vec2::new(dice.scale(0.1, 100.0), dice.scale(0.1, 100.0));
        let largest = dice.scale(0.2, 4.0);
        let count = if dice.chance(0.3) {
            dice.below(4)
        } else {
            dice.below(300)
        };
        let body = |_| {
            let at = dice.point(extent);
            let radius = dice.scale(0.05, largest);
            // Some stand on whole metres, where the index has the edges of its cells.
            let at = if dice.chance(0.2) { at.round() } else { at };
            Body {
                centre: lift(
                    at,
                    if dice.chance(0.2) {
                        dice.between(1.0, 9.0)
                    } else {
                        radius
                    },
                ),
                radius,
            }
        };
        let bodies: Vec<Body> = (0..count).map(body).collect();
        let mut space = Space::new(&Stage::on("range").config().levels["range"].map);
        space.set_enemies(bodies.iter().copied());
        let mut rapier = PhysicsWorld::new();
        for (index, body) in bodies.iter().enumerate() {
            rapier.insert_collider(
                ColliderBuilder::ball(body.radius)
                    .translation(body.centre)
                    .user_data(index as u128),
                None,
            );
        }
        rapier.step();
        Self {
            bodies,
            space,
            rapier,
            extent,
        }
    }

    fn point(&self, dice: &mut Dice) -> Vec3 {
        lift(dice.point(self.extent + 10.0) - 5.0, dice.scale(0.1, 6.0))
    }

    fn cast(&self, dice: &mut Dice) -> Cast {
        let from = self.point(dice);
        match dice.chance(0.2) {
            true => Cast::ray(
                from,
                lift(direction_of(90.0 * dice.below(4) as f32).round(), 0.0),
                dice.scale(0.1, 60.0),
            ),
            false => Cast::between(from, self.point(dice)),
        }
    }

    /// Holds our places and distances to Rapier's, and gives how many there were.
    #[track_caller]
    fn compare(
        &self,
        cast: Cast,
        ours: BTreeMap<usize, f32>,
        theirs: BTreeMap<usize, f32>,
    ) -> usize {
        for &index in ours.keys().chain(theirs.keys()) {
            let body = self.bodies[index];
            let nearest = cast.at((body.centre - cast.from)
                .dot(cast.direction)
                .clamp(0.0, cast.length));
            if (nearest.distance(body.centre) - body.radius - cast.radius).abs() > GRAZE {
                let both = ours.get(&index).zip(theirs.get(&index));
                let (ours, theirs) =
                    both.unwrap_or_else(|| panic!("only one side finds {body:?} with {cast:?}"));
                assert_near(*ours, *theirs, 0.05);
            }
        }
        theirs.len()
    }

    fn sweep(&self, cast: Cast) -> BTreeMap<usize, f32> {
        let mut met = BTreeMap::new();
        self.space.sweep(cast, Layers::ENEMY, |index, _, distance| {
            assert_eq!(met.insert(index, distance), None)
        });
        let first = self
            .space
            .cast(cast, Layers::ENEMY)
            .map(|hit| (hit.distance, hit.enemy.unwrap()));
        assert_eq!(
            first,
            met.iter()
                .map(|(&index, &distance)| (distance, index))
                .min_by(|a, b| a.partial_cmp(b).unwrap())
        );
        met
    }
}

#[test]
fn the_enemy_index_agrees_with_rapier_on_scans_rays_and_sweeps() {
    let mut found = [0; 3];
    for_each_seed(60, |dice| {
        let crowd = Crowd::random(dice);
        let queries = crowd.rapier.query_pipeline_with_filter(QueryFilter::new());
        for _ in 0..30 {
            let centre = crowd.point(dice);
            let radius = dice.scale(0.05, 40.0);
            let mut ours = BTreeMap::new();
            crowd
                .space
                .scan(Body { centre, radius }, Layers::ENEMY, |index, _| {
                    assert_eq!(ours.insert(index, 0.0), None)
                });
            let ball = Ball::new(radius);
            let theirs = queries
                .intersect_shape(Pose::from_translation(centre), &ball)
                .map(|hit| (hit.1.user_data as usize, 0.0));
            found[0] += crowd.compare(
                Cast {
                    radius,
                    ..Cast::ray(centre, Vec3::X, 0.0)
                },
                ours,
                theirs.collect(),
            );

            let ray = crowd.cast(dice);
            let theirs = queries.intersect_ray(Ray::new(ray.from, ray.direction), ray.length, true);
            let theirs =
                theirs.map(|(_, collider, hit)| (collider.user_data as usize, hit.time_of_impact));
            found[1] += crowd.compare(ray, crowd.sweep(ray), theirs.collect());

            let sweep = Cast {
                radius: dice.scale(0.02, 3.0),
                ..crowd.cast(dice)
            };
            let theirs = crowd.rapier.colliders.iter().filter_map(|(_, collider)| {
                let start = Pose::from_translation(sweep.from);
                let ball = Ball::new(sweep.radius);
                let options = ShapeCastOptions::with_max_time_of_impact(sweep.length);
                let hit = query::cast_shapes(
                    &start,
                    sweep.direction,
                    &ball,
                    collider.position(),
                    Vec3::ZERO,
                    collider.shape(),
                    options,
                );
                Some((collider.user_data as usize, hit.unwrap()?.time_of_impact))
            });
            found[2] += crowd.compare(sweep, crowd.sweep(sweep), theirs.collect());
        }
    });
    assert!(found.iter().all(|&count| count > 0), "{found:?}");
}

#[test]
fn a_query_sees_only_the_layers_in_its_mask() {
    let game = Stage::drawn(".H.=#%C", "")
        .enemy("dummy", [5.0, 1.0])
        .after(0.1);
    let ray = Cast::between(Vec3::new(0.0, 0.55, 1.0), Vec3::new(13.0, 0.55, 1.0));
    let faces = [
        (Layers::HERO, 2.806),
        (Layers::ENEMY, 4.503),
        (Layers::BARRIER, 6.0),
        (Layers::WALL, 8.0),
        (Layers::PORTALABLE, 10.0),
    ];
    for (mask, distance) in faces {
        assert_near(
            game.space().cast(ray, mask).unwrap().distance,
            distance,
            2e-3,
        );
        assert!(
            game.space()
                .cast(ray, mask | Layers::PORTALABLE)
                .unwrap()
                .layers
                .intersects(mask)
        );
    }
    assert!(
        game.space()
            .cast(ray, Layers::PORTALABLE)
            .unwrap()
            .layers
            .intersects(Layers::WALL)
    );
    assert!(game.space().cast(ray, Layers::GROUND).is_none());

    let top = |x, mask| {
        9.0 - game
            .space()
            .cast(Cast::ray(Vec3::new(x, 9.0, 1.0), Vec3::NEG_Y, 20.0), mask)
            .unwrap()
            .distance
    };
    assert_near(top(9.0, Layers::WALL), 4.0, 1e-3);
    assert_near(top(9.0, Layers::GROUND), 0.0, 1e-3);
    assert!(top(7.0, Layers::BARRIER) < 1.0);
}
