//! The firing range: a level with no waves, the turret in hand beside its lane, and any enemy on
//! demand.

use std::sync::Arc;

use bevy_egui::egui::{ComboBox, DragValue, Ui};

use super::requests::Request;
use crate::config::{Config, Level, TurretDef};
use crate::game::session::Session;
use crate::sim::{Command, ticks};

pub struct Range {
    /// An id.
    enemy: String,
    pub is_repeating: bool,
    /// Seconds.
    interval: f64,
    sent_at: u32,
}

impl Default for Range {
    fn default() -> Self {
        Self {
            enemy: String::new(),
            is_repeating: false,
            interval: 2.0,
            sent_at: 0,
        }
    }
}

/// The sandbox level that serves as the range.
pub fn level(config: &Config) -> Option<&Arc<Level>> {
    config
        .levels
        .values()
        .find(|level| level.is_sandbox() && !level.map.gates.is_empty())
}

fn is_on_range(session: &Session) -> bool {
    session.game().level().is_sandbox() && session.takes_commands()
}

impl Range {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        config: &Config,
        session: &Session,
        requests: &mut Vec<Request>,
    ) {
        if !is_on_range(session) {
            if level(config).is_some()
                && ui.button("Leave this match for the firing range").clicked()
            {
                requests.push(Request::OpenRange);
            }
            return;
        }
        ui.horizontal(|ui| {
            self.enemy_list(ui, config);
            if ui.button("Send").clicked() {
                requests.push(Request::SendEnemy);
            }
            ui.checkbox(&mut self.is_repeating, "every");
            ui.add(
                DragValue::new(&mut self.interval)
                    .range(0.1..=60.0)
                    .speed(0.05)
                    .max_decimals(1)
                    .suffix(" s"),
            );
            if ui
                .button("Build")
                .on_hover_text("Stand this turret beside the lane")
                .clicked()
            {
                requests.push(Request::Build);
            }
        });
    }

    fn enemy_list(&mut self, ui: &mut Ui, config: &Config) {
        let Some(kind) = config.enemy_kind(&self.enemy) else {
            return;
        };
        let list = ComboBox::from_id_salt("enemy")
            .width(96.0)
            .truncate()
            .selected_text(&config.enemy(kind).name);
        list.show_ui(ui, |ui| {
            for enemy in &config.enemies {
                ui.selectable_value(&mut self.enemy, enemy.id.clone(), &enemy.name);
            }
        });
    }

    /// Keeps the chosen enemy one that the config has, and sends the next when it is due.
    pub fn advance(&mut self, config: &Config, session: &mut Session) {
        let first_in_campaign = || {
            let levels = config.levels_in_order();
            config.enemy_kind(&levels.first()?.wave(0)?.groups.first()?.enemy)
        };
        let kind = config.enemy_kind(&self.enemy).or_else(first_in_campaign);
        if let Some(kind) = kind.or(config.enemy_kinds().next()) {
            self.enemy.clone_from(&config.enemy(kind).id);
        }
        let is_due = session.game().tick().abs_diff(self.sent_at) >= ticks(self.interval);
        if self.is_repeating && is_due && is_on_range(session) {
            self.send_enemy(session);
        }
    }

    pub fn send_enemy(&mut self, session: &mut Session) {
        self.sent_at = session.game().tick();
        self.is_repeating &= session.send_enemy(&self.enemy);
    }
}

/// Builds a turret as near as it can to halfway from the gate to the core, and upgrades it to the
/// tier at `index`.
pub fn build_beside_lane(session: &mut Session, turret: &TurretDef, index: usize) {
    let game = session.game();
    let map = session.game().map();
    let middle = (map.gates.values().flatten().next().unwrap_or(&map.hero) + map.cores[0]) / 2;
    let mut cells: Vec<_> = map
        .cells()
        .filter(|&cell| map.is_buildable(cell) && game.turret_at(cell).is_none())
        .collect();
    cells.sort_by_key(|cell| cell.distance_squared(middle));
    let Some(cell) = cells
        .into_iter()
        .find(|&cell| game.routes_with(cell).is_ok())
    else {
        return;
    };
    let mut result = session.command(Command::Build {
        kind: turret.id.clone(),
        cell,
    });
    for from in 0..usize::from(turret.tiers[index].tier - 1) {
        // Only the top tier is a choice, so each one below it has the index of its number.
        let choice = turret
            .upgrades(from)
            .position(|next| next == index)
            .unwrap_or(0) as u32;
        result = result.and_then(|()| session.command(Command::Upgrade { cell, choice }));
    }
}
