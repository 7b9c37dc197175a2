//! What the tests of several crates share.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

pub mod folder;
pub mod history;
