//! Formulas: arithmetic on the columns of a table, and nothing else.

mod named;
mod parse;
#[cfg(test)]
mod tests;

pub use named::{MOST_FORMULAS, NamedFormula};

use crate::Refusal;
use crate::moment::Step;
use crate::series::{Columns, figure};

/// The names that a formula may use, each with its place in a row.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub headings: Vec<(String, usize)>,
    /// The counts that diversity is taken over.
    pub plants: Vec<usize>,
    pub animals: Vec<usize>,
    /// The IDs of a lesson's questions. Only with these can a formula look beyond its own row.
    pub questions: Option<Vec<String>>,
}

impl Vocabulary {
    /// That of a run's table.
    pub fn of(columns: &Columns) -> Self {
        let living = |plants: bool| {
            columns.living().filter(|(_, own)| own.leads == plants).map(|(place, _)| place).collect()
        };
        let headings = columns.tabled().map(|(place, own)| (own.name.clone(), place)).collect();
        Self { headings, plants: living(true), animals: living(false), questions: None }
    }
}

/// A number that a formula asks for. Columns go by their places.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// In the formula's own row.
    Column(usize),
    At(usize, Step),
    /// Over these steps and all between.
    Mean(usize, [Step; 2]),
    Peak(usize),
    /// The first step with the peak.
    PeakStep(usize),
    /// A figure of the notebook's sample with this number, from 1.
    Sample(u32, String),
    /// What the student gave for the question with this ID.
    Answer(String),
}

/// One step of working a formula out on a stack.
#[derive(Clone, Debug)]
enum Operation {
    Number(f64),
    Term(Term),
    OfOne(fn(f64) -> f64),
    OfTwo(fn(f64, f64) -> f64),
    /// An index of the counts in these columns.
    Diversity(fn(&[f64]) -> f64, Vec<usize>),
}

/// A formula whose names have been looked up.
#[derive(Clone, Debug)]
pub struct Formula {
    text: String,
    operations: Vec<Operation>,
}

impl Formula {
    /// A text that is exactly a heading is that column. A refusal names the place of the fault.
    pub fn new(text: &str, vocabulary: &Vocabulary) -> Result<Self, Refusal> {
        let text = text.trim();
        let operations = match vocabulary.headings.iter().find(|(heading, _)| heading == text) {
            Some(&(_, column)) => vec![Operation::Term(Term::Column(column))],
            None => parse::operations(text, vocabulary)?,
        };
        Ok(Self { text: text.to_owned(), operations })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// All that it asks for, with a column for each count of an index.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.operations.iter().flat_map(|operation| match operation {
            Operation::Term(term) => vec![term.clone()],
            Operation::Diversity(_, columns) => columns.iter().copied().map(Term::Column).collect(),
            _ => Vec::new(),
        })
    }

    /// None if anything that it asks for is missing, or if any part of it is not a number.
    pub fn value(&self, number: impl Fn(&Term) -> Option<f64>) -> Option<f64> {
        let mut stack = Vec::new();
        for operation in &self.operations {
            let result = match operation {
                Operation::Number(own) => *own,
                Operation::Term(term) => number(term)?,
                Operation::OfOne(function) => function(stack.pop()?),
                Operation::OfTwo(function) => {
                    stack.pop().zip(stack.pop()).map(|(second, first)| function(first, second))?
                }
                Operation::Diversity(index, columns) => index(
                    &columns
                        .iter()
                        .map(|&column| number(&Term::Column(column)))
                        .collect::<Option<Vec<_>>>()?,
                ),
            };
            // Adding 0 turns -0 into 0.
            stack.push(Some(result + 0.0).filter(|own| own.is_finite())?);
        }
        stack.pop()
    }

    /// Its value where the column with each place has this number.
    pub fn value_of_row(&self, number: impl Fn(usize) -> Option<f64>) -> Option<f64> {
        self.value(|term| if let Term::Column(column) = *term { number(column) } else { None })
    }

    /// Its value in a row of a run's series.
    pub fn value_of_figures(&self, columns: &Columns, row: &[u32]) -> Option<f64> {
        self.value_of_row(|column| columns.list.get(column)?.kind.number(figure(row, column)))
    }
}

/// Each count's share of them all. With no individual there is one share, which is not a number.
fn shares(counts: &[f64]) -> impl Iterator<Item = f64> {
    let all: f64 = counts.iter().sum();
    counts
        .iter()
        .filter(|&&count| count > 0.0)
        .map(move |count| count / all)
        .chain((all <= 0.0).then_some(f64::NAN))
}

/// Simpson's index of diversity, as 1 − Σp².
pub fn simpson(counts: &[f64]) -> f64 {
    1.0 - shares(counts).map(|share| share * share).sum::<f64>()
}

/// Shannon's, in natural logarithms.
pub fn shannon(counts: &[f64]) -> f64 {
    0.0 - shares(counts).map(|share| share * libm::log(share)).sum::<f64>()
}
