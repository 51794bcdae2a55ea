//! The menus, which lie on a stack. While one is open it has all the input, and the match waits.

mod bindings;
mod front;
mod levels;
mod pause;
mod replays;
mod results;
mod selection;
mod setting;
mod settings;

use bevy::prelude::*;

pub(super) use self::selection::LevelSelection;
pub(super) use self::setting::Setting;
use super::context::UiContext;
use super::input::Focus;
use super::intent::Intent;
use super::toolkit::Element;
use super::{Act, Follow};
use crate::game::controls::Controls;
use crate::game::session::{MatchStarted, Session};
use crate::game::settings::Action;
use crate::game::storage::Storage;

/// Seconds for which the end of a match is left in view.
const RESULTS_DELAY: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Front,
    Levels,
    Replays,
    Settings,
    Keys,
    Pause,
    Results,
}

#[derive(Resource, Default)]
pub struct Menus {
    /// Each with the button that opened it.
    stack: Vec<(Menu, Option<Intent>)>,
    /// Whether the match was running when the first of them opened.
    was_running: bool,
    /// How many pages the player has turned from the one that the menu opened on.
    turned: isize,
    /// The action that the next press is for.
    pub rebinding: Option<Action>,
}

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Whether the menu in view is about the match, so that the keys for saving and rewinding still
    /// make sense.
    pub fn shows_match(&self) -> bool {
        matches!(self.top(), Some(Menu::Pause | Menu::Results))
    }

    /// Leaves the match's pace as it is.
    pub fn close(&mut self) {
        *self = Self::default();
    }

    fn top(&self) -> Option<Menu> {
        Some(self.stack.last()?.0)
    }

    fn open(&mut self, menu: Menu, session: &mut Session, focus: &mut Focus) {
        if !self.is_open() && !session.is_backdrop() {
            self.was_running = !std::mem::replace(&mut session.paused, true);
        }
        let is_over = menu == Menu::Pause && session.game().is_over() && !session.is_watching();
        self.stack
            .push((if is_over { Menu::Results } else { menu }, focus.0.take()));
        self.turned = 0;
    }

    /// The page in view, of a list that opens on `first`. Turning goes round and round.
    fn page(&self, first: usize, pages: usize) -> usize {
        (first as isize + self.turned).rem_euclid(pages.max(1) as isize) as usize
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menus>()
        .init_resource::<LevelSelection>()
        .add_systems(
            Update,
            (
                (navigate, selection::act, setting::act, bindings::act)
                    .chain()
                    .in_set(Act),
                follow.in_set(Follow),
            ),
        );
}

pub(super) fn view(ui: &UiContext) -> Option<Element> {
    Some(match ui.menus.top()? {
        Menu::Front => front::view(ui),
        Menu::Levels => levels::view(ui),
        Menu::Replays => replays::view(ui),
        Menu::Settings => settings::view(ui),
        Menu::Keys => bindings::view(ui),
        Menu::Pause => pause::view(ui),
        Menu::Results => results::view(ui),
    })
}

fn navigate(
    mut intents: MessageReader<Intent>,
    (mut menus, mut focus, mut session, mut storage): (
        ResMut<Menus>,
        ResMut<Focus>,
        ResMut<Session>,
        ResMut<Storage>,
    ),
) {
    for intent in intents.read() {
        match *intent {
            Intent::Open(menu) => {
                if menu == Menu::Replays {
                    storage.list_replays();
                }
                menus.open(menu, &mut session, &mut focus);
            }
            Intent::Back if menus.top() != Some(Menu::Front) => {
                focus.0 = menus.stack.pop().and_then(|(_, opener)| opener);
                session.paused &= menus.is_open() || !menus.was_running;
            }
            Intent::TurnPage(by) => menus.turned += by,
            // The list opens on the page of the chosen level.
            Intent::Level(_) => menus.turned = 0,
            _ => {}
        }
    }
}

fn follow(
    (mut menus, mut focus, mut session): (ResMut<Menus>, ResMut<Focus>, ResMut<Session>),
    mut starts: MessageReader<MatchStarted>,
    mut over_for: Local<f32>,
    (controls, time): (Res<Controls>, Res<Time<Real>>),
) {
    let is_over = starts.read().count() == 0 && session.game().is_over() && !session.is_watching();
    let before = *over_for;
    *over_for = if is_over {
        before + time.delta_secs()
    } else {
        0.0
    };
    if menus.is_open() {
        return;
    }
    if session.is_backdrop() {
        menus.open(Menu::Front, &mut session, &mut focus);
    } else if controls.escaped || (before..*over_for).contains(&RESULTS_DELAY) {
        menus.open(Menu::Pause, &mut session, &mut focus);
    }
}
