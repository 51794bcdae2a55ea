//! What is on screen during a match.

mod build_bar;
mod cursor;
mod enemy_traits;
mod hero;
mod hints;
mod next_wave;
mod replay_bar;
mod status;
mod threats;
mod turret_panel;
mod turret_stats;

use bevy::prelude::*;

use super::context::UiContext;
use super::intent::Intent;
use super::notices;
use super::toolkit::style::MARGIN;
use super::toolkit::{Element, column, row, space};

use crate::game::controls::Controls;
use crate::game::schedule::Frame;
use crate::game::session::Session;
use crate::sim::Command;

pub(super) use hints::Lessons;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, act.in_set(Frame::Act))
        .add_plugins(hints::plugin);
}

pub(super) fn view(ui: &UiContext) -> Element {
    let top = row(8.0)
        .align(AlignItems::Start)
        .with(status::counters(ui))
        .with(space());
    // The headline goes between the two bars if there is room, where it hides nothing.
    let is_roomy = ui.screen().x >= 1250.0;
    let headline = |is_here: bool| is_here.then(|| status::headline(ui)).flatten();
    let top = top
        .maybe(headline(is_roomy))
        .with(space())
        .with(status::pace(ui));
    let messages = column(6.0)
        .align(AlignItems::Center)
        .pin(UiRect {
            top: px(56.0 + MARGIN),
            bottom: Val::Auto,
            ..turret_panel::beside(ui)
        })
        .maybe(headline(!is_roomy))
        .with(notices::stack(ui));
    let middle = ui.session.playback().map_or_else(
        || build_bar::view(ui),
        |playback| replay_bar::view(ui, playback),
    );
    // The sides grow alike, which keeps the bar in the middle until it needs their room.
    let side = |justify| {
        row(0.0).style(|node| {
            node.flex_grow = 1.0;
            node.flex_basis = px(0);
            node.justify_content = justify;
        })
    };
    let bottom = row(8.0)
        .align(AlignItems::End)
        .with(side(JustifyContent::Start).with(hero::view(ui)))
        .with(middle)
        .with(side(JustifyContent::End).maybe(next_wave::view(ui)));
    let frame = column(0.0)
        .pin(UiRect::all(px(MARGIN)))
        .with(top)
        .with(space())
        .with(bottom);
    column(0.0)
        .cover()
        .maybe(hints::marker(ui))
        .with(messages)
        .maybe(hints::card(ui))
        .with(threats::view(ui))
        .with(frame)
        .maybe(turret_panel::view(ui))
        .maybe(cursor::view(ui))
}

fn act(
    mut intents: MessageReader<Intent>,
    mut session: ResMut<Session>,
    mut controls: ResMut<Controls>,
) {
    for intent in intents.read() {
        let command = match (intent, controls.selected) {
            (Intent::NextWave, _) => Some(Command::NextWave),
            (&Intent::Upgrade(choice), Some(cell)) => Some(Command::Upgrade { cell, choice }),
            (&Intent::Target(mode), Some(cell)) => Some(Command::Target { cell, mode }),
            (Intent::Sell, Some(cell)) => Some(Command::Sell { cell }),

            _ => None,
        };
        if let Some(command) = command {
            // The session announces a refusal itself.
            _ = session.command(command);
        }
        match intent {
            Intent::Pick(id) => {
                let kind = session.game().config().turret_kind(id);
                controls.holding = kind.filter(|&kind| controls.holding != Some(kind));
                controls.selected = None;
            }
            Intent::Send(kind) => _ = session.send_enemy(kind),
            Intent::Deselect => controls.selected = None,
            Intent::BuildView => controls.toggle_build_view(&mut session),
            Intent::Pause => session.paused ^= true,
            &Intent::Speed(speed) => {
                session.speed = speed;
                session.paused = false;
            }
            _ => {}
        }
    }
}
