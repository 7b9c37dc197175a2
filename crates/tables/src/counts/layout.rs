//! Where the numbers of a table begin, and which row above them holds the headings.

use super::cell::{Cell, is_time};
use crate::FileError;
use crate::table::{SEPARATORS, Table, TableRow, rows};
use crate::words::grouped;
use std::borrow::Cow;

/// This many rows show how a table is laid out.
const SAMPLE: usize = 100;

/// A table has no more columns than this.
const MOST_COLUMNS: usize = 2000;

/// Nor a line more bytes. Each of its cells would become a record in memory before they could be counted.
const LONGEST_LINE: usize = 50 * MOST_COLUMNS;

fn numbers_in(row: &TableRow) -> usize {
    row.filled().filter(|cell| Cell::parse(cell).value().is_some()).count()
}

/// The first separator under which some row has `least` numbers beside each other or beside text.
fn separator(text: &str, least: usize) -> Option<u8> {
    let has_numbers = |row: TableRow| row.cells.len() > 1 && numbers_in(&row) >= least;
    SEPARATORS.into_iter().find(|&separator| rows(text, separator).take(SAMPLE).any(has_numbers))
}

/// The text, with tabs for the spaces if those alone keep its numbers apart.
pub fn separated<'a>(text: &'a str, file: &str) -> Result<Cow<'a, str>, FileError> {
    if let Some(line) = text.lines().position(|line| line.len() > LONGEST_LINE) {
        let sentence =
            format!("This line has more than {} bytes; give each time a row.", grouped(LONGEST_LINE as u64));
        return Err(FileError::at_line(file, line + 1, &sentence));
    }
    let is_spaced = |line: &str| {
        !line.contains('\t')
            && line.split_whitespace().filter(|word| Cell::parse(word).value().is_some()).count() > 1
    };
    if separator(text, 2).is_some() || !text.lines().take(SAMPLE).any(is_spaced) {
        return Ok(text.into());
    }
    let words =
        |line: &str| line.trim_start_matches('#').split_whitespace().collect::<Vec<_>>().join("\t") + "\n";
    Ok(text.lines().map(words).collect::<String>().into())
}

pub fn find<'a>(text: &'a str, file: &str) -> Result<Table<'a>, FileError> {
    let no_table = || {
        FileError::content(file, "is not a table of counts: it needs rows that each have a time and a count")
    };
    let separator = separator(text, 2).or_else(|| separator(text, 1)).ok_or_else(no_table)?;
    let sample: Vec<TableRow> = rows(text, separator).take(SAMPLE).collect();
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if width > MOST_COLUMNS {
        return Err(FileError::content(
            file,
            format!("has more than {MOST_COLUMNS} columns; give each time a row"),
        ));
    }
    let count = |row: &TableRow, columns: &[usize], is_text: bool| {
        let cells = columns.iter().map(|&column| Cell::parse(row.cell(column)));
        cells.filter(|cell| if is_text { *cell == Cell::Text } else { cell.value().is_some() }).count()
    };
    let body: Vec<&TableRow> = sample.iter().filter(|row| numbers_in(row) > 0).collect();
    let numeric: Vec<usize> = (0..width)
        .filter(|&column| {
            let total = |is_text| body.iter().map(|row| count(row, &[column], is_text)).sum::<usize>();
            total(false) >= total(true).max(1)
        })
        .collect();
    let is_data = |row: &TableRow| {
        let (numbers, texts) = (count(row, &numeric, false), count(row, &numeric, true));
        numbers >= numeric.len().clamp(1, 2)
            && row.cells.len() > 1
            && (texts == 0 || numbers > texts && count(row, &numeric[..1], false) == 1)
    };
    let first = sample.iter().position(is_data).ok_or_else(no_table)?;
    // Of a title, a row of units and the headings, these name the most columns, and a time among them.
    let could_head = |row: &&TableRow| {
        let has_words = row.filled().any(|cell| Cell::parse(cell) == Cell::Text);
        let has_time = row.filled().any(is_time);
        let is_comment = row.cell(0).starts_with("# ") && row.cells.len() != sample[first].cells.len();
        has_words
            && !is_comment
            && (has_time || count(row, &numeric[..1], false) == 0)
            && row.cells[1..].iter().any(|cell| !cell.is_empty())
    };
    let merit = |row: &&TableRow| {
        (numeric.iter().filter(|&&column| !row.cell(column).is_empty()).count(), row.filled().any(is_time))
    };
    let header = sample[..first].iter().filter(could_head).max_by_key(merit);
    // Without headings, rows that only lack their counts or have a slip in them are data too.
    let top = header
        .or_else(|| sample.iter().find(|row| row.cells.len() > 1 && count(row, &numeric[..1], false) == 1));
    let mut table = Table::headed_by(text, separator, top.unwrap_or(&sample[first]).clone().checked(file)?);
    if header.is_none() {
        table.header.cells.resize(width, String::new());
        return Ok(table.without_headings());
    }
    Ok(table)
}
