//! Names in one column of a table.

use super::{Found, heading_rank};
use crate::FileError;
use crate::table::{Table, TableRow};
use crate::words::{listed, quoted};

/// The names under the name heading, or none if the text is not such a table.
pub fn names(text: &str, file: &str, column: Option<&str>) -> Result<Option<Vec<Found>>, FileError> {
    let Some((table, columns)) = find(text, column) else {
        return match column {
            Some(column) => Err(FileError::content(file, format!("has no column headed {}", quoted(column)))),
            None => Ok(None),
        };
    };
    let [index] = columns[..] else {
        let headings: Vec<String> =
            columns.iter().take(8).map(|&index| quoted(table.header.cell(index))).collect();
        let advice = "head only one \"name\", or choose one with --column";
        let sentence = format!("The names could be under {}; {advice}.", listed(&headings, "or"));
        return Err(FileError::at_line(file, table.header.line, sentence));
    };
    let one_column = table.header.cells.len() == 1;
    if one_column {
        // With nothing to separate, a comma belongs to the name.
        let below = crate::text::lines(text).filter(|&(line, _)| line > table.header.line);
        return Ok(Some(below.map(|(line, name)| (line, super::list::unquoted(name))).collect()));
    }
    Ok(Some(table.rows().map(|row| (row.line, row.cell(index).to_owned())).collect()))
}

/// The table, and the columns that are the likeliest to hold the names.
fn find<'a>(text: &'a str, column: Option<&str>) -> Option<(Table<'a>, Vec<usize>)> {
    if let Some(column) = column {
        let table = Table::find(text, |row| !row.columns_headed(column).is_empty())?;
        let columns = table.header.columns_headed(column);
        return Some((table, columns));
    }
    let best = |row: &TableRow| row.cells.iter().map(|cell| heading_rank(cell)).max().unwrap_or(0);
    // A title such as "Cat names, 2024" ranks high, but headings are not numbers.
    let has_headings = |row: &TableRow| {
        let filled = || row.cells.iter().filter(|cell| !cell.is_empty());
        filled().count() > 1 && !filled().any(|cell| cell.starts_with(|first: char| first.is_ascii_digit()))
    };
    let bare_name = |row: &TableRow| row.cells.iter().any(|cell| heading_rank(cell) == 2);
    let table = Table::find(text, |row| has_headings(row) && bare_name(row))
        .or_else(|| Table::find(text, |row| has_headings(row) && best(row) == 3))
        .or_else(|| Table::find(text, |row| has_headings(row) && best(row) == 1))?;
    let header = &table.header;
    let columns =
        (0..header.cells.len()).filter(|&index| heading_rank(header.cell(index)) == best(header)).collect();
    Some((table, columns))
}
