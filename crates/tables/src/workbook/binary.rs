//! Measuring an `.xls` file, which is a stream of records, and keeping from calamine all that we have no use for:
//! formulas, names and merged cells, on some of which it would panic.

use super::{Fault, MOST_BYTES, MOST_CELLS, MOST_SHEETS, damaged, within};
use cfb::CompoundFile;
use std::collections::BTreeSet;
use std::io::{Cursor, Read, Write};
use std::ops::Range;

// The kinds of record, as [MS-XLS] numbers them.
const BEGINNING: u16 = 0x0809;
const END: u16 = 0x000A;
const CONTINUATION: u16 = 0x003C;
const PASSWORD: u16 = 0x002F;
const SHEET: u16 = 0x0085;
const TEXTS: u16 = 0x00FC;
const SHARED_TEXT: u16 = 0x00FD;
const FORMULA: u16 = 0x0006;
const NUMBERS: u16 = 0x00BD;
/// A number, a short number, a text, a rich text, a truth or an error, and a formula's text.
const OTHER_CELLS: [u16; 6] = [0x0203, 0x027E, 0x0204, 0x00D6, 0x0205, 0x0207];
/// The code page, the date system, a number format and a cell format.
const SETTINGS: [u16; 4] = [0x0042, 0x0022, 0x041E, 0x00E0];
/// No record has this number, so calamine passes over it.
const UNKNOWN: u16 = 0xFFFF;

/// Where the length of a formula's tokens stands, after its value.
const TOKENS_LENGTH: Range<usize> = 20..22;
const MOST_CONTINUATIONS: u64 = 50_000;

/// Where one record lies in the stream.
struct Record {
    kind: u16,
    start: usize,
    data: Range<usize>,
}

/// The same workbook with nothing but its cells' values, if it is within every limit.
pub fn values_only(bytes: &[u8]) -> Result<Cursor<Vec<u8>>, Fault> {
    let (mut file, mut stream) = (CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?, Vec::new());
    if file.is_stream("EncryptedPackage") {
        return Err(Fault::Locked);
    }
    let book = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).map_err(damaged)?;
    book.take(MOST_BYTES).read_to_end(&mut stream).map_err(damaged)?;
    strip(&mut stream)?;
    let mut file = CompoundFile::create(Cursor::new(Vec::new())).map_err(damaged)?;
    file.create_stream("Workbook")
        .and_then(|mut book| book.write_all(&stream).and_then(|()| book.flush()))
        .map_err(damaged)?;
    Ok(file.into_inner())
}

fn number_at<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    Some(bytes.get(at..)?.first_chunk::<BYTES>()?.iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

fn record_at(stream: &[u8], start: usize) -> Option<Record> {
    let data = start + 4..start + 4 + number_at::<2>(stream, start + 2)?;
    (data.end <= stream.len()).then_some(Record { kind: number_at::<2>(stream, start)? as u16, start, data })
}

fn strip(stream: &mut [u8]) -> Result<(), Fault> {
    let (mut cells, mut text_bytes, mut continuations, mut depth) = (0, 0, 0, 0_u32);
    let (mut sheets, mut beginnings, mut lengths) = (Vec::new(), BTreeSet::new(), None);
    let mut next = 0;
    while let Some(Record { kind, start, data }) = record_at(stream, next) {
        next = data.end;
        match kind {
            BEGINNING => {
                beginnings.extend((depth == 0 && start > 0).then_some(start));
                depth += 1;
            }
            END => depth = depth.saturating_sub(1),
            CONTINUATION => continuations += 1,
            PASSWORD => return Err(Fault::Locked),
            SHEET => sheets.push(number_at::<4>(&stream[data], 0).ok_or(Fault::Damaged)?),
            TEXTS if lengths.is_none() => lengths = Some(text_lengths(stream, data)?),
            SHARED_TEXT => {
                let text = number_at::<4>(&stream[data], 6).and_then(|text| lengths.as_ref()?.get(text));
                (cells, text_bytes) = (cells + 1, text_bytes + u64::from(*text.ok_or(Fault::Damaged)?));
            }
            FORMULA => {
                stream[data].get_mut(TOKENS_LENGTH).ok_or(Fault::Damaged)?.fill(0);
                cells += 1;
            }
            NUMBERS => cells += data.len() as u64 / 6,
            _ if OTHER_CELLS.contains(&kind) => cells += 1,
            _ if SETTINGS.contains(&kind) => {}
            _ => stream[start..start + 2].copy_from_slice(&UNKNOWN.to_le_bytes()),
        }
        within(cells, MOST_CELLS, Fault::Cells)?;
        within(text_bytes, MOST_BYTES, Fault::Text)?;
        within(continuations, MOST_CONTINUATIONS, Fault::Formats)?;
        within(sheets.len() as u64, MOST_SHEETS, Fault::Sheets)?;
    }
    // Otherwise a sheet could be read twice, or from bytes that were not measured as records.
    if sheets.iter().all(|start| beginnings.remove(start)) { Ok(()) } else { Err(Fault::Damaged) }
}

/// The letters in each of the shared texts, whose record has this `data`. Each cell gets its own copy of one.
fn text_lengths(stream: &[u8], data: Range<usize>) -> Result<Vec<u16>, Fault> {
    let rest = stream[data.clone()].get(8..).ok_or(Fault::Damaged)?;
    let (mut texts, mut lengths) = (Pieces { stream, rest, next: data.end }, Vec::new());
    while !texts.rest.is_empty() || texts.go_on().is_some() {
        lengths.push(if texts.rest.is_empty() { 0 } else { texts.pass_text().ok_or(Fault::Damaged)? });
        within(lengths.len() as u64, MOST_CELLS, Fault::Cells)?;
    }
    Ok(lengths)
}

/// A record that goes on in those after it.
struct Pieces<'a> {
    stream: &'a [u8],
    rest: &'a [u8],
    next: usize,
}

impl Pieces<'_> {
    fn go_on(&mut self) -> Option<()> {
        let record = record_at(self.stream, self.next).filter(|record| record.kind == CONTINUATION)?;
        (self.next, self.rest) = (record.data.end, &self.stream[record.data]);
        Some(())
    }

    fn number<const BYTES: usize>(&mut self) -> Option<usize> {
        number_at::<BYTES>(self.rest.split_off(..BYTES)?, 0)
    }

    /// Passes over one text, and gives its length.
    fn pass_text(&mut self) -> Option<u16> {
        let (length, mut flags) = (self.number::<2>()?, self.number::<1>()?);
        let runs = if flags & 8 != 0 { self.number::<2>()? } else { 0 };
        let phonetics = if flags & 4 != 0 { self.number::<4>()? } else { 0 };
        let (mut letters, mut extra) = (length, phonetics.checked_add(4 * runs)?);
        loop {
            // Each piece says anew whether a letter has one byte or two.
            let width = 1 + (flags & 1);
            let here = letters.min(self.rest.len() / width);
            (self.rest, letters) = (&self.rest[here * width..], letters - here);
            if letters == 0 {
                break;
            }
            flags = self.go_on().and_then(|()| self.number::<1>())?;
        }
        while extra > self.rest.len() {
            extra -= self.rest.len();
            self.go_on()?;
        }
        self.rest = &self.rest[extra..];
        Some(length as u16)
    }
}
