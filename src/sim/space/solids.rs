//! Walls, barriers and the ground, as Rapier colliders.
//!
//! They never move, so their tree is built once from the map and never stepped: a query's answer
//! cannot depend on history.

use bevy::math::{Quat, Vec2, Vec3, Vec3Swizzles, ops};
use bevy_rapier3d::{
    parry::{
        bounding_volume::Aabb,
        partitioning::{Bvh, BvhBuildStrategy},
        query::{DefaultQueryDispatcher, ShapeCastOptions},
    },
    rapier::{
        control::{CharacterLength, KinematicCharacterController},
        prelude::{
            Ball, Capsule, Collider, ColliderBuilder, ColliderSet, HalfSpace, Pose, QueryFilter,
            QueryPipeline, Ray, RigidBodySet, SharedShape,
        },
    },
};

use super::{Body, Cast, CellCounts, Hit, Layers};
use crate::{
    config::{BARRIER_HEIGHT, DT, Map, Tile, WALL_HEIGHT},
    sim::lift,
};

/// Metres by which a block overlaps its neighbours. Lines between the middles of cells often pass
/// exactly through a corner: this closes the seam of two diagonal walls, and leaves rounding no say
/// in whether a turret's sight and its shot get past one.
const OVERLAP: f32 = 0.0005;

pub(in crate::sim) struct Solids {
    colliders: ColliderSet,
    tree: Bvh,
    no_bodies: RigidBodySet,
    /// Most casts are far from anything, and these say so without a walk down the tree.
    walls: CellCounts,
    /// Plots, low walls, pits and empty cells, on a map that has any.
    rough_ground: Option<CellCounts>,
}

impl Solids {
    /// The gap that the character controller keeps from a wall.
    pub const SKIN: f32 = 0.02;

