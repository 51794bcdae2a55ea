//! Enemies sliding from a knock: along the ground, through a portal, or into a pit.

use bevy::math::{Vec2, Vec3Swizzles};

use super::Enemy;
use crate::{
    config::{CELL, DT, Map, Tile},
    sim::{
        Cast, Event, FlowField, PortalLink, Portals, Routes, Source, Traveller, lift, rules::Rules,
    },
};

/// What came of one tick of a knock.
pub(super) struct Slide {
    pub teleport: Option<Event>,
    pub fell: bool,
}

impl Enemy {
    /// Metres that it can still be knocked back.
    pub(in crate::sim) fn knock_left(&self, rules: &Rules) -> f32 {
        let used = self
            .condition
            .as_ref()
            .map_or(0.0, |condition| condition.knocked);
        if self.speed > 0.0 {
            (rules.game().combat.knockback_limit - used).max(0.0)
        } else {
            0.0
        }
    }

    /// `knockback` is the metres that it would go at a mass of 1.
    pub(in crate::sim) fn knock_back(
        &mut self,
        direction: Vec2,
        knockback: f32,
        source: Source,
        rules: &Rules,
    ) {
        let metres = (knockback / self.form(&rules.config).mass).min(self.knock_left(rules));
        if metres > 0.0 {
            self.knock += direction.normalize_or_zero() * metres;
            let condition = self.condition();
            condition.knocked += metres;
            condition.knocked_by = source;
        }
    }
}

#[cold]
pub(super) fn slide(enemy: &mut Enemy, routes: &Routes, portals: &Portals, rules: &Rules) -> Slide {
    let longest = rules.game().combat.knockback_speed * DT;
    let field = routes.field(enemy.mobility);
    let teleport = pass_portal(enemy, field, portals, rules);
    if teleport.is_some() {
        enemy.take_bearings(routes);
    }
    if let Some(pit) = pit_ahead(enemy, longest, &rules.map) {
        enemy.position = lift(pit, enemy.position.y);
        return Slide {
            teleport,
            fell: true,
        };
    }
    let stride = enemy.knock.clamp_length_max(longest);
    enemy.knock -= stride;
    let at = routes
        .field_for(enemy.course())
        .slide(enemy.position.xz(), stride, enemy.radius);
    enemy.position = lift(at, enemy.position.y);
    Slide {
        teleport,
        fell: false,
    }
}

fn is_pit(point: Vec2, map: &Map) -> bool {
    let cell = Map::cell_at(point);
    map.tile(cell) == Some(Tile::Pit) && map.is_flyable(cell)
}

/// Where it falls, if it is at the edge of a pit and the knock will carry its middle over.
fn pit_ahead(enemy: &Enemy, stride: f32, map: &Map) -> Option<Vec2> {
    if enemy.flies() {
        return None;
    }
    // Walkers are kept their clearance from a pit, as from a wall, so this looks that far ahead.
    let reach = Vec2::splat(FlowField::clearance(enemy.radius) + stride).min(Vec2::splat(CELL));
    let step = enemy.knock.clamp(-reach, reach);
    let at = enemy.position.xz();
    let sides = [at + step.with_y(0.0), at + step.with_x(0.0)];
    let is_open = |point: &Vec2| map.is_walkable(Map::cell_at(*point));
    let corner = sides.iter().all(is_open).then_some(at + step);
    [at].into_iter()
        .chain(sides)
        .chain(corner)
        .find(|&point| is_pit(point, map))
}

/// Takes a knocked enemy through a portal that it is about to hit.
fn pass_portal(
    enemy: &mut Enemy,
    field: &FlowField,
    portals: &Portals,
    rules: &Rules,
) -> Option<Event> {
    let def = &rules.game().portals;
    if enemy.condition().hops >= def.enemy_hops {
        return None;
    }
    let from = enemy.position;
    let direction = lift(enemy.knock.normalize_or_zero(), 0.0);
    let ray = Cast::ray(from, direction, f32::MAX);
    let (link, distance) = portals
        .links(def)
        .find_map(|link| Some((link, link.crossing(ray)?)))?;
    let reach = FlowField::clearance(enemy.radius) + rules.game().combat.knockback_speed * DT;
    let nose = from.xz() - link.entry.normal * reach;
    let is_at_mouth = link.entry.depth_of(nose) <= 0.0;
    // Enemies keep out of every cell that an angled wall touches, so the portal draws them in from
    // the edge of those cells.
    let is_by_angled_wall = |point: Vec2| !rules.map.is_flyable(Map::cell_at(point));
    let before_mouth = ray.at(distance).xz() + link.entry.normal * 0.01;
    let is_drawn_in = link.entry.depth_of(from.xz()) < 2.0 * CELL
        && is_by_angled_wall(nose)
        && is_by_angled_wall(before_mouth);
    if !(is_at_mouth || is_drawn_in) {
        return None;
    }
    enemy.put(landing(
        &link,
        link.carry(ray.at(distance)).xz(),
        enemy,
        field,
        &rules.map,
    )?);
    enemy.knock = link.turn_flat(enemy.knock);
    enemy.condition().hops += 1;
    Some(Event::Teleport {
        traveller: Traveller::Enemy,
        entry: link.color,
        from,
        to: enemy.position,
        direction: link.turn(direction),
    })
}

/// The first place in front of the exit that is a pit or has a way to the core. With none the
/// portal is shut to enemies, who could otherwise be shut away and hold up the wave.
fn landing(
    link: &PortalLink,
    mouth: Vec2,
    enemy: &Enemy,
    field: &FlowField,
    map: &Map,
) -> Option<Vec2> {
    let depths = (0..8).map(|step| FlowField::clearance(enemy.radius) + 0.4 * step as f32);
    depths
        .map(|depth| mouth + link.exit.normal * depth)
        .find_map(|at| {
            if field.distance(Map::cell_at(at)).is_some() {
                Some(field.slide(at, Vec2::ZERO, enemy.radius))
            } else {
                (!enemy.flies() && is_pit(at, map)).then_some(at)
            }
        })
}
