//! The totals of any number of matches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::balance::study::{Ratio, Total, accumulate_fields};

/// Counts by a cell's index on the map, row by row.
pub type Heat = BTreeMap<usize, u64>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub matches: u64,
    pub wins: u64,
    /// Stopped at the time limit.
    pub unfinished: u64,
    pub lives: Ratio,
    pub ticks: u64,
    pub hero_damage: Total,
    /// By number, from 1.
    pub waves: BTreeMap<u32, WaveTally>,
    pub turrets: BTreeMap<String, TurretTally>,
    pub enemies: BTreeMap<String, EnemyTally>,
    pub kills: Heat,
    /// The cells that leaked enemies passed through.
    pub leaks: Heat,
    /// Where turrets stood at the end.
    pub sites: Heat,
}
accumulate_fields!(Tally: matches, wins, unfinished, lives, ticks, hero_damage, waves, turrets, enemies, kills, leaks, sites);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WaveTally {
    pub started: u64,
    pub lives_lost: u64,
    /// The matches that cleared it and were later stopped at the time limit.
    pub cleared_then_stopped: u64,
    /// The rest are totals at the moment of clearing, over the matches that cleared it.
    pub cleared: u64,
    pub lives: u64,
    pub credits: u64,
    /// Paid for the turrets that stood.
    pub invested: u64,
}
accumulate_fields!(WaveTally: started, lives_lost, cleared_then_stopped, cleared, lives, credits, invested);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TurretTally {
    pub built: u64,
    pub spent: u64,
    pub engaged_ticks: u64,
    pub projectiles: u64,
    pub landed: u64,
    pub kills: u64,
    pub nominal: Total,
    pub damage: Total,
    pub overkill: Total,
    pub worth: Ratio,
    /// Its worth against each of its peers alone, by the peer's id.
    pub worth_against: BTreeMap<String, Ratio>,
    /// By the enemy's id.
    pub damage_to: BTreeMap<String, Total>,
}
accumulate_fields!(TurretTally: built, spent, engaged_ticks, projectiles, landed, kills, nominal, damage, overkill, worth, worth_against, damage_to);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct EnemyTally {
    pub spawned: u64,
    pub killed: u64,
    pub leaked: u64,
    pub lives_taken: u64,
    pub damage_taken: Total,
}
accumulate_fields!(EnemyTally: spawned, killed, leaked, lives_taken, damage_taken);
