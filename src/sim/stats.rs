//! Running totals of a match, for the report, the results screen and the balance pages.

use serde::{Deserialize, Serialize};

use super::Source;
use crate::config::Config;

/// What one kind of turret, the hero's gun or the sling has done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GunStats {
    /// Turrets of the kind that have stood.
    pub built: u64,
    /// Credits paid for them and their upgrades.
    pub spent: u64,
    /// Ticks, summed over the turrets, with a target in range.
    pub engaged_ticks: u64,
    /// Trigger pulls.
    pub shots: u64,
    pub projectiles: u64,
    /// Projectiles that hurt at least one enemy.
    pub landed: u64,
    /// One for each enemy hurt.
    pub hits: u64,
    /// The listed damage of every projectile fired.
    pub nominal: f64,
    /// Health and shield actually taken off.
    pub damage: f64,
    /// The part of that done by hits that came through a portal.
    pub portal_damage: f64,
    /// Credits of income.
    pub earned: u64,
    /// Damage beyond what a kill needed.
    pub overkill: f64,
    pub kills: u64,
    /// The tick of the first shot.
    pub first_shot: Option<u32>,
    /// `damage` by `EnemyKind`.
    pub damage_to: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EnemyStats {
    pub spawned: u64,
    pub killed: u64,
    pub leaked: u64,
    /// Grew into another kind, among whose `spawned` they count too.
    pub regrew: u64,
    pub damage_taken: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaveStats {
    pub leaked: u64,
    pub lives_lost: u64,
    /// Lives and credits when it was cleared.
    pub cleared_with: Option<(u32, u64)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    /// By `TurretKind`.
    pub turrets: Vec<GunStats>,
    pub hero: GunStats,
    pub sling: GunStats,
    /// By `EnemyKind`.
    pub enemies: Vec<EnemyStats>,
    /// One for each wave that has started.
    pub waves: Vec<WaveStats>,
    pub refused: u64,
    pub teleports: u64,
}

impl Stats {
    pub(super) fn new(config: &Config) -> Self {
        let gun = GunStats {
            damage_to: vec![0.0; config.enemies.len()],
            ..GunStats::default()
        };
        let turrets = vec![gun.clone(); config.turrets.len()];
        let enemies = vec![EnemyStats::default(); config.enemies.len()];
        Self {
            turrets,
            enemies,
            hero: gun.clone(),
            sling: gun,
            ..Self::default()
        }
    }

    pub(super) fn of(&mut self, source: Source) -> &mut GunStats {
        match source {
            Source::Hero => &mut self.hero,
            Source::Sling => &mut self.sling,
            Source::Turret { kind, .. } => &mut self.turrets[usize::from(kind.0)],
        }
    }

    pub(super) fn note_shot(&mut self, source: Source, tick: u32, projectiles: u32, damage: f32) {
        let gun = self.of(source);
        gun.shots += 1;
        gun.projectiles += u64::from(projectiles);
        gun.nominal += f64::from(projectiles) * f64::from(damage);
        gun.first_shot.get_or_insert(tick);
    }

    /// Whether it has an entry for each kind in a config.
    pub(super) fn fits(&self, config: &Config) -> bool {
        let mut guns = self.turrets.iter().chain([&self.hero, &self.sling]);
        self.turrets.len() == config.turrets.len()
            && self.enemies.len() == config.enemies.len()
            && guns.all(|gun| gun.damage_to.len() == config.enemies.len())
    }

    pub(super) fn guns_mut(&mut self) -> impl Iterator<Item = &mut GunStats> {
        self.turrets
            .iter_mut()
            .chain([&mut self.hero, &mut self.sling])
    }
}
