//! The values that settings hold.

use super::Curve;
use crate::Rgb;
use crate::map::Lines;
use crate::number::exact;
use crate::words::counted;
use serde::{Deserialize, Serialize};
use std::fmt;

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

/// A chance or a share, from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percent(pub f64);

/// The word for a setting that is left to follow from others.
pub const AUTO: &str = "auto";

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
    Names(Vec<String>),
    Curve(Curve),
}

impl Value {
    /// The number that it is, if any. A share is in percent.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) | Self::Amount(Amount::Count(number)) => Some(number.into()),
            Self::Real(number) | Self::Amount(Amount::Percent(number)) => Some(number),
            _ => None,
        }
    }
}

/// Reads names with commas between them. One that is in quotes may have commas of its own.
pub(crate) fn split_names(text: &str) -> Vec<String> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Vec::new();
    }
    let mut reader = csv::ReaderBuilder::new();
    let spaceless = text.replace(", \"", ",\"");
    let mut reader = reader.has_headers(false).trim(csv::Trim::All).from_reader(spaceless.as_bytes());
    reader.records().flatten().flat_map(|record| Vec::from_iter(record.iter().map(str::to_owned))).collect()
}

/// A name as [`split_names`] reads it.
fn listed_name(name: &str) -> String {
    let needs_quotes = name.contains(',') || name.starts_with('"') || name.eq_ignore_ascii_case("none");
    if needs_quotes { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.to_owned() }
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
            Self::Names(names) if names.is_empty() => f.write_str("none"),
            Self::Names(names) => {
                f.write_str(&Vec::from_iter(names.iter().map(|name| listed_name(name))).join(", "))
            }
            Self::Curve(curve) => curve.fmt(f),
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

fields!(u32 => Whole, f64 => Real, bool => Flag, Amount => Amount, Lines => Lines, String => Choice, Vec<String> => Names);

impl Field for Percent {
    fn to_value(&self) -> Value {
        Value::Amount(Amount::Percent(self.0))
    }

    fn store(&mut self, value: Value) {
        if let Value::Amount(Amount::Percent(percent)) = value {
            self.0 = percent;
        }
    }
}

impl Field for Rgb {
    fn to_value(&self) -> Value {
        Value::Choice(self.to_string())
    }

    fn store(&mut self, value: Value) {
        *self = Self::parse(&value.to_string()).unwrap_or(*self);
    }
}

/// None is [`AUTO`].
impl<T: Field + Default> Field for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or_else(|| Value::Choice(AUTO.to_owned()), T::to_value)
    }

    fn store(&mut self, value: Value) {
        match value {
            Value::Choice(word) if word == AUTO => *self = None,
            value => self.get_or_insert_default().store(value),
        }
    }
}
