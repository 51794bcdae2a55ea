//! A turret's file as a tree of tiers, each of which inherits from the one that it follows.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value as Json, json};
use toml::{Table, Value};

use super::{
    Document, Finding, Findings, Folder, Key, Sources, TagKey, TierDef, Weapon, document::merge,
    projectile::drop_keys_of_other_kind, same_id,
};

/// A kind of turret. Its tiers are in the file's order, each with every value filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct TurretDef {
    pub id: String,
    pub tiers: Vec<TierDef>,
}

/// One entry of the file, with all that it inherits.
struct Entry {
    table: Table,
    tier: i64,
    parent: Option<usize>,
}

impl TurretDef {
    pub(super) const MOST_UPGRADES: usize = 20;
    const HIGHEST_TIER: i64 = 10;

    pub fn base(&self) -> &TierDef {
        &self.tiers[0]
    }

    /// The indices of the tiers that the one at `from` can be upgraded to.
    pub fn upgrades(&self, from: usize) -> impl Iterator<Item = usize> {
        (0..self.tiers.len()).filter(move |&index| self.tiers[index].parent == Some(from))
    }

    /// The words by which a modifier's `only` can pick a tier.
    pub fn names(&self, tier: usize) -> Vec<TagKey> {
        let tags = self.tiers[tier].tags.iter().map(|tag| tag.key());
        tags.chain([&self.id, "turrets"].map(TagKey::of)).collect()
    }

    /// The key of the table in the file that defines a tier.
    pub fn key(&self, index: usize) -> Key {
        let key = Folder::Turrets.key(&self.id);
        match index.checked_sub(1) {
            Some(upgrade) => key.at("upgrades").at(upgrade),
            None => key,
        }
    }

    pub(super) fn as_file(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct File<'a> {
            #[serde(flatten)]
            base: &'a TierDef,
            upgrades: &'a [TierDef],
        }
        File {
            base: self.base(),
            upgrades: &self.tiers[1..],
        }
    }

    pub(super) fn read(
        id: &str,
        mut file: Value,
        schema: &Json,
        sources: &Sources,
        findings: &mut Findings,
    ) -> Option<Self> {
        let mut turret = Self {
            id: id.to_owned(),
            tiers: Vec::new(),
        };
        let list_schema = json!({
            "type": "array",
            "maxItems": Self::MOST_UPGRADES,
            "items": { "type": "object", "additionalProperties": true },
        });
        let upgrades = file.as_table_mut()?.remove("upgrades");
        let upgrades: Vec<Table> = upgrades
            .and_then(|list| {
                Document::read(list, &list_schema, &turret.key(0).at("upgrades"), findings)
            })
            .unwrap_or_default();
        // So that a misspelling of `upgrades` is told the right word.
        let mut schema = schema.clone();
        schema["properties"]["upgrades"] = list_schema;

        let mut entries = Vec::new();
        let mut reported = BTreeSet::new();
        let tables = [file.as_table()?]
            .into_iter()
            .chain(upgrades.iter().take(Self::MOST_UPGRADES));
        for (index, own) in tables.enumerate() {
            let key = turret.key(index);
            let entry = Entry::new(own, &entries, &key, findings);
            let mut found = Vec::new();
            turret
                .tiers
                .extend(entry.read(&schema, sources, &key, &mut found));
            // A mistake in one tier is inherited by the next, and is reported once.
            findings.extend(found.into_iter().filter(|finding| {
                let path = finding.key.under(&key).unwrap_or_default().to_vec();
                reported.insert((path, finding.message.clone()))
            }));
            entries.push(entry);
        }
        if turret.tiers.len() != upgrades.len() + 1 {
            return None;
        }
        let is_trap = turret.base().is_trap();
        if let Some(index) = turret
            .tiers
            .iter()
            .position(|tier| tier.is_trap() != is_trap)
        {
            let message = "enemies walk over a trap and round any other turret, so an upgrade cannot change one into the other";
            findings.push(Finding::error(turret.key(index), message));
        }
        Some(turret)
    }
}

