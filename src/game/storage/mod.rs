//! What the window keeps between runs: saves, replays, progress and settings.

mod crash;
mod files;
mod replays;
mod writer;

use bevy::prelude::*;

pub use self::files::{Slot, Storage};
pub use self::replays::ReplayFile;
use crate::game::options::Options;
use crate::game::schedule::Frame;
use crate::game::session::{MatchEvent, Session};
use crate::game::settings::Settings;
use crate::record::Store;
use crate::sim::Event;

pub(super) fn plugin(app: &mut App) {
    let is_played = app.world().resource::<Options>().job.is_none();
    let storage = match is_played.then(Store::open) {
        Some(Ok(store)) => Storage::open(store),
        Some(Err(problem)) => Storage::unavailable(problem),
        None => Storage::default(),
    };
    app.insert_resource(storage.settings.clone())
        .insert_resource(storage)
        .add_systems(Update, follow.after(Frame::Play).before(Frame::Present))
        .add_plugins(crash::plugin);
}

fn follow(
    mut session: ResMut<Session>,
    mut storage: ResMut<Storage>,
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
        storage.finish_match(&mut session);
    } else if has_begun_a_wave {
        storage.save(Slot::Auto, &mut session);
    }
    if settings.is_changed() {
        storage.save_settings(&settings);
    }
}
