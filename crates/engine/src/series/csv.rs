//! A series as CSV.

use super::{Column, ColumnKind, Columns};
use crate::run::Step;
use std::io::{self, Write};
use std::num::NonZeroU64;
use tables::write::csv_line;

/// Streams rows, adding up the events of the steps that it skips.
pub struct SeriesCsv<Out> {
    out: Out,
    every: NonZeroU64,
    /// Each column's place in a row, its kind, and its next figure.
    cells: Vec<(usize, ColumnKind, u64)>,
    started: bool,
    /// The newest step, if its row has not been written.
    unwritten: Option<Step>,
}

impl<Out: Write> SeriesCsv<Out> {
    pub fn new(mut out: Out, columns: &Columns, every: NonZeroU64) -> io::Result<Self> {
        let cells: Vec<_> = columns.tabled().map(|(place, column)| (place, column.kind, 0)).collect();
        let names = cells.iter().map(|&(place, ..)| columns.list[place].name.as_str());
        out.write_all(csv_line(["step"].into_iter().chain(names)).as_bytes())?;
        Ok(Self { out, every, cells, started: false, unwritten: None })
    }

    /// Takes each step in turn. The first has a row, with no events.
    pub fn push(&mut self, step: Step, row: &[u32]) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.started, true);
        for (place, kind, cell) in &mut self.cells {
            let figure = u64::from(super::figure(row, *place));
            *cell = match kind {
                ColumnKind::Event if is_first => 0,
                ColumnKind::Event => *cell + figure,
                _ => figure,
            };
        }
        self.unwritten = Some(step);
        if is_first || step.0 % self.every == 0 { self.write_row() } else { Ok(()) }
    }

    /// Makes sure that the last step has a row.
    pub fn finish(mut self) -> io::Result<Out> {
        self.write_row()?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn write_row(&mut self) -> io::Result<()> {
        let Some(step) = self.unwritten.take() else { return Ok(()) };
        write!(self.out, "{step}")?;
        for (_, kind, cell) in &mut self.cells {
            let figure = std::mem::take(cell);
            match (kind, Column::mean_of(figure as u32)) {
                (ColumnKind::Mean, Some(mean)) => write!(self.out, ",{mean}")?,
                (ColumnKind::Mean, None) => write!(self.out, ",")?,
                _ => write!(self.out, ",{figure}")?,
            }
        }
        writeln!(self.out)
    }
}
