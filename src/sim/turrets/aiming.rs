//! Leading a target, and turning the head toward it at a limited rate.

use std::sync::OnceLock;

use bevy::math::{Vec3, Vec3Swizzles};

use super::{Scanner, Shortlist, Target, barrel, links_for_sight};
use crate::{
    config::{DT, Weapon},
    sim::{Body, PortalLink, lift, rules::Rules, space::Shadow, world::World},
};

/// Where a shot and its target will meet.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Aim {
    /// The target's body then, as the gun sees it: behind the entry, if it is seen in a portal.
    pub body: Body,
    pub flight_time: f32,
    /// The target's index in the list of enemies.
    pub index: usize,
    /// The direction in which the shot gets there. It is filled in when the gun fires.
    pub approach: Vec3,
    pub is_through_portal: bool,
    /// False if the target will be gone by then, or no shot can catch it.
    pub will_be_there: bool,
}

pub(in crate::sim) fn aim(rules: &Rules, world: &mut World) {
    let links = links_for_sight(rules, world);
    let mut turrets = std::mem::take(&mut world.turrets.list);
    let mut shortlist = std::mem::take(&mut world.scratch.shortlist);
    for turret in &mut turrets {
        let profile = rules.modifiers.of(turret);
        let tier = &profile.def;
        let held_fire = turret.gun.is_loaded();
        turret.gun.tick(&tier.recoil);
        turret.previous_facing = turret.facing;
        turret.aim = None;
        let can_aim = tier.weapon().is_some_and(Weapon::is_aimed) && !turret.is_stunned(world.tick);
        if !can_aim || world.space.enemies.is_empty() {
            turret.target = None;
            continue;
        }
        let scanner = Scanner::turret(turret, &links, rules, world);
        let chosen = scanner.choose_and_lead(
            turret.target,
            held_fire,
            Some(&turret.shadow),
            &mut shortlist,
        );
        turret.target = chosen.map(|(target, _)| target);
        let Some((_, aim)) = chosen else { continue };

        let to_aim = aim.body.centre - scanner.sight.eye;
        if let Some(bearing) = to_aim.xz().try_normalize() {
            turret.facing = profile
                .turn
                .rotate_towards(lift(turret.facing, 0.0), lift(bearing, 0.0))
                .xz();
        }
        turret.gun.barrel = barrel(turret.facing, to_aim, scanner.sight.projectile);
        turret.aim = Some(aim);
    }
    world.scratch.shortlist = shortlist;
    world.turrets.list = turrets;
}

