//! The hero's health, sling charges and portals.

use bevy::prelude::*;

use crate::game::settings::Action;
use crate::game::ui::context::UiContext;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;
use crate::sim::{PortalColor, seconds, ticks};

/// More charges than this are shown as a number.
const MOST_PIPS: u32 = 5;

pub(super) fn view(ui: &UiContext) -> Element {
    let game = ui.game();
    let hero = game.hero();
    let sling = game.sling();
    let def = game.sling_def();
    let line = |path, rest: Element| {
        row(7.0)
            .height(20.0)
            .with(icon(path, 20.0))
            .with(rest.grow())
    };

    let share = hero.health as f32 / ui.game().hero_def().health;
    let health = match hero.returns_at {
        Some(tick) => text(
            format!(
                "Back in {:.0} s",
                seconds(tick.saturating_sub(game.tick())).ceil()
            ),
            SMALL,
        )
        .colour(WARNING),
        None => meter(
            share,
            if share < 0.35 {
                ui.palette.hostile
            } else {
                ui.palette.friendly
            }
            .into(),
            9.0,
        ),
    };

    let charges = sling.charges as f32 + sling.recharged as f32 / ticks(def.recharge.into()) as f32;
    let pip = |index: u32| {
        let share = ((charges - index as f32) * 10.0).floor() / 10.0;
        meter(share, if index < sling.charges { GOLD } else { FAINT }, 9.0).grow()
    };
    let pips = match def.charges {
        most @ ..=MOST_PIPS => row(3.0).with_all((0..most).map(pip)),
        most => row(0.0).with(text(format!("{} / {most}", sling.charges), SMALL).colour(GOLD)),
    };

    let rings = PortalColor::ALL
        .into_iter()
        .zip(ui.palette.portals)
        .map(|(color, colour)| {
            let is_open = game.portals().get(color).is_some();
            let is_barred = !is_open && !game.portals().is_ready(color, game.tick());
            Element::default()
                .fill(if is_open { colour.into() } else { SUNKEN })
                .edge(colour.into(), 2.0)
                .round(8.0)
                .size(15.0, 15.0)
                .centred()
                .maybe(is_barred.then(|| text("×", 12.0).colour(WARNING)))
        });
    let portals = row(5.0)
        .with_all(rings)
        .with(space())
        .with(ui.key(Action::PortalGun));

    panel(column(5.0))
        .width(160.0)
        .pad(10.0, 9.0)
        .with(
            row(7.0)
                .height(20.0)
                .with(text("Hero", SMALL).colour(DIM))
                .with(health.grow()),
        )
        .with(line(SLING, pips))
        .maybe((!game.panels().is_empty()).then(|| line(PORTAL, portals)))
}
