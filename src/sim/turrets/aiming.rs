//! Leading a target, and turning the head toward it at a limited rate.

use bevy::{
    ecs::prelude::*,
    math::{Quat, Vec2, Vec3, Vec3Swizzles, ops},
};

use super::{Crowd, Scanner, Shortlist, Target, Turrets};
use crate::{
    config::{DT, ProjectileDef, ProjectileKind},
    sim::{
        Body, PortalColor, Portals, Routes, Space,
        enemies::Enemies,
        lift,
        projectiles::Claims,
        rules::{Clock, Rules},
    },
};

/// Where a shot and its target will meet.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Aim {
    /// The target's body then, as the gun sees it: behind the entry, if it is seen in a portal.
    pub body: Body,
    pub flight_time: f32,
    /// The target's place in the list of enemies.
    pub place: usize,
}

impl<'a> Crowd<'a> {
    pub fn links(portals: &Portals, rules: &Rules) -> [Option<crate::sim::PortalLink>; 2] {
        PortalColor::ALL.map(|color| portals.link(color, &rules.game().portals))
    }
}

pub(in crate::sim) fn aim(
    (rules, clock, space, routes): (Res<Rules>, Res<Clock>, Res<Space>, Res<Routes>),
    (enemies, claims, portals): (Res<Enemies>, Res<Claims>, Res<Portals>),
    mut turrets: ResMut<Turrets>,
    mut shortlist: Local<Shortlist>,
) {
    let rules = &*rules;
    let space = &*space;
    let routes = &*routes;
    let links = &Crowd::links(&portals, rules);
    let crowd = Crowd {
        enemies: &enemies,
        claims: &claims,
        links,
        retarget_margin: rules.game().combat.retarget_margin,
    };
    for turret in &mut turrets.list {
        let tier = rules.tier(turret.kind, turret.tier);
        let held_fire = turret.gun.is_loaded();
        turret.gun.tick(&tier.recoil);
        turret.previous_head = turret.head;
        turret.aim = None;
        if clock.0 < turret.stunned_until || space.enemies.is_empty() {
            turret.target = None;
            continue;
        }
        let scanner = Scanner::turret(turret.cell, tier, turret.targeting(tier), space);
        turret.target = scanner.choose(turret.target, crowd, Some(&turret.shadow), &mut shortlist);
        turret.aim = turret
            .target
            .and_then(|target| lead(&scanner, target, crowd, routes));
        // The head of a column may always be gone before a slow shot could get there, and the gun would never fire.
        if held_fire
            && turret
                .target
                .zip(turret.aim)
                .is_some_and(|(target, aim)| !scanner.can_meet(&aim, target, crowd))
        {
            let mut others = scanner.runners_up(crowd, &turret.shadow, &mut shortlist);
            let meeting = |other| {
                Some((
                    other,
                    lead(&scanner, other, crowd, routes)
                        .filter(|aim| scanner.can_meet(aim, other, crowd))?,
                ))
            };
            if let Some((other, aim)) = others.find_map(meeting) {
                turret.target = Some(other);
                turret.aim = Some(aim);
            }
        }
        let Some(aim) = turret.aim else { continue };

        let to_aim = aim.body.centre - scanner.eye;
        if let Some(bearing) = to_aim.xz().try_normalize() {
            turret.head = turret
                .head
                .rotate_towards(yaw_toward(bearing), tier.turn_speed.to_radians() * DT)
                .normalize();
        }
        turret.gun.barrel = barrel((turret.head * Vec3::NEG_Z).xz(), to_aim, &tier.projectile);
    }
}

/// Solves for the meeting point by trying the time of flight to the last guess.
#[inline]
pub(in crate::sim) fn lead(
    scanner: &Scanner,
    mut target: Target,
    crowd: Crowd,
    routes: &Routes,
) -> Option<Aim> {
    const MOST_GUESSES: u32 = 8;
    const NEAR_ENOUGH: f32 = 0.05;
    let place = crowd.enemies.find(&mut target.enemy)?;
    let enemy = &crowd.enemies.list[place];
    let link = target
        .via
        .and_then(|color| crowd.links[color as usize].as_ref());
    let seen = |point: Vec3| link.map_or(point, |link| link.image(point));
    let mut centre = seen(enemy.position);
    let mut flight_time = 0.0;
    for _ in 0..MOST_GUESSES {
        let offset = centre - scanner.eye;
        flight_time = scanner
            .projectile
            .flight_time(offset.xz().length(), -offset.y)
            .unwrap_or(flight_time);
        // A shot flies its first stretch in the tick that it is fired, after the enemies have moved.
        let next = seen(enemy.position_after((flight_time - DT / 2.0).max(0.0), routes));
        if std::mem::replace(&mut centre, next).distance_squared(next) < NEAR_ENOUGH * NEAR_ENOUGH {
            break;
        }
    }
    Some(Aim {
        body: Body {
            centre,
            radius: enemy.radius,
        },
        flight_time,
        place,
    })
}

/// The yaw that turns −Z to a direction `(x, z)`, by the half-angle formulas.
#[inline]
pub(super) fn yaw_toward(direction: Vec2) -> Quat {
    let sin = -direction.x;
    let cos = -direction.y;
    let half = if cos >= 0.0 {
        Vec2::new(sin, 1.0 + cos)
    } else {
        Vec2::new(1.0 - cos, sin)
    }
    .normalize();
    Quat::from_xyzw(0.0, half.x, 0.0, half.y)
}

/// A barrel that yaws to `forward`, and pitches to the aim point or to a shell's elevation.
#[inline]
pub(in crate::sim) fn barrel(forward: Vec2, to_aim: Vec3, projectile: &ProjectileDef) -> Vec3 {
    let (up, along) = match projectile.kind {
        ProjectileKind::Parabolic => ops::sin_cos(projectile.angle.to_radians()),
        ProjectileKind::Linear | ProjectileKind::Boomerang => (to_aim.y, to_aim.xz().length()),
    };
    lift(forward * along, up).normalize_or(lift(forward, 0.0))
}
