//! The sling and its charges.
//!
//! Rapier sweeps a charge against the terrain, and the arc and the bounce are worked out here. Its
//! contact solver gives different last bits on different CPUs.

use bevy::math::{Vec2, Vec3, Vec3Swizzles, ops};
use serde::{Deserialize, Serialize};

use super::{
    Body, Cast, Event, Layers, PortalColor, Portals, Refusal, Source, Space, Traveller, lift,
    rules::Rules, ticks, world::World,
};
use crate::config::{DT, GRAVITY, Map, SlingDef, Tile};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sling {
    /// Charges ready to throw.
    pub charges: u32,
    /// Ticks spent on regaining the next.
    pub recharged: u32,
    pub flying: Vec<Charge>,
}

impl Sling {
    pub(super) fn new(def: &SlingDef) -> Self {
        Self {
            charges: def.charges,
            recharged: 0,
            flying: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Charge {
    pub position: Vec3,
    /// The same a tick ago, or at the portal that it has just left.
    pub previous: Vec3,
    pub velocity: Vec3,
    /// Radians a second about each axis.
    pub spin: Vec3,
    /// In ticks.
    pub age: u32,
    pub bounced: u32,
    hops: u32,
}

pub(super) enum Contact {
    Solid {
        centre: Vec3,
        normal: Vec3,
        bounced: bool,
        enemy: Option<usize>,
    },
    Portal {
        entry: PortalColor,
        from: Vec3,
        to: Vec3,
        direction: Vec3,
    },
}

impl Charge {
    pub(super) fn thrown(feet: Vec3, pull: Vec2, def: &SlingDef) -> Self {
        let pull = pull.clamp_length_max(def.max_pull) * def.power;
        let (sin, cos) = ops::sin_cos(def.angle.to_radians());
        let position = feet + Vec3::Y * def.height;
        Self {
            position,
            previous: position,
            velocity: lift(-pull * cos, pull.length() * sin),
            spin: Vec3::ZERO,
            age: 0,
            bounced: 0,
            hops: 0,
        }
    }

    fn after_falling(&self, seconds: f32) -> Self {
        let velocity = self.velocity - Vec3::Y * (GRAVITY * seconds);
        Self {
            position: self.position + self.velocity.midpoint(velocity) * seconds,
            velocity,
            ..*self
        }
    }

    /// As a solid ball bounces. Friction turns speed along the surface into spin, at most until it
    /// rolls.
    fn bounce(&mut self, normal: Vec3, def: &SlingDef) {
        const FRICTION: f32 = 0.5;
        const LOST_BY_ROLLING: f32 = 2.0 / 7.0;
        /// Metres off the surface, so that its next sweep does not start in contact.
        const CLEARANCE: f32 = 0.002;
        let outward = self.velocity.dot(normal);
        let push = (1.0 + def.restitution) * (-outward).max(0.0);
        let along = self.velocity - normal * outward;
        let drag = (along * LOST_BY_ROLLING).clamp_length_max(FRICTION * push);
        self.velocity += normal * push - drag;
        self.spin += normal.cross(drag) * (2.5 / def.radius);
        self.position += normal * CLEARANCE;
        self.bounced += 1;
    }

    /// Flies one tick, telling `touch` of each contact. False when it explodes, which it does where
    /// it then is.
    pub(super) fn advance(
        &mut self,
        rules: &Rules,
        space: &Space,
        portals: &Portals,
        mut touch: impl FnMut(Contact),
    ) -> bool {
        let def = &rules.modifiers.sling;
        let mut left = DT;
        self.previous = self.position;
        self.age += 1;
        // Each turn of the loop uses up a bounce or a hop.
        while left > 1e-5 {
            let free = self.after_falling(left);
            let sweep = Cast {
                radius: def.radius,
                ..Cast::between(self.position, free.position)
            };
            let mask =
                Layers::WALL | Layers::LOW | Layers::BARRIER | Layers::GROUND | Layers::ENEMY;
            let Some((hit, link)) = portals.cast(&rules.game().portals, space, sweep, mask) else {
                *self = free;
                break;
            };
            let share = if sweep.length > 0.0 {
                hit.distance / sweep.length
            } else {
                0.0
            };
            self.position = sweep.at(hit.distance);
            self.velocity = self.velocity.lerp(free.velocity, share);
            left *= 1.0 - share;

            if let Some(link) = link.filter(|_| self.hops < rules.game().portals.shot_hops) {
                let from = self.position;
                let room = (link.half_width - def.radius).max(0.0);
                let side = link
                    .entry
                    .side_of(Vec2::new(from.x, from.z))
                    .clamp(-room, room);
                let to = lift(link.exit.point(-side, def.radius + 0.005), from.y);
                self.position = to;
                self.previous = to;
                self.velocity = link.turn(self.velocity);
                self.hops += 1;
                touch(Contact::Portal {
                    entry: link.color,
                    from,
                    to,
                    direction: self.velocity.normalize_or_zero(),
                });
                continue;
            }
            let tile = rules.map.tile(Map::cell_at(self.position.xz()));
            let has_no_floor = hit.layers == Layers::GROUND && tile.is_some_and(Tile::is_drop);
            let is_surface = hit.enemy.is_none() && link.is_none() && !has_no_floor;
            let bounced = is_surface && self.bounced < def.bounces;
            touch(Contact::Solid {
                centre: self.position,
                normal: hit.normal,
                bounced,
                enemy: hit.enemy,
            });
            if !bounced {
                return false;
            }
            self.bounce(hit.normal, def);
        }
        self.age < ticks(def.fuse.into())
    }
}

pub(super) fn throw(pull: Vec2, rules: &Rules, world: &mut World) -> Result<(), Refusal> {
    let def = &rules.modifiers.sling;
    let charge = Charge::thrown(world.hero.standing()?, pull, def);
    world.sling.charges = world
        .sling
        .charges
        .checked_sub(1)
        .ok_or(Refusal::NoCharge)?;
    world.sling.flying.push(charge);
    let source = Source::Sling;
    let position = charge.position;
    let direction = charge.velocity.normalize_or_zero();
    world.stats.note_shot(source, world.tick, 1, def.damage);
    world.events.push(Event::Fired {
        source,
        position,
        direction,
    });
    world.events.push(Event::Shot {
        source,
        position,
        direction,
    });
    Ok(())
}

pub(super) fn fly(rules: &Rules, world: &mut World) {
    let def = &rules.modifiers.sling;
    let sling = &mut world.sling;
    sling.recharged = if sling.charges < def.charges {
        sling.recharged + 1
    } else {
        0
    };
    if sling.recharged > 0 && sling.recharged >= ticks(def.recharge.into()) {
        sling.charges += 1;
        sling.recharged = 0;
    }
    let mut flying = std::mem::take(&mut sling.flying);
    flying.retain_mut(|charge| fly_one(charge, rules, world));
    world.sling.flying = flying;
}

/// Whether it flies on after this tick.
fn fly_one(charge: &mut Charge, rules: &Rules, world: &mut World) -> bool {
    let source = Source::Sling;
    let radius = rules.modifiers.sling.radius;
    let World {
        space,
        portals,
        events,
        stats,
        ..
    } = world;
    let mut struck = None;
    let flies_on = charge.advance(rules, space, portals, |contact| match contact {
        Contact::Solid {
            enemy: Some(index), ..
        } => struck = Some(index),
        Contact::Solid {
            centre,
            normal,
            bounced,
            ..
        } => {
            events.push(Event::Impact {
                source,
                position: centre - normal * radius,
                normal,
                bounced,
            });
        }
        Contact::Portal {
            entry,
            from,
            to,
            direction,
        } => {
            stats.teleports += 1;
            events.push(Event::Teleport {
                traveller: Traveller::Charge,
                entry,
                from,
                to,
                direction,
            });
        }
    });
    if !flies_on {
        explode(charge, struck, rules, world);
    }
    flies_on
}

fn explode(charge: &Charge, struck: Option<usize>, rules: &Rules, world: &mut World) {
    let mut payload = rules.modifiers.sling_payload.clone();
    if charge.hops > 0 {
        rules
            .modifiers
            .pass_through_portal(&mut payload, &rules.config);
    }
    if let Some(index) = struck {
        world
            .damage
            .hit(index, &payload, charge.velocity.normalize_or_zero());
    }
    let blast = Body {
        centre: charge.position,
        radius: payload.splash,
    };
    let splashed = world.blast(blast, &payload, rules, |index, _| Some(index) == struck);
    world.stats.sling.landed += u64::from(splashed || struck.is_some());
}
