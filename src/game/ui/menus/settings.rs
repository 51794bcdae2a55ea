//! The settings screen.

use bevy::prelude::*;

use super::setting::{NOTCHES, Setting};
use crate::game::schedule::Menu;
use crate::game::ui::context::UiContext;
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

pub(super) const ROWS: [(Setting, &str); 10] = [
    (Setting::MasterVolume, "Volume"),
    (Setting::EffectsVolume, "Effects"),
    (Setting::MusicVolume, "Music"),
    (Setting::Window, "Window"),
    (Setting::Quality, "Quality"),
    (Setting::InterfaceScale, "Interface scale"),
    (Setting::ScreenShake, "Screen shake"),
    (Setting::ReducedFlashing, "Reduced flashing"),
    (Setting::ColourBlind, "Colour-blind palette"),
    (Setting::Hints, "Hints"),
];

pub(super) fn view(ui: &UiContext) -> Element {
    let rows = ROWS.map(|(setting, name)| {
        let value = setting.get(&ui.settings);
        let values = setting.labels().map_or_else(
            || slider(setting, value),
            |labels| options(setting, value, &labels),
        );
        let in_force = (setting == Setting::Quality && value == 0)
            .then(|| text(format!("{:?} on this machine", *ui.quality), SMALL).colour(DIM));
        line(name, Intent::Cycle(setting))
            .maybe(in_force)
            .with(space())
            .with(values.width(310.0))
    });
    let keys = line("Keys and buttons", Intent::Open(Menu::Keys))
        .with(space())
        .with(text("→", BODY).colour(DIM));
    dialog(
        heading("Settings", None),
        640.0,
        [column(4.0).with_all(rows).with(keys)],
    )
}

fn line(name: &str, intent: Intent) -> Element {
    button_frame(intent)
        .focused_first()
        .height(38.0)
        .with(text(name, BODY))
}

fn options(setting: Setting, value: usize, labels: &[String]) -> Element {
    row(2.0).with_all(labels.iter().enumerate().map(|(index, label)| {
        option(label, index == value, Intent::Set(setting, index))
            .height(28.0)
            .grow()
            .when(index != value, |face| face.fill(SUNKEN))
    }))
}

fn slider(setting: Setting, value: usize) -> Element {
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
            .on_press(Intent::Set(setting, notch))
            .with(bar)
    });
    let off = option("Off", value == 0, Intent::Set(setting, 0))
        .size(42.0, 28.0)
        .when(value > 0, |face| face.fill(SUNKEN));
    let share = row(0.0)
        .width(46.0)
        .with(space())
        .with(text(format!("{}%", value * 100 / NOTCHES), SMALL).colour(DIM));
    row(0.0)
        .with(off)
        .with(row(0.0).width(4.0))
        .with_all(notches)
        .with(share)
}
