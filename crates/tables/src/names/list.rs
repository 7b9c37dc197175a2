//! Names without a table's headings: one a line, numbered, or several a line.

use super::{Found, heading_rank};
use crate::table::{self, SEPARATORS, TableRow};
use crate::{FileError, text};

/// A list's heading is looked for in this many lines.
const HEADING_WITHIN: usize = 5;

pub fn names(text: &str, file: &str) -> Result<Vec<Found>, FileError> {
    let lines: Vec<Found> = text::lines(text).map(|(line, name)| (line, name.to_owned())).collect();
    let Some(separator) = separator(&lines) else { return Ok(one_a_line(lines)) };
    let rows: Vec<TableRow> = table::rows(text, separator).collect();
    let filled = |row: &TableRow| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let padded = rows.iter().all(|row| filled(row) == 1);
    if !padded
        && rows.iter().all(|row| filled(row) <= 2 || !row.cell(0).bytes().all(|byte| byte.is_ascii_digit()))
        && let Some(names) = without_numbers(&lines)
        && !names.iter().all(|(_, name)| is_number(name))
    {
        return Ok(names);
    }
    if !padded && has_a_column_of_numbers(&rows) {
        let advice = "head the right one \"name\", or choose it with --column";
        return Err(FileError::content(file, format!("is a table with no name column; {advice}")));
    }
    let cells = rows.into_iter().flat_map(|row| row.cells.into_iter().map(move |cell| (row.line, cell)));
    let cells = cells.filter(|(_, cell)| !cell.is_empty()).collect();
    Ok(if padded { one_a_line(cells) } else { without_heading(cells) })
}

/// The separator that most lines have. One that only a few have is part of their names.
fn separator(lines: &[Found]) -> Option<u8> {
    let count = |line: &str, separator: u8| line.bytes().filter(|&byte| byte == separator).count();
    let lines_with = |separator: u8| lines.iter().filter(|(_, line)| count(line, separator) > 0).count();
    let best = SEPARATORS.into_iter().rev().max_by_key(|&separator| lines_with(separator))?;
    let long_row = lines.len() <= 3 && lines.iter().any(|(_, line)| count(line, best) > 1);
    (lines_with(best) * 2 > lines.len() || long_row).then_some(best)
}

fn is_number(cell: &str) -> bool {
    cell.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}

fn has_a_column_of_numbers(rows: &[TableRow]) -> bool {
    let widest = rows.last().map_or(0, |row| row.cells.len().min(100));
    let numbers_in = |column| rows.iter().filter(|row| is_number(row.cell(column))).count();
    rows.len() > 1 && (0..widest).any(|column| numbers_in(column) * 2 >= rows.len())
}

fn one_a_line(lines: Vec<Found>) -> Vec<Found> {
    let lines = lines.into_iter().filter(|(_, line)| !line.bytes().all(|byte| SEPARATORS.contains(&byte)));
    let lines: Vec<Found> = lines.map(|(line, name)| (line, unquoted(&name))).collect();
    without_numbers(&lines).unwrap_or_else(|| without_bullets(without_heading(lines)))
}

/// Takes off the quotes that a spreadsheet puts round a whole cell.
pub fn unquoted(line: &str) -> String {
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner
        .filter(|inner| !inner.replace("\"\"", "").contains('"'))
        .map_or(line.to_owned(), |inner| inner.replace("\"\"", "\""))
}

/// Drops a heading such as "Name" or "Cat names:", with any title above it.
fn without_heading(mut lines: Vec<Found>) -> Vec<Found> {
    if let Some(heading) = lines.iter().take(HEADING_WITHIN).rposition(|(_, line)| heading_rank(line) > 1) {
        lines.drain(..=heading);
    }
    lines
}

fn without_bullets(lines: Vec<Found>) -> Vec<Found> {
    let bare = |(line, name): &Found| {
        Some((*line, name.strip_prefix(['-', '*', '•'])?.strip_prefix([' ', '\t'])?.to_owned()))
    };
    lines.iter().map(bare).collect::<Option<_>>().unwrap_or(lines)
}

/// The names of a numbered list, or none if it is not one: `99` and `30 Weight` are real names.
///
/// What stands above the first number is a title. Numbers with no full stop or bracket after
/// them count only if they run 1, 2, 3.
fn without_numbers(lines: &[Found]) -> Option<Vec<Found>> {
    let first = lines.iter().take(HEADING_WITHIN + 1).position(|(_, line)| numbered(line).is_some())?;
    let items: Vec<_> = lines[first..].iter().map(|(_, line)| numbered(line)).collect();
    let marked = items.iter().flatten().filter(|item| item.marked).count();
    let counts_up = items.len() > 1
        && (1..).zip(&items).all(|(place, item)| item.as_ref().is_some_and(|item| item.number == place));
    let starts_at_one = items[0].as_ref().is_some_and(|item| item.number <= 1);
    let is_list = marked * 2 > lines.len()
        || (marked == items.len() && starts_at_one && (marked > 1 || first <= 1))
        || counts_up;
    let name = |((line, text), item): (&Found, &Option<Numbered<'_>>)| match item {
        Some(item) if item.marked || counts_up => Some((*line, unquoted(item.name))),
        _ => (!text.ends_with(':') && heading_rank(text) < 2).then(|| (*line, text.clone())),
    };
    is_list.then(|| lines[first..].iter().zip(&items).filter_map(name).collect())
}

/// A line that starts with a number.
struct Numbered<'a> {
    number: u64,
    /// Whether a full stop, bracket, colon or dash follows the number.
    marked: bool,
    name: &'a str,
}

fn numbered(line: &str) -> Option<Numbered<'_>> {
    let rest = line.trim_start_matches(|character: char| character.is_ascii_digit());
    let number = line[..line.len() - rest.len()].parse().ok()?;
    let after_mark = rest.strip_prefix(['.', ')', ':']).or(rest.strip_prefix(" - "));
    let marked = after_mark.filter(|name| !name.starts_with(|first: char| first.is_ascii_digit()));
    let name = marked.or(rest.strip_prefix([' ', '\t', ',', ';']))?;
    Some(Numbered { number, marked: marked.is_some(), name: name.trim_start_matches([',', ';']).trim() })
}