    pub fn new(map: &Map) -> Self {
        let ground = ColliderBuilder::new(SharedShape::new(HalfSpace::new(Vec3::Y)))
            .collision_groups(Layers::GROUND.membership());
        let mut bounds = vec![Aabb::new(
            Vec3::new(-1e5, -1.0, -1e5),
            Vec3::new(1e5, 0.0, 1e5),
        )];
        let mut colliders = ColliderSet::new();
        colliders.insert(ground);
        for block in blocks(map).chain(angled_walls(map)) {
            bounds.push(block.compute_aabb());
            colliders.insert(block);
        }

        let is_rough = |cell| {
            map.tile(cell)
                .is_some_and(|tile| layers_of(tile).intersects(Layers::LOW | Layers::DROP))
        };
        Self {
            colliders,
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds),
            no_bodies: RigidBodySet::new(),
            walls: CellCounts::new(map, |cell| !map.is_flyable(cell)),
            rough_ground: map
                .cells()
                .any(is_rough)
                .then(|| CellCounts::new(map, is_rough)),
        }
    }

    fn queries(&self, mask: Layers) -> QueryPipeline<'_> {
        let filter = QueryFilter::new().groups(mask.filter());
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.no_bodies,
            colliders: &self.colliders,
            filter,
        }
    }

    /// False only if nothing on `mask` comes within `margin` of the box between two points.
    #[inline]
    pub fn may_touch(&self, a: Vec3, b: Vec3, margin: f32, mask: Layers) -> bool {
        let low = a.min(b) - margin;
        let high = a.max(b) + margin;
        if (mask.intersects(Layers::GROUND) && low.y <= 0.0)
            || (mask.intersects(Layers::BARRIER) && low.y <= BARRIER_HEIGHT)
        {
            return true;
        }
        if low.y > WALL_HEIGHT {
            return false;
        }
        let any_in = |counts: &CellCounts| {
            counts.any_within(low.xz() - 2.0 * OVERLAP, high.xz() + 2.0 * OVERLAP)
        };
        (mask.intersects(Layers::WALL | Layers::PORTALABLE) && any_in(&self.walls))
            || (self.rough_ground.as_ref().is_some_and(any_in)
                && mask.intersects(Layers::LOW | Layers::DROP))
    }

    #[inline]
    pub fn cast(&self, cast: Cast, mask: Layers) -> Option<Hit> {
        if self.may_touch(cast.from, cast.at(cast.length), cast.radius, mask) {
            self.ask_rapier(cast, mask)
        } else {
            None
        }
    }

    fn ask_rapier(&self, cast: Cast, mask: Layers) -> Option<Hit> {
        let queries = self.queries(mask);
        let (collider, distance, normal) = if cast.radius > 0.0 {
            let options = ShapeCastOptions {
                stop_at_penetration: false,
                ..ShapeCastOptions::with_max_time_of_impact(cast.length)
            };
            let (collider, hit) = queries.cast_shape(
                &Pose::from_translation(cast.from),
                cast.direction,
                &Ball::new(cast.radius),
                options,
            )?;
            (collider, hit.time_of_impact, hit.normal1)
        } else {
            let (collider, hit) = queries.cast_ray_and_get_normal(
                &Ray::new(cast.from, cast.direction),
                cast.length,
                true,
            )?;
            (collider, hit.time_of_impact, hit.normal)
        };
        let layers = Layers::of(self.colliders[collider].collision_groups());
        Some(Hit {
            distance,
            normal: normal.normalize_or(-cast.direction),
            layers,
            enemy: None,
            collider: Some(collider),
        })
    }

    pub fn touches(&self, sphere: Body, mask: Layers) -> bool {
        self.may_touch(sphere.centre, sphere.centre, sphere.radius, mask)
            && self
                .queries(mask)
                .intersect_shape(
                    Pose::from_translation(sphere.centre),
                    &Ball::new(sphere.radius),
                )
                .next()
                .is_some()
    }

    /// How far a person at `feet` gets with `stride`, by Rapier's character controller, sliding
    /// along walls.
    pub fn walk(&self, feet: Vec3, radius: f32, stride: Vec2) -> Vec2 {
        const HALF_TORSO: f32 = 0.5;
        let middle = feet.with_y(radius + HALF_TORSO);
        let stride = lift(stride, 0.0);
        if !self.may_touch(
            middle,
            middle + stride,
            radius + Self::SKIN,
            Layers::IMPASSABLE,
        ) {
            return stride.xz();
        }
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(Self::SKIN),
            snap_to_ground: None,
            ..Default::default()
        };
        let shape = Capsule::new_y(HALF_TORSO, radius);
        let pose = Pose::from_translation(middle);
        controller
            .move_shape(
                DT,
                &self.queries(Layers::IMPASSABLE),
                &shape,
                &pose,
                stride,
                |_| (),
            )
            .translation
            .xz()
    }
}

fn layers_of(tile: Tile) -> Layers {
    match tile {
        Tile::Barrier => Layers::BARRIER,
        Tile::Plot | Tile::LowWall => Layers::LOW,
        Tile::Pit | Tile::Empty => Layers::DROP,
        Tile::Wall => Layers::WALL,
        Tile::Panel => Layers::WALL | Layers::PORTALABLE,
        Tile::Ground | Tile::Road | Tile::Gate(_) | Tile::Core => Layers::GROUND,
    }
}

fn block(centre: Vec2, half_size: Vec2, tile: Tile) -> ColliderBuilder {
    let height = if tile.is_drop() {
        WALL_HEIGHT
    } else {
        tile.height()
    };
    ColliderBuilder::cuboid(half_size.x, height / 2.0, half_size.y)
        .translation(lift(centre, height / 2.0))
        .collision_groups(layers_of(tile).membership())
}

fn blocks(map: &Map) -> impl Iterator<Item = Collider> {
    let blocks = map.blocks(i32::MAX).into_iter();
    blocks.map(|cells| block(cells.centre(), cells.half_size() + OVERLAP, cells.tile).build())
}

fn angled_walls(map: &Map) -> impl Iterator<Item = Collider> {
    map.walls.iter().map(|wall| {
        let turn = Quat::from_rotation_y(ops::atan2(-wall.along().y, wall.along().x));
        let mut collider = block(
            wall.centre(),
            wall.half_size(),
            if wall.portalable {
                Tile::Panel
            } else {
                Tile::Wall
            },
        )
        .build();
        collider.set_rotation(turn);
        collider
    })
}
