//! The one reader of tables as spreadsheets save them: any usual separator, title rows, headings in any case.

use crate::FileError;
use crate::words::single_spaced;
use std::io::Read;

/// The separators that a table may use, the least likely to stand inside a cell first.
pub const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];

/// A header is looked for in this many rows that hold something.
pub(crate) const HEADER_WITHIN: usize = 30;
pub(crate) const UNCLOSED_QUOTE: &str =
    "A quotation mark opens a cell here and is never closed; close it or remove it.";

/// One row's cells, trimmed, and the line on which it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableRow {
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether a quotation mark that is never closed has swallowed what follows it.
    is_unclosed: bool,
}

impl TableRow {
    pub fn new(line: usize, cells: Vec<String>) -> Self {
        Self { line, cells, is_unclosed: false }
    }

    /// The cell in `column`; a short row is empty there.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The number in `column`, with a decimal point or comma.
    pub fn number(&self, column: usize) -> Option<f64> {
        self.cell(column).replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The columns whose heading is `name`, whatever its case, spaces and punctuation.
    pub fn columns_headed(&self, name: &str) -> Vec<usize> {
        let name = plain(name);
        (0..self.cells.len()).filter(|&column| plain(&self.cells[column]) == name).collect()
    }

    /// The columns that a user may mean: by heading, by number from 1, or by heading without its unit.
    pub fn columns_called(&self, choice: &str) -> Vec<usize> {
        let (choice, name) = (choice.trim(), plain(choice));
        type Fits<'a> = &'a dyn Fn(usize, &str) -> bool;
        let ways: [Fits; 4] = [
            &|_, heading| !choice.is_empty() && heading == choice,
            &|column, _| choice.parse() == Ok(column + 1),
            &|_, heading| !name.is_empty() && plain(heading) == name,
            &|_, heading| {
                !name.is_empty() && heading.split(['(', '[']).next().map(plain).as_ref() == Some(&name)
            },
        ];
        let found =
            ways.map(|way| (0..self.cells.len()).filter(|&at| way(at, self.cell(at))).collect::<Vec<_>>());
        found.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    /// What to call a column of this header.
    pub fn label(&self, column: usize) -> String {
        match self.cell(column) {
            "" => format!("column {}", column + 1),
            heading => single_spaced(heading),
        }
    }

    /// What chooses this column of the header and no other.
    pub(crate) fn choice(&self, column: usize) -> String {
        let heading = self.label(column);
        let will_do =
            !heading.contains([',', '"', '\\', '=', '!']) && self.columns_called(&heading) == [column];
        if will_do { heading } else { (column + 1).to_string() }
    }

    /// The row, unless its quotation marks have gone wrong.
    pub fn checked(self, file: &str) -> Result<Self, FileError> {
        if self.is_unclosed { Err(FileError::at_line(file, self.line, UNCLOSED_QUOTE)) } else { Ok(self) }
    }
}

/// A text whose header row and separator have been found.
pub struct Table<'a> {
    pub header: TableRow,
    text: &'a str,
    pub(crate) separator: u8,
}

impl<'a> Table<'a> {
    /// Finds the first row that `is_header` accepts, under the separator that splits it most.
    pub fn find(text: &'a str, is_header: impl Fn(&TableRow) -> bool) -> Option<Self> {
        let candidates =
            SEPARATORS.into_iter().filter_map(|separator| Self::split_by(text, separator, &is_header));
        candidates.min_by_key(|table| std::cmp::Reverse(table.header.cells.len()))
    }

    /// As [`Self::find`], with the separator known.
    pub(crate) fn split_by(
        text: &'a str,
        separator: u8,
        is_header: impl Fn(&TableRow) -> bool,
    ) -> Option<Self> {
        let header = rows(text, separator).take(HEADER_WITHIN).find(is_header)?;
        Some(Self { header, text, separator })
    }

    pub(crate) fn headed_by(text: &'a str, separator: u8, header: TableRow) -> Self {
        Self { header, text, separator }
    }

    /// The same table, where the row that was found is the first below the headings, which are blank.
    pub fn without_headings(self) -> Self {
        let blanks = vec![String::new(); self.header.cells.len()];
        Self { header: TableRow::new(self.header.line - 1, blanks), ..self }
    }

    /// The rows below the header that hold something, without repeats of the header.
    pub fn rows(&self) -> impl Iterator<Item = TableRow> {
        rows(self.text, self.separator)
            .filter(|row| row.line > self.header.line && row.cells != self.header.cells)
    }
}

/// Splits text into the rows that hold something, honouring quotes.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = TableRow> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    // With one more line end, a cell that is never closed always holds one.
    let records = builder.from_reader(text.as_bytes().chain(&b"\n"[..])).into_records().map_while(Result::ok);
    records.filter_map(move |record| {
        // The reader places a row before the blank lines that it skipped to reach it.
        let position = record.position()?;
        let rest = text.get(position.byte() as usize..)?;
        let line = position.line() as usize + rest.bytes().take_while(|&byte| byte == b'\n').count();
        let rest = rest.trim_start_matches('\n');
        // Quoting at most doubles a cell, and adds two marks and a separator.
        let own = &rest[..rest.floor_char_boundary(2 * record.as_slice().len() + 3 * record.len())];
        let is_closed = |cell: &str| own.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let is_unclosed =
            record.iter().rev().filter(|cell| cell.contains('\n')).take(8).any(|cell| !is_closed(cell));
        let row = TableRow { line, cells: cells(&record, separator), is_unclosed };
        // A table from a page or a chat may keep its code fence, and the rule under its headings.
        let is_markup = |cell: &str| {
            cell.starts_with("```") || (separator == b'|' && cell.trim_matches(['-', ':']).is_empty())
        };
        let holds_something = !row.filled().all(is_markup);
        holds_something.then_some(row)
    })
}

/// A record's cells, trimmed. A space before an opening quote hides the quotes from the CSV reader.
fn cells(record: &csv::StringRecord, separator: u8) -> Vec<String> {
    let (mut cells, mut at) = (Vec::with_capacity(record.len()), 0);
    while let Some(cell) = record.get(at) {
        let opens = cell.starts_with(' ') && cell.trim_start().starts_with('"');
        let closes = |end: &usize| record[*end].matches('"').count() > usize::from(*end == at);
        let end = opens.then(|| (at..record.len()).find(closes)).flatten();
        let whole = end.map(|end| (at..=end).map(|part| &record[part]).collect::<Vec<_>>());
        let whole = whole.map(|parts| parts.join(char::from(separator).encode_utf8(&mut [0; 4])));
        let quoted = whole.and_then(|whole| unquoted(whole.trim())).zip(end);
        let (text, last) = quoted.as_ref().map_or((cell, at), |(inner, end)| (inner, *end));
        cells.push(text.trim().to_owned());
        at = last + 1;
    }
    cells
}

/// What is inside the quotes that a spreadsheet puts round a whole cell.
pub(crate) fn unquoted(cell: &str) -> Option<String> {
    let inner = cell.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}

/// A heading's letters and digits in lower case.
pub fn plain(heading: &str) -> String {
    crate::text::composed(heading)
        .chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether a cell marks its row as a sum of the others.
pub fn is_sum(cell: &str) -> bool {
    const SUMS: [&str; 9] =
        ["total", "totals", "grandtotal", "sum", "average", "mean", "summe", "gesamt", "totaal"];
    cell.len() < 16 && SUMS.contains(&&*plain(cell))
}

#[cfg(test)]
mod tests;
