//! Which columns are the series, and how the rows are parted among them.

use super::Options;
use super::choices::{is_same, several_columns};
use super::layout::Layout;
use super::survey::Survey;
use super::time::TimeHeading;
use super::time::parts::Parts;
use super::timing::Timing;
use crate::table::{TableRow, plain};
use crate::words::{listed, quoted, some_of};
use crate::{Asker, FileError, Reading};
use std::fmt::Display;

/// With more columns of numbers than this, one that also holds text is taken for an aside, not a slip.
const MANY_COLUMNS: usize = 8;
/// Of so many, a preview starts with no more than these.
const FEW_COLUMNS: usize = 4;

/// What is to be taken from a table: its times, its series, and any column that parts its rows.
pub struct Plan {
    pub timing: Timing,
    pub series: Vec<Pair>,
    pub split: Option<usize>,
}

/// Where one series is.
pub struct Pair {
    /// A place among the [`Timing`]'s times.
    pub time: usize,
    pub counts: usize,
}

/// A surveyed table with the user's options, from which a [`Plan`] is made.
pub struct Planner<'a> {
    pub layout: &'a Layout<'a>,
    pub header: &'a TableRow,
    pub survey: &'a Survey,
    pub options: &'a Options,
    pub file: &'a str,
    pub asker: Asker<'a>,
}

