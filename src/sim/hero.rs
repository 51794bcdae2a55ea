//! The hero: walking, going through portals, firing, and being knocked out.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    Body, Cast, Event, Gun, Layers, PortalLink, Refusal, Space, Target, Traveller,
    event::Events,
    lift,
    projectiles::{Discharge, fire_projectiles},
    rules::Rules,
    seconds,
    space::Solids,
    ticks,
    turrets::{Scanner, Sight, barrel},
    world::World,
};
use crate::config::{DT, HeroDef, Map};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hero {
    /// Of the feet.
    pub position: Vec3,
    /// The same a tick ago, or now after a portal or a return.
    pub previous: Vec3,
    /// The direction of walking, as `(x, z)`: the one held, as portals have turned it since.
    pub walking: Vec2,
    held: Vec2,
    pub gun: Gun,
    /// The point to fire at, and the tick on which to stop.
    firing: Option<(Vec2, u32)>,
    pub on_guard: bool,
    pub(super) target: Option<Target>,
    pub health: f64,
    /// The tick on which it was last struck.
    pub hurt_at: Option<u32>,
    /// While knocked out, the tick on which it returns.
    pub returns_at: Option<u32>,
}

impl Hero {
    const MIDDLE: f32 = 0.9;

    pub(super) fn new(at: Vec2, def: &HeroDef) -> Self {
        let position = lift(at, 0.0);
        let walking = Vec2::ZERO;
        let gun = Gun::new(Vec3::NEG_Z);
        Self {
            position,
            previous: position,
            walking,
            held: walking,
            gun,
            firing: None,
            on_guard: false,
            target: None,
            health: def.health.into(),
            hurt_at: None,
            returns_at: None,
        }
    }

    pub fn is_down(&self) -> bool {
        self.returns_at.is_some()
    }

    pub(super) fn standing(&self) -> Result<Vec3, Refusal> {
        if self.is_down() {
            Err(Refusal::HeroDown)
        } else {
            Ok(self.position)
        }
    }

    /// Whether a hero could stand at a point.
    pub(super) fn fits(at: Vec2, rules: &Rules, space: &Space) -> bool {
        rules.map.tile(Map::cell_at(at)).is_some()
            && !space.touches(
                Body {
                    centre: lift(at, Self::MIDDLE),
                    radius: rules.game().hero.radius - 1e-3,
                },
                Layers::IMPASSABLE,
            )
    }

    pub(super) fn put(&mut self, at: Vec2) {
        self.position = lift(at, 0.0);
        self.previous = lift(at, 0.0);
    }

    /// Holding the same direction again keeps the turn that a portal gave it.
    pub(super) fn hold(&mut self, direction: Vec2) {
        if direction != self.held {
            self.held = direction;
            self.walking = direction.clamp_length_max(1.0);
        }
    }

    pub(super) fn shoot(&mut self, firing: Option<(Vec2, u32)>) {
        self.firing = firing;
    }

    pub(super) fn hurt(&mut self, damage: f32, tick: u32, def: &HeroDef, events: &mut Events) {
        if self.is_down() {
            return;
        }
        if self.hurt_at.replace(tick) != Some(tick) {
            events.push(Event::HeroHurt {
                position: self.position,
            });
        }
        self.health = (self.health - f64::from(damage)).max(0.0);
        if self.health == 0.0 {
            self.returns_at = Some(tick + ticks(def.return_after.into()));
            events.push(Event::HeroDown {
                position: self.position,
            });
        }
    }

    /// Where it comes out, if this tick's stride takes it into a link.
    fn way_through(
        &self,
        link: &PortalLink,
        stride: Vec2,
        rules: &Rules,
        space: &Space,
    ) -> Option<Vec2> {
        let at = self.position.xz();
        let standoff = rules.game().hero.radius + 2.0 * Solids::SKIN;
        let depth = link.entry.depth_of(at);
        let closing = -stride.dot(link.entry.normal);
        if depth <= 0.0 || closing <= 0.1 * stride.length() || depth - closing > standoff {
            return None;
        }
        let side = link
            .entry
            .side_of(at + stride * ((depth - standoff) / closing).max(0.0));
        let room = (link.half_width - standoff).max(0.0);
        let in_reach = space.is_clear(
            lift(at, Self::MIDDLE),
            lift(link.entry.point(side, 0.01), Self::MIDDLE),
            Layers::IMPASSABLE,
        );
        Some(link.exit.point((-side).clamp(-room, room), standoff)).filter(|&out| {
            side.abs() <= link.half_width && in_reach && Self::fits(out, rules, space)
        })
    }
}

