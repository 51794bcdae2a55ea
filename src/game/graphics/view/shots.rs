//! Projectiles slow enough to be seen as things: shells, boomerangs, the sling's charges and the
//! enemies' bolts.

use bevy::prelude::*;

use super::painter::{Painter, brighter};
use super::turrets::aimed;
use crate::config::{DT, ProjectileKind};
use crate::game::graphics::models::Role;
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::Session;

/// Radians a second.
const BOOMERANG_SPIN: f32 = 22.0;
/// A charge is drawn this much larger than life, to be seen from far above.
pub const CHARGE_SIZE: f32 = 1.4;

pub(super) fn draw(mut painter: Painter, session: Res<Session>) {
    let game = session.game();
    let fraction = session.fraction();
    for shot in game.shots() {
        let Some(def) = shot.source().projectile(game.config()) else {
            continue;
        };
        if def.kind == ProjectileKind::Linear && def.model.is_none() {
            continue;
        }
        let at = shot.previous.lerp(shot.position, fraction);
        let turn = match def.kind {
            ProjectileKind::Boomerang => {
                Quat::from_rotation_y(session.now() as f32 * DT * BOOMERANG_SPIN + shot.id as f32)
            }
            ProjectileKind::Linear | ProjectileKind::Parabolic => aimed(shot.velocity),
        };
        let model = painter.model(&def.model, Role::Shot);
        painter.draw(Style::Solid, model.whole, Instance::at(at).turned(turn));
        painter.blob(at.xz(), 0.0, 0.45);
    }

    let hostile = brighter(painter.palette.hostile, 1.4);
    for bolt in game.bolts() {
        let at = bolt.previous.lerp(bolt.position, fraction);
        let tail = at - bolt.velocity.normalize_or_zero() * 1.3;
        painter.streak([tail, at], 0.5, [hostile.with_alpha(0.0), hostile]);
        painter.spark(at, 0.45, hostile, 1.5);
        painter.spark(at, 0.2, LinearRgba::WHITE, 1.5);
        painter.blob(at.xz(), 0.0, 0.35);
    }

    let model = painter.model(&game.sling_def().model, Role::Shot);
    let friendly = painter.palette.friendly;
    for charge in game.charges() {
        let at = charge.previous.lerp(charge.position, fraction);
        let turn = Quat::from_scaled_axis((charge.spin + Vec3::X * 6.0) * charge.age as f32 * DT);
        painter.draw(
            Style::Solid,
            model.whole,
            Instance::at(at).turned(turn).sized(CHARGE_SIZE),
        );
        painter.blob(at.xz(), 0.0, 0.5);
        painter.spark(at, 0.9, friendly.with_alpha(0.5), 0.0);
        let tail = at - charge.velocity * (charge.age as f32 * DT).min(0.12);
        painter.streak(
            [tail, at],
            0.4,
            [friendly.with_alpha(0.0), brighter(friendly, 1.4)],
        );
    }
}
