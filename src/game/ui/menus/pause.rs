//! The menu over a match.

use super::front::{entry, load_entry};
use crate::game::schedule::Menu;
use crate::game::settings::Action;
use crate::game::storage::Slot;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, capitalised, clock};
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

pub(super) fn view(ui: &UiContext) -> Element {
    let game = ui.game();
    let is_own = ui.session.is_players_own();
    let about = format!(
        "{}  ·  {}",
        capitalised(&at_most(&game.config().game.difficulty, 16)),
        clock(game.tick())
    );
    let head = column(2.0)
        .clipped()
        .with(title(&at_most(&game.level().def.name, 20), 28.0))
        .with(text(about, SMALL).colour(DIM));
    let keyed = |label, action, intent| entry(label, "", intent).with(ui.key(action));
    let leaving = if is_own { "Saves first" } else { "" };
    let entries = column(6.0)
        .with(entry("Resume", "", Intent::Back).with(keycap("Esc")))
        .maybe(
            ui.session
                .is_watching()
                .then(|| entry("Take over", "", Intent::TakeOver))
                .filter(|_| !game.is_over()),
        )
        .maybe(is_own.then(|| keyed("Save", Action::Save, Intent::Save)))
        .maybe(load_entry(ui, "Load", Slot::Manual))
        .maybe(
            (is_own && game.waves().started > 0)
                .then(|| keyed("Rewind", Action::Rewind, Intent::Rewind)),
        )
        .with(entry("Restart", "", Intent::Restart))
        .with(entry("Settings", "", Intent::Open(Menu::Settings)))
        .with(entry("Main menu", leaving, Intent::Leave))
        .with(entry("Quit", leaving, Intent::Quit));
    dialog(head, 380.0, [entries])
}
