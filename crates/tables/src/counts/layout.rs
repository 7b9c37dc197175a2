//! Where the numbers of a table begin, and which row above them holds the headings.

use super::cell::Cell;
use super::time::TimeHeading;
use super::{netlogo, wide};
use crate::figures::CellNumber;
use crate::table::{SEPARATORS, Table, TableRow, rows};
use crate::words::grouped;
use crate::{FileError, Reading, text};
use std::borrow::Cow;

/// This many rows show how a table is laid out.
pub const SAMPLE: usize = 100;

/// A table has no more columns than this.
pub const MOST_COLUMNS: usize = 2000;

/// Nor a line more bytes. Each of its cells would become a record in memory before they could be counted.
const LONGEST_LINE: usize = 50 * MOST_COLUMNS;

/// A table with a row for each time, whatever form it came in.
pub struct Layout<'a> {
    pub text: Cow<'a, str>,
    pub separator: u8,
    pub header: TableRow,
    /// Whether its lines stand for the columns of the file.
    pub is_turned: bool,
    /// Whether a program wrote it that never groups thousands.
    pub is_ungrouped: bool,
    pub runs: Option<Runs>,
}

/// Two columns of a table of several runs. Settings stand between them, and what was measured beyond.
#[derive(Clone, Copy)]
pub struct Runs {
    pub run: usize,
    pub step: usize,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str, file: &str, reading: &mut Reading) -> Result<Self, FileError> {
        if let Some(line) = text.lines().position(|line| line.len() > LONGEST_LINE) {
            let most = grouped(LONGEST_LINE as u64);
            let sentence = format!("This line has more than {most} bytes; give each time a row.");
            return Err(FileError::at_line(file, line + 1, &sentence));
        }
        let layout = netlogo::layout(text, file, reading).unwrap_or_else(|| {
            let (text, separator) = separated(text).ok_or_else(|| no_table(file))?;
            if rows(&text, separator).take(SAMPLE).any(|row| row.cells.len() > MOST_COLUMNS) {
                return Err(too_wide(file));
            }
            wide::layout(&text, separator, file, reading).unwrap_or_else(|| {
                let header = header(&text, separator, file)?;
                reading.headings(&header);
                Ok(Self::headed(text, separator, header))
            })
        })?;
        if layout.header.cells.len() > MOST_COLUMNS { Err(too_wide(file)) } else { Ok(layout) }
    }

    pub fn headed(text: impl Into<Cow<'a, str>>, separator: u8, header: TableRow) -> Self {
        // Our own table of a run has means, such as 1,125 in the style with semicolons.
        let is_ungrouped = header.cell(0) == "step" && header.cells.iter().any(|it| it.ends_with("_born"));
        Self { text: text.into(), separator, header, is_turned: false, is_ungrouped, runs: None }
    }

    pub fn table(&self) -> Table<'_> {
        Table::headed_by(&self.text, self.separator, self.header.clone())
    }
}

/// A line that [`rows`] splits into these `cells` again.
pub fn line_of<'a>(cells: impl Iterator<Item = &'a str>, separator: u8) -> String {
    let quoted = |cell: &str| match cell {
        "" => String::new(),
        _ => format!("\"{}\"", cell.replace('"', "\"\"").replace('\n', " ")),
    };
    cells.map(quoted).collect::<Vec<_>>().join(&char::from(separator).to_string()) + "\n"
}

fn no_table(file: &str) -> FileError {
    FileError::content(file, "is not a table of counts: it needs rows that each have a time and a count")
}

fn too_wide(file: &str) -> FileError {
    FileError::content(file, format!("has more than {MOST_COLUMNS} columns; give each time a row"))
}

fn values_in(row: &TableRow) -> usize {
    row.filled().filter(|cell| Cell::parse(cell).has_value()).count()
}

/// The first separator under which some row has `least` values beside each other or beside text.
fn separator(text: &str, least: usize) -> Option<u8> {
    let has_values = |row: TableRow| row.cells.len() > 1 && values_in(&row) >= least;
    SEPARATORS.into_iter().find(|&separator| rows(text, separator).take(SAMPLE).any(has_values))
}

