//! Effects as sprays about the origin at scale 1: a look's, and those of the game's own moments.

use std::sync::Arc;

use bevy::prelude::*;

use super::spray::Spray;
use crate::config::{EffectDef, Look, Shape, SprayDef};
use crate::game::graphics::palette::linear;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// A part of a look.
    Look(Arc<EffectDef>),
    /// Its scale is the body's diameter.
    Death,
    Build,
    Upgrade,
    Sell,
    /// A ring of the burst's radius, for whatever reaches all round.
    Pulse,
    /// A quiet pulse, for what repeats.
    Aura,
    Warp,
    Healing,
    Shock,
    /// Coins that a turret has earned.
    Income,
    /// A cell that has changed.
    Rubble,
    /// Earth that a burrower throws up.
    Digging,
    Smoke,
    Mote,
}

/// One use of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Burst {
    pub effect: Effect,
    pub at: Vec3,
    /// A unit vector, or zero.
    pub direction: Vec3,
    pub tint: LinearRgba,
    pub scale: f32,
    /// The height of the ground under it.
    pub ground: f32,
}

pub const FIRE: LinearRgba = LinearRgba::rgb(1.0, 0.62, 0.06);
pub const GREEN: LinearRgba = LinearRgba::rgb(0.35, 1.0, 0.1);
pub const VIOLET: LinearRgba = LinearRgba::rgb(0.75, 0.12, 1.0);
const STEAM: LinearRgba = LinearRgba::rgb(0.95, 0.93, 0.9);

impl Effect {
    /// Divides the distance at which a burst counts, so that a blast is not crowded out by nearer
    /// sparks.
    pub fn importance(&self) -> f32 {
        match self {
            Self::Look(def) => def.importance,
            Self::Build | Self::Upgrade | Self::Sell | Self::Pulse => 20.0,
            Self::Income | Self::Rubble => 10.0,
            Self::Death | Self::Warp => 2.5,
            Self::Aura | Self::Healing | Self::Shock => 1.0,
            Self::Digging | Self::Smoke | Self::Mote => 0.5,
        }
    }
}

impl Burst {
    pub fn new(effect: Effect, at: Vec3, tint: LinearRgba) -> Self {
        Self {
            effect,
            at,
            direction: Vec3::ZERO,
            tint,
            scale: 1.0,
            ground: 0.0,
        }
    }

    /// A part of a look, in the part's own colour, or else the look's, or else `plain`.
    pub fn of_look(look: &Look, effect: &Arc<EffectDef>, at: Vec3, plain: LinearRgba) -> Self {
        // A tracer is pale so that it looks hot. Particles get their own white heart, so they take
        // a deeper shade of it.
        let deeper = |pale| LinearRgba::from_vec3(linear(pale).to_vec3().powf(2.0));
        let tint = effect.color.map(linear).or(look.color.map(deeper));
        Self::new(Effect::Look(effect.clone()), at, tint.unwrap_or(plain))
    }

    pub fn over(self, ground: f32) -> Self {
        Self { ground, ..self }
    }

