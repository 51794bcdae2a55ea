//! Changes to the map in the middle of a match, and making way for them.

use bevy::math::Vec3Swizzles;

use super::{
    Body, Event, Hero, Layers, Mobility, PortalColor, Routes, Space, rules::Rules, world::World,
};
use crate::config::Map;

pub(super) fn change_if_due(rules: &mut Rules, world: &mut World) {
    let before = world.map_changes;
    while let Some(change) = rules.level.def.changes.get(world.map_changes as usize)
        && world.waves.has_passed(change.moment(), world.tick)
    {
        world.events.push(Event::MapChanged {
            change: world.map_changes,
        });
        world.map_changes += 1;
    }
    if world.map_changes > before {
        rules.change_map(world.map_changes);
        world.space = Space::new(&rules.map);
        world.routes = Routes::new(rules, world.turrets.obstacles(&rules.config));
        world.turrets.settle(&rules.map);
        clear_walls(rules, world);
        make_way(rules, world);
    }
}

/// Removes the shots that a new wall has closed round.
pub(super) fn clear_walls(rules: &Rules, world: &mut World) {
    let is_free = |centre, radius| !world.space.touches(Body { centre, radius }, Layers::WALL);
    world.pool.retain(|shot| is_free(shot.position, 1e-3));
    world.bolts.retain(|bolt| is_free(bolt.position, 1e-3));
    let radius = rules.modifiers.sling.radius;
    world
        .sling
        .flying
        .retain(|charge| is_free(charge.position, radius));
}

/// Whatever the map has no room for, or has shut in, steps to the nearest place that it can leave.
pub(super) fn make_way(rules: &Rules, world: &mut World) {
    for enemy in &mut world.enemies.list {
        enemy.find_footing(&world.routes);
    }
    let at = world.hero.position.xz();
    if !Hero::fits(at, rules, &world.space) {
        let near = world.routes.footing_near(Mobility::Ground, at);
        world.hero.put(Map::centre(Map::cell_at(near)));
    }
    for color in PortalColor::ALL {
        let Some(portal) = world.portals.get(color) else {
            continue;
        };
        match world.portals.fit(color, portal, rules, &world.space) {
            Ok(fitted) if fitted.centre.distance(portal.centre) > 0.01 => {
                world.portals.open(color, fitted, 0)
            }
            Ok(_) => {}
            Err(_) => world.shut_portal(color, 0, rules),
        }
    }
}
