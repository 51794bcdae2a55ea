//! The turrets that can be built, and a card about the one under the pointer.

use bevy::prelude::*;

use super::turret_stats;
use crate::config::{Config, TierDef, TurretKind};
use crate::game::settings::Action;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, whole_words};
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

/// What the panels either side and the margins take of the screen's width.
const SIDES: f32 = 450.0;
const WIDEST: f32 = 74.0;
const NARROWEST: f32 = 56.0;
const GAP: f32 = 4.0;

pub(super) fn view(ui: &UiContext) -> Element {
    let game = ui.game();
    let arsenal = game.config().arsenal(game.level());
    let room = ui.screen().x - SIDES;
    let width = (room / arsenal.len() as f32 - GAP)
        .clamp(NARROWEST, WIDEST)
        .floor();
    let cards = arsenal.iter().enumerate().map(|(index, &kind)| {
        let hotkey = Action::TURRETS.get(index).map(|&action| ui.key(action));
        card(ui, kind, hotkey, width).when(ui.controls.holding == Some(kind), |card| {
            card.fill(CHOSEN).edge(ACCENT, 2.0)
        })
    });
    let hovered = match ui.focus() {
        Some(Intent::Pick(id)) => game
            .config()
            .turret_kind(id)
            .map(|kind| about(game.tier(kind, 0), game.config())),
        _ => None,
    };
    let above = UiRect {
        bottom: percent(100),
        top: Val::Auto,
        ..UiRect::ZERO
    };
    // Split by count, because a row that wraps by itself drops its last card at scales that round
    // the wrong way.
    let cards: Vec<_> = cards.collect();
    let rows = cards
        .chunks((room / (width + GAP) + 1e-3) as usize)
        .map(|cards| row(GAP).with_all(cards.to_vec()));
    let bar = panel(column(GAP)).pad(5.0, 5.0).with_all(rows);
    column(0.0)
        .maybe((!arsenal.is_empty()).then_some(bar))
        .with(row(0.0).pin(above).centred().pad(0.0, 6.0).maybe(hovered))
}

fn card(ui: &UiContext, kind: TurretKind, hotkey: Option<Element>, width: f32) -> Element {
    let tier = ui.game().tier(kind, 0);
    let affordable = u64::from(tier.cost) <= ui.game().score().credits;
    let corner = UiRect {
        left: px(0),
        top: px(0),
        ..UiRect::AUTO
    };
    // Turrets with no icon of their own can be told apart only by name.
    let letters = if width >= WIDEST { 10 } else { 7 };
    let name = (width >= WIDEST || tier.icon.is_none()).then(|| {
        text(whole_words(&tier.name, letters), 12.0).colour(if affordable { TEXT } else { DIM })
    });
    column(0.0)
        .fill(RAISED)
        .edge(Color::NONE, 2.0)
        .size(width, 84.0)
        .centred()
        .on_press(Intent::Pick(ui.game().config().turret(kind).id.clone()))
        .with(turret_icon(tier, 46.0).when(!affordable, |icon| icon.colour(SHADED)))
        .maybe(name)
        .with(price(tier.cost.into(), affordable))
        .maybe(hotkey.map(|key| key.pin(corner)))
}

fn about(tier: &TierDef, config: &Config) -> Element {
    let stats = turret_stats::of(tier, config)
        .into_iter()
        .map(|(name, value)| stat_row(&at_most(&name, 28), text(at_most(&value, 24), SMALL)));
    column(5.0)
        .fill(PANEL)
        .width(290.0)
        .pad(12.0, 10.0)
        .with(title(&at_most(&tier.name, 22), LARGE))
        .with(paragraph(at_most(&tier.description, 200), SMALL))
        .with(rule())
        .with_all(stats)
}
