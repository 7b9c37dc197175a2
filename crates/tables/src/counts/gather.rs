//! The second pass over a table, which takes the points.

use super::cell::{Cell, is_remark};
use super::plan::{Plan, Planner};
use super::time::line::{self, Line, Stamps, Trouble};
use super::time::parts::{self, Part, Parts};
use super::time::{Role, Stamp, TimeHeading, unit_of};
use super::{Counts, Questions, Series};
use crate::figures::{CellNumber, Decimals, Doubt};
use crate::table::{Table, TableRow};
use crate::words::{listed, quoted, some_of};
use crate::write::without_guards;
use crate::{Asker, FileError, Question, Reading, Refusal};
use std::collections::HashMap;

/// Splitting makes no more series than this.
const MOST_SERIES: usize = 10_000;

pub const A_COUNT: &str = "a number, or empty if it is missing";
const A_TIME: &str = "a number, a date such as 2024-03-31, or a time such as 14:30";

/// A series whose times are still places among the stamps.
struct Pending {
    name: String,
    points: Vec<(usize, f64)>,
}

/// Turns the cells of a table into series.
pub struct Gatherer<'a> {
    table: &'a Table<'a>,
    planner: &'a Planner<'a>,
    plan: &'a Plan,
    decimals: Decimals,
    series: Vec<Pending>,
    stamps: Vec<Stamp>,
    /// For each stamp, its group of series, and its line with the place of its time among the plan's.
    groups: Vec<u32>,
    origins: Vec<(usize, usize)>,
    /// The last stamp of each part of the time. A year may be written only beside its first month.
    above: HashMap<usize, Stamp>,
}

impl<'a> Gatherer<'a> {
    pub fn new(table: &'a Table<'a>, planner: &'a Planner<'a>, plan: &'a Plan) -> Self {
        let mut decimals = planner.survey.decimals.clone();
        decimals.groups_thousands =
            planner.options.thousands.or(planner.layout.is_ungrouped.then_some(false));
        let (series, stamps, groups, origins, above) = Default::default();
        Self { table, planner, plan, decimals, series, stamps, groups, origins, above }
    }

    pub fn counts(mut self, reading: &mut Reading, questions: &mut Questions) -> Result<Counts, FileError> {
        let taken = self.take_rows(reading);
        questions.thousands = self.decimals.doubt().map(thousands_question);
        taken?;
        self.decimals.explain(reading);
        let line = self.line(questions)?;
        explain(&line, reading);
        let (planner, plan) = (self.planner, self.plan);
        let (series, empty): (Vec<_>, Vec<_>) =
            self.series.into_iter().partition(|own| !own.points.is_empty());
        let empty = some_of(empty.iter().map(|series| &series.name), "or");
        if series.is_empty() || (!empty.is_empty() && plan.split.is_none()) {
            return Err(FileError::content(planner.file, format!("has no count with a time under {empty}")));
        } else if !empty.is_empty() {
            reading.add(format!("no counts for {empty}"));
        }
        if planner.layout.runs.is_some()
            && series.iter().all(|own| own.points.len() == 1)
            && plan.split.is_some()
        {
            let clause = "has only the last step of each run; have BehaviorSpace measure at every step";
            return Err(FileError::content(planner.file, clause));
        }
        let placed = |Pending { name, points }| {
            let mut points: Vec<_> =
                points.into_iter().map(|(stamp, count)| [line.times[stamp], count]).collect();
            points.sort_by(|a, b| a[0].total_cmp(&b[0]));
            Series { name, points }
        };
        let series: Vec<Series> = series.into_iter().map(placed).collect();
        let repeats =
            series.iter().any(|series| series.points.windows(2).any(|pair| pair[0][0] == pair[1][0]));
        planner.experiments(plan).filter(|_| repeats).into_iter().for_each(|advice| reading.add(advice));
        Ok(Counts {
            time: planner.time_name(&plan.timing.times[0]),
            unit: line.unit,
            from: line.from,
            series,
        })
    }

