//! The F3 view: each scan sphere in yellow, each muzzle ray in green, and the camera's ray.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::painter::{Painter, on_ground};
use crate::game::camera::Rig;
use crate::game::controls::Controls;
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::Session;

const YELLOW: LinearRgba = LinearRgba::rgb(1.0, 0.85, 0.0);
const GREEN: LinearRgba = LinearRgba::rgb(0.0, 1.0, 0.05);
const WIDTH: f32 = 0.08;

pub(super) fn draw(
    mut painter: Painter,
    session: Res<Session>,
    controls: Res<Controls>,
    rig: Res<Rig>,
) {
    if !controls.debug {
        return;
    }
    let game = session.game();
    for turret in game.turrets() {
        let tier = game.tier_of(turret);
        let pivot = turret.pivot(tier);
        painter.ring(Style::Overlay, pivot, tier.scan_range, WIDTH, YELLOW);
        // The depth test hides the half of each upright circle that is under the ground.
        for turn in [
            Quat::from_rotation_x(FRAC_PI_2),
            Quat::from_rotation_z(FRAC_PI_2),
        ] {
            let circle = Instance::at(pivot)
                .turned(Quat::from_rotation_y(FRAC_PI_2 / 2.0) * turn)
                .sized(tier.scan_range);
            painter.draw(
                Style::Beam,
                painter.shapes.ring,
                circle.tinted(YELLOW.with_alpha(0.3)).with(WIDTH, 0.0),
            );
        }
        for leg in game.muzzle_ray(turret) {
            painter.line(Style::Overlay, [leg.from, leg.at(leg.length)], WIDTH, GREEN);
        }
        if let Some(enemy) = turret.target.and_then(|target| game.enemy(target.enemy())) {
            painter.ring(
                Style::Overlay,
                enemy.position,
                enemy.radius + 0.2,
                WIDTH,
                GREEN,
            );
        }
    }

    // The camera's own ray is seen end on, so it is drawn with its shadow on the ground.
    let Some(boom) = rig.boom else { return };
    let colour = if boom.hit.is_some() {
        painter.palette.hostile
    } else {
        LinearRgba::WHITE
    };
    let end = boom.at(boom.hit.unwrap_or(boom.length));
    painter.line(
        Style::Overlay,
        [on_ground(boom.origin.xz()), on_ground(end.xz())],
        WIDTH,
        colour.with_alpha(0.6),
    );
    painter.line(
        Style::Overlay,
        [on_ground(boom.origin.xz()), boom.origin],
        WIDTH,
        colour,
    );
    if controls.build_view {
        painter.line(Style::Overlay, [boom.origin, end], WIDTH * 1.5, colour);
        painter.dot(boom.at(boom.distance), 0.4, colour);
    }
}
