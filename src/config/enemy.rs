//! `enemies/ID.toml`: an enemy, its abilities and its phases.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AssetPath, Finding, Findings, Folder, Form, Key, Sources, Tag, TagKey};
use crate::{
    abilities::{Ability, AbilityKind, Heal, Hunt, Offspring, Shield, Split, Stun},
    defaults::{hundredths, whole, yes},
};

/// An enemy. Its abilities combine freely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemyDef {
    #[serde(skip)]
    pub id: String,
    /// What it is to begin with, and then in each phase.
    #[serde(skip)]
    pub forms: Vec<Form>,
    /// The name that players see.
    pub name: String,
    /// One line on what makes it dangerous.
    #[serde(default)]
    pub description: String,
    /// Damage that it takes to kill.
    #[schemars(range(min = 0.001, max = 1e12))]
    pub health: f32,
    /// Metres a second. At 0 it is a fixed target that nothing moves.
    #[schemars(range(min = 0, max = 200))]
    pub speed: f32,
    /// Radius of its body, in metres.
    #[schemars(range(min = 0.01, max = 10))]
    pub radius: f32,
    /// Credits for a kill.
    #[serde(default)]
    #[schemars(range(max = 1_000_000_000))]
    pub bounty: u32,
    /// Lives that it costs at the core.
    #[serde(default = "whole::<1>")]
    #[schemars(range(max = 1_000_000_000))]
    pub lives: u32,
    /// Height of a flyer's centre, in metres. A flyer passes over all but walls, and over those too
    /// if it clears their 4 m.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub altitude: f32,
    /// Taken off each hit on its health, down to the share `combat.armor_floor`.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e9))]
    pub armor: f32,
    /// In place of `armor`, against hits from within 45° of straight ahead.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_front: Option<f32>,
    /// In place of `armor`, against hits from either side or from straight above.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_side: Option<f32>,
    /// In place of `armor`, against hits from within 45° of straight behind.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_back: Option<f32>,
    /// Divides knockback.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.1, max = 1e6))]
    pub mass: f32,
    /// The share of any slowing by statuses that it shrugs off.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub slow_resistance: f32,
    /// Words by which a weapon's `against` and a modifier's `only` can pick it.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub tags: Vec<Tag>,
    /// By type of damage, the share that it shrugs off, such as `{ fire = 0.5 }`. At 1 it is
    /// immune, and below 0 it takes more.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("additionalProperties" = { "type": "number", "minimum": -100, "maximum": 1 }))]
    pub resistances: BTreeMap<Tag, f32>,
    /// The ids of the statuses that it cannot get.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub immune: Vec<String>,
    /// Whether turrets can aim at it. Blasts and stray shots hurt it either way.
    #[serde(default = "yes")]
    pub targetable: bool,
    /// What it can do. `shield`, `split`, `heal`, `hunt` and `stun` may also be written as tables
    /// of their own.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub abilities: Vec<Ability>,
    pub shield: Option<Shield>,
    pub split: Option<Split>,
    pub heal: Option<Heal>,
    pub hunt: Option<Hunt>,
    pub stun: Option<Stun>,
    /// Changes that come as it loses health, in falling order of `below`. Each lasts until a later
    /// phase changes the same key.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub phases: Vec<Phase>,
    /// A glTF file with one mesh, made for a radius of 0.5 m.
    pub model: Option<AssetPath>,
    /// A PNG file for the wave preview.
    pub icon: Option<AssetPath>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins at this share of full health.
    #[schemars(range(min = 0, max = 1))]
    pub below: f32,
    /// A shield that goes up at once.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e12))]
    pub shield: f32,
    /// Enemies that it calls up.
    pub summon: Option<Offspring>,
    /// Its new speed.
    #[schemars(range(min = 0.1, max = 200))]
    pub speed: Option<f32>,
    /// Its new radius.
    #[schemars(range(min = 0.01, max = 10))]
    pub radius: Option<f32>,
    /// Its new altitude. At 0 it lands.
    #[schemars(range(min = 0, max = 100))]
    pub altitude: Option<f32>,
    /// Its new armour, on every side that this phase does not name.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor: Option<f32>,
    /// Its new armour in front.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_front: Option<f32>,
    /// Its new armour at the sides.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_side: Option<f32>,
    /// Its new armour behind.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor_back: Option<f32>,
    /// Its new mass.
    #[schemars(range(min = 0.1, max = 1e6))]
    pub mass: Option<f32>,
    /// Its new resistance to slowing.
    #[schemars(range(min = 0, max = 1))]
    pub slow_resistance: Option<f32>,
    /// In place of all its tags.
    #[schemars(length(max = 20))]
    pub tags: Option<Vec<Tag>>,
    /// In place of all its resistances.
    #[schemars(extend("additionalProperties" = { "type": "number", "minimum": -100, "maximum": 1 }))]
    pub resistances: Option<BTreeMap<Tag, f32>>,
    /// In place of all its immunities. It sheds any such status that it has.
    #[schemars(length(max = 100))]
    pub immune: Option<Vec<String>>,
    /// Whether turrets can aim at it.
    pub targetable: Option<bool>,
    /// The kinds of ability that it loses.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub loses: Vec<AbilityKind>,
    /// Abilities that it gains, in place of any of the same kinds.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub abilities: Vec<Ability>,
    /// Its new model.
    pub model: Option<AssetPath>,
}

