//! `levels/ID.toml`: a map and its waves.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AngledWall, Change, Finding, Findings, Folder, Holder, IdMap, Key, Leg, Map, ModifierDef,
    Route, Sources, TierDef, TurretDef, limits, terrain::Moment,
};
use crate::defaults::{hundredths, whole};

/// A level. One with no waves is a sandbox, and never ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LevelDef {
    /// The name that players see.
    pub name: String,
    /// A line or two for level select.
    #[serde(default)]
    pub description: String,
    /// Its place in the campaign, from 1. A level with none is always open, and allows every
    /// turret.
    #[schemars(range(min = 1, max = 1000))]
    pub order: Option<u32>,
    /// The id of its light and palette.
    pub theme: Option<String>,
    /// Whether it shows the hints that teach the controls.
    #[serde(default)]
    pub hints: bool,
    /// Credits at the start.
    #[schemars(range(max = 1_000_000_000))]
    pub credits: u32,
    /// Lives at the start.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub lives: u32,
    /// One character to a 2 m cell, north at the top: `.` ground, `_` ground with no building,
    /// `^` raised plot, `=` barrier, `+` low wall, `#` wall, `%` portalable wall, `O` pit,
    /// `~` nothing, `1` to `9` gates, `C` core, `H` hero.
    pub map: String,
    /// Walls at other angles.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub walls: Vec<AngledWall>,
    /// Routes by waypoint, each under a name of its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub routes: IdMap<Route>,
    /// Changes to the map, in the order in which they come.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub changes: Vec<Change>,
    /// They hold for the whole match.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub modifiers: Vec<ModifierDef>,
    /// The first waits for the player.
    #[serde(default)]
    #[schemars(length(max = 10_000))]
    pub waves: Vec<Wave>,
    /// Makes the waves repeat, ever stronger, on a map that the seed changes.
    pub endless: Option<Endless>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    /// Seconds from the clearing of the wave before; `economy.wave_delay` by default.
    #[schemars(range(min = 0, max = 1e6))]
    pub delay: Option<f32>,
    /// Multiplies the health and shields of its enemies.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.01, max = 10_000))]
    pub health: f32,
    /// Credits for clearing it.
    #[serde(default)]
    #[schemars(range(max = 1_000_000_000))]
    pub reward: u32,
    /// They hold from its start to the end of the match. An endless level adds them once only.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 20))]
    pub modifiers: Vec<ModifierDef>,
    /// The enemies that it sends.
    #[schemars(length(min = 1, max = 1000))]
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    /// The enemy's id.
    pub enemy: String,
    /// How many.
    #[schemars(range(max = 1_000_000))]
    pub count: u32,
    /// Seconds from one to the next.
    #[serde(default = "hundredths::<50>")]
    #[schemars(range(min = 0, max = 1e6))]
    pub interval: f32,
    /// The gate that they come from.
    #[serde(default = "whole::<1>")]
    #[schemars(range(min = 1, max = 9))]
    pub gate: u32,
    /// The name of the route that they take, if not the gate's.
    pub route: Option<String>,
    /// Seconds into the wave at which the first comes.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e6))]
    pub start: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Endless {
    /// Multiplies health with each wave.
    #[schemars(range(min = 1.01, max = 10))]
    pub growth: f32,
    /// How many barriers, walls and panels the seed scatters over the buildable ground.
    #[serde(default)]
    #[schemars(range(max = 200))]
    pub obstacles: u32,
}

/// A level with its map read.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub id: String,
    pub def: LevelDef,
    /// Before any of its changes.
    pub map: Map,
    /// The legs of every route, one route after another.
    pub legs: Vec<Leg>,
    pub(super) gate_first_used: BTreeMap<u8, Moment>,
    pub(super) leg_first_used: BTreeMap<u8, Moment>,
}

impl Level {
    /// The wave with this number, from 0. An endless level's list repeats.
    pub fn wave(&self, number: u32) -> Option<&Wave> {
        let waves = &self.def.waves;
        waves.get(if self.def.endless.is_some() {
            (number as usize).checked_rem(waves.len())?
        } else {
            number as usize
        })
    }

