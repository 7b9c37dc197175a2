//! From a class's files to its table and its chart.
//!
//! [`gather`] finds the saves, an [`Examination`] replays each, and [`Class`] marks them against a lesson.

mod class;
mod examine;
mod pooled;
mod sources;

pub use class::{Class, HEADINGS, Match, Row};
pub use examine::{Examination, HandIn, MOST_STEPS, Replayable, Verdict, Work, replayable};
pub use pooled::Pooled;
pub use sources::{Gathered, HandInFile, gather, is_zip, tell_passed_over};
