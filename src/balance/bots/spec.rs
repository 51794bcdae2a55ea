//! A bot's name, as it is typed: `idle`, `hero`, `novice` or
//! `expert[:only=ID][:no-hero][:no-portals]`.

use std::{fmt, str::FromStr};

use crate::config::{Config, Finding, Key, fold, nearest, same_id};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BotSpec {
    /// Calls the first wave, and does nothing more.
    Idle,
    /// Fights with the gun and the sling, and builds nothing.
    Hero,
    /// Buys random turrets beside the route.
    Novice,
    Expert(Handicap),
}

/// What an expert is denied.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handicap {
    /// The id of the one kind of turret that it may build.
    pub only: Option<String>,
    /// No gun and no sling. The hero still places portals.
    pub no_hero: bool,
    pub no_portals: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{cause}; a bot is `idle`, `hero`, `novice` or `expert[:only=TURRET][:no-hero][:no-portals]`"
)]
pub struct UnknownBot {
    cause: String,
}

impl UnknownBot {
    fn new(what: &str, word: &str, known: &[&'static str]) -> Self {
        let hint = nearest(word, known.iter().copied())
            .map(|name| format!(" (did you mean `{name}`?)"))
            .unwrap_or_default();
        Self {
            cause: format!("unknown {what} `{word}`{hint}"),
        }
    }
}

impl BotSpec {
    /// Refuses an `only=` that names no turret of a config. `key` is where the name was given.
    pub fn check(&self, config: &Config, key: Key) -> Result<(), Finding> {
        match self {
            Self::Expert(Handicap { only: Some(id), .. }) if config.turret_kind(id).is_none() => {
                Err(config.unknown_turret(key, id))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for BotSpec {
    type Err = UnknownBot;

    fn from_str(text: &str) -> Result<Self, UnknownBot> {
        let mut words = text.split(':');
        let mut spec = match fold(words.next().unwrap_or_default()).as_str() {
            "idle" => Self::Idle,
            "hero" => Self::Hero,
            "novice" => Self::Novice,
            "expert" => Self::Expert(Handicap::default()),
            name => {
                return Err(UnknownBot::new(
                    "bot",
                    name,
                    &["idle", "hero", "novice", "expert"],
                ));
            }
        };
        for word in words {
            let Self::Expert(handicap) = &mut spec else {
                return Err(UnknownBot {
                    cause: format!("`{spec}` takes no options"),
                });
            };
            let only = word
                .split_once('=')
                .filter(|(name, _)| same_id(name, "only"));
            match (fold(word).as_str(), only.map(|(_, id)| id)) {
                ("no-hero", _) => handicap.no_hero = true,
                ("no-portals", _) => handicap.no_portals = true,
                (_, Some(id)) if !id.is_empty() && handicap.only.is_none() => {
                    handicap.only = Some(id.to_owned())
                }
                (_, Some(_)) => {
                    return Err(UnknownBot {
                        cause: "`only=` takes one turret's id, once".into(),
                    });
                }
                _ => return Err(UnknownBot::new("option", word, &["no-hero", "no-portals"])),
            }
        }
        Ok(spec)
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Idle => "idle".into(),
            Self::Hero => "hero".into(),
            Self::Novice => "novice".into(),
            Self::Expert(Handicap {
                only,
                no_hero,
                no_portals,
            }) => {
                let only = only
                    .as_ref()
                    .map(|id| format!(":only={id}"))
                    .unwrap_or_default();
                format!(
                    "expert{only}{}{}",
                    if *no_hero { ":no-hero" } else { "" },
                    if *no_portals { ":no-portals" } else { "" }
                )
            }
        };
        formatter.pad(&name)
    }
}
