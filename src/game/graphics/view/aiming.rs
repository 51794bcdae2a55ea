//! What the hero's tools are about to do: the sling's dots, the portal gun's line and ghost, and
//! the gun's sight.

use bevy::prelude::*;

use super::painter::{Painter, brighter, on_ground};
use super::portals::{mark_top, mouth};
use super::shots::CHARGE_SIZE;
use crate::game::controls::{Controls, Throw, Tool};
use crate::game::graphics::models::Role;
use crate::game::graphics::render::{Instance, Style};
use crate::game::input::PlayerInput;
use crate::game::session::Session;
use crate::sim::{Match, PortalAim, lift};

/// Metres of flight from one dot to the next.
const DOT_SPACING: f32 = 0.85;
const INK: LinearRgba = LinearRgba::new(0.005, 0.02, 0.03, 0.75);

pub(super) fn draw(
    mut painter: Painter,
    session: Res<Session>,
    controls: Res<Controls>,
    input: Res<PlayerInput>,
) {
    let game = session.game();
    let feet = session.hero_feet();
    if game.hero().is_down() || !session.takes_commands() {
        return;
    }
    if let Some(throw) = &controls.throw {
        sling(&mut painter, game, feet, throw);
    } else if let Some(aims) = controls.portal_aims {
        portal_gun(&mut painter, game, aims);
    } else if let (Tool::Gun, Some(point)) = (controls.tool(), input.target().map(|aim| aim.ground))
    {
        let direction = (point - feet.xz()).normalize_or(Vec2::NEG_Y);
        painter.chevron(
            Style::Paint,
            on_ground(feet.xz() + direction * 1.2),
            direction,
            0.26,
            painter.palette.friendly,
        );
    }
}

fn sling(painter: &mut Painter, game: &Match, feet: Vec3, throw: &Throw) {
    let def = game.sling_def();
    let colour = if game.sling().charges > 0 {
        brighter(painter.palette.friendly, 1.2)
    } else {
        painter.palette.hostile
    };
    let rest = feet + Vec3::Y * def.height;
    let pouch = rest + lift(throw.pull / def.max_pull * 1.3, 0.0);
    let model = painter.model(&def.model, Role::Shot);
    painter.draw(
        Style::Solid,
        model.whole,
        Instance::at(pouch).sized(CHARGE_SIZE),
    );
    for side in [-0.5, 0.5] {
        painter.line(
            Style::Beam,
            [
                rest + lift(throw.pull.normalize_or(Vec2::Y).perp() * side, 0.0),
                pouch,
            ],
            0.08,
            colour,
        );
    }

    let mut last = rest;
    for &dot in &throw.path.dots {
        if dot.distance(last) < DOT_SPACING {
            continue;
        }
        last = dot;
        let radius = 0.05 + dot.distance(painter.canvas.lighting.eye) * 0.004;
        painter.dot(dot, radius * 1.4, INK);
        painter.dot(dot, radius, colour.mix(&LinearRgba::WHITE, 0.6));
        painter.draw(
            Style::Paint,
            painter.shapes.disc,
            Instance::at(on_ground(dot.xz()))
                .sized(0.09)
                .tinted(INK.with_alpha(0.35)),
        );
    }
    let landing = on_ground(throw.path.end.xz());
    painter.draw(
        Style::Paint,
        painter.shapes.disc,
        Instance::at(landing)
            .sized(def.splash)
            .tinted(colour.with_alpha(0.18)),
    );
    painter.ring(Style::Overlay, landing, def.splash, 0.14, colour);
    painter.ring(
        Style::Overlay,
        throw.path.end,
        0.45,
        0.12,
        LinearRgba::WHITE,
    );
}

fn portal_gun(painter: &mut Painter, game: &Match, aims: [PortalAim; 2]) {
    let def = &game.config().game.portals;
    let [PortalAim { from, to, .. }, _] = aims;
    let colour = if aims.iter().any(|aim| aim.portal.is_ok()) {
        LinearRgba::gray(1.3)
    } else {
        painter.palette.hostile
    };
    painter.line(Style::Beam, [from, to], 0.17, INK.with_alpha(0.4));
    painter.line(Style::Overlay, [from, to], 0.08, colour.with_alpha(0.9));
    painter.dot(to, 0.22, colour);
    for (index, aim) in aims.into_iter().enumerate() {
        let Ok(portal) = aim.portal else { continue };
        // Both ghosts often land on one spot, so the orange one is drawn inside the blue.
        let colour = brighter(painter.palette.portals[index], 1.3);
        let share = 1.0 - 0.16 * index as f32;
        let mut ghost = mouth(portal, def)
            .tinted(colour.with_alpha(0.9))
            .with(0.13, 0.0);
        ghost.scale *= share;
        painter.draw(Style::Overlay, painter.shapes.ring, ghost);
        mark_top(
            painter,
            portal,
            def.width / 2.0,
            0.5 - 0.25 * index as f32,
            colour.with_alpha(0.8),
        );
        painter.chevron(
            Style::Paint,
            on_ground(portal.point(0.0, 1.7 + 0.7 * index as f32)),
            portal.normal,
            0.6,
            colour,
        );
    }
}
