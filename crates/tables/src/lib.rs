//! Text and tables as people keep them, in and out, and the sentences that say what is wrong with them.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod error;
mod file;
pub mod names;
pub mod number;
mod refusal;
pub mod table;
pub mod text;
pub mod words;
pub mod write;

pub use error::{FileError, cause};
pub use file::File;
pub use refusal::Refusal;
