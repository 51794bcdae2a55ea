//! The menu over a match.

use super::Menu;
use super::front::entry;
use crate::game::actions::Action;
use crate::game::ui::facts::Facts;
use crate::game::ui::intent::Intent;
use crate::game::ui::keeping::Slot;
use crate::game::ui::kit::{style::*, *};
use crate::game::ui::words::{at_most, capitalised, clock};

pub(super) fn view(facts: &Facts) -> Element {
    let game = facts.game();
    let is_own = facts.session.is_players_own();
    let about = format!(
        "{}  ·  {}",
        capitalised(&at_most(&game.config().game.difficulty, 16)),
        clock(game.tick())
    );
    let head = column(2.0)
        .clipped()
        .with(title(&at_most(&game.level().def.name, 20), 28.0))
        .with(text(about, SMALL).ink(DIM));
    let keyed = |label, action, intent| entry(label, "", intent).with(facts.key(action));
    let leaving = if is_own { "Saves first" } else { "" };
    let entries = column(6.0)
        .with(entry("Resume", "", Intent::Back).with(keycap("Esc")))
        .maybe(
            facts
                .session
                .is_watching()
                .then(|| entry("Take over", "", Intent::TakeOver))
                .filter(|_| !game.is_over()),
        )
        .maybe(is_own.then(|| keyed("Save", Action::Save, Intent::Save)))
        .maybe(
            facts
                .shelf
                .summary(Slot::Manual)
                .map(|summary| entry("Load", summary, Intent::Load(Slot::Manual))),
        )
        .maybe(
            (is_own && game.waves().started > 0)
                .then(|| keyed("Rewind", Action::Rewind, Intent::Rewind)),
        )
        .with(entry("Restart", "", Intent::Restart))
        .with(entry("Settings", "", Intent::Open(Menu::Settings)))
        .with(entry("Main menu", leaving, Intent::Leave))
        .with(entry("Quit", leaving, Intent::Quit));
    sheet(head, 380.0, [entries])
}
