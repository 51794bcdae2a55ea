//! Building, selecting, upgrading and selling.

use bevy::prelude::*;

use super::{Controls, Plan, Tool};
use crate::config::{Cell, Map, PLOT_HEIGHT, Targeting, Tile};
use crate::game::input::{Aim, PlayerInput};
use crate::game::session::Session;
use crate::game::settings::Action;
use crate::sim::{Command, Match};

/// A turret is picked by its head as well as by its cell.
const HEAD_HEIGHT: f32 = 1.0;
/// A preview routes the whole map, so one that stays on its cell is renewed only after this many
/// ticks.
const PLAN_TICKS: u32 = 10;

/// The plot whose top or side is under the pointer, or else the cell of the ground.
fn cell_under(aim: Aim, map: &Map) -> Cell {
    let mut cells = [1.0, 0.75, 0.5, 0.25]
        .into_iter()
        .map(|share| Map::cell_at(aim.at_height(share * PLOT_HEIGHT)));
    let plot = cells.find(|&cell| map.elevation(cell) > 0.0);
    plot.unwrap_or(Map::cell_at(aim.ground))
}

fn turret_under(aim: Aim, game: &Match) -> Option<Cell> {
    let by_head = [PLOT_HEIGHT, 0.0].into_iter().filter_map(|elevation| {
        let turret = game.turret_at(Map::cell_at(aim.at_height(elevation + HEAD_HEIGHT)))?;
        (turret.elevation == elevation && !game.tier_of(turret).is_trap()).then_some(turret.cell)
    });
    by_head
        .chain([cell_under(aim, game.map())])
        .find(|&cell| game.turret_at(cell).is_some())
}

pub(super) fn plan(
    mut controls: ResMut<Controls>,
    mut made_at: Local<(u32, u64)>,
    input: Res<PlayerInput>,
    session: Res<Session>,
) {
    let game = session.game();
    // In a fight the left button is the gun's, even over a turret.
    let selecting = controls.build_view
        || session.paused
        || game.enemies().is_empty()
        || !session.takes_commands();
    let aim = input.target();
    controls.hovered = aim
        .filter(|_| selecting)
        .and_then(|aim| turret_under(aim, game));

    let cell = aim.map(|aim| cell_under(aim, game.map()));
    let is_on_map = |&cell: &Cell| {
        game.map()
            .tile(cell)
            .is_some_and(|tile| tile != Tile::Empty)
    };
    let (Tool::Turret(kind), Some(cell)) = (controls.tool(), cell.filter(is_on_map)) else {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Override, Sources};

    #[test]
    fn the_pointer_picks_the_plot_that_it_is_on_and_not_the_ground_behind() {
        let keys = r#"{ map = "1______C\n........\n.^.....H", walls = [] }"#;
        let edit = Override::new("levels.workshop", keys.parse().unwrap());
        let config = Sources::built_in().with(vec![edit]).load().unwrap();
        // The pointer looks north and down at 45°, and meets the ground 0.5 m into the second row.
        let picked = |x| {
            let aim = Aim {
                ground: Vec2::new(x, 3.5),
                wall: None,
                slant: Vec2::Y,
            };
            cell_under(aim, &config.levels["workshop"].map)
        };
        assert_eq!(picked(3.0), Cell::new(1, 2));
        assert_eq!(picked(5.0), Cell::new(2, 1));
    }
}
