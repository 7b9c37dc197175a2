//! The small bounded numbers that describe teams. Each is checked even when read from a save.

use engine::{Generator, Refusal, number};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;

macro_rules! bounded {
    ($(#[$meta:meta])* $name:ident, $what:literal, $least:literal..=$most:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(try_from = "u8")]
        pub struct $name(u8);

        impl $name {
            /// The nearest value that is allowed.
            pub const fn clamped(number: u8) -> Self {
                Self(if number > $most { $most } else if number <= $least { $least } else { number })
            }

            pub const fn get(self) -> u8 {
                self.0
            }

            pub(super) fn drawn(range: RangeInclusive<u32>, generator: &mut Generator) -> Self {
                Self::clamped(generator.whole(range) as u8)
            }
        }

        impl TryFrom<u8> for $name {
            type Error = Refusal;

            fn try_from(number: u8) -> Result<Self, Refusal> {
                let refusal = || Refusal::not_allowed($what, number, number::describe_whole(&($least..=$most)));
                ($least..=$most).contains(&number).then_some(Self(number)).ok_or_else(refusal)
            }
        }
    };
}

bounded! {
    /// A skill, a team's quality or a referee's strictness.
    Rating, "a rating", 1..=5
}

bounded! {
    /// How hurt a team is. It is taken off its performance.
    Injury, "injury", 0..=9
}

bounded! {
    /// A team's hidden multiplier for the chosen factor, in hundredths.
    Weight, "a weight", 50..=150
}

impl Rating {
    pub const AVERAGE: Self = Self(3);

    /// Reads a typed rating; `key` names the field in a refusal.
    pub fn parse(key: &str, text: &str) -> Result<Self, Refusal> {
        number::whole(key, text, 1..=5).map(|number| Self(number as u8))
    }

    pub fn value(self) -> f64 {
        f64::from(self.0)
    }

    /// How far it is above average, from -2 to 2.
    pub fn lead(self) -> f64 {
        self.value() - Self::AVERAGE.value()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Injury {
    pub fn after_knock(self) -> Self {
        Self::clamped(self.0 + 1)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0)
    }
}

impl Weight {
    pub const NONE: Self = Self(100);

    pub fn value(self) -> f64 {
        f64::from(self.get()) / 100.0
    }
}
