//! What every tab shares. Input becomes commands, and drawing only reads.
//!
//! All that is seen is laid out and painted through egui, and the outside is reached only through a
//! [`host::Host`], so all of this runs in tests with no display.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

pub mod camera;
pub mod cells;
mod clearance;
pub mod cycles;
pub mod driver;
pub mod figures;
pub mod focus;
pub mod graph;
pub mod host;
pub mod keeper;
pub mod keys;
pub mod regions;
pub mod services;
pub mod session;
pub mod sheet;
pub mod sprites;
pub mod stage;
pub mod theme;
pub mod widgets;
