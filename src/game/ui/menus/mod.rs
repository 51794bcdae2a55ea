//! The menus, which are kept on a stack. While one is open it has all the input, and the match
//! waits.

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
use super::Follow;
use super::context::UiContext;
use super::input::FocusedIntent;
use super::intent::Intent;
use super::toolkit::Element;
use crate::game::controls::Controls;
use crate::game::schedule::{Frame, Menu, Screen};
use crate::game::session::Session;
use crate::game::settings::Action;
use crate::game::storage::Storage;

/// Seconds for which the end of a match is left in view.
const RESULTS_DELAY: f32 = 1.5;

/// The menus that the player has opened. The [`Menu`] state follows the last of them.
#[derive(Resource, Default)]
pub struct Menus {
    stack: Vec<Menu>,
    /// Whether the match was running when the first of them opened.
    was_running: bool,
    /// How many pages the player has turned from the one that the menu opened on.
    turned: isize,
    /// The action that the next press is for.
    pub rebinding: Option<Action>,
}

impl Menus {
    /// Leaves the match's pace as it is.
    pub fn close(&mut self) {
        *self = Self::default();
    }

    /// The page in view, of a list that opens on `first`. Turning wraps round.
    fn page(&self, first: usize, pages: usize) -> usize {
        (first as isize + self.turned).rem_euclid(pages.max(1) as isize) as usize
    }
}

pub(super) fn plugin(app: &mut App) {
    let act = (navigate, selection::act, setting::act, bindings::act);
    app.init_resource::<Menus>()
        .init_resource::<LevelSelection>()
        .add_systems(
            PreUpdate,
            (
                act.chain().in_set(Frame::Act),
                choose_menu.in_set(Frame::Transition),
            ),
        )
        .add_systems(
            Update,
            open_over_match
                .run_if(in_state(Screen::Playing))
                .in_set(Follow),
        )
        .add_systems(
            OnExit(Menu::Closed),
            pause_match.run_if(in_state(Screen::Playing)),
        )
        .add_systems(OnEnter(Menu::Levels), selection::suggest_level)
        .add_systems(OnEnter(Menu::Replays), |mut storage: ResMut<Storage>| {
            storage.list_replays()
        });
}

pub(super) fn view(ui: &UiContext) -> Option<Element> {
    Some(match ui.menu.get() {
        Menu::Closed => return None,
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
    mut menus: ResMut<Menus>,
    mut focus: ResMut<FocusedIntent>,
    mut session: ResMut<Session>,
) {
    for intent in intents.read() {
        match *intent {
            Intent::Open(menu) => {
                let shows_results = menu == Menu::Pause && has_results(&session);
                let menu = if shows_results { Menu::Results } else { menu };
                // A key and a click may both ask for it in one frame.
                if menus.stack.last() != Some(&menu) {
                    menus.stack.push(menu);
                }
                menus.turned = 0;
                focus.0 = None;
            }
            Intent::Back => {
                let Some(closed) = menus.stack.pop() else {
                    continue;
                };
                focus.0 = Some(Intent::Open(closed));
                if menus.stack.is_empty() && menus.was_running {
                    session.paused = false;
                }
            }
            Intent::TurnPage(by) => menus.turned += by,
            // The list opens on the page of the chosen level.
            Intent::Level(_) => menus.turned = 0,
            _ => {}
        }
    }
}

fn choose_menu(
    menus: Res<Menus>,
    session: Res<Session>,
    menu: Res<State<Menu>>,
    mut next: ResMut<NextState<Menu>>,
) {
    let beneath = match session.screen() {
        Screen::Title => Menu::Front,
        Screen::Playing => Menu::Closed,
    };
    let top = menus.stack.last().copied().unwrap_or(beneath);
    if *menu != top {
        next.set(top);
    }
}

fn pause_match(mut menus: ResMut<Menus>, mut session: ResMut<Session>) {
    menus.was_running = !session.paused;
    session.paused = true;
}

fn has_results(session: &Session) -> bool {
    session.game().is_over() && !session.is_watching()
}

/// Opens the pause menu when the player asks, and the results soon after the match ends.
fn open_over_match(
    mut intents: MessageWriter<Intent>,
    mut over_for: Local<f32>,
    session: Res<Session>,
    controls: Res<Controls>,
    menu: Res<State<Menu>>,
    time: Res<Time<Real>>,
) {
    let before = *over_for;
    *over_for = if has_results(&session) {
        before + time.delta_secs()
    } else {
        0.0
    };
    let are_results_due = (before..*over_for).contains(&RESULTS_DELAY);
    if *menu == Menu::Closed && (controls.escaped || are_results_due) {
        intents.write(Intent::Open(Menu::Pause));
    }
}
