//! The lines of a sweep's two tables: one with a row for each run, and one with their counts over time.

use super::finding::{AFTER_VALUES, BEFORE_VALUES, Finding};
use super::{Plan, Row, Shard};
use std::fmt::Write;
use tables::write::{CsvStyle, csv_line};

/// Which of the two a table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Runs,
    Series,
}

/// All that decides a table's bytes. Every run has the same number of lines in it.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub plan: &'a Plan,
    pub contents: Contents,
    pub shard: Shard,
    pub style: CsvStyle,
}

impl<'a> Layout<'a> {
    /// Of the whole sweep, with commas.
    pub fn of(plan: &'a Plan, contents: Contents) -> Self {
        Self { plan, contents, shard: Shard::WHOLE, style: CsvStyle::Comma }
    }

    /// How many runs the finished table has.
    pub fn runs(&self) -> u64 {
        self.shard.share_of(self.plan.runs())
    }

    pub fn lines_a_run(&self) -> u64 {
        if self.contents == Contents::Runs { 1 } else { self.plan.samples() }
    }

    pub fn separator(&self) -> u8 {
        if self.style == CsvStyle::Comma { b',' } else { b';' }
    }

    pub fn headings(&self) -> Vec<String> {
        let (owned, figures) = (|names: [&str; 2]| names.map(str::to_owned), self.plan.figure_headings());
        match self.contents {
            Contents::Runs => {
                let values = self.plan.value_headings();
                owned(BEFORE_VALUES)
                    .into_iter()
                    .chain(values)
                    .chain(owned(AFTER_VALUES))
                    .chain(figures)
                    .collect()
            }
            Contents::Series => owned(["run", "step"])
                .into_iter()
                .chain(self.plan.followed().iter().map(|&column| self.plan.heading(Finding::Count(column))))
                .collect(),
        }
    }

    /// The first line, with its end.
    pub fn header(&self) -> String {
        self.style.headings(&csv_line(self.headings())).into_owned()
    }

    /// Adds the two cells by which a line is known. Lines count from 0, below the header.
    pub fn write_name(&self, line: u64, out: &mut String) {
        let (run, between) = (self.shard.run(line / self.lines_a_run()), char::from(self.separator()));
        let second = match self.contents {
            Contents::Runs => self.plan.seed_of(run).0,
            Contents::Series => self.plan.step_of_sample(line % self.lines_a_run()),
        };
        let _ = write!(out, "{}{between}{second}{between}", run.0);
    }

    /// The lines of these rows. No cell can hold a separator or a quote, so none is quoted.
    pub fn lines<'row>(&self, rows: impl IntoIterator<Item = &'row Row>) -> Vec<u8> {
        let mut lines = String::new();
        for row in rows {
            match self.contents {
                Contents::Runs => self.write_run(row, &mut lines),
                Contents::Series => self.write_series(row, &mut lines),
            }
        }
        let mut lines = lines.into_bytes();
        restyle(&mut lines, CsvStyle::Comma, self.style);
        lines
    }

    /// The header and the lines of these rows.
    pub fn table<'row>(&self, rows: impl IntoIterator<Item = &'row Row>) -> Vec<u8> {
        [self.header().into_bytes(), self.lines(rows)].concat()
    }

    fn write_run(&self, row: &Row, line: &mut String) {
        let _ = write!(line, "{},{},", row.run.0, self.plan.seed_of(row.run));
        for (_, value) in self.plan.values_of(self.plan.combination_of(row.run)) {
            let _ = write!(line, "{value},");
        }
        let _ = write!(line, "{},{}", self.plan.request().steps, row.outcome);
        for figure in &row.figures {
            line.push(',');
            let _ = figure.map(|figure| write!(line, "{figure}"));
        }
        line.push('\n');
    }

    fn write_series(&self, row: &Row, lines: &mut String) {
        let followed = self.plan.followed();
        for sample in 0..self.plan.samples() {
            let _ = write!(lines, "{},{}", row.run.0, self.plan.step_of_sample(sample));
            for (&figure, &column) in row.counts[sample as usize * followed.len()..].iter().zip(followed) {
                let _ = match self.plan.kind_of(column) {
                    kind if kind.is_whole() => write!(lines, ",{figure}"),
                    kind => write!(
                        lines,
                        ",{}",
                        kind.number(figure).map(|share| share.to_string()).unwrap_or_default()
                    ),
                };
            }
            lines.push('\n');
        }
    }
}

/// Turns lines below the header from one style into another. They hold no user's text, so every comma,
/// point and semicolon in them is punctuation, and this works in both directions and in place.
pub fn restyle(lines: &mut [u8], from: CsvStyle, to: CsvStyle) {
    let marks = |style| if style == CsvStyle::Comma { *b",." } else { *b";," };
    if from != to {
        for byte in lines {
            *byte = marks(from).iter().position(|mark| mark == byte).map_or(*byte, |place| marks(to)[place]);
        }
    }
}