    pub fn toward(self, direction: Vec3) -> Self {
        Self {
            direction: direction.normalize_or_zero(),
            ..self
        }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub fn sprays(&self) -> impl Iterator<Item = Spray> {
        self.recipe()
            .into_iter()
            .map(|spray| spray.placed(self.at, self.scale))
    }

    fn recipe(&self) -> Vec<Spray> {
        let ahead = self.direction;
        let up = Vec3::Y;
        let tint = self.tint;
        let bright = self.tint * 1.6;
        let light = |shape, count, life| Spray::new(shape, count, life).coloured(bright, bright);
        let star = |size: f32| light(Shape::Star, 1, 0.1).sized(size, size * 0.7);
        let sparks = |count, life| {
            light(Shape::Spark, count, life)
                .sized(0.26, 0.13)
                .falling(9.0)
        };
        let puffs = |count, life, size: f32| {
            Spray::new(Shape::Puff, count, life)
                .sized(size * 0.4, size)
                .coloured(STEAM, STEAM)
        };
        let thrown = |shape, count, size| {
            Spray::new(shape, count, 0.95)
                .sized(size, size)
                .moving(up * 7.0, 5.0, 1.6)
                .falling(20.0)
        };
        let on_ground = |spray| Spray {
            origin: Vec3::Y * (self.ground - self.at.y) / self.scale,
            ..spray
        };
        let ring = |life, size: f32| {
            on_ground(
                light(Shape::Ring, 1, life)
                    .sized(size * 0.25, size)
                    .coloured(tint * 1.2, tint),
            )
        };
        let dust = |count| {
            on_ground(
                puffs(count, 0.65, 1.15)
                    .moving(Vec3::ZERO, 7.0, 6.5)
                    .spread(0.9, 0.0)
                    .falling(-1.0),
            )
        };
        let coins = |count| {
            thrown(Shape::Coin, count, 0.7)
                .coloured(FIRE, FIRE)
                .moving(up * 12.0, 3.5, 1.2)
        };
        let from_def = |def: &SprayDef| {
            let [birth, death] =
                [def.start_color, def.end_color].map(|color| color.map_or(tint, linear));
            let spray = Spray::new(def.shape, def.count, def.seconds)
                .sized(def.size[0], def.size[1])
                .coloured(birth * def.brightness[0], death * def.brightness[1])
                .moving(ahead * def.forward + up * def.up, def.scatter, def.drag)
                .spread(def.radius, def.loft)
                .falling(def.gravity);
            if def.on_ground {
                on_ground(spray)
            } else {
                spray
            }
        };
        match &self.effect {
            Effect::Look(def) => def.sprays.iter().map(from_def).collect(),
            Effect::Death => vec![
                star(2.3),
                Spray {
                    shape: Shape::Fireball,
                    ..puffs(3, 0.36, 1.35)
                }
                .coloured(bright, tint * 0.7)
                .moving(up * 1.5, 4.0, 8.0)
                .spread(0.1, 0.5),
                thrown(Shape::Chunk, 7, 0.6).coloured(tint, tint * 0.5),
            ],
            Effect::Build => {
                vec![
                    ring(0.45, 4.6),
                    dust(12),
                    sparks(8, 0.45)
                        .moving(up * 7.0, 7.0, 3.0)
                        .spread(0.7, 0.2)
                        .falling(16.0),
                ]
            }
            Effect::Upgrade => vec![
                ring(0.5, 4.6),
                light(Shape::Ring, 3, 0.7)
                    .sized(2.9, 2.2)
                    .coloured(tint * 1.2, tint)
                    .moving(up * 10.0, 0.0, 3.0),
                sparks(14, 0.8)
                    .moving(up * 10.0, 0.6, 2.0)
                    .spread(1.1, 0.0)
                    .falling(0.0),
                light(Shape::Star, 7, 1.0)
                    .sized(1.3, 0.6)
                    .coloured(FIRE * 1.6, FIRE)
                    .moving(up * 8.0, 2.0, 2.5)
                    .spread(0.9, 0.0),
            ],
            Effect::Sell => vec![
                dust(9),
                thrown(Shape::Chunk, 8, 0.7).coloured(tint * 0.6, tint * 0.4),
                coins(7),
            ],
            Effect::Pulse => vec![ring(0.6, 2.0)],
            Effect::Aura => vec![on_ground(
                light(Shape::Aura, 1, 0.7)
                    .sized(0.6, 2.0)
                    .coloured(tint * 0.8, tint * 0.8),
            )],
            Effect::Warp => vec![
                light(Shape::Hoop, 1, 0.3)
                    .sized(0.3, 1.5)
                    .moving(ahead * 3.0, 0.0, 5.0),
                sparks(4, 0.35).moving(ahead * 6.0, 3.0, 4.0).falling(0.0),
            ],
            Effect::Healing => vec![
                light(Shape::Cross, 4, 0.9)
                    .sized(0.45, 0.7)
                    .moving(up * 4.0, 2.0, 1.5)
                    .spread(0.7, 0.2),
            ],
            Effect::Shock => vec![
                light(Shape::Bolt, 2, 0.16)
                    .sized(1.9, 2.1)
                    .spread(0.35, 0.6),
            ],
            Effect::Income => vec![ring(0.5, 3.5), coins(10)],
            Effect::Rubble => vec![
                ring(0.5, 4.0),
                dust(7),
                thrown(Shape::Chunk, 5, 0.6).coloured(STEAM * 0.5, STEAM * 0.3),
            ],
            Effect::Digging => vec![
                Spray::new(Shape::Chunk, 2, 0.5)
                    .sized(0.35, 0.3)
                    .coloured(tint, tint)
                    .moving(up * 4.5, 2.5, 1.0)
                    .falling(16.0),
            ],
            Effect::Smoke => {
                vec![
                    puffs(1, 0.5, 0.5)
                        .coloured(tint, tint * 0.8)
                        .moving(up * 0.4, 0.4, 1.0),
                ]
            }
            Effect::Mote => vec![
                sparks(1, 1.3)
                    .sized(0.22, 0.12)
                    .moving(ahead * 2.2, 0.25, 0.3)
                    .spread(0.9, 0.4)
                    .falling(-0.5),
            ],
        }
    }
}
