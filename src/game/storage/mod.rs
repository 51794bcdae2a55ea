//! What the window keeps between runs: saves, replays, progress and settings.

mod exit;
mod files;
mod replays;

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowFocused;

pub use self::files::{Slot, Storage};
pub use self::replays::ReplayFile;
use crate::game::options::Options;
use crate::game::schedule::{Frame, Screen};
use crate::game::session::{MatchEvent, Session};
use crate::game::settings::Settings;
use crate::record::Store;
use crate::sim::Event;

/// A kill or a power cut may lose 30 s. Half of that is left for a slow disk.
const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(15);

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Options>().job.is_some() {
        app.init_resource::<Storage>();
        return;
    }
    let storage = Store::open().map_or_else(Storage::unavailable, Storage::open);
    let systems = (
        autosave.run_if(in_state(Screen::Playing)),
        save_settings.run_if(resource_changed::<Settings>),
    );
    app.insert_resource(storage.settings.clone())
        .insert_resource(storage)
        .add_systems(Update, systems.in_set(Frame::Present))
        .add_plugins(exit::plugin);
}

/// It goes by the real clock, because the player can build while the match's is stopped.
fn autosave(
    mut storage: ResMut<Storage>,
    mut session: ResMut<Session>,
    mut events: MessageReader<MatchEvent>,
    mut focus: MessageReader<WindowFocused>,
    mut saved_at: Local<Duration>,
    time: Res<Time<Real>>,
) {
    let mut is_due = time.elapsed() >= *saved_at + AUTOSAVE_INTERVAL;
    // A player who has switched away may next shut the machine down.
    is_due |= focus.read().filter(|change| !change.focused).count() > 0;
    for MatchEvent(event) in events.read() {
        match event {
            Event::WaveStarted { .. } => is_due = true,
            Event::Ended(_) => storage.finish_match(&mut session),
            _ => {}
        }
    }
    if is_due {
        storage.autosave(&mut session);
        *saved_at = time.elapsed();
    }
}

fn save_settings(mut storage: ResMut<Storage>, settings: Res<Settings>) {
    storage.save_settings(&settings);
}
