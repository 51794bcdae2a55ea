//! Tracers and beams, drawn from the pieces of flight that each tick reports, since a fast bullet
//! may be alive in no frame at all.

use std::collections::HashMap;

use bevy::prelude::*;

use super::painter::{Painter, brighter};
use super::stage::noise::chance;
use crate::config::{BARRIER_HEIGHT, TICK_RATE, Weapon};
use crate::game::graphics::palette::linear;
use crate::game::session::{MatchStarted, Session, Streaked};
use crate::sim::{Match, Source};

const BRASS: LinearRgba = LinearRgba::rgb(1.0, 0.87, 0.25);
/// What a beam's width is multiplied by at the top of its ramp.
const RAMPED_WIDTH: f32 = 2.5;
/// Metres from one bend of a zigzag to the next, and the most bends in one.
const BEND: f32 = 0.9;
const MOST_BENDS: f32 = 24.0;

/// How one piece is drawn.
#[derive(Clone, Copy)]
struct Line {
    colour: LinearRgba,
    width: f32,
    /// Ticks of flight that show behind the head.
    tail: f32,
    zigzag: f32,
    /// A beam shows whole from the start.
    is_beam: bool,
}

pub(super) struct Trace {
    piece: Streaked,
    line: Line,
}

impl Line {
    fn of(game: &Match, source: Source) -> Option<Self> {
        let look = source.look(game.config());
        let tracer = look.tracer?;
        // Light that is added to a pale floor loses its hue, so it starts deeper than it should end.
        let colour = LinearRgba::from_vec3(look.color.map_or(BRASS, linear).to_vec3().powf(2.2));
        let is_beam = matches!(source.weapon(game.config()), Some(Weapon::Beam(_)));
        let ramp = is_beam.then(|| ramp_share(game, source)).flatten();
        Some(Self {
            colour: colour.with_alpha(tracer.opacity),
            width: tracer.width * 1.0.lerp(RAMPED_WIDTH, ramp.unwrap_or(0.0)),
            tail: tracer.seconds * TICK_RATE as f32,
            zigzag: tracer.zigzag,
            is_beam,
        })
    }

    /// A wide, coloured band round a pale core. It gives the core's colour.
    fn draw(&self, painter: &mut Painter, ends: [Vec3; 2], fades: [f32; 2]) -> LinearRgba {
        let glow = painter.canvas.lighting.glow;
        let band = brighter(self.colour, glow);
        let core = brighter(self.colour.mix(&LinearRgba::WHITE, 0.6), glow);
        painter.streak(
            ends,
            self.width * 1.6,
            fades.map(|fade| band.with_alpha(fade)),
        );
        painter.streak(
            ends,
            self.width * 0.55,
            fades.map(|fade| core.with_alpha(fade * fade)),
        );
        core
    }
}

/// How far up its ramp a turret's beam is, from 0 to 1.
fn ramp_share(game: &Match, source: Source) -> Option<f32> {
    let Source::Turret { id, .. } = source else {
        return None;
    };
    let index = game.turrets().binary_search_by_key(&id, |turret| turret.id);
    let turret = &game.turrets()[index.ok()?];
    let tier = game.tier_of(turret);
    let rise = tier.beam.as_ref()?.ramp?.to - 1.0;
    (rise > 0.0).then(|| (turret.ramp(tier, game.tick()) - 1.0) / rise)
}

pub(super) fn draw(
    mut painter: Painter,
    mut traces: Local<Vec<Trace>>,
    mut colours: Local<HashMap<u64, (LinearRgba, u32)>>,
    mut pieces: MessageReader<Streaked>,
    mut started: MessageReader<MatchStarted>,
    session: Res<Session>,
) {
    let game = session.game();
    let now = session.now();
    if started.read().count() > 0 {
        traces.clear();
        colours.clear();
    }
    for &piece in pieces.read() {
        let Some(mut line) = Line::of(game, piece.source) else {
            continue;
        };
        // A shot that has been through a portal takes that portal's colour, so that the eye can
        // follow it.
        if let Some(exit) = piece.out_of {
            colours.insert(
                piece.shot,
                (painter.palette.portals[exit as usize], piece.tick),
            );
        }
        if let Some((colour, last_seen)) = colours.get_mut(&piece.shot) {
            line.colour = colour.with_alpha(line.colour.alpha);
            line.tail += 2.0;
            *last_seen = piece.tick;
        }
        // A beam that fires faster than it fades is one steady line, and not a fan of old ones.
        if line.is_beam {
            traces.retain(|old| old.piece.source != piece.source || old.piece.shot == piece.shot);
        }
        traces.push(Trace { piece, line });
    }
    colours.retain(|_, (_, last_seen)| *last_seen + 2 > game.tick());
    traces.retain(|trace| now - f64::from(trace.piece.tick) < f64::from(trace.line.tail));

    for Trace { piece, line } in &*traces {
        // The piece was flown during the tick that ended at `piece.tick`.
        let age = (now - f64::from(piece.tick)) as f32 + 1.0;
        if line.is_beam {
            draw_beam(&mut painter, piece, line, age);
            continue;
        }
        let shares = [age - line.tail, age].map(|share| share.clamp(0.0, 1.0));
        let ends = shares.map(|share| over_barriers(piece.from.lerp(piece.to, share)));
        let fades = shares.map(|share| (1.0 - (age - share) / line.tail) * line.colour.alpha);
        let core = line.draw(&mut painter, ends, fades);
        if age <= 1.0 && line.colour.alpha == 1.0 {
            painter.spark(ends[1], line.width * 0.7, core, 1.0);
        }
    }
}

/// Barriers stop no shot, so none may seem to vanish into one.
fn over_barriers(point: Vec3) -> Vec3 {
    point.with_y(point.y.max(BARRIER_HEIGHT + 0.2))
}

fn draw_beam(painter: &mut Painter, piece: &Streaked, line: &Line, age: f32) {
    let fade = (2.0 - 2.0 * age / line.tail).clamp(0.0, 1.0) * line.colour.alpha;
    let way = piece.to - piece.from;
    let side = way.cross(Vec3::Y).normalize_or(Vec3::X);
    let parts = if line.zigzag > 0.0 {
        (way.length() / BEND).clamp(3.0, MOST_BENDS) as u32
    } else {
        1
    };
    let point = |step: u32| {
        let swing = chance(IVec2::new(piece.shot as i32 & 0xfff, step as i32), 0);
        let sign = if step.is_multiple_of(2) { 1.0 } else { -1.0 };
        let is_end = step == 0 || step == parts;
        let aside = if is_end {
            0.0
        } else {
            sign * swing * line.zigzag
        };
        over_barriers(piece.from + way * (step as f32 / parts as f32) + side * aside)
    };
    for step in 0..parts {
        line.draw(painter, [point(step), point(step + 1)], [fade; 2]);
    }
    painter.spark(
        point(parts),
        line.width * 2.2,
        line.colour.with_alpha(fade),
        0.5,
    );
}
