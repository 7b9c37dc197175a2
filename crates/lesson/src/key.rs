//! The right answer to a question.

use crate::text::folded;
use engine::Refusal;
use engine::number::{exact, real};
use engine::run::Step;
use engine::series::Columns;
use std::fmt;
use std::str::FromStr;

/// What counts as right.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// A choice, or a word or two.
    Text(String),
    /// Any of two or more.
    AnyOf(Vec<String>),
    Value {
        value: f64,
        within: Tolerance,
    },
    /// A figure from the student's own run.
    Count {
        column: String,
        step: Step,
        within: Tolerance,
    },
    /// Worked out from the student's own run, notebook and answers. A bare column is read at the `step`.
    Formula {
        text: String,
        step: Option<Step>,
        within: Tolerance,
    },
}

/// How far off a number may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    Amount(f64),
    /// Of the right answer.
    Percent(f64),
}

impl Tolerance {
    pub const EXACT: Self = Self::Amount(0.0);

    pub(crate) fn checked(self) -> Result<Self, Refusal> {
        let (Self::Amount(size) | Self::Percent(size)) = self;
        if size >= 0.0 { Ok(self) } else { Err(Refusal::not_allowed("within", self, "0 or more")) }
    }

    pub(crate) fn admits(self, right: f64, given: f64) -> bool {
        let leeway = match self {
            Self::Amount(amount) => amount,
            Self::Percent(percent) => right.abs() * percent / 100.0,
        };
        // Decimals are inexact in binary, and an answer on the very edge is right.
        (given - right).abs() <= leeway + right.abs() * 1e-12
    }
}

impl FromStr for Tolerance {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.trim().strip_suffix('%') {
            Some(share) => Self::Percent(real("within", share)?),
            None => Self::Amount(real("within", text)?),
        }
        .checked()
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Amount(amount) => f.write_str(&exact(amount)),
            Self::Percent(percent) => write!(f, "{}%", exact(percent)),
        }
    }
}

impl Key {
    /// For a list of words or choices, unless it is empty.
    pub fn of_words(mut words: Vec<String>) -> Option<Self> {
        if words.len() > 1 { Some(Self::AnyOf(words)) } else { words.pop().map(Self::Text) }
    }

    /// The words or choices that are right, if it is in words.
    pub fn words(&self) -> &[String] {
        match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::AnyOf(all) => all,
            _ => &[],
        }
    }

    /// Whether it is a number, even if in quotes, as in `answer = "160"`.
    pub(crate) fn is_a_number(&self) -> bool {
        self.words().iter().all(|word| real("answer", word).is_ok())
    }
}

/// The place of a column of the run's table.
pub(crate) fn column_named(columns: &Columns, name: &str) -> Result<usize, Refusal> {
    // Case tells alleles apart.
    let exact = columns.tabled().find(|(_, column)| column.name == name);
    let found = exact
        .or_else(|| columns.tabled().find(|(_, column)| folded(&column.name) == folded(name)))
        .map(|(place, _)| place);
    let unknown = || Refusal::unknown("count", name, columns.tabled().map(|(_, column)| &*column.name));
    found.or(columns.population_named(name).ok()).ok_or_else(unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edge_of_a_tolerance_is_within_it() {
        let share: Tolerance = "5%".parse().unwrap();
        assert!(share.admits(160.0, 168.0) && share.admits(160.0, 152.0) && !share.admits(160.0, 169.0));
        assert!(Tolerance::Amount(0.1).admits(0.7, 0.8) && !Tolerance::EXACT.admits(3.0, 3.01));
    }
}
