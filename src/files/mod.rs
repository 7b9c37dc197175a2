//! Everything that is read from or written to disk.

mod error;
pub mod launch;
pub mod map;
pub mod names;
pub mod output;
pub mod population;
pub mod recipe;
pub mod recovery;
pub mod save;
pub mod scenario;
pub mod table;
pub mod teams;
pub mod text;

pub use error::{FileError, cause};

#[cfg(test)]
mod tests;
