//! `enfilade balance`: play a plan, total what happened, and report it.

mod charts;
mod findings;
mod formats;
mod page;
mod recorder;
mod summary;
mod tally;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
pub use summary::Summary;
use tally::Tally;

use super::study::{Accumulate, Plan, PlanSummary, Shard, Study, worth};
use crate::config::{AngledWall, Config, Level};

#[derive(Serialize, Deserialize)]
pub struct Sweep {
    setup: Setup,
    /// By the index of a level and a bot, counting through the bots of each level in turn.
    tallies: BTreeMap<usize, Tally>,
}

/// What was played, and what a report needs to know of the config.
#[derive(PartialEq, Serialize, Deserialize)]
struct Setup {
    plan: PlanSummary,
    config: String,
    /// In the plan's order.
    levels: Vec<LevelInfo>,
    turrets: Vec<TurretInfo>,
    /// Names by id.
    enemies: BTreeMap<String, String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct LevelInfo {
    id: String,
    name: String,
    order: Option<u32>,
    endless: bool,
    lives: u32,
    map: Vec<String>,
    walls: Vec<AngledWall>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct TurretInfo {
    id: String,
    name: String,
    cost: u32,
    /// Whether any level in the plan allows it.
    offered: bool,
    /// Whether damage for a credit understates it.
    specialist: bool,
    deals_damage: bool,
}

impl Sweep {
    /// Plays one shard of a plan that has been checked against the config. `progress` is called
    /// after each match.
    pub fn run(
        config: &Arc<Config>,
        plan: &Plan,
        shard: Shard,
        progress: impl Fn() + Sync,
    ) -> Self {
        let tallies = plan.total(shard, |pairing, planned| {
            let tally = recorder::tally(&planned, config);
            progress();
            BTreeMap::from([(pairing, tally)])
        });
        Self {
            setup: Setup::new(config, plan),
            tallies,
        }
    }
}

impl Study for Sweep {
    const COMMAND: &str = "balance";

    fn combine(&mut self, other: Self) -> bool {
        self.tallies.add(other.tallies);
        self.setup == other.setup
    }
}

impl Setup {
    fn new(config: &Config, plan: &Plan) -> Self {
        let levels = || plan.levels.iter().map(|id| &config.levels[id]);
        let level_info = |Level { id, def, .. }: &Level| LevelInfo {
            id: id.clone(),
            name: def.name.clone(),
            order: def.order,
            endless: def.endless.is_some(),
            lives: def.lives,
            map: def
                .map
                .trim()
                .lines()
                .map(|row| row.trim().to_owned())
                .collect(),
            walls: def.walls.clone(),
        };
        let turrets = config.turrets.iter().map(|turret| TurretInfo {
            id: turret.id.clone(),
            name: turret.base().name.clone(),
            cost: turret.base().cost,
            offered: levels().any(|level| level.allows(turret)),
            specialist: worth::is_specialist(turret),
            deals_damage: worth::deals_damage(turret),
        });
        Self {
            plan: plan.summary(),
            config: config.fingerprint(),
            levels: levels().map(|level| level_info(level)).collect(),
            turrets: turrets.collect(),
            enemies: config
                .enemies
                .iter()
                .map(|enemy| (enemy.id.clone(), enemy.name.clone()))
                .collect(),
        }
    }
}
