//! The hero's walking, gun, portal gun and sling. A command is sent only when something changes,
//! which keeps replays small.

use bevy::prelude::*;

use super::{Controls, Throw, Tool};
use crate::game::input::{Aim, PlayerInput};
use crate::game::session::{MatchStarted, Session};
use crate::game::settings::Action;
use crate::sim::{Command, Match, PortalColor};

/// The gun aims at what the pointer covers at about the height of an enemy's middle.
const AIM_HEIGHT: f32 = 0.5;
/// The aim is rounded to this many metres, so that a steady hand sends few commands.
const AIM_STEP: f32 = 0.05;
/// A shorter pull than this share of a full one is taken for a mistake, and throws nothing.
const LEAST_PULL: f32 = 0.06;

pub(super) fn walk(
    mut session: ResMut<Session>,
    mut sent: Local<Vec2>,
    mut started: MessageReader<MatchStarted>,
    controls: Res<Controls>,
    input: Res<PlayerInput>,
) {
    if started.read().count() > 0 {
        *sent = Vec2::ZERO;
        // A saved or rewound hero may still be obeying keys that were let go long ago.
        if session.is_players_own() && session.takes_commands() && session.game().tick() > 0 {
            _ = session.command(Command::Move {
                direction: Vec2::ZERO,
            });
            _ = session.command(Command::HoldFire);
        }
    }
    let direction = if controls.build_view {
        Vec2::ZERO
    } else {
        input.walk
    };
    if direction != *sent && session.takes_commands() {
        *sent = direction;
        _ = session.command(Command::Move { direction });
    }
}

/// The gun's trigger, while it is pulled.
pub(super) struct Trigger {
    /// Where the gun was last told to fire.
    toward: Vec2,
    pulled_at: u32,
}

pub(super) fn gun(
    mut session: ResMut<Session>,
    mut trigger: Local<Option<Trigger>>,
    mut started: MessageReader<MatchStarted>,
    controls: Res<Controls>,
    input: Res<PlayerInput>,
) {
    if started.read().count() > 0 || !session.takes_commands() {
        *trigger = None;
        return;
    }
    let tick = session.game().tick();
    let in_hand =
        !controls.build_view && matches!(controls.tool(), Tool::Gun | Tool::Selector | Tool::Sling);
    let aimed = input
        .aim
        .filter(|_| in_hand)
        .map(|aim| (aim.at_height(AIM_HEIGHT) / AIM_STEP).round() * AIM_STEP);
    let is_pulled = input.pressed(Action::Primary)
        && input.target().is_some()
        && controls.tool() != Tool::Selector
        && !session.paused;
    let is_held = aimed.is_some() && input.held(Action::Primary);
    let can_turn = !session.game().hero().is_down() && !session.paused;
    let shoot = |toward| Command::Shoot {
        toward,
        seconds: None,
    };
    let command = match (&mut *trigger, aimed) {
        (None, Some(toward)) if is_pulled => {
            *trigger = Some(Trigger {
                toward,
                pulled_at: tick,
            });
            shoot(toward)
        }
        // Even the shortest click lasts for one tick.
        (Some(last), _) if last.pulled_at != tick && !is_held => {
            *trigger = None;
            Command::HoldFire
        }
        (Some(last), Some(toward)) if can_turn && last.toward != toward => {
            last.toward = toward;
            shoot(toward)
        }
        _ => return,
    };
    _ = session.command(command);
}

/// Pointing at any part of a panel's wall aims at its face: of several, the one that the hero can
/// best hit.
fn portal_target(game: &Match, aim: Aim) -> Vec2 {
    let hero = game.hero().position.xz();
    let on_wall = |point: Vec2| {
        let faces = game
            .panels()
            .iter()
            .filter(|panel| panel.face.depth_of(hero) > 0.0);
        let aims = faces.filter_map(|panel| {
            Some((
                panel.aim_for(point)?,
                panel.half_width * panel.face.depth_of(hero),
            ))
        });
        aims.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(aim, _)| aim)
    };
    aim.wall
        .and_then(on_wall)
        .or_else(|| on_wall(aim.ground))
        .or(aim.wall)
        .unwrap_or(aim.ground)
}

pub(super) fn portal_gun(
    mut controls: ResMut<Controls>,
    mut session: ResMut<Session>,
    input: Res<PlayerInput>,
) {
    let toward = input
        .target()
        .filter(|_| controls.tool() == Tool::PortalGun)
        .map(|aim| portal_target(session.game(), aim));
    for (action, color) in [Action::Primary, Action::Secondary]
        .into_iter()
        .zip(PortalColor::ALL)
    {
        if let Some(toward) = toward.filter(|_| input.pressed(action)) {
            _ = session.command(Command::Portal { color, toward });
        }
    }
    controls.portal_aims = toward
        .map(|toward| PortalColor::ALL.map(|color| session.game().preview_portal(color, toward)));
}

pub(super) fn sling(
    mut controls: ResMut<Controls>,
    mut session: ResMut<Session>,
    input: Res<PlayerInput>,
) {
    if input.pressed(Action::Secondary) {
        match controls.tool() {
            Tool::Turret(_) => controls.holding = None,
            Tool::Gun | Tool::Selector if input.target().is_some() && !controls.build_view => {
                controls.throw = Some(Throw {
                    pull: Vec2::ZERO,
                    path: default(),
                });
            }
            _ => {}
        }
    }
    if input.is_interrupted || !session.takes_commands() || session.game().hero().is_down() {
        controls.throw = None;
    }
    let Some(throw) = &mut controls.throw else {
        return;
    };
    let pull = input.pull * session.game().config().game.sling.max_pull;
    throw.pull = pull;
    throw.path = session.game().preview_sling(pull);
    if !input.held(Action::Secondary) {
        controls.throw = None;
        if input.pull.length() >= LEAST_PULL {
            _ = session.command(Command::Sling { pull });
        }
    }
}
