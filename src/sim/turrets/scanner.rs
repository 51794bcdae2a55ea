//! The sphere scan, and the choice of a target among what it finds, straight ahead or through a portal.

use std::sync::OnceLock;

use bevy::math::{Vec3, Vec3Swizzles};

use super::{Aim, Target};
use crate::{
    config::{Cell, HeroDef, Map, ProjectileDef, ProjectileKind, Targeting, Targets, TierDef},
    sim::{
        Body, Cast, Layers, PortalLink, Space, enemies::Enemies, lift, projectiles::Claims,
        space::Shadow,
    },
};

/// Something that looks for enemies to fire at.
pub(in crate::sim) struct Scanner<'a> {
    pub eye: Vec3,
    pub range: f32,
    pub projectile: &'a ProjectileDef,
    scan_range: f32,
    mode: Targeting,
    targets: Targets,
    avoids_overkill: bool,
    space: &'a Space,
}

/// The enemies to choose among, and the ways of seeing them.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Crowd<'a> {
    pub enemies: &'a Enemies,
    pub claims: &'a Claims,
    /// By the entry's colour.
    pub links: &'a [Option<PortalLink>; 2],
    pub retarget_margin: f32,
}

/// Smaller is better: in range, then by the mode's score, then the older enemy, then seen directly.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Candidate {
    out_of_range: bool,
    score: f32,
    place: usize,
    via: Option<usize>,
}

impl Candidate {
    fn rank(&self, other: &Self) -> std::cmp::Ordering {
        self.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal)
    }

    fn target(&self, crowd: Crowd, committed: bool) -> Target {
        let via = self.via.map(|color| crate::sim::PortalColor::ALL[color]);
        Target {
            enemy: crowd.enemies.handle(self.place),
            via,
            fired_at: false,
            committed,
        }
    }
}

/// Room for the candidates of one scan, kept so that no scan allocates.
#[derive(Default)]
pub(in crate::sim) struct Shortlist(Vec<Candidate>);

impl<'a> Scanner<'a> {
    pub fn turret(cell: Cell, tier: &'a TierDef, mode: Targeting, space: &'a Space) -> Self {
        let &TierDef {
            scan_range,
            targets,
            ref projectile,
            ..
        } = tier;
        let eye = lift(Map::centre(cell), tier.muzzle_height);
        Self {
            eye,
            range: tier.range(),
            projectile,
            scan_range,
            mode,
            targets,
            avoids_overkill: tier.avoids_overkill(),
            space,
        }
    }

    pub fn hero(feet: Vec3, def: &'a HeroDef, space: &'a Space) -> Self {
        let eye = feet.with_y(def.muzzle_height);
        let range = def.fire_range.min(def.projectile.reach());
        let projectile = &def.projectile;
        Self {
            eye,
            range,
            projectile,
            scan_range: range,
            mode: Targeting::Nearest,
            targets: Targets::All,
            avoids_overkill: false,
            space,
        }
    }

    pub fn is_direct(&self) -> bool {
        self.projectile.kind != ProjectileKind::Parabolic
    }

    /// Whether it would fire at an enemy at all.
    #[inline]
    pub fn wants(&self, place: usize, crowd: Crowd) -> bool {
        let enemy = || &crowd.enemies.list[place];
        (self.targets == Targets::All || self.targets.includes(enemy().flies()))
            && !(self.avoids_overkill && crowd.claims.will_kill(place, enemy()))
    }

    pub fn covers(&self, point: Vec3, via: Option<&PortalLink>) -> bool {
        let body = Body {
            centre: point,
            radius: 0.0,
        };
        (via.is_none() || self.is_direct())
            && self.reach(&body, via).is_some_and(|(_, in_range)| in_range)
            && self.sees(point, via)
    }

    /// The distance to a body that the scan finds, and whether it is in range to fire at. Walls are not yet considered.
    #[inline]
    fn reach(&self, body: &Body, via: Option<&PortalLink>) -> Option<(f32, bool)> {
        let Some(link) = via else {
            let offset = body.centre - self.eye;
            let distance = body.centre.distance(self.eye);
            let in_range = if self.is_direct() {
                distance - body.radius <= self.range
            } else {
                let along_ground = offset.xz().length();
                self.projectile.launch_speed(along_ground, -offset.y)?;
                along_ground <= self.range
            };
            return (distance - body.radius <= self.scan_range).then_some((distance, in_range));
        };
        // Both ranges start again at the exit.
        let sight = Cast::between(self.eye, link.image(body.centre));
        let to_mouth = link.crossing(sight)?;
        let longer_leg = to_mouth.max(sight.length - to_mouth - body.radius);
        (longer_leg <= self.scan_range).then_some((sight.length, longer_leg <= self.range))
    }

