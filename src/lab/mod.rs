//! Experiments: many runs over ranges of settings.
//!
//! A [`Plan`] numbers its runs, and a run's number alone fixes its settings and seed. Rows are always
//! delivered in that order, which is why threads, restarts and shards cannot change a byte.

mod base;
mod chart;
mod definition;
mod execute;
mod merge;
mod plan;
mod report;
mod row;
mod runs_file;
mod shard;
mod summary;
#[cfg(test)]
mod tests;
mod trial;
mod values;

pub use base::Base;
pub(crate) use base::with_base;
pub use chart::{Chart, Measure, Spot};
pub use definition::Definition;
pub use execute::{Cancel, execute};
pub use merge::Parts;
pub use plan::{Combination, Plan, Request, RunNumber};
pub use report::Report;
pub use row::{Outcome, Row};
pub use runs_file::RunsFile;
pub use shard::Shard;
pub use summary::Summary;
pub use values::Variation;
