//! The sums that the fast step does for eight at a time, for one.

use crate::chance::{Key, Odds};
use crate::geometry::{self, COMPASS, Heading, Spot};
use crate::lanes::{Ints, Spots, spot_in};
use engine::settings::Percent;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// 32 bits for an animal or a cell.
pub fn draw(key: Key, who: u32) -> u32 {
    dispatch!(Level::baseline(), simd => key.draws(Ints::splat(simd, who as i32)).to_array()[0] as u32)
}

pub fn happens(chance: Percent, key: Key, who: u32) -> bool {
    (draw(key, who) >> 1) as i32 <= Odds::new(chance).0
}

pub fn rounded(real: f32) -> i32 {
    real.round_ties_even() as i32
}

/// A length in millionths of a cell, as a coordinate.
pub fn fine(millionths: u32) -> i32 {
    dispatch!(Level::baseline(), simd => geometry::fine(Ints::splat(simd, millionths as i32)).to_array()[0])
}

pub fn way(heading: Heading, length: i32) -> Spot {
    dispatch!(Level::baseline(), simd => {
        let ways = COMPASS.ways(simd, Ints::splat(simd, heading.0.into()), Ints::splat(simd, length));
        spot_in(&ways.to_arrays(), 0)
    })
}

pub fn heading_of(Spot { x, y }: Spot) -> Heading {
    dispatch!(Level::baseline(), simd => {
        Heading(geometry::headings(Spots { x: Ints::splat(simd, x), y: Ints::splat(simd, y) }).to_array()[0] as u16)
    })
}
