//! `turrets/ID.toml`: a turret and its upgrades.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml::Value;

use super::{
    AssetPath, Document, Finding, Findings, Key, ProjectileDef, ProjectileKind, RecoilDef,
    document::merge, load::hundredths,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    /// Closest to the turret.
    #[default]
    Nearest,
    /// With the least way left to the core.
    First,
    /// With the most way left to the core.
    Last,
    /// With the most health and shield left.
    Strongest,
    /// With the least health and shield left.
    Weakest,
}

impl Targeting {
    pub const ALL: [Self; 5] = [
        Self::Nearest,
        Self::First,
        Self::Last,
        Self::Strongest,
        Self::Weakest,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Fire when any enemy is on the muzzle ray.
    Any,
    /// Wait until the target is on it.
    Target,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Targets {
    /// Every enemy.
    #[default]
    All,
    /// Enemies on foot.
    Ground,
    /// Flyers.
    Air,
}

impl Targets {
    pub fn includes(self, flying: bool) -> bool {
        self == Self::All || (self == Self::Air) == flying
    }
}

/// A turret. An entry of `[[upgrades]]` takes the same keys, needs `name` and `cost`, and keeps the rest from the tier before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TierDef {
    /// The name that players see.
    pub name: String,
    /// One line on what it is for.
    #[serde(default)]
    pub description: String,
    /// Credits to build it, or to buy this upgrade.
    #[schemars(range(max = 1_000_000_000))]
    pub cost: u32,
    /// For an upgrade: its tier, by default one more than the entry before. Entries that share the top tier are a choice.
    #[serde(default)]
    #[schemars(range(min = 1, max = 10))]
    pub tier: u8,
    /// The first campaign level, by `order`, on which it can be built.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub unlock: u32,
    /// Radius of the sphere in which it looks for enemies, in metres.
    #[schemars(range(min = 0, max = 3000))]
    pub scan_range: f32,
    /// Length of the muzzle ray, in metres. For a parabolic gun, the distance along the ground.
    #[schemars(range(min = 0, max = 3000))]
    pub fire_range: f32,
    /// Degrees a second that the head can yaw.
    #[schemars(range(min = 0, max = 1e9))]
    pub turn_speed: f32,
    /// Seconds between shots, exact on average.
    #[schemars(range(min = 0.001, max = 1e6))]
    pub fire_interval: f32,
    /// Which enemy it picks, until the player says otherwise.
    #[serde(default)]
    pub targeting: Targeting,
    /// Which enemies it aims at.
    #[serde(default)]
    pub targets: Targets,
    /// When it fires: `any` by default for linear guns, and `target` for the rest.
    pub trigger: Option<Trigger>,
    /// Whether it passes over an enemy that shots in the air will kill. By default, guns that wait for their target or take
    /// half a second to reload do.
    pub avoid_overkill: Option<bool>,
    /// Height of the barrel's pivot, in metres.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.05, max = 20))]
    pub muzzle_height: f32,
    /// A glTF file with the nodes `base`, `head` and `muzzle`.
    pub model: Option<AssetPath>,
    /// A PNG file for the build bar.
    pub icon: Option<AssetPath>,
    /// An Ogg Vorbis file, played for each shot.
    pub sound: Option<AssetPath>,
    pub projectile: ProjectileDef,
    #[serde(default)]
    pub recoil: RecoilDef,
}

impl TierDef {
    pub fn trigger(&self) -> Trigger {
        self.trigger
            .unwrap_or(if self.projectile.kind == ProjectileKind::Linear {
                Trigger::Any
            } else {
                Trigger::Target
            })
    }

    pub fn avoids_overkill(&self) -> bool {
        self.avoid_overkill
            .unwrap_or(self.trigger() == Trigger::Target || self.fire_interval >= 0.5)
    }

    /// Whether it needs a line of sight, and so can look through portals.
    pub fn is_direct(&self) -> bool {
        self.projectile.kind != ProjectileKind::Parabolic
    }

    /// How far it fires: `fire_range`, or less if its shots expire sooner.
    pub fn range(&self) -> f32 {
        self.fire_range.min(self.projectile.reach())
    }

