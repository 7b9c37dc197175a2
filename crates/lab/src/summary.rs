//! What the runs of one combination add up to.

use super::{Combination, Outcome, Plan, Row};
use analysis::{Moments, Share, significant};
use engine::number::rounded;
use tables::write::csv_line;

/// The outcomes and figures of the runs so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    outcomes: [u64; Outcome::ALL.len()],
    /// Each over the runs in which it is defined.
    figures: Vec<Moments>,
}

impl Summary {
    pub fn add(&mut self, row: &Row) {
        self.outcomes[row.outcome as usize] += 1;
        self.figures.resize_with(row.figures.len(), Moments::default);
        for (moments, figure) in self.figures.iter_mut().zip(&row.figures) {
            figure.iter().for_each(|&figure| moments.add(figure));
        }
    }

    pub fn runs(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// None before the first run.
    pub fn share(&self, outcome: Outcome) -> Option<Share> {
        (self.runs() > 0).then(|| Share { hits: self.outcomes[outcome as usize], trials: self.runs() })
    }

    /// Of the figure with this place in a row.
    pub(super) fn figure(&self, place: usize) -> Moments {
        self.figures.get(place).copied().unwrap_or_default()
    }
}

impl Plan {
    /// The summary's first line, with its end.
    pub fn summary_header(&self) -> String {
        let mut columns: Vec<String> = self.value_columns().chain(["runs".to_owned()]).collect();
        columns.extend(
            self.outcomes().iter().flat_map(|word| ["", "_low", "_high"].map(|end| format!("{word}{end}"))),
        );
        columns.push("cycling_runs".to_owned());
        columns.extend(
            self.figure_columns().iter().flat_map(|name| [format!("{name}_mean"), format!("{name}_sd")]),
        );
        csv_line(columns)
    }

    /// One combination's line, with its end.
    pub fn summary_line(&self, combination: Combination, summary: &Summary) -> String {
        let mut cells: Vec<String> =
            self.values_of(combination).map(|(_, value)| value.to_string()).collect();
        cells.push(summary.runs().to_string());
        for &outcome in self.outcomes() {
            let share =
                summary.share(outcome).map(|share| [share.value(), share.interval()[0], share.interval()[1]]);
            cells.extend((0..3).map(|index| cell(share.map(|share| share[index]))));
        }
        cells.push(summary.figure(self.period_figure()).count().to_string());
        for moments in (0..self.figure_columns().len()).map(|figure| summary.figure(figure)) {
            cells.extend([moments.mean(), moments.deviation()].map(cell));
        }
        csv_line(cells)
    }
}

/// Four decimals, and more where a number is too small to have four digits in them.
fn cell(number: Option<f64>) -> String {
    let write = |number: f64| {
        if number.abs() < 0.1 { rounded(significant(number, 4), 12) } else { rounded(number, 4) }
    };
    number.map(write).unwrap_or_default()
}
