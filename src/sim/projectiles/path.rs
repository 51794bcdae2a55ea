//! The shape of each kind of flight, with nothing in the way.

use std::f32::consts::PI;

use bevy::math::{Vec3, Vec3Swizzles, ops};
use serde::{Deserialize, Serialize};

use super::Shot;
use crate::{
    config::{GRAVITY, ProjectileDef, ProjectileKind},
    sim::PortalLink,
};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Path {
    #[default]
    Straight,
    /// Straight until it is at this height, and level from there.
    Levelling(f32),
    Arc,
    /// `legs` is how many it has flown, from 0 to 2.
    Boomerang {
        origin: Vec3,
        out: Vec3,
        bow: Vec3,
        legs: f32,
    },
}

/// The next piece of a flight that is near enough to straight.
pub(super) struct Piece {
    pub to: Vec3,
    pub seconds: f32,
}

impl Path {
    /// The path and first velocity of a shot that leaves `from` along `direction`, for an aim
    /// point.
    pub fn start(
        def: &ProjectileDef,
        from: Vec3,
        direction: Vec3,
        aim: Vec3,
        levels: bool,
    ) -> (Self, Vec3) {
        let to_aim = aim - from;
        let speed = def.speed.unwrap_or_default();
        match def.kind {
            ProjectileKind::Linear => (
                if levels {
                    Self::Levelling(aim.y)
                } else {
                    Self::Straight
                },
                direction * speed,
            ),
            ProjectileKind::Parabolic => (
                Self::Arc,
                direction
                    * def
                        .launch_speed(to_aim.xz().length(), -to_aim.y)
                        .unwrap_or_default(),
            ),
            ProjectileKind::Boomerang => {
                let bow = direction.cross(Vec3::Y).normalize_or(Vec3::X) * def.curve;
                (
                    Self::Boomerang {
                        origin: from,
                        out: direction * to_aim.length().max(0.1),
                        bow,
                        legs: 0.0,
                    },
                    direction * speed,
                )
            }
        }
    }

    /// Where a boomerang is after so many legs. The sine changes sign at the turn, so the way back
    /// takes the other side.
    pub fn bowed(origin: Vec3, out: Vec3, bow: Vec3, legs: f32) -> Vec3 {
        origin + out * (1.0 - (1.0 - legs).abs()) + bow * ops::sin(PI * legs)
    }
}

impl Shot {
    /// The piece that it would fly in at most `seconds`.
    #[inline]
    pub(super) fn next_piece(&self, seconds: f32) -> Piece {
        let straight = |seconds: f32| Piece {
            to: self.position + self.velocity * seconds,
            seconds,
        };
        match self.path {
            Path::Straight => straight(seconds),
            Path::Levelling(height) => {
                let until_level = (height - self.position.y) / self.velocity.y;
                straight(if until_level >= 0.0 {
                    seconds.min(until_level)
                } else {
                    seconds
                })
            }
            Path::Arc => Piece {
                to: straight(seconds).to - Vec3::Y * (GRAVITY * seconds * seconds / 2.0),
                seconds,
            },
            Path::Boomerang {
                origin,
                out,
                bow,
                legs,
            } => {
                const LONGEST: f32 = 0.125;
                let legs_a_second = self.velocity.length() / out.length();
                let flown = (seconds * legs_a_second)
                    .min(LONGEST)
                    .min(legs.floor() + 1.0 - legs);
                Piece {
                    to: Path::bowed(origin, out, bow, legs + flown),
                    seconds: flown / legs_a_second,
                }
            }
        }
    }

    /// Moves it to a point of that piece, `seconds` in. False when the flight has run its course.
    #[inline]
    pub(super) fn advance(&mut self, to: Vec3, seconds: f32) -> bool {
        self.position = to;
        match &mut self.path {
            Path::Straight => {}
            Path::Levelling(height) => {
                if (to.y - *height).abs() < 1e-4 {
                    self.velocity = self
                        .velocity
                        .with_y(0.0)
                        .try_normalize()
                        .map_or(self.velocity, |way| way * self.velocity.length());
                    self.path = Path::Straight;
                }
            }
            Path::Arc => self.velocity.y -= GRAVITY * seconds,
            Path::Boomerang { out, legs, .. } => {
                let leg_ends = legs.floor() + 1.0;
                *legs += seconds * self.velocity.length() / out.length();
                if *legs >= leg_ends - 1e-5 {
                    *legs = leg_ends;
                    self.velocity = -self.velocity;
                    self.struck.clear();
                }
                return *legs < 2.0;
            }
        }
        true
    }

    /// Whether an enemy that it hits does not stop it.
    pub(super) fn passes_enemies(&self) -> bool {
        matches!(self.path, Path::Boomerang { .. })
    }

    /// Whether it flies straight, and so can pierce and ricochet.
    pub(super) fn is_straight(&self) -> bool {
        matches!(self.path, Path::Straight | Path::Levelling(_))
    }

    /// Turns it off a surface, if its kind can bounce.
    pub(super) fn rebound(&mut self, normal: Vec3) -> bool {
        let kept = match self.path {
            Path::Straight | Path::Levelling(_) => 1.0,
            Path::Arc => self.ballistics.restitution,
            Path::Boomerang { .. } => return false,
        };
        self.velocity = self.velocity.reflect(normal) * kept;
        self.position += normal * 0.005;
        true
    }

    /// Takes it, and all the flight that is still to come, through a portal.
    pub(super) fn pass(&mut self, link: &PortalLink) {
        self.position = link.emerge(self.position);
        self.velocity = link.turn(self.velocity);
        if let Path::Boomerang {
            origin, out, bow, ..
        } = &mut self.path
        {
            *origin = link.carry(*origin);
            *out = link.turn(*out);
            *bow = link.turn(*bow);
        }
    }
}
