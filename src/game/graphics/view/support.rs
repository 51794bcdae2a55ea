//! What turrets do besides firing: the reach of auras and detectors, and the turrets that are
//! boosted.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::painter::{GOLD, Painter, on_ground, on_top_of};
use crate::config::{Cell, Map, TierDef};
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::Session;

const DETECTION: LinearRgba = LinearRgba::rgb(1.0, 1.0, 1.0);
/// A detector's ring is dashed, so that it is told from an aura's by more than colour.
const DASHES: u32 = 36;

pub(super) fn draw(mut painter: Painter, session: Res<Session>) {
    let game = session.game();
    for turret in game.turrets() {
        let tier = game.tier_of(turret);
        if !turret.is_stunned(game.tick()) {
            rings(&mut painter, turret.cell, tier, false);
        }
        if game.is_boosted(turret) {
            let foot = on_top_of(game.map(), turret.cell);
            painter.ring(Style::Paint, foot, 1.08, 0.12, GOLD);
        }
    }
}

/// The reach of a turret's aura and detection. It is bold for the turret in hand.
pub fn rings(painter: &mut Painter, cell: Cell, tier: &TierDef, is_bold: bool) {
    let centre = on_ground(Map::centre(cell));
    let width = if is_bold { 0.14 } else { 0.08 };
    let opacity = if is_bold { 1.0 } else { 0.5 };
    if let Some(aura) = &tier.aura {
        painter.ring(
            Style::Paint,
            centre,
            aura.range,
            width,
            GOLD.with_alpha(opacity),
        );
        if is_bold {
            let disc = Instance::at(centre).sized(aura.range);
            painter.draw(
                Style::Paint,
                painter.shapes.disc,
                disc.tinted(GOLD.with_alpha(0.12)),
            );
        }
    }
    if tier.detection > 0.0 {
        let drift = painter.seconds() * 0.15;
        let point = |step: f32| {
            centre
                + Quat::from_rotation_y(TAU * step / DASHES as f32 + drift)
                    * Vec3::X
                    * tier.detection
        };
        for dash in 0..DASHES {
            let ends = [dash as f32, dash as f32 + 0.55].map(point);
            painter.line(Style::Paint, ends, width, DETECTION.with_alpha(opacity));
        }
    }
}
