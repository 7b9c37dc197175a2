//! A table that is to be given back with a few cells changed, and every other byte as it came.

use crate::table::{HEADER_WITHIN, SEPARATORS, TableRow, UNCLOSED_QUOTE, unquoted};
use crate::write::{Cell, csv_line, for_spreadsheet, workbook};
use crate::{FileError, Source, text};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::collections::BTreeMap;
use std::ops::Range;

/// New texts, each by its row among [`Verbatim::rows`] and its column.
pub type Changes = BTreeMap<(usize, usize), String>;

/// A table with the place of each cell in its file.
pub struct Verbatim {
    /// All of them, blank or not.
    pub rows: Vec<TableRow>,
    /// Which is the headings.
    pub header: usize,
    pub separator: u8,
    /// Only its values are known, and those of one sheet.
    pub is_workbook: bool,
    /// As in the file, but that UTF-16 is held as UTF-8. In any other encoding, separators and quotes are ASCII.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    spans: Vec<Vec<Range<usize>>>,
}

impl Verbatim {
    /// The table under the first row that `is_header` accepts, if there is one. The `source` is that of the `bytes`.
    pub fn find(
        source: &Source,
        bytes: &[u8],
        is_header: impl Fn(&TableRow) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let (is_workbook, encoding) = (crate::workbook::is_one(bytes), source.encoding);
        let (bytes, held_as) = match encoding {
            _ if is_workbook => (source.text.clone().into_bytes(), UTF_8),
            own if own == UTF_16LE || own == UTF_16BE => {
                (own.decode_without_bom_handling(bytes).0.into_owned().into_bytes(), UTF_8)
            }
            own => (bytes.to_vec(), own),
        };
        let row = |(line, spans): &(usize, Vec<Range<usize>>)| {
            let cell = |span: &Range<usize>| {
                let text = text::tidy(&held_as.decode_without_bom_handling(&bytes[span.clone()]).0);
                unquoted(text.trim()).unwrap_or(text).trim().to_owned()
            };
            TableRow::new(*line, spans.iter().map(cell).collect())
        };
        let headed = SEPARATORS.into_iter().filter_map(|separator| {
            let rows = Records::of(&bytes, separator).map(|record| row(&record)).enumerate();
            let mut filled = rows.filter(|(_, row)| row.filled().next().is_some()).take(HEADER_WITHIN);
            filled.find(|(_, row)| is_header(row)).map(|(place, row)| (separator, place, row.cells.len()))
        });
        let Some((separator, header, _)) = headed.min_by_key(|&(.., width)| std::cmp::Reverse(width)) else {
            return Ok(None);
        };
        let mut records = Records::of(&bytes, separator);
        let all: Vec<_> = records.by_ref().collect();
        if let Some(line) = records.unclosed {
            return Err(FileError::at_line(&source.name, line, UNCLOSED_QUOTE));
        }
        let (rows, spans) =
            (all.iter().map(row).collect(), all.into_iter().map(|(_, spans)| spans).collect());
        Ok(Some(Self { rows, header, separator, is_workbook, bytes, encoding, spans }))
    }

    /// The file with these changes, which are in ASCII. A workbook becomes CSV.
    pub fn as_text(&self, changes: &Changes) -> Vec<u8> {
        if self.is_workbook {
            // A lone dash is how platforms write "no mark".
            let cell = |cell: &String| match cell.as_str() {
                "" | "-" => cell.clone(),
                _ => csv_line([cell]).trim_end_matches('\n').to_owned(),
            };
            let line = |row: &Vec<String>| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
            return for_spreadsheet(self.values(changes).iter().map(line).collect::<String>().as_bytes())
                .into();
        }
        let (mut out, mut copied, mut last) = (Vec::new(), 0, (usize::MAX, 0));
        for (&(row, column), text) in changes {
            let spans = &self.spans[row];
            let end = spans.last().map_or(copied, |span| span.end);
            let span = spans.get(column).cloned().unwrap_or(end..end);
            out.extend(&self.bytes[copied..span.start]);
            // A short row is made long enough.
            let reached = if last.0 == row { last.1 } else { 0 }.max(spans.len() - 1);
            out.extend(std::iter::repeat_n(self.separator, column.saturating_sub(reached)));
            let has_quotes =
                self.bytes[span.clone()].starts_with(b"\"") || text.contains(self.separator as char);
            out.extend(if has_quotes { format!("\"{text}\"") } else { text.clone() }.bytes());
            (copied, last) = (span.end, (row, column));
        }
        out.extend(&self.bytes[copied..]);
        let order = match self.encoding {
            own if own == UTF_16LE => u16::to_le_bytes,
            own if own == UTF_16BE => u16::to_be_bytes,
            _ => return out,
        };
        String::from_utf8_lossy(&out).encode_utf16().flat_map(order).collect()
    }

