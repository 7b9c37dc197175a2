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
        write!(f, "({}, {}, {})", rounded(self.x, 2), rounded(self.y, 2), rounded(self.z, 2))
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (Position::default() + *self).fmt(f)
    }
}
