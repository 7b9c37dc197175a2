//! What one cell of a table of counts holds.

use super::time::Stamp;
use crate::figures::{CellNumber, is_missing};
use crate::table::{TableRow, is_sum};

/// A cell, by its form alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    Number(CellNumber),
    /// A date, a time of day or a length of time.
    Time(Stamp),
    Text,
}

impl Cell {
    pub fn parse(cell: &str) -> Self {
        match CellNumber::parse(cell.strip_suffix('%').map_or(cell, str::trim_end)) {
            Some(figure) => Self::Number(figure),
            None if is_missing(cell) => Self::Missing,
            None => Stamp::parse(cell).map_or(Self::Text, Self::Time),
        }
    }

    /// As [`Self::parse`], where a number may repeat the unit that its `heading` ends in: `12 g` under `Mass (g)`.
    pub fn under(heading: &str, cell: &str) -> Self {
        let without_unit = || {
            let unit = heading.trim_end_matches([')', ']']).rsplit(['(', '[', '_', ' ']).next()?;
            CellNumber::parse(cell.strip_suffix(unit).filter(|_| unit.len() < heading.len())?.trim_end())
        };
        match Self::parse(cell) {
            Self::Text => without_unit().map_or(Self::Text, Self::Number),
            cell => cell,
        }
    }

    /// Whether it is a number or a time.
    pub fn has_value(self) -> bool {
        matches!(self, Self::Number(_) | Self::Time(_))
    }
}

/// Whether a row is a comment, a sum, a line of units or a footnote.
pub fn is_remark(row: &TableRow) -> bool {
    let first = row.filled().next().unwrap_or_default();
    first.starts_with("# ") || is_sum(first) || !row.filled().any(|cell| Cell::parse(cell).has_value())
}
