//! Turrets: scan, choose, turn, fire.

mod aiming;
mod firing;
mod scanner;

use std::{collections::BTreeMap, sync::OnceLock};

pub(super) use aiming::{Aim, aim, barrel, lead};
use bevy::{
    ecs::prelude::*,
    math::{Quat, Vec2, Vec3},
};
pub(super) use firing::fire;
pub(super) use scanner::{Crowd, Scanner, Shortlist};
use serde::{Deserialize, Serialize};

use super::{
    Gun, PortalColor, Refusal, Source, direction_of, enemies::Handle, lift, space::Shadow, ticks,
};
use crate::config::{Cell, Map, Stun, Targeting, TierDef, TurretKind};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turret {
    /// Ids rise with age and are never used twice.
    pub id: u32,
    pub kind: TurretKind,
    /// A place in the kind's `tiers`.
    pub tier: u8,
    pub cell: Cell,
    /// A yaw, of a head that looks along −Z.
    pub head: Quat,
    /// The same a tick ago.
    pub previous_head: Quat,
    pub gun: Gun,
    pub target: Option<Target>,
    /// The player's choice, if any, over the file's.
    pub(super) chosen_targeting: Option<Targeting>,
    /// It is stunned before this tick.
    pub stunned_until: u32,
    pub(super) immune_until: u32,
    /// For it and its upgrades.
    pub paid: u64,
    /// Health and shield actually taken off.
    pub damage: f64,
    pub kills: u64,
    /// Ticks with a target in range.
    pub engaged_ticks: u64,
    /// This tick's, from targeting to fire.
    #[serde(skip)]
    aim: Option<Aim>,
    #[serde(skip)]
    shadow: OnceLock<Shadow>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Target {
    pub(super) enemy: Handle,
    /// The portal that it is seen in, if it is not seen directly.
    pub via: Option<PortalColor>,
    pub(super) fired_at: bool,
    /// It took the place of one that was never fired at, so it is kept until it has been.
    #[serde(default)]
    pub(super) committed: bool,
}

impl Target {
    /// The enemy's id.
    pub fn enemy(&self) -> u32 {
        self.enemy.id
    }
}

impl Turret {
    pub fn source(&self) -> Source {
        Source::Turret {
            id: self.id,
            kind: self.kind,
            tier: self.tier,
        }
    }

    /// Where the barrel pivots.
    pub fn pivot(&self, tier: &TierDef) -> Vec3 {
        lift(Map::centre(self.cell), tier.muzzle_height)
    }

    pub fn targeting(&self, tier: &TierDef) -> Targeting {
        self.chosen_targeting.unwrap_or(tier.targeting)
    }

    /// Damage actually done, for each second with a target in range.
    pub fn measured_dps(&self) -> Option<f64> {
        (self.engaged_ticks > 0).then(|| {
            self.damage / (self.engaged_ticks as f64 / f64::from(crate::config::TICK_RATE)).max(1.0)
        })
    }

    pub(super) fn set_targeting(&mut self, mode: Targeting) {
        self.chosen_targeting = Some(mode);
        self.target = None;
    }

    /// Drops what it has worked out about the walls.
    pub(super) fn forget_walls(&mut self) {
        self.shadow.take();
    }
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Turrets {
    /// In order of id.
    pub list: Vec<Turret>,
    pub next_id: u32,
    /// Ids by row and column.
    #[serde(skip)]
    cells: BTreeMap<(i32, i32), u32>,
}

impl Turrets {
    pub fn map_cells(&mut self) {
        self.cells = self
            .list
            .iter()
            .map(|turret| ((turret.cell.y, turret.cell.x), turret.id))
            .collect();
    }

    fn index_of(list: &[Turret], id: u32) -> Option<usize> {
        // Until one is sold, a turret's place is its id.
        let unsold = list
            .get(id as usize)
            .is_some_and(|turret| turret.id == id)
            .then_some(id as usize);
        unsold.or_else(|| list.binary_search_by_key(&id, |turret| turret.id).ok())
    }

    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        Self::index_of(&self.list, *self.cells.get(&(cell.y, cell.x))?)
    }

    pub fn at_mut(&mut self, cell: Cell) -> Result<&mut Turret, Refusal> {
        self.index_at(cell)
            .map(|place| &mut self.list[place])
            .ok_or(Refusal::NoTurret)
    }

    pub fn add(
        &mut self,
        kind: TurretKind,
        cell: Cell,
        facing: f32,
        tier: &TierDef,
    ) -> &mut Turret {
        let id = self.next_id;
        let forward = direction_of(facing);
        let head = aiming::yaw_toward(forward);
        self.next_id += 1;
        self.cells.insert((cell.y, cell.x), id);
        self.list.push_mut(Turret {
            id,
            kind,
            tier: 0,
            cell,
            head,
            previous_head: head,
            gun: Gun::new(aiming::barrel(forward, Vec3::NEG_Z, &tier.projectile)),
            target: None,
            chosen_targeting: None,
            stunned_until: 0,
            immune_until: 0,
            paid: 0,
            damage: 0.0,
            kills: 0,
            engaged_ticks: 0,
            aim: None,
            shadow: OnceLock::new(),
        })
    }

    pub fn remove(&mut self, cell: Cell) -> Result<Turret, Refusal> {
        let place = self.index_at(cell).ok_or(Refusal::NoTurret)?;
        self.cells.remove(&(cell.y, cell.x));
        Ok(self.list.remove(place))
    }

    /// Adds to the totals of the turret that fired, if it still stands.
    pub fn credit(&mut self, source: Source, damage: f64, killed: bool) {
        if let Source::Turret { id, .. } = source
            && let Some(place) = Self::index_of(&self.list, id)
        {
            self.list[place].damage += damage;
            self.list[place].kills += u64::from(killed);
        }
    }

    /// Stuns the turrets round a point that are not immune, and says whether there were any.
    pub fn stun(&mut self, at: Vec2, stun: Stun, tick: u32, immunity: u32) -> bool {
        let low = Map::cell_at(at - stun.range);
        let high = Map::cell_at(at + stun.range);
        let mut any = false;
        for (_, &id) in
            (low.y..=high.y).flat_map(|row| self.cells.range((row, low.x)..=(row, high.x)))
        {
            let Some(turret) = Self::index_of(&self.list, id).map(|place| &mut self.list[place])
            else {
                continue;
            };
            if tick >= turret.immune_until && Map::centre(turret.cell).distance(at) <= stun.range {
                turret.stunned_until = tick + ticks(stun.seconds.into());
                turret.immune_until = turret.stunned_until + immunity;
                any = true;
            }
        }
        any
    }
}