/// The text and its separator. Spaces become tabs if they alone keep its numbers apart.
fn separated(text: &str) -> Option<(Cow<'_, str>, u8)> {
    let lines = || text::lines(text).take(SAMPLE).map(|(_, line)| line);
    let body = || lines().skip_while(|line| CellNumber::parse(line).is_none());
    // In `850` over `1,100`, the comma cannot be between columns.
    let is_one_column = body().nth(1).is_some()
        && body().all(|line| !line.contains(' ') && Cell::parse(line) != Cell::Text)
        && body().any(|line| !line.contains(',') && CellNumber::parse(line).is_some())
        && lines()
            .take_while(|line| CellNumber::parse(line).is_none())
            .last()
            .is_none_or(|line| !line.contains(','));
    if is_one_column {
        return Some((text.into(), b'\t'));
    }
    let values = |line: &str| line.split_whitespace().filter(|word| Cell::parse(word).has_value()).count();
    let is_spaced = |line: &&str| !line.contains('\t') && values(line) > 1;
    // `1 Mar 2024,12` has two numbers among its words too.
    let is_all_values = |line: &str| line.split_whitespace().all(|word| Cell::parse(word) != Cell::Text);
    let spaced = || {
        let words =
            |line: &str| line.trim_start_matches('#').split_whitespace().collect::<Vec<_>>().join("\t");
        (text.lines().map(|line| words(line) + "\n").collect::<String>().into(), b'\t')
    };
    let with = |least| separator(text, least).map(|separator| (text.into(), separator));
    // In `0,5 1,5`, the commas are decimal: to part the cells at them would leave `5 1`.
    let is_cut_wrongly = |line: &str| line.split(',').any(|cell| Cell::parse(cell.trim()) == Cell::Text);
    let has_decimal_commas =
        || lines().filter(is_spaced).any(|line| is_all_values(line) && is_cut_wrongly(line));
    with(2)
        .filter(|(_, separator)| *separator != b',' || !has_decimal_commas())
        .or_else(|| lines().filter(is_spaced).any(is_all_values).then(spaced))
        .or_else(|| with(1))
        .or_else(|| lines().any(|line| is_spaced(&line)).then(spaced))
}

/// The row of headings. Without one, blank headings on the line above the first counts.
fn header(text: &str, separator: u8, file: &str) -> Result<TableRow, FileError> {
    let sample: Vec<TableRow> = rows(text, separator).take(SAMPLE).collect();
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let count = |row: &TableRow, columns: &[usize], is_text: bool| {
        let cells = columns.iter().map(|&column| Cell::parse(row.cell(column)));
        cells.filter(|cell| if is_text { *cell == Cell::Text } else { cell.has_value() }).count()
    };
    let body: Vec<&TableRow> = sample.iter().filter(|row| values_in(row) > 0).collect();
    let numeric: Vec<usize> = (0..width)
        .filter(|&column| {
            let total = |is_text| body.iter().map(|row| count(row, &[column], is_text)).sum::<usize>();
            total(false) >= total(true).max(1)
        })
        .collect();
    let is_wide = |row: &TableRow| row.cells.len() >= width.min(2);
    let is_data = |row: &TableRow| {
        let (numbers, texts) = (count(row, &numeric, false), count(row, &numeric, true));
        numbers >= numeric.len().clamp(1, 2)
            && is_wide(row)
            && (texts == 0 || numbers > texts && count(row, &numeric[..1], false) == 1)
    };
    let first = sample.iter().position(is_data).ok_or_else(|| no_table(file))?;
    let has_time = |row: &TableRow| row.filled().any(TimeHeading::is_sure_in);
    // Of a title, a row of units and the headings, these name the most columns, and a time among them.
    let could_head = |row: &&TableRow| {
        let has_words = row.filled().any(|cell| Cell::parse(cell) == Cell::Text);
        let is_comment = row.cell(0).starts_with("# ") && row.cells.len() != sample[first].cells.len();
        has_words
            && !is_comment
            && (has_time(row) || count(row, &numeric[..1], false) == 0)
            && (width == 1 || row.cells[1..].iter().any(|cell| !cell.is_empty()))
    };
    let merit = |row: &&TableRow| {
        let named = |columns: &[usize]| {
            let is_a_name = |cell: &str| !crate::figures::is_missing(cell);
            columns.iter().filter(|&&column| is_a_name(row.cell(column))).count()
        };
        (named(&numeric), has_time(row), row.filled().count())
    };
    // Series may be headed with numbers, as in `Month,2001,2002`.
    let numbered = Some(&sample[first]).filter(|row| TimeHeading::is_sure_in(row.cell(0)));
    if let Some(header) = sample[..first].iter().filter(could_head).max_by_key(merit).or(numbered) {
        return header.clone().checked(file);
    }
    // Without headings, rows that only lack their counts or have a slip in them are data too.
    let top = sample.iter().find(|row| is_wide(row) && count(row, &numeric[..1], false) == 1);
    let top = top.unwrap_or(&sample[first]).clone().checked(file)?;
    Ok(TableRow::new(top.line - 1, vec![String::new(); width]))
}
