//! What `balance`, `compare` and `tune` share: a plan of seeded bot matches, totals that do not
//! depend on the order in which the matches end, and the statistics that are read from those
//! totals.

mod measure;
mod plan;
mod sequential;
mod shard;
pub mod statistics;
mod table;
mod totals;
pub mod worth;

pub use measure::{Measure, TurretMeasure};
pub use plan::{Plan, PlanSummary, PlannedMatch, total_in_parallel};
pub use sequential::ConfidenceSequence;
pub use shard::{Shard, Study};
pub use table::{Style, Table, figure, percent};
pub(super) use totals::accumulate_fields;
pub use totals::{Accumulate, Paired, Ratio, Total};
