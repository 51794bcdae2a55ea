//! Turns the player's actions into commands, by what is in hand and what is under the pointer.

mod building;
mod camera;
mod weapons;

use std::sync::Arc;

use bevy::prelude::*;

use crate::config::{Cell, Config, TurretKind};
use crate::game::input::{FocusLost, PlayerInput};
use crate::game::schedule::{Frame, Screen};
use crate::game::session::{MatchStarted, SPEEDS, Session};
use crate::game::settings::Action;
use crate::sim::{Command, FlowField, PortalAim, Refusal, SlingPath};

#[derive(Resource, Default)]
pub struct Controls {
    /// The turret that a click builds.
    pub holding: Option<TurretKind>,
    /// The cell of the selected turret.
    pub selected: Option<Cell>,
    pub build_view: bool,
    /// Whether scan spheres and rays are drawn.
    pub debug: bool,
    pub portal_gun: bool,
    /// While the portal gun is out: what a blue shot and an orange one would do.
    pub portal_aims: Option<[PortalAim; 2]>,
    /// While the sling is drawn.
    pub throw: Option<Throw>,
    /// While a turret is held over the map.
    pub plan: Option<Plan>,
    /// The cell of the turret that a click would select.
    pub hovered: Option<Cell>,
    /// Whether Cancel was pressed this frame with nothing to put away.
    pub escaped: bool,
}

pub struct Throw {
    pub pull: Vec2,
    pub path: SlingPath,
}

/// What building here would do.
pub struct Plan {
    pub cell: Cell,
    pub kind: TurretKind,
    /// The routes that it would leave.
    pub result: Result<FlowField, Refusal>,
}

/// What the primary and secondary actions operate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Sling,
    PortalGun,
    Turret(TurretKind),
    Selector,
    Gun,
}

impl Controls {
    pub fn tool(&self) -> Tool {
        match self.holding {
            _ if self.throw.is_some() => Tool::Sling,
            _ if self.portal_gun => Tool::PortalGun,
            Some(kind) => Tool::Turret(kind),
            None if self.build_view || self.hovered.is_some() => Tool::Selector,
            None => Tool::Gun,
        }
    }

    /// While the player looks at the whole field, the hero stands guard.
    pub fn toggle_build_view(&mut self, session: &mut Session) {
        self.build_view = !self.build_view;
        self.throw = None;
        if session.takes_commands() {
            _ = session.command(Command::Guard {
                on: self.build_view,
            });
        }
    }

    /// What the left button will do, and the right.
    pub fn button_hints(&self) -> [Option<&'static str>; 2] {
        match self.tool() {
            Tool::Sling => [None, Some("Release to throw")],
            Tool::PortalGun => [Some("Blue portal"), Some("Orange portal")],
            Tool::Turret(_) => [Some("Build"), Some("Put away")],
            Tool::Selector => [
                self.hovered.map(|_| "Select"),
                (!self.build_view).then_some("Sling"),
            ],
            Tool::Gun => [Some("Fire"), Some("Sling")],
        }
    }
}

/// Where a posed picture overrules the mouse and the keys: after they are read, and before anything
/// is previewed.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Posing;

/// Where a posed picture overrules what the controls have worked out.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Posed;

pub(super) fn plugin(app: &mut App) {
    let choose = (reset, follow_config, choose_tool, set_pace, pause_when_away);
    let build = (building::plan, building::build, building::manage);
    let fight = (
        weapons::walk,
        weapons::gun,
        weapons::portal_gun,
        weapons::sling,
    );
    let systems = (
        choose.chain().before(Posing),
        (build.chain(), fight.chain())
            .chain()
            .after(Posing)
            .before(Posed),
        camera::steer.after(Posed),
    );
    app.init_resource::<Controls>()
        .configure_sets(Update, (Posing, Posed).in_set(Frame::Control))
        .add_systems(Update, systems.in_set(Frame::Control))
        .add_systems(OnExit(Screen::Playing), |mut controls: ResMut<Controls>| {
            *controls = default()
        });
}

fn reset(
    mut controls: ResMut<Controls>,
    mut started: MessageReader<MatchStarted>,
    session: Res<Session>,
) {
    let game = session.game();
    if started.read().count() > 0 {
        *controls = Controls {
            debug: controls.debug,
            build_view: game.hero().on_guard,
            ..default()
        };
    }
    // A bot may have sold it.
    controls
        .selected
        .take_if(|cell| game.turret_at(*cell).is_none());
    controls.holding.take_if(|_| !session.takes_commands());
}

/// A kind is an index into the config, so after an edit the turret in hand is found again by its
/// id.
fn follow_config(
    mut controls: ResMut<Controls>,
    mut last: Local<Option<Arc<Config>>>,
    session: Res<Session>,
) {
    let game = session.game();
    let config = game.config();
    if let Some(old) = last.replace(config.clone())
        && !Arc::ptr_eq(&old, config)
    {
        controls.plan = None;
        controls.holding = controls
            .holding
            .and_then(|kind| config.turret_kind(&old.turrets.get(usize::from(kind.0))?.id))
            .filter(|kind| config.arsenal(game.level()).contains(kind));
    }
}

fn pause_when_away(mut session: ResMut<Session>, mut focus_lost: MessageReader<FocusLost>) {
    if focus_lost.read().count() > 0 && session.is_players_own() && !session.game().is_over() {
        session.paused = true;
    }
}

fn choose_tool(
    mut controls: ResMut<Controls>,
    mut session: ResMut<Session>,
    input: Res<PlayerInput>,
) {
    let pressed = |action| input.pressed(action);
    controls.portal_gun = session.takes_commands() && input.held(Action::PortalGun);
    controls.debug ^= pressed(Action::Debug);
    if pressed(Action::BuildView) {
        controls.toggle_build_view(&mut session);
    }
    if let Some(index) = Action::TURRETS.into_iter().position(pressed)
        && let Some(&kind) = session
            .game()
            .config()
            .arsenal(session.game().level())
            .get(index)
        && session.takes_commands()
    {
        controls.holding = (controls.holding != Some(kind)).then_some(kind);
    }
    if controls.holding.is_some() {
        controls.selected = None;
    }
    controls.escaped = pressed(Action::Cancel)
        && controls.throw.take().is_none()
        && controls.holding.take().is_none()
        && controls.selected.take().is_none();
}

fn set_pace(mut session: ResMut<Session>, input: Res<PlayerInput>) {
    let pressed = |action| input.pressed(action);
    let step = SPEEDS
        .iter()
        .position(|&speed| speed == session.speed)
        .unwrap_or(0);
    if pressed(Action::Faster) {
        session.speed = SPEEDS[(step + 1).min(SPEEDS.len() - 1)];
    } else if pressed(Action::Slower) {
        session.speed = SPEEDS[step.saturating_sub(1)];
    }
    session.paused ^= pressed(Action::Pause);
    if pressed(Action::NextWave) && session.takes_commands() {
        _ = session.command(Command::NextWave);
    }
}
