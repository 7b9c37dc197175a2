//! Places and displacements in three dimensions.

use engine::Refusal;
use engine::number::{exact, rounded};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Neg, Sub};

/// No coordinate may be further from 0 than this.
const FURTHEST: f64 = 1e6;

/// A place: x grows to the right of the origin, y downwards, and z is height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// The way from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offset {
    pub dx: f64,
    pub dy: f64,
    pub dz: f64,
}

impl Position {
    /// The position itself if an animal may be there, with any -0 made 0 so that equal
    /// heights sort as equal.
    pub fn checked(self) -> Result<Self, Refusal> {
        for (key, value) in [("x", self.x), ("y", self.y), ("z", self.z)] {
            if !(-FURTHEST..=FURTHEST).contains(&value) {
                let sentence = format!("{key} would be {}, but must stay within ±1,000,000.", exact(value));
                return Err(Refusal::about(key, sentence));
            }
        }
        Ok(self + Offset::default())
    }

    pub fn distance_from_origin(self) -> f64 {
        (self - Self::default()).length()
    }
}

impl Offset {
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    pub fn length_squared(self) -> f64 {
        self.dx * self.dx + self.dy * self.dy + self.dz * self.dz
    }

    /// The same direction, but no longer than `length`.
    pub fn at_most(self, length: f64) -> Self {
        // Most ways are well short, and need no root to show it.
        if self.length_squared() < 0.99 * length * length {
            return self;
        }
        let share = length / self.length();
        if share < 1.0 {
            Self { dx: self.dx * share, dy: self.dy * share, dz: self.dz * share }
        } else {
            self
        }
    }
}

impl Add<Offset> for Position {
    type Output = Self;

    fn add(self, by: Offset) -> Self {
        Self { x: self.x + by.dx, y: self.y + by.dy, z: self.z + by.dz }
    }
}

impl Sub for Position {
    type Output = Offset;

    fn sub(self, from: Self) -> Offset {
        Offset { dx: self.x - from.x, dy: self.y - from.y, dz: self.z - from.z }
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self { dx: -self.dx, dy: -self.dy, dz: -self.dz }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", coordinate(self.x), coordinate(self.y), rounded(self.z, 2))
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", rounded(self.dx, 2), rounded(self.dy, 2), rounded(self.dz, 2))
    }
}

/// An x or a y to two decimals, or to as many more as keep it on its own side of a cell's border.
pub fn coordinate(value: f64) -> String {
    // Every cell size is a multiple of this.
    const BORDERS: f64 = 5.0;
    let is_true =
        |text: &String| text.parse().is_ok_and(|shown: f64| shown <= value || shown % BORDERS != 0.0);
    (2..=6).map(|places| rounded(value, places)).find(is_true).unwrap_or_else(|| exact(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_never_prints_as_one_in_another_cell() {
        let shown = [99.999, 100.0, 100.001, 4.999_96, 3.999, 12.345_6, -1e-17, -0.001].map(coordinate);
        assert_eq!(shown, ["99.999", "100", "100", "4.99996", "4", "12.35", "-1e-17", "-0.001"]);
        assert_eq!(Position { x: 99.999, y: 9.998, z: 9.999 }.to_string(), "(99.999, 9.998, 10)");
    }
}
