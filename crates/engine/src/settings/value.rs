//! The values that settings hold.

use crate::number::exact;
use crate::words::counted;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// The contents of a file that a setting names: its names or rows. Empty means no file.
pub type Lines = Arc<[String]>;

/// So many animals, or a share of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Count(u32),
    Percent(f64),
}

impl Amount {
    /// The count that it comes to among `cells`. A share rounds down, so that shares which
    /// add up to 100% always fit.
    pub fn of(self, cells: u32) -> u32 {
        match self {
            Self::Count(count) => count,
            // The nudge keeps 29% of 100 from falling to 28 by binary rounding.
            Self::Percent(percent) => (f64::from(cells) * percent / 100.0 + 1e-6) as u32,
        }
    }
}

/// Any setting's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Whole(u32),
    Real(f64),
    Flag(bool),
    Choice(String),
    Amount(Amount),
    Lines(Lines),
}

/// As a user would type it; a file's contents are only summed up.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) | Self::Amount(Amount::Count(number)) => write!(f, "{number}"),
            Self::Real(number) => f.write_str(&exact(*number)),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Choice(word) => f.write_str(word),
            Self::Amount(Amount::Percent(percent)) => write!(f, "{}%", exact(*percent)),
            Self::Lines(lines) if lines.is_empty() => f.write_str("none"),
            Self::Lines(lines) => f.write_str(&counted(lines.len() as u64, "line")),
        }
    }
}

/// A type that a settings field may have.
pub trait Field {
    fn to_value(&self) -> Value;

    /// Takes `value`, if it is of this type.
    fn store(&mut self, value: Value);
}

macro_rules! fields {
    ($($type:ty => $variant:ident),+) => {$(
        impl Field for $type {
            #[inline]
            fn to_value(&self) -> Value {
                Value::$variant(self.clone())
            }

            #[inline]
            fn store(&mut self, value: Value) {
                if let Value::$variant(inner) = value {
                    *self = inner;
                }
            }
        }
    )+};
}

fields!(u32 => Whole, f64 => Real, bool => Flag, Amount => Amount, Lines => Lines);