impl Planner<'_> {
    /// The column that parts the rows: the one that was `chosen`, or else that of a model's runs.
    pub fn split(&self, chosen: Option<usize>) -> Option<usize> {
        chosen.or(self.layout.runs.map(|runs| runs.run).filter(|&run| self.survey.contents[run].varies()))
    }

    /// The columns that filter or split the rows.
    pub fn groups(&self, split: Option<usize>) -> Vec<usize> {
        self.survey.filters.0.iter().map(|(column, _)| *column).chain(split).collect()
    }

    pub fn plan(
        &self,
        timing: Timing,
        split: Option<usize>,
        reading: &mut Reading,
    ) -> Result<Plan, FileError> {
        let (groups, times) = (self.groups(split), timing.columns().collect::<Vec<_>>());
        let counts = match &self.options.columns {
            None => self.usual_series(&timing, &groups)?,
            Some(lists) if lists.is_empty() => {
                return Err(FileError::input("Choose a column of counts.".to_owned()));
            }
            Some(lists) => {
                let each = lists.iter().map(|list| several_columns(self.header, list, self.file));
                each.collect::<Result<Vec<_>, _>>()?.concat()
            }
        };
        let is_before = |parts: &Parts, counts| parts.first().is_some_and(|(column, _)| *column < counts);
        let time_of = |counts| timing.times.iter().rposition(|parts| is_before(parts, counts)).unwrap_or(0);
        let series: Vec<Pair> = counts.iter().map(|&counts| Pair { time: time_of(counts), counts }).collect();
        let is_plain = times == [0] && TimeHeading::is_sure_in(self.header.cell(0));
        if series.iter().any(|pair| pair.time != series[0].time) {
            reading.add("each series with the time column before it");
        } else if self.options.time.is_none() && !is_plain {
            reading.add(format!(
                "time from {}",
                some_of(timing.times[0].iter().map(|(it, _)| self.name(*it)), "and")
            ));
        }
        if split.is_some() && self.options.split.is_none() {
            reading.add("a series for each run");
        }
        if self.options.columns.is_none() {
            let is_used =
                |column: &usize| [&times, &groups, &counts].iter().any(|used| used.contains(column));
            let is_blank = |column: usize| {
                self.header.cell(column).is_empty() && self.survey.contents[column].values.is_empty()
            };
            let unused = self.all().filter(|column| !is_used(column) && !is_blank(*column));
            reading.ignored(unused.map(|column| self.name(column)));
        }
        Ok(Plan { timing, series, split })
    }

    /// A column's heading, without the marks of a comment or of our guard against formulas.
    pub fn name(&self, column: usize) -> String {
        let label = self.header.label(column);
        let bare = label.strip_prefix("# ").filter(|rest| column == 0 && TimeHeading::is_sure_in(rest));
        crate::write::without_guards(bare.unwrap_or(&label)).into_owned()
    }

    /// "Year", "Year and Month", or "Row".
    pub fn time_name(&self, parts: &Parts) -> String {
        let names: Vec<String> = parts.iter().map(|(column, _)| self.name(*column)).collect();
        if names.is_empty() { "Row".to_owned() } else { listed(&names, "and") }
    }

    /// A fault on a `line` of the table, which may be a column of the file.
    pub fn at(&self, line: usize, sentence: impl Display) -> FileError {
        match self.layout.is_turned {
            true => FileError::input(format!("{}, column {line}: {sentence}", self.file)),
            false => FileError::at_line(self.file, line, sentence),
        }
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.header.cells.len()
    }

    pub fn check_filters(&self) -> Result<(), FileError> {
        for (column, value) in &self.survey.filters.0 {
            let contents = &self.survey.contents[*column];
            if contents.has_few_values()
                && !value.is_empty()
                && !contents.values.iter().any(|own| is_same(own, value))
            {
                let (name, known) = (quoted(&self.name(*column)), some_of(&contents.values, "and"));
                let known = if known.is_empty() { "nothing" } else { &known };
                return Err(FileError::content(
                    self.file,
                    format!("has no {} under {name}, which holds {known}", quoted(value)),
                ));
            }
        }
        match (self.survey.rows, self.survey.filters.0.len()) {
            (0, 0) => Err(FileError::content(self.file, "has no row of counts below its headings")),
            (0, _) => Err(FileError::content(self.file, "has no row that meets every condition")),
            _ => Ok(()),
        }
    }

    /// The columns of numbers, without labels such as a figure's number, which stand before the time.
    fn usual_series(&self, timing: &Timing, groups: &[usize]) -> Result<Vec<usize>, FileError> {
        let (contents, times) = (&self.survey.contents, timing.columns().collect::<Vec<_>>());
        let is_label = |column: usize| {
            let heading = plain(self.header.cell(column));
            match self.layout.runs {
                Some(runs) => (runs.run.min(runs.step)..=runs.run.max(runs.step)).contains(&column),
                None => {
                    let is_a_number =
                        ["", "run", "id", "no", "rep", "replicate", "cycle", "cyclenr", "index"]
                            .contains(&&*heading);
                    times.iter().any(|&time| column < time) && (!contents[column].varies() || is_a_number)
                }
            }
        };
        let is_free = |column: &usize| {
            !times.contains(column)
                && !groups.contains(column)
                && !TimeHeading::is_sure_in(self.header.cell(*column))
        };
        let mut columns: Vec<usize> =
            self.all().filter(is_free).filter(|&column| contents[column].has_numbers()).collect();
        if self.layout.runs.is_some() || !columns.iter().all(|&column| is_label(column)) {
            columns.retain(|&column| !is_label(column));
        }
        if columns.len() > MANY_COLUMNS && self.asker == Asker::Window && !self.layout.is_turned {
            // Animals come in whole numbers, and a table leads with what it is about.
            let whole = columns.iter().take(FEW_COLUMNS).take_while(|&&column| contents[column].is_whole());
            columns.truncate(whole.count().max(2));
        } else if columns.len() > MANY_COLUMNS {
            columns.retain(|&column| contents[column].texts == 0);
        }
        if columns.is_empty() {
            let time = quoted(&self.time_name(&timing.times[0]));
            return Err(FileError::content(
                self.file,
                format!("has no column of numbers beside its time, {time}"),
            ));
        }
        Ok(columns)
    }

    /// Advice for a table whose times repeat, if some column may tell its experiments apart.
    pub fn experiments(&self, plan: &Plan) -> Option<String> {
        let is_used = |column| {
            Some(column) == plan.split
                || plan.timing.columns().any(|time| time == column)
                || plan.series.iter().any(|pair| pair.counts == column)
        };
        let tells_apart = |&column: &usize| {
            let contents = &self.survey.contents[column];
            let is_label = !contents.has_numbers() || plan.timing.columns().any(|time| column < time);
            contents.varies() && contents.has_few_values() && is_label && !is_used(column)
        };
        let columns: Vec<usize> = self.all().filter(tells_apart).collect();
        let example = self.asker.example("split", &self.header.choice(*columns.last()?));
        let names = some_of(columns.iter().map(|&column| self.name(column)), "or");
        Some(format!("times repeat, so if {names} tells experiments apart, filter or split by it{example}"))
    }
}
