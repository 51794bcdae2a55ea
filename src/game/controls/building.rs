//! Building, selecting, upgrading and selling.

use bevy::prelude::*;

use super::{Controls, Plan, Tool};
use crate::config::{Map, Targeting};
use crate::game::input::PlayerInput;
use crate::game::session::Session;
use crate::game::settings::Action;
use crate::sim::Command;

/// A turret is picked by its head as well as by its cell.
const HEAD_HEIGHT: f32 = 1.0;
/// A preview routes the whole map, so one that stays on its cell is renewed only after this many
/// ticks.
const PLAN_TICKS: u32 = 10;

pub(super) fn plan(
    mut controls: ResMut<Controls>,
    mut made_at: Local<(u32, u64)>,
    input: Res<PlayerInput>,
    session: Res<Session>,
) {
    let game = session.game();
    let cell_at = |height| {
        input
            .target()
            .map(|aim| Map::cell_at(aim.at_height(height)))
    };
    // In a fight the left button is the gun's, even over a turret.
    let selecting = controls.build_view
        || session.paused
        || game.enemies().is_empty()
        || !session.takes_commands();
    controls.hovered = [HEAD_HEIGHT, 0.0]
        .into_iter()
        .filter_map(cell_at)
        .find(|&cell| selecting && game.turret_at(cell).is_some());

    let (Tool::Turret(kind), Some(cell)) = (
        controls.tool(),
        cell_at(0.0).filter(|&cell| game.map().tile(cell).is_some()),
    ) else {
        controls.plan = None;
        return;
    };
    let now = (game.tick() / PLAN_TICKS, game.score().credits);
    if controls
        .plan
        .as_ref()
        .is_none_or(|plan| (plan.cell, plan.kind) != (cell, kind) || *made_at != now)
    {
        *made_at = now;
        controls.plan = Some(Plan {
            cell,
            kind,
            result: game.preview_build(kind, cell),
        });
    }
}

pub(super) fn build(
    mut controls: ResMut<Controls>,
    mut session: ResMut<Session>,
    input: Res<PlayerInput>,
) {
    if input.target().is_none() || !input.pressed(Action::Primary) {
        return;
    }
    match (controls.tool(), &controls.plan) {
        (Tool::Turret(_), Some(plan)) => {
            let kind = session.game().config().turret(plan.kind).id.clone();
            _ = session.command(Command::Build {
                kind,
                cell: plan.cell,
            });
        }
        (Tool::Selector | Tool::Gun, _) => controls.selected = controls.hovered,
        _ => {}
    }
}

pub(super) fn manage(
    controls: Res<Controls>,
    mut session: ResMut<Session>,
    input: Res<PlayerInput>,
) {
    let game = session.game();
    let Some(turret) = controls
        .selected
        .and_then(|cell| game.turret_at(cell))
        .filter(|_| session.takes_commands())
    else {
        return;
    };
    let cell = turret.cell;
    let mode = turret.targeting(game.tier_of(turret));
    let next_mode = Targeting::ALL
        .into_iter()
        .cycle()
        .skip_while(|&other| other != mode)
        .nth(1)
        .unwrap_or(mode);
    let orders = [
        (Action::Upgrade, Command::Upgrade { cell, choice: 0 }),
        (Action::OtherUpgrade, Command::Upgrade { cell, choice: 1 }),
        (
            Action::Targeting,
            Command::Target {
                cell,
                mode: next_mode,
            },
        ),
        (Action::Sell, Command::Sell { cell }),
    ];
    for (_, command) in orders
        .into_iter()
        .filter(|(action, _)| input.pressed(*action))
    {
        _ = session.command(command);
    }
}
