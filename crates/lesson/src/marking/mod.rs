//! From a class's files to their automatic marks and their chart.
//!
//! [`gather`] finds the saves, an [`Examination`] replays each, and [`Class`] marks them against a lesson.

mod class;
mod examine;
mod fingerprint;
mod matching;
mod pooled;
mod row;
mod sources;
mod unzip;

pub use class::Class;
pub(crate) use class::name_order;
pub use examine::{Examination, HandIn, Replayable, Verdict, Work, is_too_long, replayable};
pub use fingerprint::{Fingerprint, take_in};
pub use matching::Match;
pub use pooled::Pooled;
pub use row::{Answer, Row};
pub(crate) use sources::MOST_BYTES;
pub use sources::{Gathered, HandInFile, gather, is_zip, tell_passed_over};
