//! Bots, scenarios, batches and reports.

pub mod bots;
mod driver;
mod expect;
mod export;
mod scenario;
mod trial;

pub use driver::Driver;
pub use expect::{Expectation, Miss, Wanted};
pub use export::export;
pub use scenario::{Scenario, ScenarioFile, Timed};
pub use trial::{Checked, Trial};