impl EnemyDef {
    /// What it is after so many of its phases have begun.
    pub fn form(&self, phases: u8) -> &Form {
        &self.forms[usize::from(phases).min(self.phases.len())]
    }

    /// The words by which a modifier's `only` can pick it in one of its forms.
    pub fn names(&self, form: &Form) -> Vec<TagKey> {
        let tags = form.tags.iter().map(Tag::key);
        tags.chain([TagKey::of(&self.id)]).collect()
    }

    /// Whether it flies to begin with.
    pub fn flies(&self) -> bool {
        self.form(0).flies()
    }

    /// The abilities that it starts with, each with its key within the file.
    pub(super) fn own_abilities(&self) -> impl Iterator<Item = (Key, Ability)> {
        let short = [
            ("shield", self.shield.clone().map(Ability::Shield)),
            ("split", self.split.clone().map(Ability::Split)),
            ("hunt", self.hunt.clone().map(Ability::Hunt)),
            ("stun", self.stun.clone().map(Ability::Stun)),
            ("heal", self.heal.clone().map(Ability::Heal)),
        ];
        let short = short
            .into_iter()
            .filter_map(|(name, ability)| Some((Key::parse(name), ability?)));
        short.chain(listed(&self.abilities, Key::default()))
    }

    /// The abilities that it has in any phase, each with its key within the file.
    pub fn all_abilities(&self) -> impl Iterator<Item = (Key, Ability)> {
        let phases = self.phases.iter().enumerate();
        let gained = phases
            .flat_map(|(index, phase)| listed(&phase.abilities, Key::parse("phases").at(index)));
        self.own_abilities().chain(gained)
    }

    /// Everything that it splits into or calls up, each with the key of its id within the file.
    pub fn offspring(&self) -> impl Iterator<Item = (Key, Offspring)> {
        let by_ability = self.all_abilities().filter_map(|(key, ability)| {
            Some((key.at("enemy"), ability.behavior().offspring()?.clone()))
        });
        by_ability.chain(self.summons())
    }

    fn summons(&self) -> impl Iterator<Item = (Key, Offspring)> {
        self.phases.iter().enumerate().filter_map(|(index, phase)| {
            let key = Key::parse("phases").at(index).at("summon").at("enemy");
            Some((key, phase.summon.clone()?))
        })
    }

    /// Checks a definition that has just been read, and works out its forms.
    pub(super) fn finish(mut self, id: &str, sources: &Sources, findings: &mut Findings) -> Self {
        let key = Folder::Enemies.key(id);
        let mut expect = |folder, what, id: &str, inside: Key| {
            sources.expect_id(folder, what, id, key.join(inside), findings);
        };
        for (inside, ability) in self.all_abilities() {
            if let Some((name, enemy)) = ability.behavior().mention() {
                expect(Folder::Enemies, "enemy", enemy, inside.at(name));
            }
        }
        for (inside, offspring) in self.summons() {
            expect(Folder::Enemies, "enemy", &offspring.enemy, inside);
        }
        let later = self.phases.iter().enumerate().filter_map(|(index, phase)| {
            Some((Key::parse("phases").at(index), phase.immune.as_ref()?))
        });
        for (inside, immune) in [(Key::default(), &self.immune)].into_iter().chain(later) {
            for (index, status) in immune.iter().enumerate() {
                expect(
                    Folder::Statuses,
                    "status",
                    status,
                    inside.at("immune").at(index),
                );
            }
        }
        for (index, pair) in self.phases.windows(2).enumerate() {
            if pair[1].below >= pair[0].below {
                let message = "each phase's `below` must be less than the last's";
                findings.push(Finding::error(
                    key.at("phases").at(index + 1).at("below"),
                    message,
                ));
            }
        }
        self.id = id.to_owned();
        self.forms = Form::all_of(&self);
        self.refuse_repeated_abilities(&key, findings);
        self
    }

    /// Two abilities of one kind would share one shield or one clock. Only offspring add up.
    fn refuse_repeated_abilities(&self, key: &Key, findings: &mut Findings) {
        let gained = self.phases.iter().enumerate().map(|(index, phase)| {
            Vec::from_iter(listed(&phase.abilities, Key::parse("phases").at(index)))
        });
        for list in [self.own_abilities().collect()].into_iter().chain(gained) {
            for (index, (inside, ability)) in list.iter().enumerate() {
                let is_repeated = list[..index]
                    .iter()
                    .any(|(_, earlier)| earlier.kind() == ability.kind());
                if is_repeated && ability.behavior().offspring().is_none() {
                    let message = "the enemy already has an ability of this kind";
                    findings.push(Finding::error(key.join(inside.clone()), message));
                }
            }
        }
    }
}

/// `key` is that of the table whose `abilities` these are.
fn listed(abilities: &[Ability], key: Key) -> impl Iterator<Item = (Key, Ability)> {
    let keyed =
        move |(index, ability): (usize, &Ability)| (key.at("abilities").at(index), ability.clone());
    abilities.iter().enumerate().map(keyed)
}
