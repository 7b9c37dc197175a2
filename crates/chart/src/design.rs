//! What a user can choose about a run's chart.

use super::{Population, Scaling};
use engine::series::Columns;
use engine::words::quoted;
use engine::{Refusal, number};

/// The default is the chart of a user who chooses nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Design {
    /// In place of the run's own.
    pub title: Option<String>,
    /// In points, notes and all. With none, the sheet grows to hold its notes.
    pub size: Option<[u32; 2]>,
    /// The names of the populations to draw; with none, all are.
    pub series: Vec<String>,
    /// With none, the lines share a scale unless some would lie flat on it.
    pub scaling: Option<Scaling>,
}

impl Design {
    /// The scales that a chart can have, each with its word.
    pub const SCALES: [(Scaling, &str); 3] =
        [(Scaling::Fitted, "shared"), (Scaling::Separate, "separate"), (Scaling::Logarithmic, "log")];

    pub fn parse_scale(text: &str) -> Result<Scaling, Refusal> {
        let found = Self::SCALES.iter().find(|(_, word)| word.eq_ignore_ascii_case(text.trim()));
        let refusal = || Refusal::not_allowed("The scale", quoted(text), "shared, separate or log");
        found.map(|&(scaling, _)| scaling).ok_or_else(refusal)
    }

    /// Reads `960x600`.
    pub fn parse_size(text: &str) -> Result<[u32; 2], Refusal> {
        let refusal =
            || Refusal::not_allowed("The size", quoted(text), "a width and a height, as in 960x600");
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or_else(refusal)?;
        Ok([number::whole("The width", width, 400..=4000)?, number::whole("The height", height, 300..=4000)?])
    }

    /// Refuses a series that these columns do not have.
    pub fn check(&self, columns: &Columns) -> Result<(), Refusal> {
        self.series.iter().try_for_each(|name| columns.line_named(name).map(drop))
    }

    /// `columns` are those of the present future.
    pub(crate) fn shows(&self, columns: &Columns, population: &Population) -> bool {
        let is_named =
            |name: &String| *name == population.name || columns.line_named(name) == Ok(population.place);
        self.series.is_empty() || self.series.iter().any(is_named)
    }
}
