//! The hero's legs, gun, portal gun and sling. A command is sent only when something changes, which
//! keeps replays small.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::{Controls, Throw, Tool};
use crate::game::input::{Actions, Pointer, steering};
use crate::game::session::{MatchStarted, Session};
use crate::game::settings::Action;
use crate::sim::{Command, Match, PortalColor};

/// The gun aims at what the pointer covers at about the height of an enemy's middle.
const AIM_HEIGHT: f32 = 0.5;
/// The aim is rounded to this many metres, so that a steady hand sends few commands.
const AIM_STEP: f32 = 0.05;
/// A drag of this share of the window's height is a full pull.
const FULL_DRAG: f32 = 0.25;
/// A shorter pull than this share of a full one is a slip of the hand, and throws nothing.
const LEAST_PULL: f32 = 0.06;

pub(super) fn walk(
    mut session: ResMut<Session>,
    mut sent: Local<Vec2>,
    mut started: MessageReader<MatchStarted>,
    (controls, pointer): (Res<Controls>, Res<Pointer>),
    actions: Actions,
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
    let direction = if controls.build_view || pointer.captured {
        Vec2::ZERO
    } else {
        steering(&actions)
    };
    if direction != *sent && session.takes_commands() {
        *sent = direction;
        _ = session.command(Command::Move { direction });
    }
}

/// Where the gun was last told to fire, and the tick on which the trigger was pulled.
pub(super) struct Trigger(Vec2, u32);

pub(super) fn gun(
    mut session: ResMut<Session>,
    mut trigger: Local<Option<Trigger>>,
    (controls, pointer): (Res<Controls>, Res<Pointer>),
    actions: Actions,
) {
    let tick = session.game().tick();
    let can_fire = !session.game().hero().is_down();
    let Some(toward) = pointer
        .at_height(AIM_HEIGHT)
        .filter(|_| session.takes_commands())
    else {
        return *trigger = None;
    };
    let toward = (toward / AIM_STEP).round() * AIM_STEP;
    let in_hand = !pointer.captured
        && !controls.build_view
        && matches!(controls.tool(), Tool::Gun | Tool::Selector | Tool::Sling);
    let pulled = actions.just_pressed(&Action::Primary)
        && pointer.is_free()
        && controls.tool() != Tool::Selector
        && !session.paused;
    let command = match &mut *trigger {
        None if pulled && in_hand => {
            *trigger = Some(Trigger(toward, tick));
            Command::Shoot {
                toward,
                seconds: None,
            }
        }
        // Even the shortest click lasts for one tick.
        Some(Trigger(_, since))
            if *since != tick && !(in_hand && actions.pressed(&Action::Primary)) =>
        {
            *trigger = None;
            Command::HoldFire
        }
        Some(Trigger(aim, _)) if can_fire && !session.paused && *aim != toward => {
            *aim = toward;
            Command::Shoot {
                toward,
                seconds: None,
            }
        }
        _ => return,
    };
    _ = session.command(command);
}

/// Pointing at any part of a panel's wall aims at its face: of several, the one that the hero can
/// best hit.
fn portal_target(game: &Match, pointer: &Pointer) -> Option<Vec2> {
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
    pointer
        .wall
        .and_then(on_wall)
        .or_else(|| on_wall(pointer.ground?))
        .or(pointer.wall)
        .or(pointer.ground)
}

pub(super) fn portal_gun(
    mut controls: ResMut<Controls>,
    mut session: ResMut<Session>,
    pointer: Res<Pointer>,
    actions: Actions,
) {
    let toward = portal_target(session.game(), &pointer)
        .filter(|_| controls.tool() == Tool::PortalGun && pointer.is_free());
    for (action, color) in [Action::Primary, Action::Secondary]
        .into_iter()
        .zip(PortalColor::ALL)
    {
        if let Some(toward) = toward.filter(|_| actions.just_pressed(&action)) {
            _ = session.command(Command::Portal { color, toward });
        }
    }
    controls.portal_aims = toward
        .map(|toward| PortalColor::ALL.map(|color| session.game().preview_portal(color, toward)));
}

pub(super) fn sling(
    mut controls: ResMut<Controls>,
    mut session: ResMut<Session>,
    window: Single<&Window, With<PrimaryWindow>>,
    pointer: Res<Pointer>,
    actions: Actions,
) {
    let drawn = actions.just_pressed(&Action::Secondary) && !pointer.captured;
    match (controls.tool(), pointer.pixel) {
        (Tool::Turret(_), _) if drawn => controls.holding = None,
        (Tool::Gun | Tool::Selector, Some(anchor))
            if drawn && pointer.is_free() && !controls.build_view =>
        {
            controls.throw = Some(Throw {
                anchor,
                pull: Vec2::ZERO,
                path: default(),
            });
        }
        _ => {}
    }
    // Losing the focus lets go of every button, and that is no throw.
    if pointer.captured
        || !session.takes_commands()
        || !window.focused
        || session.game().hero().is_down()
    {
        controls.throw = None;
    }
    let Some(throw) = &mut controls.throw else {
        return;
    };
    let most = session.game().config().game.sling.max_pull;
    if let Some(pixel) = pointer.pixel {
        throw.pull =
            ((pixel - throw.anchor) / (window.height() * FULL_DRAG)).clamp_length_max(1.0) * most;
    }
    throw.path = session.game().preview_sling(throw.pull);
    let pull = throw.pull;
    if !actions.pressed(&Action::Secondary) {
        controls.throw = None;
        if pull.length() >= LEAST_PULL * most {
            _ = session.command(Command::Sling { pull });
        }
    }
}
