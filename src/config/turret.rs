//! `turrets/ID.toml`: a turret and its upgrades.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AssetPath, BeamDef, Burst, Finding, Findings, Folder, Holder, Key, Looks, ModifierDef,
    ProjectileDef, ProjectileKind, PulseDef, RecoilDef, Sources, StatusUse, Tag, TrapDef, Weapon,
};
use crate::defaults::hundredths;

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
    pub fn allows(self, flying: bool) -> bool {
        self == Self::All || (self == Self::Air) == flying
    }
}

/// A turret. It has at most one weapon: `projectile`, `beam`, `pulse` or `trap`.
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
    /// For an upgrade: its tier, by default one more than the entry before. It follows the latest
    /// entry of the tier below, and entries that follow the same one are a choice.
    #[serde(default)]
    #[schemars(range(min = 1, max = 10))]
    pub tier: u8,
    /// For an upgrade: the name of the earlier entry, or of the turret, that it follows instead.
    pub from: Option<String>,
    /// The index of the tier that it follows.
    #[serde(skip)]
    pub parent: Option<usize>,
    /// The first campaign level, by `order`, on which it can be built or bought.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub unlock: u32,
    /// Words by which a modifier's `only` can pick it.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub tags: Vec<Tag>,
    /// Radius of the sphere in which it looks for enemies, in metres. A projectile or a beam needs
    /// it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3000))]
    pub scan_range: f32,
    /// Length of the muzzle ray, in metres. For a parabolic gun, the distance along the ground, and
    /// for a pulse its radius. Every weapon but a trap needs it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3000))]
    pub fire_range: f32,
    /// Degrees a second that the head can yaw. A projectile or a beam needs it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e9))]
    pub turn_speed: f32,
    /// Seconds between shots, exact on average. Every weapon needs it.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.001, max = 1e6))]
    pub fire_interval: f32,
    /// Seconds that it must be loaded, with an enemy in range, before each shot or burst.
    #[serde(default)]
    #[schemars(range(min = 0, max = 600))]
    pub charge: f32,
    /// Which enemy it picks, until the player says otherwise.
    #[serde(default)]
    pub targeting: Targeting,
    /// Which enemies it aims at.
    #[serde(default)]
    pub targets: Targets,
    /// It passes over an enemy that has, or is about to get, one of the statuses with these ids.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub skips: Vec<String>,
    /// When it fires: `any` by default for linear guns, and `target` for the rest.
    pub trigger: Option<Trigger>,
    /// Whether it passes over an enemy that shots in the air or a fire will kill. By default, guns
    /// that wait for their target or take half a second to reload do.
    pub avoid_overkill: Option<bool>,
    /// Height of the barrel's pivot, in metres.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.05, max = 20))]
    pub muzzle_height: f32,
    /// Metres within which it shows enemies with `stealth` to every turret.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3000))]
    pub detection: f32,
    /// Credits for each wave that it stands through, from its start to its clearing.
    #[serde(default)]
    #[schemars(range(max = 1_000_000_000))]
    pub income: u32,
    /// A glTF file with the nodes `base`, `head` and `muzzle`.
    pub model: Option<AssetPath>,
    /// A PNG file for the build bar.
    pub icon: Option<AssetPath>,
    /// An Ogg Vorbis file, played for each shot.
    pub sound: Option<AssetPath>,
    /// The id of its look. With none, it has the default look for its kind of weapon. An upgrade to
    /// another kind of weapon or projectile does not inherit it.
    pub look: Option<String>,
    pub projectile: Option<ProjectileDef>,
    pub beam: Option<BeamDef>,
    pub pulse: Option<PulseDef>,
    pub trap: Option<TrapDef>,
    pub burst: Option<Burst>,
    pub aura: Option<Aura>,
    #[serde(default)]
    pub recoil: RecoilDef,
}

/// What it does to all that is round it. Of the auras of one kind of turret, only the highest tier
/// that reaches a turret counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Aura {
    /// Metres, to the middle of a turret's cell or to an enemy's body.
    #[schemars(range(min = 0, max = 3000))]
    pub range: f32,
    /// What it does to the other turrets in range.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub modifiers: Vec<ModifierDef>,
    /// What it keeps on the enemies in range. Each lasts its `seconds` after they leave.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub statuses: Vec<StatusUse>,
}

