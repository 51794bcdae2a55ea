//! The one query interface: sphere scans, rays and sweeps, each with a mask of layers.
//!
//! Walls, barriers and the ground are Rapier colliders. Enemies are in an index of their own,
//! outside Rapier, because moving thousands of colliders costs far more than everything else in a
//! tick together.

mod cell_counts;
mod index;
mod layers;
mod shadow;
mod solids;

use bevy::math::Vec3;
use bevy_rapier3d::rapier::prelude::ColliderHandle;
use cell_counts::CellCounts;
pub(super) use index::EnemyIndex;
pub use layers::Layers;
pub(super) use shadow::Shadow;
pub(super) use solids::Solids;

use crate::config::Map;

/// A sphere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub centre: Vec3,
    pub radius: f32,
}

impl Body {
    pub fn touches(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) <= reach * reach
    }
}

/// A ray, or with a radius a swept ball.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    pub from: Vec3,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
    pub radius: f32,
}

impl Cast {
    pub fn ray(from: Vec3, direction: Vec3, length: f32) -> Self {
        Self {
            from,
            direction,
            length,
            radius: 0.0,
        }
    }

    pub fn between(from: Vec3, to: Vec3) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self::ray(from, direction, length)
    }

    pub fn at(&self, distance: f32) -> Vec3 {
        self.from + self.direction * distance
    }

    /// How far it goes before it touches a body: 0 if it starts inside.
    pub fn meets(&self, body: &Body) -> Option<f32> {
        let offset = body.centre - self.from;
        let reach = body.radius + self.radius;
        let along = offset.dot(self.direction);
        let half_chord_squared = reach * reach - (offset - self.direction * along).length_squared();
        if half_chord_squared < 0.0 {
            return None;
        }
        let half_chord = half_chord_squared.sqrt();
        (along + half_chord >= 0.0 && along - half_chord <= self.length)
            .then(|| (along - half_chord).max(0.0))
    }
}

/// The first thing that a cast touches.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    /// Out of the thing touched.
    pub normal: Vec3,
    pub layers: Layers,
    /// On the Enemy layer, the enemy's index in the list of enemies.
    pub enemy: Option<usize>,
    pub(super) collider: Option<ColliderHandle>,
}

/// Everything solid. Between ticks the Enemy layer is as the last tick's shots saw it, the newly
/// dead included.
pub struct Space {
    pub(super) solids: Solids,
    pub(super) enemies: EnemyIndex,
    pub(super) hero: Option<Body>,
}

impl Space {
    pub fn new(map: &Map) -> Self {
        Self {
            solids: Solids::new(map),
            enemies: EnemyIndex::default(),
            hero: None,
        }
    }

    /// Makes these bodies the Enemy layer.
    pub fn set_enemies(&mut self, bodies: impl Iterator<Item = Body>) {
        self.enemies.rebuild(bodies);
    }

    /// The first thing on `mask` that a cast touches. Of two enemies at one distance it is the
    /// older.
    pub fn cast(&self, cast: Cast, mask: Layers) -> Option<Hit> {
        let mut first = self.solids.cast(cast, mask);
        let mut consider = |distance: f32, body: &Body, layers: Layers, enemy: Option<usize>| {
            if first.is_none_or(|first| (distance, enemy) < (first.distance, first.enemy)) {
                let normal = (cast.at(distance) - body.centre).normalize_or(-cast.direction);
                first = Some(Hit {
                    distance,
                    normal,
                    layers,
                    enemy,
                    collider: None,
                });
            }
        };
        if let Some(hero) = self.hero.filter(|_| mask.intersects(Layers::HERO))
            && let Some(distance) = cast.meets(&hero)
        {
            consider(distance, &hero, Layers::HERO, None);
        }
        self.sweep(cast, mask, |index, body, distance| {
            consider(distance, body, Layers::ENEMY, Some(index))
        });
        first
    }

    /// Whether nothing on `mask` lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3, mask: Layers) -> bool {
        self.cast(Cast::between(from, to), mask).is_none()
    }

    /// Whether the ground between two points is sure to be bare of all on `mask`, at any height.
    pub fn is_open_between(&self, from: Vec3, to: Vec3, mask: Layers) -> bool {
        !self.solids.may_touch(from.with_y(0.0), to, 0.0, mask)
    }

    /// Whether anything on `mask` touches a sphere.
    pub fn touches(&self, sphere: Body, mask: Layers) -> bool {
        let mut found =
            mask.intersects(Layers::HERO) && self.hero.is_some_and(|hero| hero.touches(&sphere));
        self.scan(sphere, mask, |_, _| found = true);
        found || self.solids.touches(sphere, mask)
    }

    /// Visits the index and body of every enemy on `mask` that touches a sphere.
    pub fn scan(&self, sphere: Body, mask: Layers, visit: impl FnMut(usize, &Body)) {
        if mask.intersects(Layers::ENEMY) {
            self.enemies.scan(sphere, visit);
        }
    }

    /// Visits the index, body and distance of every enemy on `mask` that a cast passes through, in
    /// no useful order.
    pub fn sweep(&self, cast: Cast, mask: Layers, mut visit: impl FnMut(usize, &Body, f32)) {
        if mask.intersects(Layers::ENEMY) {
            self.enemies.along(cast, |index, body| {
                if let Some(distance) = cast.meets(body) {
                    visit(index, body, distance);
                }
            });
        }
    }
}
