//! Map files.

use super::{FileError, text};
use crate::sim::core::map;
use crate::sim::core::settings::Lines;
use std::path::Path;

/// Room for the largest ocean, with its line ends.
const MOST_BYTES: u64 = 257 << 20;

/// Reads rows of the characters in `alphabet`.
pub fn read(path: &Path, alphabet: &str) -> Result<Lines, FileError> {
    parse(&text::read_up_to(path, MOST_BYTES)?, path, alphabet)
}

pub fn parse(text: &str, path: &Path, alphabet: &str) -> Result<Lines, FileError> {
    const MOST_ROWS: usize = 16_384;
    if text::lines(text).nth(MOST_ROWS).is_some() {
        return Err(FileError::content(path, format!("has more than {MOST_ROWS} rows, which no world has")));
    }
    let (lines, rows): (Vec<usize>, Vec<String>) =
        text::lines(text).map(|(line, row)| (line, row.to_owned())).unzip();
    let at_line = |fault: map::MapFault| {
        FileError::at_line(path, lines[fault.row], format!("This row {}.", fault.clause))
    };
    map::check(&rows, alphabet).map_err(at_line)?;
    Ok(rows.into())
}
