//! Ground that is not at the field's level: raised plots, pits, and the land that shows in empty
//! cells. A map with none has an empty mesh.

use bevy::prelude::*;

use super::land::DROP;
use super::noise::chance;
use crate::config::{CELL, Cell, Map, PLOT_HEIGHT, Theme, Tile};
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::Geometry;
use crate::game::graphics::view::painter::brighter;
use crate::sim::lift;

pub const SIDES: [Cell; 4] = [Cell::X, Cell::NEG_X, Cell::Y, Cell::NEG_Y];
const PIT_DEPTH: f32 = 2.6;
/// With an alpha of 0 a vertex is unlit, so no light lifts it from black.
const DARKNESS: LinearRgba = LinearRgba::NONE;
const HALF: f32 = CELL / 2.0;

/// A level square about the middle of a cell.
fn square(cell: Cell, half: f32, height: f32) -> [Vec3; 4] {
    [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
        .map(|corner| lift(Map::centre(cell) + Vec2::from(corner) * half, height))
}

/// An upright face on one side of a cell, which looks out of the cell. Its top corners come first.
fn upright(cell: Cell, side: Cell, top: f32, bottom: f32) -> [Vec3; 4] {
    let middle = Map::centre(cell) + side.as_vec2() * HALF;
    let along = side.as_vec2().perp() * HALF;
    [
        lift(middle - along, top),
        lift(middle + along, top),
        lift(middle + along, bottom),
        lift(middle - along, bottom),
    ]
}

pub fn plots_and_pits(map: &Map, theme: &Theme) -> Geometry {
    let mut relief = Geometry::default();
    for cell in map.cells() {
        match map.tile(cell) {
            Some(Tile::Plot) => plot(&mut relief, cell, map, theme),
            Some(Tile::Pit) => pit(&mut relief, cell, map, theme),
            _ => {}
        }
    }
    relief
}

/// Its top is a plate of the floor's colour, which says that it can be built on.
fn plot(relief: &mut Geometry, cell: Cell, map: &Map, theme: &Theme) {
    let kerb = linear(theme.ground.kerb);
    let plate = brighter(linear(theme.ground.floor), 0.95 + 0.1 * chance(cell, 0));
    relief.face(&square(cell, HALF, PLOT_HEIGHT - 0.02), kerb);
    relief.face(&square(cell, HALF - 0.1, PLOT_HEIGHT), plate);
    for side in SIDES {
        if map.tile(cell + side) != Some(Tile::Plot) {
            let band = PLOT_HEIGHT - 0.22;
            relief.face(
                &upright(cell, side, PLOT_HEIGHT - 0.02, band),
                linear(theme.ground.verge),
            );
            relief.face(&upright(cell, side, band, 0.0), brighter(kerb, 2.2));
        }
    }
}

fn pit(relief: &mut Geometry, cell: Cell, map: &Map, theme: &Theme) {
    const LIP: f32 = -0.2;
    relief.face(&square(cell, HALF, -PIT_DEPTH), DARKNESS);
    for side in SIDES {
        if map.tile(cell + side) != Some(Tile::Pit) {
            relief.face(
                &upright(cell + side, -side, 0.0, LIP),
                linear(theme.ground.floor),
            );
            relief.face(
                &upright(cell + side, -side, LIP, -PIT_DEPTH),
                brighter(linear(theme.ground.kerb), 1.6),
            );
            let foot = relief.vertices.len() - 2;
            for vertex in &mut relief.vertices[foot..] {
                vertex.colour = DARKNESS.to_f32_array();
            }
        }
    }
}

/// Carries the land on through the map's empty cells.
pub fn fill_empty_cells(land: &mut Geometry, map: &Map, theme: &Theme) {
    let [low, high] = theme.ground.land.map(linear);
    for cell in map
        .cells()
        .filter(|&cell| map.tile(cell) == Some(Tile::Empty))
    {
        let [a, b, c, d] = square(cell, HALF, -DROP);
        for (salt, facet) in [(7, [a, b, c]), (8, [a, c, d])] {
            let share = super::land::blend(Map::centre(cell), chance(cell, salt));
            land.face(&facet, low.mix(&high, share));
        }
    }
}
