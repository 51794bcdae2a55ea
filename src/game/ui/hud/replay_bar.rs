//! In place of the build bar while a replay plays: how far it has come, where it departs from its
//! record, and taking over.

use bevy::prelude::*;

use crate::game::settings::Action;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::clock;
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;
use crate::record::Playback;

pub(super) fn view(ui: &UiContext, playback: &Playback) -> Element {
    let (played, steps) = playback.progress();
    let name = if playback.is_finished() {
        "End of replay"
    } else {
        "Replay"
    };
    let time = text(
        format!("{} / {}", clock(played as u32), clock(steps as u32)),
        SMALL,
    )
    .colour(DIM);
    let track = column(5.0).grow().with(
        row(0.0)
            .with(caption(name).colour(TEXT))
            .with(space())
            .with(time),
    );
    let action = if ui.game().is_over() {
        button("Watch again", Intent::Restart)
    } else {
        button_frame(Intent::TakeOver)
            .height(38.0)
            .with(ui.key(Action::TakeOver))
            .with(text("Take over", BODY))
    };
    let departure = playback.departure().map(|tick| {
        let words =
            format!("This replay departs from its record at {} (tick {tick}). It was made under other rules.", clock(tick));
        paragraph(words, SMALL).colour(WARNING)
    });
    panel(column(6.0))
        .width(500.0)
        .pad(12.0, 9.0)
        .with(
            row(14.0)
                .with(track.with(meter(played as f32 / steps.max(1) as f32, ACCENT, 8.0)))
                .with(action),
        )
        .maybe(departure)
}