    /// Damage a second if every projectile hurt one enemy with no armour.
    pub fn nominal_dps(&self) -> f32 {
        self.projectile.damage * self.projectile.count as f32 / self.fire_interval
    }
}

/// A kind of turret. Its tiers are in the file's order, each with every value filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct TurretDef {
    pub id: String,
    pub tiers: Vec<TierDef>,
}

impl TurretDef {
    pub(super) const MOST_UPGRADES: usize = 20;

    pub fn base(&self) -> &TierDef {
        &self.tiers[0]
    }

    /// The places in `tiers` that the one at `from` can be upgraded to.
    pub fn upgrades(&self, from: usize) -> impl Iterator<Item = usize> {
        (0..self.tiers.len())
            .filter(move |&place| self.tiers[place].tier == self.tiers[from].tier + 1)
    }

    /// The key of the table in the file that defines the tier at `place`.
    pub fn key(&self, place: usize) -> Key {
        let key = super::Folder::Turrets.key(&self.id);
        place
            .checked_sub(1)
            .map_or(key.clone(), |upgrade| key.at("upgrades").at(upgrade))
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
        mut base: Value,
        schema: &Json,
        key: &Key,
        findings: &mut Findings,
    ) -> Option<Self> {
        let mut schema = schema.clone();
        schema["properties"]["upgrades"] = serde_json::json!({ "type": "array", "maxItems": Self::MOST_UPGRADES, "items": { "type": "object", "additionalProperties": true } });
        let upgrades = base
            .as_table_mut()
            .and_then(|table| table.remove("upgrades"))
            .unwrap_or(Value::Array(Vec::new()));
        let upgrades: Vec<Value> = Document::read(
            upgrades,
            &schema["properties"]["upgrades"],
            &key.at("upgrades"),
            findings,
        )
        .unwrap_or_default();

        let mut turret = Self {
            id: id.to_owned(),
            tiers: Vec::new(),
        };
        let mut inherited: Vec<(Vec<String>, String)> = Vec::new();
        // The values of each tier so far, by tier; a choice never has a tier after it.
        let mut ladder: Vec<Value> = Vec::new();
        let mut offers_choice = false;
        for (place, own) in [&base]
            .into_iter()
            .chain(upgrades.iter().take(Self::MOST_UPGRADES))
            .enumerate()
        {
            let key = turret.key(place);
            let stated = own.get("tier").and_then(|tier| {
                tier.as_integer()
                    .or(tier.as_float().map(|tier| tier as i64))
            });
            let is_choice = place > 1 && stated == Some(ladder.len() as i64);
            if is_choice {
                ladder.pop();
            } else if offers_choice || stated.is_some_and(|tier| tier != ladder.len() as i64 + 1) {
                findings.push(Finding::error(
                    key.at("tier"),
                    "tiers go up one at a time from 1, and only the top one may be a choice",
                ));
            }
            offers_choice |= is_choice;

            let mut value = ladder
                .last()
                .cloned()
                .unwrap_or(Value::Table(toml::Table::new()));
            value
                .as_table_mut()?
                .retain(|name, _| !["name", "description", "cost", "tier"].contains(&name));
            merge(&mut value, own);
            ladder.push(value.clone());

            let mut found = Vec::new();
            if let Some(tier) = Document::read::<TierDef>(value, &schema, &key, &mut found) {
                tier.projectile.check(
                    tier.fire_range,
                    tier.fire_interval,
                    tier.muzzle_height,
                    &key,
                    &mut found,
                );
                turret.tiers.push(TierDef {
                    tier: ladder.len() as u8,
                    ..tier
                });
            }
            // A mistake in one tier is inherited by the next, and is told once.
            for finding in found {
                let mistake = (
                    finding.key.under(&key).unwrap_or_default().to_vec(),
                    finding.message.clone(),
                );
                if !inherited.contains(&mistake) {
                    inherited.push(mistake);
                    findings.push(finding);
                }
            }
        }
        (turret.tiers.len() == upgrades.len() + 1).then_some(turret)
    }
}
