//! Workbooks (`.xlsx`, `.xls` and `.ods`), whose sheets become text for the readers of tables.
//!
//! Calamine does the reading. It trusts a file with its memory, and a browser cannot survive running out, nor a
//! panic. So [`zipped`] and [`binary`] first measure what a file would come to.

mod binary;
mod sheet;
mod zipped;

pub use sheet::Sheet;

use crate::words::grouped;
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx};
use sheet::{Room, SheetWriter};
use std::fmt;
use std::io::Cursor;

/// The largest file, and the most text in all its cells.
const MOST_BYTES: u64 = 64 << 20;
const MOST_UNPACKED_BYTES: u64 = 128 << 20;
/// In all sheets together, with the empty cells among the filled ones.
const MOST_CELLS: u64 = 2_500_000;
const MOST_SHEETS: u64 = 200;

const ZIPPED: &[u8] = b"PK\x03\x04";
const BINARY: &[u8] = b"\xd0\xcf\x11\xe0";

/// Why a workbook is refused. It shows as a clause that follows the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Large,
    LargeUnpacked,
    Cells,
    Text,
    Sheets,
    Formats,
    Locked,
    Damaged,
    Empty,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self {
            Self::Large => format!("is larger than a workbook's limit of {} MiB", MOST_BYTES >> 20),
            Self::LargeUnpacked => {
                format!("unpacks to more than the limit of {} MiB", MOST_UNPACKED_BYTES >> 20)
            }
            Self::Cells => format!("spreads over more than the limit of {} cells", grouped(MOST_CELLS)),
            Self::Text => format!("holds more than the limit of {} MiB of text", MOST_BYTES >> 20),
            Self::Sheets => format!("has more than the limit of {MOST_SHEETS} sheets"),
            Self::Formats => "has more formats and names than can be read".to_owned(),
            Self::Locked => "is locked with a password".to_owned(),
            Self::Damaged => "is damaged, or is not an .xlsx, .xls or .ods workbook".to_owned(),
            Self::Empty => return f.write_str("is empty"),
        };
        write!(f, "{cause}; save the table as CSV")
    }
}

/// Refuses an `amount` above its limit.
fn within(amount: u64, most: u64, fault: Fault) -> Result<(), Fault> {
    if amount > most { Err(fault) } else { Ok(()) }
}

fn damaged<Cause>(_: Cause) -> Fault {
    Fault::Damaged
}

/// Whether the bytes begin as a workbook's do, whatever the file is called.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIPPED) || bytes.starts_with(BINARY)
}

/// The sheets that are on show and hold something. There is at least one.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    within(bytes.len() as u64, MOST_BYTES, Fault::Large)?;
    let mut sheets = if bytes.starts_with(BINARY) {
        let mut options = XlsOptions::default();
        options.max_cells = MOST_CELLS as usize;
        let book = Xls::new_with_options(binary::values_only(bytes)?, options).map_err(|error| match error {
            XlsError::CellLimitExceeded { .. } => Fault::Cells,
            XlsError::Password => Fault::Locked,
            _ => Fault::Damaged,
        });
        of_ranges(book?)?
    } else {
        match zipped::measured(bytes)? {
            zipped::Format::OpenDocument => of_ranges(Ods::new(Cursor::new(bytes)).map_err(damaged)?)?,
            zipped::Format::Excel => of_stream(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)?,
        }
    };
    sheets.retain(|sheet| !sheet.text.trim().is_empty());
    if sheets.is_empty() { Err(Fault::Empty) } else { Ok(sheets) }
}

fn on_show(sheets: &[calamine::Sheet]) -> Vec<String> {
    let shown =
        sheets.iter().filter(|it| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet);
    shown.map(|sheet| sheet.name.clone()).collect()
}

fn of_ranges<Bytes: std::io::Read + std::io::Seek>(
    mut book: impl Reader<Bytes>,
) -> Result<Vec<Sheet>, Fault> {
    let (mut room, mut sheets) = (Room::default(), Vec::new());
    for name in on_show(book.sheets_metadata()) {
        let (range, mut writer) = (book.worksheet_range(&name).map_err(damaged)?, SheetWriter::default());
        let top = range.start().unwrap_or_default().0;
        for (row, column, value) in range.used_cells() {
            writer.add((top.saturating_add(row as u32), column as u32), value, &mut room)?;
        }
        sheets.push(writer.finish(&name, &mut room)?);
    }
    Ok(sheets)
}

/// Cell by cell, since a range would be as large as the sheet claims to be.
fn of_stream(mut book: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Sheet>, Fault> {
    let (mut room, mut sheets) = (Room::default(), Vec::new());
    for name in on_show(book.sheets_metadata()) {
        let (mut cells, mut writer) =
            (book.worksheet_cells_reader(&name).map_err(damaged)?, SheetWriter::default());
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            writer.add(cell.get_position(), &Data::from(cell.get_value().clone()), &mut room)?;
        }
        sheets.push(writer.finish(&name, &mut room)?);
    }
    Ok(sheets)
}

#[cfg(test)]
mod tests;
