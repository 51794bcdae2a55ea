//! The map itself: a floor tile for each cell, and the walls, panels and barriers on them.

use bevy::prelude::*;

use super::Stage;
use super::bake::Shade;
use super::cutaway::Wall;
use super::noise::chance;
use crate::config::{BARRIER_HEIGHT, CELL, Cell, Map, Theme, Tile, WALL_HEIGHT};
use crate::game::graphics::models::Role;
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::{Instance, Style};
use crate::game::graphics::view::painter::{Painter, brighter, facing, on_ground};

/// Cells of one kind are joined into blocks up to this many cells long, which reads as one wall and
/// not as a row of posts.
const LONGEST_BLOCK: i32 = 12;
/// Metres of a barrier's top that show round its inlay.
const INLAY_MARGIN: f32 = 0.45;

pub fn lay_floor(stage: &mut Stage, painter: &Painter, map: &Map, theme: &Theme) {
    let is_road = |cell| map.is_walkable(cell) && !map.is_buildable(cell);
    let verge = linear(theme.ground.verge);
    for cell in map.cells() {
        let centre = Map::centre(cell);
        let (colour, seams) = match map.tile(cell) {
            Some(Tile::Wall | Tile::Panel | Tile::Barrier) => continue,
            Some(Tile::Ground) => {
                let checker = if (cell.x + cell.y) % 2 == 0 {
                    0.025
                } else {
                    -0.025
                };
                let shade = 0.92 + checker + 0.12 * chance(cell, 0);
                (brighter(linear(theme.ground.floor), shade), 0.4)
            }
            _ => (
                brighter(linear(theme.ground.road), 0.96 + 0.08 * chance(cell, 0)),
                0.14,
            ),
        };
        let tile = Instance::at(Vec3::new(centre.x, 0.0, centre.y))
            .tinted(colour)
            .with(seams, 0.0);
        stage
            .things
            .push((Style::Ground, painter.shapes.square, tile));

        // A painted line where the road meets the floor keeps the road from looking like a shadow.
        for side in Cell::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .filter(|&side| is_road(cell) && map.is_buildable(cell + side))
        {
            let line = Instance::at(on_ground(centre + side.as_vec2() * 0.95).with_y(0.01))
                .turned(facing(side.as_vec2()));
            stage.things.push((
                Style::Ground,
                painter.shapes.square,
                line.stretched(Vec3::new(1.0, 1.0, 0.05)).tinted(verge),
            ));
        }
    }
}

pub fn raise_walls(
    stage: &mut Stage,
    shades: &mut Vec<Shade>,
    painter: &mut Painter,
    map: &Map,
    theme: &Theme,
) {
    let cell_blocks = blocks(map)
        .into_iter()
        .map(|(tile, block)| (tile, block.center(), block.half_size(), Vec2::X));
    let angled = map.walls.iter().map(|wall| {
        (
            if wall.portalable {
                Tile::Panel
            } else {
                Tile::Wall
            },
            wall.centre(),
            wall.half_size(),
            wall.along(),
        )
    });
    for (tile, centre, half, axis) in cell_blocks.chain(angled) {
        let (path, role, height) = match tile {
            Tile::Panel => (&theme.models.panel, Role::Wall, WALL_HEIGHT),
            Tile::Wall => (&theme.models.wall, Role::Wall, WALL_HEIGHT),
            _ => (&theme.models.barrier, Role::Prop, BARRIER_HEIGHT),
        };
        // The model fills one cell: it is squeezed where the block is thinner, and lengthened where
        // it is longer.
        let squeezed = half.min(Vec2::splat(CELL / 2.0));
        let block = Instance::at(Vec3::new(centre.x, 0.0, centre.y))
            .turned(facing(-axis.perp()))
            .stretched(Vec3::new(squeezed.x, 1.0, squeezed.y))
            .tinted(if tile == Tile::Panel {
                LinearRgba::gray(0.85)
            } else {
                linear(theme.ground.masonry)
            })
            .with(half.x - squeezed.x, half.y - squeezed.y);
        let mesh = painter.model(path, role).whole;
        if role == Role::Wall {
            stage.walls.push(Wall::new(mesh, block));
        } else {
            stage.things.push((Style::Wall, mesh, block));
        }
        if tile == Tile::Barrier {
            let colour = linear(theme.ground.inlay);
            let size = half - INLAY_MARGIN;
            let inlay = Instance::at(block.position.with_y(BARRIER_HEIGHT - 0.03))
                .stretched(Vec3::new(size.x, 1.0, size.y));
            let glow = brighter(colour, 1.5).with_alpha(theme.ground.inlay_glow);
            stage.things.push((
                Style::Solid,
                painter.shapes.square,
                inlay.tinted(colour).washed(glow),
            ));
        }
        shades.push(Shade {
            centre,
            half,
            axis,
            rounding: 0.0,
            height,
        });
    }
}

/// Covers the map's walls, panels and barriers with rectangles, in metres.
fn blocks(map: &Map) -> Vec<(Tile, Rect)> {
    let mut left = map.clone();
    let mut blocks = Vec::new();
    for corner in map.cells() {
        let Some(tile @ (Tile::Wall | Tile::Panel | Tile::Barrier)) = left.tile(corner) else {
            continue;
        };
        let cells = move |size: IVec2| {
            (0..size.x * size.y)
                .map(move |index| corner + IVec2::new(index % size.x, index / size.x))
        };
        let run = |way: Cell| {
            (0..LONGEST_BLOCK)
                .take_while(|&step| left.tile(corner + way * step) == Some(tile))
                .count() as i32
        };
        let sizes = cells(IVec2::new(run(Cell::X), run(Cell::Y))).map(|cell| cell - corner + 1);
        let fitting = sizes.filter(|&size| cells(size).all(|cell| left.tile(cell) == Some(tile)));
        let size = fitting
            .min_by_key(|size| -size.element_product())
            .unwrap_or(IVec2::ONE);
        cells(size).for_each(|cell| left.set_tile(cell, Tile::Ground));
        blocks.push((
            tile,
            Rect::from_corners(corner.as_vec2() * CELL, (corner + size).as_vec2() * CELL),
        ));
    }
    blocks
}
