//! Experiments: many runs over ranges of settings.
//!
//! A [`Plan`] numbers its runs, and a run's number alone fixes its settings and seed. Rows are always
//! delivered in that order, which is why threads, restarts and shards cannot change a byte.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod chart;
mod command;
mod definition;
mod execute;
mod measure;
mod outcome;
mod plan;
mod row;
mod shard;
mod summary;
#[cfg(test)]
mod tests;
mod trial;
mod values;

pub use chart::{Chart, Spot};
pub use command::one_word;
pub use definition::Definition;
pub use execute::{Clock, execute};
pub use measure::Measure;
pub use outcome::Outcome;
pub use plan::{Combination, Plan, Request, RunNumber};
pub use row::Row;
pub use shard::Shard;
pub use summary::Summary;
pub use values::Variation;
