//! The result of a match, as `simulate --json` prints it. It holds no wall-clock figure.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Match, Outcome, seconds};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub level: String,
    pub seed: u64,
    pub ticks: u32,
    pub hash: String,
    pub outcome: Outcome,
    pub lives: u32,
    pub credits: u64,
    pub waves_cleared: u32,
    pub refused: u64,
    pub teleports: u64,
    pub hero: HeroReport,
    pub projectiles: PoolReport,
    pub turrets: BTreeMap<String, TurretReport>,
    pub enemies: BTreeMap<String, EnemyReport>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HeroReport {
    pub x: f32,
    pub z: f32,
    /// Dealt, by the gun and the sling.
    pub damage: f64,
    pub health: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PoolReport {
    pub fired: u64,
    pub live: usize,
    pub peak: usize,
    pub slots: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurretReport {
    pub shots: u64,
    pub hits: u64,
    pub damage: f64,
    /// The part of that done by hits that came through a portal.
    pub portal_damage: f64,
    pub kills: u64,
    /// Credits of income.
    pub earned: u64,
    /// Seconds; none if it never fired.
    pub first_shot: Option<f64>,
}

pub type EnemyReport = super::EnemyStats;

impl Match {
    pub fn report(&self) -> Report {
        let config = self.config();
        let stats = self.stats();
        let score = self.score();
        let pool = &self.world.pool;
        let turrets = config
            .turrets
            .iter()
            .zip(&stats.turrets)
            .filter(|(_, gun)| gun.built > 0)
            .map(|(turret, gun)| {
                let first_shot = gun.first_shot.map(seconds);
                (
                    turret.id.clone(),
                    TurretReport {
                        shots: gun.shots,
                        hits: gun.hits,
                        damage: gun.damage,
                        portal_damage: gun.portal_damage,
                        earned: gun.earned,
                        kills: gun.kills,
                        first_shot,
                    },
                )
            });
        let enemies = config
            .enemies
            .iter()
            .zip(&stats.enemies)
            .filter(|(_, stats)| stats.spawned > 0);
        let hero = self.hero();
        Report {
            format: 1,
            level: self.level().id.clone(),
            seed: self.seed(),
            ticks: self.tick(),
            hash: format!("{:016x}", self.hash()),
            outcome: score.outcome,
            lives: score.lives,
            credits: score.credits,
            waves_cleared: self.waves().cleared(),
            refused: stats.refused,
            teleports: stats.teleports,
            hero: HeroReport {
                x: hero.position.x,
                z: hero.position.z,
                damage: stats.hero.damage + stats.sling.damage,
                health: hero.health,
            },
            projectiles: PoolReport {
                fired: pool.fired,
                live: pool.live().len(),
                peak: pool.peak,
                slots: pool.slots(),
            },
            turrets: turrets.collect(),
            enemies: enemies
                .map(|(enemy, stats)| (enemy.id.clone(), stats.clone()))
                .collect(),
        }
    }
}
