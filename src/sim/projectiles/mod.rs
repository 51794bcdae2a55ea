//! Projectiles. To add a kind: a variant of `ProjectileKind` in the config, and its arms in `path.rs`.

mod flight;
mod launch;
mod path;
mod pool;

use bevy::{ecs::prelude::*, math::Vec3};
pub(super) use flight::fly;
pub(super) use launch::Launcher;
use path::Path;
pub(super) use pool::Pool;
use serde::{Deserialize, Serialize};

use super::{
    Enemy, Source,
    enemies::{Enemies, Handle},
    rules::Clock,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shot {
    /// Counts the projectiles of the match, so a reused slot has a new one.
    pub id: u64,
    pub source: Source,
    pub position: Vec3,
    /// Where this tick's last straight piece began.
    pub previous: Vec3,
    pub velocity: Vec3,
    path: Path,
    /// Seconds left.
    life: f32,
    /// How many of each it has used.
    pierced: u32,
    bounced: u32,
    chained: u32,
    hops: u32,
    /// The ids of the enemies that it has hit on this leg.
    struck: Vec<u32>,
    /// Whether it has hurt anything.
    landed: bool,
    claim: Option<Claim>,
}

/// The damage that a shot in the air is expected to do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Claim {
    enemy: Handle,
    damage: f32,
    /// By this tick it has missed.
    until: u32,
}

/// Expected damage by place in the list of enemies, worked out afresh each tick.
#[derive(Resource, Default)]
pub(super) struct Claims(Vec<f32>);

impl Claims {
    #[inline]
    pub fn will_kill(&self, place: usize, enemy: &Enemy) -> bool {
        self.0[place] > 0.0 && self.0[place] >= enemy.health + enemy.shield
    }
}

pub(super) fn tally_claims(
    clock: Res<Clock>,
    enemies: Res<Enemies>,
    mut pool: ResMut<Pool>,
    mut claims: ResMut<Claims>,
) {
    claims.0.clear();
    claims.0.resize(enemies.list.len(), 0.0);
    for claim in pool
        .live_mut()
        .iter_mut()
        .filter_map(|shot| shot.claim.as_mut())
        .filter(|claim| clock.0 <= claim.until)
    {
        if let Some(place) = enemies.find(&mut claim.enemy) {
            claims.0[place] += claim.damage;
        }
    }
}
