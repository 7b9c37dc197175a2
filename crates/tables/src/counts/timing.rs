//! Which columns are the time. It is never guessed: where neither a heading nor the first column says, we ask.

use super::ROW_NUMBER;
use super::choices::several_columns;
use super::plan::Planner;
use super::time::TimeHeading;
use super::time::parts::{self, Candidate, Part, Parts};
use crate::FileError;
use crate::words::quoted;

/// Where the times come from.
pub struct Timing {
    /// One time for the whole table, or one for each column with the time's heading. With no parts, it is the
    /// number of the row.
    pub times: Vec<Parts>,
    /// Whether a heading, the form of its cells or the user says so, and not merely its place.
    pub is_stated: bool,
}

impl Timing {
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.times.iter().flatten().map(|(column, _)| *column)
    }

    fn stated(parts: Parts) -> Self {
        Self { times: vec![parts], is_stated: true }
    }
}

impl Planner<'_> {
    /// The columns that filter or split the rows, the `groups`, are not the time unless the user says so.
    pub fn timing(&self, groups: &[usize]) -> Result<Timing, FileError> {
        if let Some(choice) = &self.options.time {
            return self.chosen_time(choice);
        }
        if let Some(runs) = self.layout.runs {
            return Ok(Timing::stated(vec![(runs.step, Part::Whole)]));
        }
        let columns = || self.all().filter(|column| !groups.contains(column));
        let free = self.candidates(columns(), TimeHeading::of);
        let headed = || free.iter().filter(|own| own.heading.is_some_and(|heading| heading.is_sure));
        let first = free.iter().find(|own| own.contents.varies());
        let leads_with_years = first.is_some_and(|first| first.contents.looks_like_years());
        let finest =
            best_headed(&free).filter(|own| !leads_with_years || own.heading.is_some_and(|it| it.is_sure));
        let changes = |column: usize| self.survey.contents[column].changes;
        // Beside "Year" and "Month" there may be a finer "Day" that counts on from the start.
        let is_outdone = |parts: &Parts| {
            let is_finer =
                |own: &Candidate| parts.iter().all(|(column, _)| changes(*column) < own.contents.changes);
            finest.is_some_and(|own| own.contents.runs_one_way() && is_finer(own))
        };
        if let Some(parts) =
            parts::among(&self.candidates(columns(), TimeHeading::of_part)).filter(|parts| !is_outdone(parts))
        {
            return Ok(Timing::stated(parts));
        }
        let dated = free.iter().find(|own| own.contents.has_dates() && own.contents.varies());
        let dated = dated.filter(|_| !leads_with_years);
        // A time that cannot be read is refused on its line.
        let unread = headed().find(|own| own.contents.varies() || self.survey.rows == 1);
        // "Ticks" or "Tag" is the time after all where it leads the table, though it start again for each run.
        let leading = first.filter(|own| own.heading.is_some() && own.contents.could_be_time());
        if let Some(own) = finest.or(dated).or(unread).or(leading) {
            return Ok(self.under_heading_of(own.column, true));
        }
        let name = |own: &Candidate| quoted(&self.name(own.column));
        let years = free.iter().find(|own| own.contents.looks_like_years());
        let (cause, likeliest) = match (first, headed().next(), years) {
            _ if self.header.cells.len() == 1 => {
                let example = self.asker.example("time", ROW_NUMBER);
                let clause =
                    format!("has counts but no time; add a column for it, or take the row's number{example}");
                return Err(FileError::content(self.file, clause));
            }
            (_, Some(level), _) => (format!("has only one time under {}", name(level)), None),
            (Some(first), _, Some(years)) if !first.contents.looks_like_years() => (
                format!("has no column that is headed like a time, and {} could be years", name(years)),
                Some(years),
            ),
            (Some(first), ..) if first.contents.reads_as_time() => {
                return Ok(self.under_heading_of(first.column, false));
            }
            (Some(first), ..) => (
                format!(
                    "has no column that is headed like a time, and {} is no time that runs one way",
                    name(first)
                ),
                None,
            ),
            (None, ..) => ("has no column that is headed like a time".to_owned(), None),
        };
        // To suggest any column that rises would be to guess after all.
        let choice = likeliest.map_or("COLUMN".to_owned(), |own| self.header.choice(own.column));
        let example = self.asker.example("time", &choice);
        Err(FileError::content(self.file, format!("{cause}; choose the time{example}")))
    }

    fn candidates(
        &self,
        columns: impl Iterator<Item = usize>,
        heading: fn(&str) -> Option<TimeHeading>,
    ) -> Vec<Candidate<'_>> {
        let candidate = |column| Candidate {
            column,
            heading: heading(self.header.cell(column)),
            contents: &self.survey.contents[column],
        };
        columns.map(candidate).collect()
    }

    fn under_heading_of(&self, column: usize, is_stated: bool) -> Timing {
        let heading = self.header.cell(column);
        let is_alike =
            |other: usize| !heading.is_empty() && self.header.cell(other).eq_ignore_ascii_case(heading);
        let columns = self.all().filter(|&other| other == column || is_alike(other));
        Timing { times: columns.map(|column| vec![(column, Part::Whole)]).collect(), is_stated }
    }

    fn chosen_time(&self, choice: &str) -> Result<Timing, FileError> {
        let called = self.header.columns_called(choice);
        if called.is_empty() && choice.trim().eq_ignore_ascii_case(ROW_NUMBER) {
            return Ok(Timing::stated(Vec::new()));
        }
        let is_one =
            !called.is_empty() && (!choice.contains(',') || self.header.cell(called[0]).contains(','));
        let columns = if is_one { called } else { several_columns(self.header, choice, self.file)? };
        if is_one || columns.len() == 1 {
            let times = columns.into_iter().map(|column| vec![(column, Part::Whole)]).collect();
            return Ok(Timing { times, is_stated: true });
        }
        let clause = format!(
            "cannot make one time of {}; head them such as Year, Month, Day and Hour",
            quoted(choice)
        );
        let parts = parts::among(&self.candidates(columns.into_iter(), TimeHeading::of_part));
        parts.map(Timing::stated).ok_or_else(|| FileError::content(self.file, clause))
    }
}

/// Of the columns that are headed like a time, the surest, and then the finest.
fn best_headed<'a>(free: &'a [Candidate<'a>]) -> Option<&'a Candidate<'a>> {
    let merit = |own: &'a Candidate<'a>| {
        let (is_sure, contents) = (own.heading?.is_sure, own.contents);
        let will_do =
            if is_sure { contents.could_be_time() && contents.varies() } else { contents.reads_as_time() };
        will_do
            .then_some(((is_sure, contents.reads_as_time(), contents.changes, contents.has_numbers()), own))
    };
    free.iter().rev().filter_map(merit).max_by_key(|(merit, _)| *merit).map(|(_, own)| own)
}
