//! Light that gunfire, blasts and other moments throw on the ground.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::painter::{Painter, on_ground};
use crate::config::{DT, Decal, Map, Tile};
use crate::game::graphics::moments::Moment;
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::{MatchEvent, MatchStarted, Session};
use crate::game::settings::Settings;
use crate::sim::Event;

/// Each is blended over the ground, which a software renderer pays for by the pixel.
const MOST_FLASHES: usize = 48;
const MOST_STAINS: usize = 64;
/// Metres ahead of a barrel's pivot at which its flash falls.
const AHEAD: f32 = 1.3;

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
        let (flash, stain) = if let Some(moment) = Moment::of(event, config) {
            let is_muzzle = matches!(event, Event::Fired { .. });
            let at = moment.at + moment.direction * if is_muzzle { AHEAD } else { 0.0 };
            let patch = |decal: Decal| {
                let colour = linear(decal.color).with_alpha(decal.opacity);
                Patch::new(at, decal.radius * moment.scale, colour, decal.seconds)
            };
            let reaches_ground = is_muzzle || at.y < moment.scale;
            (
                moment.effect.flash.map(patch),
                moment.effect.stain.filter(|_| reaches_ground).map(patch),
            )
        } else if let Event::Kill { position, kind, .. } = *event {
            let radius = config.enemy(kind).form(u8::MAX).radius * 1.7;
            let colour = (palette.hostile * 0.12).with_alpha(0.45);
            (None, Some(Patch::new(position, radius, colour, 6.0)))
        } else if let Event::Leak { position, .. } = *event {
            (
                Some(Patch::new(
                    position,
                    5.0,
                    palette.hostile.with_alpha(0.8),
                    0.5,
                )),
                None,
            )
        } else {
            continue;
        };
        let has_floor = |patch: &Patch| {
            !session
                .game()
                .map()
                .tile(Map::cell_at(patch.at))
                .is_some_and(Tile::is_drop)
        };
        let seen = |patch: &Patch| painter.canvas.sees(on_ground(patch.at), patch.radius);
        flashes.extend(flash.filter(seen).filter(|_| !settings.reduced_flashing));
        stains.extend(stain.filter(seen).filter(has_floor));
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
