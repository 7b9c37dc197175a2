//! Reading an answer as the student meant it. What cannot be read for sure is left to the teacher.
//!
//! A text becomes [`tokens`], its [`numerals`] become numbers, and [`Asked`] picks the one that answers.

mod asked;
mod numerals;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
pub(crate) mod words;

pub use asked::{Asked, Reading};

use engine::run::Step;
use engine::words::grouped;
use std::fmt;

/// What an answer earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Right,
    Wrong,
    NeedsLook(Doubt),
}

impl Mark {
    /// None if the teacher has to say.
    pub fn is_right(self) -> Option<bool> {
        match self {
            Self::Right => Some(true),
            Self::Wrong => Some(false),
            Self::NeedsLook(_) => None,
        }
    }

    pub fn doubt(self) -> Option<Doubt> {
        if let Self::NeedsLook(doubt) = self { Some(doubt) } else { None }
    }
}

/// Why an answer is neither right nor wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    NoNumber,
    SeveralNumbers,
    /// As in "less than 160".
    Qualified,
    /// As "1,200" is for 1.2, or "0.08" for 8%.
    TwoReadings,
    NearlyTheWords,
    /// The choices were reworded after it was chosen.
    NoLongerAChoice,
    /// The student changed the world at this step in a way that the lesson does not offer.
    NotOffered(Step),
    /// What the lesson planned for this step was taken back.
    PlanUndone(Step),
    /// The count at this step is known only by replaying to it.
    NotReplayed(Step),
    /// The species was given another name, say.
    NoSuchCount,
}

/// A clause that follows "The answer".
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoNumber => f.write_str("has no number that can be read"),
            Self::SeveralNumbers => f.write_str("has a range, or more than one number"),
            Self::Qualified => f.write_str("has words or signs that may change its number"),
            Self::TwoReadings => f.write_str("can be read in two ways"),
            Self::NearlyTheWords => f.write_str("is close to the expected words"),
            Self::NoLongerAChoice => f.write_str("is not among the choices as they are worded now"),
            Self::NotOffered(step) => {
                write!(f, "follows a change at step {} that the lesson does not offer", grouped(step.0))
            }
            Self::PlanUndone(step) => {
                write!(f, "comes from a run without the lesson's event at step {}", grouped(step.0))
            }
            Self::NotReplayed(step) => write!(f, "can only be checked at step {}", grouped(step.0)),
            Self::NoSuchCount => f.write_str("is about a count that this run does not have"),
        }
    }
}
