//! Everything that is read from or written to disk.

mod error;
pub mod output;
pub mod table;
pub mod teams;
pub mod text;

pub use error::FileError;
