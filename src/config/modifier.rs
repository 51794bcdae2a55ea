//! Modifiers: the one way in which auras, statuses, difficulties, levels and waves change a number.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Findings, Key, Sources, StatusUse, Tag, TagKey};
use crate::defaults::hundredths;

/// A change to one number. All those on a number combine as (number + every `add`) × every
/// `multiply`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModifierDef {
    /// The number that it changes.
    pub stat: Option<Stat>,
    /// Added to the number.
    #[serde(default)]
    #[schemars(range(min = -1e9, max = 1e9))]
    pub add: f32,
    /// Multiplies the number.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 1000))]
    pub multiply: f32,
    /// In place of `stat`: a status that weapons give as well.
    pub gives: Option<StatusUse>,
    /// Limits it to the turrets or enemies with one of these ids or tags. `turrets` is every
    /// turret, `hero` the hero's gun and `sling` the sling.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub only: Vec<Tag>,
    /// For `damage_taken`: limits it to this type of damage.
    pub damage_type: Option<Tag>,
    /// Whether it takes hold of a projectile or a beam only as that first goes through a portal.
    #[serde(default)]
    pub through_portal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    /// Of a hit.
    Damage,
    /// Of a hit.
    ArmorPiercing,
    /// Of a hit.
    Knockback,
    /// Of a projectile, a trap or the sling.
    Splash,
    /// Of a projectile or a beam.
    Pierce,
    /// Of a projectile or a beam.
    Chain,
    /// Of a projectile.
    Bounces,
    /// Of a projectile.
    Count,
    /// Of a projectile.
    Spread,
    /// Of a projectile that has a `speed` and is no shell.
    ShotSpeed,
    /// Shots a second.
    FireRate,
    /// Both ranges of a weapon.
    Range,
    /// Of a turret's head.
    TurnSpeed,
    /// Of a turret, for each wave.
    Income,
    /// Of a turret or an upgrade.
    Cost,
    /// Of an enemy as it appears. Its shields change in proportion.
    Health,
    /// Of an enemy.
    Speed,
    /// Of an enemy, on every side.
    Armor,
    /// By an enemy, from 1.
    DamageTaken,
    /// That an enemy receives, from 1.
    Healing,
    /// Of an enemy.
    Bounty,
    /// Of the hero's walk.
    HeroSpeed,
    /// Of the hero.
    HeroHealth,
    /// Credits at the start of a match.
    StartingCredits,
}

impl Stat {
    /// Whether a shot in flight carries it, so that a portal can still change it.
    fn is_carried(self) -> bool {
        use Stat::*;
        matches!(
            self,
            Damage | ArmorPiercing | Knockback | Splash | Pierce | Chain | Bounces
        )
    }

    /// Whether it belongs to a turret that already stands.
    fn is_of_turret(self) -> bool {
        use Stat::*;
        self.is_carried()
            || matches!(
                self,
                Count | Spread | ShotSpeed | FireRate | Range | TurnSpeed | Income
            )
    }

    /// Whether it belongs to an enemy that is already alive.
    pub fn is_of_enemy(self) -> bool {
        use Stat::*;
        matches!(self, Speed | Armor | DamageTaken | Healing | Bounty)
    }
}

/// What a list of modifiers belongs to, which decides what they can change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// A difficulty or a level.
    Match,
    /// A wave or a scenario, which comes after the match has been made.
    RunningMatch,
    Aura,
    Status,
}

impl ModifierDef {
    pub fn multiplying(stat: Stat, multiply: f32) -> Self {
        Self {
            stat: Some(stat),
            add: 0.0,
            multiply,
            gives: None,
            only: Vec::new(),
            damage_type: None,
            through_portal: false,
        }
    }

    /// Whether `only` lets it apply to something with this id and these tags.
    pub fn selects(&self, names: &[TagKey]) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| names.contains(&name.key()))
    }

    /// A key and the reason that it could have no effect there.
    pub fn fault(&self, holder: Holder) -> Option<(&'static str, &'static str)> {
        let changes_number = self.add != 0.0 || self.multiply != 1.0;
        let stat_is = |test: fn(Stat) -> bool| self.stat.is_some_and(test);
        let faults = [
            (
                self.stat.is_some() == self.gives.is_some(),
                "stat",
                "a modifier needs either `stat` or `gives`",
            ),
            (
                self.gives.is_some() && changes_number,
                "gives",
                "`add` and `multiply` need a `stat`, in a modifier of their own",
            ),
            (
                self.damage_type.is_some() && self.stat != Some(Stat::DamageTaken),
                "damage_type",
                "only `damage_taken` can be limited to a type of damage",
            ),
            (
                self.through_portal
                    && (holder == Holder::Aura || stat_is(|stat| !stat.is_carried())),
                "through_portal",
                "a portal changes only `damage`, `armor_piercing`, `knockback`, `splash`, `pierce`, \
                 `chain`, `bounces` and statuses, and not for an aura",
            ),
            (
                holder == Holder::Aura && stat_is(|stat| !stat.is_of_turret()),
                "stat",
                "an aura's modifiers change the turrets that stand in it, and it reaches enemies \
                 through `statuses`",
            ),
            (
                holder == Holder::Status && !stat_is(Stat::is_of_enemy),
                "stat",
                "a status changes only `speed`, `armor`, `damage_taken`, `healing` and `bounty`",
            ),
            (
                holder == Holder::RunningMatch && self.stat == Some(Stat::StartingCredits),
                "stat",
                "only a difficulty or a level can change `starting_credits`",
            ),
        ];
        faults
            .into_iter()
            .find_map(|(holds, key, reason)| holds.then_some((key, reason)))
    }

    /// `key` is that of the table whose `modifiers` these are.
    pub(super) fn check_all(
        list: &[Self],
        holder: Holder,
        sources: &Sources,
        key: &Key,
        findings: &mut Findings,
    ) {
        for (index, modifier) in list.iter().enumerate() {
            let key = key.at("modifiers").at(index);
            if let Some((name, reason)) = modifier.fault(holder) {
                findings.push(Finding::error(key.at(name), reason));
            }
            if let Some(status) = &modifier.gives {
                status.check(sources, &key.at("gives"), findings);
            }
        }
    }
}
