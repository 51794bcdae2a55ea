//! A summed-area table, which says in four look-ups whether a box holds any cell of some sort.

use bevy::math::{IVec2, Vec2};

use crate::config::{CELL, Cell, Map};

pub(super) struct CellCounts {
    /// For each corner of the grid, the number of such cells north-west of it.
    before: Vec<u32>,
    size: IVec2,
}

impl CellCounts {
    pub fn new(map: &Map, counts: impl Fn(Cell) -> bool) -> Self {
        let stride = map.size.x as usize + 1;
        let mut before = vec![0; stride * (map.size.y as usize + 1)];
        for cell in map.cells() {
            let corner = (cell.y as usize + 1) * stride + cell.x as usize + 1;
            before[corner] = u32::from(counts(cell)) + before[corner - 1] + before[corner - stride]
                - before[corner - stride - 1];
        }
        Self {
            before,
            size: map.size,
        }
    }

    /// An angled wall may jut past the edge of the map, so what lies outside counts as the nearest
    /// cell.
    #[inline]
    pub fn any_within(&self, low: Vec2, high: Vec2) -> bool {
        let cell = |point: Vec2| {
            (point / CELL)
                .as_ivec2()
                .clamp(IVec2::ZERO, self.size - 1)
                .as_usizevec2()
        };
        let first = cell(low);
        let last = cell(high) + 1;
        let before =
            |column: usize, row: usize| self.before[row * (self.size.x as usize + 1) + column];
        before(last.x, last.y) + before(first.x, first.y)
            > before(first.x, last.y) + before(last.x, first.y)
    }
}
