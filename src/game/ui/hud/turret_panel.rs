//! The selected turret: what it has done, whom it aims at, its upgrades and its sale price.

use bevy::prelude::*;

use super::turret_stats;
use crate::config::{Targeting, TierDef, Weapon};
use crate::game::settings::Action;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, figure, short};
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;
use crate::sim::Turret;

const WIDTH: f32 = 320.0;
const TOP: f32 = 56.0 + MARGIN;
/// The least that the panel leaves below it for the build bar.
const BOTTOM: f32 = 112.0;

pub(super) fn view(ui: &UiContext) -> Option<Element> {
    let game = ui.game();
    let turret = game.turret_at(ui.controls.selected?)?;
    let def = game.config().turret(turret.kind);
    let tier = game.tier_of(turret);
    let choices: Vec<_> = game.upgrades(turret).collect();
    let locked = def
        .upgrades(turret.tier.into())
        .map(|index| &def.tiers[index])
        .filter(|to| !game.level().unlocks(to));
    let locked: Vec<_> = locked.map(locked_upgrade).collect();
    let is_at_left = is_at_left(ui, turret);
    let room = ui.screen().y - TOP - BOTTOM - 186.0 - 24.0 * locked.len() as f32;
    // The lines that each upgrade may take once the rest of the panel has its room.
    let lines = ((room / choices.len().max(1) as f32 - 50.0) / 17.0) as usize;
    let from = game.tier(turret.kind, turret.tier.into());
    let upgrades = choices.iter().map(|&(choice, to)| {
        upgrade(
            ui,
            from,
            game.tier(turret.kind, to),
            choice,
            lines,
            is_at_left,
        )
    });
    let numbers = turret_stats::of(tier, game.config())
        .into_iter()
        .take((room / 20.0) as usize)
        .map(|(name, value)| stat_row(&at_most(&name, 28), text(at_most(&value, 24), SMALL)));
    let is_aimed = tier.weapon().is_some_and(Weapon::is_aimed);
    let sell = button_frame(Intent::Sell)
        .with(ui.key(Action::Sell))
        .with(text("Sell", BODY))
        .with(space());
    let mode = turret.targeting(tier);
    let modes = Targeting::ALL.map(|other| {
        option(name_of(other), other == mode, Intent::Target(other))
            .pad(0.0, 0.0)
            .height(28.0)
            .grow()
    });

    Some(
        panel(column(7.0))
            .pin(corner(is_at_left, MARGIN, TOP))
            .width(WIDTH)
            .pad(10.0, 9.0)
            .with(header(ui, turret, tier))
            .maybe((tier.weapon().is_some() || turret.damage > 0.0).then(|| record(turret)))
            .maybe(is_aimed.then(|| row(2.0).with(ui.key(Action::Targeting)).with_all(modes)))
            .with(if choices.is_empty() {
                column(3.0).pad(4.0, 2.0).with_all(numbers)
            } else {
                column(6.0).with_all(upgrades)
            })
            .with_all(locked)
            .with(sell.with(price(game.sale_price(turret), true))),
    )
}

/// Distances from the top, and from one side.
fn corner(is_at_left: bool, from_side: f32, from_top: f32) -> UiRect {
    let top = UiRect::AUTO.with_top(px(from_top));
    if is_at_left {
        top.with_left(px(from_side))
    } else {
        top.with_right(px(from_side))
    }
}

/// The panel keeps clear of the turret that it is about.
fn is_at_left(ui: &UiContext, turret: &Turret) -> bool {
    ui.project(turret.pivot(ui.game().tier_of(turret))).x > ui.screen().x - WIDTH - 60.0
}

/// The part of the screen's width that the panel leaves free.
pub(super) fn beside(ui: &UiContext) -> UiRect {
    match ui
        .controls
        .selected
        .and_then(|cell| ui.game().turret_at(cell))
    {
        Some(turret) if is_at_left(ui, turret) => UiRect::left(px(WIDTH + MARGIN)),
        Some(_) => UiRect::right(px(WIDTH + MARGIN)),
        None => UiRect::ZERO,
    }
}

fn name_of(mode: Targeting) -> &'static str {
    match mode {
        Targeting::Nearest => "Near",
        Targeting::First => "First",
        Targeting::Last => "Last",
        Targeting::Strongest => "Strong",
        Targeting::Weakest => "Weak",
    }
}

