//! Which way each enemy goes: along the flow field or at the hero, and apart from its neighbours.

use bevy::{
    ecs::prelude::*,
    math::{Vec2, Vec3Swizzles},
};

use super::{Enemies, Enemy};
use crate::{
    config::{DT, Hunt},
    sim::{
        Cast, Layers, Routes, Space,
        rules::{Clock, Rules},
        space::EnemyIndex,
        ticks,
    },
};

/// An enemy looks about it once in this many ticks, in turn with the others.
const GLANCE: u32 = 4;
/// One that covers more than this many metres in that time looks every tick.
const LONGEST_BLIND: f32 = 0.5;
/// Neighbours can wedge each other at a corner. One that falls `MOST_LAG` metres behind this share of its speed shoves through,
/// so no crowd jams for good.
const SLOWEST_PACE: f32 = 0.2;
const MOST_LAG: f32 = 1.5;

pub(in crate::sim) fn steer(
    rules: Res<Rules>,
    clock: Res<Clock>,
    routes: Res<Routes>,
    space: Res<Space>,
    mut enemies: ResMut<Enemies>,
) {
    let routes = &*routes;
    let space = &*space;
    let tick = clock.0;
    for (place, enemy) in enemies.list.iter_mut().enumerate() {
        let is_fast = enemy.speed * DT * GLANCE as f32 > LONGEST_BLIND;
        if !enemy.id.wrapping_add(tick).is_multiple_of(GLANCE) && !is_fast {
            continue;
        }
        let (mut direction, remaining) = routes.field(enemy.mobility).guide(enemy.position.xz());
        if enemy.knock == Vec2::ZERO && !enemy.hunting {
            let way =
                enemy.speed * (1.0 - enemy.slow) * DT * if is_fast { 1.0 } else { GLANCE as f32 };
            enemy.lag = (enemy.lag + SLOWEST_PACE * way - (enemy.remaining - remaining)).max(0.0);
        }
        enemy.remaining = remaining;
        if enemy.has_traits {
            let chase = rules
                .config
                .enemy(enemy.kind)
                .hunt
                .and_then(|hunt| chase(enemy, hunt, space));
            enemy.hunting = chase.is_some();
            direction = chase.unwrap_or(direction);
        }
        enemy.heading = if enemy.lag > MOST_LAG {
            direction
        } else {
            spaced(direction, crowding(place, enemy, &space.enemies))
        };
    }
}

/// The way to a hero that the enemy can see and still cares to hunt; no way at all once it can strike.
fn chase(enemy: &Enemy, hunt: Hunt, space: &Space) -> Option<Vec2> {
    const SHIN: f32 = 0.3;
    let hero = space
        .hero
        .filter(|_| enemy.hunted < ticks(hunt.patience.into()))?;
    let (direction, distance) = (hero.centre - enemy.position).xz().normalize_and_length();
    if distance > hunt.range {
        return None;
    }
    let (from, obstacles) = if enemy.flies() {
        (enemy.position, Layers::WALL)
    } else {
        (enemy.position.with_y(SHIN), Layers::WALL | Layers::BARRIER)
    };
    let first = space.cast(Cast::between(from, hero.centre), obstacles | Layers::HERO)?;
    (first.layers == Layers::HERO).then_some(
        if distance > enemy.radius + hero.radius + hunt.reach / 2.0 {
            direction
        } else {
            Vec2::ZERO
        },
    )
}

/// The sum of the pushes from the neighbours that are too close: 1 for a neighbour in the very same place.
#[inline]
fn crowding(place: usize, enemy: &Enemy, index: &EnemyIndex) -> Vec2 {
    /// Elbow room, as a share of the two radii.
    const ROOM: f32 = 1.15;
    /// A sample this large of each row is enough to say which way is out of a pile, and keeps a pile's cost linear.
    const SAMPLE: usize = 16;
    let mut push = Vec2::ZERO;
    let mut reach = enemy.body();
    reach.radius *= 2.0 * ROOM - 1.0;
    for (bodies, places) in index.near(reach) {
        let skip = bodies.len() / SAMPLE + 1;
        let mut other = if skip > 1 {
            enemy.id as usize % skip
        } else {
            0
        };
        while let Some(body) = bodies.get(other) {
            let away = enemy.position - body.centre;
            let room = (enemy.radius + body.radius) * ROOM;
            if away.length_squared() < room * room && places[other] as usize != place {
                // Two in single file, or in one place, would never step aside: the older keeps to one side.
                let side = if place < places[other] as usize {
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
