//! What the runs of one combination add up to.

use super::{Combination, Outcome, Plan, Row};
use analysis::{Moments, Share, significant};
use engine::number::rounded;
use tables::write::{CsvStyle, csv_line};

/// A chart over time needs no more steps of a combination than this, nor more figures of them all.
const MOST_CHARTED_STEPS: u64 = 501;
const MOST_CHARTED_COUNTS: u64 = 1_000_000;
/// So many runs of a combination have lines of their own, in a sweep of up to so many combinations.
pub(crate) const MOST_SINGLE_RUNS: usize = 50;
pub(crate) const MOST_WITH_SINGLE_RUNS: u64 = 24;

/// The outcomes and figures of the runs so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    outcomes: [u64; Outcome::ALL.len()],
    /// Each over the runs in which it is defined.
    figures: Vec<Moments>,
    /// Each followed column at each charted step, step by step.
    counts: Vec<Moments>,
    /// The same of each of the first runs.
    singles: Vec<Vec<u32>>,
    /// The formula that the plan shows.
    pub(crate) shown: Moments,
}

impl Summary {
    pub fn add(&mut self, plan: &Plan, row: &Row) {
        self.outcomes[row.outcome as usize] += 1;
        self.figures.resize_with(row.figures.len(), Moments::default);
        for (moments, figure) in self.figures.iter_mut().zip(&row.figures) {
            figure.iter().for_each(|&figure| moments.add(figure));
        }
        plan.shown()
            .and_then(|formula| super::trial::value_of(formula, &row.figures))
            .into_iter()
            .for_each(|value| self.shown.add(value));
        if !row.counts.is_empty() {
            let charted = row.counts.chunks(plan.followed().len()).step_by(plan.chart_stride()).flatten();
            self.counts.resize_with(plan.charted_steps().count() * plan.followed().len(), Moments::default);
            if self.singles.len() < MOST_SINGLE_RUNS && plan.combination_count() <= MOST_WITH_SINGLE_RUNS {
                self.singles.push(charted.clone().copied().collect());
            }
            self.counts.iter_mut().zip(charted).for_each(|(moments, &count)| moments.add(count.into()));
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
    pub fn figure(&self, place: usize) -> Moments {
        self.figures.get(place).copied().unwrap_or_default()
    }

    /// For each of the first runs, the followed column with this place at each charted step.
    pub(crate) fn single_runs(
        &self,
        plan: &Plan,
        place: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = (u64, u32)>> {
        self.singles.iter().map(move |run| {
            plan.charted_steps().zip(run.iter().copied().skip(place).step_by(plan.followed().len()))
        })
    }

    /// Of the count with this place among those followed, at each charted step.
    pub(crate) fn course(&self, plan: &Plan, population: usize) -> impl Iterator<Item = (u64, Moments)> {
        plan.charted_steps().zip(self.counts.iter().copied().skip(population).step_by(plan.followed().len()))
    }
}

impl Plan {
    /// One in so many of the recorded steps is charted.
    fn chart_stride(&self) -> usize {
        let lines = self.combination_count() * self.followed().len().max(1) as u64;
        self.samples().div_ceil((MOST_CHARTED_COUNTS / lines).clamp(2, MOST_CHARTED_STEPS)).max(1) as usize
    }

    fn charted_steps(&self) -> impl Iterator<Item = u64> {
        (0..self.samples()).step_by(self.chart_stride()).map(|sample| self.step_of_sample(sample))
    }

    /// The summary's first line, with its end.
    pub fn summary_header(&self, style: CsvStyle) -> String {
        let mut columns: Vec<String> = self.value_headings().chain(["runs".to_owned()]).collect();
        columns.extend(
            self.outcomes().iter().flat_map(|word| ["", "_low", "_high"].map(|end| format!("{word}{end}"))),
        );
        columns.push("cycling_runs".to_owned());
        columns.extend(
            self.figure_headings().iter().flat_map(|name| [format!("{name}_mean"), format!("{name}_sd")]),
        );
        style.headings(&csv_line(columns)).into_owned()
    }

    /// One combination's line, with its end.
    pub fn summary_line(&self, combination: Combination, summary: &Summary, style: CsvStyle) -> String {
        let mut cells: Vec<String> =
            self.values_of(combination).map(|(_, value)| value.to_string()).collect();
        cells.push(summary.runs().to_string());
        for &outcome in self.outcomes() {
            let share =
                summary.share(outcome).map(|share| [share.value(), share.interval()[0], share.interval()[1]]);
            cells.extend((0..3).map(|index| cell(share.map(|share| share[index]))));
        }
        cells.push(summary.figure(self.period_figure()).count().to_string());
        for moments in (0..self.findings().len()).map(|figure| summary.figure(figure)) {
            cells.extend([moments.mean(), moments.deviation()].map(cell));
        }
        style.rows(&csv_line(cells), &[]).into_owned()
    }
}

/// Four decimals, and more where a number is too small to have four digits in them.
fn cell(number: Option<f64>) -> String {
    let write = |number: f64| {
        if number.abs() < 0.1 { rounded(significant(number, 4), 12) } else { rounded(number, 4) }
    };
    number.map(write).unwrap_or_default()
}
