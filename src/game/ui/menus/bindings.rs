//! The screen of keys and buttons, which is also where a player looks them up.

use bevy::prelude::*;

use super::Menus;
use crate::game::input::{ButtonPress, MenuAction};
use crate::game::settings::{Action, Settings, default_bindings};
use crate::game::ui::context::UiContext;
use crate::game::ui::input::Rebound;
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

const ROWS: usize = 10;

/// Cancel is not among them: Esc is also the way out of rebinding, and of every menu.
fn named() -> Vec<(Action, String)> {
    use Action::*;
    let names = [
        (Up, "Walk up"),
        (Left, "Walk left"),
        (Down, "Walk down"),
        (Right, "Walk right"),
        (Primary, "Fire, build, select"),
        (Secondary, "Sling, put away"),
        (PortalGun, "Portal gun (hold)"),
        (BuildView, "Whole field"),
        (NextWave, "Next wave"),
        (Pause, "Pause"),
        (Slower, "Slower"),
        (Faster, "Faster"),
        (Upgrade, "Upgrade"),
        (OtherUpgrade, "Second upgrade"),
        (Targeting, "Targeting"),
        (Sell, "Sell"),
        (Rewind, "Rewind"),
        (Save, "Save"),
        (Debug, "Show rays"),
        (Tuning, "Tuning panel"),
        (TakeOver, "Take over a replay"),
    ];
    let turrets = Action::TURRETS
        .into_iter()
        .zip(1..)
        .map(|(action, number)| (action, format!("Turret {number}")));
    names
        .into_iter()
        .map(|(action, name)| (action, name.into()))
        .chain(turrets)
        .collect()
}

pub(super) fn view(ui: &UiContext) -> Element {
    let line = |(action, name): &(Action, String)| {
        let is_waiting = ui.menus.rebinding == Some(*action);
        let key = if is_waiting {
            text("Press…", SMALL).colour(GOLD)
        } else {
            ui.key(*action)
        };
        let face = button_frame(Intent::Rebind(*action))
            .focused_first()
            .height(36.0)
            .when(is_waiting, |face| face.fill(CHOSEN));
        face.with(text(name, BODY)).with(space()).with(key)
    };
    let named = named();
    let columns = named
        .chunks(ROWS)
        .map(|actions| column(4.0).grow().with_all(actions.iter().map(line)));
    let help = match ui.menus.rebinding {
        Some(_) => {
            "Press the new key or mouse button, or Esc to keep the old one. One that is in use swaps places."
        }
        None => "Keys are places on the keyboard, so they stay under your fingers on any layout.",
    };
    let foot = row(12.0)
        .with(column(0.0).grow().with(paragraph(help, SMALL + 1.0)))
        .with(button("Reset all", Intent::ResetKeys));
    dialog(
        heading("Keys and buttons", None),
        900.0,
        [row(10.0).align(AlignItems::Start).with_all(columns), foot],
    )
}

pub(super) fn act(
    (mut intents, mut presses): (MessageReader<Intent>, MessageReader<Rebound>),
    (mut menus, mut settings): (ResMut<Menus>, ResMut<Settings>),
) {
    for &Rebound(ButtonPress {
        binding,
        action: in_menu,
        ..
    }) in presses.read()
    {
        if let Some(action) = menus.rebinding.take()
            && in_menu != Some(MenuAction::Back)
        {
            settings.rebind(action, binding);
        }
    }
    for intent in intents.read() {
        match *intent {
            Intent::Rebind(action) => menus.rebinding = Some(action),
            Intent::ResetKeys => settings.bindings = default_bindings(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_but_cancel_can_be_rebound() {
        let unlisted = default_bindings()
            .into_keys()
            .filter(|action| named().iter().all(|(listed, _)| listed != action));
        assert_eq!(unlisted.collect::<Vec<_>>(), [Action::Cancel]);
    }
}
