//! Text and tables as people keep them, in and out, and the sentences that say what is wrong with them.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

pub mod counts;
mod error;
pub mod figures;
mod file;
mod memory;
pub mod names;
pub mod number;
mod reading;
mod refusal;
mod source;
pub mod table;
pub mod text;
pub mod verbatim;
mod warnings;
pub mod words;
mod workbook;
pub mod write;

pub use error::{FileError, cause};
pub use file::{File, has_ending, without_folder};
pub use memory::MemoryFile;
pub use reading::{Asker, ColumnPreview, Preview, Question, Reading, no_such_column};
pub use refusal::Refusal;
pub use source::{ENDINGS, Sheets, Source};
pub use warnings::Warnings;
