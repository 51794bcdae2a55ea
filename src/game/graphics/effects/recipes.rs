//! What each effect looks like, as sprays about the origin at scale 1.

use bevy::prelude::*;

use super::spray::{Form, Spray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Muzzles: a flame, a fan of flames, a smoky cough, a rail's hoops, a cold mist and a shove of
    /// air.
    Flash,
    Volley,
    Lob,
    Lance,
    Mist,
    Shove,
    Sparks,
    /// Its scale is the blast's radius.
    Explosion,
    /// An explosion too high to reach the ground.
    AirBurst,
    /// An explosion that chills.
    IceBurst,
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
    Chill,
    Flame,
    Smoke,
    Mote,
}

/// One use of an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    pub effect: Effect,
    pub at: Vec3,
    /// A unit vector, or zero.
    pub direction: Vec3,
    pub tint: LinearRgba,
    pub scale: f32,
}

pub const FIRE: LinearRgba = LinearRgba::rgb(1.0, 0.62, 0.06);
pub const ICE: LinearRgba = LinearRgba::rgb(0.4, 0.92, 0.95);
pub const GREEN: LinearRgba = LinearRgba::rgb(0.35, 1.0, 0.1);
pub const VIOLET: LinearRgba = LinearRgba::rgb(0.75, 0.12, 1.0);
const EMBER: LinearRgba = LinearRgba::rgb(1.1, 0.2, 0.02);
const SOOT: LinearRgba = LinearRgba::rgb(0.05, 0.04, 0.06);
const ASH: LinearRgba = LinearRgba::rgb(0.3, 0.26, 0.27);
const STEAM: LinearRgba = LinearRgba::rgb(0.95, 0.93, 0.9);

