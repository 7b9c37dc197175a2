//! Experiments: many runs over ranges of settings, and [`matching`] a world to real counts.
//!
//! A [`Plan`] numbers its runs, and a run's number alone fixes its settings and seed. That is why threads,
//! restarts and shards cannot change a byte. A [`Definition`] and a [`Row`] are plain data, so that a sweep
//! can be sent to a worker that shares no memory, and its runs sent back to [`Results`] in any order.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod chart;
mod command;
mod definition;
mod execute;
mod finding;
mod layout;
pub mod matching;
mod measure;
mod outcome;
mod plan;
mod reading;
mod request;
mod results;
mod shard;
mod summary;
#[cfg(test)]
mod tests;
mod trial;
mod values;

pub use ::chart::brief;
pub use chart::{Chart, Spot};
pub use command::one_word;
pub use definition::Definition;
pub use execute::{Clock, execute};
pub use layout::{Contents, Layout, restyle};
pub use measure::Measure;
pub use outcome::Outcome;
pub use plan::{Combination, Plan, RunNumber};
pub use request::Request;
pub use results::{Defaults, Results};
pub use shard::Shard;
pub use summary::Summary;
pub use trial::Row;
pub use values::Variation;
