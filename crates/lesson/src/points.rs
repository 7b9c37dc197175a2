//! What an answer is worth.

use engine::Refusal;
use engine::number::real;
use engine::words::quoted;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// In hundredths, so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Points(u32);

impl Points {
    pub const ZERO: Self = Self(0);
    /// For one question.
    const MOST: f64 = 1000.0;

    pub const fn whole(points: u16) -> Self {
        Self(points as u32 * 100)
    }
}

impl std::ops::Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl std::iter::Sum for Points {
    fn sum<All: Iterator<Item = Self>>(all: All) -> Self {
        all.fold(Self::ZERO, std::ops::Add::add)
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.0) / 100.0
    }
}

impl TryFrom<f64> for Points {
    type Error = Refusal;

    fn try_from(number: f64) -> Result<Self, Refusal> {
        let hundredths = (number * 100.0).round();
        if (0.0..=Self::MOST).contains(&number) && (hundredths - number * 100.0).abs() < 1e-6 {
            return Ok(Self(hundredths as u32));
        }
        let allowed = format!("a number from 0 to {}, with two decimals at most", Self::MOST);
        Err(Refusal::not_allowed("points", quoted(&number.to_string()), allowed))
    }
}

impl FromStr for Points {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        real("points", text)?.try_into()
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_add_up_exactly_and_odd_ones_are_refused() {
        let sum: Points = ["0.1", "0,2", "2"].iter().map(|text| text.parse().unwrap()).sum();
        assert_eq!(sum.to_string(), "2.3");
        assert!(["-1", "0.125", "1e9", "nan", "two"].iter().all(|text| text.parse::<Points>().is_err()));
    }
}
