//! The muzzle ray, and pulling the trigger.

use bevy::{ecs::prelude::*, math::Vec3Swizzles};

use super::{Aim, Crowd, Scanner, Turret, Turrets};
use crate::{
    config::{TierDef, Trigger},
    sim::{Cast, Layers, projectiles::Launcher},
};

pub(in crate::sim) fn fire(mut turrets: ResMut<Turrets>, mut launcher: Launcher) {
    let links = &Crowd::links(&launcher.portals, &launcher.rules);
    let rules = Res::clone(&launcher.rules).into_inner();
    let space = Res::clone(&launcher.space).into_inner();
    for turret in &mut turrets.list {
        let Some(aim) = turret.aim else { continue };
        let tier = rules.tier(turret.kind, turret.tier);
        let via_portal = turret.target.is_some_and(|target| target.via.is_some());
        if via_portal
            || aim.body.centre.distance(turret.pivot(tier)) - aim.body.radius <= tier.range()
        {
            turret.engaged_ticks += 1;
            launcher.stats.of(turret.source()).engaged_ticks += 1;
        }
        if !turret.gun.is_loaded() {
            continue;
        }
        let scanner = Scanner::turret(turret.cell, tier, tier.targeting, space);
        let crowd = Crowd {
            enemies: &launcher.enemies,
            claims: &launcher.claims,
            links,
            retarget_margin: 0.0,
        };
        // A gun earlier in this very tick may have doomed the target.
        let Some(on_target) = scanner
            .wants(aim.place, crowd)
            .then(|| lined_up(turret, tier, &scanner, aim, crowd, &launcher))
            .flatten()
        else {
            continue;
        };
        if let Some(target) = &mut turret.target {
            target.fired_at |= on_target;
        }
        let source = turret.source();
        while turret.gun.is_loaded() {
            launcher.shoot(
                source,
                &mut turret.gun,
                scanner.eye,
                aim.body.centre,
                on_target.then_some(aim),
            );
            turret.gun.spend(tier.fire_interval);
            turret.gun.recoil.kick(&tier.recoil, &mut launcher.chance);
        }
    }
}

/// If the gun may fire: whether at its target, or else at another enemy on the ray.
fn lined_up(
    turret: &Turret,
    tier: &TierDef,
    scanner: &Scanner,
    aim: Aim,
    crowd: Crowd,
    launcher: &Launcher,
) -> Option<bool> {
    if !scanner.is_direct() {
        /// The sine of a tenth of a degree: about what `Quat::rotate_towards` resolves.
        const ON_BEARING: f32 = 0.002;
        let to_aim = aim.body.centre - scanner.eye;
        let forward = turret.gun.barrel.xz().normalize_or_zero();
        let distance = to_aim.xz().length();
        let on_bearing = forward.dot(to_aim.xz()) >= 0.0
            && forward.perp_dot(to_aim.xz()).abs() <= ON_BEARING * distance + 1e-3;
        return (on_bearing
            && distance <= scanner.range
            && scanner
                .projectile
                .launch_speed(distance, -to_aim.y)
                .is_some())
        .then_some(true);
    }

    let space = &*launcher.space;
    let portals = &launcher.rules.game().portals;
    let via = turret.target.and_then(|target| target.via);
    let mut ray = Cast::ray(scanner.eye, turret.gun.barrel, scanner.range);
    let mut body = aim.body;
    let mut entered = None;
    // The ray as far as the first wall and, if that is a portal, once more from the exit.
    loop {
        let meets_target = ray.meets(&body).filter(|_| via == entered);
        if meets_target.is_some_and(|distance| {
            space
                .cast(
                    Cast {
                        length: distance,
                        ..ray
                    },
                    Layers::WALL,
                )
                .is_none()
        }) {
            return Some(true);
        }
        let wall = launcher
            .portals
            .cast(portals, space, ray, Layers::WALL | Layers::GROUND);
        ray.length = wall.map_or(ray.length, |(hit, _)| hit.distance);
        let mut meets_another = false;
        if tier.trigger() == Trigger::Any {
            space.sweep(ray, Layers::ENEMY, |place, _, _| {
                meets_another |= place != aim.place && scanner.wants(place, crowd)
            });
        }
        if meets_another {
            return Some(false);
        }
        let link = wall?.1.filter(|_| entered.is_none())?;
        ray = Cast::ray(
            link.emerge(ray.at(ray.length)),
            link.turn(ray.direction),
            scanner.range,
        );
        entered = Some(link.color);
        body.centre = link.carry(body.centre);
    }
}
