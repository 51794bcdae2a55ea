//! All that a player, a bot or a scenario can ask of a match, and the reasons for saying no.

use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PortalColor;
use crate::config::{Cell, Targeting, limits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    /// Starts the next wave. After the first, that is early, and earns a bonus.
    NextWave,
    /// Builds a turret.
    Build {
        /// The turret's id.
        kind: String,
        /// `[column, row]`.
        #[schemars(with = "[i32; 2]")]
        cell: Cell,
    },
    /// Buys a turret's next tier.
    Upgrade {
        /// `[column, row]`.
        #[schemars(with = "[i32; 2]")]
        cell: Cell,
        /// Which of the tiers that follow its own, from 0, where there is a choice.
        #[serde(default)]
        choice: u32,
    },
    /// Sells a turret.
    Sell {
        /// `[column, row]`.
        #[schemars(with = "[i32; 2]")]
        cell: Cell,
    },
    /// Sets which enemy a turret picks.
    Target {
        /// `[column, row]`.
        #[schemars(with = "[i32; 2]")]
        cell: Cell,
        mode: Targeting,
    },
    /// Walks the hero until the next `move`.
    Move {
        /// `[x, z]`. A length under 1 is slower, and `[0, 0]` stops.
        #[schemars(with = "[f32; 2]")]
        direction: Vec2,
    },
    /// Fires the hero's gun.
    Shoot {
        /// The point `[x, z]` to aim at.
        #[schemars(with = "[f32; 2]")]
        toward: Vec2,
        /// For how long. With none, until `hold_fire`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 0))]
        seconds: Option<f32>,
    },
    /// Stops the hero's gun.
    HoldFire,
    /// Has the hero fire at the nearest enemy unbidden, as in the build view.
    Guard {
        /// Whether to.
        on: bool,
    },
    /// Throws a charge.
    Sling {
        /// The drag `[x, z]`, in metres. The charge flies the other way.
        #[schemars(with = "[f32; 2]")]
        pull: Vec2,
    },
    /// Fires the portal gun.
    Portal {
        color: PortalColor,
        /// The point `[x, z]` to aim at.
        #[schemars(with = "[f32; 2]")]
        toward: Vec2,
    },
    /// Sets an enemy down on a level with no waves. It pays no bounty.
    Spawn {
        /// The enemy's id.
        kind: String,
        /// `[x, z]`.
        #[schemars(with = "[f32; 2]")]
        position: Vec2,
    },
}

impl Command {
    /// Whether its numbers can be calculated with.
    pub(super) fn is_sane(&self) -> bool {
        let sane = |number: f32| f64::from(number.abs()) <= limits::NUMBER;
        match *self {
            Self::Shoot { toward, seconds } => {
                sane(toward.x) && sane(toward.y) && seconds.is_none_or(sane)
            }
            Self::Move { direction: v }
            | Self::Sling { pull: v }
            | Self::Portal { toward: v, .. }
            | Self::Spawn { position: v, .. } => sane(v.x) && sane(v.y),
            _ => true,
        }
    }
}

/// Why a command did nothing, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The match is over")]
    MatchOver,
    #[error("That is not a place or a direction")]
    Nonsense,
    #[error("There is no such kind")]
    UnknownKind,
    #[error("That is not unlocked on this level")]
    Locked,
    #[error("Nothing can be built here")]
    NotBuildable,
    #[error("A turret already stands here")]
    Taken,
    #[error("An enemy is in the way")]
    Occupied,
    #[error("That would seal off the core")]
    WouldSeal,
    #[error("That needs {short} more credits")]
    TooDear { short: u64 },
    #[error("There is no turret here")]
    NoTurret,
    #[error("There is no such upgrade")]
    NoUpgrade,
    #[error("There are no more waves to call")]
    NoMoreWaves,
    #[error("Too many waves are under way")]
    TooManyWaves,
    #[error("The hero is knocked out")]
    HeroDown,
    #[error("The sling has no charge")]
    NoCharge,
    #[error("Portals open only on white panels")]
    NoPanel,
    #[error("There is no room for a portal on that panel")]
    NoRoom,
    #[error("The portal gun is recharging")]
    Recharging,
    #[error("Enemies can be set down only on a level with no waves")]
    NotSandbox,
    #[error("An enemy cannot stand there, or has no way from there to the core")]
    NoFooting,
    #[error("There are too many enemies")]
    TooManyEnemies,
}
