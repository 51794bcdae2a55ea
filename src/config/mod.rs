//! Files to validated definitions.
//!
//! [`Sources`] holds the text of the files and the `--set` overrides, and [`Sources::load`] turns
//! them into a [`Config`] or into every [`Problem`] that they have. Each key's type, range, default
//! and description is declared once, on its field: the validator, the editor schemas and the
//! reference all read it from there.

mod asset;
mod camera;
pub mod disk;
mod document;
mod draft;
pub mod edit;
pub mod editor;
mod enemy;
mod families;
mod form;
mod game;
mod hit;
mod id;
mod key;
mod layers;
mod level;
pub mod limits;
mod load;
mod look;
mod looks;
mod map;
mod modifier;
mod problem;
mod projectile;
pub mod scan;
mod schema;
mod sources;
mod status;
mod tag;
mod terrain;
mod theme;
mod turret;
mod upgrades;
mod values;
mod warnings;
mod watch;
mod weapon;

use std::sync::Arc;

pub use asset::{AssetPath, Rgb};
pub use camera::CameraDef;
pub use document::{Document, Override};
pub use draft::Draft;
pub use enemy::{EnemyDef, Phase};
pub use form::{Armor, Form};
pub use game::{CombatDef, Difficulty, GameDef, HeroDef, PortalsDef, SlingDef};
pub use hit::{Burn, HitDef, Slow, StatusUse};
pub use id::{IdMap, fold, index_of, same_id, spelling};
pub use key::Key;
pub use level::{Endless, Group, Level, LevelDef, Wave};
pub use look::{Decal, EffectDef, LookDef, Shape, SprayDef, Tint, Tracer};
pub use looks::{Look, Looks};
pub use map::{AngledWall, Block, Cell, Map, Tile};
pub use modifier::{Holder, ModifierDef, Stat};
pub use problem::{Finding, Findings, Problem, Problems, nearest};
pub use projectile::{ProjectileDef, ProjectileKind, RecoilDef};
pub use schema::schema_of;
use serde::{Deserialize, Serialize};
pub use sources::{Folder, GAME_FILE, Source, Sources};
pub use status::{Reaction, StatusDef, Survivor};
pub use tag::{Tag, TagKey};
pub use terrain::{Change, Leg, Route, Start};
pub use theme::Theme;
pub use turret::{Aura, Targeting, Targets, TierDef, Trigger};
pub use upgrades::TurretDef;
pub use values::{decimal, values_of};
pub use watch::{Listing, Watch};
pub use weapon::{BeamDef, Burst, PulseDef, Ramp, TrapDef, Weapon};

pub use crate::units::{BARRIER_HEIGHT, CELL, DT, GRAVITY, PLOT_HEIGHT, TICK_RATE, WALL_HEIGHT};

/// An index into [`Config::turrets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TurretKind(pub u16);

/// An index into [`Config::enemies`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Serialize, Deserialize,
)]
pub struct EnemyKind(pub u16);

/// An index into [`Config::statuses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StatusKind(pub u16);

/// Every definition, valid and with each id that it mentions known. The lists are in order of id.
#[derive(Clone, Debug)]
pub struct Config {
    pub game: GameDef,
    pub turrets: Vec<TurretDef>,
    pub enemies: Vec<EnemyDef>,
    pub statuses: Vec<StatusDef>,
    pub levels: IdMap<Arc<Level>>,
    pub themes: IdMap<Theme>,
    pub looks: Looks,
}

impl Config {
    pub fn turret(&self, kind: TurretKind) -> &TurretDef {
        &self.turrets[usize::from(kind.0)]
    }

    pub fn enemy(&self, kind: EnemyKind) -> &EnemyDef {
        &self.enemies[usize::from(kind.0)]
    }

    pub fn status(&self, kind: StatusKind) -> &StatusDef {
        &self.statuses[usize::from(kind.0)]
    }

    pub fn status_kind(&self, id: &str) -> Option<StatusKind> {
        index_of(&self.statuses, id, |status| &status.id).map(|index| StatusKind(index as u16))
    }

    pub fn turret_kind(&self, id: &str) -> Option<TurretKind> {
        index_of(&self.turrets, id, |turret| &turret.id).map(|index| TurretKind(index as u16))
    }

    pub fn enemy_kind(&self, id: &str) -> Option<EnemyKind> {
        index_of(&self.enemies, id, |enemy| &enemy.id).map(|index| EnemyKind(index as u16))
    }

    pub fn turret_kinds(&self) -> impl Iterator<Item = TurretKind> + use<> {
        (0..self.turrets.len() as u16).map(TurretKind)
    }

    pub fn enemy_kinds(&self) -> impl Iterator<Item = EnemyKind> + use<> {
        (0..self.enemies.len() as u16).map(EnemyKind)
    }

    pub fn unknown_turret(&self, key: Key, id: &str) -> Finding {
        Finding::unknown(
            key,
            "turret",
            id,
            self.turrets.iter().map(|turret| turret.id.as_str()),
        )
    }

    pub fn unknown_enemy(&self, key: Key, id: &str) -> Finding {
        Finding::unknown(
            key,
            "enemy",
            id,
            self.enemies.iter().map(|enemy| enemy.id.as_str()),
        )
    }

    pub fn unknown_status(&self, key: Key, id: &str) -> Finding {
        let known = self.statuses.iter().map(|status| status.id.as_str());
        Finding::unknown(key, "status", id, known)
    }

    /// The level with this id, or an error that names the nearest one.
    pub fn level(&self, id: &str) -> Result<&Arc<Level>, Problems> {
        let unknown = || {
            Finding::unknown(
                Key::default(),
                "level",
                id,
                self.levels.keys().map(String::as_str),
            )
            .unplaced()
        };
        self.levels.get(id).ok_or_else(|| unknown().into())
    }

    /// The campaign in order, and then every other level by id.
    pub fn levels_in_order(&self) -> Vec<&Arc<Level>> {
        let mut levels: Vec<_> = self.levels.values().collect();
        levels.sort_by_key(|level| level.def.order.unwrap_or(u32::MAX));
        levels
    }

    /// The turrets that can be built on a level, in the order of the build bar.
    pub fn arsenal(&self, level: &Level) -> Vec<TurretKind> {
        let mut kinds: Vec<_> = self
            .turret_kinds()
            .filter(|&kind| level.allows(self.turret(kind)))
            .collect();
        kinds.sort_by_key(|&kind| {
            (
                self.turret(kind).base().unlock,
                self.turret(kind).base().cost,
            )
        });
        kinds
    }
}
