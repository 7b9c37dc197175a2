//! A first pass over a table, to learn what each column holds.

use super::cell::{Cell, is_remark};
use super::time::{Stamp, month_named};
use super::{Column, Filter, MOST_ROWS};
use crate::figures::{Decimals, Figure, is_missing};
use crate::reading::no_such_column;
use crate::table::{Table, TableRow};
use crate::words::grouped;
use crate::{ColumnPreview, FileError};
use std::collections::HashMap;

/// A column with more values than this is not offered for filtering.
const FEW_VALUES: usize = 50;
/// So many groups of rows are enough to show whether a column runs one way in each.
const GROUPS_FOLLOWED: usize = 100;

/// The values that each filtered column may have.
#[derive(Clone, Default)]
pub struct Filters(pub Vec<(usize, String)>);

impl Filters {
    pub fn new(header: &TableRow, filters: &[Filter], file: &str) -> Result<Self, FileError> {
        let found = filters
            .iter()
            .map(|filter| Ok((one_column(header, &filter.column, file)?, filter.value.clone())));
        found.collect::<Result<_, _>>().map(Self)
    }

    pub fn keep(&self, row: &TableRow) -> bool {
        let passes =
            |column| self.0.iter().any(|(own, value)| *own == column && is_same(row.cell(column), value));
        self.0.iter().all(|(column, _)| passes(*column))
    }
}

/// Whether two cells are the same but for case, or are the same number.
pub fn is_same(a: &str, b: &str) -> bool {
    let number = |cell| Figure::parse(cell).map(|figure| figure.value);
    a == b || a.to_lowercase() == b.to_lowercase() || number(b).is_some_and(|b| number(a) == Some(b))
}

/// The column that the user means by `choice`.
pub fn one_column(header: &TableRow, choice: &str, file: &str) -> Result<usize, FileError> {
    match header.columns_called(choice)[..] {
        [] => Err(FileError::content(file, no_such_column(header, choice))),
        [column] => Ok(column),
        [first, second, ..] => Err(FileError::content(
            file,
            format!(
                "has several columns called {choice}; give a number, such as {} or {}",
                first + 1,
                second + 1
            ),
        )),
    }
}

/// The columns in a `list` with commas between them. A heading may hold commas itself, and be in quotes.
pub fn several_columns(header: &TableRow, list: &str, file: &str) -> Result<Vec<usize>, FileError> {
    let squeezed = |text: &str| text.to_lowercase().replace(|c: char| c.is_whitespace() || c == '"', "");
    let with_commas: Vec<String> =
        header.cells.iter().filter(|it| it.contains(',')).map(|it| squeezed(it)).collect();
    let (pieces, mut columns, mut start) = (list.split(',').collect::<Vec<_>>(), Vec::new(), 0);
    while start < pieces.len() {
        let is_a_heading = |end: &usize| {
            let whole = squeezed(&pieces[start..*end].join(","));
            with_commas.iter().any(|own| *own == whole || own.split(['(', '[']).next() == Some(&whole))
        };
        let longest = with_commas.iter().map(|own| own.split(',').count()).max().unwrap_or(1);
        let end = (start + 2..=pieces.len().min(start + longest)).rfind(is_a_heading).unwrap_or(start + 1);
        columns.push(one_column(header, pieces[start..end].join(",").trim().trim_matches('"'), file)?);
        start = end;
    }
    Ok(columns)
}

/// What one column holds in the rows that are kept.
#[derive(Clone, Default)]
pub struct Contents {
    pub numbers: usize,
    pub texts: usize,
    /// Cells that are a time by their form, and of those how many are of each kind.
    stamps: usize,
    days: usize,
    days_with_times: usize,
    with_years: usize,
    clocks: usize,
    fractions: usize,
    /// Whether it has a number such as 800, beside which 1.200 looks like thousands.
    pub has_hundreds: bool,
    pub least: f64,
    pub most: f64,
    rises: usize,
    falls: usize,
    /// The last value in each group of rows.
    last: Vec<Option<f64>>,
    /// How many cells differ from the one above.
    pub changes: usize,
    above: String,
    /// Its different values in all rows, kept or not, up to one more than [`FEW_VALUES`].
    pub values: Vec<String>,
    samples: Vec<String>,
}

impl Contents {
    fn is_mostly(&self, cells: usize) -> bool {
        cells > 0 && cells * 2 >= self.numbers + self.texts + self.stamps
    }

    pub fn has_numbers(&self) -> bool {
        self.is_mostly(self.numbers)
    }

    pub fn is_whole(&self) -> bool {
        self.has_numbers() && self.fractions == 0
    }

    pub fn could_be_time(&self) -> bool {
        self.is_mostly(self.numbers + self.stamps) || self.names_months()
    }

    /// Whether it has days, months or seasons with their years, which nothing but a time has.
    pub fn has_dates(&self) -> bool {
        self.is_mostly(self.with_years)
    }

    pub fn has_days(&self) -> bool {
        self.is_mostly(self.days)
    }

    pub fn has_times_of_day(&self) -> bool {
        self.days_with_times > 0
    }

    pub fn has_clocks(&self) -> bool {
        self.is_mostly(self.clocks)
    }

    pub fn names_months(&self) -> bool {
        let named = self.values.iter().filter(|value| month_named(value).is_some()).count();
        self.texts > self.numbers && named * 2 > self.values.iter().filter(|value| !is_missing(value)).count()
    }

