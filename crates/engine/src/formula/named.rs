//! A formula that gives a table a further column, and a graph a line.

use super::{Formula, Vocabulary};
use crate::Refusal;
use crate::words::{quoted, single_spaced};
use serde::{Deserialize, Serialize};
use std::fmt;

pub const MOST_FORMULAS: usize = 16;
const LONGEST_NAME: usize = 60;

/// As it is written and kept, before its names are looked up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedFormula {
    pub name: String,
    pub text: String,
}

/// Reads `NAME = FORMULA`. A formula alone is its own name.
impl std::str::FromStr for NamedFormula {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let (name, text) =
            typed.split_once('=').filter(|(name, _)| !name.contains('[')).unwrap_or((typed, typed));
        Self::new(name, text)
    }
}

impl fmt::Display for NamedFormula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name == self.text {
            f.write_str(&self.text)
        } else {
            write!(f, "{} = {}", self.name, self.text)
        }
    }
}

impl NamedFormula {
    pub fn new(name: &str, text: &str) -> Result<Self, Refusal> {
        let [name, text] = [name, text].map(single_spaced);
        if name.is_empty() || text.is_empty() {
            return Err(Refusal::new(
                "Give a formula as NAME = FORMULA, such as share = sheep / (sheep + wolves).",
            ));
        } else if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(Refusal::not_allowed(
                "A formula's name",
                quoted(&name),
                format!("plain text of up to {LONGEST_NAME} letters, before an = sign"),
            ));
        }
        Ok(Self { name, text })
    }

    pub(crate) fn check_count(all: &[Self]) -> Result<(), Refusal> {
        if all.len() > MOST_FORMULAS {
            return Err(Refusal::new(format!("There may be {MOST_FORMULAS} formulas at most.")));
        }
        Ok(())
    }

    /// Looks up the names in each. No two columns may have one heading, nor any of those that are `reserved`.
    pub fn compile_all(
        all: &[Self],
        vocabulary: &Vocabulary,
        reserved: &[&str],
    ) -> Result<Vec<Formula>, Refusal> {
        Self::check_count(all)?;
        let compile = |(place, Self { name, text }): (usize, &Self)| {
            let taken = vocabulary
                .headings
                .iter()
                .map(|(own, _)| &**own)
                .chain(all[..place].iter().map(|own| &*own.name));
            match taken.chain(reserved.iter().copied()).any(|own| own == name) {
                true => Err(Refusal::about(
                    name,
                    format!("There is a column {} already; give the formula another name.", quoted(name)),
                )),
                false => Formula::new(text, vocabulary),
            }
        };
        all.iter().enumerate().map(compile).collect()
    }

    /// The names and formulas of those that make sense in this vocabulary. The others wait for their columns.
    pub fn sound<'a>(all: &'a [Self], vocabulary: &Vocabulary) -> Vec<(&'a str, Formula)> {
        all.iter().filter_map(|own| Some((&*own.name, Formula::new(&own.text, vocabulary).ok()?))).collect()
    }
}
