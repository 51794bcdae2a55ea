//! Starting, loading, rewinding and leaving matches, as the buttons and hotkeys ask.

use bevy::prelude::*;

use super::intent::Intent;
use super::menus::{LevelSelection, Menus};
use super::notices::Notices;
use crate::config::Problems;
use crate::game::input::{Actions, InputCapture};
use crate::game::schedule::{Frame, Menu, Screen};
use crate::game::session::{LoadedConfig, Play, Session};
use crate::game::settings::{Action, Settings};
use crate::game::storage::Storage;

pub(super) fn plugin(app: &mut App) {
    let hotkeys = hotkeys
        .run_if(in_state(Screen::Playing))
        .before(super::input::Capture);
    app.add_systems(
        PreUpdate,
        (hotkeys.in_set(Frame::Interface), act.in_set(Frame::Act)),
    );
}

fn hotkeys(
    actions: Actions,
    capture: Res<InputCapture>,
    menu: Res<State<Menu>>,
    mut intents: MessageWriter<Intent>,
) {
    let listened_for: &[_] = match menu.get() {
        // A text field has the keys.
        _ if capture.everything => &[],
        Menu::Closed => &[
            (Action::Rewind, Intent::Rewind),
            (Action::Save, Intent::Save),
            (Action::TakeOver, Intent::TakeOver),
        ],
        Menu::Pause | Menu::Results => &[
            (Action::Rewind, Intent::Rewind),
            (Action::Save, Intent::Save),
        ],
        _ => &[],
    };
    for (action, intent) in listened_for {
        if actions.just_pressed(action) {
            intents.write(intent.clone());
        }
    }
}

fn act(
    mut intents: MessageReader<Intent>,
    mut exit: MessageWriter<AppExit>,
    mut session: ResMut<Session>,
    mut storage: ResMut<Storage>,
    mut notices: ResMut<Notices>,
    mut menus: ResMut<Menus>,
    (loaded, selection, settings): (Res<LoadedConfig>, Res<LevelSelection>, Res<Settings>),
) {
    for intent in intents.read() {
        let next: Option<Result<Play, Problems>> = match intent {
            Intent::Start(level) => Some(selection.start(level, &loaded.config, &settings)),
            &Intent::Load(slot) => storage.load(slot).map(|run| Ok(run.into())),
            Intent::Watch(name) => storage
                .read_replay(name)
                .map(|replay| replay.and_then(Play::replay)),
            Intent::WatchAgain => session.recording().map(Play::replay),
            _ => None,
        };
        if matches!(next, Some(Ok(_))) || matches!(intent, Intent::Restart | Intent::Leave) {
            storage.finish_match(&mut session);
            menus.close();
        }
        match (next, intent) {
            (Some(Err(problems)), _) => notices.report(problems),
            (Some(Ok(play)), _) => {
                session.start(play);
                // Nobody is ready for a fight in the instant that it loads.
                session.paused =
                    matches!(intent, Intent::Load(_)) && session.game().waves().started > 0;
            }
            (_, Intent::Restart) => session.restart(),
            (_, Intent::Leave) => session.start_demo(loaded.config.clone()),
            (_, Intent::TakeOver) if session.is_watching() && !session.game().is_over() => {
                menus.close();
                session.take_over();
                session.paused = true;
                notices.tell("The match is yours from here");
            }
            (_, Intent::Quit) => _ = exit.write(AppExit::Success),
            (_, Intent::Save) if !session.game().is_over() => storage.save(&mut session),
            (_, Intent::Rewind) if session.is_players_own() && session.rewind() => {
                menus.close();
                notices.tell(format!(
                    "Back to before wave {}",
                    session.game().waves().started + 1
                ));
            }
            (_, Intent::Rewind) if session.is_players_own() => {
                notices.tell("There is no wave to go back to yet")
            }
            _ => {}
        }
    }
}
