//! What one cell of a table of counts holds, and what a heading says.

use crate::figures::{Figure, is_missing};
use crate::table::{TableRow, is_sum};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    Number(Figure),
    /// A day, counted from a fixed one.
    Date(i32),
    Text,
}

impl Cell {
    pub fn parse(cell: &str) -> Self {
        match Figure::parse(cell) {
            Some(figure) => Self::Number(figure),
            None if is_missing(cell) => Self::Missing,
            None => day(cell).map_or(Self::Text, Self::Date),
        }
    }

    /// Its place in order, if it has one.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Number(figure) => Some(figure.value),
            Self::Date(day) => Some(day.into()),
            Self::Missing | Self::Text => None,
        }
    }
}

/// The day of a date such as `2024-03-01`, the one form that every country reads alike.
fn day(cell: &str) -> Option<i32> {
    let parts: Vec<u16> = cell.split(['-', '/']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] = parts[..] else { return None };
    // Years that start in March have their leap day last.
    let first_of = |month: i32| {
        let (year, month) = (i32::from(year) + (month - 3).div_euclid(12), (month - 3).rem_euclid(12));
        year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5
    };
    Some(first_of(month.into()) + i32::from(day) - 1).filter(|&day| day < first_of(i32::from(month) + 1))
}

/// Whether a heading is such as "Year", "time (days)" or "t".
pub fn is_time(heading: &str) -> bool {
    const TIMES: [&str; 10] =
        ["year", "month", "week", "day", "hour", "minute", "time", "step", "tick", "generation"];
    let heading = heading.to_lowercase();
    let first = heading.split(|character: char| !character.is_alphanumeric()).find(|word| !word.is_empty());
    let is_t = heading.split(['(', '[', '/']).next().is_some_and(|name| name.trim_matches(['#', ' ']) == "t");
    is_t || first.is_some_and(|word| TIMES.contains(&word.strip_suffix('s').unwrap_or(word)))
}

/// Whether a row is a comment, a sum, a line of units or a footnote.
pub fn is_remark(row: &TableRow) -> bool {
    let first = row.filled().next().unwrap_or_default();
    first.starts_with("# ") || is_sum(first) || row.filled().all(|cell| Cell::parse(cell).value().is_none())
}
