//! The second pass over a table, which takes the points.

use super::cell::{Cell, is_remark};
use super::plan::{Plan, Planner};
use super::{Counts, Series};
use crate::figures::Decimals;
use crate::table::{Table, TableRow};
use crate::words::{quoted, some_of};
use crate::write::without_guards;
use crate::{FileError, Reading, Refusal};
use std::collections::HashMap;

/// Splitting makes no more series than this.
const MOST_SERIES: usize = 10_000;

pub fn counts(
    table: &Table,
    planner: &Planner,
    plan: &Plan,
    reading: &mut Reading,
) -> Result<Counts, FileError> {
    let names: Vec<String> = (0..table.header.cells.len()).map(|column| planner.name(column)).collect();
    let mut cells = Cells { names: &names, decimals: planner.survey.decimals.clone(), first_day: None };
    let (mut series, mut starts) = (Vec::<Series>::new(), HashMap::new());
    let (mut remarks, mut timeless) = (Vec::new(), Vec::new());
    for row in table.rows() {
        if is_remark(&row) {
            remarks.push(row.line);
            continue;
        }
        if !planner.survey.filters.keep(&row) {
            continue;
        }
        let at_line = |refusal| FileError::at_line(planner.file, row.line, refusal);
        let group = plan.split.map(|column| without_guards(row.cell(column)));
        let start = *starts.entry(group.as_deref().map(str::to_lowercase)).or_insert(series.len());
        if start == series.len() {
            if start >= MOST_SERIES {
                return Err(at_line(Refusal::new(format!(
                    "The split makes more than {MOST_SERIES} series."
                ))));
            }
            let name = |column: usize| match group
                .as_deref()
                .map(|group| if group.is_empty() { "(blank)" } else { group })
            {
                None => names[column].clone(),
                Some(group) if plan.series.len() == 1 => group.to_owned(),
                Some(group) => format!("{} ({group})", names[column]),
            };
            series.extend(
                plan.series.iter().map(|pair| Series { name: name(pair.counts), points: Vec::new() }),
            );
        }
        for (pair, series) in plan.series.iter().zip(&mut series[start..]) {
            let Some(count) = cells.count(&row, pair.counts).map_err(at_line)? else { continue };
            match cells.time(&row, pair.time).map_err(at_line)? {
                Some(time) => series.points.push([time, count]),
                None => timeless.push(row.line),
            }
        }
    }
    timeless.dedup();
    reading.left_out(&remarks, "no counts, or a sum");
    reading.left_out(&timeless, "no time");
    cells.decimals.explain(reading);
    if let Some((_, date)) = &cells.first_day {
        reading.add(format!("time in days from {date}"));
    }
    let (mut series, empty): (Vec<_>, Vec<_>) =
        series.into_iter().partition(|series| !series.points.is_empty());
    let empty = some_of(empty.iter().map(|series| &series.name), "or");
    if series.is_empty() || (!empty.is_empty() && plan.split.is_none()) {
        return Err(FileError::content(planner.file, format!("has no count with a time under {empty}")));
    } else if !empty.is_empty() {
        reading.add(format!("no counts for {empty}"));
    }
    series.iter_mut().for_each(|series| series.points.sort_by(|a, b| a[0].total_cmp(&b[0])));
    let repeats = series.iter().any(|series| series.points.windows(2).any(|pair| pair[0][0] == pair[1][0]));
    if let Some(advice) = planner.experiments(plan).filter(|_| repeats) {
        reading.add(advice);
    }
    Ok(Counts { time: names[plan.time].clone(), series })
}

/// Turns cells into numbers.
struct Cells<'a> {
    names: &'a [String],
    decimals: Decimals,
    /// The first date that was met, which is day 0.
    first_day: Option<(i32, String)>,
}

impl Cells<'_> {
    fn count(&mut self, row: &TableRow, column: usize) -> Result<Option<f64>, Refusal> {
        self.number(row, column, "a number, or empty if it is missing")
    }

    fn time(&mut self, row: &TableRow, column: usize) -> Result<Option<f64>, Refusal> {
        let cell = row.cell(column);
        if let Cell::Date(day) = Cell::parse(cell) {
            return Ok(Some((day - self.first_day.get_or_insert_with(|| (day, cell.to_owned())).0).into()));
        }
        self.number(row, column, "a number, or a date written as 2024-03-31")
    }

    fn number(&mut self, row: &TableRow, column: usize, allowed: &str) -> Result<Option<f64>, Refusal> {
        let (name, cell) = (&self.names[column], row.cell(column));
        match Cell::parse(cell) {
            Cell::Missing => Ok(None),
            Cell::Number(figure) => self.decimals.settle(name, cell, figure).map(Some),
            Cell::Date(_) | Cell::Text => Err(Refusal::not_allowed(name, quoted(cell), allowed)),
        }
    }
}
