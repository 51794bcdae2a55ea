//! Bots, scenarios, batches and reports.

pub mod bots;
pub mod compare;
mod driver;
mod expect;
mod export;
pub mod report;
mod scenario;
mod search;
pub mod study;
mod trial;
pub mod tune;

pub use driver::Driver;
pub use expect::{Expectation, Miss, Wanted};
pub use export::{check_export, export};
pub use scenario::{Scenario, ScenarioFile, Timed};
pub use search::Skipped;
pub use trial::Trial;
