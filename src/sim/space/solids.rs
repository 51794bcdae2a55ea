//! Walls, barriers and the ground, as Rapier colliders.
//!
//! They never move, so their tree is built once from the map and never stepped: a query's answer cannot depend on history.

use bevy::math::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles, ops};
use bevy_rapier3d::{
    parry::{
        bounding_volume::Aabb,
        partitioning::{Bvh, BvhBuildStrategy},
        query::{DefaultQueryDispatcher, ShapeCastOptions},
    },
    rapier::{
        control::{CharacterLength, KinematicCharacterController},
        prelude::{
            Ball, Capsule, Collider, ColliderBuilder, ColliderHandle, ColliderSet, HalfSpace, Pose,
            QueryFilter, QueryPipeline, Ray, RigidBodySet, SharedShape,
        },
    },
};

use super::{Body, Cast, Hit, Layers};
use crate::{
    config::{BARRIER_HEIGHT, CELL, Cell, DT, Map, Tile, WALL_HEIGHT},
    sim::lift,
};

/// Metres by which a block overlaps its neighbours. Lines between the middles of cells often pass exactly through a corner: this
/// closes the seam of two diagonal walls, and leaves rounding no say in whether a turret's sight and its shot get past one.
const OVERLAP: f32 = 0.0005;

pub(in crate::sim) struct Solids {
    colliders: ColliderSet,
    tree: Bvh,
    no_bodies: RigidBodySet,
    /// For each corner of the grid, the number of wall cells north-west of it. Most casts are far from any wall, and four
    /// look-ups here say so without a walk down the tree.
    walls_before: Vec<u32>,
    size: IVec2,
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
        for block in blocks(map).into_iter().chain(angled_walls(map)) {
            bounds.push(block.compute_aabb());
            colliders.insert(block);
        }

        let stride = map.size.x as usize + 1;
        let mut walls_before = vec![0; stride * (map.size.y as usize + 1)];
        for cell in map.cells() {
            let corner = (cell.y as usize + 1) * stride + cell.x as usize + 1;
            walls_before[corner] = u32::from(!map.is_flyable(cell))
                + walls_before[corner - 1]
                + walls_before[corner - stride]
                - walls_before[corner - stride - 1];
        }
        Self {
            colliders,
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds),
            no_bodies: RigidBodySet::new(),
            walls_before,
            size: map.size,
        }
    }

    pub fn collider(&self, handle: ColliderHandle) -> &Collider {
        &self.colliders[handle]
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
    fn may_touch(&self, a: Vec3, b: Vec3, margin: f32, mask: Layers) -> bool {
        let low = a.min(b) - margin;
        let high = a.max(b) + margin;
        if (mask.intersects(Layers::GROUND) && low.y <= 0.0)
            || (mask.intersects(Layers::BARRIER) && low.y <= BARRIER_HEIGHT)
        {
            return true;
        }
        if !mask.intersects(Layers::WALL | Layers::PORTALABLE) || low.y > WALL_HEIGHT {
            return false;
        }
        // An angled wall's corners may jut past the edge of the map, so what lies outside counts as the nearest cell.
        let cell = |point: Vec2| {
            (point / CELL)
                .as_ivec2()
                .clamp(IVec2::ZERO, self.size - 1)
                .as_usizevec2()
        };
        let first = cell(low.xz() - 2.0 * OVERLAP);
        let last = cell(high.xz() + 2.0 * OVERLAP) + 1;
        let before = |column: usize, row: usize| {
            self.walls_before[row * (self.size.x as usize + 1) + column]
        };
        before(last.x, last.y) + before(first.x, first.y)
            > before(first.x, last.y) + before(last.x, first.y)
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

    /// How far a person at `feet` gets with `stride`, by Rapier's character controller, sliding along walls.
    pub fn walk(&self, feet: Vec3, radius: f32, stride: Vec2) -> Vec2 {
        const HALF_TORSO: f32 = 0.5;
        let middle = feet.with_y(radius + HALF_TORSO);
        let stride = lift(stride, 0.0);
        if !self.may_touch(middle, middle + stride, radius + Self::SKIN, Layers::WALL) {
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
                &self.queries(Layers::WALL),
                &shape,
                &pose,
                stride,
                |_| (),
            )
            .translation
            .xz()
    }
}

fn block(centre: Vec2, half_size: Vec2, tile: Tile) -> ColliderBuilder {
    let (height, layers) = match tile {
        Tile::Barrier => (BARRIER_HEIGHT, Layers::BARRIER),
        Tile::Panel => (WALL_HEIGHT, Layers::WALL | Layers::PORTALABLE),
        _ => (WALL_HEIGHT, Layers::WALL),
    };
    ColliderBuilder::cuboid(half_size.x, height / 2.0, half_size.y)
        .translation(lift(centre, height / 2.0))
        .collision_groups(layers.membership())
}

/// The solid cells, joined into rectangles.
fn blocks(map: &Map) -> Vec<Collider> {
    let mut left = map.clone();
    let mut blocks = Vec::new();
    for first in map.cells() {
        let Some(tile) = left
            .tile(first)
            .filter(|&tile| tile.is_wall() || tile == Tile::Barrier)
        else {
            continue;
        };
        let same = |column, row| left.tile(first + Cell::new(column, row)) == Some(tile);
        let columns = (0..map.size.x)
            .take_while(|&column| same(column, 0))
            .count() as i32;
        let rows = (0..map.size.y)
            .take_while(|&row| (0..columns).all(|column| same(column, row)))
            .count() as i32;
        for step in 0..columns * rows {
            left.set_tile(
                first + Cell::new(step % columns, step / columns),
                Tile::Ground,
            );
        }
        let half_size = IVec2::new(columns, rows).as_vec2() * CELL / 2.0;
        blocks.push(
            block(
                first.as_vec2() * CELL + half_size,
                half_size + OVERLAP,
                tile,
            )
            .build(),
        );
    }
    blocks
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
