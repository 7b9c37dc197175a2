//! The three worlds. Nothing here draws, prints, reads a file or looks at a clock.

pub mod core;
pub mod cup;
pub mod meadow;
pub mod ocean;
