//! The files that NetLogo writes: an exported plot, and the table of a BehaviorSpace experiment.

use super::layout::{Layout, Runs, line_of};
use crate::table::{SEPARATORS, TableRow, rows};
use crate::{FileError, Reading};

/// Each pen of a plot has these four columns.
const PEN: [&str; 4] = ["x", "y", "color", "pen down?"];
const RUN: &str = "[run number]";
const STEP: &str = "[step]";
/// What stands above the points or the runs is no longer than this, in lines.
const PREAMBLE: usize = 200;

fn is(cell: &str, word: &str) -> bool {
    cell.eq_ignore_ascii_case(word)
}

fn heads_pens(row: &TableRow) -> bool {
    PEN.iter().enumerate().all(|(column, heading)| is(row.cell(column), heading))
}

/// The file as an ordinary table with the same line numbers, if it is NetLogo's.
pub fn layout(text: &str, file: &str, reading: &mut Reading) -> Option<Result<Layout<'static>, FileError>> {
    let heads_runs = |row: &TableRow| row.cells.len() > 1 && row.filled().any(|cell| is(cell, RUN));
    SEPARATORS.into_iter().find_map(|separator| {
        let header = rows(text, separator).take(PREAMBLE).find(|row| heads_pens(row) || heads_runs(row))?;
        Some(if heads_pens(&header) {
            Ok(plot(text, separator, &header, reading))
        } else {
            experiment(text, separator, header, file)
        })
    })
}

/// A time and a count for each pen, which is named in the row above the `header`.
fn plot(text: &str, separator: u8, header: &TableRow, reading: &mut Reading) -> Layout<'static> {
    let names = rows(text, separator).take_while(|row| row.line < header.line).last().unwrap_or_default();
    let pens = || (0..header.cells.len() / PEN.len()).map(|pen| pen * PEN.len());
    let headings = pens().flat_map(|pen| ["Time", names.cell(pen).trim_matches('"')]);
    let header = TableRow::new(header.line, headings.map(str::to_owned).collect());
    let (mut table, mut lines) = (String::new(), 0);
    for row in rows(text, separator).filter(|row| row.line > header.line) {
        // After the points comes the next plot, under its name.
        if row.filled().nth(1).is_none() {
            reading.add(format!("only the first plot, which ends before line {}", row.line));
            break;
        }
        table += &"\n".repeat(row.line.saturating_sub(lines + 1));
        table += &line_of(pens().flat_map(|pen| [row.cell(pen), row.cell(pen + 1)]), separator);
        lines = row.line;
    }
    reading.add("NetLogo's plot, with a series for each pen");
    Layout { is_ungrouped: true, ..Layout::headed(table, separator, header) }
}

fn experiment(text: &str, separator: u8, header: TableRow, file: &str) -> Result<Layout<'static>, FileError> {
    let place = |heading| header.cells.iter().position(|cell| is(cell, heading));
    let clause = "is not BehaviorSpace's table of steps; run the experiment again with Table output";
    let (run, step) = place(RUN).zip(place(STEP)).ok_or_else(|| FileError::content(file, clause))?;
    Ok(Layout {
        is_ungrouped: true,
        runs: Some(Runs { run, step }),
        ..Layout::headed(text.to_owned(), separator, header)
    })
}
