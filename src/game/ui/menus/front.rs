//! The main menu, down the left of a match that a bot is playing.

use bevy::prelude::*;

use crate::game::schedule::Menu;
use crate::game::storage::Slot;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::at_most;
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

pub(super) fn view(ui: &UiContext) -> Element {
    let entries = column(7.0)
        .maybe(load_entry(ui, "Continue", Slot::Auto))
        .with(entry("Play", "", Intent::Open(Menu::Levels)))
        .maybe(load_entry(ui, "Load", Slot::Manual))
        .with(entry("Replays", "", Intent::Open(Menu::Replays)))
        .with(entry("Settings", "", Intent::Open(Menu::Settings)))
        .with(entry("Quit", "", Intent::Quit));
    let [blue, orange] = ui.palette.portals.map(|colour| {
        Element::default()
            .fill(SUNKEN)
            .edge(colour.into(), 3.0)
            .round(7.0)
            .size(13.0, 26.0)
    });
    let shot = |width| Element::default().fill(GOLD).round(1.5).size(width, 3.0);
    let emblem = row(6.0).with_all([
        shot(8.0),
        shot(16.0),
        shot(46.0),
        blue,
        space(),
        orange,
        shot(70.0),
        shot(16.0),
        shot(8.0),
    ]);
    let name = column(4.0).with(title("Enfilade", 66.0)).with(emblem).with(
        text("Build the maze. Bend the line of fire.", BODY + 1.0)
            .colour(DIM)
            .pad(0.0, 6.0),
    );
    let keys = row(6.0).with_all([keycap("↑"), keycap("↓"), keycap("Enter"), space()]);
    let foot = keys.with(text(concat!("Version ", env!("CARGO_PKG_VERSION")), SMALL).colour(FAINT));
    column(26.0)
        .pin(UiRect {
            right: Val::Auto,
            ..UiRect::ZERO
        })
        .width(410.0)
        .fill(PANEL)
        .round(0.0)
        .pad(42.0, 20.0)
        .with_all([space(), name, entries, space(), foot])
}

/// A wide button, with a note at its right.
pub(super) fn entry(label: &str, note: &str, intent: Intent) -> Element {
    button_frame(intent)
        .height(44.0)
        .pad(14.0, 0.0)
        .with(title(label, LARGE))
        .with(space())
        .with(row(0.0).clipped().with(text(note, SMALL).colour(DIM)))
}

/// The button that loads a slot, if the slot holds a match that can be played on.
pub(super) fn load_entry(ui: &UiContext, label: &str, slot: Slot) -> Option<Element> {
    let summary = ui.storage.summary(slot)?;
    let name = at_most(&summary.level_name, 18);
    let note = match summary.waves_started {
        0 => name,
        wave => format!("{name}, wave {wave}"),
    };
    Some(entry(label, &note, Intent::Load(slot)))
}