    fn sees(&self, point: Vec3, via: Option<&PortalLink>) -> bool {
        let Some(link) = via else {
            return !self.is_direct() || self.space.is_clear(self.eye, point, Layers::WALL);
        };
        let sight = Cast::between(self.eye, link.image(point));
        self.space.cast(sight, Layers::WALL).is_some_and(|hit| {
            link.swallows(sight, &hit)
                && self
                    .space
                    .is_clear(link.emerge(sight.at(hit.distance)), point, Layers::WALL)
        })
    }

    /// An enemy's score, unless the mode goes by distance.
    #[inline]
    fn merit(&self, place: usize, crowd: Crowd) -> Option<f32> {
        let enemy = || &crowd.enemies.list[place];
        match self.mode {
            Targeting::Nearest => None,
            Targeting::First => Some(enemy().remaining),
            Targeting::Last => Some(-enemy().remaining),
            Targeting::Strongest => Some(-(enemy().health + enemy().shield)),
            Targeting::Weakest => Some(enemy().health + enemy().shield),
        }
    }

    #[inline]
    fn rate(
        &self,
        place: usize,
        body: &Body,
        via: Option<&PortalLink>,
        merit: Option<f32>,
    ) -> Option<Candidate> {
        let (distance, in_range) = self.reach(body, via)?;
        Some(Candidate {
            out_of_range: !in_range,
            score: merit.unwrap_or(distance),
            place,
            via: via.map(|link| link.color as usize),
        })
    }

    /// Keeps the current target unless another is clearly better. `shadow` is for an eye that never moves.
    pub fn choose(
        &self,
        current: Option<Target>,
        crowd: Crowd,
        shadow: Option<&OnceLock<Shadow>>,
        list: &mut Shortlist,
    ) -> Option<Target> {
        let held =
            current.and_then(|mut target| Some((self.still_good(&mut target, crowd)?, target)));
        if let Some((_, target)) =
            held.filter(|(held, target)| target.committed && !target.fired_at && !held.out_of_range)
        {
            return Some(target);
        }
        let bar = held.map(|(held, target)| {
            let share = crowd.retarget_margin * if target.fired_at { 1.0 } else { 2.0 };
            let scale = if matches!(self.mode, Targeting::First | Targeting::Last) {
                self.range
            } else {
                held.score.abs()
            };
            Candidate {
                score: held.score - share * scale,
                place: 0,
                via: None,
                ..held
            }
        });

        // The nearest enemy is usually very near, so that scan starts small and grows.
        let nearest = self.mode == Targeting::Nearest;
        let furthest = bar
            .filter(|bar| nearest && !bar.out_of_range)
            .map_or(f32::INFINITY, |bar| bar.score);
        let mut within = furthest.min(if nearest { 4.0 } else { f32::INFINITY });
        let best = loop {
            let best = self.best_within(within, bar, crowd, shadow, &mut list.0);
            if within >= furthest || best.is_some_and(|best| !best.out_of_range) {
                break best;
            }
            within = furthest.min(if within * 3.0 < self.scan_range {
                within * 2.0
            } else {
                f32::INFINITY
            });
        };
        let dithers = held.is_some_and(|(held, target)| !target.fired_at && !held.out_of_range);
        best.map(|best| best.target(crowd, dithers))
            .or(held.map(|held| held.1))
    }

    /// Other enemies in range and in sight, best first. Of a crowd it gives a thinning sample, so that trying them costs little.
    pub fn runners_up(
        &self,
        crowd: Crowd,
        shadow: &OnceLock<Shadow>,
        list: &mut Shortlist,
    ) -> impl Iterator<Item = Target> {
        let in_range = Candidate {
            out_of_range: false,
            score: f32::INFINITY,
            place: 0,
            via: None,
        };
        self.best_within(
            f32::INFINITY,
            Some(in_range),
            crowd,
            Some(shadow),
            &mut list.0,
        );
        list.0.sort_unstable_by(Candidate::rank);
        let sample = list
            .0
            .iter()
            .enumerate()
            .filter(|&(n, _)| n < 4 || n.is_power_of_two() || n + 1 == list.0.len());
        sample
            .map(move |(_, other)| other.target(crowd, true))
            .filter(move |&target| self.still_good(&mut { target }, crowd).is_some())
    }

