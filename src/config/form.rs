//! What an enemy is in one phase, with every earlier phase's changes made.

use std::collections::BTreeMap;

use super::{AssetPath, EnemyDef, Phase, Tag, TagKey};
use crate::abilities::Ability;

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub speed: f32,
    pub radius: f32,
    pub altitude: f32,
    pub armor: Armor,
    pub mass: f32,
    pub slow_resistance: f32,
    pub tags: Vec<Tag>,
    pub resistances: BTreeMap<Tag, f32>,
    pub immune: Vec<String>,
    pub targetable: bool,
    pub abilities: Vec<Ability>,
    /// The shield that goes up as this phase begins.
    raised_shield: f32,
    pub model: Option<AssetPath>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Armor {
    pub front: f32,
    pub side: f32,
    pub back: f32,
}

impl Armor {
    pub fn is_even(self) -> bool {
        self.front == self.side && self.side == self.back
    }

    pub fn thickest(self) -> f32 {
        self.front.max(self.side).max(self.back)
    }
}

impl Form {
    pub(super) fn all_of(def: &EnemyDef) -> Vec<Self> {
        let mut forms = vec![Self {
            speed: def.speed,
            radius: def.radius,
            altitude: def.altitude,
            armor: Armor {
                front: def.armor_front.unwrap_or(def.armor),
                side: def.armor_side.unwrap_or(def.armor),
                back: def.armor_back.unwrap_or(def.armor),
            },
            mass: def.mass,
            slow_resistance: def.slow_resistance,
            tags: def.tags.clone(),
            resistances: def.resistances.clone(),
            immune: def.immune.clone(),
            targetable: def.targetable,
            abilities: def.own_abilities().map(|(_, ability)| ability).collect(),
            raised_shield: 0.0,
            model: def.model.clone(),
        }];
        for (index, phase) in def.phases.iter().enumerate() {
            forms.push(forms[index].clone().changed_by(phase.clone()));
        }
        forms
    }

    fn changed_by(mut self, phase: Phase) -> Self {
        self.abilities.retain(|old| {
            let is_replaced = phase.abilities.iter().any(|new| new.kind() == old.kind());
            !is_replaced && !phase.loses.contains(&old.kind())
        });
        self.abilities.extend(phase.abilities);
        Self {
            speed: phase.speed.unwrap_or(self.speed),
            radius: phase.radius.unwrap_or(self.radius),
            altitude: phase.altitude.unwrap_or(self.altitude),
            armor: Armor {
                front: phase
                    .armor_front
                    .or(phase.armor)
                    .unwrap_or(self.armor.front),
                side: phase.armor_side.or(phase.armor).unwrap_or(self.armor.side),
                back: phase.armor_back.or(phase.armor).unwrap_or(self.armor.back),
            },
            mass: phase.mass.unwrap_or(self.mass),
            slow_resistance: phase.slow_resistance.unwrap_or(self.slow_resistance),
            tags: phase.tags.unwrap_or(self.tags),
            resistances: phase.resistances.unwrap_or(self.resistances),
            immune: phase.immune.unwrap_or(self.immune),
            targetable: phase.targetable.unwrap_or(self.targetable),
            abilities: self.abilities,
            raised_shield: phase.shield,
            model: phase.model.or(self.model),
        }
    }

    pub fn flies(&self) -> bool {
        self.altitude > 0.0
    }

    /// The height of its centre.
    pub fn height(&self) -> f32 {
        self.altitude.max(self.radius)
    }

    /// The most shield that it can have, before its wave's toughness.
    pub fn shield(&self) -> f32 {
        let amounts = self
            .abilities
            .iter()
            .map(|ability| ability.behavior().shield());
        amounts.fold(self.raised_shield, f32::max)
    }

    /// The shield that goes up as it takes this form after another.
    pub fn shield_raised_after(&self, before: &Self) -> f32 {
        let gained = self
            .abilities
            .iter()
            .filter(|ability| !before.abilities.contains(ability));
        gained
            .map(|ability| ability.behavior().shield())
            .fold(self.raised_shield, f32::max)
    }

    /// The share of a type of damage that gets past its resistance.
    pub fn susceptibility(&self, damage_type: TagKey) -> f32 {
        let resistance = self
            .resistances
            .iter()
            .find(|(tag, _)| tag.key() == damage_type);
        resistance.map_or(1.0, |(_, share)| 1.0 - share)
    }
}
