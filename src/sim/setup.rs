//! What a scenario stands on the field before the first tick.

use bevy::math::{Vec2, Vec3Swizzles};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Enemy, Hero, Match, Portal, PortalColor, Refusal, direction_of, orders::Orders};
use crate::config::{Cell, Finding, Findings, Key, Targeting, limits::PROBLEMS_IN_FILE};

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
        let mut orders = self.orders();
        let mut findings = Findings::new();
        let key = |list: &str, n: usize| Key::parse(list).at(n);
        findings.extend(
            setup
                .turrets
                .iter()
                .enumerate()
                .filter_map(|(n, turret)| orders.place_turret(turret, || key("turrets", n)).err())
                .take(PROBLEMS_IN_FILE),
        );
        if !setup.turrets.is_empty() {
            orders.reroute();
            let Orders { spawner, .. } = &orders;
            let mut gates = spawner.rules.map().gates.iter().filter(|(_, cells)| {
                cells
                    .iter()
                    .any(|&cell| !spawner.routes.ground.leads_home(cell))
            });
            findings.extend(gates.next().map(|(gate, _)| {
                Finding::error(
                    Key::parse("turrets"),
                    format!("these turrets cut gate {gate} off from the core"),
                )
            }));
        }
        findings.extend(
            setup
                .enemies
                .iter()
                .enumerate()
                .filter_map(|(n, enemy)| orders.place_enemy(enemy, || key("enemies", n)).err())
                .take(PROBLEMS_IN_FILE),
        );
        for (n, placed) in setup.portals.iter().enumerate() {
            let spot = Portal {
                centre: placed.at,
                normal: direction_of(placed.facing),
            };
            match orders.portals.fit(placed.color, spot, &orders.spawner.rules, &orders.space) {
                Ok(portal) => orders.portals.open(placed.color, portal, 0),
                Err(refusal) => findings.push(
                    refused(key("portals", n).at("at"), refusal)
                        .help("`at` is on a panel's face, `facing` points out of it, and it is `portals.width` wide"),
                ),
            }
        }
        match setup.hero.unwrap_or(orders.hero.position.xz()) {
            at if Hero::fits(at, &orders.spawner.rules, &orders.space) => orders.hero.put(at),
            _ => findings.push(Finding::error(
                Key::parse("hero"),
                "the hero cannot stand in a wall or off the map",
            )),
        }
        orders
            .space
            .set_enemies(orders.spawner.enemies.list.iter().map(Enemy::body));
        if findings.is_empty() {
            Ok(self)
        } else {
            Err(findings)
        }
    }
}

fn refused(key: Key, refusal: Refusal) -> Finding {
    Finding::error(key, refusal.to_string().to_lowercase())
}

impl Orders<'_> {
    fn place_turret(
        &mut self,
        placed: &PlacedTurret,
        key: impl Fn() -> Key,
    ) -> Result<(), Finding> {
        let config = &self.spawner.rules.config;
        let kind = config
            .turret_kind(&placed.kind)
            .ok_or_else(|| config.unknown_turret(key().at("kind"), &placed.kind))?;
        if usize::from(placed.upgrade) >= config.turret(kind).tiers.len() {
            return Err(refused(key().at("upgrade"), Refusal::NoUpgrade));
        }
        self.site()
            .check_ground(placed.cell)
            .map_err(|refusal| refused(key().at("cell"), refusal))?;
        let turret = self.stand(kind, placed.cell, placed.facing);
        turret.tier = placed.upgrade;
        turret.chosen_targeting = placed.targeting;
        Ok(())
    }

    fn place_enemy(&mut self, placed: &PlacedEnemy, key: impl Fn() -> Key) -> Result<(), Finding> {
        let config = &self.spawner.rules.config;
        let kind = config
            .enemy_kind(&placed.kind)
            .ok_or_else(|| config.unknown_enemy(key().at("kind"), &placed.kind))?;
        self.spawner
            .set_down(kind, placed.at, true)
            .map_err(|refusal| refused(key().at("at"), refusal))
    }
}
