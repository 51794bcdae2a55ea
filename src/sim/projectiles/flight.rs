//! Sweeping each shot through one tick: enemies, walls, the ground and portals, in the order that
//! it meets them.

use bevy::math::Vec3;

use super::{Path, Shot, nearest_new_enemy};
use crate::{
    config::DT,
    sim::{Body, Cast, Event, Hit, Layers, PortalLink, Traveller, rules::Rules, world::World},
};

/// More than every bounce, ricochet and hop that a config allows one shot.
const MOST_PIECES: u32 = 512;
/// Seconds too few to fly in.
const INSTANT: f32 = 1e-6;

struct Flight<'a> {
    rules: &'a Rules,
    world: &'a mut World,
    /// The enemies on one piece of a flight, each as a distance and an index.
    met: Vec<(f32, usize)>,
    /// The index of the enemy that was hit last.
    last_hit: Option<usize>,
}

/// What an enemy does to the shot that meets it.
enum Halt {
    Spent,
    /// It goes on toward this point.
    Ricochet(Vec3),
}

pub(in crate::sim) fn fly(rules: &Rules, world: &mut World) {
    let mut pool = std::mem::take(&mut world.pool);
    let mut flight = Flight::new(rules, world);
    pool.retain(|shot| {
        if shot.ballistics.homing > 0.0 && shot.is_straight() {
            shot.home(rules, flight.world);
        }
        flight.carry(shot, DT)
    });
    flight.finish();
    world.pool = pool;
}

/// Flies a shot to its end within this tick. Gives the index of the last enemy that it hit.
pub(in crate::sim) fn fly_at_once(
    shot: &mut Shot,
    rules: &Rules,
    world: &mut World,
) -> Option<usize> {
    let mut flight = Flight::new(rules, world);
    flight.carry(shot, f32::INFINITY);
    flight.finish()
}

impl<'a> Flight<'a> {
    fn new(rules: &'a Rules, world: &'a mut World) -> Self {
        Self {
            met: std::mem::take(&mut world.scratch.found),
            rules,
            world,
            last_hit: None,
        }
    }

    fn finish(self) -> Option<usize> {
        self.world.scratch.found = self.met;
        self.last_hit
    }

    /// Whether the shot flies on after so many seconds.
    fn carry(&mut self, shot: &mut Shot, mut seconds_left: f32) -> bool {
        for _ in 0..MOST_PIECES {
            let piece = shot.next_piece(seconds_left.min(shot.life));
            let ray = Cast::between(shot.position, piece.to);
            let portals = &self.rules.game().portals;
            let solid = self.world.portals.cast(
                portals,
                &self.world.space,
                ray,
                shot.obstacles() | Layers::GROUND,
            );
            let clear = solid.map_or(ray.length, |(hit, _)| hit.distance);
            let radius = shot.ballistics.radius.max(shot.ballistics.proximity);
            let halt = self.strike_along(
                shot,
                Cast {
                    length: clear,
                    radius,
                    ..ray
                },
            );

            let flown = halt.as_ref().map_or(clear, |halt| halt.0);
            let (to, seconds) = if flown < ray.length {
                (ray.at(flown), piece.seconds * flown / ray.length)
            } else {
                (piece.to, piece.seconds)
            };
            self.world.events.push(Event::Streak {
                source: shot.source(),
                shot: shot.id,
                from: shot.position,
                to,
            });
            shot.previous = shot.position;
            shot.life -= seconds;
            seconds_left -= seconds;
            let goes_on = shot.advance(to, seconds)
                && match (halt, solid) {
                    (Some((_, Halt::Spent)), _) => false,
                    (Some((_, Halt::Ricochet(toward))), _) => {
                        shot.turn_toward(toward);
                        true
                    }
                    (None, Some((_, Some(link)))) => self.hop(shot, &link),
                    (None, Some((hit, None))) => self.land(shot, hit),
                    (None, None) => true,
                };
            if !goes_on || shot.life <= INSTANT {
                return false;
            }
            if seconds_left <= INSTANT {
                break;
            }
        }
        true
    }

