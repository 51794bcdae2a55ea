//! What a match is made from, and its clock and chance.

use std::sync::Arc;

use bevy::{ecs::prelude::*, math::Vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{Panel, Source, seeded_map};
use crate::config::{Config, GameDef, Level, Map, ProjectileDef, TierDef, TurretKind};

#[derive(Resource, Clone)]
pub(super) struct Rules {
    pub config: Arc<Config>,
    /// With the map as the seed made it.
    pub level: Arc<Level>,
    pub seed: u64,
    pub panels: Vec<Panel>,
}

impl Rules {
    pub fn new(config: Arc<Config>, level: &Arc<Level>, seed: u64) -> Self {
        let level = match level.def.endless {
            Some(endless) => Arc::new(Level {
                map: seeded_map::scatter(&level.map, endless.obstacles, seed),
                ..Level::clone(level)
            }),
            None => level.clone(),
        };
        Self {
            panels: Panel::all_of(&level.map),
            config,
            level,
            seed,
        }
    }

    pub fn game(&self) -> &GameDef {
        &self.config.game
    }

    pub fn map(&self) -> &Map {
        &self.level.map
    }

    pub fn tier(&self, kind: TurretKind, tier: u8) -> &TierDef {
        &self.config.turret(kind).tiers[usize::from(tier)]
    }

    /// What a gun fires. The sling is no gun, and puts nothing in the pool.
    pub fn projectile(&self, source: Source) -> &ProjectileDef {
        match source {
            Source::Turret { kind, tier, .. } => &self.tier(kind, tier).projectile,
            Source::Hero | Source::Sling => &self.game().hero.projectile,
        }
    }
}

/// The number of the tick under way; between ticks, the number that have been played.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Clock(pub u32);

/// The match's only source of chance.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub(super) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform between `-most` and `most`.
    pub fn either_way(&mut self, most: f32) -> f32 {
        (self.0.random::<f32>() * 2.0 - 1.0) * most
    }

    pub fn offset(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.either_way(most), self.either_way(most))
    }

    /// One of a list that is not empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len() as u32) as usize]
    }
}
