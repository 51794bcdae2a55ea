//! What a scenario stands on the field before the first tick.

use bevy::math::{Vec2, Vec3Swizzles};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Hero, Match, Portal, PortalColor, Refusal, building, direction_of, enemies,
    modifiers::{self, Grant},
};
use crate::config::{
    Cell, Finding, Findings, Holder, Key, ModifierDef, Start, Targeting, limits::PROBLEMS_IN_FILE,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Setup {
    /// Where the hero starts, as `[x, z]`, if not on the map's `H`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[f32; 2]>")]
    pub hero: Option<Vec2>,
    /// Standing at tick 0, free and loaded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turrets: Vec<PlacedTurret>,
    /// Alive at tick 0 and heading for the core, as part of no wave.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 250_000))]
    pub enemies: Vec<PlacedEnemy>,
    /// Open at tick 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 2))]
    pub portals: Vec<PlacedPortal>,
    /// They hold for the whole match.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 1000))]
    pub modifiers: Vec<ModifierDef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlacedTurret {
    /// The turret's id.
    pub kind: String,
    /// `[column, row]`.
    #[schemars(with = "[i32; 2]")]
    pub cell: Cell,
    /// Degrees clockwise from north.
    #[serde(default)]
    pub facing: f32,
    /// Which entry of its `[[upgrades]]` it has reached, from 1; 0 is none.
    #[serde(default)]
    #[schemars(range(max = 20))]
    pub upgrade: u8,
    /// Which enemy it picks, if not as its file says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub targeting: Option<Targeting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlacedEnemy {
    /// The enemy's id.
    pub kind: String,
    /// `[x, z]`.
    #[schemars(with = "[f32; 2]")]
    pub at: Vec2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlacedPortal {
    pub color: PortalColor,
    /// `[x, z]`, on the face of a panel.
    #[schemars(with = "[f32; 2]")]
    pub at: Vec2,
    /// The way that the panel faces, in degrees clockwise from north.
    pub facing: f32,
}

impl Match {
    /// Stands a setup on the field of a new match. The findings' keys are those of a scenario file.
    pub fn set_up(mut self, setup: &Setup) -> Result<Self, Findings> {
        let mut findings = Findings::new();
        self.each(
            "modifiers",
            &setup.modifiers,
            Self::place_modifier,
            &mut findings,
        );
        if !setup.modifiers.is_empty() {
            self.rules.grant(&self.world.granted);
            self.world.hero.health = self.rules.modifiers.hero.health.into();
        }
        self.each("turrets", &setup.turrets, Self::place_turret, &mut findings);
        if !setup.turrets.is_empty() {
            building::reroute(&self.rules, &mut self.world);
            findings.extend(self.cut_off_start());
        }
        modifiers::refresh_turrets(&mut self.rules, &mut self.world);
        self.each("enemies", &setup.enemies, Self::place_enemy, &mut findings);
        self.each("portals", &setup.portals, Self::place_portal, &mut findings);
        match setup.hero.unwrap_or(self.hero().position.xz()) {
            at if Hero::fits(at, &self.rules, self.space()) => self.world.hero.put(at),
            _ => findings.push(Finding::error(
                Key::parse("hero"),
                "the hero cannot stand in a wall or off the map",
            )),
        }
        self.world.index_enemies();
        if findings.is_empty() {
            Ok(self)
        } else {
            Err(findings)
        }
    }

    /// Places each entry of a list. `place` gives findings whose keys are within the entry.
    fn each<T>(
        &mut self,
        list: &str,
        entries: &[T],
        place: fn(&mut Self, &T) -> Result<(), Finding>,
        findings: &mut Findings,
    ) {
        let failures = entries.iter().enumerate().filter_map(|(index, entry)| {
            let finding = place(self, entry).err()?;
            Some(Finding {
                key: Key::parse(list).at(index).join(finding.key.clone()),
                ..finding
            })
        });
        findings.extend(failures.take(PROBLEMS_IN_FILE));
    }

    fn cut_off_start(&self) -> Option<Finding> {
        let map = self.map();
        let is_turret = |cell| map.is_walkable(cell) && !self.routes().ground().is_open(cell);
        let what = match self.level().first_stranded(map, 0, is_turret)?.1 {
            Start::Gate(gate, _) | Start::MissingGate(gate) => format!("gate {gate}"),
            Start::Waypoint(cell) => format!("the waypoint {cell}"),
        };
        Some(Finding::error(
            Key::parse("turrets"),
            format!("these turrets cut {what} off from the core"),
        ))
    }

    fn place_modifier(&mut self, modifier: &ModifierDef) -> Result<(), Finding> {
        if let Some((key, reason)) = modifier.fault(Holder::RunningMatch) {
            return Err(Finding::error(Key::parse(key), reason));
        }
        let config = self.config();
        if let Some(given) = modifier
            .gives
            .as_ref()
            .filter(|given| config.status_kind(&given.status).is_none())
        {
            return Err(config.unknown_status(Key::parse("gives.status"), &given.status));
        }
        self.world.granted.push(Grant::Modifier(modifier.clone()));
        Ok(())
    }

    fn place_turret(&mut self, placed: &PlacedTurret) -> Result<(), Finding> {
        let config = self.config();
        let kind = config.turret_kind(&placed.kind);
        let kind = kind.ok_or_else(|| config.unknown_turret(Key::parse("kind"), &placed.kind))?;
        let tier = config.turret(kind).tiers.get(usize::from(placed.upgrade));
        let tier = tier.ok_or_else(|| refused("upgrade", Refusal::NoUpgrade))?;
        building::check_ground(tier, placed.cell, &self.rules, &self.world)
            .map_err(|refusal| refused("cell", refusal))?;
        let turret = building::stand(
            kind,
            placed.cell,
            placed.facing,
            &self.rules,
            &mut self.world,
        );
        turret.set_tier(placed.upgrade);
        turret.chosen_targeting = placed.targeting;
        Ok(())
    }

    fn place_enemy(&mut self, placed: &PlacedEnemy) -> Result<(), Finding> {
        let config = self.config();
        let kind = config.enemy_kind(&placed.kind);
        let kind = kind.ok_or_else(|| config.unknown_enemy(Key::parse("kind"), &placed.kind))?;
        enemies::set_down(kind, placed.at, true, &self.rules, &mut self.world)
            .map_err(|refusal| refused("at", refusal))
    }

    fn place_portal(&mut self, placed: &PlacedPortal) -> Result<(), Finding> {
        const HELP: &str =
            "`at` is on a panel's face, `facing` points out of it, and it is `portals.width` wide";
        let spot = Portal {
            centre: placed.at,
            normal: direction_of(placed.facing),
        };
        let fitted = self
            .portals()
            .fit(placed.color, spot, &self.rules, self.space());
        let portal = fitted.map_err(|refusal| refused("at", refusal).help(HELP))?;
        self.world.portals.open(placed.color, portal, 0);
        Ok(())
    }
}

fn refused(key: &str, refusal: Refusal) -> Finding {
    Finding::error(Key::parse(key), refusal.to_string().to_lowercase())
}
