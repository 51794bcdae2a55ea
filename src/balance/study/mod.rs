//! What `balance`, `compare` and `tune` share: a plan of seeded bot matches, totals that do not depend on the order in which the
//! matches end, and the statistics that are read from those totals.

mod measure;
mod plan;
mod shard;
pub mod statistics;
mod sums;
mod table;

pub use measure::{Measure, TurretMeasure};
pub use plan::{Fixture, Outline, Plan};
pub use shard::{Shard, Study};
pub(super) use sums::sum_fields;
pub use sums::{Paired, Ratio, Sum, Total};
pub use table::{Style, Table, figure, percent};
