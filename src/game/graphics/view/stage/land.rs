//! What lies past the edge of the map: a kerb, faceted land, and props.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Stage;
use super::bake::Shade;
use super::noise::{chance, patches, pick};
use super::relief::{SIDES, fill_empty_cells};
use crate::config::{CELL, Cell, Map, Theme, Tile};
use crate::game::graphics::models::Role;
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::{Geometry, Instance, Style};
use crate::game::graphics::view::painter::Painter;
use crate::sim::camera::Heading;
use crate::sim::lift;

/// Metres from the field at which the land has faded into the haze.
pub const REACH: f32 = 30.0;
/// The land lies this far below the field.
pub const DROP: f32 = 0.45;
const KERB: f32 = 0.5;
const FACET: f32 = 3.0;

fn distance_from(field: Vec2, point: Vec2) -> f32 {
    point.distance(point.clamp(Vec2::ZERO, field))
}

fn surface(field: Vec2, point: Vec2) -> Vec3 {
    let wild = ((distance_from(field, point) - 2.5) / 8.0).clamp(0.0, 1.0);
    Vec3::new(
        point.x,
        (patches(point, 8.0, 4) - 0.6) * 1.5 * wild - DROP,
        point.y,
    )
}

/// The points of a grid that fall within `REACH` of the field, and no further inside it than one
/// step.
fn surroundings(field: Vec2, step: f32) -> impl Iterator<Item = IVec2> {
    let first = -(REACH / step) as i32 - 1;
    let last = ((field + REACH) / step).as_ivec2();
    let inside = Rect::from_corners(Vec2::ZERO, field).inflate(-2.0 * step);
    let grid = (first..=last.y).flat_map(move |y| (first..=last.x).map(move |x| IVec2::new(x, y)));
    grid.filter(move |point| !inside.contains(point.as_vec2() * step))
}

fn jittered(point: IVec2, step: f32) -> Vec2 {
    (point.as_vec2() + (Vec2::new(chance(point, 5), chance(point, 6)) - 0.5) * 0.7) * step
}

/// From 0 to 1, how much of the land's second colour a facet takes. `chance` is the facet's own.
pub fn blend(at: Vec2, chance: f32) -> f32 {
    ((patches(at, 11.0, 9) - 0.5) * 2.2 + 0.5 + (chance - 0.5) * 0.25).clamp(0.0, 1.0)
}

pub fn terrain(map: &Map, theme: &Theme) -> Geometry {
    let field = map.extent();
    let mut land = Geometry::default();
    let [low, high] = theme.ground.land.map(linear);
    for point in surroundings(field, FACET) {
        let [a, b, c, d] = [[0, 0], [0, 1], [1, 1], [1, 0]]
            .map(|step| surface(field, jittered(point + IVec2::from(step), FACET)));
        for (salt, facet) in [(7, [a, b, c]), (8, [a, c, d])] {
            let middle = (facet[0] + facet[1] + facet[2]).xz() / 3.0;
            let colour = low.mix(&high, blend(middle, chance(point, salt)));
            for piece in outside(field, facet.into()) {
                land.face(&piece, colour);
            }
        }
    }
    fill_empty_cells(&mut land, map, theme);
    land
}

/// The pieces of a facet that lie outside the field. Under the field, it would show in a pit.
fn outside(field: Vec2, mut facet: Vec<Vec3>) -> Vec<Vec<Vec3>> {
    // Each edge of the field, as its outward normal and its offset along that.
    let edges = [
        (Vec3::NEG_X, 0.0),
        (Vec3::X, field.x),
        (Vec3::NEG_Z, 0.0),
        (Vec3::Z, field.y),
    ];
    if edges
        .iter()
        .any(|&(normal, offset)| facet.iter().all(|corner| corner.dot(normal) >= offset))
    {
        return vec![facet];
    }
    let mut pieces = Vec::new();
    for (normal, offset) in edges {
        pieces.push(clip(&facet, |corner| corner.dot(normal) - offset));
        facet = clip(&facet, |corner| offset - corner.dot(normal));
    }
    pieces.retain(|piece| piece.len() >= 3);
    pieces
}

