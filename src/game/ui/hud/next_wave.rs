//! The next wave: who comes, from which gate, and what calling it now would pay. In a sandbox, the
//! enemies to send instead.

use bevy::prelude::*;

use super::enemy_traits;
use crate::config::{Config, EnemyDef, Wave};
use crate::game::settings::Action;
use crate::game::ui::context::UiContext;
use crate::game::ui::format::{at_most, short};
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;
use crate::sim::{Match, seconds};

const WIDTH: f32 = 238.0;
const MOST_GROUPS: usize = 9;

struct EnemyGroup<'a> {
    enemy: &'a EnemyDef,
    gate: u32,
    count: u64,
}

/// A wave's groups, with those of one kind from one gate joined.
fn groups<'a>(wave: &Wave, config: &'a Config) -> Vec<EnemyGroup<'a>> {
    let mut groups: Vec<EnemyGroup> = Vec::new();
    for group in wave.groups.iter().filter(|group| group.count > 0) {
        let gate = group.gate;
        let count = u64::from(group.count);
        match groups.iter_mut().find(|merged| {
            crate::config::same_id(&merged.enemy.id, &group.enemy) && merged.gate == gate
        }) {
            Some(merged) => merged.count += count,
            None => groups.extend(config.enemy_kind(&group.enemy).map(|kind| EnemyGroup {
                enemy: config.enemy(kind),
                gate,
                count,
            })),
        }
    }
    groups
}

pub(super) fn view(ui: &UiContext) -> Option<Element> {
    let game = ui.game();
    if game.level().is_sandbox() {
        return Some(sandbox(ui));
    }
    let waves = game.waves();
    let config = game.config();
    let groups = groups(game.level().wave(waves.started)?, config);
    let countdown = waves
        .next_at
        .map(|at| format!("in {:.0} s", seconds(at.saturating_sub(game.tick())).ceil()));
    let head = row(0.0)
        .with(caption(&format!("Next: wave {}", waves.started + 1)))
        .with(space());
    let chips = groups.iter().take(MOST_GROUPS).map(|merged| {
        let gate = (game.map().gates.len() > 1)
            .then(|| text(format!("gate {}", merged.gate), 12.0).colour(DIM));
        row(2.0).with(enemy_icon(merged.enemy, 30.0)).with(
            column(0.0)
                .with(text(short(merged.count as f64), BODY))
                .maybe(gate),
        )
    });
    let more = (groups.len() > MOST_GROUPS).then(|| text("and more", SMALL).colour(DIM));

    // A kind is explained before it first comes, and every kind while the pointer is on the button.
    let is_new = |enemy: &EnemyDef| {
        config
            .enemy_kind(&enemy.id)
            .is_some_and(|kind| game.stats().enemies[usize::from(kind.0)].spawned == 0)
    };
    let is_asked = ui.focus() == Some(&Intent::NextWave);
    let mut kinds: Vec<_> = groups
        .iter()
        .map(|merged| merged.enemy)
        .filter(|enemy| {
            is_asked || (waves.under_way() == 0 && is_new(enemy) && !ui.session.is_watching())
        })
        .collect();
    kinds.sort_by_key(|enemy| &enemy.id);
    kinds.dedup_by_key(|enemy| &enemy.id);
    let cards = kinds
        .into_iter()
        .take(if is_asked { 4 } else { 2 })
        .map(|enemy| about(game, enemy, waves.started));
    let mut changes = game.level().def.changes.iter();
    let changes_map = changes.any(|change| change.wave == waves.started + 1);
    // The turret panel needs the room.
    let is_unfolded = ui.controls.selected.is_none();

    Some(
        panel(column(5.0))
            .width(WIDTH)
            .pad(9.0, 8.0)
            .with(head.maybe(countdown.map(|words| text(words, SMALL).colour(GOLD))))
            .maybe(is_unfolded.then(|| {
                row(4.0)
                    .wrapped()
                    .style(|node| node.row_gap = px(0))
                    .with_all(chips)
                    .maybe(more)
            }))
            .maybe(changes_map.then(|| text("The marked cells will change", 12.0).colour(GOLD)))
            .maybe(call_button(ui))
            .maybe(is_unfolded.then(|| above(cards))),
    )
}

fn call_button(ui: &UiContext) -> Option<Element> {
    let gain = ui
        .game()
        .early_bonus()
        .ok()
        .filter(|_| !ui.session.is_watching())?;
    let button = button_frame(Intent::NextWave)
        .pad(7.0, 0.0)
        .with(ui.key(Action::NextWave));
    Some(if ui.game().waves().started == 0 {
        button
            .fill(ACCENT)
            .with(title("Start", 18.0).colour(SUNKEN))
    } else {
        button
            .with(text("Call early", SMALL + 1.0))
            .with(space())
            .maybe((gain > 0).then(|| bonus(gain)))
    })
}

fn above(cards: impl IntoIterator<Item = Element>) -> Element {
    column(4.0)
        .pin(UiRect {
            bottom: percent(100),
            top: Val::Auto,
            ..UiRect::ZERO
        })
        .pad(0.0, 6.0)
        .with_all(cards)
}

/// `wave` counts from 0.
fn about(game: &Match, enemy: &EnemyDef, wave: u32) -> Element {
    let kind = game.config().enemy_kind(&enemy.id);
    let health = enemy.health * kind.map_or(1.0, |kind| game.toughness(kind, wave));
    let form = enemy.form(0);
    let numbers = [
        Some(format!("Health {}", short(health.into()))),
        enemy_traits::armour(form),
    ];
    let numbers = paragraph(
        Vec::from_iter(numbers.into_iter().flatten()).join(", "),
        12.0,
    )
    .colour(GOLD);
    let traits = enemy_traits::of(form, game.config()).join(" · ");
    let head = row(6.0).with(enemy_icon(enemy, 32.0)).with(
        column(0.0)
            .width(WIDTH - 60.0)
            .with(text(at_most(&enemy.name, 20), BODY))
            .with(numbers),
    );
    column(2.0)
        .fill(PANEL)
        .pad(9.0, 6.0)
        .with(head)
        .maybe((!traits.is_empty()).then(|| paragraph(at_most(&traits, 120), 12.0).colour(TEXT)))
        .with(paragraph(at_most(&enemy.description, 120), SMALL))
}

fn sandbox(ui: &UiContext) -> Element {
    let enemies = &ui.game().config().enemies;
    let buttons = enemies.iter().map(|enemy| {
        button_frame(Intent::Send(enemy.id.clone()))
            .size(34.0, 34.0)
            .pad(0.0, 0.0)
            .with(enemy_icon(enemy, 29.0))
    });
    let hovered = enemies
        .iter()
        .find(|enemy| matches!(ui.focus(), Some(Intent::Send(id)) if *id == enemy.id));
    panel(column(5.0))
        .width(WIDTH)
        .pad(9.0, 8.0)
        .with(caption("Send an enemy"))
        .with(row(2.0).wrapped().with_all(buttons))
        .with(above(hovered.map(|enemy| about(ui.game(), enemy, 0))))
}
