//! The legend beside the cursor: what each button will do, or why it did nothing.

use bevy::prelude::*;

use crate::game::settings::{Action, Binding};
use crate::game::ui::context::UiContext;
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

/// From the cursor to the legend's nearest corner.
const OFFSET: f32 = 20.0;
/// The most that a legend covers.
const ROOM: Vec2 = Vec2::new(300.0, 90.0);

pub(super) fn view(ui: &UiContext) -> Option<Element> {
    let in_world =
        !ui.input.is_over_interface && !ui.session.is_watching() && ui.cursor().is_some();
    let planned = ui
        .controls
        .plan
        .as_ref()
        .filter(|_| in_world)
        .and_then(|plan| plan.result.as_ref().err());
    let refusal = ui
        .notices
        .refusal()
        .map(String::from)
        .or(planned.map(ToString::to_string));

    let mut lines = Vec::from_iter(refusal.map(|words| text(words, SMALL + 1.0).colour(WARNING)));
    if in_world {
        let buttons = [Action::Primary, Action::Secondary]
            .into_iter()
            .zip(ui.controls.button_hints())
            .zip(ui.palette.portals);
        lines.extend(buttons.filter_map(|((action, words), portal)| {
            let colour = if ui.controls.portal_gun {
                portal.into()
            } else {
                ACCENT
            };
            Some(
                row(6.0)
                    .with(control(ui, action, colour))
                    .with(text(words?, SMALL)),
            )
        }));
    } else {
        lines.extend(
            ui.focus()
                .and_then(tip)
                .map(|(action, words)| row(6.0).with(ui.key(action)).with(text(words, SMALL))),
        );
    }

    let screen = ui.screen();
    let is_empty = lines.is_empty();
    let at = ui.cursor().unwrap_or(screen * Vec2::new(0.4, 0.7));
    let is_cramped = (at + ROOM).cmpgt(screen);
    let mut offsets = UiRect::AUTO;
    if is_cramped.x {
        offsets.right = px(OFFSET);
    } else {
        offsets.left = px(OFFSET);
    }
    if is_cramped.y {
        offsets.bottom = px(OFFSET);
    } else {
        offsets.top = px(OFFSET);
    }
    let legend = column(3.0)
        .fill(PANEL)
        .pad(7.0, 5.0)
        .pin(offsets)
        .with_all(lines);
    let anchor = row(0.0)
        .pin(UiRect {
            left: px(0),
            top: px(0),
            ..UiRect::AUTO
        })
        .size(0.0, 0.0);
    (!is_empty).then(|| anchor.shift(at.round()).with(legend))
}

/// The picture of whatever an action is bound to.
pub(super) fn control(ui: &UiContext, action: Action, colour: Color) -> Element {
    match ui.settings.bindings.get(&action) {
        Some(&Binding::Mouse(button @ (MouseButton::Left | MouseButton::Right))) => {
            mouse(button == MouseButton::Left, colour)
        }
        _ => ui.key(action),
    }
}

/// For the buttons that have no room for their key and their name.
fn tip(intent: &Intent) -> Option<(Action, &'static str)> {
    match intent {
        Intent::Pause => Some((Action::Pause, "Pause, and build at leisure")),
        Intent::Speed(1) => Some((Action::Slower, "Slower")),
        Intent::Speed(_) => Some((Action::Faster, "Faster")),
        Intent::Rewind => Some((Action::Rewind, "Back to the start of the wave")),
        Intent::Target(_) => Some((Action::Targeting, "Which enemy it picks")),
        _ => None,
    }
}
