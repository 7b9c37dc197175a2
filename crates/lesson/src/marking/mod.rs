//! From a class's files to its table and its chart.
//!
//! [`gather`] finds the saves, an [`Examination`] replays each, and [`Class`] marks them against a lesson.

mod class;
mod examine;
mod matching;
mod pooled;
mod row;
mod sources;
mod unzip;

pub use crate::script::MOST_STEPS;
pub use class::{Class, HEADINGS};
pub use examine::{Examination, HandIn, Replayable, Verdict, Work, replayable};
pub use matching::Match;
pub use pooled::Pooled;
pub use row::{Answer, Row};
pub use sources::{Gathered, HandInFile, gather, is_zip, tell_passed_over};
