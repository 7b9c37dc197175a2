//! Places and headings in whole numbers, the same on every machine.

use crate::animal::MILLION;
use std::f64::consts::TAU;
use std::sync::LazyLock;

/// A coordinate has so many bits below the whole cells.
pub(crate) const FINE: u32 = 16;
pub(crate) const CELL: i32 = 1 << FINE;

const DIRECTIONS: usize = 1024;
const SLOPES: usize = 512;
/// The extra bits of precision in the table of directions.
const TABLE_SHIFT: u32 = 30;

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
    pub fn length_squared(self) -> u64 {
        (i64::from(self.x).pow(2) + i64::from(self.y).pow(2)) as u64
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

/// A length in millionths of a cell, as a coordinate.
#[inline(always)]
pub(crate) fn fine(millionths: u32) -> i32 {
    ((u64::from(millionths) << FINE) / u64::from(MILLION)) as i32
}

/// 65,536ths of a turn, clockwise from the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading(pub u16);

impl Heading {
    #[inline(always)]
    pub fn turned(self, by: i32) -> Self {
        Self(self.0.wrapping_add(by as u16))
    }

    pub fn reversed(self) -> Self {
        self.turned(1 << 15)
    }

    pub fn radians(self) -> f32 {
        f32::from(self.0) * (std::f32::consts::TAU / 65_536.0)
    }
}

/// Tables of trigonometry, from `libm` because each platform's own rounds in its own way.
pub(crate) struct Compass {
    directions: [[i32; 2]; DIRECTIONS],
    /// The heading for each slope from 0 to 1.
    angles: [u16; SLOPES + 1],
}

pub(crate) static COMPASS: LazyLock<Compass> = LazyLock::new(|| {
    let scale = f64::from(CELL) / f64::from(MILLION) * f64::from(1 << TABLE_SHIFT);
    Compass {
        directions: std::array::from_fn(|index| {
            let (sin, cos) = libm::sincos(index as f64 * TAU / DIRECTIONS as f64);
            [cos, sin].map(|part| (part * scale).round() as i32)
        }),
        angles: std::array::from_fn(|index| {
            (libm::atan(index as f64 / SLOPES as f64) / TAU * 65_536.0).round() as u16
        }),
    }
});

impl Compass {
    /// The way that leads so many millionths of a cell along a heading.
    #[inline(always)]
    pub fn way(&self, heading: Heading, millionths: u32) -> Spot {
        const WIDTH: usize = 65_536 / DIRECTIONS;
        let [cos, sin] = self.directions[(usize::from(heading.0) + WIDTH / 2) / WIDTH % DIRECTIONS];
        let part = |unit: i32| {
            ((i64::from(unit) * i64::from(millionths) + (1 << (TABLE_SHIFT - 1))) >> TABLE_SHIFT) as i32
        };
        Spot { x: part(cos), y: part(sin) }
    }

    /// The heading of a way.
    #[inline(always)]
    pub fn heading(&self, way: Spot) -> Heading {
        let (across, down) = (way.x.abs(), way.y.abs());
        let slope = across.min(down) as f32 / across.max(down).max(1) as f32;
        let angle = i32::from(self.angles[((slope * SLOPES as f32 + 0.5) as i32 as usize).min(SLOPES)]);
        // Each mirrors the angle if the sign is negative, with no branch for the processor to guess at.
        let mirrored = |angle: i32, about: i32, sign: i32| (angle ^ sign >> 31) + ((about + 1) & sign >> 31);
        Heading(mirrored(mirrored(mirrored(angle, 1 << 14, across - down), 1 << 15, way.x), 0, way.y) as u16)
    }
}