    fn take_rows(&mut self, reading: &mut Reading) -> Result<(), FileError> {
        let (table, planner, plan) = (self.table, self.planner, self.plan);
        let (mut remarks, mut timeless, mut starts) = (Vec::new(), Vec::new(), HashMap::new());
        for row in table.rows() {
            if is_remark(&row) {
                remarks.push(row.line);
            } else if planner.survey.filters.keep(&row) {
                let group = plan.split.map(|column| without_guards(row.cell(column)));
                let next = (self.series.len(), 0);
                let (start, rows) = starts.entry(group.as_deref().map(str::to_lowercase)).or_insert(next);
                *rows += 1;
                let taken =
                    self.open(*start, group.as_deref()).and_then(|()| self.take_row(&row, *start, *rows));
                timeless
                    .extend((!taken.map_err(|refusal| planner.at(row.line, refusal))?).then_some(row.line));
            }
        }
        reading.left_out(&remarks, "no counts, or a sum");
        reading.left_out(&timeless, "no time");
        Ok(())
    }

    /// Adds the series of a `group`, which are from `start` on, unless they are there.
    fn open(&mut self, start: usize, group: Option<&str>) -> Result<(), Refusal> {
        if start < self.series.len() {
            return Ok(());
        } else if start >= MOST_SERIES {
            return Err(Refusal::new(format!("The split makes more than {MOST_SERIES} series.")));
        }
        let (planner, plan) = (self.planner, self.plan);
        let is_a_run = planner.layout.runs.is_some_and(|runs| plan.split == Some(runs.run));
        let name = |column: usize| match group.map(|group| if group.is_empty() { "(blank)" } else { group }) {
            None => planner.name(column),
            Some(run) if is_a_run => format!("{} (run {run})", planner.name(column)),
            Some(group) if plan.series.len() == 1 => group.to_owned(),
            Some(group) => format!("{} ({group})", planner.name(column)),
        };
        self.series
            .extend(plan.series.iter().map(|pair| Pending { name: name(pair.counts), points: Vec::new() }));
        Ok(())
    }

    /// Takes the row of this `number` in the group from `start` on, and tells whether each count had a time.
    fn take_row(&mut self, row: &TableRow, start: usize, number: usize) -> Result<bool, Refusal> {
        let (plan, mut are_timed) = (self.plan, true);
        for (time, parts) in plan.timing.times.iter().enumerate() {
            let stamp = if parts.is_empty() {
                Ok(Some(Stamp::Number(number as f64)))
            } else {
                self.stamp(row, parts)
            };
            let place = self.stamps.len();
            for (series, pair) in plan.series.iter().enumerate().filter(|(_, pair)| pair.time == time) {
                let Some(count) = self.count(row, pair.counts)? else { continue };
                let Some(stamp) = stamp.clone()? else {
                    are_timed = false;
                    continue;
                };
                if self.stamps.len() == place {
                    self.stamps.push(stamp);
                    self.groups.push((start + time) as u32);
                    self.origins.push((row.line, time));
                }
                self.series[start + series].points.push((place, count));
            }
        }
        Ok(are_timed)
    }

    fn count(&mut self, row: &TableRow, column: usize) -> Result<Option<f64>, Refusal> {
        let cell = row.cell(column);
        match Cell::under(self.table.header.cell(column), cell) {
            Cell::Missing => Ok(None),
            Cell::Number(figure) => self.settled(column, cell, figure).map(Some),
            Cell::Time(_) | Cell::Text => {
                Err(Refusal::not_allowed(&self.planner.name(column), quoted(cell), A_COUNT))
            }
        }
    }

    fn settled(&mut self, column: usize, cell: &str, figure: CellNumber) -> Result<f64, Refusal> {
        let is_beside_hundreds = self.planner.survey.contents[column].has_hundreds;
        self.decimals.settle(cell, figure, is_beside_hundreds).map_err(|Doubt { cell, large, small }| {
            let advice = match self.planner.asker {
                Asker::Window => "say which",
                _ => "say which with --thousands or --decimals",
            };
            Refusal::new(format!(
                "{} is ambiguous as {cell}, which could be {large} or {small}; {advice}.",
                self.planner.name(column)
            ))
        })
    }

    fn stamp(&mut self, row: &TableRow, parts: &Parts) -> Result<Option<Stamp>, Refusal> {
        let mut stamps = Vec::with_capacity(parts.len());
        for (place, &(column, part)) in parts.iter().enumerate() {
            let stamp = match self.part(row, column)? {
                Some(stamp) if part == Part::Whole => return Ok(Some(stamp)),
                Some(stamp) => *self.above.entry(column).insert_entry(stamp).get(),
                None if place + 1 < parts.len()
                    && row.cell(column).is_empty()
                    && self.above.contains_key(&column) =>
                {
                    self.above[&column]
                }
                None => return Ok(None),
            };
            stamps.push((part, stamp));
        }
        let refusal = || {
            Refusal::new(format!("{} make no date as {}.", self.planner.time_name(parts), cells(row, parts)))
        };
        parts::joined(&stamps).map(Some).ok_or_else(refusal)
    }

