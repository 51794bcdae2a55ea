//! Enemies that tumble into a pit. The match has already removed them.

use bevy::prelude::*;

use super::enemies::MODEL_RADIUS;
use super::painter::Painter;
use crate::config::{DT, GRAVITY, Map};
use crate::game::graphics::models::{Model, Role};
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::{MatchEvent, MatchStarted, Session};
use crate::sim::{Event, lift};

const SECONDS: f32 = 0.9;

pub(super) struct Fall {
    model: Model,
    radius: f32,
    from: Vec3,
    age: f32,
}

pub(super) fn draw(
    mut painter: Painter,
    mut falls: Local<Vec<Fall>>,
    mut events: MessageReader<MatchEvent>,
    mut started: MessageReader<MatchStarted>,
    session: Res<Session>,
) {
    if started.read().count() > 0 {
        falls.clear();
    }
    falls.retain_mut(|fall| {
        fall.age += session.ticks_this_frame() * DT;
        fall.age < SECONDS
    });
    for MatchEvent(event) in events.read() {
        if let Event::Fell { kind, position, .. } = *event {
            let form = session.game().config().enemy(kind).form(0);
            falls.push(Fall {
                model: painter.model(&form.model, Role::Enemy),
                radius: form.radius,
                from: position,
                age: 0.0,
            });
        }
    }
    for fall in &*falls {
        let share = fall.age / SECONDS;
        let edge = fall.from.xz();
        let at = edge.lerp(Map::centre(Map::cell_at(edge)), (2.0 * share).min(1.0));
        let height = fall.from.y - 0.5 * GRAVITY * fall.age * fall.age;
        let turn = Quat::from_rotation_x(5.0 * share);
        let body = Instance::at(lift(at, height) - turn * Vec3::Y * fall.radius)
            .turned(turn)
            .sized(fall.radius / MODEL_RADIUS)
            .washed(LinearRgba::BLACK.with_alpha(share));
        painter.draw(Style::Solid, fall.model.whole, body.with(0.0, 1.0));
    }
}
