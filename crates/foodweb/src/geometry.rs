//! Places and headings in whole numbers, the same on every machine.

use crate::lanes::{Ints, Reals, Spots, real, rounded};
use crate::traits::MILLION;
use fearless_simd::prelude::*;
use std::f64::consts::TAU;
use std::sync::LazyLock;

/// A coordinate has so many bits below the whole cells.
pub(crate) const FINE: u32 = 16;
pub(crate) const CELL: i32 = 1 << FINE;

const DIRECTIONS: usize = 1024;
/// The headings that share a direction.
const SECTOR: i32 = (65_536 / DIRECTIONS) as i32;
/// A cosine or a sine of 1 in the table is 2 to this power.
const TABLE_SHIFT: u32 = 14;

/// A place, or the way from one to another. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub fn centre_of(column: i32, row: i32) -> Self {
        Self { x: column * CELL + CELL / 2, y: row * CELL + CELL / 2 }
    }

    #[inline(always)]
    pub fn column(self) -> i32 {
        self.x >> FINE
    }

    #[inline(always)]
    pub fn row(self) -> i32 {
        self.y >> FINE
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32 {
        self.x as f32 * self.x as f32 + self.y as f32 * self.y as f32
    }

    pub fn in_cells(self) -> [f32; 2] {
        [self.x, self.y].map(|fine| fine as f32 / CELL as f32)
    }
}

impl std::ops::Add for Spot {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl std::ops::Sub for Spot {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A distance in cells, as a coordinate.
pub(crate) fn length(cells: f64) -> i32 {
    (cells * f64::from(CELL)).round() as i32
}

/// Lengths in millionths of a cell, as coordinates.
#[inline(always)]
pub(crate) fn fine<S: Simd>(millionths: Ints<S>) -> Ints<S> {
    rounded(real(millionths) * (CELL as f32 / MILLION as f32))
}

/// 65,536ths of a turn, clockwise from the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading(pub u16);

impl Heading {
    pub fn radians(self) -> f32 {
        f32::from(self.0) * (std::f32::consts::TAU / 65_536.0)
    }
}

/// The cosine of each direction, and above it the sine. They come from `libm` because each platform's own
/// trigonometry rounds in its own way.
pub(crate) struct Compass([i32; DIRECTIONS]);

pub(crate) static COMPASS: LazyLock<Compass> = LazyLock::new(|| {
    Compass(std::array::from_fn(|index| {
        let (sin, cos) = libm::sincos(index as f64 * TAU / DIRECTIONS as f64);
        let [cos, sin] = [cos, sin].map(|part| (part * f64::from(1 << TABLE_SHIFT)).round() as i32);
        cos & 0xffff | sin << 16
    }))
});

impl Compass {
    /// The way that leads so far along a heading.
    #[inline(always)]
    pub fn way(&self, heading: Heading, length: i32) -> Spot {
        let both = self.0[((i32::from(heading.0) + SECTOR / 2) / SECTOR) as usize % DIRECTIONS];
        let part = |unit: i32| ((i64::from(unit) * i64::from(length)) >> TABLE_SHIFT) as i32;
        Spot { x: part(both << 16 >> 16), y: part(both >> 16) }
    }

    /// The same for eight, of whose headings only the low 16 bits count.
    #[inline(always)]
    pub fn ways<S: Simd>(&self, simd: S, headings: Ints<S>, lengths: Ints<S>) -> Spots<S> {
        let index = ((headings + SECTOR / 2) >> SECTOR.ilog2()).to_array();
        let both = Ints::from_fn(
            simd,
            #[inline(always)]
            |lane| self.0[index[lane] as usize % DIRECTIONS],
        );
        Spots { x: both << 16 >> 16, y: both >> 16 }.scaled(real(lengths) * (1.0 / (1 << TABLE_SHIFT) as f32))
    }
}

/// The heading of each way, in the low 16 bits.
#[inline(always)]
pub(crate) fn headings<S: Simd>(ways: Spots<S>) -> Ints<S> {
    let (across, down) = (ways.x.abs(), ways.y.abs());
    let slope = real(across.min(down)) / real(across.max(down).max(1));
    // An odd polynomial that is within 0.0001 of the arc tangent, for slopes from 0 to 1.
    let square: Reals<S> = slope * slope;
    let radians =
        slope * (((square * -0.038_986_5 + 0.146_264_5) * square - 0.321_175) * square + 0.999_213_8);
    let angle = rounded(radians * (65_536.0 / TAU) as f32);
    let angle = down.simd_gt(across).select(-angle + (1 << 14), angle);
    let angle = ways.x.simd_lt(0).select(-angle + (1 << 15), angle);
    ways.y.simd_lt(0).select(-angle, angle)
}
