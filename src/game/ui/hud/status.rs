//! The top of the screen: lives, credits and wave, the pace of the match, and a boss's health.

use bevy::prelude::*;

use crate::game::schedule::Menu;
use crate::game::session::SPEEDS;
use crate::game::settings::Action;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, short};
use crate::game::ui::intent::Intent;
use crate::game::ui::notices;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

const HEIGHT: f32 = 46.0;

pub(super) fn counters(ui: &UiContext) -> Element {
    let game = ui.game();
    let alarmed = ui.notices.is_alarmed();
    let score = game.score();
    let level = game.level();
    let counter = |path, value: String, colour, least: f32| {
        row(7.0).with(icon(path, 26.0)).with(
            text(value, LARGE + 1.0)
                .colour(colour)
                .style(|node| node.min_width = px(least)),
        )
    };
    let of = (level.def.endless.is_none())
        .then(|| text(format!("/ {}", level.def.waves.len()), BODY).colour(DIM));
    let wave = (!level.is_sandbox()).then(|| {
        row(6.0)
            .with(text("Wave", BODY).colour(DIM))
            .with(text(game.waves().started.to_string(), LARGE + 1.0))
            .maybe(of)
    });
    let left = game.enemies().len() as u64 + game.enemies_to_come();
    panel(row(16.0))
        .height(HEIGHT)
        .pad(14.0, 0.0)
        .when(alarmed, |panel| {
            panel.fill(PANEL.mix(&ui.palette.hostile.into(), 0.3))
        })
        .with(counter(
            LIFE,
            short(score.lives.into()),
            if alarmed { WARNING } else { TEXT },
            28.0,
        ))
        .with(counter(CREDITS, short(score.credits as f64), GOLD, 48.0))
        .maybe(wave)
        .maybe((left > 0).then(|| {
            row(4.0)
                .with(icon(WAVE, 20.0))
                .with(text(short(left as f64), BODY).colour(DIM))
        }))
}

pub(super) fn pace(ui: &UiContext) -> Element {
    let session = &ui.session;
    let bar = || {
        Element::default()
            .fill(if session.paused { TEXT } else { DIM })
            .round(1.0)
            .size(4.0, 13.0)
    };
    let pause = button_frame(Intent::Pause)
        .size(34.0, 34.0)
        .pad(0.0, 0.0)
        .when(session.paused, |face| face.fill(CHOSEN));
    let speeds = SPEEDS.map(|speed| {
        option(
            &format!("{speed}×"),
            speed == session.speed && !session.paused,
            Intent::Speed(speed),
        )
        .size(36.0, 34.0)
    });
    let rewind = button_frame(Intent::Rewind)
        .size(34.0, 34.0)
        .with(text("↺", LARGE).colour(DIM));
    let view = button_frame(Intent::BuildView)
        .when(ui.controls.build_view, |face| face.fill(CHOSEN))
        .pad(6.0, 0.0);
    panel(row(3.0))
        .height(HEIGHT)
        .pad(5.0, 0.0)
        .with(pause.with(row(3.0).with(bar()).with(bar())))
        .with_all(speeds)
        .with(row(0.0).width(4.0))
        .maybe((!session.is_watching()).then_some(rewind))
        .with(
            view.with(ui.key(Action::BuildView))
                .with(text("Field", SMALL)),
        )
        .with(
            button_frame(Intent::Open(Menu::Pause))
                .pad(6.0, 0.0)
                .with(ui.key(Action::Cancel))
                .with(text("Menu", SMALL)),
        )
}

/// The most important of the pause notice, the latest banner and a boss's health.
pub(super) fn headline(ui: &UiContext) -> Option<Element> {
    let paused = ui.session.paused.then(|| {
        let resume = row(6.0)
            .with(ui.key(Action::Pause))
            .with(text("Resume", SMALL).colour(DIM));
        row(14.0)
            .fill(PANEL)
            .pad(16.0, 0.0)
            .with(title("Paused", 22.0).colour(ACCENT))
            .with(resume)
    });
    Some(
        paused
            .or_else(|| notices::banner(ui))
            .or_else(|| boss(ui))?
            .height(HEIGHT),
    )
}

/// The health of the oldest enemy that has phases.
fn boss(ui: &UiContext) -> Option<Element> {
    let config = ui.game().config();
    let boss = ui
        .game()
        .enemies()
        .iter()
        .find(|enemy| !config.enemy(enemy.kind).phases.is_empty())?;
    let def = config.enemy(boss.kind);
    let shield = (boss.shield > 0.0)
        .then(|| meter((boss.shield / boss.max_shield(config)) as f32, TEXT, 3.0));
    let health = meter(
        (boss.health / boss.max_health) as f32,
        ui.palette.hostile.into(),
        8.0,
    );
    let bars = column(3.0)
        .width(240.0)
        .with(caption(&at_most(&def.name, 20)).colour(TEXT))
        .with(health)
        .maybe(shield);
    Some(
        row(8.0)
            .fill(PANEL)
            .pad(10.0, 0.0)
            .with(enemy_icon(def, 34.0))
            .with(bars),
    )
}
