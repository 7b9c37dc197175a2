//! A sweep's tables, read back: quickly as we wrote them, or with patience after a spreadsheet.

use super::{Contents, Layout, Outcome, Plan, Row, RunNumber, restyle};
use engine::Digester;
use std::collections::BTreeMap;
use tables::table::{Table, TableRow};
use tables::write::CsvStyle;
use tables::{File, FileError, text};

/// Room for the million runs that the window takes.
const MOST_BYTES: u64 = 256 << 20;

impl Layout<'_> {
    /// Reads one of our own lines of a table of runs.
    pub fn read_row(&self, run: RunNumber, mut line: Vec<u8>) -> Option<Row> {
        restyle(&mut line, self.style, CsvStyle::Comma);
        let line = String::from_utf8(line).ok()?;
        let mut cells = line.trim_end().split(',').skip(3 + self.plan.request().variations.len());
        self.plan.row(run, cells.next()?, cells.map(|cell| cell.parse().ok()))
    }

    /// Adds the counts in one of our own lines of a series.
    pub fn read_counts(&self, line: &[u8], counts: &mut Vec<u32>) -> Option<()> {
        let (before, cells) =
            (counts.len(), str::from_utf8(line).ok()?.trim_end().split(char::from(self.separator())));
        let figure =
            |(cell, &column): (&str, _)| self.plan.figure_from(column, cell.replace(',', ".").parse().ok());
        counts.extend(cells.skip(2).zip(self.plan.followed()).map_while(figure));
        (counts.len() - before == self.plan.followed().len()).then_some(())
    }

    /// The whole runs in a table that may have been saved in any other form, in order. The rows of a
    /// series have nothing but their counts.
    pub(crate) fn read(&self, file: &dyn File, may_be_cut: bool) -> Result<Vec<Row>, FileError> {
        let text = text::read_up_to(file, MOST_BYTES, &mut Default::default())?;
        // A kill can leave half a line, and its last figure would pass for a smaller one.
        let rows = self.rows_in(text.rfind('\n').filter(|_| may_be_cut).map_or(&text, |end| &text[..end]));
        rows.ok_or_else(|| FileError::content(file.name(), "has lost some of its sweep's columns"))
    }

    /// The table as we wrote it, if its `digest` shows that every figure came through.
    pub fn restore(&self, file: &dyn File, digest: &str) -> Option<Vec<u8>> {
        let table = self.table(&self.read(file, false).ok()?);
        (digest_of(&table) == digest).then_some(table)
    }

    fn rows_in(&self, text: &str) -> Option<Vec<Row>> {
        let (headings, plan) = (self.headings(), self.plan);
        let table =
            Table::find(text, |row| headings[..2].iter().all(|name| !row.columns_headed(name).is_empty()))?;
        let column = |name: &String| {
            let exact =
                table.header.cells.iter().position(|cell| tables::write::without_guards(cell) == *name);
            exact.or(table.header.columns_headed(name).first().copied())
        };
        let columns: Vec<usize> = headings.iter().map(column).collect::<Option<_>>()?;
        let whole = |cells: &TableRow, place: usize| cells.number(columns[place]).map(|number| number as u64);
        let runs = table
            .rows()
            .filter_map(|cells| Some((RunNumber(whole(&cells, 0).filter(|&run| run < plan.runs())?), cells)));
        if self.contents == Contents::Runs {
            let (outcome, figures) = columns[columns.len() - plan.findings().len() - 1..].split_first()?;
            let read = |(run, cells): (RunNumber, TableRow)| {
                let row =
                    plan.row(run, cells.cell(*outcome), figures.iter().map(|&column| cells.number(column)))?;
                let mut values = plan.values_of(plan.combination_of(run)).zip(&columns[2..]);
                let is_ours =
                    values.all(|((_, value), &column)| is_the_same(&value.to_string(), cells.cell(column)));
                (is_ours && whole(&cells, 1)? == plan.seed_of(run).0).then_some((run, row))
            };
            return Some(runs.filter_map(read).collect::<BTreeMap<_, _>>().into_values().collect());
        }
        let mut series = BTreeMap::<RunNumber, BTreeMap<u64, Vec<u32>>>::new();
        for (run, cells) in runs {
            let counts = columns[2..]
                .iter()
                .zip(plan.followed())
                .map(|(&place, &column)| plan.figure_from(column, cells.number(place)));
            series.entry(run).or_default().extend(whole(&cells, 1).zip(counts.collect()));
        }
        let steps = || (0..plan.samples()).map(|sample| plan.step_of_sample(sample));
        let rows = series.into_iter().filter(|(_, samples)| samples.keys().copied().eq(steps())).map(
            |(run, samples)| {
                let counts = samples.into_values().flatten().collect();
                Row { run, outcome: Outcome::Coexist, figures: Vec::new(), counts, refused: None }
            },
        );
        Some(rows.collect())
    }
}

impl Plan {
    fn row(&self, run: RunNumber, outcome: &str, figures: impl Iterator<Item = Option<f64>>) -> Option<Row> {
        let outcome = Outcome::parse("", outcome).ok()?;
        let row = Row { run, outcome, figures: figures.collect(), counts: Vec::new(), refused: None };
        self.could_have(&row).then_some(row)
    }
}

/// Whether a `cell` could be what a spreadsheet made of a varied `value`. It may write 30% as 0.3, and
/// translate a word such as true, so only numbers are compared.
fn is_the_same(value: &str, cell: &str) -> bool {
    let number = |text: &str| {
        let parts = if text.ends_with('%') { 100.0 } else { 1.0 };
        text.trim_end_matches('%')
            .trim_end()
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .map(|number| number / parts)
    };
    number(value)
        .is_none_or(|value| number(cell).is_some_and(|cell| (cell - value).abs() <= 1e-9 * value.abs()))
}

pub(crate) fn digest_of(table: &[u8]) -> String {
    Digester::default().bytes(table).finish().to_string()
}
