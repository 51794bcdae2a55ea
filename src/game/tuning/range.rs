//! The firing range: a level with no waves, the turret in hand beside its lane, and any enemy on
//! demand.

use std::iter::successors;
use std::sync::Arc;

use bevy_egui::egui::{ComboBox, DragValue, Ui};

use super::requests::Request;
use crate::config::{Config, Level, TurretDef};
use crate::game::session::Session;
use crate::sim::{Command, Mobility, ticks};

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
/// tier at `index`. A trap goes on the lane itself.
pub fn build_beside_lane(session: &mut Session, turret: &TurretDef, index: usize) {
    let game = session.game();
    let map = game.map();
    let gate = *map.gates.values().flatten().next().unwrap_or(&map.hero);
    let middle = (gate + map.cores[0]) / 2;
    let is_trap = turret.base().is_trap();
    let mut cells: Vec<_> = if is_trap {
        game.routes().field(Mobility::Ground).path(gate).collect()
    } else {
        map.cells().collect()
    };
    cells.retain(|&cell| map.takes(cell, turret.base()) && game.turret_at(cell).is_none());
    cells.sort_by_key(|cell| cell.distance_squared(middle));
    let Some(cell) = cells
        .into_iter()
        .find(|&cell| is_trap || game.routes_with(cell).is_ok())
    else {
        return;
    };
    let mut result = session.command(Command::Build {
        kind: turret.id.clone(),
        cell,
    });
    let lineage = Vec::from_iter(successors(Some(index), |&tier| turret.tiers[tier].parent));
    for step in lineage.windows(2).rev() {
        let choice = turret.upgrades(step[1]).position(|next| next == step[0]);
        let choice = choice.unwrap_or_default() as u32;
        result = result.and_then(|()| session.command(Command::Upgrade { cell, choice }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Source, Sources};
    use crate::game::session::Play;

    #[test]
    fn a_trap_is_laid_on_the_lane_and_upgraded_down_the_branch_that_is_shown() {
        let text = "name = 'Trap'\ncost = 1\nfire_interval = 1\ntrap.damage = 1\nupgrades = [\
                    { name = 'A', cost = 1, tier = 2 }, { name = 'B', cost = 1, tier = 2 }, \
                    { name = 'B2', cost = 1, tier = 3 }]";
        let source = Source {
            name: "trap".into(),
            text: text.into(),
        };
        let mut sources = Sources::built_in();
        sources.files.insert("turrets/trap.toml".into(), source);
        let config = Arc::new(sources.load().unwrap());
        let play = Play::level(config.clone(), level(&config).unwrap(), 1);
        let mut session = Session::new(config.clone(), Some(play));
        build_beside_lane(
            &mut session,
            config.turret(config.turret_kind("trap").unwrap()),
            3,
        );

        let game = session.game();
        let built = &game.turrets()[0];
        let mut lane = game
            .routes()
            .field(Mobility::Ground)
            .path(game.map().gates[&1][0]);
        assert_eq!(game.tier_of(built).name, "B2");
        assert!(lane.any(|cell| cell == built.cell));
    }
}
