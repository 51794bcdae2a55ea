//! Tracing a shell's flight in advance, so that a turret fires none that cannot get there.

use bevy::math::Vec3;

use super::{Discharge, Shot};
use crate::{
    config::ProjectileDef,
    sim::{Body, Cast, Layers, Payload, Space, turrets::Links},
};

/// Seconds. A chord of this length is at most 13 mm under the arc, so it errs toward hitting a
/// wall.
const PIECE: f32 = 0.1;

/// Whether a shell that leaves `from` along `barrel` would hit a body, or burst near enough to hurt
/// it.
pub(in crate::sim) fn shell_reaches(
    def: &ProjectileDef,
    from: Vec3,
    barrel: Vec3,
    is_raised: bool,
    target: Body,
    links: &Links,
    space: &Space,
) -> bool {
    let discharge = Discharge {
        payload: Payload::default(),
        from,
        muzzle: barrel,
        aim_point: target.centre,
        target: None,
        is_raised,
    };
    let mut shell = Shot::leaving(def, &discharge, barrel);
    let mut bounces = def.bounces;
    while shell.life > 1e-6 {
        let piece = shell.next_piece(PIECE.min(shell.life));
        let ray = Cast::between(shell.position, piece.to);
        let solid = space.cast(ray, shell.obstacles() | Layers::GROUND);
        let length = solid.map_or(ray.length, |hit| hit.distance);
        let sweep = Cast {
            length,
            radius: def.radius.max(def.proximity),
            ..ray
        };
        if sweep.meets(&target).is_some() {
            return true;
        }
        let seconds = if length < ray.length {
            piece.seconds * length / ray.length
        } else {
            piece.seconds
        };
        shell.advance(ray.at(length), seconds);
        shell.life -= seconds;
        match solid {
            Some(hit) if links.iter().flatten().any(|link| link.swallows(ray, &hit)) => {
                return false;
            }
            Some(_) if bounces == 0 => {
                let blast = Body {
                    centre: shell.position,
                    radius: def.splash,
                };
                return def.splash > 0.0 && blast.touches(&target);
            }
            Some(hit) => {
                bounces -= 1;
                shell.rebound(hit.normal);
            }
            None => {}
        }
    }
    false
}