    /// Whether the place where a shot would meet its target is in range and in sight.
    pub fn can_meet(&self, aim: &Aim, target: Target, crowd: Crowd) -> bool {
        let via = target
            .via
            .and_then(|color| crowd.links[color as usize].as_ref());
        let body = Body {
            centre: via.map_or(aim.body.centre, |link| link.carry(aim.body.centre)),
            ..aim.body
        };
        self.reach(&body, via).is_some_and(|(_, in_range)| in_range) && self.sees(body.centre, via)
    }

    fn still_good(&self, target: &mut Target, crowd: Crowd) -> Option<Candidate> {
        let place = crowd.enemies.find(&mut target.enemy)?;
        let via = match target.via {
            Some(color) => Some(
                crowd.links[color as usize]
                    .as_ref()
                    .filter(|_| self.is_direct())?,
            ),
            None => None,
        };
        let body = crowd.enemies.list[place].body();
        self.rate(place, &body, via, self.merit(place, crowd))
            .filter(|_| self.wants(place, crowd) && self.sees(body.centre, via))
    }

    /// The best enemy in sight that beats `bar`, among those whose centres are at most `within` away.
    fn best_within(
        &self,
        within: f32,
        bar: Option<Candidate>,
        crowd: Crowd,
        shadow: Option<&OnceLock<Shadow>>,
        list: &mut Vec<Candidate>,
    ) -> Option<Candidate> {
        list.clear();
        // To beat a target in range, an enemy must be in range too and score better, which rules most out cheaply.
        let to_beat = bar.filter(|bar| !bar.out_of_range).map(|bar| bar.score);
        let scan_range = if to_beat.is_some() && self.is_direct() {
            self.scan_range.min(self.range)
        } else {
            self.scan_range
        };
        let mut gather = |sphere: Body, via: Option<&PortalLink>| {
            self.space.scan(sphere, Layers::ENEMY, |place, body| {
                let merit = self.merit(place, crowd);
                if merit
                    .zip(to_beat)
                    .is_some_and(|(merit, to_beat)| merit > to_beat)
                {
                    return;
                }
                let Some(candidate) = self.rate(place, body, via, merit) else {
                    return;
                };
                if (within.is_infinite() || candidate.score <= within)
                    && bar.is_none_or(|bar| candidate < bar)
                    && self.wants(place, crowd)
                {
                    list.push(candidate);
                }
            });
        };
        gather(
            Body {
                centre: self.eye,
                radius: scan_range.min(within),
            },
            None,
        );
        for link in crowd
            .links
            .iter()
            .flatten()
            .filter(|link| self.is_direct() && link.entry.depth_of(self.eye.xz()) > 0.0)
        {
            let to_mouth = link.entry.centre.distance(self.eye.xz()) - link.half_width;
            if to_mouth <= scan_range.min(within) {
                let radius = scan_range.min(within - to_mouth) + link.half_width + link.height;
                gather(
                    Body {
                        centre: lift(link.exit.centre, 0.0),
                        radius,
                    },
                    Some(link),
                );
            }
        }

        // Rays are the dear part, so they go to the best first, and in the open only one is cast.
        let position = |candidate: &Candidate| crowd.enemies.list[candidate.place].position;
        let in_sight = |candidate: &Candidate| {
            self.sees(
                position(candidate),
                candidate.via.and_then(|color| crowd.links[color].as_ref()),
            )
        };
        let best = list.iter().copied().min_by(Candidate::rank)?;
        if in_sight(&best) {
            return Some(best);
        }
        if let Some(shadow) = shadow
            .map(|shadow| shadow.get_or_init(|| Shadow::new(self.space, self.eye.with_y(1.0))))
        {
            list.retain(|candidate| {
                candidate.via.is_some() || !shadow.surely_hides(self.eye, position(candidate))
            });
        }
        list.sort_unstable_by(Candidate::rank);
        list.iter().copied().find(in_sight)
    }
}
