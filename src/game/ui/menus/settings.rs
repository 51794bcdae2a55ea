//! The settings screen.

use bevy::prelude::*;

use super::Menu;
use super::dials::{Dial, NOTCHES};
use crate::game::ui::facts::Facts;
use crate::game::ui::intent::Intent;
use crate::game::ui::kit::{style::*, *};

pub(super) const ROWS: [(Dial, &str); 10] = [
    (Dial::MasterVolume, "Volume"),
    (Dial::EffectsVolume, "Effects"),
    (Dial::MusicVolume, "Music"),
    (Dial::Window, "Window"),
    (Dial::Quality, "Quality"),
    (Dial::InterfaceScale, "Interface scale"),
    (Dial::ScreenShake, "Screen shake"),
    (Dial::ReducedFlashing, "Reduced flashing"),
    (Dial::ColourBlind, "Colour-blind palette"),
    (Dial::Hints, "Hints"),
];

pub(super) fn view(facts: &Facts) -> Element {
    let rows = ROWS.map(|(dial, name)| {
        let value = dial.get(&facts.settings);
        let values = dial.labels().map_or_else(
            || slider(dial, value),
            |labels| options(dial, value, &labels),
        );
        let in_force = (dial == Dial::Quality && value == 0)
            .then(|| text(format!("{:?} on this machine", *facts.quality), SMALL).ink(DIM));
        line(name, Intent::Dial(dial))
            .maybe(in_force)
            .with(space())
            .with(values.width(310.0))
    });
    let keys = line("Keys and buttons", Intent::Open(Menu::Keys))
        .with(space())
        .with(text("→", BODY).ink(DIM));
    sheet(
        heading("Settings", None),
        640.0,
        [column(4.0).with_all(rows).with(keys)],
    )
}

fn line(name: &str, intent: Intent) -> Element {
    plate(intent)
        .by_default()
        .height(38.0)
        .with(text(name, BODY))
}

fn options(dial: Dial, value: usize, labels: &[String]) -> Element {
    row(2.0).with_all(labels.iter().enumerate().map(|(place, label)| {
        option(label, place == value, Intent::Set(dial, place))
            .height(28.0)
            .grow()
            .when(place != value, |face| face.fill(SUNKEN))
    }))
}

fn slider(dial: Dial, value: usize) -> Element {
    let notches = (1..=NOTCHES).map(|notch| {
        let bar = Element::default()
            .fill(if notch <= value { ACCENT } else { SUNKEN })
            .round(2.0)
            .height(12.0)
            .grow();
        row(0.0)
            .edge(Color::NONE, 1.0)
            .round(3.0)
            .height(28.0)
            .grow()
            .asks(Intent::Set(dial, notch))
            .with(bar)
    });
    let off = option("Off", value == 0, Intent::Set(dial, 0))
        .size(42.0, 28.0)
        .when(value > 0, |face| face.fill(SUNKEN));
    let share = row(0.0)
        .width(46.0)
        .with(space())
        .with(text(format!("{}%", value * 100 / NOTCHES), SMALL).ink(DIM));
    row(0.0)
        .with(off)
        .with(row(0.0).width(4.0))
        .with_all(notches)
        .with(share)
}
