//! Small things that break up big surfaces: fittings on walls, growth in barriers, drains in the
//! floor.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::Stage;
use super::noise::{chance, pick};
use crate::config::{BARRIER_HEIGHT, CELL, Cell, Map, Theme, Tile, WALL_HEIGHT};
use crate::game::graphics::models::Role;
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::{Instance, Style};
use crate::game::graphics::view::painter::{Painter, brighter, facing};
use crate::sim::camera::Heading;
use crate::sim::lift;

/// One wall face in this many has a lamp.
const LAMP_EVERY: i32 = 4;
/// The shares of barrier cells and of floor cells that are dressed.
const GROWTH: f32 = 0.85;
const LITTER: f32 = 0.05;
/// Multiplies the floor's colour. Darker litter would look like a hole or an obstacle.
const LITTER_LIGHTNESS: f32 = 2.0;

/// Returns the points of the ground that lamps shine on.
pub fn dress(
    stage: &mut Stage,
    painter: &mut Painter,
    map: &Map,
    heading: Heading,
    theme: &Theme,
) -> Vec<Vec2> {
    let models = &theme.models;
    let masonry = linear(theme.ground.masonry);
    let mut lamps = Vec::new();
    let mut put = |style, path: Option<_>, instance| {
        if let Some(path) = path {
            stage.add_fitting((style, painter.model(path, Role::Prop).whole, instance));
        }
    };
    for cell in map.cells() {
        let at = |height| Instance::at(lift(Map::centre(cell), height));
        match map.tile(cell) {
            Some(Tile::Wall) => {
                put(
                    Style::Solid,
                    pick(&models.roofs, chance(cell, 20).powi(3)),
                    at(WALL_HEIGHT).tinted(masonry),
                );
                // A face that looks away from the camera is never seen.
                let is_seen = |side: &Cell| side.as_vec2().dot(heading.back) > -0.9;
                let open = |side: &Cell| map.tile(cell + *side).is_none_or(|tile| !tile.is_wall());
                for side in [Cell::X, Cell::NEG_X, Cell::Y, Cell::NEG_Y]
                    .into_iter()
                    .filter(is_seen)
                    .filter(open)
                {
                    let face = Map::centre(cell) + side.as_vec2() * (CELL / 2.0 - 0.03);
                    let way = side.as_vec2();
                    let is_lit = (cell.x + cell.y) % LAMP_EVERY == 0 && models.lamp.is_some();
                    let fitting = if is_lit {
                        models.lamp.as_ref()
                    } else {
                        pick(&models.faces, chance(cell, 21).powi(2))
                    };
                    put(
                        Style::Solid,
                        fitting,
                        Instance::at(lift(face, 0.0))
                            .turned(facing(way))
                            .tinted(masonry),
                    );
                    lamps.extend(is_lit.then_some(face + way * 0.8));
                }
            }
            Some(Tile::Barrier) if chance(cell, 22) < GROWTH => {
                let runs_east = [Cell::X, Cell::NEG_X]
                    .into_iter()
                    .any(|side| map.tile(cell + side) == Some(Tile::Barrier));
                let turn = (chance(cell, 23).round() + if runs_east { 0.0 } else { 0.5 }) * PI;
                let growth = at(BARRIER_HEIGHT - 0.04)
                    .turned(Quat::from_rotation_y(turn))
                    .sized(0.95 + 0.15 * chance(cell, 24));
                put(
                    Style::Solid,
                    pick(&models.growth, chance(cell, 25).powf(1.5)),
                    growth,
                );
            }
            Some(Tile::Ground) if chance(cell, 26) < LITTER => {
                let turn = Quat::from_rotation_y((chance(cell, 27) * 4.0).floor() * PI / 2.0);
                put(
                    Style::Ground,
                    pick(&models.litter, chance(cell, 28).powi(2)),
                    at(0.0)
                        .turned(turn)
                        .tinted(brighter(linear(theme.ground.floor), LITTER_LIGHTNESS)),
                );
            }
            _ => {}
        }
    }
    lamps
}
