//! Sweeping each shot through one tick: enemies, walls, the ground and portals, in the order that it meets them.

use bevy::{ecs::prelude::*, math::Vec3};

use super::{Path, Pool, Shot};
use crate::{
    config::{DT, ProjectileDef},
    sim::{
        Body, Cast, Event, Hit, Layers, PortalLink, Portals, Space, Stats, Traveller,
        damage::Harms, enemies::Enemies, event::Events, rules::Rules,
    },
};

struct Flight<'a> {
    rules: &'a Rules,
    space: &'a Space,
    portals: &'a Portals,
    enemies: &'a Enemies,
    harms: &'a mut Harms,
    stats: &'a mut Stats,
    events: &'a mut Events,
    /// The enemies on one piece of a flight: distance and place.
    met: &'a mut Vec<(f32, usize)>,
}

/// What an enemy does to the shot that meets it.
enum Halt {
    Spent,
    /// It goes on toward this point.
    Ricochet(Vec3),
}

pub(in crate::sim) fn fly(
    (rules, space, portals, enemies): (Res<Rules>, Res<Space>, Res<Portals>, Res<Enemies>),
    (mut harms, mut stats, mut events): (ResMut<Harms>, ResMut<Stats>, ResMut<Events>),
    mut pool: ResMut<Pool>,
    mut met: Local<Vec<(f32, usize)>>,
) {
    let harms = &mut *harms;
    let stats = &mut *stats;
    let events = &mut *events;
    let met = &mut *met;
    let mut flight = Flight {
        rules: &rules,
        space: &space,
        portals: &portals,
        enemies: &enemies,
        harms,
        stats,
        events,
        met,
    };
    pool.retain(|shot| flight.carry(shot));
}

