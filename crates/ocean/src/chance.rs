//! All the chance in a step: who goes when, and each animal's choice of neighbour.
//!
//! Saved runs replay only while every bit of this stays as it is.

use engine::Generator;
use fearless_simd::prelude::*;

/// The 32-bit golden ratio, which spreads successive counters far apart.
const STRIDE: u32 = 0x9e37_79b9;
/// The multipliers of Chris Wellons's `lowbias32` hash.
const MULTIPLIERS: [u32; 2] = [0x7feb_352d, 0x846c_a68b];

/// The three ways to cut the 256 rolls into 85, 85 and 86.
static THIRDS: [[i8; 2]; 3] = [[-43, 42], [-44, 42], [-44, 41]];

/// Every order of five classes. The first 6 move only the first three, and the first 24 only four.
static ORDERS: [[u8; 5]; 120] = {
    let mut orders = [[0, 1, 2, 3, 4]; 120];
    let mut number = 0;
    while number < 120 {
        // The digits of its number, in the factorial base, drive a shuffle.
        let (mut digits, mut place) = (number, 1);
        while place < 5 {
            orders[number].swap(place, place - digits % (place + 1));
            digits /= place + 1;
            place += 1;
        }
        number += 1;
    }
    orders
};

/// The chance in one pass over the ocean. Only this is drawn from the world's generator; the
/// rest follows from it and a cell's place, so neither threads nor vector width can change it.
pub(super) struct Schedule {
    /// Every row, in the order of their turns.
    pub rows: Vec<u16>,
    key: u64,
}

impl Schedule {
    pub fn draw(generator: &mut Generator, height: usize) -> Self {
        let mut rows: Vec<u16> = (0..height as u16).collect();
        generator.shuffle(&mut rows);
        Self { rows, key: generator.bits() }
    }

    #[inline(always)]
    pub fn row(&self, y: usize, width: usize) -> RowChance {
        // Multiplying by n carries a fair choice among n out of the top, and leaves the rest.
        let mut bits = self.word(2 * y);
        let mut below = |bound: usize| {
            let product = u128::from(bits) * bound as u128;
            bits = product as u64;
            (product >> 64) as usize
        };
        let thirds = THIRDS[below(3)];
        let classes = &ORDERS[below([6, 24, 120][width % 3])][..3 + width % 3];
        let dice = self.word(2 * y + 1);
        RowChance { classes, thirds, counter: dice as u32, key: (dice >> 32) as u32 }
    }

    /// Output `index` of SplitMix64 seeded with the key.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        let mut z = self.key.wrapping_add((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }
}

/// The chance in one row. Each cell rolls one byte of a keyed hash of its column.
#[derive(Clone, Copy)]
pub(super) struct RowChance {
    /// The order of the column classes.
    ///
    /// Classes 0, 1 and 2 are the columns by x mod 3. Where 3 does not divide the width, the one
    /// or two columns left over at the right are classes 3 and 4.
    pub classes: &'static [u8],
    /// The highest rolls that take the first and the second of three choices. 256 is 3 × 85 + 1,
    /// so each row draws which choice gets the odd roll, and all three are exactly fair.
    pub thirds: [i8; 2],
    counter: u32,
    key: u32,
}

impl RowChance {
    /// The rolls of every third column, from a place that [`counter_offset`] gives.
    #[inline(always)]
    pub fn rolls<S: Simd>(&self, simd: S, offset: u32) -> Rolls<S> {
        const LANES: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let lanes = S::u32s::from_slice(simd, &LANES[..S::u32s::LEN]);
        Rolls {
            counters: lanes * STRIDE + self.counter.wrapping_add(offset),
            key: S::u32s::splat(simd, self.key),
        }
    }

    /// The roll of one column: what [`Rolls`] works out in bulk.
    #[cfg(test)]
    pub fn roll(&self, x: usize) -> i8 {
        let mut z = self.counter.wrapping_add(counter_offset(x));
        z = (z ^ (z >> 16)).wrapping_mul(MULTIPLIERS[0]);
        z = (z ^ (z >> 15) ^ self.key).wrapping_mul(MULTIPLIERS[1]);
        (z ^ (z >> 16)).to_le_bytes()[x / 3 % 4] as i8
    }
}

/// How far a column's counter is from its row's. Four successive cells of a run share a counter,
/// and each run has a stretch of its own.
#[inline(always)]
pub(super) fn counter_offset(x: usize) -> u32 {
    ((x % 3 * 2048 + x / 3 / 4) as u32).wrapping_mul(STRIDE)
}

/// The rolls along a run, a vector at a time.
pub(super) struct Rolls<S: Simd> {
    counters: S::u32s,
    key: S::u32s,
}

impl<S: Simd> Rolls<S> {
    #[inline(always)]
    pub fn next_vector(&mut self) -> S::i8s {
        let mut z = self.counters;
        self.counters += STRIDE.wrapping_mul(S::u32s::LEN as u32);
        z = (z ^ (z >> 16)) * MULTIPLIERS[0];
        z = (z ^ (z >> 15) ^ self.key) * MULTIPLIERS[1];
        (z ^ (z >> 16)).bitcast()
    }
}
