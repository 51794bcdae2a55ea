//! Enfilade: a tower-defense game in which turrets shoot through portals.
//!
//! Imports run down this list only: `cli`, `game`, `balance`, `record`, `sim`, `config`,
//! `abilities`.

pub mod abilities;
pub mod balance;
pub mod cli;
pub mod config;
mod defaults;
#[cfg(feature = "game")]
pub mod game;
pub mod record;
pub mod sim;
pub mod units;
