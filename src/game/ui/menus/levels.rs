//! Level select: a page of cards, and all about the chosen one.

use std::sync::Arc;

use bevy::prelude::*;

use super::selection::difficulty;
use crate::config::{Config, Level, TierDef};
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, capitalised, counted};
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;

const PAGE: usize = 16;
const CARD: Vec2 = Vec2::new(148.0, 110.0);
const GAP: f32 = 7.0;
const DETAIL: f32 = 320.0;

pub(super) fn view(ui: &UiContext) -> Element {
    let config = &ui.loaded.config;
    let progress = &ui.storage.progress;
    let chosen = ui.selection.level.as_ref();
    let levels = config.levels_in_order();
    let index = levels
        .iter()
        .position(|level| chosen.is_some_and(|chosen| chosen.id == level.id));
    let pages = levels.len().div_ceil(PAGE);
    let page = ui.menus.page(index.unwrap_or(0) / PAGE, pages);
    let cards = levels
        .iter()
        .enumerate()
        .skip(page * PAGE)
        .take(PAGE)
        .map(|(at, level)| card(ui, level, Some(at) == index));
    let grid = row(GAP)
        .wrapped()
        .width(4.0 * CARD.x + 3.0 * GAP + 2.0)
        .style(|node| node.align_content = AlignContent::Start);

    let starred = levels.iter().filter(|level| gives_stars(level));
    let (earned, most) = starred.fold((0, 0), |(earned, most), level| {
        (earned + u32::from(progress.stars(&level.id)), most + 3)
    });
    let tally = row(6.0)
        .with(icon(STAR, 22.0))
        .with(text(format!("{earned} / {most}"), BODY));
    let body = row(14.0)
        .align(AlignItems::Stretch)
        .height(4.0 * CARD.y + 3.0 * GAP);
    let body = body
        .with(grid.with_all(cards))
        .maybe(chosen.map(|level| detail(ui, level)));
    dialog(
        heading(
            "Levels",
            Some(row(20.0).maybe(pager(page, pages)).with(tally)),
        ),
        996.0,
        [body],
    )
}

fn gives_stars(level: &Level) -> bool {
    level.def.endless.is_none() && !level.is_sandbox()
}

/// The turrets that a level is the first to allow.
pub(super) fn unlocked_by<'a>(
    config: &'a Config,
    level: &Level,
) -> impl Iterator<Item = &'a TierDef> {
    config
        .turrets
        .iter()
        .map(|turret| turret.base())
        .filter(|tier| level.def.order == Some(tier.unlock))
}

fn card(ui: &UiContext, level: &Arc<Level>, is_chosen: bool) -> Element {
    let config = &ui.loaded.config;
    let progress = &ui.storage.progress;
    let is_open = progress.is_open(config, level);
    let number = level
        .def
        .order
        .filter(|_| gives_stars(level))
        .map(|order| text(order.to_string(), SMALL).colour(DIM));
    let name = text(at_most(&level.def.name, 15), SMALL).colour(if is_open { TEXT } else { FAINT });
    let standing = match progress
        .best(&level.id, difficulty(config, &ui.settings))
        .waves
    {
        _ if gives_stars(level) => stars(progress.stars(&level.id), 16.0),
        _ if level.is_sandbox() => text("Sandbox", 12.0).colour(DIM),
        0 => text("No score yet", 12.0).colour(DIM),
        waves => text(
            format!("Best: {}", counted(waves.into(), "wave", "waves")),
            12.0,
        )
        .colour(GOLD),
    };
    let room = Vec2::new(CARD.x - 16.0, 60.0);
    let lock = (!is_open).then(|| row(0.0).cover().centred().with(icon(LOCK, 30.0)));
    let picture = minimap(level, room, if is_open { Color::WHITE } else { SHADED }).maybe(lock);
    column(2.0)
        .fill(if is_chosen {
            CHOSEN
        } else if is_open {
            RAISED
        } else {
            SUNKEN
        })
        .edge(Color::NONE, 2.0)
        .size(CARD.x, CARD.y)
        .centred()
        .on_press(Intent::Level(level.id.clone()))
        .with(picture)
        .with(row(5.0).maybe(number).with(name))
        .with(row(0.0).height(16.0).maybe(is_open.then_some(standing)))
}

