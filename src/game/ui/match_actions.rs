//! Starting, loading, rewinding and leaving matches, as the buttons and hotkeys ask.

use bevy::prelude::*;

use super::Act;
use super::intent::Intent;
use super::menus::{LevelSelection, Menus};
use super::notices::Notices;
use crate::config::Problems;
use crate::game::input::{Actions, Pointer};
use crate::game::schedule::Frame;
use crate::game::session::{LoadedConfig, Play, Session};
use crate::game::settings::{Action, Settings};
use crate::game::storage::{Slot, Storage};

pub(super) fn plugin(app: &mut App) {
    app
        // By `Control` everything that takes the keyboard, such as a text field, has said so.
        .add_systems(Update, (act.in_set(Act), hotkeys.in_set(Frame::Control)));
}

fn hotkeys(
    actions: Actions,
    keys: Res<ButtonInput<KeyCode>>,
    pointer: Res<Pointer>,
    menus: Res<Menus>,
    mut intents: MessageWriter<Intent>,
) {
    let is_listening = !pointer.captured || menus.shows_match();
    let asked = [
        (actions.just_pressed(&Action::Rewind), Intent::Rewind),
        (actions.just_pressed(&Action::Save), Intent::Save),
        (
            keys.just_pressed(KeyCode::Enter) && !pointer.captured,
            Intent::TakeOver,
        ),
    ];
    intents.write_batch(
        asked
            .into_iter()
            .filter(|&(is_pressed, _)| is_pressed && is_listening)
            .map(|(_, intent)| intent),
    );
}

fn act(
    (mut intents, mut exit): (MessageReader<Intent>, MessageWriter<AppExit>),
    (mut session, mut storage, mut notices, mut menus): (
        ResMut<Session>,
        ResMut<Storage>,
        ResMut<Notices>,
        ResMut<Menus>,
    ),
    (loaded, selection, settings): (Res<LoadedConfig>, Res<LevelSelection>, Res<Settings>),
) {
    for intent in intents.read() {
        let next: Option<Result<Play, Problems>> = match intent {
            Intent::Start(level) => Some(selection.start(level, &loaded.config, &settings)),
            &Intent::Load(slot) => storage.load(slot).map(|run| Ok(run.into())),
            Intent::Watch(name) => storage
                .watch(name)
                .map(|replay| replay.and_then(Play::replay)),
            Intent::WatchAgain => session.run_mut().map(|run| Play::replay(run.replay())),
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
            (_, Intent::Leave) => session.back_to_menu(loaded.config.clone()),
            (_, Intent::TakeOver) if session.is_watching() && !session.game().is_over() => {
                menus.close();
                session.take_over();
                session.paused = true;
                notices.tell("The match is yours from here");
            }
            (_, Intent::Quit) => _ = exit.write(AppExit::Success),
            (_, Intent::Save) if !session.game().is_over() => {
                storage.save(Slot::Manual, &mut session)
            }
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
