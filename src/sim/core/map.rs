//! Maps: rows of characters, one a cell.

use super::words::{listed, quoted};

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
            let known = listed(&alphabet.chars().map(|c| format!("\"{c}\"")).collect::<Vec<_>>(), "and");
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
