//! Marks on the cells that have a change to come, on which nothing can be built.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;

use super::painter::{GOLD, Painter, on_top_of};
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::Session;

pub(super) fn draw(mut painter: Painter, session: Res<Session>) {
    let game = session.game();
    let throb = 0.5 + 0.5 * (painter.seconds() * 4.0).sin();
    for change in game.level().def.changes.iter().skip(game.map_changes()) {
        let is_imminent = change.wave <= game.waves().started + 1;
        let opacity = if is_imminent { 0.7 + 0.3 * throb } else { 0.45 };
        for cell in change.touched() {
            let mark = Instance::at(on_top_of(game.map(), cell) + Vec3::Y * 0.02)
                .tinted(GOLD.with_alpha(opacity));
            painter.draw(
                Style::Paint,
                painter.shapes.frame,
                mark.sized(0.85).with(0.14, 0.0),
            );
            let diamond = mark.turned(Quat::from_rotation_y(FRAC_PI_4)).sized(0.3);
            painter.draw(Style::Paint, painter.shapes.square, diamond);
        }
    }
}
