//! Turrets: scan, choose, turn, fire.

mod aiming;
mod firing;
mod scanner;
mod sight;
mod support;

use std::{collections::BTreeMap, sync::OnceLock};

pub(super) use aiming::{Aim, aim};
use bevy::math::{Vec2, Vec3};
pub(super) use firing::fire;
pub(super) use scanner::{Scanner, Shortlist};
use serde::{Deserialize, Serialize};
pub(super) use sight::{Links, Sight, barrel, links_for_sight};
pub(super) use support::give_support;

use super::{
    Gun, PortalColor, Refusal, Source, direction_of, enemies::Handle, lift, modifiers::Modifiers,
    rules::Rules, seconds, space::Shadow,
};
use crate::config::{Cell, Config, Map, Targeting, TierDef, TurretKind};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turret {
    /// Ids rise with age and are never used twice.
    pub id: u32,
    pub kind: TurretKind,
    /// An index into the kind's `tiers`.
    pub tier: u8,
    pub cell: Cell,
    /// The way that its head looks, as `(x, z)`.
    pub facing: Vec2,
    /// The same a tick ago.
    pub previous_facing: Vec2,
    pub gun: Gun,
    pub target: Option<Target>,
    /// The player's choice, if any, over the file's.
    pub(super) chosen_targeting: Option<Targeting>,
    /// It is stunned before this tick.
    pub stunned_until: u32,
    pub(super) immune_until: u32,
    pub(super) built_at: u32,
    /// Times that a trap has gone off since it was restocked.
    pub used: u32,
    /// For it and its upgrades.
    pub paid: u64,
    /// Health and shield actually taken off.
    pub damage: f64,
    pub kills: u64,
    /// Ticks with a target in range.
    pub engaged_ticks: u64,
    /// The height of the ground that it stands on.
    #[serde(skip)]
    pub elevation: f32,
    /// Where [`Modifiers`] keeps its numbers.
    #[serde(skip)]
    pub(super) profile: usize,
    /// This tick's, from aiming to firing.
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
    pub(super) committed: bool,
    /// The tick since which a beam has stayed on it.
    pub(super) held_since: Option<u32>,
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
        lift(Map::centre(self.cell), self.elevation + tier.muzzle_height)
    }

    pub fn targeting(&self, tier: &TierDef) -> Targeting {
        self.chosen_targeting.unwrap_or(tier.targeting)
    }

    pub fn is_stunned(&self, tick: u32) -> bool {
        tick < self.stunned_until
    }

    /// What the ramp of its beam multiplies its damage by, in a tick.
    pub fn ramp(&self, tier: &TierDef, tick: u32) -> f32 {
        let ramp = tier.beam.as_ref().and_then(|beam| beam.ramp);
        let since = self.target.and_then(|target| target.held_since);
        ramp.zip(since).map_or(1.0, |(ramp, since)| {
            let share = seconds(tick.saturating_sub(since)) as f32 / ramp.seconds;
            1.0 + (ramp.to - 1.0) * share.min(1.0)
        })
    }

    /// Damage actually done, for each second with a target in range.
    pub fn measured_dps(&self) -> Option<f64> {
        let engaged = self.engaged_ticks as f64 * seconds(1);
        (engaged > 0.0).then(|| self.damage / engaged.max(1.0))
    }

    pub(super) fn set_targeting(&mut self, mode: Targeting) {
        self.chosen_targeting = Some(mode);
        self.target = None;
    }

    pub(super) fn set_tier(&mut self, tier: u8) {
        self.tier = tier;
        self.gun.burst = 0;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Turrets {
    /// In order of id.
    pub list: Vec<Turret>,
    pub next_id: u32,
    /// Ids by row and column.
    #[serde(skip)]
    cells: BTreeMap<(i32, i32), u32>,
    /// The index of each that has an aura or detection, and whether it was stunned when the auras
    /// were last worked out.
    #[serde(skip)]
    supporters: Vec<(usize, bool)>,
    #[serde(skip)]
    any_reads_claims: bool,
}

impl Turrets {
    /// Works out afresh all that they know of the map.
    pub fn settle(&mut self, map: &Map) {
        self.cells.clear();
        for turret in &mut self.list {
            self.cells.insert((turret.cell.y, turret.cell.x), turret.id);
            turret.elevation = map.elevation(turret.cell);
            turret.shadow.take();
        }
    }

    /// Notes which rules any of them uses, so that the tick can skip the rest.
    pub fn note_roles(&mut self, modifiers: &Modifiers, tick: u32) {
        self.supporters.clear();
        self.any_reads_claims = false;
        for (index, turret) in self.list.iter().enumerate() {
            let def = &modifiers.of(turret).def;
            if def.aura.is_some() || def.detection > 0.0 {
                self.supporters.push((index, turret.is_stunned(tick)));
            }
            self.any_reads_claims |= def.avoids_overkill() || !def.skips.is_empty();
        }
    }

    pub fn any_reads_claims(&self) -> bool {
        self.any_reads_claims
    }

    /// The cells that enemies must walk round.
    pub fn obstacles(&self, config: &Config) -> impl Iterator<Item = Cell> {
        let standing = self
            .list
            .iter()
            .filter(|turret| !config.turret(turret.kind).base().is_trap());
        standing.map(|turret| turret.cell)
    }

    fn index_of(list: &[Turret], id: u32) -> Option<usize> {
        // Until one is sold, a turret's index is its id.
        if list.get(id as usize).is_some_and(|turret| turret.id == id) {
            return Some(id as usize);
        }
        list.binary_search_by_key(&id, |turret| turret.id).ok()
    }

    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        Self::index_of(&self.list, *self.cells.get(&(cell.y, cell.x))?)
    }

    pub fn at_mut(&mut self, cell: Cell) -> Result<&mut Turret, Refusal> {
        let index = self.index_at(cell).ok_or(Refusal::NoTurret)?;
        Ok(&mut self.list[index])
    }

    /// The indices of those whose cells' middles are within some metres of a point.
    pub fn within(&self, at: Vec2, range: f32) -> impl Iterator<Item = usize> {
        let low = Map::cell_at(at - range).max(Cell::ZERO);
        let high = Map::cell_at(at + range).max(low);
        let in_square =
            (low.y..=high.y).flat_map(move |row| self.cells.range((row, low.x)..=(row, high.x)));
        in_square
            .filter(move |&(&(row, column), _)| {
                Map::centre(Cell::new(column, row)).distance(at) <= range
            })
            .filter_map(|(_, &id)| Self::index_of(&self.list, id))
    }

    pub fn add(
        &mut self,
        kind: TurretKind,
        cell: Cell,
        facing: f32,
        tick: u32,
        rules: &Rules,
    ) -> &mut Turret {
        let id = self.next_id;
        let facing = direction_of(facing);
        let projectile = rules.config.turret(kind).base().projectile.as_ref();
        self.next_id += 1;
        self.cells.insert((cell.y, cell.x), id);
        self.list.push_mut(Turret {
            id,
            kind,
            tier: 0,
            cell,
            facing,
            previous_facing: facing,
            gun: Gun::new(barrel(facing, Vec3::NEG_Z, projectile)),
            target: None,
            chosen_targeting: None,
            stunned_until: 0,
            immune_until: 0,
            built_at: tick,
            used: 0,
            paid: 0,
            damage: 0.0,
            kills: 0,
            engaged_ticks: 0,
            elevation: rules.map.elevation(cell),
            profile: 0,
            aim: None,
            shadow: OnceLock::new(),
        })
    }

    pub fn remove(&mut self, cell: Cell) -> Result<Turret, Refusal> {
        let index = self.index_at(cell).ok_or(Refusal::NoTurret)?;
        self.cells.remove(&(cell.y, cell.x));
        Ok(self.list.remove(index))
    }

    /// Adds to the totals of the turret that fired, if it still stands.
    pub fn credit(&mut self, source: Source, damage: f64, killed: bool) {
        if let Source::Turret { id, .. } = source
            && let Some(index) = Self::index_of(&self.list, id)
        {
            self.list[index].damage += damage;
            self.list[index].kills += u64::from(killed);
        }
    }

    /// Stuns the turrets round a point that are not immune, and says whether there were any.
    pub fn stun(&mut self, at: Vec2, range: f32, tick: u32, until: u32, immune_until: u32) -> bool {
        let can_be_stunned = |&index: &usize| tick >= self.list[index].immune_until;
        let stunned = Vec::from_iter(self.within(at, range).filter(can_be_stunned));
        for &index in &stunned {
            self.list[index].stunned_until = until;
            self.list[index].immune_until = immune_until;
        }
        !stunned.is_empty()
    }
}
