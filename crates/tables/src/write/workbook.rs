//! A table as an `.xlsx` workbook of one sheet.
//!
//! It is written here because rust_xlsxwriter reads the clock for every workbook, which a page's program cannot do.

use std::fmt::Write as _;
use std::io::{Cursor, Write};
use unicode_width::UnicodeWidthStr;
use zip::write::SimpleFileOptions;

const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TYPES: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/// The second style is for headings. The third keeps text as text even after a cell is edited.
const STYLES: &str = r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/><xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

/// What a spreadsheet's cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Number(f64),
    /// Never a formula, whatever it starts with.
    Text(String),
}

impl Cell {
    /// A number if that loses nothing of the text, as it would the zeros of `007`.
    pub fn of_typed(text: &str) -> Self {
        match text.parse::<f64>() {
            Ok(number) if number.abs() < 1e15 && number.to_string() == text => Self::Number(number),
            _ => Self::text(text),
        }
    }

    pub fn text(text: &str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.to_owned()) }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// The first of the `rows` is the headings, which stay in sight.
pub fn workbook(sheet_name: &'static str, rows: &[Vec<Cell>]) -> Vec<u8> {
    let relations = |targets: &[(&str, &str)]| {
        let each = (1..).zip(targets).map(|(id, (kind, target))| {
            format!(r#"<Relationship Id="rId{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
        });
        format!(
            r#"<Relationships xmlns="{PACKAGE}/relationships">{}</Relationships>"#,
            each.collect::<String>()
        )
    };
    let types = format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="{TYPES}.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="{TYPES}.worksheet+xml"/><Override PartName="/xl/styles.xml" ContentType="{TYPES}.styles+xml"/></Types>"#
    );
    let book = format!(
        r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><bookViews><workbookView/></bookViews><sheets><sheet name="{sheet_name}" sheetId="1" r:id="rId1"/></sheets></workbook>"#
    );
    let parts = [
        ("[Content_Types].xml", types),
        ("_rels/.rels", relations(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", book),
        (
            "xl/_rels/workbook.xml.rels",
            relations(&[("worksheet", "worksheets/sheet1.xml"), ("styles", "styles.xml")]),
        ),
        ("xl/styles.xml", format!(r#"<styleSheet xmlns="{MAIN}">{STYLES}</styleSheet>"#)),
        ("xl/worksheets/sheet1.xml", sheet(rows)),
    ];
    let mut zip = Zip::default();
    for (name, xml) in parts {
        zip.add(
            name,
            format!("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{xml}").as_bytes(),
        );
    }
    zip.finish()
}

fn sheet(rows: &[Vec<Cell>]) -> String {
    let mut xml = format!(
        r#"<worksheet xmlns="{MAIN}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>"#
    );
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0).max(1) {
        let widest = rows.iter().filter_map(|row| Some(row.get(column)?.to_string().width())).max();
        let (number, width) = (column + 1, widest.unwrap_or(0).clamp(6, 44) + 2);
        let _ = write!(xml, r#"<col min="{number}" max="{number}" width="{width}" customWidth="1"/>"#);
    }
    xml += "</cols><sheetData>";
    for (line, row) in (1..).zip(rows) {
        let _ = write!(xml, r#"<row r="{line}">"#);
        for (column, cell) in row.iter().enumerate() {
            let (letters, style) = (letters(column), if line == 1 { 1 } else { 2 });
            let _ = match cell {
                Cell::Empty => Ok(()),
                Cell::Number(number) => write!(xml, r#"<c r="{letters}{line}"><v>{number}</v></c>"#),
                Cell::Text(text) => write!(
                    xml,
                    r#"<c r="{letters}{line}" s="{style}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                    escaped(text)
                ),
            };
        }
        xml += "</row>";
    }
    xml + "</sheetData></worksheet>"
}

/// "A" for 0, and "AA" for 26.
fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// Without what XML cannot hold. A spreadsheet would read `_x0041_` as a letter's number.
fn escaped(text: &str) -> String {
    let is_allowed =
        |&c: &char| (c >= ' ' || matches!(c, '\n' | '\t')) && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let (text, mut guarded) = (text.chars().filter(is_allowed).collect::<String>(), String::new());
    for (at, letter) in text.char_indices() {
        let is_a_code = matches!(&text.as_bytes()[at..], [b'_', b'x', _, _, _, _, b'_', ..]);
        guarded.push(letter);
        guarded.extend(is_a_code.then_some("x005F_"));
    }
    quick_xml::escape::escape(guarded).into_owned()
}

/// A zip that is made in memory.
pub struct Zip(zip::ZipWriter<Cursor<Vec<u8>>>);

impl Default for Zip {
    fn default() -> Self {
        Self(zip::ZipWriter::new(Cursor::default()))
    }
}

impl Zip {
    /// No two files may have one `name`.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.0.start_file(name, SimpleFileOptions::default()).expect("the name is new");
        self.0.write_all(bytes).expect("memory takes any bytes");
    }

    pub fn finish(self) -> Vec<u8> {
        self.0.finish().expect("memory takes any bytes").into_inner()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use calamine::{Data, Reader, Xlsx};

    #[test]
    fn another_reader_finds_numbers_as_numbers_and_text_as_text() {
        let mut wide = vec![Cell::Empty; 27];
        wide.push(Cell::Number(2.5));
        let typed = ["=1+1", "007", "7", "<b> & \"兔\"\u{1}"].map(Cell::of_typed).to_vec();
        let mut book = Xlsx::new(Cursor::new(workbook("Marks", &[typed, wide]))).unwrap();
        let cells = book.worksheet_range("Marks").unwrap();
        let text = |text: &str| Data::String(text.to_owned());
        assert_eq!(cells[0][..4], [text("=1+1"), text("007"), Data::Float(7.0), text("<b> & \"兔\"")]);
        assert_eq!(cells[1][27], Data::Float(2.5));
        assert!(book.worksheet_formula("Marks").unwrap().is_empty());
    }
}
