//! Maps: rows of characters, one a cell.

use crate::words::{listed, quoted};
use std::sync::Arc;
use tables::{File, FileError, Warnings, text};

/// The contents of a file that a setting names: its names or rows. Empty means no file.
pub type Lines = Arc<[String]>;

/// For a map whose symbols the user chooses.
pub const ANY_SYMBOL: &str =
    r##"!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;

/// Room for the largest world, with its line ends.
const MOST_BYTES: u64 = 257 << 20;
const MOST_ROWS: usize = 16_384;

/// Reads rows of the characters in `alphabet`.
pub fn read(file: &dyn File, alphabet: &str, warnings: &mut Warnings) -> Result<Lines, FileError> {
    parse(&text::read_up_to(file, MOST_BYTES, warnings)?, &file.name(), alphabet)
}

/// As [`read`], for text that has been decoded; `file` is for messages.
pub fn parse(text: &str, file: &str, alphabet: &str) -> Result<Lines, FileError> {
    if text::lines(text).nth(MOST_ROWS).is_some() {
        return Err(FileError::content(file, format!("has more than {MOST_ROWS} rows, which no world has")));
    }
    let (lines, rows): (Vec<usize>, Vec<String>) =
        text::lines(text).map(|(line, row)| (line, row.to_owned())).unzip();
    let at_line =
        |fault: MapFault| FileError::at_line(file, lines[fault.row], format!("This row {}.", fault.clause));
    check(&rows, alphabet).map_err(at_line)?;
    Ok(rows.into())
}

/// The rows, cut off or filled out with `.` at the right and the bottom. No rows stay none.
pub fn resized(rows: &[String], [width, height]: [u32; 2]) -> Lines {
    let rows = rows.iter().map(String::as_str).chain(std::iter::repeat("").take_while(|_| !rows.is_empty()));
    let fitted = |row: &str| row.chars().chain(std::iter::repeat('.')).take(width as usize).collect();
    rows.take(height as usize).map(fitted).collect()
}

/// What is wrong with a map, and in which row, counted from 0.
#[derive(Debug, PartialEq, Eq)]
pub struct MapFault {
    pub row: usize,
    /// A clause that follows "line 3" or "row 3".
    pub clause: String,
}

/// Checks that all rows are as long as the first and use only `alphabet`, which is ASCII.
pub fn check(rows: &[String], alphabet: &str) -> Result<(), MapFault> {
    let width = rows.first().map_or(0, String::len);
    let mut allowed = [false; 256];
    alphabet.bytes().for_each(|byte| allowed[usize::from(byte)] = true);
    for (row, text) in rows.iter().enumerate() {
        if let Some(column) = text.bytes().position(|byte| !allowed[usize::from(byte)]) {
            let stray = quoted(&text[column..].chars().take(1).collect::<String>());
            let known = match alphabet == ANY_SYMBOL {
                true => "the symbols of its grounds".to_owned(),
                false => listed(&alphabet.chars().map(|c| format!("\"{c}\"")).collect::<Vec<_>>(), "and"),
            };
            let clause = format!("has {stray} in column {}, but this map may hold only {known}", column + 1);
            return Err(MapFault { row, clause });
        }
        if text.len() != width {
            let clause = format!("has {} cells, but the first row has {width}", text.len());
            return Err(MapFault { row, clause });
        }
    }
    Ok(())
}
