//! Hot reload.

use std::time::Duration;

use bevy::prelude::*;

use super::{ConfigEditor, summarise};
use crate::config::{Listing, Watch};
use crate::game::options::Options;
use crate::game::platform::threads::Poller;
use crate::game::schedule::Frame;
use crate::game::ui::Notices;

/// A change is applied once two polls agree, so within twice this.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// The newest listing that the game has not yet taken.
#[derive(Resource)]
struct Inbox(Poller<Listing>);

pub(super) fn plugin(app: &mut App) {
    let Some(folder) = app.world().resource::<Options>().config_folder.clone() else {
        return;
    };

    let mut watch = Watch::new(folder);
    let poller = Poller::spawn(POLL_INTERVAL, move || watch.look());
    app.insert_resource(Inbox(poller))
        .add_systems(PreUpdate, reload.in_set(Frame::Act));
}

fn reload(inbox: Res<Inbox>, mut editor: ConfigEditor, mut notices: ResMut<Notices>) {
    let Some(listing) = inbox.0.take() else {
        return;
    };
    let reloaded = listing.and_then(|listing| editor.draft.reload(listing));
    notices.persistent = reloaded.as_ref().err().map(|problems| {
        warn!("{problems}");
        format!(
            "The config is broken, so the last good values stay.\n{}",
            summarise(problems)
        )
    });
    match reloaded.ok().flatten().map(|config| editor.adopt(config)) {
        Some(Ok(())) => notices.tell("Config reloaded"),
        Some(Err(problem)) => notices.report(problem),
        None => {}
    }
}
