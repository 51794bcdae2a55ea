//! The top of the screen: lives, credits and wave, the pace of the match, and a boss's health.

use bevy::prelude::*;

use crate::game::actions::Action;
use crate::game::session::SPEEDS;
use crate::game::ui::facts::Facts;
use crate::game::ui::intent::Intent;
use crate::game::ui::kit::{style::*, *};
use crate::game::ui::menus::Menu;
use crate::game::ui::words::{at_most, short};

const HEIGHT: f32 = 46.0;

pub(super) fn counters(facts: &Facts) -> Element {
    let (game, alarmed) = (facts.game(), facts.notices.is_alarmed());
    let (score, level) = (game.score(), game.level());
    let counter = |path, value: String, ink, least: f32| {
        row(7.0).with(icon(path, 26.0)).with(text(value, LARGE + 1.0).ink(ink).style(|node| node.min_width = px(least)))
    };
    let of = (level.def.endless.is_none()).then(|| text(format!("/ {}", level.def.waves.len()), BODY).ink(DIM));
    let wave = (!level.is_sandbox()).then(|| counter(WAVE, game.waves().started.to_string(), INK, 0.0).maybe(of));
    let left = game.enemies().len() as u64 + game.enemies_to_come();
    panel(row(16.0))
        .height(HEIGHT)
        .pad(14.0, 0.0)
        .when(alarmed, |panel| panel.edge(facts.palette.hostile.into(), 1.0))
        .with(counter(LIFE, short(score.lives.into()), if alarmed { WARNING } else { INK }, 28.0))
        .with(counter(CREDITS, short(score.credits as f64), GOLD, 48.0))
        .maybe(wave)
        .maybe((left > 0).then(|| text(format!("{} left", short(left as f64)), SMALL).ink(DIM)))
}

pub(super) fn pace(facts: &Facts) -> Element {
    let session = &facts.session;
    let bar = || Element::default().fill(if session.paused { INK } else { DIM }).round(1.0).size(4.0, 13.0);
    let pause = plate(Intent::Pause).size(34.0, 34.0).pad(0.0, 0.0).when(session.paused, |face| face.fill(CHOSEN));
    let speeds = SPEEDS.map(|speed| {
        option(&format!("{speed}×"), speed == session.speed && !session.paused, Intent::Speed(speed)).size(36.0, 34.0)
    });
    let rewind = plate(Intent::Rewind).size(34.0, 34.0).with(text("↺", LARGE).ink(DIM));
    let view = plate(Intent::BuildView).when(facts.controls.build_view, |face| face.fill(CHOSEN)).pad(6.0, 0.0);
    let buttons = panel(row(3.0))
        .height(HEIGHT)
        .pad(5.0, 0.0)
        .with(pause.with(row(3.0).with(bar()).with(bar())))
        .with_all(speeds)
        .with(row(0.0).width(4.0))
        .maybe((!session.is_watching()).then_some(rewind))
        .with(view.with(facts.key(Action::BuildView)).with(text("Field", SMALL)))
        .with(plate(Intent::Open(Menu::Pause)).pad(6.0, 0.0).with(facts.key(Action::Cancel)).with(text("Menu", SMALL)));
    let paused = session.paused.then(|| {
        let note = if session.is_watching() { "" } else { "You can still build" };
        row(10.0)
            .fill(PANEL)
            .pad(12.0, 0.0)
            .height(HEIGHT)
            .with(title("Paused", LARGE).ink(ACCENT))
            .maybe((!note.is_empty() && facts.screen().x > 1100.0).then(|| text(note, SMALL).ink(DIM)))
    });
    row(8.0).maybe(paused).with(buttons)
}

/// The health of the oldest enemy that has phases.
pub(super) fn boss(facts: &Facts) -> Option<Element> {
    let config = facts.game().config();
    let boss = facts.game().enemies().iter().find(|enemy| !config.enemy(enemy.kind).phases.is_empty())?;
    let def = config.enemy(boss.kind);
    let shield = (boss.shield > 0.0).then(|| meter(boss.shield / boss.max_shield(def), INK, 3.0));
    let health = meter(boss.health / boss.max_health, facts.palette.hostile.into(), 8.0);
    let bars = column(3.0).width(300.0).with(caption(&at_most(&def.name, 28)).ink(INK)).with(health).maybe(shield);
    Some(row(8.0).fill(PANEL).pad(10.0, 5.0).with(enemy_icon(def, 34.0)).with(bars))
}
