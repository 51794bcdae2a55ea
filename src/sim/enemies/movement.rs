//! Enemies walking, sliding from a knock, going through portals and reaching the core.

use bevy::{
    ecs::prelude::*,
    math::{Vec2, Vec3Swizzles},
};

use super::{Enemy, Spawner};
use crate::{
    config::{CELL, DT, Map},
    sim::{Cast, Event, FlowField, PortalLink, Portals, Score, Traveller, lift, rules::Rules},
};

/// Metres. In a longer stride an enemy could pass its turning, and pass it again on the way back.
const LONGEST_STRIDE: f32 = 0.75;

pub(in crate::sim) fn walk(spawner: Spawner, portals: Res<Portals>, mut score: ResMut<Score>) {
    let Spawner {
        rules,
        routes,
        mut enemies,
        mut waves,
        mut stats,
        mut events,
        ..
    } = spawner;
    let routes = &*routes;
    let has_leaked = |enemy: &Enemy| {
        enemy.speed > 0.0 && routes.field(enemy.mobility).is_core(enemy.position.xz())
    };
    let mut any_leaked = false;
    for enemy in enemies.list.iter_mut().filter(|enemy| enemy.speed > 0.0) {
        let field = routes.field(enemy.mobility);
        enemy.previous = enemy.position.xz();
        let mut stride = enemy.velocity() * DT;
        let mut from = enemy.previous;
        if enemy.knock != Vec2::ZERO {
            if let Some(event) = knock_through(enemy, field, &portals, &rules) {
                stats.teleports += 1;
                events.push(event);
            }
            stride = enemy
                .knock
                .clamp_length_max(rules.game().combat.knockback_speed * DT);
            enemy.knock -= stride;
            from = enemy.previous;
        } else if stride.length_squared() > LONGEST_STRIDE * LONGEST_STRIDE && !enemy.hunting {
            (from, stride) = hurry(enemy, stride, field);
        }
        let at = field.slide(from, stride, enemy.radius);
        enemy.position = lift(at, enemy.position.y);
        any_leaked |= field.is_core(at);
    }
    if !any_leaked {
        return;
    }
    for enemy in enemies.list.extract_if(.., |enemy| has_leaked(enemy)) {
        let lives = rules.config.enemy(enemy.kind).lives.min(score.lives);
        score.lives -= lives;
        stats.enemies[usize::from(enemy.kind.0)].leaked += 1;
        if let Some(wave) = enemy
            .wave
            .and_then(|wave| stats.waves.get_mut(wave as usize))
        {
            wave.leaked += 1;
            wave.lives_lost += u64::from(lives);
        }
        waves.count_out(enemy.wave);
        events.push(Event::Leak {
            enemy: enemy.id,
            kind: enemy.kind,
            position: enemy.position,
            lives,
        });
    }
}

/// Follows the route through all but the last piece of a long stride, and gives that piece with its start.
#[cold]
fn hurry(enemy: &Enemy, stride: Vec2, field: &FlowField) -> (Vec2, Vec2) {
    let pieces = (stride.length() / LONGEST_STRIDE).ceil();
    (1..pieces as u32).fold((enemy.previous, stride / pieces), |(from, piece), _| {
        let at = field.slide(from, piece, enemy.radius);
        (at, field.guide(at).0 * piece.length())
    })
}

/// Takes a knocked enemy through a portal that it is about to hit.
#[cold]
fn knock_through(
    enemy: &mut Enemy,
    field: &FlowField,
    portals: &Portals,
    rules: &Rules,
) -> Option<Event> {
    if enemy.hops >= rules.game().portals.enemy_hops {
        return None;
    }
    let from = enemy.position;
    let direction = lift(enemy.knock.normalize_or_zero(), 0.0);
    let ray = Cast::ray(from, direction, f32::MAX);
    let (link, distance) = portals
        .links(&rules.game().portals)
        .find_map(|link| Some((link, link.crossing(ray)?)))?;
    // Enemies keep out of every cell that an angled wall touches, so from the edge of those cells the portal draws them in.
    let ahead = ray.at(distance).xz() + link.entry.normal * 0.01;
    let nose = from.xz()
        - link.entry.normal
            * (enemy.radius.clamp(0.3, 0.9) + rules.game().combat.knockback_speed * DT);
    let at_the_mouth = link.entry.depth_of(nose) <= 0.0;
    let by_angled_wall = |point: Vec2| !rules.map().is_flyable(Map::cell_at(point));
    if !(at_the_mouth
        || (link.entry.depth_of(from.xz()) < 2.0 * CELL
            && by_angled_wall(nose)
            && by_angled_wall(ahead)))
    {
        return None;
    }
    let at = landing(
        &link,
        link.carry(ray.at(distance)).xz(),
        enemy.radius,
        field,
    )?;
    enemy.position = lift(at, from.y);
    enemy.previous = at;
    enemy.knock = link.turn_flat(enemy.knock);
    enemy.heading = field.guide(at).0;
    enemy.hops += 1;
    Some(Event::Teleport {
        traveller: Traveller::Enemy,
        entry: link.color,
        from,
        to: enemy.position,
        direction: link.turn(direction),
    })
}

/// The first place in front of the exit that has a way to the core. With none the portal is shut to enemies, who could
/// otherwise be shut away and hold the wave.
fn landing(link: &PortalLink, mouth: Vec2, radius: f32, field: &FlowField) -> Option<Vec2> {
    let mut places =
        (0..8).map(|step| mouth + link.exit.normal * (radius.clamp(0.3, 0.9) + 0.4 * step as f32));
    places
        .find(|&place| field.distance(Map::cell_at(place)).is_some())
        .map(|place| field.slide(place, Vec2::ZERO, radius))
}
