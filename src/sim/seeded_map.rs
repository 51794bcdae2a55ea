//! The map of an endless level, which differs with each seed.

use super::rules::Rng;
use crate::config::{Cell, Map, Tile};

/// Drops short runs of barrier, wall and panel on the buildable ground, never cutting a gate off.
pub(super) fn scatter(map: &Map, obstacles: u32, seed: u64) -> Map {
    const TRIES_EACH: u32 = 4;
    // Not the match's own stream, so that the map does not foretell it.
    let mut chance = Rng::new(!seed);
    let mut map = map.clone();
    let ground: Vec<Cell> = map.cells().filter(|&cell| map.is_buildable(cell)).collect();
    let mut left = if ground.is_empty() { 0 } else { obstacles };
    for _ in 0..obstacles * TRIES_EACH {
        if left == 0 {
            break;
        }
        let (tile, length) = chance.pick(&[
            (Tile::Barrier, 2),
            (Tile::Barrier, 3),
            (Tile::Barrier, 4),
            (Tile::Wall, 2),
            (Tile::Panel, 2),
        ]);
        let start = chance.pick(&ground);
        let along = chance.pick(&[Cell::X, Cell::Y]);
        let cells = (0..length).map(|step| start + along * step);
        if cells
            .clone()
            .all(|cell| map.is_buildable(cell) && cell.chebyshev_distance(map.hero) > 1)
        {
            cells.clone().for_each(|cell| map.set_tile(cell, tile));
            match map.cut_off_gate() {
                Some(_) => cells.for_each(|cell| map.set_tile(cell, Tile::Ground)),
                None => left -= 1,
            }
        }
    }
    map
}
