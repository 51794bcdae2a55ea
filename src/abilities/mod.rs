//! What enemies can do. Each ability is one file, which holds its config keys and its behaviour.

mod actor;

pub use actor::Actor;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares each ability's module, and the enums that hold any one of them.
macro_rules! abilities {
    ($($file:ident::$name:ident,)*) => {
        $(mod $file; pub use $file::$name;)*

        /// Something that an enemy can do.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(tag = "kind", rename_all = "snake_case")]
        pub enum Ability {
            $($name($name),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum AbilityKind {
            $($name,)*
        }

        impl Ability {
            pub fn kind(&self) -> AbilityKind {
                match self {
                    $(Self::$name(_) => AbilityKind::$name,)*
                }
            }

            pub fn behavior(&self) -> &dyn Behavior {
                match self {
                    $(Self::$name(ability) => ability,)*
                }
            }
        }
    };
}

abilities! {
    blink::Blink,
    burrow::Burrow,
    contact::Contact,
    enrage::Enrage,
    heal::Heal,
    hunt::Hunt,
    ranged::Ranged,
    regrow::Regrow,
    shield::Shield,
    shut_portal::ShutPortal,
    split::Split,
    stealth::Stealth,
    stun::Stun,
}

/// An ability overrides the parts that concern it.
pub trait Behavior {
    /// Runs once a tick, after the enemies have moved and before the turrets aim.
    fn tick(&self, _enemy: &mut dyn Actor) {}

    /// Runs when the enemy is killed, unless it fell into a pit.
    fn die(&self, _enemy: &mut dyn Actor) {}

    /// The shield that it gives the enemy to begin with.
    fn shield(&self) -> f32 {
        0.0
    }

    /// The enemies that it can add to the match, so that a config whose families never end is
    /// refused.
    fn offspring(&self) -> Option<&Offspring> {
        None
    }

    /// A key that holds an enemy's id, with that id, so that it is checked at load.
    fn mention(&self) -> Option<(&'static str, &str)> {
        self.offspring()
            .map(|offspring| ("enemy", offspring.enemy.as_str()))
    }

    /// For a turret that leads its shot: how much further the enemy will get in the next `ticks`
    /// than its present haste would take it, at `stride` metres a tick without haste. `None` if it
    /// cannot be hit then.
    fn extra_travel(&self, _age: u32, _ticks: u32, _stride: f32) -> Option<f32> {
        Some(0.0)
    }
}

/// Enemies that another brings into the match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Offspring {
    /// The id of the enemy that appears.
    pub enemy: String,
    /// How many.
    #[schemars(range(min = 1, max = 1000))]
    pub count: u32,
}
