//! The map itself: a floor tile for each cell, and the walls, panels and barriers.

use bevy::prelude::*;

use super::Stage;
use super::bake::Shade;
use super::cutaway::Wall;
use super::noise::chance;
use super::relief::SIDES;
use crate::config::{BARRIER_HEIGHT, CELL, Map, Theme, Tile, WALL_HEIGHT};
use crate::game::graphics::models::Role;
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::{Instance, Style};
use crate::game::graphics::view::painter::{GOLD, Painter, brighter, facing, on_ground};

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
            Some(tile) if !tile.is_floor() => continue,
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

        // A painted line where the road meets the floor keeps the road from looking like a shadow,
        // and a wider one warns of a pit.
        for side in SIDES {
            let (half_width, colour) = match map.tile(cell + side) {
                Some(Tile::Pit) => (0.11, GOLD),
                Some(Tile::Ground) if is_road(cell) && map.is_buildable(cell + side) => {
                    (0.05, verge)
                }
                _ => continue,
            };
            let line = Instance::at(
                on_ground(centre + side.as_vec2() * (CELL / 2.0 - half_width)).with_y(0.01),
            )
            .turned(facing(side.as_vec2()));
            stage.things.push((
                Style::Ground,
                painter.shapes.square,
                line.stretched(Vec3::new(1.0, 1.0, half_width))
                    .tinted(colour),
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
    let blocks = map.blocks(LONGEST_BLOCK).into_iter();
    let cell_blocks = blocks.map(|block| (block.tile, block.centre(), block.half_size(), Vec2::X));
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
        if !tile.is_drop() {
            shades.push(Shade {
                centre,
                half,
                axis,
                rounding: 0.0,
                height: tile.height(),
            });
        }
        let (path, role, squash) = match tile {
            Tile::Panel => (&theme.models.panel, Role::Wall, 1.0),
            Tile::Wall => (&theme.models.wall, Role::Wall, 1.0),
            Tile::LowWall => (&theme.models.wall, Role::Wall, tile.height() / WALL_HEIGHT),
            Tile::Barrier => (&theme.models.barrier, Role::Prop, 1.0),
            // The relief has these.
            _ => continue,
        };
        // The model fills one cell: it is squeezed where the block is thinner, and lengthened where
        // it is longer.
        let squeezed = half.min(Vec2::splat(CELL / 2.0));
        let block = Instance::at(Vec3::new(centre.x, 0.0, centre.y))
            .turned(facing(-axis.perp()))
            .stretched(Vec3::new(squeezed.x, squash, squeezed.y))
            .tinted(if tile == Tile::Panel {
                LinearRgba::gray(0.85)
            } else {
                linear(theme.ground.masonry)
            })
            .with(half.x - squeezed.x, half.y - squeezed.y);
        let mesh = painter.model(path, role).whole;
        if tile.is_wall() {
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
    }
}