    fn part(&mut self, row: &TableRow, column: usize) -> Result<Option<Stamp>, Refusal> {
        let (heading, cell) = (self.table.header.cell(column), row.cell(column));
        match Cell::under(heading, cell) {
            Cell::Missing => Ok(None),
            Cell::Time(stamp) => Ok(Some(stamp)),
            Cell::Number(figure) => match day_and_month(heading, cell) {
                Some(stamp) => Ok(Some(stamp)),
                None => self.settled(column, cell, figure).map(|number| Some(Stamp::Number(number))),
            },
            Cell::Text => parts::bare_month(cell).map(Some).ok_or_else(|| {
                let example = self.planner.asker.example("time", "COLUMN");
                let name = self.planner.name(column);
                Refusal::new(format!(
                    "{name} must be {A_TIME}, not {}; mend it, or choose another time{example}.",
                    quoted(cell)
                ))
            }),
        }
    }

    fn line(&mut self, questions: &mut Questions) -> Result<Line, FileError> {
        let (planner, times) = (self.planner, &self.plan.timing.times);
        let heading = if let [(column, _)] = times[0][..] { self.table.header.cell(column) } else { "" };
        let stamps = Stamps {
            all: std::mem::take(&mut self.stamps),
            groups: &self.groups,
            role: TimeHeading::of(heading).map(|heading| heading.role),
            unit: unit_of(heading),
            order: planner.options.dates,
        };
        let written = |place: usize| {
            let (line, time) = self.origins[place];
            (line, cells(&self.table.rows().find(|row| row.line == line).unwrap_or_default(), &times[time]))
        };
        let mut doubt = None;
        let line = if stamps.all.is_empty() { Ok(Line::default()) } else { stamps.line(&mut doubt) };
        questions.dates = doubt.map(|doubt| line::question(&written(doubt.0).1, doubt));
        line.map_err(|trouble| {
            let (Trouble::Odd(place) | Trouble::Order(place)) = trouble;
            let name = planner.time_name(&times[0]);
            let (line, cell) = written(place);
            let sentence = match (trouble, &questions.dates, planner.options.dates) {
                (Trouble::Order(_), Some(Question { answers, .. }), _) => {
                    let dates: Vec<_> = answers.iter().map(|(date, _)| date).collect();
                    let flags: Vec<_> =
                        answers.iter().map(|(_, order)| format!("--dates {}", order.word())).collect();
                    let how = if planner.asker == Asker::Window {
                        String::new()
                    } else {
                        format!(" with {}", listed(&flags, "or"))
                    };
                    let other = if dates.len() == 1 { ", or a slip" } else { "" };
                    format!(
                        "{name} is ambiguous as {cell}, which could be {}{other}; say which{how}.",
                        listed(&dates, "or")
                    )
                }
                (.., Some(order)) => format!(
                    "{name} is {}, which is not like the rest, or no date in the order {}.",
                    quoted(&cell),
                    order.word()
                ),
                _ => format!(
                    "{name} is {}, which is not a date or time in the same form as the rest.",
                    quoted(&cell)
                ),
            };
            planner.at(line, sentence)
        })
    }
}

/// The cells of a time as they were written.
fn cells(row: &TableRow, parts: &Parts) -> String {
    parts.iter().map(|(column, _)| row.cell(*column)).collect::<Vec<_>>().join(" ")
}

/// Under "Date", `30.03` is no decimal.
fn day_and_month(heading: &str, cell: &str) -> Option<Stamp> {
    let is_a_date = cell.len() <= 5 && cell.contains('.') && TimeHeading::of(heading)?.role == Role::Date;
    is_a_date.then(|| Stamp::parse(cell))?
}

fn thousands_question(Doubt { cell, large, small }: &Doubt) -> Question<bool> {
    Question { about: cell.clone(), answers: vec![(large.clone(), true), (small.clone(), false)] }
}

fn explain(line: &Line, reading: &mut Reading) {
    if let Some(unit) = line.unit {
        let from = line.from.as_ref().map(|from| format!(" from {from}")).unwrap_or_default();
        reading.add(format!("time in {}{from}", unit.plural()));
    }
    if line.has_turned {
        reading.add("a time that goes back as one past midnight or New Year");
    }
}
