//! Projectiles. To add a kind: a variant of `ProjectileKind` in the config, and its arms in
//! `path.rs`.

mod flight;
mod homing;
mod launch;
mod path;
mod pool;
mod rehearsal;

use bevy::math::Vec3;
pub(super) use flight::{fly, fly_at_once};
use homing::Quarry;
pub(super) use homing::nearest_new_enemy;
pub(super) use launch::{Discharge, fire_projectiles};
use path::Path;
pub(super) use pool::Pool;
pub(super) use rehearsal::shell_reaches;
use serde::{Deserialize, Serialize};

use super::{Layers, Payload, Source, damage::Claim};

/// It holds all its own numbers, so it flies on unchanged whatever becomes of its turret.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shot {
    /// Counts the projectiles of the match, so a reused slot has a new one.
    pub id: u64,
    pub payload: Payload,
    pub position: Vec3,
    /// Where this tick's last straight piece began.
    pub previous: Vec3,
    pub velocity: Vec3,
    path: Path,
    ballistics: Ballistics,
    /// Seconds left.
    life: f32,
    /// Times through a portal.
    hops: u32,
    /// The ids of the enemies that it has hit on this leg.
    struck: Vec<u32>,
    /// Whether it has hurt anything.
    landed: bool,
    pub(super) claim: Option<Claim>,
    quarry: Option<Quarry>,
}

/// The keys of its `[projectile]` table that concern its flight.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Ballistics {
    lifetime: f32,
    radius: f32,
    restitution: f32,
    chain_range: f32,
    homing: f32,
    proximity: f32,
    /// It was fired from a plot, and so passes over low things.
    is_raised: bool,
    /// A beam makes its jumps all at once, and does not ricochet.
    #[serde(skip)]
    is_beam: bool,
}

impl Shot {
    pub fn source(&self) -> Source {
        self.payload.source
    }

    fn obstacles(&self) -> Layers {
        Layers::blocking(self.ballistics.is_raised)
    }

    pub(super) fn note_struck(&mut self, enemy: u32) {
        self.struck.push(enemy);
    }
}
