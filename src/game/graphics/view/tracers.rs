//! Tracers, drawn from the pieces of flight that each tick reports, since a fast bullet may be
//! alive in no frame at all.

use std::collections::HashMap;

use bevy::prelude::*;

use super::painter::{Painter, brighter};
use crate::config::{BARRIER_HEIGHT, ProjectileKind, TICK_RATE};
use crate::game::graphics::palette::linear;
use crate::game::session::{MatchStarted, Session, Streaked};
use crate::sim::{Match, Source};

const BRASS: LinearRgba = LinearRgba::rgb(1.0, 0.87, 0.25);

#[derive(Clone, Copy)]
struct Look {
    colour: LinearRgba,
    width: f32,
    /// Ticks of flight that show behind the head.
    tail: f32,
}

pub(super) struct Trace {
    piece: Streaked,
    look: Look,
}

/// A slow, heavy gun leaves a wide line that lingers, and a machine gun a short dart.
fn look(game: &Match, source: Source) -> Look {
    let (projectile, interval) = match source {
        Source::Turret { kind, tier, .. } => {
            let tier = &game.config().turret(kind).tiers[usize::from(tier)];
            (
                tier.projectile
                    .as_ref()
                    .unwrap_or(&game.config().game.hero.projectile),
                tier.fire_interval,
            )
        }
        Source::Hero | Source::Sling => (
            &game.config().game.hero.projectile,
            game.config().game.hero.fire_interval,
        ),
    };
    let weight = (interval / projectile.count as f32).clamp(0.0, 1.5);
    // Light that is added to a pale floor loses its hue, so it starts deeper than it should end.
    let colour = LinearRgba::from_vec3(projectile.color.map_or(BRASS, linear).to_vec3().powf(2.2));
    match projectile.kind {
        ProjectileKind::Linear => Look {
            colour,
            width: 0.2 + 0.2 * weight,
            tail: 3.5 + 0.2 * weight * TICK_RATE as f32,
        },
        ProjectileKind::Parabolic => Look {
            colour: colour.with_alpha(0.5),
            width: 0.14,
            tail: 22.0,
        },
        ProjectileKind::Boomerang => Look {
            colour: colour.with_alpha(0.55),
            width: 0.32,
            tail: 14.0,
        },
    }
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
        // A shot that has been through a portal takes that portal's colour, so that the eye can
        // follow it.
        let mut look = look(game, piece.source);
        if let Some(exit) = piece.out_of {
            colours.insert(
                piece.shot,
                (painter.palette.portals[exit as usize], piece.tick),
            );
        }
        if let Some((colour, last_seen)) = colours.get_mut(&piece.shot) {
            look.colour = colour.with_alpha(look.colour.alpha);
            look.tail += 2.0;
            *last_seen = piece.tick;
        }
        traces.push(Trace { piece, look });
    }
    colours.retain(|_, (_, last_seen)| *last_seen + 2 > game.tick());
    traces.retain(|trace| now - f64::from(trace.piece.tick) < f64::from(trace.look.tail));

    let glow = painter.canvas.lighting.glow;
    for Trace { piece, look } in &*traces {
        // The piece was flown during the tick that ended at `piece.tick`.
        let tail_age = (now - f64::from(piece.tick)) as f32 + 1.0;
        let shares = [tail_age - look.tail, tail_age].map(|share| share.clamp(0.0, 1.0));
        // Barriers stop no shot, so none may seem to vanish into one.
        let ends = shares
            .map(|share| piece.from.lerp(piece.to, share))
            .map(|end| end.with_y(end.y.max(BARRIER_HEIGHT + 0.2)));
        let fades = shares.map(|share| (1.0 - (tail_age - share) / look.tail) * look.colour.alpha);
        painter.streak(
            ends,
            look.width * 1.6,
            fades.map(|fade| brighter(look.colour, glow).with_alpha(fade)),
        );
        let core = brighter(look.colour.mix(&LinearRgba::WHITE, 0.6), glow);
        painter.streak(
            ends,
            look.width * 0.55,
            fades.map(|fade| core.with_alpha(fade * fade)),
        );
        if tail_age <= 1.0 && look.colour.alpha == 1.0 {
            painter.spark(ends[1], look.width * 0.7, core, 1.0);
        }
    }
}
