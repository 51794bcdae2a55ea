//! `enfilade balance`: play a plan, total what happened, and report it.

mod charts;
mod files;
mod findings;
mod page;
mod summary;
mod tally;
mod watch;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
pub use summary::Summary;
use tally::Tally;

use super::study::{Outline, Plan, Shard, Study, Sum};
use crate::config::{AngledWall, Config, Level, Targets, TierDef};

#[derive(Serialize, Deserialize)]
pub struct Census {
    subject: Subject,
    /// By place in the plan's pairings.
    tallies: BTreeMap<usize, Tally>,
}

/// What was played, and what a report needs to know of the config.
#[derive(PartialEq, Serialize, Deserialize)]
struct Subject {
    plan: Outline,
    config: String,
    /// In the plan's order.
    levels: Vec<LevelCard>,
    turrets: Vec<TurretCard>,
    /// Names by id.
    enemies: BTreeMap<String, String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct LevelCard {
    id: String,
    name: String,
    order: Option<u32>,
    endless: bool,
    lives: u32,
    map: Vec<String>,
    walls: Vec<AngledWall>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct TurretCard {
    id: String,
    name: String,
    cost: u32,
    /// Whether any level in the plan allows it.
    offered: bool,
    /// Whether it slows, knocks back or fires only at flyers, so that damage for a credit understates it.
    specialist: bool,
}

impl Census {
    /// Plays one shard of a plan that has been checked against the config. `progress` is called after each match.
    pub fn take(
        config: &Arc<Config>,
        plan: &Plan,
        shard: Shard,
        progress: impl Fn() + Sync,
    ) -> Self {
        let tallies = plan.sum(shard, |fixture| {
            let tally = watch::tally(&fixture, config);
            progress();
            BTreeMap::from([(fixture.pairing, tally)])
        });
        Self {
            subject: Subject::new(config, plan),
            tallies,
        }
    }
}

impl Study for Census {
    const COMMAND: &str = "balance";

    fn absorb(&mut self, other: Self) -> bool {
        self.tallies.add(other.tallies);
        self.subject == other.subject
    }
}

impl Subject {
    fn new(config: &Config, plan: &Plan) -> Self {
        let levels = || plan.levels.iter().map(|id| &config.levels[id]);
        let level_card = |Level { id, def, .. }: &Level| LevelCard {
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
        let is_specialist = |tier: &TierDef| {
            tier.projectile.slow.is_some()
                || tier.projectile.knockback > 0.0
                || tier.targets == Targets::Air
        };
        let turrets = config.turrets.iter().map(|turret| TurretCard {
            id: turret.id.clone(),
            name: turret.base().name.clone(),
            cost: turret.base().cost,
            offered: levels().any(|level| level.allows(turret)),
            specialist: is_specialist(turret.base()),
        });
        Self {
            plan: plan.outline(),
            config: config.fingerprint(),
            levels: levels().map(|level| level_card(level)).collect(),
            turrets: turrets.collect(),
            enemies: config
                .enemies
                .iter()
                .map(|enemy| (enemy.id.clone(), enemy.name.clone()))
                .collect(),
        }
    }
}