    /// Hits the enemies on a piece of flight, nearest first, up to the one that halts the shot.
    fn strike_along(&mut self, shot: &mut Shot, cast: Cast) -> Option<(f32, Halt)> {
        self.met.clear();
        self.world
            .space
            .sweep(cast, Layers::ENEMY, |index, _, distance| {
                self.met.push((distance, index))
            });
        self.met
            .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for nth in 0..self.met.len() {
            let (distance, index) = self.met[nth];
            let enemy = &self.world.enemies.list[index];
            let id = enemy.id;
            if shot.struck.contains(&id) || !shot.payload.touches(enemy, self.rules) {
                continue;
            }
            self.world.damage.hit(index, &shot.payload, cast.direction);
            self.last_hit = Some(index);
            self.burst(shot, cast.at(distance), Some(index));
            shot.claim.take_if(|claim| claim.enemy.id == id);
            if let Some(halt) = self.halt_after_hit(shot, id, cast.at(distance)) {
                return Some((distance, halt));
            }
        }
        None
    }

    /// A shot that has hit an enemy ricochets if it can, or else pierces if it can, or else is
    /// spent.
    fn halt_after_hit(&self, shot: &mut Shot, enemy: u32, at: Vec3) -> Option<Halt> {
        let can_chain = shot.is_straight() && shot.payload.chain > 0;
        let can_pierce = shot.is_straight() && shot.payload.pierce > 0;
        if shot.ballistics.proximity > 0.0 || !(can_chain || can_pierce || shot.passes_enemies()) {
            return Some(Halt::Spent);
        }
        shot.struck.push(enemy);
        if can_chain
            && !shot.ballistics.is_beam
            && let Some(next) = nearest_new_enemy(
                shot,
                at,
                shot.ballistics.chain_range,
                self.rules,
                self.world,
            )
        {
            shot.payload.chain -= 1;
            return Some(Halt::Ricochet(self.meeting_point(shot, at, next)));
        }
        if can_pierce {
            shot.payload.pierce -= 1;
        }
        (!can_pierce && !shot.passes_enemies()).then_some(Halt::Spent)
    }

    /// Where a ricochet from a point should head for, to meet an enemy that is on the move.
    fn meeting_point(&self, shot: &Shot, from: Vec3, index: usize) -> Vec3 {
        let enemy = &self.world.enemies.list[index];
        (0..3).fold(enemy.position, |guess, _| {
            let seconds = from.distance(guess) / shot.velocity.length();
            enemy
                .forecast((seconds - DT).max(0.0), self.rules, self.world)
                .position
        })
    }

    /// Sets off its splash, if it has any, and counts it as landed the first time that it hurts
    /// anything.
    fn burst(&mut self, shot: &mut Shot, at: Vec3, struck: Option<usize>) {
        let blast = Body {
            centre: at,
            radius: shot.payload.splash,
        };
        let splashed = blast.radius > 0.0
            && self
                .world
                .blast(blast, &shot.payload, self.rules, |index, _| {
                    Some(index) == struck
                });
        if (splashed || struck.is_some()) && !std::mem::replace(&mut shot.landed, true) {
            self.world.stats.of(shot.source()).landed += 1;
        }
    }

    fn land(&mut self, shot: &mut Shot, hit: Hit) -> bool {
        let position = shot.position;
        let bounced = shot.payload.bounces > 0 && shot.rebound(hit.normal);
        self.world.events.push(Event::Impact {
            source: shot.source(),
            position,
            normal: hit.normal,
            bounced,
        });
        if bounced {
            shot.payload.bounces -= 1;
            shot.struck.clear();
        } else {
            self.burst(shot, position, None);
        }
        bounced
    }

    fn hop(&mut self, shot: &mut Shot, link: &PortalLink) -> bool {
        if shot.hops >= self.rules.game().portals.shot_hops {
            return false;
        }
        let from = shot.position;
        shot.pass(link);
        shot.hops += 1;
        shot.life = shot.ballistics.lifetime;
        shot.previous = shot.position;
        if !shot.passes_enemies() {
            shot.struck.clear();
        }
        self.rules
            .modifiers
            .pass_through_portal(&mut shot.payload, &self.rules.config);
        self.world.stats.teleports += 1;
        self.world.events.push(Event::Teleport {
            traveller: Traveller::Shot,
            entry: link.color,
            from,
            to: shot.position,
            direction: shot.velocity.normalize_or_zero(),
        });
        true
    }
}

impl Shot {
    /// Sends it straight at a point, with life enough to get there.
    fn turn_toward(&mut self, point: Vec3) {
        let ray = Cast::between(self.position, point);
        let speed = self.velocity.length();
        self.path = Path::Straight;
        self.velocity = ray.direction * speed;
        self.life = self.life.max(ray.length / speed);
    }
}
