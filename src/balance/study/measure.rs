//! The numbers that can be read from a finished match, by the names that `compare` prints and
//! `tune` takes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Ratio, statistics::Estimate, worth};
use crate::{
    config::nearest,
    sim::{Match, Outcome, seconds},
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Measure {
    WinRate,
    Lives,
    Waves,
    Seconds,
    Turret(String, TurretMeasure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TurretMeasure {
    /// Damage done for each second with a target in range.
    Dps,
    DamagePerHit,
    DamagePerCredit,
    /// Its damage per credit over that of its peers in the same match, so that levels with tougher
    /// enemies do not flatter the turrets that are unlocked there.
    Worth,
    /// The share of the matches that allow it in which it is built.
    UseRate,
}

impl TurretMeasure {
    const ALL: [Self; 5] = [
        Self::Dps,
        Self::DamagePerHit,
        Self::DamagePerCredit,
        Self::Worth,
        Self::UseRate,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Dps => "dps",
            Self::DamagePerHit => "damage_per_hit",
            Self::DamagePerCredit => "damage_per_credit",
            Self::Worth => "worth",
            Self::UseRate => "use_rate",
        }
    }
}

impl Measure {
    pub const OF_MATCH: [Self; 4] = [Self::WinRate, Self::Lives, Self::Waves, Self::Seconds];

    pub fn of_turret(id: &str) -> impl Iterator<Item = Self> {
        TurretMeasure::ALL
            .into_iter()
            .map(move |measure| Self::Turret(id.to_owned(), measure))
    }

    /// The id of the turret that it is about.
    pub fn turret(&self) -> Option<&str> {
        if let Self::Turret(id, _) = self {
            Some(id)
        } else {
            None
        }
    }

    /// Whether it sets one turret against the others.
    pub fn is_relative(&self) -> bool {
        matches!(self, Self::Turret(_, TurretMeasure::Worth))
    }

    /// Whether it is 0 or 1 in each match.
    pub fn is_rate(&self) -> bool {
        matches!(
            self,
            Self::WinRate | Self::Turret(_, TurretMeasure::UseRate)
        )
    }

    /// What is measured, in words.
    pub fn label(&self) -> &'static str {
        match self {
            Self::WinRate => "win rate",
            Self::Lives => "lives left",
            Self::Waves => "waves cleared",
            Self::Seconds => "seconds played",
            Self::Turret(_, TurretMeasure::Dps) => "damage a second",
            Self::Turret(_, TurretMeasure::DamagePerHit) => "damage a hit",
            Self::Turret(_, TurretMeasure::DamagePerCredit) => "damage a credit",
            Self::Turret(_, TurretMeasure::Worth) => "worth",
            Self::Turret(_, TurretMeasure::UseRate) => "use rate",
        }
    }

    /// This measure in one match, as a numerator and a denominator. A turret that took
    /// no part has no measure of damage, and one that deals none itself has no worth.
    pub fn sample(&self, game: &Match) -> Option<(f64, f64)> {
        let whole = |value: f64| Some((value, 1.0));
        let (id, measure) = match self {
            Self::WinRate => return whole((game.score().outcome == Outcome::Victory).into()),
            Self::Lives => return whole(game.score().lives.into()),
            Self::Waves => return whole(game.waves().cleared().into()),
            Self::Seconds => return whole(seconds(game.tick())),
            Self::Turret(id, measure) => (id, measure),
        };
        let kind = game.config().turret_kind(id)?;
        let turret = game.config().turret(kind);
        let gun = &game.stats().turrets[usize::from(kind.0)];
        let denominator = match measure {
            TurretMeasure::UseRate => {
                return whole((gun.built > 0).into()).filter(|_| game.level().allows(turret));
            }
            TurretMeasure::Worth if !worth::deals_damage(turret) => return None,
            TurretMeasure::Dps => gun.engaged_ticks as f64 * seconds(1),
            TurretMeasure::DamagePerHit => gun.hits as f64,
            TurretMeasure::DamagePerCredit => gun.spent as f64,
            TurretMeasure::Worth => {
                return worth::sample(gun, worth::peers(game, &turret.id).map(|(_, peer)| peer));
            }
        };
        (denominator > 0.0).then_some((gun.damage, denominator))
    }

    /// This measure over many matches.
    pub fn estimate(&self, samples: &Ratio) -> Option<Estimate> {
        if self.is_rate() {
            samples.proportion()
        } else {
            samples.estimate()
        }
    }

    pub fn show(&self, value: f64) -> String {
        if self.is_rate() {
            super::percent(value)
        } else {
            super::figure(value)
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::WinRate => "win_rate",
            Self::Lives => "lives",
            Self::Waves => "waves",
            Self::Seconds => "seconds",
            Self::Turret(id, measure) => {
                return write!(formatter, "turrets.{id}.{}", measure.name());
            }
        })
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = text
            .strip_prefix("turrets.")
            .and_then(|rest| rest.rsplit_once('.'))
            .map_or("ID", |(id, _)| id);
        let known = || Self::OF_MATCH.into_iter().chain(Self::of_turret(id));
        known()
            .find(|measure| measure.to_string() == text)
            .ok_or_else(|| {
                let names: Vec<String> = known().map(String::from).collect();
                let meant = nearest(text, names.iter().map(String::as_str)).unwrap_or_default();
                format!(
                    "unknown measure `{text}`: did you mean `{meant}`? The measures are {}",
                    names.join(", ")
                )
            })
    }
}

impl From<Measure> for String {
    fn from(measure: Measure) -> Self {
        measure.to_string()
    }
}

impl TryFrom<String> for Measure {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