impl Flight<'_> {
    /// Whether the shot flies on after this tick.
    fn carry(&mut self, shot: &mut Shot) -> bool {
        /// More than every bounce, ricochet and hop that a config allows one shot.
        const MOST_PIECES: u32 = 512;
        const INSTANT: f32 = 1e-6;
        let rules = self.rules;
        let mut left = DT;
        let def = rules.projectile(shot.source);
        for _ in 0..MOST_PIECES {
            let piece = shot.next_piece(left.min(shot.life));
            let ray = Cast::between(shot.position, piece.to);
            let solid = self.portals.cast(
                &rules.game().portals,
                self.space,
                ray,
                Layers::WALL | Layers::GROUND,
            );
            let clear = solid.map_or(ray.length, |(hit, _)| hit.distance);
            let halt = self.strike_along(
                shot,
                def,
                Cast {
                    length: clear,
                    radius: def.radius,
                    ..ray
                },
            );

            let flown = halt.as_ref().map_or(clear, |halt| halt.0);
            let (to, seconds) = if flown < ray.length {
                (ray.at(flown), piece.seconds * flown / ray.length)
            } else {
                (piece.to, piece.seconds)
            };
            self.events.push(Event::Streak {
                source: shot.source,
                shot: shot.id,
                from: shot.position,
                to,
            });
            shot.previous = shot.position;
            shot.life -= seconds;
            left -= seconds;
            let goes_on = shot.advance(to, seconds)
                && match (halt, solid) {
                    (Some((_, Halt::Spent)), _) => false,
                    (Some((_, Halt::Ricochet(toward))), _) => {
                        let ray = Cast::between(to, toward);
                        let speed = shot.velocity.length();
                        shot.path = Path::Straight;
                        shot.velocity = ray.direction * speed;
                        shot.life = shot.life.max(ray.length / speed);
                        true
                    }
                    (None, Some((_, Some(link)))) => self.hop(shot, def, &link),
                    (None, Some((hit, None))) => self.land(shot, def, hit),
                    (None, None) => true,
                };
            if !goes_on || shot.life <= INSTANT {
                return false;
            }
            if left <= INSTANT {
                break;
            }
        }
        true
    }

    /// Hits the enemies on a piece of flight, nearest first, up to the one that halts the shot.
    fn strike_along(
        &mut self,
        shot: &mut Shot,
        def: &ProjectileDef,
        cast: Cast,
    ) -> Option<(f32, Halt)> {
        self.met.clear();
        self.space.sweep(cast, Layers::ENEMY, |place, _, distance| {
            self.met.push((distance, place))
        });
        self.met
            .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for n in 0..self.met.len() {
            let (distance, place) = self.met[n];
            let id = self.enemies.list[place].id;
            if shot.struck.contains(&id) {
                continue;
            }
            self.harms.hit(place, shot.source, cast.direction);
            self.burst(shot, def, cast.at(distance), Some(place));
            shot.claim = shot.claim.filter(|claim| claim.enemy.id != id);
            let can_chain = shot.is_straight() && shot.chained < def.chain;
            let can_pierce = shot.is_straight() && shot.pierced < def.pierce;
            if !(can_chain || can_pierce || shot.passes_enemies()) {
                return Some((distance, Halt::Spent));
            }
            shot.struck.push(id);
            if let Some(next) = can_chain
                .then(|| self.next_in_chain(shot, def, cast.at(distance)))
                .flatten()
            {
                shot.chained += 1;
                return Some((distance, Halt::Ricochet(next)));
            }
            if !(can_pierce || shot.passes_enemies()) {
                return Some((distance, Halt::Spent));
            }
            shot.pierced += 1;
        }
        None
    }

    /// The centre of the nearest enemy that the shot has not hit, if no wall hides it.
    fn next_in_chain(&self, shot: &Shot, def: &ProjectileDef, from: Vec3) -> Option<Vec3> {
        let mut nearest: Option<(f32, usize)> = None;
        self.space.scan(
            Body {
                centre: from,
                radius: def.chain_range,
            },
            Layers::ENEMY,
            |place, body| {
                let rank = (body.centre.distance_squared(from), place);
                if nearest.is_none_or(|best| rank < best)
                    && !shot.struck.contains(&self.enemies.list[place].id)
                {
                    nearest = Some(rank);
                }
            },
        );
        nearest
            .map(|(_, place)| self.enemies.list[place].position)
            .filter(|&to| self.space.is_clear(from, to, Layers::WALL))
    }

    /// Sets off its splash, if it has any, and counts it as landed the first time that it hurts anything.
    fn burst(&mut self, shot: &mut Shot, def: &ProjectileDef, at: Vec3, struck: Option<usize>) {
        let blast = Body {
            centre: at,
            radius: def.splash,
        };
        let splashed = def.splash > 0.0
            && self
                .harms
                .blast(blast, shot.source, struck, self.space, self.events);
        if (splashed || struck.is_some()) && !std::mem::replace(&mut shot.landed, true) {
            self.stats.of(shot.source).landed += 1;
        }
    }

    fn land(&mut self, shot: &mut Shot, def: &ProjectileDef, hit: Hit) -> bool {
        let position = shot.position;
        let bounced = shot.bounced < def.bounces && shot.rebound(hit.normal, def);
        self.events.push(Event::Impact {
            source: shot.source,
            position,
            normal: hit.normal,
            bounced,
        });
        if bounced {
            shot.bounced += 1;
            shot.struck.clear();
        } else {
            self.burst(shot, def, position, None);
        }
        bounced
    }

    fn hop(&mut self, shot: &mut Shot, def: &ProjectileDef, link: &PortalLink) -> bool {
        if shot.hops >= self.rules.game().portals.shot_hops {
            return false;
        }
        let from = shot.position;
        shot.pass(link);
        shot.hops += 1;
        shot.life = def.lifetime;
        shot.previous = shot.position;
        if !shot.passes_enemies() {
            shot.struck.clear();
        }
        self.stats.teleports += 1;
        let direction = shot.velocity.normalize_or_zero();
        self.events.push(Event::Teleport {
            traveller: Traveller::Shot,
            entry: link.color,
            from,
            to: shot.position,
            direction,
        });
        true
    }
}
