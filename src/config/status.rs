//! `statuses/ID.toml`: something that stays on an enemy for a time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Findings, Folder, Holder, Key, Looks, ModifierDef, Sources, StatusUse, Tag};
use crate::defaults::whole;

/// A status. Each application of it has a strength and a time of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StatusDef {
    #[serde(skip)]
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// One line on what it does.
    #[serde(default)]
    pub description: String,
    /// How many applications add up: the strongest that are running. The others wait their turn.
    #[serde(default = "whole::<1>")]
    #[schemars(range(min = 1, max = 20))]
    pub stacks: u32,
    /// Damage a second at strength 1. It ignores armour.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// The type of that damage, and of a reaction's.
    #[serde(default = "Tag::physical")]
    pub damage_type: Tag,
    /// What it does to the enemy at strength 1. At half strength, `multiply = 0.6` is 0.8.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub modifiers: Vec<ModifierDef>,
    /// What happens when it meets another status on one enemy, whichever came first.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub reactions: Vec<Reaction>,
    /// The id of its look. With none, it has the look `status`.
    pub look: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// The other status's id.
    pub with: String,
    /// Which of the two is left.
    #[serde(default)]
    pub keeps: Survivor,
    /// Damage done at once. It ignores armour.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Metres within which other enemies get the damage and the statuses too.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub splash: f32,
    /// The statuses that it gives. These set off no reaction themselves.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub statuses: Vec<StatusUse>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Survivor {
    /// Both are used up.
    #[default]
    Neither,
    /// The status of this file.
    This,
    /// The one that `with` names.
    Other,
}

impl StatusDef {
    pub(super) fn check(&self, sources: &Sources, key: &Key, findings: &mut Findings) {
        Looks::expect(self.look.as_deref(), sources, key.at("look"), findings);
        ModifierDef::check_all(&self.modifiers, Holder::Status, sources, key, findings);
        for (index, reaction) in self.reactions.iter().enumerate() {
            let key = key.at("reactions").at(index);
            sources.expect_id(
                Folder::Statuses,
                "status",
                &reaction.with,
                key.at("with"),
                findings,
            );
            StatusUse::check_all(&reaction.statuses, sources, &key.at("statuses"), findings);
        }
    }
}