impl Entry {
    fn new(own: &Table, earlier: &[Self], key: &Key, findings: &mut Findings) -> Self {
        let parent = Self::parent_of(own, earlier, key, findings);
        let tier = parent.map_or(1, |parent| earlier[parent].tier + 1);
        if stated_tier(own).is_some_and(|stated| stated != tier) || tier > TurretDef::HIGHEST_TIER {
            let message = format!(
                "tiers go up one at a time from 1 to at most {}, and this entry would be tier {tier}",
                TurretDef::HIGHEST_TIER
            );
            findings.push(Finding::error(key.at("tier"), message));
        }
        let inherited = parent.map(|parent| earlier[parent].table.clone());
        Self {
            table: inherit(inherited.unwrap_or_default(), own),
            tier,
            parent,
        }
    }

    fn parent_of(
        own: &Table,
        earlier: &[Self],
        key: &Key,
        findings: &mut Findings,
    ) -> Option<usize> {
        let names = || {
            earlier.iter().map(|entry| {
                entry
                    .table
                    .get("name")
                    .and_then(Value::as_str)
                    .unwrap_or_default()
            })
        };
        let found = match (own.get("from").and_then(Value::as_str), stated_tier(own)) {
            (Some(from), _) => {
                let named = names().rposition(|name| same_id(name, from));
                if named.is_none() {
                    findings.push(Finding::unknown(
                        key.at("from"),
                        "earlier entry",
                        from,
                        names(),
                    ));
                }
                named
            }
            (None, Some(tier)) => earlier.iter().rposition(|entry| entry.tier + 1 == tier),
            (None, None) => None,
        };
        found.or(earlier.len().checked_sub(1))
    }

    fn read(
        &self,
        schema: &Json,
        sources: &Sources,
        key: &Key,
        findings: &mut Findings,
    ) -> Option<TierDef> {
        let mut weapons = Weapon::TABLES
            .into_iter()
            .filter(|name| self.table.contains_key(*name));
        let mut schema = schema.clone();
        if let (Some(weapon), Some(required)) = (weapons.next(), schema["required"].as_array_mut())
        {
            required.extend(keys_needed_by(weapon).iter().map(|&name| Json::from(name)));
        }
        if let Some(second) = weapons.next() {
            let message = "a turret has at most one of `projectile`, `beam`, `pulse` and `trap`";
            findings.push(Finding::error(key.at(second), message));
        }
        let tier: TierDef = Document::read(self.table.clone().into(), &schema, key, findings)?;
        tier.check(sources, key, findings);
        Some(TierDef {
            tier: self.tier as u8,
            parent: self.parent,
            ..tier
        })
    }
}

fn keys_needed_by(weapon: &str) -> &'static [&'static str] {
    match weapon {
        "trap" => &["fire_interval"],
        "pulse" => &["fire_range", "fire_interval"],
        _ => &["scan_range", "fire_range", "turn_speed", "fire_interval"],
    }
}

fn stated_tier(table: &Table) -> Option<i64> {
    let tier = table.get("tier")?;
    tier.as_integer()
        .or(tier.as_float().map(|tier| tier as i64))
}

/// An entry's own keys, over those of the tier before that still mean the same.
fn inherit(mut inherited: Table, own: &Table) -> Table {
    const NEVER_INHERITED: [&str; 5] = ["name", "description", "cost", "tier", "from"];
    let names_a_weapon = Weapon::TABLES.iter().any(|name| own.contains_key(*name));
    let is_new = |name: &&str| own.contains_key(*name) && !inherited.contains_key(*name);
    let changes_weapon = Weapon::TABLES.iter().any(is_new);
    inherited.retain(|name, _| {
        let is_replaced =
            names_a_weapon && Weapon::TABLES.contains(&name) && !own.contains_key(name);
        !is_replaced && !NEVER_INHERITED.contains(&name)
    });
    if drop_keys_of_other_kind(inherited.get_mut("projectile"), own.get("projectile"))
        || changes_weapon
    {
        inherited.remove("look");
    }
    for (name, value) in own {
        merge(
            inherited.entry(name).or_insert(Value::Boolean(false)),
            value,
        );
    }
    inherited
}
