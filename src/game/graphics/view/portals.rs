//! Portals and the panels that take them. From above many faces are hidden, so both are marked on
//! the wall's top and the ground.

use bevy::prelude::*;

use super::painter::{Painter, brighter, facing, on_ground};
use crate::config::{CELL, PortalsDef, WALL_HEIGHT};
use crate::game::controls::Controls;
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::{MatchEvent, Session};
use crate::sim::{Event, Portal, PortalColor, lift};

/// Seconds that a portal takes to open, and to calm down after something has gone through.
const OPENING: f32 = 0.25;
const CALMING: f32 = 0.2;
/// Marks on a wall's top lie this far above it.
const TOP: f32 = WALL_HEIGHT + 0.04;

/// The colour of the portal-shaped outline that marks a panel.
const ETCHING: LinearRgba = LinearRgba::new(0.05, 0.07, 0.12, 0.5);

#[derive(Clone, Copy, Default)]
pub(super) struct Animation {
    /// From 1, just placed, to 0.
    closed: f32,
    /// From 1, as something goes through, to 0.
    agitation: f32,
}

/// The upright square that fills a portal's mouth.
pub fn mouth(portal: Portal, def: &PortalsDef) -> Instance {
    let turn = Quat::from_mat3(&Mat3::from_cols(
        lift(-portal.normal.perp(), 0.0),
        lift(portal.normal, 0.0),
        Vec3::NEG_Y,
    ));
    let size = Vec3::new(def.width / 2.0, 1.0, def.height / 2.0);
    Instance::at(lift(portal.point(0.0, 0.04), size.z))
        .turned(turn)
        .stretched(size)
}

/// A stripe along the edge of the wall's top above a face.
pub fn mark_top(
    painter: &mut Painter,
    face: Portal,
    half_width: f32,
    depth: f32,
    colour: LinearRgba,
) {
    let stripe = Instance::at(lift(face.point(0.0, -depth / 2.0), TOP)).turned(facing(face.normal));
    painter.draw(
        Style::Paint,
        painter.shapes.square,
        stripe
            .stretched(Vec3::new(half_width, 1.0, depth / 2.0))
            .tinted(colour),
    );
}

pub(super) fn draw(
    mut painter: Painter,
    mut animations: Local<[Animation; 2]>,
    mut events: MessageReader<MatchEvent>,
    (session, controls, time): (Res<Session>, Res<Controls>, Res<Time>),
) {
    for animation in &mut *animations {
        animation.closed = (animation.closed - time.delta_secs() / OPENING).max(0.0);
        animation.agitation = (animation.agitation - time.delta_secs() / CALMING).max(0.0);
    }
    for MatchEvent(event) in events.read() {
        match *event {
            Event::PortalOpened { color, .. } => animations[color as usize].closed = 1.0,
            Event::Teleport { .. } => animations
                .iter_mut()
                .for_each(|animation| animation.agitation = 1.0),
            _ => {}
        }
    }

    let game = session.game();
    let def = &game.config().game.portals;
    let open = PortalColor::ALL.map(|color| game.portals().get(color));
    let is_taken = |slot: Portal| {
        open.iter().flatten().any(|portal| {
            portal.normal.dot(slot.normal) > 0.99 && portal.centre.distance(slot.centre) < def.width
        })
    };
    let size = if controls.portal_gun {
        0.6 + 0.05 * (painter.seconds() * 6.0).sin()
    } else {
        0.42
    };
    let opacity = if controls.portal_gun { 1.0 } else { 0.5 };
    for panel in game.panels() {
        let face = panel.face;
        let slots = (2.0 * panel.half_width / def.width.max(1.0)).floor();
        for index in 0..slots as u32 {
            let side = ((2 * index + 1) as f32 / slots - 1.0) * panel.half_width;
            let slot = Portal {
                centre: face.point(side, 0.0),
                ..face
            };
            if is_taken(slot) {
                continue;
            }
            painter.chevron(
                Style::Paint,
                on_ground(slot.point(0.0, 0.8)),
                -face.normal,
                size,
                LinearRgba::WHITE.with_alpha(opacity),
            );
            let mut outline = mouth(slot, def).tinted(ETCHING).with(0.07, 0.0);
            outline.scale *= 0.8;
            painter.draw(Style::Paint, painter.shapes.ring, outline);
            if panel.thickness >= CELL {
                painter.chevron(
                    Style::Paint,
                    lift(face.point(side, -0.4), TOP),
                    face.normal,
                    0.3,
                    ETCHING,
                );
            }
        }
    }
    for (index, portal) in open
        .into_iter()
        .enumerate()
        .filter_map(|(index, portal)| Some((index, portal?)))
    {
        let colour = painter.palette.portals[index];
        draw_portal(
            &mut painter,
            portal,
            def,
            colour,
            animations[index],
            open.iter().all(Option::is_some),
        );
    }
}

fn draw_portal(
    painter: &mut Painter,
    portal: Portal,
    def: &PortalsDef,
    colour: LinearRgba,
    animation: Animation,
    is_paired: bool,
) {
    let glow = painter.canvas.lighting.glow;
    let size = EaseFunction::BackOut.sample_clamped(1.0 - animation.closed);
    let mut mouth = mouth(portal, def)
        .tinted(brighter(colour, 1.0 + 0.25 * animation.agitation))
        .with(f32::from(is_paired), 0.0);
    mouth.scale *= size * 1.06;
    painter.draw(Style::Portal, painter.shapes.square, mouth);
    if (painter.canvas.lighting.eye - mouth.position)
        .xz()
        .dot(portal.normal)
        < 0.0
    {
        painter.draw(
            Style::Overlay,
            painter.shapes.ring,
            mouth
                .tinted(brighter(colour, glow).with_alpha(0.8))
                .with(0.12, 0.0),
        );
    }
    painter.spark(
        lift(portal.point(0.0, 0.5), def.height / 2.0),
        2.6,
        colour.with_alpha(0.22 + 0.1 * animation.agitation),
        0.0,
    );
    painter.pool(
        portal.point(0.0, 0.6),
        4.4 * size,
        brighter(colour, 1.2).with_alpha(0.65 + 0.1 * animation.agitation),
    );

    let half_width = def.width / 2.0 * size;
    mark_top(painter, portal, half_width, 0.4, brighter(colour, 1.2));
    painter.chevron(
        Style::Paint,
        lift(portal.point(0.0, -1.0), TOP),
        portal.normal,
        0.55,
        brighter(colour, 1.1),
    );
    let drift = if is_paired {
        (painter.seconds() * 0.9).fract()
    } else {
        0.5
    };
    for step in 0..if is_paired { 3 } else { 1 } {
        let way = (step as f32 + drift) / 3.0;
        let opacity = (6.0 * way).min(1.6 * (1.0 - way)).min(1.0);
        let at = on_ground(portal.point(0.0, 0.5 + 3.3 * way));
        painter.chevron(
            Style::Paint,
            at,
            portal.normal,
            0.75,
            brighter(colour, 1.3).with_alpha(opacity),
        );
    }
}
