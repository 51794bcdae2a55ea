//! The pieces that screens are made of.

use bevy::prelude::*;

use super::style::*;
use super::{Element, column, icon, row, space, text, title};
use crate::config::{AssetPath, EnemyDef, TierDef};
use crate::game::ui::format::short;
use crate::game::ui::intent::Intent;

/// It has no border, which would cost a software renderer its whole area again.
pub fn panel(element: Element) -> Element {
    element.fill(PANEL).blocks_pointer()
}

/// An empty button, to which the caller adds the contents.
pub fn button_frame(intent: Intent) -> Element {
    row(8.0)
        .fill(RAISED)
        .edge(Color::NONE, 2.0)
        .pad(10.0, 0.0)
        .height(34.0)
        .centred()
        .on_press(intent)
}

pub fn button(label: &str, intent: Intent) -> Element {
    button_frame(intent)
        .height(38.0)
        .pad(16.0, 0.0)
        .with(text(label, BODY))
}

/// The button that a screen expects to be pressed.
pub fn main_button(label: &str, intent: Intent) -> Element {
    button_frame(intent)
        .focused_first()
        .fill(ACCENT)
        .height(38.0)
        .pad(22.0, 0.0)
        .with(title(label, 18.0).colour(SUNKEN))
}

/// One of a row of alternatives.
pub fn option(label: &str, is_chosen: bool, intent: Intent) -> Element {
    let face = button_frame(intent)
        .height(30.0)
        .pad(6.0, 0.0)
        .when(is_chosen, |face| face.fill(CHOSEN));
    face.with(text(label, SMALL).colour(if is_chosen { TEXT } else { DIM }))
}

pub fn keycap(name: impl Into<String>) -> Element {
    let cap = row(0.0)
        .fill(SUNKEN)
        .edge(FAINT, 1.0)
        .round(4.0)
        .pad(4.0, 0.0)
        .height(20.0)
        .centred();
    cap.style(|node| node.min_width = px(20))
        .with(text(name, 12.0))
}

/// A mouse with its left or its right button lit.
pub fn mouse(is_left: bool, colour: Color) -> Element {
    let lit = Element::default()
        .fill(colour)
        .size(6.0, 8.0)
        .style(|node| {
            node.border_radius = if is_left {
                BorderRadius::top_left(px(5))
            } else {
                BorderRadius::top_right(px(5))
            };
            node.margin.left = px(if is_left { 0 } else { 6 });
        });
    Element::default()
        .fill(SUNKEN)
        .edge(DIM, 1.0)
        .round(6.0)
        .size(14.0, 19.0)
        .with(lit)
}

pub fn caption(words: &str) -> Element {
    title(words, 14.0).colour(DIM)
}

pub fn paragraph(words: impl Into<String>, size: f32) -> Element {
    text(words, size).colour(DIM).wrapped()
}

pub fn rule() -> Element {
    Element::default().fill(EDGE).height(1.0)
}

pub fn meter(share: f32, colour: Color, height: f32) -> Element {
    // In whole hundredths, so that a slow change lays the screen out only now and then.
    let filled = Element::default()
        .fill(colour)
        .round(2.0)
        .style(|node| node.width = percent((share.clamp(0.0, 1.0) * 100.0).ceil()));
    Element::default()
        .fill(RAISED)
        .round(2.0)
        .height(height)
        .with(filled)
}

pub fn price(credits: u64, affordable: bool) -> Element {
    row(3.0).with(icon(CREDITS, 14.0)).with(
        text(short(credits as f64), SMALL + 1.0).colour(if affordable { GOLD } else { WARNING }),
    )
}

pub fn bonus(credits: u64) -> Element {
    row(1.0)
        .with(text("+", SMALL).colour(GOLD))
        .with(price(credits, true))
}

pub fn stars(earned: u8, size: f32) -> Element {
    let unearned = || {
        row(0.0)
            .size(size, size)
            .centred()
            .with(text("★", size * 0.95).colour(FAINT.with_alpha(0.6)))
    };
    row(size / 10.0).with_all((0..3).map(|star| {
        if star < earned {
            icon(STAR, size)
        } else {
            unearned()
        }
    }))
}

pub fn turret_icon(tier: &TierDef, size: f32) -> Element {
    icon(tier.icon.as_ref().map_or(GUN, AssetPath::as_str), size)
}

pub fn enemy_icon(enemy: &EnemyDef, size: f32) -> Element {
    icon(enemy.icon.as_ref().map_or(WAVE, AssetPath::as_str), size)
}

/// A name at the left and its value at the right.
pub fn stat_row(name: &str, value: Element) -> Element {
    row(8.0)
        .with(text(name, SMALL).colour(DIM))
        .with(space())
        .with(value)
}

/// A menu's panel, in the middle of the dimmed field.
pub fn dialog(
    heading: Element,
    width: f32,
    contents: impl IntoIterator<Item = Element>,
) -> Element {
    let body = panel(column(12.0))
        .round(10.0)
        .pad(22.0, 18.0)
        .width(width)
        .with(heading)
        .with_all(contents);
    row(0.0)
        .cover()
        .fill(SCRIM)
        .round(0.0)
        .centred()
        .blocks_pointer()
        .with(body)
}

/// A menu's name, with its Back button at the right.
pub fn heading(name: &str, extra: Option<Element>) -> Element {
    let back = button_frame(Intent::Back)
        .with(keycap("Esc"))
        .with(text("Back", BODY));
    row(14.0)
        .with(title(name, 30.0))
        .with(space())
        .maybe(extra)
        .with(back)
}

/// Buttons to turn the pages of a list, if it has more than one.
pub fn pager(page: usize, pages: usize) -> Option<Element> {
    let turn = |label, by| {
        button_frame(Intent::TurnPage(by))
            .width(36.0)
            .with(text(label, BODY))
    };
    let counter = text(format!("{} / {pages}", page + 1), SMALL).colour(DIM);
    (pages > 1).then(|| {
        row(8.0)
            .with(turn("←", -1))
            .with(counter)
            .with(turn("→", 1))
    })
}
