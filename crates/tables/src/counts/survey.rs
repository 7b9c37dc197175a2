//! A first pass over a table, to learn what each column holds.

use super::cell::{Cell, is_remark};
use super::{Column, Filter, MOST_ROWS};
use crate::figures::{Decimals, Figure};
use crate::reading::no_such_column;
use crate::table::{Table, TableRow};
use crate::words::grouped;
use crate::{ColumnPreview, FileError};

/// A column with more values than this is not offered for filtering.
const FEW_VALUES: usize = 50;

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

/// What one column holds in the rows that are kept.
#[derive(Clone, Default)]
pub struct Contents {
    pub numbers: usize,
    pub dates: usize,
    pub texts: usize,
    rises: usize,
    falls: usize,
    last: Option<f64>,
    /// Whether the rows that are kept have more than one value here.
    pub varies: bool,
    first: Option<String>,
    /// Its different values in all rows, kept or not, up to one more than [`FEW_VALUES`].
    pub values: Vec<String>,
    samples: Vec<String>,
}

impl Contents {
    pub fn has_numbers(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.texts
    }

    /// Times that were read off a graph may slip back now and then.
    pub fn increases(&self) -> bool {
        self.has_numbers() && self.rises > self.falls * 20
    }

    pub fn has_few_values(&self) -> bool {
        self.values.len() <= FEW_VALUES
    }

    fn take(&mut self, text: &str, decimals: &mut Decimals) {
        let cell = Cell::parse(text);
        match cell {
            Cell::Missing => return,
            Cell::Number(figure) => {
                self.numbers += 1;
                decimals.see(figure);
            }
            Cell::Date(_) => self.dates += 1,
            Cell::Text => self.texts += 1,
        }
        if let Some(value) = cell.value() {
            let last = self.last.replace(value).unwrap_or(value);
            self.rises += usize::from(value > last);
            self.falls += usize::from(value < last);
        }
        self.varies |= self.first.get_or_insert_with(|| text.to_owned()) != text;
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
    pub fn of(table: &Table, filters: Filters, file: &str) -> Result<Self, FileError> {
        let width = table.header.cells.len();
        let mut survey = Self {
            contents: vec![Contents::default(); width],
            filters,
            decimals: Decimals::of(table),
            rows: 0,
        };
        for (index, row) in table.rows().enumerate() {
            let row = row.checked(file)?;
            if is_remark(&row) {
                continue;
            }
            // A run of that many steps has one more row, for its start.
            if index > MOST_ROWS {
                return Err(FileError::content(
                    file,
                    format!("has more than {} rows", grouped(MOST_ROWS as u64)),
                ));
            }
            if row.cells.iter().skip(width).any(|cell| Figure::parse(cell).is_some()) {
                let cause =
                    if table.separator == b',' { "write decimals with a point" } else { "head every column" };
                let sentence = format!("This row has more cells than the {width} headings; {cause}.");
                return Err(FileError::at_line(file, row.line, sentence));
            }
            let is_kept = survey.filters.keep(&row);
            survey.rows += usize::from(is_kept);
            for (contents, cell) in
                survey.contents.iter_mut().zip(&row.cells).filter(|(_, cell)| !cell.is_empty())
            {
                if contents.has_few_values() && !contents.values.contains(cell) {
                    contents.values.push(cell.clone());
                }
                if contents.samples.len() < ColumnPreview::SAMPLES {
                    contents.samples.push(cell.clone());
                }
                if is_kept {
                    contents.take(cell, &mut survey.decimals);
                }
            }
        }
        Ok(survey)
    }

    pub fn columns(&self, header: &TableRow) -> Vec<Column> {
        let column = |(index, contents): (usize, &Contents)| Column {
            preview: ColumnPreview::new(header, index, contents.samples.clone()),
            has_numbers: contents.has_numbers() || contents.dates > 0,
            values: if contents.has_few_values() { contents.values.clone() } else { Vec::new() },
        };
        self.contents.iter().enumerate().map(column).collect()
    }
}
