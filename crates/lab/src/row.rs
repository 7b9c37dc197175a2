//! What came of one run, and its line in the table.

use super::{Outcome, Plan, RunNumber, Shard};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::fmt::Write;
use tables::table::{Table, TableRow};
use tables::write::csv_line;

/// The columns that a Lotka-Volterra fit adds.
const FIT_COLUMNS: [&str; 5] =
    ["lv_prey_growth", "lv_predation", "lv_predator_death", "lv_predator_growth", "lv_r2"];

/// One run's results, already rounded as the table has them, so that a summary is the same whether it
/// is made from memory or from the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub run: RunNumber,
    pub outcome: Outcome,
    /// Each population's last count, then their means, the period, the lag, and any fit.
    pub figures: SmallVec<[Option<f64>; 6]>,
}

impl Plan {
    /// The headings of the varied keys. `fish` would head two columns, so as a setting it is `start_fish`.
    pub(super) fn value_columns(&self) -> impl Iterator<Item = String> {
        let is_taken = |key: &str| self.columns().populations().any(|(_, column)| column.name == key);
        self.varied_keys()
            .into_iter()
            .map(move |key| if is_taken(key) { format!("start_{key}") } else { key.to_owned() })
    }

    /// The headings of a row's figures.
    pub(super) fn figure_columns(&self) -> Vec<String> {
        let names = self.columns().populations().map(|(_, column)| column.name.clone());
        let fit = FIT_COLUMNS.into_iter().filter(|_| self.request().fit);
        let rest = ["period", "lag"].into_iter().chain(fit).map(str::to_owned);
        names.clone().chain(names.map(|name| format!("mean_{name}"))).chain(rest).collect()
    }

    /// The period's place among a row's figures. Those before it are never missing.
    pub(super) fn period_figure(&self) -> usize {
        2 * self.columns().populations().count()
    }

    pub fn has_a_cycle(&self, row: &Row) -> bool {
        row.figures[self.period_figure()].is_some()
    }

    /// How many cells each line of the table has.
    pub fn cell_count(&self) -> usize {
        4 + self.request().variations.len() + self.figure_columns().len()
    }

    /// The table's first line, with its end.
    pub fn header(&self) -> String {
        let [before, between] = [["run", "seed"], ["steps", "outcome"]].map(|names| names.map(str::to_owned));
        csv_line(before.into_iter().chain(self.value_columns()).chain(between).chain(self.figure_columns()))
    }

    /// Adds the cells by which a run's line is known.
    pub fn write_name(&self, run: RunNumber, line: &mut String) {
        let _ = write!(line, "{},{},", run.0, self.seed_of(run));
    }

    /// Adds a whole line. No cell can hold a comma or a quote, so none is quoted.
    pub fn write_row(&self, row: &Row, line: &mut String) {
        self.write_name(row.run, line);
        for (_, value) in self.values_of(self.combination_of(row.run)) {
            let _ = write!(line, "{value},");
        }
        let _ = write!(line, "{},{}", self.request().steps, row.outcome);
        for figure in &row.figures {
            line.push(',');
            let _ = figure.map(|figure| write!(line, "{figure}"));
        }
        line.push('\n');
    }

    /// Reads back what [`Plan::write_row`] wrote.
    pub fn read_row(&self, run: RunNumber, line: &str) -> Option<Row> {
        let mut cells = line.trim_end().split(',').skip(3 + self.request().variations.len());
        let outcome = cells.next()?;
        self.row(run, outcome, cells.map(|cell| cell.parse().ok().filter(|number: &f64| number.is_finite())))
    }

    /// A shard's table as we would write it, from one that went through a spreadsheet or another system.
    /// Its digest then shows whether every figure came through.
    pub fn restore_table(&self, text: &str, shard: Shard) -> Option<String> {
        let table =
            Table::find(text, |row| ["run", "seed"].iter().all(|name| !row.columns_headed(name).is_empty()))?;
        let column = |name: &str| table.header.columns_headed(name).first().copied();
        let figures: Vec<usize> =
            self.figure_columns().iter().map(|name| column(name)).collect::<Option<_>>()?;
        let (numbering, outcome) = (column("run")?, column("outcome")?);
        let read = |cells: TableRow| {
            let run = RunNumber(cells.number(numbering)? as u64);
            Some((
                run,
                self.row(run, cells.cell(outcome), figures.iter().map(|&column| cells.number(column)))?,
            ))
        };
        let (rows, mut lines) = (table.rows().filter_map(read).collect::<BTreeMap<_, _>>(), self.header());
        for run in (0..shard.share_of(self.runs())).map(|row| shard.run(row)) {
            self.write_row(rows.get(&run)?, &mut lines);
        }
        Some(lines)
    }

    fn row(&self, run: RunNumber, outcome: &str, figures: impl Iterator<Item = Option<f64>>) -> Option<Row> {
        let row = Row { run, outcome: Outcome::parse("", outcome).ok()?, figures: figures.collect() };
        row.figures.get(..=self.period_figure())?.split_last()?.1.iter().all(Option::is_some).then_some(row)
    }
}
