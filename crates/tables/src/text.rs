//! The one reader for all text that users bring, whatever wrote it.

use crate::{Asker, File, FileError, Source, Warnings};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;
use std::io::Read;
use unicode_normalization::UnicodeNormalization;

/// The largest names, teams or scenario file.
pub const MOST_BYTES: u64 = 64 << 20;

const WEB_PAGE: &str = "is a web page, not text; copy its contents into a plain text file";

/// How documents begin that people take for text, and what to call each.
const DOCUMENTS: [(&[u8], &str); 6] = [
    (b"<html", WEB_PAGE),
    (b"<!DOCTYPE", WEB_PAGE),
    (b"PK\x03\x04", "is a workbook or a document, not text; save it as CSV or plain text"),
    (b"\xd0\xcf\x11\xe0", "is a workbook or a document, not text; save it as CSV or plain text"),
    (b"{\\rtf", "is rich text (RTF); save it as plain text"),
    (b"%PDF-", "is a PDF, not text; copy its contents into a plain text file"),
];

/// A file of at most [`MOST_BYTES`], and of no more lines and cells than memory should hold. There is a warning if it
/// is not UTF-8.
pub fn read(file: &dyn File, warnings: &mut Warnings) -> Result<String, FileError> {
    let source = Source::of_encoded(&file.name(), &bytes_of(file, MOST_BYTES)?)?;
    source.check_items().map(|()| accept(source, warnings))
}

/// As [`read`], with another limit on its size and none on its lines.
pub fn read_up_to(file: &dyn File, most_bytes: u64, warnings: &mut Warnings) -> Result<String, FileError> {
    Source::of_encoded(&file.name(), &bytes_of(file, most_bytes)?).map(|source| accept(source, warnings))
}

/// All of a file, unless it has more than `most_bytes`.
pub fn bytes_of(file: &dyn File, most_bytes: u64) -> Result<Vec<u8>, FileError> {
    let (size, mut bytes) = (file.size().unwrap_or(0), Vec::new());
    if size <= most_bytes {
        // A pipe or a device has no size, so the limit must hold while reading too.
        let read = file.open().and_then(|source| source.take(most_bytes + 1).read_to_end(&mut bytes));
        read.map_err(|error| FileError::reading(file.name(), &error))?;
    }
    if size.max(bytes.len() as u64) > most_bytes {
        let clause = format!("is larger than the limit of {} MiB", most_bytes >> 20);
        return Err(FileError::content(file.name(), clause));
    }
    Ok(bytes)
}

fn accept(source: Source, warnings: &mut Warnings) -> String {
    warnings.extend(source.reading(Asker::Flags).note());
    source.text
}

/// The text in `bytes`, made [`tidy`], and its encoding. The error is a clause that follows the file's name.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, &'static Encoding), &'static str> {
    if let Some((_, clause)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(clause);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    match tidy(&text) {
        text if text.contains('\0') => {
            Err("is not text, or is UTF-16 without a byte-order mark; save it as UTF-8")
        }
        _ if is_damaged => Err("is cut off or damaged; save it again as UTF-8"),
        text if text.trim().is_empty() => Err("is empty"),
        text => Ok((text, encoding)),
    }
}

/// The same for texts that differ only in case, or in the forms of their letters.
pub fn folded(text: &str) -> String {
    text.nfkc().collect::<String>().to_lowercase()
}

/// Unifies line ends and spaces, and drops the invisible marks that editors leave.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' | '\u{c}' => tidied.push('\n'),
            '\u{a0}' | '\u{202f}' => tidied.push(' '),
            '\u{feff}' | '\u{200b}' | '\u{1a}' => {}
            _ => tidied.push(character),
        }
    }
    tidied
}

/// The text with each accent joined to its letter, as most systems write it and a Mac may not.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// The lines that hold something, trimmed, each with its number from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ordinary_encoding_and_line_end_gives_the_same_text() {
        let utf16 =
            |order: fn(u16) -> [u8; 2]| "\u{feff}Seán\r\nZoë".encode_utf16().flat_map(order).collect();
        let forms: [Vec<u8>; 5] = [
            "Seán\nZoë".into(),
            "\u{feff}Seán\rZoë".into(),
            b"Se\xe1n\r\nZo\xeb".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in forms {
            assert_eq!(decode(&bytes).unwrap().0, "Seán\nZoë");
        }
    }

    #[test]
    fn other_code_pages_are_read_and_named() {
        for (encoding, text) in [
            (encoding_rs::WINDOWS_1251, "Мурка\nБарсик\nПушок\nРыжик"),
            (encoding_rs::WINDOWS_1250, "Mruczuś\nŁatka\nŚnieżka\nPączek"),
            (encoding_rs::SHIFT_JIS, "タマ\nミケ\nさくら\n小太郎"),
            (encoding_rs::GBK, "小白\n咪咪\n花花\n大黄"),
        ] {
            let source = Source::of_bytes("n.txt", &encoding.encode(text).0).unwrap();
            assert_eq!(source.text, text);
            assert_eq!(
                source.reading(Asker::Flags).note(),
                Some(format!("How n.txt was read: {} text.", encoding.name()))
            );
        }
        assert_eq!(Source::of_bytes("n.txt", "Мурка".as_bytes()).unwrap().reading(Asker::Flags).note(), None);
    }

    #[test]
    fn what_is_not_text_is_named_as_such() {
        assert_eq!(decode(b"\xef\xbb\xbf \r\n"), Err("is empty"));
        assert!(decode(b"T\0o\0m\0").unwrap_err().contains("UTF-16 without"));
        assert!(decode(b"PK\x03\x04rest").unwrap_err().contains("workbook"));
        assert!(decode(b"{\\rtf1\\ansi Bella\\par Max}").unwrap_err().contains("RTF"));
        assert!(decode(b"\xff\xfeT\0o").unwrap_err().contains("cut off"));
    }
}
