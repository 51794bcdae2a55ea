//! Light that gunfire, blasts and other moments throw on the ground.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::painter::{Painter, on_ground};
use crate::config::DT;
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::{MatchEvent, MatchStarted, Session};
use crate::game::settings::Settings;
use crate::sim::Event;

/// Each is blended over the ground, which a software renderer pays for by the pixel.
const MOST_FLASHES: usize = 48;
const MOST_STAINS: usize = 64;
const FIRE: LinearRgba = LinearRgba::rgb(1.0, 0.75, 0.3);
const RIME: LinearRgba = LinearRgba::new(0.55, 0.9, 1.0, 0.45);
const SOOT: LinearRgba = LinearRgba::new(0.015, 0.012, 0.015, 0.5);

#[derive(Clone, Copy)]
pub(super) struct Patch {
    at: Vec2,
    radius: f32,
    colour: LinearRgba,
    seconds: f32,
    age: f32,
}

impl Patch {
    fn new(position: Vec3, radius: f32, colour: LinearRgba, seconds: f32) -> Self {
        Self {
            at: position.xz(),
            radius,
            colour,
            seconds,
            age: 0.0,
        }
    }
}

pub(super) fn draw(
    mut painter: Painter,
    mut patches: Local<[VecDeque<Patch>; 2]>,
    mut events: MessageReader<MatchEvent>,
    mut started: MessageReader<MatchStarted>,
    (session, settings): (Res<Session>, Res<Settings>),
) {
    if started.read().count() > 0 {
        *patches = default();
    }
    let seconds = session.ticks_this_frame() * DT;
    for patches in &mut *patches {
        patches.iter_mut().for_each(|patch| patch.age += seconds);
        patches.retain(|patch| patch.age < patch.seconds);
    }

    let [flashes, stains] = &mut *patches;
    let palette = *painter.palette;
    let config = session.game().config();
    for MatchEvent(event) in events.read() {
        let (flash, stain) = match *event {
            Event::Fired {
                position,
                direction,
                ..
            } => (
                Some(Patch::new(
                    position + direction * 1.3,
                    1.5,
                    FIRE.with_alpha(0.3),
                    0.08,
                )),
                None,
            ),
            Event::Blast {
                source,
                position,
                radius,
            } if source
                .projectile(config)
                .is_some_and(|shot| shot.hit.slow.is_some()) =>
            {
                (
                    None,
                    (position.y < radius).then(|| Patch::new(position, radius, RIME, 2.5)),
                )
            }
            Event::Blast {
                position, radius, ..
            } => (
                Some(Patch::new(
                    position,
                    radius * 1.7,
                    FIRE.with_alpha(0.7),
                    0.25,
                )),
                (position.y < radius).then(|| Patch::new(position, radius * 0.75, SOOT, 9.0)),
            ),
            Event::Kill { position, kind, .. } => {
                let radius = config.enemy(kind).radius * 1.7;
                (
                    None,
                    Some(Patch::new(
                        position,
                        radius,
                        (palette.hostile * 0.12).with_alpha(0.45),
                        6.0,
                    )),
                )
            }
            Event::Leak { position, .. } => (
                Some(Patch::new(
                    position,
                    5.0,
                    palette.hostile.with_alpha(0.8),
                    0.5,
                )),
                None,
            ),
            _ => continue,
        };
        let seen = |patch: &Patch| painter.canvas.sees(on_ground(patch.at), patch.radius);
        flashes.extend(flash.filter(seen).filter(|_| !settings.reduced_flashing));
        stains.extend(stain.filter(seen));
    }
    flashes.drain(..flashes.len().saturating_sub(MOST_FLASHES));
    stains.drain(..stains.len().saturating_sub(MOST_STAINS));

    let faded = |patch: &Patch| {
        patch
            .colour
            .with_alpha(patch.colour.alpha * (1.0 - patch.age / patch.seconds))
    };
    for stain in &*stains {
        painter.draw(
            Style::Soft,
            painter.shapes.square,
            Instance::at(on_ground(stain.at))
                .sized(stain.radius)
                .tinted(faded(stain)),
        );
    }
    for flash in &*flashes {
        painter.pool(flash.at, flash.radius, faded(flash));
    }
}
