//! A table with a row for each series and a column for each time, which is turned the usual way round.

use super::cell::{Cell, is_remark};
use super::layout::{Layout, MOST_COLUMNS, SAMPLE, line_of};
use super::time::{Stamp, TimeHeading, month_named};
use crate::table::{TableRow, rows};
use crate::words::quoted;
use crate::{FileError, Reading, Refusal};
use std::collections::HashSet;
use std::ops::Range;

fn is_a_time(cell: &str) -> bool {
    Cell::parse(cell).has_value() || month_named(cell).is_some()
}

/// The columns of a `row` that hold times, and the heading for them. Its labels stand before them, or else after.
fn times_in(row: &TableRow) -> Option<(Range<usize>, &str)> {
    let start = row.cells.iter().position(|cell| is_a_time(cell))?;
    let end = start + row.cells[start..].iter().take_while(|cell| is_a_time(cell)).count();
    let number =
        |cell: &String| if let Cell::Number(figure) = Cell::parse(cell) { Some(figure.value) } else { None };
    let (cells, corner) = (&row.cells[start..end], row.cell(start.checked_sub(1).unwrap_or(end)));
    let numbers: Vec<f64> = cells.iter().filter_map(number).collect();
    let gaps: Vec<f64> = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let runs_one_way = gaps.iter().all(|&gap| gap > 0.0) || gaps.iter().all(|&gap| gap < 0.0);
    let are_years = numbers.iter().all(|year| year.fract() == 0.0 && (1700.0..2200.0).contains(year));
    let is_even = gaps.iter().all(|gap| (gap - gaps[0]).abs() < 1e-9);
    let heading = match Cell::parse(&cells[0]) {
        _ if cells.len() < 2 || !runs_one_way => return None,
        _ if numbers.len() == 1 && numbers[0] != 0.0 => return None,
        _ if start > 0 && TimeHeading::is_sure_in(corner) => corner,
        Cell::Time(Stamp::Day(_)) if numbers.is_empty() => "Date",
        _ if numbers.len() <= 1 && start > 0 => "Time",
        _ if numbers.len() < cells.len() => return None,
        _ if are_years => "Year",
        // Any other row of rising numbers could be the first of the counts.
        _ if start > 0 && cells.len() > 2 && gaps[0] > 0.0 && (is_even || numbers[0] <= 1.0) => "Time",
        _ => return None,
    };
    Some((start..end, heading))
}

/// Whether the rows `below` a `header` are each a series under these `times`, with a name of its own.
fn are_series(header: &TableRow, below: &[TableRow], times: &Range<usize>) -> bool {
    let (mut below, mut names) = (below.iter().filter(|row| !is_remark(row)).peekable(), HashSet::new());
    let is_named = |row: &TableRow| labels(row, times).any(|cell| Cell::parse(cell) == Cell::Text);
    let has_own_time = |row: &TableRow| {
        labels(row, times)
            .next()
            .is_some_and(|it| is_a_time(it) && !matches!(Cell::parse(it), Cell::Number(_)))
    };
    let has_dates = |row: &TableRow| matches!(Cell::parse(row.cell(times.start)), Cell::Time(_));
    names.insert(name_of(header, times));
    below.peek().is_some()
        && below.all(|row| {
            is_named(row) && !has_own_time(row) && !has_dates(row) && names.insert(name_of(row, times))
        })
}

fn labels<'a>(row: &'a TableRow, times: &Range<usize>) -> impl Iterator<Item = &'a str> + use<'a> {
    let columns = if times.start > 0 { 0..times.start } else { times.end..row.cells.len() };
    columns.map(|column| row.cell(column)).filter(|cell| !cell.is_empty())
}

fn name_of(row: &TableRow, times: &Range<usize>) -> String {
    labels(row, times).collect::<Vec<_>>().join(" ")
}

/// The table with a line for each of its columns, if it has a row for each series.
pub fn layout(
    text: &str,
    separator: u8,
    file: &str,
    reading: &mut Reading,
) -> Option<Result<Layout<'static>, FileError>> {
    let sample: Vec<TableRow> = rows(text, separator).take(SAMPLE).collect();
    let top = sample.iter().position(|row| row.filled().filter(|cell| is_a_time(cell)).count() > 1)?;
    // A plate reader numbers its cycles above their times.
    let states_time = |row: &TableRow| TimeHeading::is_sure_in(row.cell(0)) && times_in(row).is_some();
    let top = (top..sample.len()).take(3).find(|&place| states_time(&sample[place])).unwrap_or(top);
    let header = &sample[top];
    let (times, heading) =
        times_in(header).filter(|(times, _)| are_series(header, &sample[top + 1..], times))?;
    // With headings above it, it is a row of counts that happen to rise.
    let is_headings =
        |row: &TableRow| times.clone().all(|column| Cell::parse(row.cell(column)) == Cell::Text);
    if sample[..top].iter().any(is_headings) {
        return None;
    }
    reading.add(format!("a series for each row, with times from line {}", header.line));
    reading.ignored(header.cells[times.end..].iter().filter(|_| times.start > 0));
    let series = series(text, separator, (header, &times), file, reading);
    Some(series.map(|series| {
        let names = series.iter().map(|row| name_of(row, &times));
        let headings = TableRow::new(times.start, [heading.to_owned()].into_iter().chain(names).collect());
        let line =
            |column| line_of([header].into_iter().chain(&series).map(|row| row.cell(column)), separator);
        let table = "\n".repeat(times.start) + &times.clone().map(line).collect::<String>();
        reading.count_columns();
        Layout { is_turned: true, ..Layout::headed(table, separator, headings) }
    }))
}

/// The rows below the header, checked while their lines are still known.
fn series(
    text: &str,
    separator: u8,
    (header, times): (&TableRow, &Range<usize>),
    file: &str,
    reading: &mut Reading,
) -> Result<Vec<TableRow>, FileError> {
    let (mut series, mut remarks) = (Vec::new(), Vec::new());
    for row in rows(text, separator).filter(|row| row.line > header.line) {
        let row = row.checked(file)?;
        if is_remark(&row) {
            remarks.push(row.line);
            continue;
        }
        let is_odd = |cell: &&str| !matches!(Cell::parse(cell), Cell::Number(_) | Cell::Missing);
        if let Some(cell) = times.clone().map(|column| row.cell(column)).find(is_odd) {
            let refusal = Refusal::not_allowed(&name_of(&row, times), quoted(cell), super::gather::A_COUNT);
            return Err(FileError::at_line(file, row.line, refusal));
        }
        if series.len() == MOST_COLUMNS || row.cells.len() > MOST_COLUMNS {
            return Err(FileError::content(
                file,
                format!("has more than {MOST_COLUMNS} series or times side by side"),
            ));
        }
        series.push(row);
    }
    reading.left_out(&remarks, "no counts, or a sum");
    Ok(series)
}
