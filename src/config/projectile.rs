//! What a gun fires, and how it kicks. Turrets and the hero share these tables.

use bevy::math::ops;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AssetPath, Finding, Findings, GRAVITY, Key, Rgb, limits,
    load::{hundredths, whole},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProjectileKind {
    /// Straight, at `speed`.
    Linear,
    /// An arc from the elevation `angle`. It needs no line of sight, but walls stop it.
    Parabolic,
    /// Out to the aim point and back, through enemies, hitting each at most once a leg.
    Boomerang,
}

/// What the gun fires.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectileDef {
    /// How it flies.
    pub kind: ProjectileKind,
    /// Damage to each enemy that it hurts.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Metres a second. Leave it out of a parabolic shot to have it solved, so that the shell lands on the aim point.
    #[schemars(range(min = 0.1, max = 1e7))]
    pub speed: Option<f32>,
    /// Seconds until it goes back to the pool. A portal starts them again.
    #[serde(default = "hundredths::<600>")]
    #[schemars(range(min = 0.01, max = 3600))]
    pub lifetime: f32,
    /// Parabolic: degrees of elevation.
    #[serde(default = "hundredths::<4500>")]
    #[schemars(range(min = 1, max = 89))]
    pub angle: f32,
    /// Boomerang: metres that each leg bows to its side.
    #[serde(default = "hundredths::<200>")]
    #[schemars(range(min = -50, max = 50))]
    pub curve: f32,
    /// Metres by which it may miss an enemy and still hit.
    #[serde(default)]
    #[schemars(range(min = 0, max = 5))]
    pub radius: f32,
    /// Projectiles in one shot.
    #[serde(default = "whole::<1>")]
    #[schemars(range(min = 1, max = 360))]
    pub count: u32,
    /// Degrees, in all, over which a multishot is evenly fanned.
    #[serde(default)]
    #[schemars(range(min = 0, max = 360))]
    pub spread: f32,
    /// Radius of the blast, in metres. It hurts each enemy that it touches once.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub splash: f32,
    /// Linear: how many enemies it passes through before one stops it.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    pub pierce: u32,
    /// Linear and parabolic: how many times it bounces off a wall or the ground.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub bounces: u32,
    /// Parabolic: the share of its speed that a bounce keeps.
    #[serde(default = "hundredths::<60>")]
    #[schemars(range(min = 0, max = 1))]
    pub restitution: f32,
    /// Linear: how many times it ricochets from an enemy toward the nearest one that it has not hit.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub chain: u32,
    /// Linear: metres that such a ricochet reaches.
    #[serde(default = "hundredths::<500>")]
    #[schemars(range(min = 0, max = 100))]
    pub chain_range: f32,
    /// Armour that a hit ignores.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_piercing: f32,
    /// Multiplies its damage to shields.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.01, max = 100))]
    pub shield_damage: f32,
    /// Multiplies its damage to flyers.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub air_damage: f32,
    /// Metres that it throws an enemy of mass 1: along its flight, or away from its blast.
    #[serde(default)]
    #[schemars(range(min = 0, max = 50))]
    pub knockback: f32,
    /// Slows what it hurts. The strongest slow holds; they do not add up.
    pub slow: Option<Slow>,
    /// Sets fire to what it hurts. The strongest fire holds, and ignores armour.
    pub burn: Option<Burn>,
    /// A glTF file with one mesh. With none, it is drawn as a tracer.
    pub model: Option<AssetPath>,
    /// The colour of its tracer and sparks.
    pub color: Option<Rgb>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Slow {
    /// The share of its speed that the enemy loses.
    #[schemars(range(min = 0, max = 0.9))]
    pub amount: f32,
    /// How long it lasts.
    #[schemars(range(min = 0, max = 600))]
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Burn {
    /// Damage a second.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// How long it lasts.
    #[schemars(range(min = 0, max = 600))]
    pub seconds: f32,
}

/// The kick that turns the muzzle, and so bends the shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RecoilDef {
    /// Degrees that a shot adds: pitch, then the most that it adds either way in yaw and in roll.
    #[schemars(inner(range(min = -180, max = 180)))]
    pub kick: [f32; 3],
    /// How fast the muzzle follows a kick, a second.
    #[schemars(range(min = 0, max = 1000))]
    pub snappiness: f32,
    /// How fast a kick dies away, a second.
    #[schemars(range(min = 0, max = 1000))]
    pub return_speed: f32,
}

