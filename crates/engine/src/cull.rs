//! Culls: a share of a population, of which only a whole number can go.

use crate::Refusal;
use crate::number::{exact, real, shown};
use crate::settings::FormerValue;
use serde::{Deserialize, Serialize};
use std::fmt;

crate::choice! {
    /// What becomes of an amount that is too small to count.
    pub enum Rounding {
        Carried = "carried",
        Dropped = "dropped",
    }
}

impl Rounding {
    /// Release 0.2 dropped it.
    pub const FORMER: FormerValue = ("rounding", "dropped");
}

/// The part of a population that a cull takes, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredShare")]
pub struct Share(pub f64);

/// Saves of formats 1 and 2 hold whole numbers.
#[derive(Deserialize)]
#[serde(untagged)]
enum StoredShare {
    Whole(u8),
    Real(f64),
}

impl From<StoredShare> for Share {
    fn from(stored: StoredShare) -> Self {
        match stored {
            StoredShare::Whole(percent) => percent.into(),
            StoredShare::Real(percent) => Self(percent),
        }
    }
}

impl From<u8> for Share {
    fn from(percent: u8) -> Self {
        Self(percent.into())
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&exact(self.0))
    }
}

impl Share {
    /// Reads it with or without its sign.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        real("percent", text.trim_end_matches('%')).map(Self)?.checked()
    }

    pub fn checked(self) -> Result<Self, Refusal> {
        let refusal =
            || Refusal::not_allowed("percent", shown(&self.to_string()), "above 0, and 100 at most");
        Some(self).filter(|share| share.0 > 0.0 && share.0 <= 100.0).ok_or_else(refusal)
    }
}

/// The fraction of an animal that a species' culls have yet to take, or have taken too early. Digests leave it
/// out, so that a run with one cull of a species has the digest that it always had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Remainder(f64);

impl TryFrom<f64> for Remainder {
    type Error = &'static str;

    fn try_from(fraction: f64) -> Result<Self, Self::Error> {
        (fraction.abs() <= 0.5)
            .then_some(Self(fraction))
            .ok_or("a cull has left more than half an animal over")
    }
}

impl Remainder {
    /// How many of those `alive` a cull takes: the nearest whole number to what is due.
    pub fn take(&mut self, share: Share, alive: u32, rounding: Rounding) -> Result<u32, Refusal> {
        let due = f64::from(alive) * share.checked()?.0 / 100.0 + self.0;
        let taken = ((due + 0.5) as u32).min(alive);
        if rounding == Rounding::Carried {
            self.0 = (due - f64::from(taken)).clamp(-0.5, 0.5);
        }
        Ok(taken)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left_after(culls: u32, percent: f64, rounding: Rounding) -> u32 {
        let mut remainder = Remainder::default();
        (0..culls).fold(40, |alive, _| alive - remainder.take(Share(percent), alive, rounding).unwrap())
    }

    #[test]
    fn small_culls_add_up_to_their_compound_share() {
        for (culls, percent) in [(100, 1.0), (1000, 0.1), (40, 1.3), (7, 12.5)] {
            let expected = 40.0 * (1.0_f64 - percent / 100.0).powi(culls as i32);
            let left = left_after(culls, percent, Rounding::Carried);
            assert!((f64::from(left) - expected).abs() < 1.0, "{culls} of {percent}% leave {left}");
        }
        assert_eq!(left_after(100, 1.0, Rounding::Dropped), 40);
    }

    #[test]
    fn a_whole_cull_takes_all_whatever_is_left_over() {
        for fraction in [-0.5, 0.0, 0.5] {
            assert_eq!(Remainder(fraction).take(Share(100.0), 7, Rounding::Carried), Ok(7));
        }
    }

    #[test]
    fn a_share_has_decimals_and_lies_within_a_whole() {
        assert_eq!(["0,5", "12.5%", "100"].map(Share::parse), [0.5, 12.5, 100.0].map(|own| Ok(Share(own))));
        assert!(["0", "-1", "100.1", "nan", "half"].iter().all(|text| Share::parse(text).is_err()));
    }
}
