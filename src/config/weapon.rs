//! The weapons that fire no projectile, and the ways in which any weapon can be timed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{HitDef, ProjectileDef, ProjectileKind};
use crate::defaults::{hundredths, whole};

/// The one weapon of a turret.
#[derive(Clone, Copy, Debug)]
pub enum Weapon<'a> {
    Projectile(&'a ProjectileDef),
    Beam(&'a BeamDef),
    Pulse(&'a PulseDef),
    Trap(&'a TrapDef),
}

impl<'a> Weapon<'a> {
    /// The names of their tables in a turret's file.
    pub const TABLES: [&'static str; 4] = ["projectile", "beam", "pulse", "trap"];

    pub fn table(self) -> &'static str {
        match self {
            Self::Projectile(_) => "projectile",
            Self::Beam(_) => "beam",
            Self::Pulse(_) => "pulse",
            Self::Trap(_) => "trap",
        }
    }

    pub fn hit(self) -> &'a HitDef {
        match self {
            Self::Projectile(def) => &def.hit,
            Self::Beam(def) => &def.hit,
            Self::Pulse(def) => &def.hit,
            Self::Trap(def) => &def.hit,
        }
    }

    /// Whether it picks a target and turns to it.
    pub fn is_aimed(self) -> bool {
        matches!(self, Self::Projectile(_) | Self::Beam(_))
    }

    /// Whether it needs a line of sight, and so can look through portals.
    pub fn is_direct(self) -> bool {
        match self {
            Self::Projectile(def) => def.kind != ProjectileKind::Parabolic,
            Self::Beam(_) => true,
            Self::Pulse(_) | Self::Trap(_) => false,
        }
    }
}

/// A ray that hits at once, every `fire_interval`. It goes through portals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct BeamDef {
    /// How many enemies it passes through before one stops it.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    pub pierce: u32,
    /// How many times it jumps on from the last enemy that it hit, to the nearest that it has not.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub chain: u32,
    /// Metres that a jump reaches.
    #[serde(default = "hundredths::<500>")]
    #[schemars(range(min = 0, max = 100))]
    pub chain_range: f32,
    /// How many ways each jump forks.
    #[serde(default = "whole::<1>")]
    #[schemars(range(min = 1, max = 8))]
    pub forks: u32,
    /// Multiplies its damage at each jump.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 1))]
    pub falloff: f32,
    /// Its damage grows for as long as it stays on one target, which it keeps while it can.
    pub ramp: Option<Ramp>,
    #[serde(flatten)]
    pub hit: HitDef,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ramp {
    /// The multiple of its damage that it reaches.
    #[schemars(range(min = 1, max = 1000))]
    pub to: f32,
    /// How long that takes. It grows evenly.
    #[schemars(range(min = 0.1, max = 600))]
    pub seconds: f32,
}

/// Hits every enemy within `fire_range` of the turret, walls or no walls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct PulseDef {
    #[serde(flatten)]
    pub hit: HitDef,
}

/// Lies flat, on a road too, and hits the enemies that walk over its cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct TrapDef {
    /// Radius of a blast that it sets off as well, in metres.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub splash: f32,
    /// How many times it can go off before the start of a wave restocks it. With none, there is no
    /// limit.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub uses: Option<u32>,
    #[serde(flatten)]
    pub hit: HitDef,
}

/// Several shots in quick succession. `fire_interval` is then from one burst's start to the next's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    /// Shots in a burst.
    #[schemars(range(min = 1, max = 1000))]
    pub shots: u32,
    /// Seconds between them.
    #[schemars(range(min = 0.001, max = 600))]
    pub interval: f32,
}

impl Burst {
    /// Seconds from its first shot to its last.
    pub fn length(self) -> f32 {
        (self.shots - 1) as f32 * self.interval
    }
}