pub(super) fn walk(rules: &Rules, world: &mut World) {
    let World {
        hero,
        portals,
        space,
        stats,
        events,
        ..
    } = world;
    let def = &rules.modifiers.hero;
    hero.previous = hero.position;
    if hero.returns_at.take_if(|at| world.tick >= *at).is_some() {
        hero.health = def.health.into();
        hero.put(Map::centre(rules.map.cores[0]));
        events.push(Event::HeroBack {
            position: hero.position,
        });
    }
    if hero.is_down() {
        space.hero = None;
        return;
    }
    if hero
        .hurt_at
        .is_none_or(|at| world.tick.wrapping_sub(at) > ticks(1.0))
    {
        hero.health =
            (hero.health + f64::from(def.regeneration) * seconds(1)).min(def.health.into());
    }

    let stride = hero.walking * def.speed * DT;
    if stride != Vec2::ZERO {
        let mut ways = portals
            .links(&rules.game().portals)
            .filter_map(|link| Some((link, hero.way_through(&link, stride, rules, space)?)));
        if let Some((link, out)) = ways.next() {
            let from = hero.position;
            hero.put(out);
            hero.walking = link.turn_flat(hero.walking);
            stats.teleports += 1;
            let direction = lift(hero.walking.normalize_or_zero(), 0.0);
            events.push(Event::Teleport {
                traveller: Traveller::Hero,
                entry: link.color,
                from,
                to: hero.position,
                direction,
            });
        } else {
            let at = hero.position.xz();
            let edge = Vec2::splat(def.radius);
            let stride = (at + stride).clamp(edge, rules.map.extent() - edge) - at;
            let to = at + space.solids.walk(hero.position, def.radius, stride);
            // Sliding along a slanted wall can lead off the map, or into the wedge that it makes
            // with another.
            if to.clamp(edge - 0.01, rules.map.extent() - edge + 0.01) == to
                && Hero::fits(to, rules, space)
            {
                hero.position = lift(to, 0.0);
            }
        }
    }
    space.hero = Some(Body {
        centre: hero.position.with_y(Hero::MIDDLE),
        radius: def.radius,
    });
}

pub(super) fn fire(rules: &Rules, world: &mut World) {
    let def = &rules.modifiers.hero;
    let hero = &mut world.hero;
    hero.gun.tick(&def.recoil);
    hero.firing.take_if(|(_, until)| world.tick >= *until);
    let aim_point = match hero.firing {
        _ if hero.is_down() => None,
        Some((toward, _)) => Some(pointed_at(toward, rules, world)),
        None if hero.on_guard => guard(rules, world),
        None => None,
    };
    let Some(aim_point) = aim_point else {
        world.hero.target = None;
        return;
    };
    let from = world.hero.position.with_y(def.muzzle_height);
    let to_aim = aim_point - from;
    world.hero.gun.barrel = barrel(
        to_aim.xz().normalize_or(Vec2::NEG_Y),
        to_aim,
        Some(&def.projectile),
    );
    while world.hero.gun.is_loaded() {
        let discharge = Discharge {
            payload: rules.modifiers.hero_payload.clone(),
            from,
            muzzle: world.hero.gun.muzzle(),
            aim_point,
            target: None,
            is_raised: false,
        };
        fire_projectiles(&def.projectile, &discharge, rules, world);
        world.hero.gun.wait(def.fire_interval);
        world.hero.gun.recoil.kick(&def.recoil, &mut world.rng);
    }
}

/// Picks the nearest enemy that a shot can meet, and gives the meeting point.
fn guard(rules: &Rules, world: &mut World) -> Option<Vec3> {
    let mut shortlist = std::mem::take(&mut world.scratch.shortlist);
    let scanner = Scanner::hero(rules, world);
    let chosen = scanner.choose_and_lead(world.hero.target, true, None, &mut shortlist);
    let chosen = chosen.filter(|(_, aim)| scanner.can_meet(aim, None));
    world.scratch.shortlist = shortlist;
    let (target, aim) = chosen?;
    // The hero turns at once, and so fires at whatever is chosen.
    world.hero.target = Some(Target {
        fired_at: true,
        ..target
    });
    Some(aim.body.centre)
}

/// A pointer has no height, so the gun takes the height of the first enemy on its line, on foot or
/// flying.
fn pointed_at(toward: Vec2, rules: &Rules, world: &World) -> Vec3 {
    const KNEE: f32 = 0.4;
    let def = &rules.modifiers.hero;
    let sight = Sight::hero(rules, world);
    let (direction, distance) = (toward - sight.eye.xz()).normalize_and_length();
    let line = Cast::ray(
        sight.eye,
        lift(direction, 0.0),
        sight.range.max(distance.min(def.projectile.reach())),
    );
    let mut first: Option<(f32, f32)> = None;
    if sight.is_direct() {
        world.space.enemies.along(line, |index, body| {
            let level = Body {
                centre: body.centre.with_y(sight.eye.y),
                ..*body
            };
            let along = (level.centre - sight.eye).dot(line.direction);
            if line.meets(&level).is_some()
                && along > 0.0
                && first.is_none_or(|first| (along, body.centre.y) < first)
                && rules
                    .modifiers
                    .hero_payload
                    .touches(&world.enemies.list[index], rules)
            {
                first = Some((along, body.centre.y));
            }
        });
    }
    let (along, height) = first.unwrap_or((distance.clamp(1.0, sight.range.max(1.0)), KNEE));
    line.at(along).with_y(height)
}
