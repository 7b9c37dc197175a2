//! A series as CSV.

use super::{Column, ColumnKind, Columns};
use crate::formula::{Formula, NamedFormula, Vocabulary};
use crate::moment::{Change, Step};
use std::io::{self, Write};
use std::num::NonZeroU64;
use tables::write::{CsvStyle, csv_line};

/// Which rows and columns a table has, and how they are written.
#[derive(Clone, Copy, Debug)]
pub struct CsvLayout {
    pub every: NonZeroU64,
    /// Whether each population gets `NAME_added` and `NAME_removed`, unless its world records those itself.
    pub all_columns: bool,
    pub style: CsvStyle,
}

/// Streams rows, adding up the events of the steps that it skips.
pub struct SeriesCsv<Out> {
    out: Out,
    layout: CsvLayout,
    /// Each column's place in a row, its kind, and its next figure.
    cells: Vec<(usize, ColumnKind, u64)>,
    /// A population's place in a row, and how many commands have added and removed since the last row.
    stocked: Vec<(usize, [u64; 2])>,
    formulas: Vec<Formula>,
    started: bool,
    /// The newest step, if its row has not been written.
    unwritten: Option<Step>,
}

impl<Out: Write> SeriesCsv<Out> {
    /// Each of the `formulas` that makes sense there is a further column.
    pub fn laid_out(
        mut out: Out,
        columns: &Columns,
        formulas: &[NamedFormula],
        layout: CsvLayout,
    ) -> io::Result<Self> {
        let cells: Vec<_> = columns.tabled().map(|(place, column)| (place, column.kind, 0)).collect();
        let mut names: Vec<String> = columns.tabled().map(|(_, column)| column.name.clone()).collect();
        let mut stocked = Vec::new();
        for (place, Column { name, .. }) in columns.populations().filter(|_| layout.all_columns) {
            let headings = [format!("{name}_added"), format!("{name}_removed")];
            if !names.contains(&headings[0]) {
                names.extend(headings);
                stocked.push((place, [0; 2]));
            }
        }
        let (own_names, formulas): (Vec<_>, _) =
            NamedFormula::sound(formulas, &Vocabulary::of(columns)).into_iter().unzip();
        let headings =
            csv_line(["step"].into_iter().chain(names.iter().map(String::as_str)).chain(own_names));
        out.write_all(layout.style.headings(&headings).as_bytes())?;
        Ok(Self { out, layout, cells, stocked, formulas, started: false, unwritten: None })
    }

    /// Takes what commands did to the populations at the step that is pushed next.
    pub fn note(&mut self, changes: impl IntoIterator<Item = Change>) {
        for Change { column, by } in changes.into_iter().filter(|_| self.started) {
            if let Some((_, sums)) = self.stocked.iter_mut().find(|(place, _)| *place == column) {
                let sum = &mut sums[usize::from(by < 0)];
                *sum = sum.saturating_add(by.unsigned_abs());
            }
        }
    }

    /// Takes each step in turn. The first has a row, with no events.
    pub fn push(&mut self, step: Step, row: &[u32]) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.started, true);
        for (place, kind, cell) in &mut self.cells {
            let figure = u64::from(super::figure(row, *place));
            *cell = match kind {
                _ if kind.is_event() && is_first => 0,
                _ if kind.is_event() => *cell + figure,
                _ => figure,
            };
        }
        self.unwritten = Some(step);
        if is_first || step.0 % self.layout.every == 0 { self.write_row() } else { Ok(()) }
    }

    /// Makes sure that the last step has a row.
    pub fn finish(mut self) -> io::Result<Out> {
        self.write_row()?;
        self.out.flush()?;
        Ok(self.out)
    }

    /// A row is all numbers, so it needs no quoting in either style.
    fn write_row(&mut self) -> io::Result<()> {
        let Some(step) = self.unwritten.take() else { return Ok(()) };
        let (gap, point) = if self.layout.style == CsvStyle::Comma { (',', ".") } else { (';', ",") };
        let number = |column: usize| {
            let &(_, kind, figure) = self.cells.iter().find(|cell| cell.0 == column)?;
            if kind.is_whole() { Some(figure as f64) } else { kind.number(figure as u32) }
        };
        let values: Vec<_> = self.formulas.iter().map(|formula| formula.value_of_row(number)).collect();
        write!(self.out, "{step}")?;
        for (_, kind, cell) in &mut self.cells {
            let figure = std::mem::take(cell);
            if kind.is_whole() {
                write!(self.out, "{gap}{figure}")?;
            } else {
                let mean = kind.number(figure as u32).map(|mean| mean.to_string().replace('.', point));
                write!(self.out, "{gap}{}", mean.unwrap_or_default())?;
            }
        }
        for (_, sums) in &mut self.stocked {
            let [added, removed] = std::mem::take(sums);
            write!(self.out, "{gap}{added}{gap}{removed}")?;
        }
        for value in values {
            write!(
                self.out,
                "{gap}{}",
                value.map(|own| own.to_string().replace('.', point)).unwrap_or_default()
            )?;
        }
        writeln!(self.out)
    }
}
