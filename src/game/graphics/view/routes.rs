//! Arrows that march from each gate of the coming or running wave to the core, and the way that a
//! planned turret would turn them.

use std::sync::Arc;

use bevy::prelude::*;

use super::painter::{Painter, on_ground};
use super::stage::Stage;
use crate::config::{Cell, Config, Group, Map, TurretKind};
use crate::game::controls::Controls;
use crate::game::graphics::render::Style;
use crate::game::session::{MatchStarted, Session};
use crate::sim::{FlowField, Match, Mobility};

/// Metres between arrows, and metres that they march in a second.
const SPACING: f32 = 1.9;
const PACE: f32 = 1.6;
/// Flyers' routes are rings in the air, at this height.
const AIR: f32 = 1.8;
/// A route that a planned turret would close.
const ABANDONED: LinearRgba = LinearRgba::new(0.02, 0.02, 0.04, 0.4);

/// One way from a gate to the core.
struct Route {
    cells: Vec<Cell>,
    /// The way that a planned turret would make it go, if that is another.
    diverted: Option<Vec<Cell>>,
    waypoints: Vec<Cell>,
    flies: bool,
    /// Whether the wave takes it. The others show only while a turret is in hand.
    is_in_use: bool,
}

/// All that the routes depend on. One by waypoint searches the whole map, so they are found again
/// only when this changes.
#[derive(Default, PartialEq)]
struct Subject {
    wave: u32,
    map_changes: usize,
    turrets: Vec<Cell>,
    plan: Option<(Cell, TurretKind)>,
}

#[derive(Default)]
pub(super) struct Found {
    subject: Subject,
    config: Option<Arc<Config>>,
    routes: Vec<Route>,
}

/// The routes of a wave's groups, and then each gate's own on foot. With no such wave, all are in use.
fn find(game: &Match, stage: &Stage, wave: u32, planned: Option<&FlowField>) -> Vec<Route> {
    let config = game.config();
    let level = game.level();
    let wave = level.wave(wave);
    let mut routes = Vec::new();
    // A wide gate is many clusters, and a route from each would paint the field red.
    for clusters in stage.gates.chunk_by(|a, b| a.0 == b.0) {
        let (gate, middle) = clusters[clusters.len() / 2];
        let on_foot = Group {
            enemy: String::new(),
            count: 0,
            interval: 0.0,
            gate: gate.into(),
            route: None,
            start: 0.0,
        };
        let groups = wave.iter().flat_map(|wave| &wave.groups);
        let in_use = groups
            .filter(|group| group.gate == on_foot.gate)
            .map(|group| (group, true));
        let mut seen = Vec::new();
        for (group, is_in_use) in in_use.chain([(&on_foot, wave.is_none())]) {
            let kind = config.enemy_kind(&group.enemy);
            let mobility = kind.map_or(Mobility::Ground, |kind| {
                Mobility::of(config.enemy(kind).form(0))
            });
            let leg = level.first_leg(group);
            if seen.contains(&(mobility, leg)) {
                continue;
            }
            seen.push((mobility, leg));
            let path = |ground| game.path_of(group, middle.first, ground);
            let cells = path(game.routes().field(Mobility::Ground));
            routes.push(Route {
                diverted: planned.map(path).filter(|diverted| *diverted != cells),
                cells,
                waypoints: level.legs_from(leg).map(|(_, leg)| leg.goal).collect(),
                flies: mobility != Mobility::Ground,
                is_in_use,
            });
        }
    }
    routes
}

pub(super) fn draw(
    mut painter: Painter,
    mut found: Local<Found>,
    mut started: MessageReader<MatchStarted>,
    (session, controls, stage): (Res<Session>, Res<Controls>, Res<Stage>),
) {
    let game = session.game();
    let plan = controls.plan.as_ref().filter(|plan| plan.result.is_ok());
    let subject = Subject {
        // The next wave or, while waves run, the latest.
        wave: game.waves().started - u32::from(game.waves().under_way() > 0),
        map_changes: game.map_changes(),
        turrets: game.turrets().iter().map(|turret| turret.cell).collect(),
        plan: plan.map(|plan| (plan.cell, plan.kind)),
    };
    let last_config = found.config.replace(game.config().clone());
    let is_edited = last_config.is_none_or(|last| !Arc::ptr_eq(&last, game.config()));
    if started.read().count() > 0 || is_edited || found.subject != subject {
        found.routes = find(
            game,
            &stage,
            subject.wave,
            plan.and_then(|plan| plan.result.as_ref().ok()),
        );
        found.subject = subject;
    }
    if game.is_over() {
        return;
    }

    let is_building = controls.holding.is_some();
    let opacity = if game.enemies().is_empty() || is_building {
        0.95
    } else {
        0.17
    };
    let hostile = painter.palette.hostile;
    for route in found
        .routes
        .iter()
        .filter(|route| route.is_in_use || is_building)
    {
        if let Some(diverted) = &route.diverted {
            march(&mut painter, &route.cells, 0.0, ABANDONED);
            march(&mut painter, diverted, 0.0, hostile);
        } else {
            let height = if route.flies { AIR } else { 0.0 };
            march(
                &mut painter,
                &route.cells,
                height,
                hostile.with_alpha(opacity),
            );
        }
        for &waypoint in &route.waypoints {
            let at = on_ground(Map::centre(waypoint));
            painter.ring(
                Style::Paint,
                at,
                0.8,
                0.12,
                hostile.with_alpha(opacity.max(0.45)),
            );
        }
    }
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
