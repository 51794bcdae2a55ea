//! What the window keeps between runs: saves, replays, progress and settings.

mod crash;
mod replays;
mod scribe;
mod shelf;

use bevy::prelude::*;

pub(super) use self::replays::Listed;
pub(super) use self::shelf::{Shelf, Slot};
use super::intent::Intent;
use super::menus::{Choice, Menus};
use super::notices::Notices;
use super::{Act, Follow};
use crate::config::Problems;
use crate::game::actions::{Action, Actions};
use crate::game::controls::Pointer;
use crate::game::session::{MatchEvent, Play, Session};
use crate::game::settings::Settings;
use crate::game::{Catalogue, Frame, Options};
use crate::record::Store;
use crate::sim::Event;

pub(super) fn plugin(app: &mut App) {
    let is_played = app.world().resource::<Options>().job.is_none();
    let mut notices = app.world_mut().resource_mut::<Notices>();
    let store = is_played
        .then(Store::open)
        .and_then(|store| store.map_err(|problem| notices.report(problem)).ok());
    let shelf = Shelf::open(store, &mut notices);
    app.insert_resource(shelf.settings.clone())
        .insert_resource(shelf)
        // By `Control` everything that takes the keyboard, such as a text field, has said so.
        .add_systems(
            Update,
            (
                act.in_set(Act),
                hotkeys.in_set(Frame::Control),
                follow.in_set(Follow),
            ),
        )
        .add_plugins(crash::plugin);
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
    (mut session, mut shelf, mut notices, mut menus): (
        ResMut<Session>,
        ResMut<Shelf>,
        ResMut<Notices>,
        ResMut<Menus>,
    ),
    (catalogue, choice, settings): (Res<Catalogue>, Res<Choice>, Res<Settings>),
) {
    for intent in intents.read() {
        let next: Option<Result<Play, Problems>> = match intent {
            Intent::Start(level) => Some(choice.start(level, &catalogue.config, &settings)),
            &Intent::Load(slot) => shelf.load(slot, &mut notices).map(|run| Ok(run.into())),
            Intent::Watch(name) => shelf
                .watch(name)
                .map(|replay| replay.and_then(Play::replay)),
            Intent::WatchAgain => session.run_mut().map(|run| Play::replay(run.replay())),
            _ => None,
        };
        if matches!(next, Some(Ok(_))) || matches!(intent, Intent::Restart | Intent::Leave) {
            shelf.put_away(&mut session);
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
            (_, Intent::Leave) => session.back_to_menu(catalogue.config.clone()),
            (_, Intent::TakeOver) if session.is_watching() && !session.game().is_over() => {
                menus.close();
                session.take_over();
                session.paused = true;
                notices.tell("The match is yours from here");
            }
            (_, Intent::Quit) => _ = exit.write(AppExit::Success),
            (_, Intent::Save) if !session.game().is_over() => {
                shelf.save(Slot::Manual, &mut session)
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

fn follow(
    (mut session, mut shelf, mut notices): (ResMut<Session>, ResMut<Shelf>, ResMut<Notices>),
    mut events: MessageReader<MatchEvent>,
    settings: Res<Settings>,
) {
    let mut has_begun_a_wave = false;
    let mut has_ended = false;
    for MatchEvent(event) in events.read() {
        has_begun_a_wave |= matches!(event, Event::WaveStarted { .. });
        has_ended |= matches!(event, Event::Ended(_));
    }
    if has_ended {
        shelf.put_away(&mut session);
    } else if has_begun_a_wave {
        shelf.save(Slot::Auto, &mut session);
    }
    if settings.is_changed() {
        shelf.keep_settings(&settings);
    }
    shelf.tell_results(&mut notices);
}
