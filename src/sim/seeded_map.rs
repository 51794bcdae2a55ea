//! The map of an endless level, which differs with each seed. Saves store only the seed, so this
//! must go on giving the same map for it.

use super::rng::Rng;
use crate::config::{Cell, Level, Map, Tile};

const PIECES: [(Tile, i32); 5] = [
    (Tile::Barrier, 2),
    (Tile::Barrier, 3),
    (Tile::Barrier, 4),
    (Tile::Wall, 2),
    (Tile::Panel, 2),
];

/// Drops short runs of barrier, wall and panel on the buildable ground, never cutting a gate off.
pub(super) fn scatter(level: &Level, obstacles: u32, seed: u64) -> Map {
    const TRIES_EACH: u32 = 4;
    // Not the match's own stream, so that the map does not foretell it.
    let mut rng = Rng::new(!seed);
    let mut map = level.map.clone();
    let is_free = |map: &Map, cell| map.is_buildable(cell) && map.is_walkable(cell);
    let ground: Vec<Cell> = map.cells().filter(|&cell| is_free(&map, cell)).collect();
    let mut left = if ground.is_empty() { 0 } else { obstacles };
    for _ in 0..obstacles * TRIES_EACH {
        if left == 0 {
            break;
        }
        let (tile, length) = rng.pick(&PIECES);
        let start = rng.pick(&ground);
        let along = rng.pick(&[Cell::X, Cell::Y]);
        let cells = (0..length).map(|step| start + along * step);
        if cells
            .clone()
            .all(|cell| is_free(&map, cell) && cell.chebyshev_distance(map.hero) > 1)
        {
            cells.clone().for_each(|cell| map.set_tile(cell, tile));
            match level.first_stranded(&map, 0, |_| false) {
                Some(_) => cells.for_each(|cell| map.set_tile(cell, Tile::Ground)),
                None => left -= 1,
            }
        }
    }
    map
}
