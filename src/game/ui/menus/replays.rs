//! The list of stored replays.

use bevy::prelude::*;

use crate::game::storage::ReplayFile;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, capitalised, counted};
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

const PAGE: usize = 9;

pub(super) fn view(ui: &UiContext) -> Element {
    let replays = &ui.storage.replays;
    let pages = replays.len().div_ceil(PAGE);
    let page = ui.menus.page(0, pages);
    let rows = replays
        .iter()
        .skip(page * PAGE)
        .take(PAGE)
        .map(|replay| line(ui, replay).focused_first());
    let none = replays.is_empty().then(|| {
        paragraph(
            "Every match that you play is recorded, and will be listed here.",
            BODY,
        )
    });
    dialog(
        heading("Replays", pager(page, pages)),
        640.0,
        [column(5.0)
            .height(PAGE as f32 * 45.0)
            .maybe(none)
            .with_all(rows)],
    )
}

fn line(ui: &UiContext, replay: &ReplayFile) -> Element {
    let (id, ending) = replay.parts().unwrap_or((&replay.name, ""));
    let name = ui
        .loaded
        .config
        .levels
        .get(id)
        .map_or(id, |level| &level.def.name);
    let ending = text(capitalised(&at_most(ending, 12)), SMALL + 1.0)
        .colour(if ending == "victory" { ACCENT } else { DIM });
    button_frame(Intent::Watch(replay.name.clone()))
        .height(40.0)
        .with(text("▶", SMALL).colour(DIM))
        .with(
            row(0.0)
                .grow()
                .clipped()
                .with(text(at_most(name, 36), BODY)),
        )
        .with(ending.width(100.0))
        .with(
            row(0.0)
                .width(120.0)
                .with(space())
                .with(text(age(replay), SMALL).colour(DIM)),
        )
}

fn age(replay: &ReplayFile) -> String {
    match replay.age.as_secs() / 60 {
        0 => "Just now".into(),
        minutes @ ..60 => counted(minutes, "minute ago", "minutes ago"),
        minutes @ ..1440 => counted(minutes / 60, "hour ago", "hours ago"),
        minutes => counted(minutes / 1440, "day ago", "days ago"),
    }
}
