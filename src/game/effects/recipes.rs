//! What each effect looks like, as sprays about the origin at scale 1.

use bevy::prelude::*;

use super::spray::{Form, Spray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Muzzles: a flame, a fan of flames, a smoky cough, a rail's hoops, a cold mist and a shove of air.
    Flash,
    Volley,
    Lob,
    Lance,
    Mist,
    Shove,
    Sparks,
    /// Its scale is the blast's radius.
    Explosion,
    /// An explosion that chills.
    IceBurst,
    /// Its scale is the body's diameter.
    Death,
    Dust,
    Upgrade,
    /// A ring of the burst's radius, for whatever reaches all round.
    Pulse,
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
pub const ICE: LinearRgba = LinearRgba::rgb(0.55, 1.0, 0.95);
pub const GREEN: LinearRgba = LinearRgba::rgb(0.35, 1.0, 0.1);
pub const VIOLET: LinearRgba = LinearRgba::rgb(0.75, 0.12, 1.0);
const WHITE_HOT: LinearRgba = LinearRgba::rgb(2.6, 2.2, 1.2);
const EMBER: LinearRgba = LinearRgba::rgb(1.3, 0.3, 0.03);
const SOOT: LinearRgba = LinearRgba::rgb(0.09, 0.08, 0.1);
const ASH: LinearRgba = LinearRgba::rgb(0.34, 0.32, 0.35);
const STEAM: LinearRgba = LinearRgba::rgb(0.85, 0.85, 0.85);

impl Effect {
    /// Divides the distance at which a burst counts, so that a blast is not crowded out by nearer sparks.
    pub fn importance(self) -> f32 {
        match self {
            Self::Dust | Self::Upgrade | Self::Pulse => 20.0,
            Self::Explosion | Self::IceBurst | Self::Lance => 5.0,
            Self::Death | Self::Warp => 2.5,
            Self::Flash | Self::Volley | Self::Lob | Self::Mist | Self::Shove => 1.5,
            Self::Sparks | Self::Healing | Self::Shock => 1.0,
            Self::Chill | Self::Flame | Self::Smoke | Self::Mote => 0.5,
        }
    }
}

impl Burst {
    pub fn new(effect: Effect, at: Vec3, tint: LinearRgba) -> Self {
        Self { effect, at, direction: Vec3::ZERO, tint, scale: 1.0 }
    }

    pub fn toward(self, direction: Vec3) -> Self {
        Self { direction: direction.normalize_or_zero(), ..self }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub fn sprays(&self) -> impl Iterator<Item = Spray> {
        self.recipe().into_iter().map(|spray| spray.placed(self.at, self.scale))
    }

    fn recipe(&self) -> Vec<Spray> {
        let (ahead, up, tint, bright) = (self.direction, Vec3::Y, self.tint, self.tint * 1.9);
        let light = |form, count, life| Spray::new(form, count, life).coloured(bright, bright);
        let star = |size: f32| light(Form::Star, 1, 0.09).sized(size, size * 0.7);
        let sparks = |count, life| light(Form::Spark, count, life).sized(0.2, 0.1).falling(9.0);
        let puffs = |count, life, size: f32| Spray::new(Form::Puff, count, life).sized(size * 0.45, size).coloured(STEAM, STEAM);
        let chunks = |count, size| Spray::new(Form::Chunk, count, 0.9).sized(size, size).moving(up * 5.0, 5.0, 2.0).falling(16.0);
        let on_ground = |spray| Spray { origin: Vec3::NEG_Y * self.at.y / self.scale, ..spray };
        let ring = |life, size: f32| on_ground(light(Form::Ring, 1, life).sized(size * 0.25, size));
        match self.effect {
            Effect::Flash => vec![light(Form::Flare, 1, 0.07).sized(1.3, 1.0).moving(ahead, 0.0, 0.0)],
            Effect::Volley => vec![
                light(Form::Flare, 5, 0.1).sized(1.7, 1.4).moving(ahead, 0.4, 0.0).spread(0.1, 0.1),
                puffs(4, 0.45, 0.6).moving(ahead * 7.0, 2.2, 6.0).falling(-2.0),
            ],
            Effect::Lob => vec![
                light(Form::Flare, 3, 0.1).sized(1.7, 1.2).moving(ahead, 0.2, 0.0),
                puffs(6, 0.7, 0.9).coloured(WHITE_HOT, STEAM).moving(ahead * 6.0, 2.0, 5.0).falling(-1.0),
            ],
            Effect::Lance => vec![
                star(2.2),
                light(Form::Hoop, 3, 0.4).sized(0.5, 1.5).moving(ahead * 20.0, 0.0, 7.0),
                sparks(7, 0.3).moving(ahead * 16.0, 4.0, 4.0),
            ],
            Effect::Mist => vec![puffs(3, 0.45, 0.65).coloured(bright, STEAM).moving(ahead * 8.0, 1.6, 5.0)],
            Effect::Shove => vec![
                light(Form::Hoop, 2, 0.25).sized(0.7, 1.6).moving(ahead * 12.0, 0.0, 7.0),
                puffs(4, 0.35, 0.32).moving(ahead * 3.0, 4.0, 7.0).spread(0.2, 0.3),
            ],
            Effect::Sparks => vec![star(1.2), sparks(4, 0.28).moving(ahead * -3.0 + up * 2.5, 6.0, 3.0)],
            Effect::Explosion => vec![
                star(1.7),
                ring(0.35, 2.1),
                sparks(12, 0.55).sized(0.085, 0.04).moving(up * 2.5, 5.5, 3.0).falling(4.0),
                puffs(9, 0.42, 0.75).coloured(WHITE_HOT, bright * 0.5 + EMBER * 0.45).moving(up * 1.6, 4.5, 8.0).spread(0.1, 0.6),
                puffs(6, 1.0, 0.5)
                    .sized(0.05, 0.55)
                    .coloured(EMBER, ASH)
                    .moving(up * 3.0, 2.0, 4.0)
                    .spread(0.15, 0.5)
                    .falling(-0.7),
            ],
            Effect::IceBurst => {
                vec![ring(0.4, 2.1), puffs(7, 0.45, 0.34).coloured(bright, STEAM).moving(Vec3::ZERO, 5.5, 7.0).spread(0.1, 0.15)]
            }
            Effect::Death => vec![
                star(2.0),
                puffs(4, 0.35, 0.7).coloured(bright + LinearRgba::rgb(0.4, 0.4, 0.6), tint).moving(up, 3.5, 7.0),
                chunks(6, 0.38).coloured(tint, tint * 0.55),
            ],
            Effect::Dust => vec![ring(0.45, 4.0), puffs(14, 0.6, 0.85).moving(up * 0.8, 4.5, 6.0).spread(0.8, 0.0)],
            Effect::Upgrade => vec![
                ring(0.5, 4.4),
                light(Form::Ring, 3, 0.7).sized(2.6, 2.0).moving(up * 8.0, 0.0, 3.0),
                sparks(18, 0.8).moving(up * 8.0, 0.6, 2.0).spread(0.9, 0.0).falling(0.0),
            ],
            Effect::Pulse => vec![ring(0.6, 2.0)],
            Effect::Warp => vec![
                light(Form::Hoop, 1, 0.3).sized(0.3, 1.5).moving(ahead * 3.0, 0.0, 5.0),
                sparks(4, 0.35).moving(ahead * 6.0, 3.0, 4.0).falling(0.0),
            ],
            Effect::Healing => vec![light(Form::Cross, 4, 0.9).sized(0.3, 0.5).moving(up * 2.6, 1.6, 1.5).spread(0.6, 0.2)],
            Effect::Shock => vec![light(Form::Bolt, 2, 0.16).sized(1.5, 1.7).spread(0.35, 0.6)],
            Effect::Chill => vec![light(Form::Star, 1, 0.6).sized(0.55, 0.3).moving(up * 0.9, 0.3, 1.0).spread(0.4, 0.5)],
            Effect::Flame => {
                vec![puffs(1, 0.45, 0.6).coloured(WHITE_HOT, EMBER).moving(up * 1.2, 0.3, 0.0).spread(0.25, 0.3).falling(-4.0)]
            }
            Effect::Smoke => vec![puffs(1, 0.55, 0.34).coloured(tint, SOOT.mix(&tint, 0.6)).moving(Vec3::ZERO, 0.4, 1.0)],
            Effect::Mote => vec![sparks(1, 1.3).sized(0.16, 0.08).moving(ahead * 1.6, 0.25, 0.3).spread(0.9, 0.4).falling(-0.5)],
        }
    }
}
