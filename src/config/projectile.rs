//! What a gun fires, and how it kicks. Turrets and the hero share these tables.

use bevy::math::ops;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{AssetPath, Finding, Findings, GRAVITY, HitDef, Key, Rgb, fold, limits};
use crate::defaults::{hundredths, whole};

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
#[schemars(deny_unknown_fields)]
pub struct ProjectileDef {
    /// How it flies.
    pub kind: ProjectileKind,
    /// Metres a second. Leave it out of a parabolic shot to have it solved, so that the shell lands
    /// on the aim point.
    #[schemars(range(min = 0.1, max = 1e7))]
    pub speed: Option<f32>,
    /// Seconds until it goes back to the pool. A portal starts them again.
    #[serde(default = "default_lifetime")]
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
    /// Degrees, in all, over which a multishot is evenly fanned. 360 is an even ring.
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
    /// Linear: how many times it ricochets from an enemy toward the nearest one that it has not
    /// hit.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub chain: u32,
    /// Linear: metres that such a ricochet reaches.
    #[serde(default = "hundredths::<500>")]
    #[schemars(range(min = 0, max = 100))]
    pub chain_range: f32,
    /// Linear: degrees a second at which it turns toward its target, or toward the nearest enemy
    /// within `chain_range` once that is gone.
    #[serde(default)]
    #[schemars(range(min = 0, max = 10_000))]
    pub homing: f32,
    /// Metres from an enemy at which its fuse sets off its `splash`.
    #[serde(default)]
    #[schemars(range(min = 0, max = 20))]
    pub proximity: f32,
    /// A glTF file with one mesh. With none, it is drawn as a tracer.
    pub model: Option<AssetPath>,
    /// The colour of its tracer and sparks.
    pub color: Option<Rgb>,
    #[serde(flatten)]
    pub hit: HitDef,
}

fn default_lifetime() -> f32 {
    6.0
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
    /// A shell's launch speed to land `distance` away and `drop` lower, if its elevation allows
    /// that.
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

    /// Whether the first enemy on the line of its aim is sure to be the one that stops it, unless
    /// it pierces.
    pub fn stops_at_first_enemy(&self) -> bool {
        self.kind == ProjectileKind::Linear && self.homing == 0.0 && self.count == 1
    }

    /// Metres by which it can miss and still hurt. Only a shell or a fuse bursts beside its target.
    pub fn splash_on_a_miss(&self) -> f32 {
        if self.kind == ProjectileKind::Parabolic {
            self.splash
        } else {
            self.proximity
        }
    }

    /// Degrees clockwise from the aim at which one projectile of a multishot leaves. The first of
    /// a ring goes straight ahead. A fan is centred, unless `off_centre` turns it by half a gap so
    /// that one of an even number goes straight ahead.
    pub fn fan_angle(&self, index: u32, off_centre: bool) -> f32 {
        if self.count == 1 {
            return 0.0;
        }
        if self.spread == 360.0 {
            let angle = 360.0 * index as f32 / self.count as f32;
            return if angle > 180.0 { angle - 360.0 } else { angle };
        }
        let gaps = self.count - 1;
        let middle = if off_centre {
            (gaps / 2) as f32
        } else {
            gaps as f32 / 2.0
        };
        self.spread * (index as f32 - middle) / gaps as f32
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
        if self.proximity > self.splash {
            refuse("proximity", "its fuse would set it off too far away to hurt: `splash` must be at least `proximity`".into());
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

/// Before a `[projectile]` table is laid over the one that it inherits: if it changes `kind`,
/// drops the inherited keys that meant something else, or nothing, to the new kind, and says so.
pub(super) fn drop_keys_of_other_kind(inherited: Option<&mut Value>, own: Option<&Value>) -> bool {
    let (Some(Value::Table(inherited)), Some(Value::Table(own))) = (inherited, own) else {
        return false;
    };
    let kind_of = |table: &Table| Some(fold(table.get("kind")?.as_str()?));
    let Some(kind) = kind_of(own).filter(|kind| Some(kind) != kind_of(inherited).as_ref()) else {
        return false;
    };
    inherited.retain(|name, value| match name {
        "speed" => kind != "parabolic",
        "bounces" => kind != "boomerang",
        // A lifetime that was cut to fit a fast bullet would end a slower shot in mid-air.
        "lifetime" => {
            let seconds = value
                .as_float()
                .or(value.as_integer().map(|whole| whole as f64));
            seconds.is_some_and(|seconds| seconds > f64::from(default_lifetime()))
        }
        "pierce" | "chain" | "chain_range" | "homing" | "angle" | "restitution" | "curve"
        | "model" => false,
        _ => true,
    });
    true
}