impl Default for RecoilDef {
    fn default() -> Self {
        Self {
            kick: [0.0; 3],
            snappiness: 6.0,
            return_speed: 2.0,
        }
    }
}

impl ProjectileDef {
    /// A shell's launch speed to land `distance` away and `drop` lower, if its elevation allows that.
    pub fn launch_speed(&self, distance: f32, drop: f32) -> Option<f32> {
        self.speed.or_else(|| {
            Some(distance / ops::cos(self.angle.to_radians()) / self.flight_time(distance, drop)?)
        })
    }

    /// How far that place is below the line of the barrel, which is how far a shell must fall.
    fn sag(&self, distance: f32, drop: f32) -> Option<f32> {
        Some(distance * ops::tan(self.angle.to_radians()) + drop).filter(|&sag| sag > 1e-3)
    }

    /// Seconds until it is `distance` away along the ground and `drop` lower.
    pub fn flight_time(&self, distance: f32, drop: f32) -> Option<f32> {
        let time = match self.kind {
            ProjectileKind::Linear | ProjectileKind::Boomerang => {
                (distance * distance + drop * drop).sqrt() / self.speed?
            }
            // A solved shell may meet a flyer on its way up.
            ProjectileKind::Parabolic if self.speed.is_none() => {
                (2.0 * self.sag(distance, drop)? / GRAVITY).sqrt()
            }
            ProjectileKind::Parabolic => {
                let up = self.speed? * ops::sin(self.angle.to_radians());
                (up + (up * up + 2.0 * GRAVITY * drop).sqrt()) / GRAVITY
            }
        };
        time.is_finite().then_some(time)
    }

    /// How far it can carry within its lifetime. A shell's reach is checked at load instead.
    pub fn reach(&self) -> f32 {
        match (self.kind, self.speed) {
            (ProjectileKind::Linear | ProjectileKind::Boomerang, Some(speed)) => {
                speed * self.lifetime
            }
            _ => f32::INFINITY,
        }
    }

    /// `key` is the gun's, whose `projectile` this is.
    pub(super) fn check(
        &self,
        fire_range: f32,
        fire_interval: f32,
        muzzle_height: f32,
        key: &Key,
        findings: &mut Findings,
    ) {
        let mut refuse = |name: &str, message: String| {
            findings.push(Finding::error(key.at("projectile").at(name), message))
        };
        if self.kind != ProjectileKind::Parabolic && self.speed.is_none() {
            refuse(
                "speed",
                "the key `speed` is missing: only a parabolic shot has it solved".into(),
            );
        }
        if self.kind == ProjectileKind::Parabolic {
            let time = self.flight_time(fire_range, muzzle_height).unwrap_or(0.0);
            let carry = self.speed.map(|speed| {
                speed * ops::cos(self.angle.to_radians()) * time * (1 + self.bounces) as f32
            });
            let cannot = format!("this shell cannot reach its `fire_range` of {fire_range} m");
            if let Some(carry) = carry.filter(|carry| carry + self.splash < fire_range) {
                refuse(
                    "speed",
                    format!("{cannot}: at this `speed` and `angle` it lands {carry:.1} m away"),
                );
            } else if time > self.lifetime {
                refuse(
                    "lifetime",
                    format!(
                        "{cannot}: that takes {time:.2} s, and its `lifetime` is {} s",
                        self.lifetime
                    ),
                );
            }
        }
        let in_air = self.count as f32 * self.lifetime / fire_interval;
        if in_air > limits::SHOTS_IN_AIR {
            let cause = "`count` × `lifetime` ÷ `fire_interval`";
            refuse(
                "lifetime",
                format!(
                    "{cause} puts {in_air:.0} shots in the air, past the limit of {}",
                    limits::SHOTS_IN_AIR
                ),
            );
        }
    }
}
