//! The limits on workbooks, with 1 GiB of address space.

use crate::Scratch;
use crate::limits::{assert_refused, capped};
use crate::workbooks::{ODS, XLSX};
use std::io::{Cursor, Write};

const SHEET: &str = "xl/worksheets/sheet2.xml";

/// A zipped `book` with one `part` replaced.
fn with_part(book: &[u8], part: &str, text: &str) -> Vec<u8> {
    let (mut old, mut new) =
        (zip::ZipArchive::new(Cursor::new(book)).unwrap(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    new.start_file(part, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    new.write_all(text.as_bytes()).unwrap();
    for place in (0..old.len()).filter(|&place| Some(place) != old.index_for_name(part)).collect::<Vec<_>>() {
        new.raw_copy_file(old.by_index_raw(place).unwrap()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

/// The zip, whose directory now says that its first part unpacks to so many `bytes`.
fn claiming(mut zip: Vec<u8>, bytes: u32) -> Vec<u8> {
    let end = zip.len() - 6;
    let directory = u32::from_le_bytes(zip[end..end + 4].try_into().unwrap()) as usize;
    zip[directory + 24..directory + 28].copy_from_slice(&bytes.to_le_bytes());
    zip
}

#[test]
fn a_small_workbook_that_would_fill_the_memory_is_refused() {
    let excel = |cells: &str| {
        with_part(XLSX, SHEET, &format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"))
    };
    let open = |rows: u32, columns: u32, text: &str| {
        let cell = format!(
            "<table:table-cell table:number-columns-repeated='{columns}' office:value-type='string'>"
        );
        let row =
            format!("<table:table-row table:number-rows-repeated='{rows}'>{cell}<text:p>{text}</text:p>");
        let table =
            format!("<table:table table:name='a'>{row}</table:table-cell></table:table-row></table:table>");
        with_part(ODS, "content.xml", &table)
    };
    let (long, others) = ("x".repeat(1 << 20), "<si><t>x</t></si>".repeat(99));
    let copies = excel(&"<row><c t='s'><v>0</v></c></row>".repeat(2000));
    let styles = format!("<styleSheet><fonts><font><name val='{long}'/></font></fonts><cellXfs>");
    let styles = styles + &"<xf fontId='0'/>".repeat(2000) + "</cellXfs></styleSheet>";
    let swollen = with_part(XLSX, SHEET, &"\0".repeat(129 << 20));
    let scratch = Scratch::default();
    for (bytes, cause) in [
        (claiming(swollen.clone(), 4_000_000_000), "unpacks to more than the limit of 128 MiB"),
        (claiming(swollen, 100), "; save the table as CSV"),
        (
            excel("<row><c r='A1'><v>1</v></c><c r='XFD1048576'><v>1</v></c></row>"),
            "limit of 2,500,000 cells",
        ),
        (
            with_part(&copies, "xl/sharedStrings.xml", &format!("<sst><si><t>{long}</t></si>{others}</sst>")),
            "64 MiB of text",
        ),
        (with_part(XLSX, "xl/styles.xml", &styles), "more formats"),
        (open(1_000_000, 90, "x"), "limit of 2,500,000 cells"),
        (open(2000, 1, &long), "64 MiB of text"),
        (open(1000, 1000, "<text:s text:c='30000'/>"), "64 MiB of text"),
    ] {
        scratch.file("book", bytes);
        assert_refused(capped(&scratch, "data book", ""), cause);
    }
    scratch.file("book", open(1_000_000, 90, "x"));
    for line in ["names book", "cup --auto --teams book"] {
        assert_refused(capped(&scratch, line, ""), "limit of 2,500,000 cells");
    }
}

#[test]
fn a_sheet_that_only_claims_to_be_vast_is_read() {
    let rows = "<row><c><v>1</v></c><c><v>5</v></c></row><row><c><v>2</v></c><c><v>6</v></c><c r='XFD1048576' s='1'/></row>";
    let sheet =
        format!("<worksheet><dimension ref='A1:XFD1048576'/><sheetData>{rows}</sheetData></worksheet>");
    let scratch = Scratch::default();
    scratch.file("book", with_part(XLSX, SHEET, &sheet));
    assert!(
        String::from_utf8_lossy(&capped(&scratch, "data book --json", "").stdout).contains("[[1,5],[2,6]]")
    );
}