impl TierDef {
    pub fn weapon(&self) -> Option<Weapon<'_>> {
        let projectile = self.projectile.as_ref().map(Weapon::Projectile);
        projectile
            .or(self.beam.as_ref().map(Weapon::Beam))
            .or(self.pulse.as_ref().map(Weapon::Pulse))
            .or(self.trap.as_ref().map(Weapon::Trap))
    }

    pub fn trigger(&self) -> Trigger {
        let is_linear = self
            .projectile
            .as_ref()
            .is_some_and(|shot| shot.kind == ProjectileKind::Linear);
        self.trigger.unwrap_or(if is_linear {
            Trigger::Any
        } else {
            Trigger::Target
        })
    }

    pub fn avoids_overkill(&self) -> bool {
        let is_sparing = self.trigger() == Trigger::Target || self.fire_interval >= 0.5;
        self.avoid_overkill.unwrap_or(is_sparing)
    }

    /// Whether it has a weapon that needs a line of sight.
    pub fn is_direct(&self) -> bool {
        self.weapon().is_some_and(Weapon::is_direct)
    }

    /// Whether enemies walk over it, and not round it.
    pub fn is_trap(&self) -> bool {
        self.trap.is_some()
    }

    /// How far it fires: `fire_range`, or less if its shots expire sooner.
    pub fn range(&self) -> f32 {
        match self.weapon() {
            Some(Weapon::Projectile(shot)) => self.fire_range.min(shot.reach()),
            Some(Weapon::Beam(_) | Weapon::Pulse(_)) => self.fire_range,
            Some(Weapon::Trap(_)) | None => 0.0,
        }
    }

    /// How far off it can both find an enemy and hit it.
    pub fn reach(&self) -> f32 {
        let is_aimed = self.weapon().is_some_and(Weapon::is_aimed);
        if is_aimed {
            self.range().min(self.scan_range)
        } else {
            self.range()
        }
    }

    /// Times a second that it goes off, on average, with an enemy always in range.
    pub fn shots_a_second(&self) -> f32 {
        self.burst.map_or(1, |burst| burst.shots) as f32 / (self.fire_interval + self.charge)
    }

    /// Damage a second if every projectile hurt one enemy with no armour, before any ramp.
    pub fn nominal_dps(&self) -> f32 {
        let count = self.projectile.as_ref().map_or(1, |shot| shot.count);
        let damage = self.weapon().map_or(0.0, |weapon| weapon.hit().damage);
        damage * count as f32 * self.shots_a_second()
    }

    /// Whether part of its worth is in what it does for other turrets, and not in its own damage.
    pub fn gives_support(&self) -> bool {
        let has_effects = self.weapon().is_none_or(|weapon| {
            let hit = weapon.hit();
            hit.knockback > 0.0 || hit.slow.is_some() || !hit.statuses.is_empty()
        });
        has_effects || self.aura.is_some() || self.detection > 0.0 || self.income > 0
    }

    pub(super) fn check(&self, sources: &Sources, key: &Key, findings: &mut Findings) {
        Looks::expect(self.look.as_deref(), sources, key.at("look"), findings);
        if let Some(weapon) = self.weapon() {
            weapon
                .hit()
                .check(sources, &key.at(weapon.table()), findings);
        }
        if let Some(shot) = &self.projectile {
            let interval = self.fire_interval / self.burst.map_or(1, |burst| burst.shots) as f32;
            shot.check(self.fire_range, interval, self.muzzle_height, key, findings);
        }
        if self
            .burst
            .is_some_and(|burst| burst.length() >= self.fire_interval)
        {
            let message = "a burst must end before the next begins, which is after `fire_interval`";
            findings.push(Finding::error(key.at("burst"), message));
        }
        for (index, id) in self.skips.iter().enumerate() {
            sources.expect_id(
                Folder::Statuses,
                "status",
                id,
                key.at("skips").at(index),
                findings,
            );
        }
        if let Some(aura) = &self.aura {
            let key = key.at("aura");
            ModifierDef::check_all(&aura.modifiers, Holder::Aura, sources, &key, findings);
            StatusUse::check_all(&aura.statuses, sources, &key.at("statuses"), findings);
        }
    }
}
