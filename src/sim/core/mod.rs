//! What the worlds share: the `World` trait, settings, the generator and the digest.

mod census;
mod digest;
mod generator;
pub mod map;
pub mod number;
mod refusal;
pub mod settings;
mod share;
pub mod words;
mod world;

pub use census::{Census, Events, Tally};
pub use digest::{Digest, Digester};
pub use generator::{Generator, Seed};
pub use refusal::Refusal;
pub use share::Share;
pub use world::{Habitat, Scene, World};