impl Scanner<'_> {
    /// `held_fire` says that the gun is loaded and waiting. The best enemy may always be gone
    /// before a shot could get there, so such a gun takes the best that it can meet.
    #[inline]
    pub fn choose_and_lead(
        &self,
        current: Option<Target>,
        held_fire: bool,
        shadow: Option<&OnceLock<Shadow>>,
        list: &mut Shortlist,
    ) -> Option<(Target, Aim)> {
        let with_aim = |mut target: Target| {
            let index = self.world.enemies.find(&mut target.enemy)?;
            Some((target, self.lead(index, self.link(target.via))))
        };
        let chosen = with_aim(self.choose(current, shadow, list)?)?;
        let can_meet = |(target, aim): &(Target, Aim)| self.can_meet(aim, self.link(target.via));
        if !held_fire || can_meet(&chosen) {
            return Some(chosen);
        }
        self.runners_up(shadow, list)
            .filter_map(with_aim)
            .find(can_meet)
            .or(Some(chosen))
    }

    /// Whether the meeting will happen, in range and with nothing in the way.
    pub fn can_meet(&self, aim: &Aim, via: Option<&PortalLink>) -> bool {
        let centre = via.map_or(aim.body.centre, |link| link.carry(aim.body.centre));
        self.is_worth_a_shot(aim) && self.sight.covers(&Body { centre, ..aim.body }, via)
    }

    /// Whether the target will be there, and alive, when the shot is.
    #[inline]
    pub fn is_worth_a_shot(&self, aim: &Aim) -> bool {
        let enemy = &self.world.enemies.list[aim.index];
        let burns_to_death = || {
            let burnt = enemy.damage_to_come(aim.flight_time, self.rules, self.world.tick);
            burnt > 0.0 && self.world.claims.will_kill_with(aim.index, enemy, burnt)
        };
        aim.will_be_there
            && !(self.avoids_overkill && !enemy.applications().is_empty() && burns_to_death())
    }

    /// Solves for the meeting point by trying the time of flight to the last guess.
    #[inline]
    pub(super) fn lead(&self, index: usize, via: Option<&PortalLink>) -> Aim {
        const MOST_GUESSES: u32 = 8;
        const NEAR_ENOUGH: f32 = 0.05;
        let enemy = &self.world.enemies.list[index];
        let mut aim = Aim {
            body: Body {
                centre: via.map_or(enemy.position, |link| link.image(enemy.position)),
                radius: enemy.radius,
            },
            flight_time: 0.0,
            index,
            approach: Vec3::ZERO,
            is_through_portal: via.is_some(),
            will_be_there: true,
        };
        if self.sight.projectile.is_none() {
            return aim;
        }
        for _ in 0..MOST_GUESSES {
            let next = self.after(self.time_to(&aim), aim, via);
            let has_settled =
                next.body.centre.distance_squared(aim.body.centre) < NEAR_ENOUGH * NEAR_ENOUGH;
            aim = next;
            if has_settled {
                return aim;
            }
        }
        self.bisect(aim, via)
    }

    /// Seconds for a shot to get to where the target is expected.
    #[inline]
    fn time_to(&self, aim: &Aim) -> f32 {
        let offset = aim.body.centre - self.sight.eye;
        let time = self
            .sight
            .projectile
            .and_then(|shot| shot.flight_time(offset.xz().length(), -offset.y));
        time.unwrap_or(aim.flight_time)
    }

    /// The same aim, for a shot that takes so long.
    #[inline]
    fn after(&self, flight_time: f32, aim: Aim, via: Option<&PortalLink>) -> Aim {
        // A shot flies its first stretch in the tick that it is fired, after the enemies have
        // moved.
        let ahead = (flight_time - DT / 2.0).max(0.0);
        let forecast = self.world.enemies.list[aim.index].forecast(ahead, self.rules, self.world);
        let centre = via.map_or(forecast.position, |link| link.image(forecast.position));
        Aim {
            body: Body { centre, ..aim.body },
            flight_time,
            will_be_there: forecast.can_be_hit,
            ..aim
        }
    }

    /// Guesses swing about for an enemy that is nearly as fast as the shot, or that jumps. This
    /// finds the time at which the shot has just enough, and checks that the enemy is really there
    /// then.
    #[cold]
    fn bisect(&self, guess: Aim, via: Option<&PortalLink>) -> Aim {
        let at = |time: f32| self.after(time, guess, via);
        let is_long_enough = |time: f32| self.time_to(&at(time)) <= time;
        let longest = self.sight.projectile.map_or(0.0, |shot| shot.lifetime)
            * if via.is_some() { 2.0 } else { 1.0 };
        let first = self.time_to(&at(0.0)) / 8.0;
        let mut tries = std::iter::successors(Some(first.max(1e-3)), |time| Some(time * 1.25))
            .take_while(|&time| time < longest * 1.25);
        let Some(mut late) = tries.find(|&time| is_long_enough(time)) else {
            return Aim {
                will_be_there: false,
                ..guess
            };
        };
        let mut early = 0.0;
        for _ in 0..12 {
            let middle = (early + late) / 2.0;
            if is_long_enough(middle) {
                late = middle
            } else {
                early = middle
            }
        }
        let aim = at(late);
        let jumps_past =
            at(early).body.centre.distance(aim.body.centre) > aim.body.radius.max(0.25);
        Aim {
            will_be_there: aim.will_be_there && !jumps_past,
            ..aim
        }
    }
}
