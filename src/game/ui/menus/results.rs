//! The end of a match: stars, damage by turret, leaks by wave, and what to do next.

use std::sync::Arc;

use bevy::prelude::*;

use super::levels::unlocked_by;
use crate::config::Level;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, capitalised, clock, counted, short};
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;
use crate::sim::{Match, Outcome};

const MOST_GUNS: usize = 9;
/// The leaks of more waves than this are shown several waves to a bar.
const MOST_BARS: usize = 20;
const CHART_HEIGHT: f32 = 250.0;

pub(super) fn view(ui: &UiContext) -> Element {
    let game = ui.game();
    let is_own = ui.session.is_players_own();
    let is_won = game.score().outcome == Outcome::Victory;
    let next = next_level(ui).filter(|_| is_won && is_own);
    let charts = row(14.0)
        .align(AlignItems::Stretch)
        .with(damage(game))
        .with(leaks(game, ui.palette.hostile.into()));
    let unlocked = next
        .into_iter()
        .flat_map(|level| unlocked_by(&ui.loaded.config, level))
        .take(2)
        .map(|tier| {
            row(6.0)
                .with(turret_icon(tier, 34.0))
                .with(text(format!("Unlocked: {}", at_most(&tier.name, 16)), BODY).colour(GOLD))
        });
    let rewind = if is_won { button } else { main_button };
    let actions = row(8.0)
        .maybe(next.map(|level| main_button("Next level", Intent::Start(level.id.clone()))))
        .maybe(is_own.then(|| rewind("Rewind", Intent::Rewind)))
        .with(button("Retry", Intent::Restart))
        .with(button("Watch replay", Intent::WatchAgain))
        .with(space())
        .with(button("See the field", Intent::Back))
        .with(
            button("Main menu", Intent::Leave)
                .when(is_won && next.is_none(), Element::focused_first),
        );
    dialog(
        header(ui, is_won),
        860.0,
        [
            charts,
            row(16.0)
                .with(column(0.0).grow().with(advice(ui)))
                .with_all(unlocked),
            actions,
        ],
    )
}

fn next_level<'a>(ui: &'a UiContext) -> Option<&'a Arc<Level>> {
    let order = ui.game().level().def.order?;
    ui.loaded
        .config
        .levels_in_order()
        .into_iter()
        .find(|level| level.def.order.is_some_and(|other| other > order))
}

fn header(ui: &UiContext, is_won: bool) -> Element {
    let game = ui.game();
    let level = &game.level().def;
    let kills = game.stats().enemies.iter().map(|enemy| enemy.killed).sum();
    let headline = match level.endless {
        Some(_) => title(
            &counted(game.waves().cleared().into(), "wave held", "waves held"),
            46.0,
        )
        .colour(GOLD),
        None if is_won => title("Victory", 46.0).colour(ACCENT),
        None => title("Defeat", 46.0).colour(WARNING),
    };
    let difficulty = capitalised(&at_most(&game.config().game.difficulty, 16));
    let about = [
        at_most(&level.name, 24),
        difficulty,
        clock(game.tick()),
        counted(kills, "kill", "kills"),
    ]
    .join("  ·  ");
    let is_best =
        ui.storage.beat_best && ui.session.is_players_own() && (is_won || level.endless.is_some());
    row(16.0)
        .with(
            column(0.0)
                .with(headline)
                .with(text(about, BODY).colour(DIM)),
        )
        .with(space())
        .maybe(is_best.then(|| caption("New best").colour(GOLD)))
        .maybe(level.endless.is_none().then(|| stars(game.stars(), 56.0)))
}

/// What the next star takes, or what to try after a defeat.
fn advice(ui: &UiContext) -> Element {
    let game = ui.game();
    let lives = game.level().def.lives;
    let shares = game.config().game.stars;
    let kept = format!("You kept {} of {lives} lives.", game.score().lives);
    let needs = |share: f32| (lives as f32 * share - 1e-3).ceil();
    let words = match game.stars() {
        0 if game.level().def.endless.is_some() => {
            format!("This map's seed is {:06}.", game.seed())
        }
        0 => format!(
            "The core fell in wave {}. Rewind goes back to before it, to try another plan.",
            game.waves().started
        ),
        1 => format!("{kept} Two stars take {}.", needs(shares.two)),
        2 => format!("{kept} Three stars take {}.", needs(shares.three)),
        _ => kept,
    };
    paragraph(words, BODY)
}

fn chart(name: &str) -> Element {
    column(3.0)
        .fill(SUNKEN)
        .pad(14.0, 10.0)
        .height(CHART_HEIGHT + 24.0)
        .grow()
        .with(caption(name).height(22.0))
}

fn damage(game: &Match) -> Element {
    let stats = game.stats();
    let turrets = game
        .config()
        .turrets
        .iter()
        .zip(&stats.turrets)
        .filter(|(_, gun)| gun.built > 0);
    let mut guns: Vec<_> = turrets
        .map(|(turret, gun)| {
            (
                turret_icon(turret.base(), 22.0),
                turret.base().name.as_str(),
                gun,
            )
        })
        .collect();
    guns.extend([
        (icon(GUN, 22.0), "Hero", &stats.hero),
        (icon(SLING, 22.0), "Sling", &stats.sling),
    ]);
    guns.sort_by(|a, b| b.2.damage.total_cmp(&a.2.damage));
    let most = guns[0].2.damage.max(1.0);
    let height = (226.0 / guns.len().min(MOST_GUNS) as f32 - 3.0)
        .clamp(22.0, 32.0)
        .floor();
    chart("Damage by turret").with_all(guns.into_iter().take(MOST_GUNS).map(
        |(picture, name, gun)| {
            row(8.0)
                .height(height)
                .with(picture)
                .with(
                    row(0.0)
                        .width(84.0)
                        .clipped()
                        .with(text(at_most(name, 11), SMALL + 1.0)),
                )
                .with(meter((gun.damage / most) as f32, ACCENT, 10.0).grow())
                .with(
                    row(0.0)
                        .width(44.0)
                        .with(space())
                        .with(text(short(gun.damage), SMALL + 1.0)),
                )
        },
    ))
}

fn leaks(game: &Match, colour: Color) -> Element {
    const TALLEST: f32 = CHART_HEIGHT - 64.0;
    let waves = &game.stats().waves;
    let together = waves.len().div_ceil(MOST_BARS).max(1);
    let counts: Vec<u64> = waves
        .chunks(together)
        .map(|waves| waves.iter().map(|wave| wave.leaked).sum())
        .collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    let bars = counts.iter().enumerate().map(|(index, &count)| {
        let bar = Element::default()
            .fill(if count > 0 { colour } else { EDGE })
            .round(2.0);
        column(2.0)
            .grow()
            .style(|node| node.max_width = px(44))
            .with(
                row(0.0)
                    .centred()
                    .maybe((count > 0).then(|| text(short(count as f64), SMALL))),
            )
            .with(bar.height((count as f32 / most.max(5) as f32 * TALLEST).max(3.0)))
            .with(
                row(0.0)
                    .centred()
                    .with(text((index * together + 1).to_string(), 12.0).colour(DIM)),
            )
    });
    let clean = (most == 0).then(|| {
        row(0.0)
            .cover()
            .centred()
            .with(text("Nothing got through", BODY).colour(ACCENT))
    });
    chart("Leaks by wave")
        .with(
            row(3.0)
                .grow()
                .centred()
                .align(AlignItems::End)
                .with_all(bars),
        )
        .maybe(clean)
}
