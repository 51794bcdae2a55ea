//! The shots that enemies fire at the hero.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::{Cast, Event, Layers, rules::Rules, world::World};
use crate::config::DT;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bolt {
    pub position: Vec3,
    /// Where it was a tick ago.
    pub previous: Vec3,
    pub velocity: Vec3,
    pub(super) damage: f32,
    /// Metres that it has left to fly.
    pub(super) range: f32,
}

impl Bolt {
    /// What stops a bolt, and so hides the hero from an enemy. A portal is a wall to it.
    pub(super) const OBSTACLES: Layers = Layers::WALL.with(Layers::LOW);
}

pub(super) fn fly(rules: &Rules, world: &mut World) {
    world.bolts.retain_mut(|bolt| {
        let (direction, speed) = bolt.velocity.normalize_and_length();
        let ray = Cast::ray(bolt.position, direction, bolt.range.min(speed * DT));
        let hit = world
            .space
            .cast(ray, Bolt::OBSTACLES | Layers::GROUND | Layers::HERO);
        bolt.previous = bolt.position;
        bolt.position = ray.at(hit.map_or(ray.length, |hit| hit.distance));
        bolt.range -= ray.length;
        if let Some(hit) = hit {
            world.events.push(Event::BoltLanded {
                position: bolt.position,
                normal: hit.normal,
            });
            if hit.layers == Layers::HERO {
                world.hero.hurt(
                    bolt.damage,
                    world.tick,
                    &rules.modifiers.hero,
                    &mut world.events,
                );
            }
        }
        hit.is_none() && bolt.range > 0.0 && speed > 0.0
    });
}
