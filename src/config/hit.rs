//! What a hit does. Every kind of weapon takes these keys.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Findings, Folder, Key, Sources, Tag};
use crate::defaults::hundredths;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HitDef {
    /// Damage to each enemy that it hurts.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Any word. Enemies resist damage by its type.
    #[serde(default = "Tag::physical")]
    pub damage_type: Tag,
    /// Armour that a hit ignores.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_piercing: f32,
    /// Multiplies its damage to shields.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.01, max = 100))]
    pub shield_damage: f32,
    /// Multiplies its damage to flyers. At 0 it passes through them.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub air_damage: f32,
    /// By tag, what it multiplies its damage by against an enemy with that tag, such as
    /// `{ machine = 2 }`. At 0 it passes through them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0, "maximum": 100 }))]
    pub against: BTreeMap<Tag, f32>,
    /// Metres that it throws an enemy of mass 1: along its flight, or away from its blast.
    #[serde(default)]
    #[schemars(range(min = 0, max = 50))]
    pub knockback: f32,
    /// The short way to give the status `combat.slow_status`.
    pub slow: Option<Slow>,
    /// The short way to give the status `combat.burn_status`.
    pub burn: Option<Burn>,
    /// The statuses that it gives to what it hits.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub statuses: Vec<StatusUse>,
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

/// One application of a status.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StatusUse {
    /// The status's id.
    pub status: String,
    /// How long it lasts.
    #[schemars(range(min = 0, max = 600))]
    pub seconds: f32,
    /// Scales the status's damage and each of its modifiers.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 1e9))]
    pub strength: f32,
}

impl StatusUse {
    pub(super) fn check(&self, sources: &Sources, key: &Key, findings: &mut Findings) {
        sources.expect_id(
            Folder::Statuses,
            "status",
            &self.status,
            key.at("status"),
            findings,
        );
    }

    /// `key` is the list's.
    pub(super) fn check_all(list: &[Self], sources: &Sources, key: &Key, findings: &mut Findings) {
        for (index, entry) in list.iter().enumerate() {
            entry.check(sources, &key.at(index), findings);
        }
    }
}

impl HitDef {
    /// Physical damage, and nothing else.
    pub fn plain(damage: f32) -> Self {
        Self {
            damage,
            damage_type: Tag::physical(),
            armor_piercing: 0.0,
            shield_damage: 1.0,
            air_damage: 1.0,
            against: BTreeMap::new(),
            knockback: 0.0,
            slow: None,
            burn: None,
            statuses: Vec::new(),
        }
    }

    /// Whether it does anything besides damage.
    pub fn has_effects(&self) -> bool {
        self.knockback > 0.0
            || self.slow.is_some()
            || self.burn.is_some()
            || !self.statuses.is_empty()
    }

    /// What `against` multiplies its damage by, for an enemy with these tags.
    pub fn factor_against(&self, tags: &[Tag]) -> f32 {
        tags.iter()
            .filter_map(|tag| self.against.get(tag))
            .product()
    }

    /// `key` is the weapon's.
    pub(super) fn check(&self, sources: &Sources, key: &Key, findings: &mut Findings) {
        StatusUse::check_all(&self.statuses, sources, &key.at("statuses"), findings);
    }
}
