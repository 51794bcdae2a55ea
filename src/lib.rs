//! Enfilade: a tower-defense game in which turrets shoot through portals.
//!
//! Imports run down this list only: `cli`, `game`, `balance`, `record`, `sim`, `config`.

pub mod balance;
pub mod cli;
pub mod config;
#[cfg(feature = "game")]
pub mod game;
pub mod record;
pub mod sim;
