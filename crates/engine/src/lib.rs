//! What every world shares: the [`World`] trait, settings, the generator, the run that records a world, and
//! the codecs of saves and scenarios. It names no world.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod any_settings;
pub mod brush;
pub mod cbor;
mod clashes;
mod colour;
pub mod cull;
mod digest;
pub mod formula;
mod generator;
pub mod map;
mod moment;
mod named_file;
mod notes;
pub mod predation;
pub mod recipe;
pub mod run;
pub mod save;
pub mod scenario;
pub mod schedule;
pub mod search;
pub mod series;
pub mod settings;
mod stepping;
pub mod typed;
mod world;

pub use any_settings::{AnySettings, Ending, Presence};
pub use colour::Rgb;
pub use digest::{Digest, Digester};
pub use generator::{Generator, Seed};
pub use notes::{Coursework, Notes, Observed, Paired, Response, TimeScale};
pub use stepping::step_to;
pub use tables::{Refusal, number, words};
pub use world::{Habitat, World};