    /// Its values with these changes, as an `.xlsx`.
    pub fn as_workbook(&self, changes: &Changes) -> Vec<u8> {
        let cells = |row: &Vec<String>| row.iter().map(|cell| Cell::of_typed(cell)).collect();
        workbook("Grades", &self.values(changes).iter().map(cells).collect::<Vec<_>>())
    }

    fn values(&self, changes: &Changes) -> Vec<Vec<String>> {
        let mut rows: Vec<_> = self.rows.iter().map(|row| row.cells.clone()).collect();
        for (&(row, column), text) in changes {
            let width = rows[row].len().max(column + 1);
            rows[row].resize(width, String::new());
            rows[row][column].clone_from(text);
        }
        rows
    }
}

/// Each record's line, and where its cells lie. The `csv` crate does not tell the latter.
struct Records<'a> {
    bytes: &'a [u8],
    separator: u8,
    at: usize,
    line: usize,
    /// The line of a cell whose quotes ran to the end.
    unclosed: Option<usize>,
}

impl<'a> Records<'a> {
    fn of(bytes: &'a [u8], separator: u8) -> Self {
        let mark = crate::write::BYTE_ORDER_MARK;
        Self {
            bytes,
            separator,
            at: if bytes.starts_with(mark) { mark.len() } else { 0 },
            line: 1,
            unclosed: None,
        }
    }

    fn cell(&mut self) -> Range<usize> {
        let (start, line) = (self.at, self.line);
        let may_quote = self.bytes[start..].iter().find(|&&byte| byte != b' ') == Some(&b'"');
        let mut is_inside = false;
        while let Some(&byte) = self.bytes.get(self.at) {
            if !is_inside && [self.separator, b'\n', b'\r'].contains(&byte) {
                break;
            }
            is_inside ^= may_quote && byte == b'"';
            self.line += usize::from(byte == b'\n');
            self.at += 1;
        }
        self.unclosed = self.unclosed.or(is_inside.then_some(line));
        start..self.at
    }
}

impl Iterator for Records<'_> {
    type Item = (usize, Vec<Range<usize>>);

    fn next(&mut self) -> Option<Self::Item> {
        self.bytes.get(self.at)?;
        let (line, mut cells) = (self.line, vec![self.cell()]);
        while self.bytes.get(self.at) == Some(&self.separator) {
            self.at += 1;
            cells.push(self.cell());
        }
        self.at += if self.bytes[self.at..].starts_with(b"\r\n") { 2 } else { 1 };
        self.line += 1;
        Some((line, cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(bytes: &[u8]) -> Result<Vec<u8>, FileError> {
        let source = Source::of_bytes("t.csv", bytes)?;
        let table = Verbatim::find(&source, bytes, |row| row.cell(0) == "Name")?.unwrap();
        let row = |name: &str| table.rows.iter().position(|row| row.cell(0).starts_with(name)).unwrap();
        Ok(table.as_text(&[((row("Zoë"), 2), "2,5".to_owned()), ((row("Bo"), 2), "3".to_owned())].into()))
    }

    #[test]
    fn only_the_changed_cells_differ_in_any_encoding() {
        let before =
            "Class 9\r\n\r\nName,Note,Mark\r\n\"Zoë, Élise\", \"a\n\"\"b\"\", \" ,-\r\n  Cy ,=1,\"\"\rBo";
        let after = "Class 9\r\n\r\nName,Note,Mark\r\n\"Zoë, Élise\", \"a\n\"\"b\"\", \" ,\"2,5\"\r\n  Cy ,=1,\"\"\rBo,,3";
        let forms: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        forms.iter().for_each(|form| assert_eq!(filled(&form(before)), Ok(form(after))));
    }

    #[test]
    fn a_quote_that_swallows_rows_is_refused() {
        assert!(filled("Name,Mark\n\"Zoë,\nBo,".as_bytes()).unwrap_err().sentence.contains("line 2"));
    }
}
