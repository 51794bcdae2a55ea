//! What walls hide from one fixed place, so that a crowd behind a wall does not cost a turret a ray
//! for each enemy.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};

use super::{Cast, Layers, Space};
use crate::{config::WALL_HEIGHT, sim::lift};

const WEDGES: usize = 256;

/// For each thin wedge round the eye, the squared distance past which everything is surely hidden.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Shadow(Box<[f32; WEDGES]>);

impl Shadow {
    pub fn new(space: &Space, eye: Vec3) -> Self {
        const FAR: f32 = 3000.0;
        let edge = |n: usize| space.cast(Cast::ray(eye, lift(edge_of(n), 0.0), FAR), Layers::WALL);
        let mut last = edge(0);
        Self(Box::new(std::array::from_fn(|wedge| {
            // A collider is convex, so one that stops both edges of a wedge stops all between.
            match (std::mem::replace(&mut last, edge(wedge + 1)), last) {
                (Some(a), Some(b)) if a.collider == b.collider => {
                    a.distance.max(b.distance) * a.distance.max(b.distance)
                }
                _ => f32::INFINITY,
            }
        })))
    }

    /// The squared distance along the ground, toward a point, within which there is surely a wall.
    pub fn wall_distance_squared(&self, eye: Vec3, point: Vec3) -> f32 {
        let offset = (point - eye).xz();
        let across = offset.x / offset.abs().element_sum();
        let quarters = if offset.y >= 0.0 {
            1.0 - across
        } else {
            3.0 + across
        };
        self.0[((quarters * (WEDGES / 4) as f32) as usize).min(WEDGES - 1)]
    }

    /// If false, the point may still be hidden: only a ray can say.
    pub fn surely_hides(&self, eye: Vec3, point: Vec3) -> bool {
        eye.y.max(point.y) < WALL_HEIGHT
            && (point - eye).xz().length_squared() > self.wall_distance_squared(eye, point)
    }
}

/// Wedges are even along the sides of a diamond rather than in angle, which needs no trigonometry.
fn edge_of(wedge: usize) -> Vec2 {
    let quarters = wedge as f32 / (WEDGES / 4) as f32;
    let (across, side) = if quarters <= 2.0 {
        (1.0 - quarters, 1.0)
    } else {
        (quarters - 3.0, -1.0)
    };
    Vec2::new(across, side * (1.0 - across.abs())).normalize()
}