impl Effect {
    /// Divides the distance at which a burst counts, so that a blast is not crowded out by nearer
    /// sparks.
    pub fn importance(self) -> f32 {
        match self {
            Self::Build | Self::Upgrade | Self::Sell | Self::Pulse => 20.0,
            Self::Explosion | Self::AirBurst | Self::IceBurst | Self::Lance => 5.0,
            Self::Death | Self::Warp => 2.5,
            Self::Flash | Self::Volley | Self::Lob | Self::Mist | Self::Shove => 1.5,
            Self::Sparks | Self::Aura | Self::Healing | Self::Shock => 1.0,
            Self::Chill | Self::Flame | Self::Smoke | Self::Mote => 0.5,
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
        }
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
        let light = |form, count, life| Spray::new(form, count, life).coloured(bright, bright);
        let star = |size: f32| light(Form::Star, 1, 0.1).sized(size, size * 0.7);
        let flares =
            |count, life, size: f32| light(Form::Flare, count, life).sized(size, size * 0.8);
        let sparks = |count, life| {
            light(Form::Spark, count, life)
                .sized(0.26, 0.13)
                .falling(9.0)
        };
        let puffs = |count, life, size: f32| {
            Spray::new(Form::Puff, count, life)
                .sized(size * 0.4, size)
                .coloured(STEAM, STEAM)
        };
        let fire = |count, life, size| {
            Spray {
                form: Form::Fireball,
                ..puffs(count, life, size)
            }
            .coloured(bright, EMBER)
        };
        let thrown = |form, count, size| {
            Spray::new(form, count, 0.95)
                .sized(size, size)
                .moving(up * 7.0, 5.0, 1.6)
                .falling(20.0)
        };
        let on_ground = |spray| Spray {
            origin: Vec3::NEG_Y * self.at.y / self.scale,
            ..spray
        };
        let ring = |life, size: f32| {
            on_ground(
                light(Form::Ring, 1, life)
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
        let embers = |count| {
            sparks(count, 0.6)
                .sized(0.12, 0.06)
                .moving(up * 3.0, 6.5, 3.0)
                .falling(4.0)
        };
        match self.effect {
            Effect::Flash => vec![flares(1, 0.075, 1.9).moving(ahead, 0.0, 0.0)],
            Effect::Volley => vec![
                flares(4, 0.11, 2.4)
                    .moving(ahead, 0.4, 0.0)
                    .spread(0.1, 0.1),
                puffs(4, 0.5, 0.8)
                    .moving(ahead * 7.0, 2.4, 6.0)
                    .falling(-2.0),
            ],
            Effect::Lob => vec![
                flares(2, 0.12, 2.5).moving(ahead, 0.2, 0.0),
                puffs(5, 0.8, 1.25)
                    .moving(ahead * 6.0, 2.6, 5.0)
                    .falling(-1.0),
            ],
            Effect::Lance => vec![
                star(2.8),
                light(Form::Hoop, 3, 0.45)
                    .sized(0.7, 2.0)
                    .moving(ahead * 24.0, 0.0, 7.0),
                sparks(7, 0.3).moving(ahead * 16.0, 4.0, 4.0),
            ],
            Effect::Mist => {
                vec![
                    puffs(3, 0.45, 0.85)
                        .coloured(tint, STEAM)
                        .moving(ahead * 8.0, 1.6, 5.0),
                ]
            }
            Effect::Shove => vec![
                light(Form::Hoop, 2, 0.28)
                    .sized(0.8, 2.0)
                    .moving(ahead * 12.0, 0.0, 7.0),
                puffs(4, 0.35, 0.5)
                    .moving(ahead * 3.0, 5.0, 7.0)
                    .spread(0.2, 0.3),
            ],
            Effect::Sparks => vec![
                star(1.35),
                sparks(4, 0.3).moving(ahead * -3.5 + up * 3.0, 6.5, 3.0),
            ],
            Effect::Explosion => vec![
                ring(0.35, 2.2),
                embers(12),
                fire(7, 0.5, 1.15)
                    .moving(up * 2.2, 4.6, 8.0)
                    .spread(0.1, 0.5)
                    .falling(-1.5),
                puffs(4, 0.9, 0.65)
                    .sized(0.1, 0.65)
                    .coloured(SOOT, ASH)
                    .moving(up * 2.6, 2.6, 4.0)
                    .spread(0.1, 0.4)
                    .falling(-0.8),
                star(1.8),
            ],
            Effect::AirBurst => vec![
                embers(8),
                fire(4, 0.28, 1.1).moving(Vec3::ZERO, 3.5, 8.0),
                puffs(3, 0.7, 0.8)
                    .sized(0.1, 0.8)
                    .coloured(SOOT, SOOT * 2.0)
                    .moving(Vec3::ZERO, 2.4, 5.0)
                    .falling(-0.4),
                star(2.4),
            ],
            Effect::IceBurst => vec![
                on_ground(
                    light(Form::Aura, 1, 0.5)
                        .sized(0.8, 2.0)
                        .coloured(tint, tint),
                ),
                on_ground(
                    Spray::new(Form::Icicle, 8, 0.7)
                        .sized(0.25, 0.8)
                        .coloured(STEAM, tint)
                        .moving(up, 0.8, 0.0)
                        .spread(0.6, 0.0),
                ),
            ],
            Effect::Death => vec![
                star(2.3),
                fire(3, 0.36, 1.35)
                    .coloured(bright, tint * 0.7)
                    .moving(up * 1.5, 4.0, 8.0)
                    .spread(0.1, 0.5),
                thrown(Form::Chunk, 7, 0.6).coloured(tint, tint * 0.5),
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
                light(Form::Ring, 3, 0.7)
                    .sized(2.9, 2.2)
                    .coloured(tint * 1.2, tint)
                    .moving(up * 10.0, 0.0, 3.0),
                sparks(14, 0.8)
                    .moving(up * 10.0, 0.6, 2.0)
                    .spread(1.1, 0.0)
                    .falling(0.0),
                light(Form::Star, 7, 1.0)
                    .sized(1.3, 0.6)
                    .coloured(FIRE * 1.6, FIRE)
                    .moving(up * 8.0, 2.0, 2.5)
                    .spread(0.9, 0.0),
            ],
            Effect::Sell => vec![
                dust(9),
                thrown(Form::Chunk, 8, 0.7).coloured(tint * 0.6, tint * 0.4),
                thrown(Form::Coin, 7, 0.7)
                    .coloured(FIRE, FIRE)
                    .moving(up * 12.0, 3.5, 1.2),
            ],
            Effect::Pulse => vec![ring(0.6, 2.0)],
            Effect::Aura => vec![on_ground(
                light(Form::Aura, 1, 0.7)
                    .sized(0.6, 2.0)
                    .coloured(tint * 0.8, tint * 0.8),
            )],
            Effect::Warp => vec![
                light(Form::Hoop, 1, 0.3)
                    .sized(0.3, 1.5)
                    .moving(ahead * 3.0, 0.0, 5.0),
                sparks(4, 0.35).moving(ahead * 6.0, 3.0, 4.0).falling(0.0),
            ],
            Effect::Healing => vec![
                light(Form::Cross, 4, 0.9)
                    .sized(0.45, 0.7)
                    .moving(up * 4.0, 2.0, 1.5)
                    .spread(0.7, 0.2),
            ],
            Effect::Shock => vec![light(Form::Bolt, 2, 0.16).sized(1.9, 2.1).spread(0.35, 0.6)],
            Effect::Chill => vec![
                light(Form::Star, 1, 0.6)
                    .sized(0.7, 0.4)
                    .moving(up * 0.9, 0.3, 1.0)
                    .spread(0.4, 0.5),
            ],
            Effect::Flame => vec![
                fire(1, 0.45, 0.75)
                    .moving(up * 1.2, 0.3, 0.0)
                    .spread(0.25, 0.3)
                    .falling(-5.0),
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
