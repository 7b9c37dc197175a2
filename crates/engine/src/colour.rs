//! Colours, for worlds to describe their series with and for pictures.

use serde::{Deserialize, Serialize};

/// An opaque sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// As SVG writes it: `#a4f08c`.
impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

impl Rgb {
    /// Reads `#a4f08c`, or `#af8` for `#aaff88`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?.chars().map(|digit| digit.to_digit(16).map(|digit| digit as u8));
        match digits.collect::<Option<Vec<u8>>>()?[..] {
            [r, g, b] => Some(Self(17 * r, 17 * g, 17 * b)),
            [r, r2, g, g2, b, b2] => Some(Self(16 * r + r2, 16 * g + g2, 16 * b + b2)),
            _ => None,
        }
    }

    /// How light it is in grey, from 0 to 1.
    pub fn lightness(self) -> f32 {
        (0.299 * f32::from(self.0) + 0.587 * f32::from(self.1) + 0.114 * f32::from(self.2)) / 255.0
    }

    /// How different two colours look, from 0 to 1 for black and white. The eye sees green best.
    pub fn distance(self, other: Self) -> f32 {
        let square = |one: u8, other: u8| f32::from(one.abs_diff(other)).powi(2);
        let sum =
            3.0 * square(self.0, other.0) + 4.0 * square(self.1, other.1) + 2.0 * square(self.2, other.2);
        sum.sqrt() / (3.0 * 255.0)
    }

    /// This colour with `share` (0 to 1) of `other` stirred in.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}