    /// What a wave multiplies health by, before difficulty.
    pub fn toughness(&self, number: u32) -> f32 {
        const TOUGHEST: f32 = 1e12;
        let growth = self.def.endless.map_or(1.0, |endless| {
            bevy::math::ops::powf(endless.growth, number as f32)
        });
        self.wave(number)
            .map_or(1.0, |wave| wave.health * growth.min(TOUGHEST))
    }

    pub fn is_sandbox(&self) -> bool {
        self.def.waves.is_empty()
    }

    pub fn allows(&self, turret: &TurretDef) -> bool {
        self.unlocks(turret.base())
    }

    pub fn unlocks(&self, tier: &TierDef) -> bool {
        self.def.order.is_none_or(|order| tier.unlock <= order)
    }

    /// The same level on another map of the same size, gates and core.
    pub fn with_map(&self, map: Map) -> Self {
        Self {
            map,
            ..self.clone()
        }
    }

    pub(super) fn new(
        id: &str,
        def: LevelDef,
        sources: &Sources,
        key: &Key,
        findings: &mut Findings,
    ) -> Option<Self> {
        let map = Map::read(&def.map, &def.walls, key, findings);
        if let Some(theme) = &def.theme {
            sources.expect_id(Folder::Themes, "theme", theme, key.at("theme"), findings);
        }
        if def.endless.is_some() && def.waves.is_empty() {
            findings.push(Finding::error(
                key.at("endless"),
                "an endless level needs waves to repeat",
            ));
        }
        let groups: usize = def.waves.iter().map(|wave| wave.groups.len()).sum();
        if groups > limits::GROUPS_IN_LEVEL {
            let message = format!(
                "these waves have {groups} groups, past the limit of {}",
                limits::GROUPS_IN_LEVEL
            );
            findings.push(Finding::error(key.at("waves"), message));
            return None;
        }
        let modifiers: usize = def.waves.iter().map(|wave| wave.modifiers.len()).sum();
        if modifiers > limits::MODIFIERS {
            let message = format!(
                "these waves have {modifiers} modifiers, past the limit of {}",
                limits::MODIFIERS
            );
            findings.push(Finding::error(key.at("waves"), message));
            return None;
        }
        ModifierDef::check_all(&def.modifiers, Holder::Match, sources, key, findings);
        let has_gate = |map: &Map, gate: u32| {
            let opens_later = def
                .changes
                .iter()
                .any(|change| change.becomes.trim().parse() == Ok(gate));
            map.gates.contains_key(&(gate as u8)) || opens_later
        };
        let enough = findings.len() + limits::PROBLEMS_IN_FILE;
        let mut has_every_gate = true;
        for (w, wave) in def.waves.iter().enumerate() {
            let wave_key = key.at("waves").at(w);
            ModifierDef::check_all(
                &wave.modifiers,
                Holder::RunningMatch,
                sources,
                &wave_key,
                findings,
            );
            for (g, group) in wave.groups.iter().enumerate() {
                if findings.len() >= enough {
                    return None;
                }
                let key = wave_key.at("groups").at(g);
                sources.expect_id(
                    Folder::Enemies,
                    "enemy",
                    &group.enemy,
                    key.at("enemy"),
                    findings,
                );
                if map.as_ref().is_some_and(|map| !has_gate(map, group.gate)) {
                    has_every_gate = false;
                    findings.push(Finding::error(
                        key.at("gate"),
                        format!("the map has no gate {}", group.gate),
                    ));
                }
                if let Some(name) = group
                    .route
                    .as_ref()
                    .filter(|name| !def.routes.contains_key(name))
                {
                    let known = def.routes.keys().map(String::as_str);
                    findings.push(Finding::unknown(key.at("route"), "route", name, known));
                }
            }
        }
        let mut level = Self {
            id: id.to_owned(),
            def,
            map: map?,
            legs: Vec::new(),
            gate_first_used: BTreeMap::new(),
            leg_first_used: BTreeMap::new(),
        };
        (has_every_gate && level.lay_out(key, findings)).then_some(level)
    }
}
