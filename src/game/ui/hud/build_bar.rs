//! The turrets that can be built, and a card about the one under the pointer.

use bevy::prelude::*;

use super::turret_facts;
use crate::config::{TierDef, TurretDef};
use crate::game::actions::Action;
use crate::game::ui::facts::Facts;
use crate::game::ui::intent::Intent;
use crate::game::ui::kit::{style::*, *};
use crate::game::ui::words::{at_most, whole_words};

/// What the panels either side and the margins take of the screen's width.
const SIDES: f32 = 450.0;
const WIDEST: f32 = 74.0;
const NARROWEST: f32 = 56.0;
const GAP: f32 = 4.0;

pub(super) fn view(facts: &Facts) -> Element {
    let game = facts.game();
    let arsenal = game.config().arsenal(game.level());
    let room = facts.screen().x - SIDES;
    let width = (room / arsenal.len() as f32 - GAP)
        .clamp(NARROWEST, WIDEST)
        .floor();
    let cards = arsenal.iter().enumerate().map(|(place, &kind)| {
        let hotkey = Action::TURRETS.get(place).map(|&action| facts.key(action));
        card(facts, game.config().turret(kind), hotkey, width)
            .when(facts.controls.holding == Some(kind), |card| {
                card.fill(CHOSEN).edge(ACCENT, 2.0)
            })
    });
    let hovered = match facts.focus() {
        Some(Intent::Pick(id)) => game
            .config()
            .turret_kind(id)
            .map(|kind| about(game.config().turret(kind).base())),
        _ => None,
    };
    let above = UiRect {
        bottom: percent(100),
        top: Val::Auto,
        ..UiRect::ZERO
    };
    // Split by count, because a row that wraps by itself drops its last card at scales that round the wrong way.
    let cards: Vec<_> = cards.collect();
    let rows = cards
        .chunks((room / (width + GAP) + 1e-3) as usize)
        .map(|cards| row(GAP).with_all(cards.to_vec()));
    let bar = panel(column(GAP)).pad(5.0, 5.0).with_all(rows);
    column(0.0)
        .maybe((!arsenal.is_empty()).then_some(bar))
        .with(row(0.0).pin(above).centred().pad(0.0, 6.0).maybe(hovered))
}

fn card(facts: &Facts, turret: &TurretDef, hotkey: Option<Element>, width: f32) -> Element {
    let tier = turret.base();
    let affordable = u64::from(tier.cost) <= facts.game().score().credits;
    let corner = UiRect {
        left: px(0),
        top: px(0),
        ..UiRect::AUTO
    };
    let name = (width >= WIDEST)
        .then(|| text(whole_words(&tier.name, 10), 12.0).ink(if affordable { INK } else { DIM }));
    column(0.0)
        .fill(RAISED)
        .edge(Color::NONE, 2.0)
        .size(width, 84.0)
        .centred()
        .asks(Intent::Pick(turret.id.clone()))
        .with(turret_icon(tier, 46.0).when(!affordable, |icon| icon.ink(SHADED)))
        .maybe(name)
        .with(price(tier.cost.into(), affordable))
        .maybe(hotkey.map(|key| key.pin(corner)))
}

fn about(tier: &TierDef) -> Element {
    let facts = turret_facts::of(tier)
        .into_iter()
        .map(|(name, value)| fact(name, text(value, SMALL)));
    column(5.0)
        .fill(PANEL)
        .width(290.0)
        .pad(12.0, 10.0)
        .with(title(&at_most(&tier.name, 22), LARGE))
        .with(paragraph(at_most(&tier.description, 200), SMALL))
        .with(rule())
        .with_all(facts)
}
