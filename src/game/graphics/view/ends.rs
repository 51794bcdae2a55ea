//! The two ends of every route: the gates and the core.

use std::collections::HashSet;

use bevy::prelude::*;

use super::painter::{Painter, brighter, facing, on_ground};
use super::stage::Stage;
use crate::config::{Cell, DT, Map, Tile};
use crate::game::graphics::models::{Joint, Role};
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::{MatchEvent, Session};
use crate::game::settings::Settings;
use crate::sim::{Event, Mobility, lift};

/// Neighbouring cells that one model stands for.
#[derive(Clone, Copy)]
pub struct Cluster {
    pub first: Cell,
    pub centre: Vec2,
    pub size: f32,
}

/// Groups cells, which are in reading order, into squares of up to two by two.
pub fn clusters(cells: &[Cell]) -> Vec<Cluster> {
    let mut left: HashSet<Cell> = cells.iter().copied().collect();
    let cluster = |&first: &Cell| {
        let square = [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE].map(|step| first + step);
        let members: Vec<_> = left
            .contains(&first)
            .then_some(square)?
            .into_iter()
            .filter(|cell| left.remove(cell))
            .collect();
        let count = members.len() as f32;
        Some(Cluster {
            first,
            centre: members.into_iter().map(Map::centre).sum::<Vec2>() / count,
            size: count.powf(0.42),
        })
    };
    cells.iter().filter_map(cluster).collect()
}

pub(super) fn draw(
    mut painter: Painter,
    mut alarm: Local<f32>,
    mut events: MessageReader<MatchEvent>,
    (session, stage, settings): (Res<Session>, Res<Stage>, Res<Settings>),
) {
    let game = session.game();
    let palette = *painter.palette;
    let seconds = painter.seconds();
    let Some(theme) = stage.theme() else { return };
    let pulse = 0.5 + 0.5 * (seconds * 2.5).sin();

    let gate = painter.model(&theme.models.gate, Role::Prop);
    for &(
        _,
        Cluster {
            first,
            centre,
            size,
        },
    ) in &stage.gates
    {
        let next = game
            .routes()
            .field(Mobility::Ground)
            .path(first)
            .nth(1)
            .unwrap_or(first + Cell::X);
        let is_outside = |cell| game.map().tile(cell).is_none_or(|tile| tile == Tile::Empty);
        let inward = Cell::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .find(|&way| is_outside(first - way) && !is_outside(first + way));
        let turn = facing(inward.unwrap_or(next - first).as_vec2());
        // A gait marks it as the enemy's, for the colour-blind palette.
        painter.draw(
            Style::Solid,
            gate.whole,
            Instance::at(lift(centre, 0.0))
                .turned(turn)
                .sized(size)
                .with(0.0, 1e-3),
        );
        painter.pool(
            centre,
            (3.2 + 0.3 * pulse) * size,
            palette.hostile.with_alpha(0.45),
        );
        painter.spark(
            lift(centre, size),
            1.5 * size,
            palette.hostile.with_alpha(0.25 + 0.1 * pulse),
            0.0,
        );
    }

    let leaked = events
        .read()
        .filter(|MatchEvent(event)| matches!(event, Event::Leak { .. }))
        .count()
        > 0;
    *alarm = if leaked {
        1.0
    } else {
        (*alarm - 2.5 * session.ticks_this_frame() * DT).max(0.0)
    };
    let wash = palette
        .hostile
        .with_alpha(*alarm * if settings.reduced_flashing { 0.25 } else { 0.8 });
    let lit = game.score().lives > 0;
    let core = painter.model(&theme.models.core, Role::Core);
    let (Some(base), Some(head)) = (core.part(Joint::Base), core.part(Joint::Head)) else {
        return;
    };
    for &Cluster { centre, size, .. } in &stage.cores {
        let at = |pivot: Vec3| Instance::at(lift(centre, 0.0) + pivot * size).sized(size);
        painter.draw(Style::Solid, base.mesh, at(base.pivot));
        painter.blob(centre, 1.0, 1.7 * size);
        if lit {
            let crystal = at(head.pivot + Vec3::Y * 0.15 * pulse)
                .turned(Quat::from_rotation_y(seconds * 0.8))
                .washed(wash);
            painter.draw(Style::Solid, head.mesh, crystal);
            painter.spark(
                crystal.position,
                2.0 * size,
                palette.friendly.with_alpha(0.3),
                0.0,
            );
            painter.pool(centre, 4.2 * size, palette.friendly.with_alpha(0.4));
            let ripple = (seconds * 0.4).fract();
            let colour = brighter(palette.friendly, 1.2).with_alpha(0.7 * (1.0 - ripple));
            painter.ring(
                Style::Paint,
                on_ground(centre),
                (1.3 + 1.4 * ripple) * size,
                0.08,
                colour,
            );
        }
    }
}
