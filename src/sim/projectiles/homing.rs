//! Shots that find their own way to an enemy: by homing, or by a ricochet or a jump.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::Shot;
use crate::{
    config::DT,
    sim::{
        Body, Cast, Enemy, Layers, enemies::Handle, geometry::Angle, rules::Rules, world::World,
    },
};

/// The enemy that a homing shot is after.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Quarry {
    enemy: Handle,
    /// It was aimed into a portal, and flies straight until it is through.
    is_beyond_portal: bool,
}

impl Quarry {
    pub fn new(enemy: Handle, is_beyond_portal: bool) -> Self {
        Self {
            enemy,
            is_beyond_portal,
        }
    }
}

impl Shot {
    fn has_use_for(&self, enemy: &Enemy, rules: &Rules) -> bool {
        let direction = || Cast::between(self.position, enemy.position).direction;
        enemy.is_targetable()
            && !self.struck.contains(&enemy.id)
            && self.payload.affects(enemy, direction, rules)
    }

    /// Turns it for one tick.
    pub(super) fn home(&mut self, rules: &Rules, world: &World) {
        if self
            .quarry
            .is_some_and(|quarry| quarry.is_beyond_portal && self.hops == 0)
        {
            return;
        }
        let known = self
            .quarry
            .and_then(|mut quarry| world.enemies.find(&mut quarry.enemy));
        let index = known
            .filter(|&index| self.has_use_for(&world.enemies.list[index], rules))
            .or_else(|| {
                nearest_new_enemy(
                    self,
                    self.position,
                    self.ballistics.chain_range,
                    rules,
                    world,
                )
            });
        self.quarry = index.map(|index| Quarry::new(world.enemies.handle(index), false));
        let Some(index) = index else { return };
        let (direction, speed) = self.velocity.normalize_and_length();
        let wanted = Cast::between(self.position, world.enemies.list[index].position).direction;
        let turn = Angle::degrees((self.ballistics.homing * DT).min(180.0));
        self.velocity = turn.rotate_towards(direction, wanted) * speed;
    }
}

/// The index of the nearest enemy in sight of a point that a shot has not hit, and could hurt.
pub(in crate::sim) fn nearest_new_enemy(
    shot: &Shot,
    from: Vec3,
    range: f32,
    rules: &Rules,
    world: &World,
) -> Option<usize> {
    let mut nearest: Option<(f32, usize)> = None;
    world.space.scan(
        Body {
            centre: from,
            radius: range,
        },
        Layers::ENEMY,
        |index, body| {
            let rank = (body.centre.distance_squared(from), index);
            if nearest.is_none_or(|best| rank < best)
                && shot.has_use_for(&world.enemies.list[index], rules)
                && world.space.is_clear(from, body.centre, shot.obstacles())
            {
                nearest = Some(rank);
            }
        },
    );
    nearest.map(|(_, index)| index)
}
