//! Which columns are the time and the series.

use super::Options;
use super::cell::is_time;
use super::survey::{Survey, is_same, one_column};
use crate::table::{TableRow, plain};
use crate::words::{quoted, some_of};
use crate::{Asker, FileError, Reading};

/// With more columns of numbers than this, one that also holds text is taken for an aside, not a slip.
const MANY_COLUMNS: usize = 8;

pub struct Plan {
    pub time: usize,
    pub series: Vec<Pair>,
    pub split: Option<usize>,
}

/// The columns of one series.
pub struct Pair {
    pub time: usize,
    pub counts: usize,
}

/// A surveyed table with the user's options, from which a [`Plan`] is made.
pub struct Planner<'a> {
    pub header: &'a TableRow,
    pub survey: &'a Survey,
    pub options: &'a Options,
    pub file: &'a str,
    pub asker: Asker<'a>,
}

impl Planner<'_> {
    pub fn plan(&self, reading: &mut Reading) -> Result<Plan, FileError> {
        self.check_filters()?;
        let split = self.options.split.as_deref().map(|choice| self.column(choice)).transpose()?;
        let groups: Vec<usize> =
            self.survey.filters.0.iter().map(|(column, _)| *column).chain(split).collect();
        let times = self.times(&groups)?;
        let counts = match &self.options.columns[..] {
            [] => self.usual_series(&times, &groups)?,
            choices => choices.iter().map(|choice| self.column(choice)).collect::<Result<_, _>>()?,
        };
        let time_of = |counts| times.iter().copied().rfind(|&time| time < counts).unwrap_or(times[0]);
        let series: Vec<Pair> = counts.iter().map(|&counts| Pair { time: time_of(counts), counts }).collect();
        if series.iter().any(|pair| pair.time != series[0].time) {
            reading.add("each series with the time column before it");
        } else if self.options.time.is_none() && (times[0] > 0 || !is_time(self.header.cell(0))) {
            reading.add(format!("time from {}", quoted(&self.name(times[0]))));
        }
        if self.options.columns.is_empty() {
            let is_used =
                |column: &usize| [&times, &groups, &counts].iter().any(|used| used.contains(column));
            let is_blank = |column: usize| {
                self.header.cell(column).is_empty() && self.survey.contents[column].values.is_empty()
            };
            reading.ignored(
                self.all()
                    .filter(|column| !is_used(column) && !is_blank(*column))
                    .map(|column| self.name(column)),
            );
        }
        Ok(Plan { time: times[0], series, split })
    }

    /// A column's heading, without the marks of a comment or of our guard against formulas.
    pub fn name(&self, column: usize) -> String {
        let label = self.header.label(column);
        let label = label.strip_prefix("# ").filter(|rest| column == 0 && is_time(rest)).unwrap_or(&label);
        crate::write::without_guards(label).into_owned()
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.header.cells.len()
    }

    fn column(&self, choice: &str) -> Result<usize, FileError> {
        one_column(self.header, choice, self.file)
    }

    fn check_filters(&self) -> Result<(), FileError> {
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
        if self.survey.rows == 0 {
            Err(FileError::content(self.file, "has no row that meets every condition"))
        } else {
            Ok(())
        }
    }

    /// The time column, and any later ones with the same heading.
    fn times(&self, groups: &[usize]) -> Result<Vec<usize>, FileError> {
        if let Some(choice) = &self.options.time {
            let called = self.header.columns_called(choice);
            return if called.is_empty() {
                self.column(choice).map(|column| vec![column])
            } else {
                Ok(called)
            };
        }
        let contents = &self.survey.contents;
        let free = || self.all().filter(|column| !groups.contains(column));
        let headed = || free().filter(|&column| is_time(self.header.cell(column)));
        let dated = || free().find(|&column| contents[column].dates > 0);
        let rising = || free().find(|&column| contents[column].increases());
        // A year that is the same in every row is a label, and one that cannot be read is refused on its line.
        let first = (headed().find(|&column| contents[column].has_numbers() && contents[column].varies))
            .or_else(dated)
            .or_else(|| headed().next())
            .or_else(|| free().find(|&column| plain(self.header.cell(column)) == "date"))
            .or_else(rising);
        let Some(first) = first else {
            let example = self.asker.example("time", &self.header.choice(0));
            let clause = format!(
                "has no column that is headed like a time or that increases; choose the time{example}"
            );
            return Err(FileError::content(self.file, clause));
        };
        Ok(if self.header.cell(first).is_empty() {
            vec![first]
        } else {
            self.header.columns_headed(self.header.cell(first))
        })
    }

    /// The columns of numbers, without labels such as a figure's number, which stand before the time.
    fn usual_series(&self, times: &[usize], groups: &[usize]) -> Result<Vec<usize>, FileError> {
        let contents = &self.survey.contents;
        let is_label = |column: usize| {
            let heading = plain(self.header.cell(column));
            column < times[0] && (!contents[column].varies || ["", "run", "id", "no"].contains(&&*heading))
        };
        let is_free = |column: &usize| {
            !times.contains(column) && !groups.contains(column) && !is_time(self.header.cell(*column))
        };
        let mut columns: Vec<usize> =
            self.all().filter(is_free).filter(|&column| contents[column].has_numbers()).collect();
        if !columns.iter().all(|&column| is_label(column)) {
            columns.retain(|&column| !is_label(column));
        }
        if columns.len() > MANY_COLUMNS {
            columns.retain(|&column| contents[column].texts == 0);
        }
        if columns.is_empty() {
            let clause =
                format!("has no column of numbers beside its time, {}", quoted(&self.name(times[0])));
            return Err(FileError::content(self.file, clause));
        }
        Ok(columns)
    }

    /// Advice for a table whose times repeat, if some column may tell its experiments apart.
    pub fn experiments(&self, plan: &Plan) -> Option<String> {
        let is_used =
            |column| Some(column) == plan.split || is_time(self.header.cell(column)) || column == plan.time;
        let tells_apart = |&column: &usize| {
            let contents = &self.survey.contents[column];
            let is_label = !contents.has_numbers() || column < plan.time;
            contents.varies && contents.has_few_values() && is_label && !is_used(column)
        };
        let columns: Vec<usize> = self.all().filter(tells_apart).collect();
        let example = self.asker.example("split", &self.header.choice(*columns.last()?));
        let names = some_of(columns.iter().map(|&column| self.name(column)), "or");
        Some(format!("times repeat, so if {names} tells experiments apart, filter or split by it{example}"))
    }
}
