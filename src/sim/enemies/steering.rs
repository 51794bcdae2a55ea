//! Which way each enemy goes: along the flow field or at the hero, and apart from its neighbours.

use bevy::math::{Vec2, Vec3Swizzles};

use super::Enemy;
use crate::{
    config::DT,
    sim::{space::EnemyIndex, world::World},
};

/// An enemy looks about it once in this many ticks, in turn with the others.
const GLANCE: u32 = 4;
/// One that covers more than this many metres in that time looks every tick.
const LONGEST_BLIND: f32 = 0.5;
/// Neighbours can wedge each other at a corner. One that falls `MOST_LAG` metres behind this share
/// of its speed shoves through, so no crowd jams for good.
const SLOWEST_PACE: f32 = 0.2;
const MOST_LAG: f32 = 1.5;

impl Enemy {
    /// Ticks from one choice of its way to the next.
    #[inline]
    fn ticks_between_choices(&self) -> u32 {
        let is_fast = self.speed * self.pace.max(1.0) * DT * GLANCE as f32 > LONGEST_BLIND;
        if is_fast { 1 } else { GLANCE }
    }

    #[inline]
    pub(super) fn is_choosing_its_way(&self, tick: u32) -> bool {
        self.id.wrapping_add(tick).is_multiple_of(GLANCE) || self.ticks_between_choices() == 1
    }
}

pub(in crate::sim) fn steer(world: &mut World) {
    for (index, enemy) in world.enemies.list.iter_mut().enumerate() {
        if !enemy.is_choosing_its_way(world.tick) {
            continue;
        }
        let (mut direction, remaining) = world.routes.guide(enemy.course(), enemy.position.xz());
        if enemy.hunting {
            direction = enemy.condition().chase;
        } else if enemy.knock == Vec2::ZERO {
            let way = enemy.speed * enemy.pace * DT * enemy.ticks_between_choices() as f32;
            enemy.lag = (enemy.lag + SLOWEST_PACE * way - (enemy.remaining - remaining)).max(0.0);
        }
        enemy.remaining = remaining;
        // One that cannot move keeps its front to its route, whoever stands beside it.
        let ignores_crowd = enemy.lag > MOST_LAG || enemy.speed * enemy.pace == 0.0;
        enemy.heading = if ignores_crowd {
            direction
        } else {
            spaced(direction, crowding(index, enemy, &world.space.enemies))
        };
    }
}

/// The sum of the pushes from the neighbours that are too close: 1 for a neighbour in the very same
/// place.
#[inline]
fn crowding(index: usize, enemy: &Enemy, crowd: &EnemyIndex) -> Vec2 {
    /// Elbow room, as a share of the two radii.
    const ROOM: f32 = 1.15;
    /// A sample this large of each row is enough to say which way is out of a pile, and keeps a
    /// pile's cost linear.
    const SAMPLE: usize = 16;
    let mut push = Vec2::ZERO;
    let mut reach = enemy.body();
    reach.radius *= 2.0 * ROOM - 1.0;
    for (bodies, indices) in crowd.near(reach) {
        let skip = bodies.len() / SAMPLE + 1;
        let mut other = if skip > 1 {
            enemy.id as usize % skip
        } else {
            0
        };
        while let Some(body) = bodies.get(other) {
            let away = enemy.position - body.centre;
            let room = (enemy.radius + body.radius) * ROOM;
            if away.length_squared() < room * room && indices[other] as usize != index {
                // Two in single file, or in one place, would never step aside: the older keeps to
                // one side.
                let side = if index < indices[other] as usize {
                    0.02
                } else {
                    -0.02
                };
                let (direction, _) =
                    (away.xz() + enemy.heading.perp() * side).normalize_and_length();
                push += direction * (1.0 - away.length() / room);
            }
            other += skip;
        }
    }
    push
}

/// Bends a direction by a push. It never gains speed, and always makes some headway.
#[inline]
fn spaced(direction: Vec2, push: Vec2) -> Vec2 {
    const STIFFNESS: f32 = 2.5;
    const LEAST_HEADWAY: f32 = 0.3;
    if push == Vec2::ZERO {
        return direction;
    }
    let heading = direction + (push * STIFFNESS).clamp_length_max(1.0);
    (heading + direction * (LEAST_HEADWAY - heading.dot(direction)).max(0.0)).clamp_length_max(1.0)
}
