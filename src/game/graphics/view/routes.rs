//! Arrows that march from each gate of the coming or running wave to the core, and the way that a
//! planned turret would turn them.

use bevy::prelude::*;

use super::painter::{Painter, on_ground};
use super::stage::Stage;
use crate::config::{Cell, Map};
use crate::game::controls::Controls;
use crate::game::graphics::render::Style;
use crate::game::session::Session;
use crate::sim::{FlowField, Match, Mobility};

/// Metres between arrows, and metres that they march in a second.
const SPACING: f32 = 1.9;
const PACE: f32 = 1.6;
/// Flyers' routes are rings in the air, at this height.
const AIR: f32 = 1.8;
/// A route that a planned turret would close.
const ABANDONED: LinearRgba = LinearRgba::new(0.02, 0.02, 0.04, 0.4);

/// Each gate and way of moving in the next wave or, while waves run, in the latest. A level with
/// none left shows every gate.
fn in_use(game: &Match) -> Vec<(u8, Mobility)> {
    let number = game.waves().started - u32::from(game.waves().under_way() > 0);
    let Some(wave) = game.level().wave(number) else {
        return game
            .map()
            .gates
            .keys()
            .map(|&gate| (gate, Mobility::Ground))
            .collect();
    };
    let mut ways = Vec::new();
    for group in &wave.groups {
        let mobility = game
            .config()
            .enemy_kind(&group.enemy)
            .map(|kind| Mobility::of(game.config().enemy(kind).form(0)));
        ways.extend(
            mobility
                .map(|mobility| (group.gate as u8, mobility))
                .filter(|way| !ways.contains(way)),
        );
    }
    ways
}

pub(super) fn draw(
    mut painter: Painter,
    session: Res<Session>,
    controls: Res<Controls>,
    stage: Res<Stage>,
) {
    let game = session.game();
    if game.is_over() {
        return;
    }
    let planned = controls
        .plan
        .as_ref()
        .and_then(|plan| plan.result.as_ref().ok());
    let opacity = if game.enemies().is_empty() || controls.holding.is_some() {
        0.95
    } else {
        0.17
    };
    let hostile = painter.palette.hostile;
    let ways = in_use(game);
    // A wide gate is many clusters, and a route from each would paint the field red.
    for (gate, clusters) in stage
        .gates
        .chunk_by(|a, b| a.0 == b.0)
        .map(|clusters| (clusters[0].0, clusters))
    {
        let start = clusters[clusters.len() / 2].1.first;
        for &(_, mobility) in ways
            .iter()
            .filter(|way| way.0 == gate && way.1 != Mobility::Ground)
        {
            march(
                &mut painter,
                &cells(game.routes().field(mobility), start),
                AIR,
                hostile.with_alpha(opacity),
            );
        }
        let now = cells(game.routes().field(Mobility::Ground), start);
        if let Some(changed) = planned
            .map(|field| cells(field, start))
            .filter(|changed| *changed != now)
        {
            march(&mut painter, &now, 0.0, ABANDONED);
            march(&mut painter, &changed, 0.0, hostile);
        } else if ways.contains(&(gate, Mobility::Ground)) || controls.holding.is_some() {
            march(&mut painter, &now, 0.0, hostile.with_alpha(opacity));
        }
    }
}

fn cells(field: &FlowField, start: Cell) -> Vec<Cell> {
    field.path(start).collect()
}

/// Spaces arrows along a curve that rounds the corners of a path.
fn march(painter: &mut Painter, path: &[Cell], height: f32, colour: LinearRgba) {
    let mut to_next = (painter.seconds() * PACE) % SPACING;
    for (index, bend) in path.windows(3).enumerate() {
        let [before, corner, after] = [0, 1, 2].map(|at| Map::centre(bend[at]));
        let from = before.midpoint(corner);
        let to = corner.midpoint(after);
        let length = from.distance(corner) + corner.distance(to);
        while to_next < length {
            let share = to_next / length;
            let a = from.lerp(corner, share);
            let b = corner.lerp(to, share);
            let from_ends = (index as f32 + share).min((path.len() - 2 - index) as f32 - share);
            let at = on_ground(a.lerp(b, share)) + Vec3::Y * height;
            let colour = colour.with_alpha(colour.alpha * from_ends.min(1.0));
            if height > 0.0 {
                painter.ring(Style::Beam, at, 0.16, 0.1, colour);
            } else {
                painter.chevron(Style::Paint, at, b - a, 0.46, colour);
            }
            to_next += SPACING;
        }
        to_next -= length;
    }
}
