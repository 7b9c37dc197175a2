//! Measuring an `.xlsx` or `.ods` file, which is XML in a zip, without keeping any of it.

use super::{Fault, MOST_BYTES, MOST_CELLS, MOST_SHEETS, MOST_UNPACKED_BYTES, damaged, within};
use quick_xml::events::{BytesStart, Event};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use zip::ZipArchive;

/// Fonts, borders, named ranges and the like, each of which calamine keeps.
const MOST_DEFINITIONS: u64 = 200_000;
const LONGEST_TAG: u64 = 256 << 10;
/// What a cell format takes in memory, beside its copies of a font's name and a number format.
const FORMAT_BYTES: u64 = 512;

/// The two kinds of workbook that are zips.
pub enum Format {
    Excel,
    OpenDocument,
}

/// Which of the two it is, if it is within every limit. Any part may be named as a sheet, so all are measured.
pub fn measured(bytes: &[u8]) -> Result<Format, Fault> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let claimed = zip.decompressed_size().unwrap_or(0);
    within(claimed.try_into().unwrap_or(u64::MAX), MOST_UNPACKED_BYTES, Fault::LargeUnpacked)?;
    let (mut tally, mut room) = (Tally::default(), MOST_UNPACKED_BYTES + 1);
    for place in 0..zip.len() {
        // The sizes that it claims may be false.
        let mut part = BufReader::new(zip.by_index(place).map_err(damaged)?.take(room));
        tally.part(&mut part)?;
        io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = Some(part.get_ref().limit()).filter(|&room| room > 0).ok_or(Fault::LargeUnpacked)?;
    }
    Ok(if zip.index_for_name("content.xml").is_some() { Format::OpenDocument } else { Format::Excel })
}

/// What the parts so far would come to in memory.
#[derive(Default)]
struct Tally {
    sheets: u64,
    texts: u64,
    definitions: u64,
    formats: u64,
    grids: Grids,
}

impl Tally {
    /// It stops where the part ceases to be XML, as calamine does.
    fn part(&mut self, part: impl BufRead) -> Result<(), Fault> {
        let (mut reader, mut buffer, mut longest) = (quick_xml::Reader::from_reader(part), Vec::new(), 0);
        (reader.config_mut().check_end_names, reader.config_mut().expand_empty_elements) = (false, true);
        (self.formats, self.grids.depth) = (0, Depth::Outside);
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer) {
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(Event::Start(tag)) => self.start(&tag)?,
                Ok(Event::End(tag)) => self.grids.end(tag.name().as_ref())?,
                Ok(_) => self.grids.add_text(buffer.len() as u64)?,
            }
            longest = longest.max(buffer.len() as u64);
            within(self.formats * (FORMAT_BYTES + longest), MOST_UNPACKED_BYTES, Fault::Formats)?;
        }
    }

    fn start(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        match tag.local_name().as_ref() {
            "si" => self.texts += 1,
            "xf" => self.formats += 1,
            "sheet" => self.sheets += 1,
            "table" if tag.name().as_ref() == "table:table" => self.sheets += 1,
            "Relationship" => within(tag.len() as u64, LONGEST_TAG, Fault::Formats)?,
            "font" | "fill" | "border" | "numFmt" | "definedName" | "style" | "named-range"
            | "named-expression" => self.definitions += 1,
            "encryption-data" => return Err(Fault::Locked),
            _ => {}
        }
        within(self.sheets, MOST_SHEETS, Fault::Sheets)?;
        within(self.texts, MOST_CELLS, Fault::Cells)?;
        within(self.definitions, MOST_DEFINITIONS, Fault::Formats)?;
        self.grids.start(tag)
    }
}

/// The innermost part of an `.ods` table that is open.
#[derive(Clone, Copy, Default, PartialEq)]
enum Depth {
    #[default]
    Outside,
    Table,
    Row,
    Cell,
}

/// The tables of an `.ods` file, in which a row, a cell or a space can say how often it is repeated.
#[derive(Default)]
struct Grids {
    depth: Depth,
    /// The cells that earlier tables spread over.
    earlier: u64,
    /// The rows of this table and the columns of this row, up to the end of the one that is open.
    reached: [u64; 2],
    /// The same, up to the furthest cell that holds something.
    filled: [u64; 2],
    /// How often the open row and the open cell are repeated.
    repeats: [u64; 2],
    text_bytes: u64,
}

impl Grids {
    fn start(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        match tag.name().as_ref() {
            "table:table" => {
                self.go(Depth::Outside, Depth::Table)?;
                (self.earlier, self.reached, self.filled) = (self.cells(), [0; 2], [0; 2]);
            }
            "table:table-row" => {
                self.go(Depth::Table, Depth::Row)?;
                self.repeats[0] = repeats(tag, "table:number-rows-repeated")?;
                self.reached = [self.reached[0].saturating_add(self.repeats[0]), 0];
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.go(Depth::Row, Depth::Cell)?;
                self.repeats[1] = repeats(tag, "table:number-columns-repeated")?;
                self.reached[1] = self.reached[1].saturating_add(self.repeats[1]);
                self.take_values(tag)?;
            }
            "text:s" => self.add_text(repeats(tag, "text:c")?)?,
            "text:p" | "text:tab" | "text:line-break" => self.add_text(1)?,
            _ => {}
        }
        Ok(())
    }

    fn take_values(&mut self, cell: &BytesStart) -> Result<(), Fault> {
        for attribute in cell.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let key: &str = attribute.key.as_ref();
            if key.contains("value") || key == "table:formula" {
                self.filled = [self.reached[0], self.filled[1].max(self.reached[1])];
                within(self.cells(), MOST_CELLS, Fault::Cells)?;
                self.add_text(if key.ends_with("-type") { 0 } else { attribute.value.len() as u64 })?;
            }
        }
        Ok(())
    }

    fn end(&mut self, name: &str) -> Result<(), Fault> {
        match name {
            "table:table" => self.go(Depth::Table, Depth::Outside),
            "table:table-row" => self.go(Depth::Row, Depth::Table),
            "table:table-cell" | "table:covered-table-cell" => self.go(Depth::Cell, Depth::Row),
            _ => Ok(()),
        }
    }

    /// One table inside another would upset the count.
    fn go(&mut self, from: Depth, to: Depth) -> Result<(), Fault> {
        if std::mem::replace(&mut self.depth, to) == from { Ok(()) } else { Err(Fault::Damaged) }
    }

    fn cells(&self) -> u64 {
        self.earlier.saturating_add(self.filled[0].saturating_mul(self.filled[1]))
    }

    fn add_text(&mut self, bytes: u64) -> Result<(), Fault> {
        if self.depth == Depth::Cell {
            let repeated = bytes.saturating_mul(self.repeats[0]).saturating_mul(self.repeats[1]);
            self.text_bytes = self.text_bytes.saturating_add(repeated);
        }
        within(self.text_bytes, MOST_BYTES, Fault::Text)
    }
}

/// The number that `tag` gives under `key`, and at least 1.
fn repeats(tag: &BytesStart, key: &str) -> Result<u64, Fault> {
    tag.attributes().with_checks(false).try_fold(1, |most, attribute| {
        let attribute = attribute.map_err(damaged)?;
        let is_meant = attribute.key.as_ref() == key;
        Ok(if is_meant { attribute.value.parse::<u64>().map_err(damaged)?.max(most) } else { most })
    })
}
