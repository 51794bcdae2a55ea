//! One pull of a trigger: the fan of projectiles that leaves a muzzle.

use bevy::math::Vec3;

use super::{Ballistics, Path, Quarry, Shot};
use crate::{
    config::{DT, ProjectileDef},
    sim::{
        Cast, Event, Layers, Payload, Source,
        damage::{Blow, Claim},
        geometry::Angle,
        rules::Rules,
        ticks,
        turrets::Aim,
        world::World,
    },
};

/// One firing of any weapon.
pub(in crate::sim) struct Discharge {
    pub payload: Payload,
    /// The barrel's pivot, so that an enemy within the barrel's length is hit.
    pub from: Vec3,
    /// The barrel's direction, recoil included.
    pub muzzle: Vec3,
    pub aim_point: Vec3,
    /// Given if the gun is lined up on its target.
    pub target: Option<Aim>,
    /// Whether it stands on a plot.
    pub is_raised: bool,
}

impl Discharge {
    /// Whether a straight shot levels out at the height of the aim point, to go on past it. The
    /// hero aims at a place, and a shot that passes it should rake the ground beyond.
    fn levels_out(&self) -> bool {
        self.payload.pierce > 0 || self.payload.bounces > 0 || self.payload.source == Source::Hero
    }
}

impl World {
    pub fn note_fired(&mut self, discharge: &Discharge, projectiles: u32) {
        let Payload { source, damage, .. } = discharge.payload;
        self.stats.note_shot(source, self.tick, projectiles, damage);
        self.events.push(Event::Fired {
            source,
            position: discharge.from,
            direction: discharge.muzzle,
        });
    }

    pub fn note_shot(&mut self, discharge: &Discharge, direction: Vec3) {
        self.events.push(Event::Shot {
            source: discharge.payload.source,
            position: discharge.from,
            direction,
        });
    }

    /// Notes the hit that a shot is expected to land.
    pub fn claim(&mut self, aim: &Aim, payload: &Payload, rules: &Rules) -> Claim {
        /// Ticks past its time of flight for which a shot is still expected to land.
        const GRACE: u32 = 3;
        let enemy = &self.enemies.list[aim.index];
        let blow = Blow::of_hit(payload, aim.approach, enemy, rules);
        self.claims.add(aim.index, enemy, blow, payload, rules);
        let due = self.tick.saturating_add(ticks(aim.flight_time.into()));
        Claim {
            enemy: self.enemies.handle(aim.index),
            blow,
            until: due.saturating_add(GRACE),
        }
    }
}

impl Shot {
    /// `direction` is that of this one of the fan.
    pub(super) fn leaving(def: &ProjectileDef, discharge: &Discharge, direction: Vec3) -> Self {
        let levels_out = discharge.levels_out() && def.homing == 0.0;
        let (path, velocity) = Path::start(
            def,
            discharge.from,
            direction,
            discharge.aim_point,
            levels_out,
        );
        Self {
            payload: discharge.payload.clone(),
            position: discharge.from,
            previous: discharge.from,
            velocity,
            path,
            ballistics: Ballistics {
                lifetime: def.lifetime,
                radius: def.radius,
                restitution: def.restitution,
                chain_range: def.chain_range,
                homing: def.homing,
                proximity: def.proximity,
                is_raised: discharge.is_raised,
                is_beam: false,
            },
            life: def.lifetime,
            ..Self::default()
        }
    }

    /// A straight shot that covers `range` in one tick.
    pub(in crate::sim) fn beam(discharge: &Discharge, range: f32, id: u64) -> Self {
        Self {
            id,
            payload: discharge.payload.clone(),
            position: discharge.from,
            velocity: discharge.muzzle * range / DT,
            path: if discharge.levels_out() {
                Path::Levelling(discharge.aim_point.y)
            } else {
                Path::Straight
            },
            ballistics: Ballistics {
                lifetime: DT,
                is_raised: discharge.is_raised,
                is_beam: true,
                ..Ballistics::default()
            },
            life: DT,
            ..Self::default()
        }
    }
}

pub(in crate::sim) fn fire_projectiles(
    def: &ProjectileDef,
    discharge: &Discharge,
    rules: &Rules,
    world: &mut World,
) {
    world.note_fired(discharge, def.count);
    let distance = discharge.from.distance(discharge.aim_point);
    let would_hit = |aim: &Aim, degrees: f32| {
        let miss = degrees.abs().to_radians() * distance;
        def.homing > 0.0 || miss <= aim.body.radius + def.radius + def.splash_on_a_miss()
    };
    // A fan of an even number has a gap in the middle, which must not be all that the target gets.
    let is_in_gap = |aim: Aim| {
        def.count.is_multiple_of(2) && !would_hit(&aim, def.fan_angle(def.count / 2, false))
    };
    let off_centre = discharge.target.is_some_and(is_in_gap);
    for index in 0..def.count {
        let degrees = def.fan_angle(index, off_centre);
        let direction = if degrees == 0.0 {
            discharge.muzzle
        } else {
            Angle::degrees(degrees).yaw(discharge.muzzle)
        };
        let mut shot = Shot::leaving(def, discharge, direction);
        if let Path::Boomerang {
            origin, out, bow, ..
        } = &mut shot.path
        {
            let obstacles = Layers::blocking(discharge.is_raised);
            // One that cannot last to the aim point turns where its life ends, so that it still
            // touches the near side of the target.
            if out.length() > def.reach()
                && world
                    .space
                    .is_clear(*origin, discharge.aim_point, obstacles)
            {
                *out = out.clamp_length_max(def.reach());
            }
            *bow = clearest_bow(*origin, *out, *bow, obstacles, rules, world);
        }
        if let Some(aim) = discharge.target.filter(|aim| would_hit(aim, degrees)) {
            let claim = world.claim(&aim, &discharge.payload, rules);
            shot.quarry =
                (def.homing > 0.0).then(|| Quarry::new(claim.enemy, aim.is_through_portal));
            shot.claim = Some(claim);
        }
        world.pool.launch(shot);
        world.note_shot(discharge, direction);
    }
}

/// A boomerang bows out to a side where no wall is, and where there is no room, by less.
fn clearest_bow(
    origin: Vec3,
    out: Vec3,
    bow: Vec3,
    obstacles: Layers,
    rules: &Rules,
    world: &World,
) -> Vec3 {
    const PIECES: u32 = 8;
    let first_wall = |from: Vec3, to: Vec3| {
        world.portals.cast(
            &rules.game().portals,
            &world.space,
            Cast::between(from, to),
            obstacles,
        )
    };
    // A portal is as bad as a wall, unless the throw is aimed into one.
    let is_for_portal =
        first_wall(origin, origin + out).is_some_and(|(_, portal)| portal.is_some());
    let is_clear = |bow: &Vec3| {
        let point = |piece: u32| Path::bowed(origin, out, *bow, piece as f32 / PIECES as f32);
        let met = (0..PIECES).find_map(|piece| first_wall(point(piece), point(piece + 1)));
        met.is_none_or(|(_, portal)| is_for_portal && portal.is_some())
    };
    let mut bows = [1.0, -1.0, 0.5, -0.5, 0.0]
        .into_iter()
        .map(|share| bow * share);
    bows.find(is_clear).unwrap_or(bow)
}