    pub fn varies(&self) -> bool {
        self.changes > 0
    }

    /// Up or down. Times that were read off a graph may slip back now and then.
    pub fn runs_one_way(&self) -> bool {
        self.rises.max(self.falls) > self.rises.min(self.falls) * 20
    }

    /// Whether it is a time by its form, or is numbers that run one way.
    pub fn reads_as_time(&self) -> bool {
        self.could_be_time() && self.varies() && (!self.has_numbers() || self.runs_one_way())
    }

    pub fn looks_like_years(&self) -> bool {
        self.is_whole() && self.runs_one_way() && self.least >= 1700.0 && self.most < 2200.0
    }

    pub fn has_few_values(&self) -> bool {
        self.values.len() <= FEW_VALUES
    }

    /// Time starts again in each `group` of rows.
    fn take(&mut self, cell: Cell, text: &str, group: usize, decimals: &mut Decimals) {
        let value = match cell {
            Cell::Missing => return,
            Cell::Number(figure) => {
                decimals.see(figure);
                self.numbers += 1;
                self.fractions += usize::from(figure.value.fract() != 0.0);
                self.has_hundreds |= text.len() == 3 && figure.value >= 100.0;
                Some(figure.value)
            }
            Cell::Time(stamp) => self.take_stamp(stamp),
            Cell::Text => {
                self.texts += 1;
                None
            }
        };
        if let Some(value) = value {
            let range = if self.last.is_empty() { (value, value) } else { (self.least, self.most) };
            (self.least, self.most) = (range.0.min(value), range.1.max(value));
            self.last.resize(GROUPS_FOLLOWED, None);
            let last = self.last.get_mut(group).and_then(|last| last.replace(value)).unwrap_or(value);
            self.rises += usize::from(value > last);
            self.falls += usize::from(value < last);
        }
        self.take_text(text);
    }

    fn take_stamp(&mut self, stamp: Stamp) -> Option<f64> {
        self.stamps += 1;
        match stamp {
            Stamp::Day(day) => {
                self.days += 1;
                self.days_with_times += usize::from(day.seconds.is_some());
                self.with_years += usize::from(day.has_year);
            }
            Stamp::Month { .. } | Stamp::Season { .. } => self.with_years += 1,
            Stamp::Clock { seconds, .. } => {
                self.clocks += 1;
                return Some(seconds);
            }
            Stamp::Number(_) | Stamp::Span(..) => {}
        }
        None
    }

    fn take_text(&mut self, text: &str) {
        if self.above != text {
            self.changes += usize::from(!self.above.is_empty());
            text.clone_into(&mut self.above);
        }
    }
}

/// What a whole table holds.
pub struct Survey {
    pub contents: Vec<Contents>,
    pub filters: Filters,
    pub decimals: Decimals,
    /// How many rows the filters keep.
    pub rows: usize,
}

impl Survey {
    /// `split` is the column that parts the rows into groups, if one does.
    pub fn of(table: &Table, filters: Filters, split: Option<usize>, file: &str) -> Result<Self, FileError> {
        let width = table.header.cells.len();
        let (contents, decimals) = (vec![Contents::default(); width], Decimals::of(table));
        let (mut survey, mut groups) = (Self { contents, filters, decimals, rows: 0 }, HashMap::new());
        let rows = table.rows().map(|row| row.checked(file)).filter(|row| !row.as_ref().is_ok_and(is_remark));
        for (index, row) in rows.enumerate() {
            let row = row?;
            if index == MOST_ROWS {
                let clause = format!("has more than {} rows", grouped(MOST_ROWS as u64));
                return Err(FileError::content(file, clause));
            }
            if row.cells.iter().skip(width).any(|cell| Figure::parse(cell).is_some()) {
                let cause = match table.separator {
                    b',' => "write decimals with a point and thousands with no comma, or put them in quotes",
                    _ => "head every column",
                };
                let sentence = format!("This row has more cells than the {width} headings; {cause}.");
                return Err(FileError::at_line(file, row.line, sentence));
            }
            let is_kept = survey.filters.keep(&row);
            let known = groups.len();
            let group = match split.map(|column| row.cell(column)).filter(|_| is_kept) {
                Some(name) if known < GROUPS_FOLLOWED => *groups.entry(name.to_owned()).or_insert(known),
                Some(name) => groups.get(name).copied().unwrap_or(known),
                None => 0,
            };
            survey.rows += usize::from(is_kept);
            let cells = survey.contents.iter_mut().zip(&table.header.cells).zip(&row.cells);
            for ((contents, heading), cell) in cells.filter(|(_, cell)| !cell.is_empty()) {
                if contents.has_few_values() && !contents.values.contains(cell) {
                    contents.values.push(cell.clone());
                }
                if contents.samples.len() < ColumnPreview::SAMPLES {
                    contents.samples.push(cell.clone());
                }
                if is_kept {
                    contents.take(Cell::under(heading, cell), cell, group, &mut survey.decimals);
                }
            }
        }
        Ok(survey)
    }

    pub fn columns(&self, header: &TableRow) -> Vec<Column> {
        let column = |(index, contents): (usize, &Contents)| Column {
            preview: ColumnPreview::new(header, index, contents.samples.clone()),
            has_numbers: contents.has_numbers(),
            could_be_time: contents.could_be_time(),
            values: if contents.has_few_values() { contents.values.clone() } else { Vec::new() },
        };
        self.contents.iter().enumerate().map(column).collect()
    }
}
