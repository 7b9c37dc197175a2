//! The columns and the rows that a user's options mean.

use super::Filter;
use crate::FileError;
use crate::figures::CellNumber;
use crate::reading::no_such_column;
use crate::table::TableRow;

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
    let number = |cell| CellNumber::parse(cell).map(|figure| figure.value);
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
