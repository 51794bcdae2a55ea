//! Which things a wall may hide from the camera, and so need a silhouette.

use bevy::prelude::*;

use crate::config::{CELL, Map, WALL_HEIGHT};

/// Whether the line from `point` to `eye` may pass through a wall. It errs towards yes: the depth
/// test decides.
pub fn is_covered(map: &Map, eye: Vec3, point: Vec3) -> bool {
    let rise = eye - point;
    let to_wall_top = rise.xz() * ((WALL_HEIGHT - point.y) / rise.y).clamp(0.0, 1.0);
    [0.3, 0.65, 1.0]
        .into_iter()
        // Cutting the fraction off is much quicker than `floor`, and off the map it only errs
        // towards yes.
        .map(|share| ((point.xz() + to_wall_top * share) / CELL).as_ivec2())
        .any(|cell| map.index(cell).is_some() && !map.is_flyable(cell))
}
