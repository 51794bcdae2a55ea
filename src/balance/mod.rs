//! Bots, scenarios, batches and reports.

pub mod bots;
