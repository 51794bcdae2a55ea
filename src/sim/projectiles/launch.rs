//! One pull of a trigger: the fan of projectiles that leaves a muzzle.

use bevy::{
    ecs::{prelude::*, system::SystemParam},
    math::{Quat, Vec3},
};

use super::{Claim, Claims, Path, Pool, Shot};
use crate::sim::{
    Cast, Event, Gun, Layers, Portals, Source, Space, Stats, damage,
    enemies::Enemies,
    event::Events,
    rules::{Clock, Rng, Rules},
    ticks,
    turrets::Aim,
};

/// All that it takes to fire a gun.
#[derive(SystemParam)]
pub(in crate::sim) struct Launcher<'w> {
    pub rules: Res<'w, Rules>,
    pub clock: Res<'w, Clock>,
    pub space: Res<'w, Space>,
    pub portals: Res<'w, Portals>,
    pub enemies: Res<'w, Enemies>,
    pub claims: ResMut<'w, Claims>,
    pub chance: ResMut<'w, Rng>,
    pub stats: ResMut<'w, Stats>,
    pool: ResMut<'w, Pool>,
    events: ResMut<'w, Events>,
}

impl Launcher<'_> {
    /// Fires from the barrel's pivot, so that an enemy within the barrel's length is hit. `target` is given if it is lined up.
    pub fn shoot(
        &mut self,
        source: Source,
        gun: &mut Gun,
        from: Vec3,
        aim_point: Vec3,
        target: Option<Aim>,
    ) {
        /// Ticks past its time of flight for which a shot is still expected to land.
        const GRACE: u32 = 3;
        let def = self.rules.projectile(source);
        let muzzle = gun.muzzle();
        // The hero aims at a place, and a shot that passes it should rake the ground beyond.
        let levels = def.pierce > 0 || def.bounces > 0 || source == Source::Hero;
        self.stats
            .note_shot(source, self.clock.0, def.count, def.damage);
        self.events.push(Event::Fired {
            source,
            position: from,
            direction: muzzle,
        });
        for n in 0..def.count {
            let fan = if def.count > 1 {
                def.spread.to_radians() * (n as f32 / (def.count - 1) as f32 - 0.5)
            } else {
                0.0
            };
            let direction = if fan == 0.0 {
                muzzle
            } else {
                Quat::from_rotation_y(-fan) * muzzle
            };
            let (mut path, velocity) = Path::start(def, from, direction, aim_point, levels);
            if let Path::Boomerang {
                origin, out, bow, ..
            } = &mut path
            {
                // One that cannot last to the aim point turns where its life ends, so that it still touches the near side.
                if out.length() > def.reach() && self.space.is_clear(from, aim_point, Layers::WALL)
                {
                    *out = out.clamp_length_max(def.reach());
                }
                *bow = self.clearest_bow(*origin, *out, *bow);
            }
            let on_course = |aim: &Aim| {
                fan.abs() * from.distance(aim_point) <= aim.body.radius + def.splash + def.radius
            };
            let claim = target.filter(on_course).map(|aim| {
                let damage = damage::expected(source, &self.enemies.list[aim.place], &self.rules);
                self.claims.0[aim.place] += damage;
                Claim {
                    enemy: self.enemies.handle(aim.place),
                    damage,
                    until: self
                        .clock
                        .0
                        .saturating_add(ticks(aim.flight_time.into()))
                        .saturating_add(GRACE),
                }
            });
            self.pool.launch(Shot {
                source,
                position: from,
                previous: from,
                velocity,
                path,
                life: def.lifetime,
                claim,
                ..Shot::default()
            });
            self.events.push(Event::Shot {
                source,
                position: from,
                direction,
            });
        }
    }

    /// A boomerang bows out to the side where no wall is, and for a throw through a portal no more than lets it in.
    fn clearest_bow(&self, origin: Vec3, out: Vec3, bow: Vec3) -> Vec3 {
        const PIECES: u32 = 8;
        let first_wall = |from: Vec3, to: Vec3| {
            self.portals.cast(
                &self.rules.game().portals,
                &self.space,
                Cast::between(from, to),
                Layers::WALL,
            )
        };
        let is_clear = |bow: &Vec3| {
            let point = |piece: u32| Path::bowed(origin, out, *bow, piece as f32 / PIECES as f32);
            (0..PIECES)
                .find_map(|piece| first_wall(point(piece), point(piece + 1)))
                .is_none_or(|(_, link)| link.is_some())
        };
        let into_portal = first_wall(origin, origin + out).is_some_and(|(_, link)| link.is_some());
        let shares: &[f32] = if into_portal {
            &[1.0, -1.0, 0.5, -0.5, 0.0]
        } else {
            &[1.0, -1.0]
        };
        shares
            .iter()
            .map(|&share| bow * share)
            .find(is_clear)
            .unwrap_or(bow)
    }
}
