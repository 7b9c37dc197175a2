//! The one reader for all text that users bring, whatever wrote it.

use crate::{File, FileError};
use encoding_rs::{Encoding, WINDOWS_1252};
use std::io::Read;

/// The largest names, teams or scenario file.
pub const MOST_BYTES: u64 = 64 << 20;

/// Each line, cell or value of such a file becomes a record in memory, so their number is limited too.
const MOST_ITEMS: u32 = 2_500_000;

/// Reads a text file of at most [`MOST_BYTES`] and [`MOST_ITEMS`]; see [`decode`].
pub fn read(file: &dyn File) -> Result<String, FileError> {
    let text = read_up_to(file, MOST_BYTES)?;
    if text.bytes().filter(|byte| b"\n\t,;=[{".contains(byte)).count() > MOST_ITEMS as usize {
        let clause =
            format!("has more than the limit of {} lines and cells", crate::words::grouped(MOST_ITEMS));
        return Err(FileError::content(file.name(), clause));
    }
    Ok(text)
}

/// As [`read`], with another limit.
pub fn read_up_to(file: &dyn File, most_bytes: u64) -> Result<String, FileError> {
    let (name, size, mut bytes) = (file.name(), file.size().unwrap_or(0), Vec::new());
    if size <= most_bytes {
        // A pipe or a device has no size, so the limit must hold while reading too.
        let read = file.open().and_then(|source| source.take(most_bytes + 1).read_to_end(&mut bytes));
        read.map_err(|error| FileError::reading(&name, &error))?;
    }
    if size.max(bytes.len() as u64) > most_bytes {
        return Err(FileError::content(
            name,
            format!("is larger than the limit of {} MiB", most_bytes >> 20),
        ));
    }
    decode(&bytes).map_err(|clause| FileError::content(name, clause))
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252, and ends all lines with `\n`.
///
/// The error is a clause that follows the file's name.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("is a workbook or a document, not text; save it as CSV or plain text");
    }
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or("is cut off or damaged; save it again as UTF-8")?
            .into_owned(),
        // Files that were joined may mix the two, so each line is judged on its own.
        None => {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').map(decode_line);
            lines.fold(String::with_capacity(bytes.len()), |text, line| text + &line)
        }
    };
    if text.contains('\0') {
        return Err("is not text, or is UTF-16 without a byte-order mark; save it as UTF-8");
    }
    let text = tidy(&text);
    if text.trim().is_empty() { Err("is empty") } else { Ok(text) }
}

/// One line as UTF-8 if it can be, and otherwise as Windows-1252.
pub fn decode_line(line: &[u8]) -> std::borrow::Cow<'_, str> {
    str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into)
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
        let forms: [Vec<u8>; 6] = [
            "Seán\nZoë".into(),
            "\u{feff}Seán\rZoë".into(),
            b"Se\xe1n\r\nZo\xeb".into(),
            b"Se\xe1n\nZo\xc3\xab".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in forms {
            assert_eq!(decode(&bytes).as_deref(), Ok("Seán\nZoë"));
        }
    }

    #[test]
    fn what_is_not_text_is_named_as_such() {
        assert_eq!(decode(b"\xef\xbb\xbf \r\n"), Err("is empty"));
        assert!(decode(b"T\0o\0m\0").unwrap_err().contains("UTF-16 without"));
        assert!(decode(b"PK\x03\x04rest").unwrap_err().contains("workbook"));
        assert!(decode(b"\xff\xfeT\0o").unwrap_err().contains("cut off"));
    }
}
