//! What the shots in the air are expected to do, so that a turret need not waste one more.

use serde::{Deserialize, Serialize};

use super::{Blow, Payload};
use crate::{
    config::StatusKind,
    sim::{Enemy, enemies::Handle, rules::Rules, world::World},
};

/// The hit that one shot is expected to land.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Claim {
    pub enemy: Handle,
    pub blow: Blow,
    /// By this tick it has missed.
    pub until: u32,
}

/// What all the claims on one enemy come to.
#[derive(Clone, Copy, Default, PartialEq)]
struct Expected {
    shield: f64,
    health: f64,
    /// The health that the last of them takes.
    last: f64,
    /// A bit for each status on its way. Past 64 statuses some share a bit, which only delays a
    /// shot.
    statuses: u64,
}

/// Worked out afresh in each tick, and only while some turret reads it.
#[derive(Default)]
pub(in crate::sim) struct Claims {
    /// By the enemy's index. Empty while nobody reads it.
    expected: Vec<Expected>,
    claimed: Vec<usize>,
}

fn bit(status: StatusKind) -> u64 {
    1 << (status.0 % 64)
}

impl Claims {
    /// Each blow meets the shield that those before it have left, so a shield is counted once.
    #[inline]
    pub fn add(
        &mut self,
        index: usize,
        enemy: &Enemy,
        blow: Blow,
        payload: &Payload,
        rules: &Rules,
    ) {
        let Some(expected) = self.expected.get_mut(index) else {
            return;
        };
        let wound = blow.wound((enemy.shield - expected.shield).max(0.0), rules);
        expected.shield += wound.shield;
        expected.health += wound.health;
        expected.last = wound.health;
        expected.statuses |= payload.statuses().map(bit).fold(0, |all, one| all | one);
        self.claimed.push(index);
    }

    #[inline]
    pub fn will_kill(&self, index: usize, enemy: &Enemy) -> bool {
        let expected = &self.expected[index];
        expected.health > 0.0 && enemy.dies_of(expected.health, expected.last)
    }

    /// Whether they will kill it with the help of this much damage from its statuses.
    pub fn will_kill_with(&self, index: usize, enemy: &Enemy, burnt: f64) -> bool {
        let expected = &self.expected[index];
        burnt + expected.shield + expected.health >= enemy.shield + enemy.health
    }

    pub fn will_give(&self, index: usize, status: StatusKind) -> bool {
        self.expected[index].statuses & bit(status) != 0
    }
}

pub(in crate::sim) fn tally_claims(rules: &Rules, world: &mut World) {
    let World {
        claims,
        enemies,
        pool,
        ..
    } = world;
    for index in claims.claimed.drain(..) {
        claims.expected[index] = Expected::default();
    }
    if !world.turrets.any_reads_claims() {
        return claims.expected.clear();
    }
    claims
        .expected
        .resize(enemies.list.len(), Expected::default());
    for shot in pool.live_mut() {
        if let Some(claim) = shot
            .claim
            .as_mut()
            .filter(|claim| world.tick <= claim.until)
            && let Some(index) = enemies.find(&mut claim.enemy)
        {
            claims.add(
                index,
                &enemies.list[index],
                claim.blow,
                &shot.payload,
                rules,
            );
        }
    }
}
