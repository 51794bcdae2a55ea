//! `enemies/ID.toml`: an enemy and its traits.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AssetPath, Finding, Findings, Folder, Key, Sources, limits,
    load::{hundredths, whole},
};

/// An enemy. Its traits combine freely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemyDef {
    #[serde(skip)]
    pub id: String,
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
    /// Height of a flyer's centre, in metres. A flyer passes over barriers and turrets, and over walls if it clears their 4 m.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub altitude: f32,
    /// Taken off each hit on its health, down to the share `combat.armor_floor`.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e9))]
    pub armor: f32,
    /// Divides knockback.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.1, max = 1e6))]
    pub mass: f32,
    /// The share of a slow that it shrugs off.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub slow_resistance: f32,
    /// A shield takes damage before health does, and comes back.
    pub shield: Option<Shield>,
    /// What it splits into when it is killed.
    pub split: Option<Brood>,
    /// It heals the others round it.
    pub heal: Option<Heal>,
    /// It leaves the route to hunt the hero.
    pub hunt: Option<Hunt>,
    /// It stuns the turrets round it.
    pub stun: Option<Stun>,
    /// Changes that come as it loses health, in falling order of `below`.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub phases: Vec<Phase>,
    /// A glTF file with one mesh, made for a radius of 0.5 m.
    pub model: Option<AssetPath>,
    /// A PNG file for the wave preview.
    pub icon: Option<AssetPath>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    /// Damage that it absorbs.
    #[schemars(range(min = 0, max = 1e12))]
    pub amount: f32,
    /// The share of it that comes back each second.
    #[serde(default)]
    #[schemars(range(min = 0, max = 60))]
    pub regeneration: f32,
    /// Seconds unhurt before it starts to come back.
    #[serde(default = "hundredths::<200>")]
    #[schemars(range(min = 0, max = 600))]
    pub delay: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Brood {
    /// The id of the enemy that appears.
    pub enemy: String,
    /// How many.
    #[schemars(range(min = 1, max = 1000))]
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Heal {
    /// Health that one pulse gives each of them. It grows with the wave, as their health does.
    #[schemars(range(min = 0, max = 1e9))]
    pub amount: f32,
    /// Metres.
    #[schemars(range(min = 0, max = 50))]
    pub range: f32,
    /// Seconds between pulses.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.1, max = 600))]
    pub interval: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hunt {
    /// Metres within which it notices the hero.
    #[schemars(range(min = 0, max = 100))]
    pub range: f32,
    /// Damage a second to a hero within reach.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Metres beyond its body that it can strike.
    #[serde(default = "hundredths::<60>")]
    #[schemars(range(min = 0, max = 100))]
    pub reach: f32,
    /// Seconds that it hunts for in all, so that the hero cannot lead it about for ever.
    #[serde(default = "hundredths::<1000>")]
    #[schemars(range(min = 0, max = 600))]
    pub patience: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stun {
    /// Metres.
    #[schemars(range(min = 0, max = 50))]
    pub range: f32,
    /// How long a turret is out.
    #[schemars(range(min = 0, max = 600))]
    pub seconds: f32,
    /// Seconds between pulses.
    #[schemars(range(min = 0.1, max = 600))]
    pub interval: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins at this share of full health.
    #[schemars(range(min = 0, max = 1))]
    pub below: f32,
    /// The speed from then on, if not the enemy's own.
    #[schemars(range(min = 0.1, max = 200))]
    pub speed: Option<f32>,
    /// The armour from then on, if not the enemy's own.
    #[schemars(range(min = 0, max = 1e9))]
    pub armor: Option<f32>,
    /// A shield that goes up at once.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e12))]
    pub shield: f32,
    /// Enemies that it calls up.
    pub summon: Option<Brood>,
}

impl EnemyDef {
    pub fn flies(&self) -> bool {
        self.altitude > 0.0
    }

    /// The height of its centre.
    pub fn height(&self) -> f32 {
        self.altitude.max(self.radius)
    }

    /// Everything that it splits into or calls up, each with the key of its id within the file.
    pub fn broods(&self) -> impl Iterator<Item = (Key, &Brood)> {
        let summons = self.phases.iter().enumerate();
        let summons = summons.filter_map(|(n, phase)| {
            Some((
                Key::parse(&format!("phases.{n}.summon.enemy")),
                phase.summon.as_ref()?,
            ))
        });
        self.split
            .iter()
            .map(|brood| (Key::parse("split.enemy"), brood))
            .chain(summons)
    }

    pub(super) fn check(&self, sources: &Sources, key: &Key, findings: &mut Findings) {
        for (inside, brood) in self.broods() {
            sources.expect_id(
                Folder::Enemies,
                "enemy",
                &brood.enemy,
                Key([key.0.clone(), inside.0].concat()),
                findings,
            );
        }
        for (n, _) in self
            .phases
            .windows(2)
            .enumerate()
            .filter(|(_, pair)| pair[1].below >= pair[0].below)
        {
            findings.push(Finding::error(
                key.at("phases").at(n + 1).at("below"),
                "each phase's `below` must be less than the last's",
            ));
        }
    }
}

/// Refuses families that never end, or that are too large. `enemies` is in order of id.
pub(super) fn check_families(enemies: &[EnemyDef], findings: &mut Findings) {
    #[derive(Clone, Copy)]
    enum Family {
        Unseen,
        Counting,
        Counted(u64),
    }

    fn count(
        place: usize,
        enemies: &[EnemyDef],
        families: &mut [Family],
        findings: &mut Findings,
    ) -> Option<u64> {
        match families[place] {
            Family::Counted(descendants) => return Some(descendants),
            Family::Counting => return None,
            Family::Unseen => families[place] = Family::Counting,
        }
        let parent = &enemies[place];
        let mut descendants = 0;
        for (inside, brood) in parent.broods() {
            let Some(child) = super::index_of(enemies, &brood.enemy, |enemy| &enemy.id) else {
                continue;
            };
            let cause = match count(child, enemies, families, findings)
                .map(|below| descendants + u64::from(brood.count) * (1 + below))
            {
                Some(total) if total <= limits::DESCENDANTS => {
                    descendants = total;
                    continue;
                }
                Some(total) => format!(
                    "`{}` becomes {total} enemies, past the limit of {}",
                    parent.id,
                    limits::DESCENDANTS
                ),
                None => format!(
                    "`{}` splits for ever: `{}` leads back to it",
                    parent.id, brood.enemy
                ),
            };
            findings.push(Finding::error(
                Key([Folder::Enemies.key(&parent.id).0, inside.0].concat()),
                cause,
            ));
        }
        families[place] = Family::Counted(descendants);
        Some(descendants)
    }

    let mut families = vec![Family::Unseen; enemies.len()];
    for place in 0..enemies.len() {
        count(place, enemies, &mut families, findings);
    }
}