/// The part of a convex polygon in which `distance` is positive.
fn clip(polygon: &[Vec3], distance: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(&distance);
        kept.extend((start > 0.0).then_some(from));
        kept.extend(((start > 0.0) != (end > 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

/// It follows the outline of the cells that are not empty, in straight runs with mitred ends.
pub fn kerb(map: &Map, theme: &Theme) -> Geometry {
    // Metres out from the field, and up from it.
    const PROFILE: [(f32, f32); 4] = [
        (0.0, 0.0),
        (0.0, 0.08),
        (KERB, 0.08),
        (KERB + 0.25, -DROP - 0.1),
    ];
    let mut kerb = Geometry::default();
    let is_field = |cell| map.tile(cell).is_some_and(|tile| tile != Tile::Empty);
    for (first, side) in map.cells().flat_map(|cell| SIDES.map(|side| (cell, side))) {
        let along = -side.perp();
        let has_edge = |cell: Cell| is_field(cell) && !is_field(cell + side);
        if !has_edge(first) || has_edge(first - along) {
            continue;
        }
        let length = (1..)
            .take_while(|&step| has_edge(first + along * step))
            .count();
        let last = first + along * length as i32;
        let end = |cell: Cell, onward: Cell, (out, height): (f32, f32)| {
            let mitre = if is_field(cell + onward) { -out } else { out };
            let offset =
                side.as_vec2() * (CELL / 2.0 + out) + onward.as_vec2() * (CELL / 2.0 + mitre);
            lift(Map::centre(cell) + offset, height)
        };
        for edge in PROFILE.windows(2) {
            let corners = [
                end(first, -along, edge[0]),
                end(first, -along, edge[1]),
                end(last, along, edge[1]),
                end(last, along, edge[0]),
            ];
            kerb.face(&corners, linear(theme.ground.kerb));
        }
    }
    kerb
}

/// Sets props in clumps and landmarks near the edge. They stand further back on the side that the
/// camera looks over.
pub fn scatter(
    stage: &mut Stage,
    shades: &mut Vec<Shade>,
    painter: &mut Painter,
    field: Vec2,
    heading: Heading,
    theme: &Theme,
) {
    const STEP: f32 = 3.2;

    for point in surroundings(field, STEP) {
        let at = jittered(point, STEP);
        let distance = distance_from(field, at);
        let outward = at - at.clamp(Vec2::ZERO, field);
        let clearing = if outward.dot(heading.back) > 0.0 {
            4.0
        } else {
            2.6
        };
        if (1.6..clearing + 4.0).contains(&distance)
            && let Some(path) = pick(&theme.models.scrub, chance(point, 16).powi(2) * 1.6)
        {
            let spot = surface(field, at + Vec2::X * 1.2);
            let turn = Quat::from_rotation_y(chance(point, 17) * TAU);
            let scrub = Instance::at(spot - Vec3::Y * 0.05)
                .turned(turn)
                .sized(1.1 + 0.9 * chance(point, 18));
            stage
                .things
                .push((Style::Solid, painter.model(path, Role::Prop).whole, scrub));
        }
        if !(clearing..REACH * 0.8).contains(&distance) {
            continue;
        }
        let is_landmark = distance < 9.0
            && distance > clearing + 0.8
            && (point.x + 2 * point.y) % 3 == 0
            && chance(point, 10) < 0.4;
        let (path, turn, size) = if is_landmark {
            (
                pick(&theme.models.landmarks, chance(point, 11)),
                (chance(point, 12) * 4.0).floor() / 4.0,
                1.0,
            )
        } else if patches(at, 10.0, 13) * 0.8 + chance(point, 14) * 0.35 + distance * 0.006 > 0.57 {
            // The first prop is the commonest.
            (
                pick(&theme.models.props, chance(point, 11).powi(2)),
                chance(point, 12),
                0.7 + 0.6 * chance(point, 15),
            )
        } else {
            continue;
        };
        let Some(path) = path else { continue };
        let model = painter.model(path, Role::Prop);
        let prop = Instance::at(surface(field, at) - Vec3::Y * 0.1)
            .turned(Quat::from_rotation_y(turn * TAU))
            .sized(size);
        stage.things.push((Style::Solid, model.whole, prop));
        let rounding = model.size.xz().min_element() * size * 0.38;
        shades.push(Shade {
            centre: at,
            half: Vec2::ZERO,
            axis: Vec2::X,
            rounding,
            height: model.size.y * size * 0.85,
        });
    }
}
