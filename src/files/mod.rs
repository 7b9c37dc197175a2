//! Everything that is read from or written to disk.

mod error;
pub mod folders;
pub mod launch;
pub mod map;
pub mod names;
pub mod output;
pub mod population;
pub mod recipe;
pub mod recovery;
mod room;
pub mod save;
pub mod scenario;
pub mod table;
pub mod teams;
pub mod text;

pub use error::{FileError, cause};
