//! The firing range: a level with no waves, the turret in hand beside its lane, and any enemy on
//! demand.

use bevy_egui::egui::{ComboBox, DragValue, Ui};

use super::ConfigEditor;
use crate::config::{Config, Map, TurretDef};
use crate::game::session::{Play, Session};
use crate::sim::{Command, ticks};

pub struct Range {
    /// An id.
    enemy: String,
    is_repeating: bool,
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

impl Range {
    /// `turret` and `tier` are what the panel shows.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut ConfigEditor,
        turret: &TurretDef,
        tier: usize,
    ) {
        let config = editor.loaded.config.clone();
        if !editor.session.game().level().is_sandbox() || !editor.session.takes_commands() {
            let sandbox = config
                .levels
                .values()
                .find(|level| level.is_sandbox() && !level.map.gates.is_empty());
            if let Some(level) =
                sandbox.filter(|_| ui.button("Leave this match for the firing range").clicked())
            {
                editor.session.start(Play::level(config.clone(), level, 1));
                build_beside_lane(&mut editor.session, turret, tier);
                self.is_repeating = true;
            }
            return;
        }
        let session = &mut editor.session;
        ui.horizontal(|ui| {
            self.choose_enemy(ui, &config);
            let asked = ui.button("Send").clicked();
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
                build_beside_lane(session, turret, tier);
            }
            let now = session.game().tick();
            let gate = session
                .game()
                .map()
                .gates
                .values()
                .flatten()
                .next()
                .map(|&cell| Map::centre(cell));
            if let Some(position) = gate.filter(|_| {
                asked || (self.is_repeating && now.abs_diff(self.sent_at) >= ticks(self.interval))
            }) {
                self.sent_at = now;
                self.is_repeating &= session
                    .command(Command::Spawn {
                        kind: self.enemy.clone(),
                        position,
                    })
                    .is_ok();
            }
        });
    }

    fn choose_enemy(&mut self, ui: &mut Ui, config: &Config) {
        // At first, the enemy that the campaign opens with.
        let opener = || {
            config.enemy_kind(
                &config
                    .levels_in_order()
                    .first()?
                    .wave(0)?
                    .groups
                    .first()?
                    .enemy,
            )
        };
        let Some(kind) = config
            .enemy_kind(&self.enemy)
            .or_else(opener)
            .or(config.enemy_kinds().next())
        else {
            return;
        };
        self.enemy.clone_from(&config.enemy(kind).id);
        ComboBox::from_id_salt("enemy")
            .width(96.0)
            .truncate()
            .selected_text(&config.enemy(kind).name)
            .show_ui(ui, |ui| {
                for enemy in &config.enemies {
                    ui.selectable_value(&mut self.enemy, enemy.id.clone(), &enemy.name);
                }
            });
    }
}

/// Builds a turret as near as it can to halfway from the gate to the core, and upgrades it to the
/// tier at `place`.
fn build_beside_lane(session: &mut Session, turret: &TurretDef, index: usize) {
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
        // Only the top tier is a choice, so each one below it has the place of its number.
        let choice = turret
            .upgrades(from)
            .position(|next| next == index)
            .unwrap_or(0) as u32;
        result = result.and_then(|()| session.command(Command::Upgrade { cell, choice }));
    }
}
