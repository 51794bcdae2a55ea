//! The sphere scan, and the choice of a target among what it finds.

use std::{cmp::Ordering, sync::OnceLock};

use bevy::math::{Vec3, Vec3Swizzles};

use super::{Links, Sight, Target, Turret};
use crate::{
    config::{StatusKind, Targeting, Targets},
    sim::{
        Body, Cast, Layers, Payload, PortalColor, PortalLink, lift, rules::Rules, space::Shadow,
        world::World,
    },
};

/// Something that looks for enemies to fire at.
pub(in crate::sim) struct Scanner<'a> {
    pub sight: Sight<'a>,
    pub(super) payload: &'a Payload,
    mode: Targeting,
    targets: Targets,
    pub(super) avoids_overkill: bool,
    skips: &'a [StatusKind],
    /// It would lose its ramp by a change of target.
    keeps_target: bool,
    pub(super) links: &'a Links,
    pub(super) rules: &'a Rules,
    pub(super) world: &'a World,
}

/// Smaller is better: in range, then by the mode's score, then the older enemy, then seen directly.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Candidate {
    out_of_range: bool,
    score: f32,
    index: usize,
    via: Option<PortalColor>,
}

impl Candidate {
    fn rank(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// Room for the candidates of one scan, kept so that no scan allocates.
#[derive(Default)]
pub(in crate::sim) struct Shortlist(Vec<Candidate>);

impl<'a> Scanner<'a> {
    #[inline]
    pub fn turret(turret: &Turret, links: &'a Links, rules: &'a Rules, world: &'a World) -> Self {
        let profile = rules.modifiers.of(turret);
        let tier = &profile.def;
        Self {
            sight: Sight::turret(turret.cell, turret.elevation, tier, rules, world),
            payload: &profile.payload,
            mode: turret.targeting(tier),
            targets: tier.targets,
            avoids_overkill: tier.avoids_overkill(),
            skips: &profile.skips,
            keeps_target: tier.beam.as_ref().is_some_and(|beam| beam.ramp.is_some()),
            links,
            rules,
            world,
        }
    }

    pub fn hero(rules: &'a Rules, world: &'a World) -> Self {
        Self {
            sight: Sight::hero(rules, world),
            payload: &rules.modifiers.hero_payload,
            mode: Targeting::Nearest,
            targets: Targets::All,
            avoids_overkill: false,
            skips: &[],
            keeps_target: false,
            links: &[None, None],
            rules,
            world,
        }
    }

    pub(super) fn link(&self, via: Option<PortalColor>) -> Option<&'a PortalLink> {
        self.links[via? as usize].as_ref()
    }

    /// The direction in which a shot at a point gets there. A shell comes down as it went up.
    pub(super) fn approach(&self, point: Vec3, via: Option<&PortalLink>) -> Vec3 {
        let seen = via.map_or(point, |link| link.image(point));
        let direction = Cast::between(self.sight.eye, seen).direction;
        match (via, self.sight.shell) {
            (Some(link), _) => link.turn(direction),
            (None, None) => direction,
            (None, shell) => {
                super::barrel(direction.xz().normalize_or_zero(), direction, shell)
                    * Vec3::new(1.0, -1.0, 1.0)
            }
        }
    }

    /// Whether it would fire at an enemy at all.
    #[inline]
    pub fn wants(&self, index: usize, via: Option<&PortalLink>) -> bool {
        let enemy = &self.world.enemies.list[index];
        enemy.is_targetable()
            && self.targets.allows(enemy.flies())
            && self.has_use_for(index, || self.approach(enemy.position, via))
    }

    /// Whether a hit from a direction would do something to an enemy that is not done already.
    #[inline]
    pub fn has_use_for(&self, index: usize, direction: impl FnOnce() -> Vec3) -> bool {
        let enemy = &self.world.enemies.list[index];
        let claims = &self.world.claims;
        let has_or_will_get =
            |&status: &StatusKind| enemy.has_status(status) || claims.will_give(index, status);
        self.payload.affects(enemy, direction, self.rules)
            && !(self.avoids_overkill && claims.will_kill(index, enemy))
            && !self.skips.iter().any(has_or_will_get)
    }

    /// An enemy's score, unless the mode goes by distance.
    #[inline]
    fn merit(&self, index: usize) -> Option<f32> {
        let enemy = || &self.world.enemies.list[index];
        let strength = || (enemy().health + enemy().shield) as f32;
        match self.mode {
            Targeting::Nearest => None,
            Targeting::First => Some(enemy().remaining),
            Targeting::Last => Some(-enemy().remaining),
            Targeting::Strongest => Some(-strength()),
            Targeting::Weakest => Some(strength()),
        }
    }

    #[inline]
    fn rate(
        &self,
        index: usize,
        body: &Body,
        via: Option<&PortalLink>,
        merit: Option<f32>,
    ) -> Option<Candidate> {
        let (distance, in_range) = self.sight.reach(body, via)?;
        Some(Candidate {
            out_of_range: !in_range,
            score: merit.unwrap_or(distance),
            index,
            via: via.map(|link| link.color),
        })
    }

    fn target(&self, candidate: &Candidate, committed: bool) -> Target {
        Target {
            enemy: self.world.enemies.handle(candidate.index),
            via: candidate.via,
            fired_at: false,
            committed,
            held_since: None,
        }
    }

    /// Whether nothing stands between the gun and an enemy.
    #[inline]
    fn has_way_to(&self, candidate: &Candidate) -> bool {
        let body = self.world.enemies.list[candidate.index].body();
        let via = self.link(candidate.via);
        match self.sight.shell {
            // Such a shell comes down at one distance, so what counts is where the enemy will be.
            Some(shell) if shell.speed.is_some() => self
                .sight
                .has_way_to(&self.lead(candidate.index, None).body, None),
            _ => {
                self.sight.has_way_to(&body, via) && !self.is_screened(candidate.index, &body, via)
            }
        }
    }

    /// Keeps the current target unless another is clearly better. `shadow` is for an eye that never
    /// moves.
    pub fn choose(
        &self,
        current: Option<Target>,
        shadow: Option<&OnceLock<Shadow>>,
        list: &mut Shortlist,
    ) -> Option<Target> {
        let held = current.and_then(|mut target| Some((self.still_good(&mut target)?, target)));
        if let Some((rating, target)) = held
            && !rating.out_of_range
            && if target.fired_at {
                self.keeps_target
            } else {
                target.committed
            }
        {
            return Some(target);
        }
        let bar = held.map(|(rating, target)| {
            let share =
                self.rules.game().combat.retarget_margin * if target.fired_at { 1.0 } else { 2.0 };
            let goes_by_route = matches!(self.mode, Targeting::First | Targeting::Last);
            let scale = if goes_by_route {
                self.sight.range
            } else {
                rating.score.abs()
            };
            Candidate {
                score: rating.score - share * scale,
                index: 0,
                via: None,
                ..rating
            }
        });

        // The nearest enemy is usually very near, so that scan starts small and grows.
        let nearest = self.mode == Targeting::Nearest;
        let furthest = bar
            .filter(|bar| nearest && !bar.out_of_range)
            .map_or(f32::INFINITY, |bar| bar.score);
        let mut within = furthest.min(if nearest { 4.0 } else { f32::INFINITY });
        let best = loop {
            let best = self.best_within(within, bar, shadow, &mut list.0);
            if within >= furthest || best.is_some_and(|best| !best.out_of_range) {
                break best;
            }
            within = furthest.min(if within * 3.0 < self.sight.scan_range {
                within * 2.0
            } else {
                f32::INFINITY
            });
        };
        let dithers = held.is_some_and(|(rating, target)| !target.fired_at && !rating.out_of_range);
        best.map(|best| self.target(&best, dithers))
            .or(held.map(|(_, target)| target))
    }

    /// Other enemies in range and in sight, best first. Of a crowd it gives a thinning sample, so
    /// that trying them costs little.
    pub fn runners_up(
        &self,
        shadow: Option<&OnceLock<Shadow>>,
        list: &mut Shortlist,
    ) -> impl Iterator<Item = Target> {
        let in_range = Candidate {
            out_of_range: false,
            score: f32::INFINITY,
            index: 0,
            via: None,
        };
        self.best_within(f32::INFINITY, Some(in_range), shadow, &mut list.0);
        list.0.sort_unstable_by(Candidate::rank);
        let is_sampled = |nth: usize| nth < 4 || nth.is_power_of_two() || nth + 1 == list.0.len();
        let sample = list
            .0
            .iter()
            .enumerate()
            .filter(move |&(nth, other)| is_sampled(nth) && self.has_way_to(other));
        sample.map(|(_, other)| self.target(other, true))
    }

    #[inline]
    fn still_good(&self, target: &mut Target) -> Option<Candidate> {
        let index = self.world.enemies.find(&mut target.enemy)?;
        let via = self.link(target.via).filter(|_| self.sight.is_direct());
        if via.is_some() != target.via.is_some() {
            return None;
        }
        let body = self.world.enemies.list[index].body();
        let candidate = self.rate(index, &body, via, self.merit(index))?;
        (self.wants(index, via) && self.has_way_to(&candidate)).then_some(candidate)
    }

    /// The best enemy in sight that beats `bar`, among those whose centres are at most `within`
    /// away.
    fn best_within(
        &self,
        within: f32,
        bar: Option<Candidate>,
        shadow: Option<&OnceLock<Shadow>>,
        list: &mut Vec<Candidate>,
    ) -> Option<Candidate> {
        self.gather(within, bar, list);
        // Rays are the dear part, so they go to the best first, and in the open only one is cast.
        let best = list.iter().copied().min_by(Candidate::rank)?;
        if self.has_way_to(&best) {
            return Some(best);
        }
        if let Some(shadow) = shadow {
            let shadow =
                shadow.get_or_init(|| Shadow::new(&self.world.space, self.sight.eye.with_y(1.0)));
            list.retain(|candidate| {
                let body = self.world.enemies.list[candidate.index].body();
                candidate.via.is_some() || !self.sight.is_surely_hidden(&body, shadow)
            });
        }
        list.sort_unstable_by(Candidate::rank);
        list.iter()
            .copied()
            .find(|candidate| self.has_way_to(candidate))
    }

    /// The sphere scan itself, round the gun and round each portal's exit that it can look out of.
    #[inline]
    fn gather(&self, within: f32, bar: Option<Candidate>, list: &mut Vec<Candidate>) {
        let Sight {
            eye,
            range,
            mut scan_range,
            ..
        } = self.sight;
        // To beat a target in range, an enemy must be in range too and score better, which rules
        // most out cheaply.
        let to_beat = bar.filter(|bar| !bar.out_of_range).map(|bar| bar.score);
        if to_beat.is_some() && self.sight.is_direct() {
            scan_range = scan_range.min(range);
        }
        list.clear();
        let mut scan = |sphere: Body, via: Option<&PortalLink>| {
            self.world.space.scan(sphere, Layers::ENEMY, |index, body| {
                let merit = self.merit(index);
                if merit
                    .zip(to_beat)
                    .is_some_and(|(merit, to_beat)| merit > to_beat)
                {
                    return;
                }
                let Some(candidate) = self.rate(index, body, via, merit) else {
                    return;
                };
                if (within.is_infinite() || candidate.score <= within)
                    && bar.is_none_or(|bar| candidate < bar)
                    && self.wants(index, via)
                {
                    list.push(candidate);
                }
            });
        };
        scan(
            Body {
                centre: eye,
                radius: scan_range.min(within),
            },
            None,
        );
        for link in self
            .links
            .iter()
            .flatten()
            .filter(|_| self.sight.is_direct())
        {
            let to_mouth = link.entry.centre.distance(eye.xz()) - link.half_width;
            if link.entry.depth_of(eye.xz()) > 0.0 && to_mouth <= scan_range.min(within) {
                let radius = scan_range.min(within - to_mouth) + link.half_width + link.height;
                scan(
                    Body {
                        centre: lift(link.exit.centre, 0.0),
                        radius,
                    },
                    Some(link),
                );
            }
        }
    }

    /// Whether enemies that a straight shot cannot hurt stand in its way, more than it can pierce.
    #[inline]
    fn is_screened(&self, index: usize, body: &Body, via: Option<&PortalLink>) -> bool {
        self.world.enemies.any_can_be_invulnerable
            && self.count_screens(index, body, via) > self.payload.pierce
    }

    #[cold]
    fn count_screens(&self, target: usize, body: &Body, via: Option<&PortalLink>) -> u32 {
        let goes_round = self
            .sight
            .projectile
            .is_some_and(|shot| !shot.stops_at_first_enemy());
        if goes_round || self.payload.splash > 0.0 || self.payload.chain > 0 {
            return 0;
        }
        let line = Cast::between(
            self.sight.eye,
            via.map_or(body.centre, |link| link.image(body.centre)),
        );
        let to_mouth = via.and_then(|link| link.crossing(line));
        let first = Cast {
            length: to_mouth.unwrap_or(line.length),
            ..line
        };
        let second = via.map(|link| Cast::between(link.emerge(line.at(first.length)), body.centre));
        let mut screens = 0;
        for leg in [first].into_iter().chain(second) {
            let to_target = leg.meets(body).unwrap_or(leg.length);
            self.world.space.sweep(
                Cast {
                    length: to_target,
                    ..leg
                },
                Layers::ENEMY,
                |index, _, _| {
                    let enemy = &self.world.enemies.list[index];
                    let absorbs = self.payload.touches(enemy, self.rules)
                        && !self.payload.affects(enemy, || leg.direction, self.rules);
                    screens += u32::from(index != target && absorbs);
                },
            );
        }
        screens
    }
}