fn detail(ui: &UiContext, level: &Arc<Level>) -> Element {
    let config = &ui.loaded.config;
    let progress = &ui.storage.progress;
    let is_sent = |id: &String| {
        level
            .def
            .waves
            .iter()
            .flat_map(|wave| &wave.groups)
            .any(|group| group.enemy == *id)
    };
    let enemies = config
        .enemies
        .iter()
        .filter(|enemy| is_sent(&enemy.id))
        .take(12)
        .map(|enemy| enemy_icon(enemy, 26.0));
    let length = if gives_stars(level) {
        counted(level.def.waves.len() as u64, "wave", "waves")
    } else {
        String::new()
    };
    let news = unlocked_by(config, level).take(2).map(|tier| {
        row(3.0)
            .with(turret_icon(tier, 30.0))
            .with(text(at_most(&tier.name, 12), SMALL))
    });
    let news: Vec<_> = news.collect();
    let play = if progress.is_open(config, level) {
        main_button("Play", Intent::Start(level.id.clone())).height(44.0)
    } else {
        row(8.0)
            .height(44.0)
            .centred()
            .with(icon(LOCK, 20.0))
            .with(text("Win the level before to open this one", SMALL).colour(DIM))
    };
    column(8.0)
        .width(DETAIL)
        .with(minimap(level, Vec2::new(DETAIL, 150.0), Color::WHITE).fill(SUNKEN))
        .with(
            row(8.0)
                .with(
                    row(0.0)
                        .grow()
                        .clipped()
                        .with(title(&at_most(&level.def.name, 18), 24.0)),
                )
                .with(text(length, SMALL).colour(DIM)),
        )
        .with(
            column(0.0)
                .grow()
                .clipped()
                .with(paragraph(at_most(&level.def.description, 190), SMALL + 1.0)),
        )
        .maybe((!news.is_empty()).then(|| {
            row(8.0)
                .with(text("New", SMALL).colour(GOLD))
                .with_all(news)
        }))
        .with(row(0.0).with_all(enemies))
        .maybe(level.def.endless.map(|_| seeds(ui, level)))
        .with(difficulties(ui, level))
        .with(play)
}

fn seeds(ui: &UiContext, level: &Level) -> Element {
    let best = ui
        .storage
        .progress
        .best(&level.id, difficulty(&ui.loaded.config, &ui.settings));
    let seed = column(0.0)
        .with(text(format!("{:06}", ui.selection.seed), BODY))
        .with(text("Seed: type your own", 12.0).colour(DIM));
    row(4.0)
        .with(seed)
        .with(space())
        .with(option("New map", false, Intent::NewSeed))
        .maybe((best.waves > 0).then(|| {
            option(
                "Best map",
                best.seed == ui.selection.seed,
                Intent::Seed(best.seed),
            )
        }))
}

fn difficulties(ui: &UiContext, level: &Level) -> Element {
    let config = &ui.loaded.config;
    let mut all: Vec<_> = config.game.difficulties.iter().collect();
    all.sort_by(|a, b| a.1.health.total_cmp(&b.1.health));
    row(4.0)
        .wrapped()
        .with_all(all.into_iter().map(|(name, _)| {
            let best = ui.storage.progress.best(&level.id, name);
            let is_chosen = name == difficulty(config, &ui.settings);
            let standing = if gives_stars(level) {
                stars(best.stars, 12.0)
            } else {
                text(format!("Best {}", best.waves), 12.0).colour(DIM)
            };
            let label = text(capitalised(&at_most(name, 10)), SMALL + 1.0).colour(if is_chosen {
                TEXT
            } else {
                DIM
            });
            let face = button_frame(Intent::Difficulty(name.clone()))
                .height(42.0)
                .grow()
                .style(|node| node.min_width = px(90));
            face.when(is_chosen, |face| face.fill(CHOSEN)).with(
                column(1.0)
                    .centred()
                    .with(label)
                    .maybe((!level.is_sandbox()).then_some(standing)),
            )
        }))
}
