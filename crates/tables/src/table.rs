//! Tables as spreadsheets save them: any usual separator, title rows, headers in any case.

/// The separators that a table may use.
pub const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// A header is looked for in this many rows that hold something.
const HEADER_WITHIN: usize = 30;

/// One row's cells, trimmed, and the line on which it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRow {
    pub line: usize,
    pub cells: Vec<String>,
}

impl TableRow {
    /// The cell in `column`; a short row is empty there.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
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
}

/// A text whose header row and separator have been found.
pub struct Table<'a> {
    pub header: TableRow,
    text: &'a str,
    separator: u8,
}

impl<'a> Table<'a> {
    /// Finds the first row that `is_header` accepts, under the separator that splits it most.
    pub fn find(text: &'a str, is_header: impl Fn(&TableRow) -> bool) -> Option<Self> {
        let candidates = SEPARATORS.into_iter().filter_map(|separator| {
            let header = rows(text, separator).take(HEADER_WITHIN).find(&is_header)?;
            Some(Self { header, text, separator })
        });
        candidates.min_by_key(|table| std::cmp::Reverse(table.header.cells.len()))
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
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    records.filter_map(move |record| {
        // The reader places a row before the blank lines that it skipped to reach it.
        let position = record.position()?;
        let skipped =
            text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells: Vec<String> = record.iter().map(|cell| unquoted(cell).to_owned()).collect();
        cells
            .iter()
            .any(|cell| !cell.is_empty())
            .then(|| TableRow { line: position.line() as usize + skipped, cells })
    })
}

/// Trims a cell. A space before its opening quote hides the quotes from the CSV reader.
fn unquoted(cell: &str) -> &str {
    let trimmed = cell.trim();
    let inner = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| cell.starts_with(' ') && !inner.contains('"')).map_or(trimmed, str::trim)
}

/// A heading's letters and digits in lower case.
pub fn plain(heading: &str) -> String {
    heading.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_found_under_titles_and_rows_know_their_lines() {
        let text = "Our pets, 2024\n\n;;\nAge; NAME \n\n3;\"Smith; Jr\"\n;\n4; \"Tom\"\n";
        let table = Table::find(text, |row| !row.columns_headed("name").is_empty()).unwrap();
        assert_eq!((table.header.line, table.header.columns_headed("Name")), (4, vec![1]));
        let rows: Vec<_> = table.rows().map(|row| (row.line, row.cell(1).to_owned())).collect();
        assert_eq!(rows, [(6, "Smith; Jr".to_owned()), (8, "Tom".to_owned())]);
    }
}