fn header(ui: &UiContext, turret: &Turret, tier: &TierDef) -> Element {
    let top = ui
        .game()
        .config()
        .turret(turret.kind)
        .tiers
        .iter()
        .map(|tier| tier.tier)
        .max()
        .unwrap_or(1);
    let uses = tier.trap.as_ref().and_then(|trap| trap.uses);
    let state = if turret.is_stunned(ui.game().tick()) {
        text("Stunned", SMALL).colour(WARNING)
    } else if turret.target.is_some_and(|target| target.via.is_some()) {
        text("Firing through a portal", SMALL).colour(ACCENT)
    } else if let Some(uses) = uses {
        text(
            format!("{} of {uses} uses left", uses.saturating_sub(turret.used)),
            SMALL,
        )
        .colour(GOLD)
    } else if ui.game().is_boosted(turret) {
        text(format!("Tier {} of {top}, in an aura", tier.tier), SMALL).colour(GOLD)
    } else {
        text(format!("Tier {} of {top}", tier.tier), SMALL).colour(DIM)
    };
    row(8.0)
        .with(turret_icon(tier, 46.0))
        .with(
            column(1.0)
                .grow()
                .clipped()
                .with(title(&at_most(&tier.name, 18), 18.0))
                .with(state),
        )
        .with(
            button_frame(Intent::Deselect)
                .size(28.0, 28.0)
                .with(text("×", BODY).colour(DIM)),
        )
}

/// The turret's record. Its damage is measured, so armour and misses lower it.
fn record(turret: &Turret) -> Element {
    let tile = |value: String, name: &str| {
        column(0.0)
            .fill(SUNKEN)
            .pad(0.0, 4.0)
            .centred()
            .grow()
            .with(text(value, 17.0))
            .with(text(name, 12.0).colour(DIM))
    };
    row(4.0)
        .with(tile(
            turret
                .measured_dps()
                .map_or("–".into(), |rate| figure(rate as f32)),
            "damage a sec",
        ))
        .with(tile(short(turret.damage), "damage"))
        .with(tile(short(turret.kills as f64), "kills"))
}

fn locked_upgrade(to: &TierDef) -> Element {
    let words = format!("{} unlocks on level {}", at_most(&to.name, 18), to.unlock);
    row(6.0)
        .pad(4.0, 0.0)
        .with(icon(LOCK, 16.0))
        .with(text(words, SMALL).colour(DIM))
}

fn upgrade(
    ui: &UiContext,
    from: &TierDef,
    to: &TierDef,
    choice: u32,
    lines: usize,
    is_at_left: bool,
) -> Element {
    let affordable = u64::from(to.cost) <= ui.game().score().credits;
    let hotkey = [Action::Upgrade, Action::OtherUpgrade]
        .get(choice as usize)
        .map(|&action| ui.key(action));
    let changes = turret_stats::changes(from, to, ui.game().config());
    let has_room = !to.description.is_empty() && changes.len() + 2 <= lines;
    let shown = if changes.len() <= lines {
        lines
    } else {
        lines.saturating_sub(1)
    };
    let listed = || {
        changes.iter().map(|(name, before, after)| {
            stat_row(
                &at_most(name, 24),
                row(5.0)
                    .with(text(format!("{before} →"), SMALL).colour(DIM))
                    .with(text(after, SMALL)),
            )
        })
    };
    let more = (shown < changes.len() && lines > 0).then(|| {
        text(
            format!("Point here for {} more", changes.len() - shown),
            SMALL,
        )
        .colour(DIM)
    });
    // What has no room in the button is on a card beside it.
    let whole = (!has_room && ui.focus() == Some(&Intent::Upgrade(choice))).then(|| {
        let card = column(3.0)
            .fill(PANEL)
            .width(280.0)
            .pad(12.0, 9.0)
            .pin(corner(is_at_left, WIDTH - 6.0, 0.0));
        card.with(paragraph(at_most(&to.description, 200), SMALL).colour(TEXT))
            .with_all(listed())
    });
    let name = text(at_most(&to.name, 20), BODY).colour(if affordable { TEXT } else { DIM });
    let head = row(7.0)
        .maybe(hotkey)
        .with(turret_icon(to, 30.0))
        .with(name)
        .with(space())
        .with(price(to.cost.into(), affordable));
    column(1.0)
        .fill(RAISED)
        .edge(Color::NONE, 2.0)
        .pad(10.0, 5.0)
        .on_press(Intent::Upgrade(choice))
        .with(head)
        .maybe(has_room.then(|| paragraph(at_most(&to.description, 84), SMALL).colour(TEXT)))
        .with_all(listed().take(shown))
        .maybe(more)
        .maybe(whole)
}
