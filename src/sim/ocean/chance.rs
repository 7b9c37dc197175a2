//! All the chance in a step: who goes when, and each animal's choice of neighbour.
//!
//! Saved runs replay only while every bit of this stays as it is.

use crate::sim::core::Generator;
use fearless_simd::prelude::*;

/// How many random bits decide a choice. One of three is then fair to 1 part in 8,192, and one
/// of two or four exactly.
pub(super) const CHOICE_BITS: u32 = 14;

/// The 32-bit golden ratio, which spreads successive counters far apart.
const STRIDE: u32 = 0x9e37_79b9;
/// The multipliers of Chris Wellons's `lowbias32` hash.
const MULTIPLIERS: [u32; 2] = [0x7feb_352d, 0x846c_a68b];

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

    /// The order of a row's column classes: the first `3 + width % 3` of these.
    ///
    /// Classes 0, 1 and 2 are the columns by x mod 3. Where 3 does not divide the width, the one
    /// or two columns left over at the right are classes 3 and 4.
    #[inline(always)]
    pub fn classes(&self, y: usize, width: usize) -> [u8; 5] {
        let mut classes = [0, 1, 2, 3, 4];
        let mut bits = self.word(2 * y);
        for last in (1..3 + width % 3).rev() {
            let product = u128::from(bits) * (last as u128 + 1);
            classes.swap(last, (product >> 64) as usize);
            bits = product as u64;
        }
        classes
    }

    /// The random numbers of one class in one row.
    #[inline(always)]
    pub fn dice(&self, y: usize, class: u8) -> Dice {
        let word = self.word(2 * y + 1);
        // No class has 8,192 cells, so the classes use separate stretches of the row's counter.
        let skipped = (u32::from(class) << 12).wrapping_mul(STRIDE);
        Dice { counter: (word as u32).wrapping_add(skipped), key: (word >> 32) as u32 }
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

/// A keyed hash of a counter. Each 32-bit result serves two successive cells of a class.
#[derive(Clone, Copy)]
pub(super) struct Dice {
    counter: u32,
    key: u32,
}

impl Dice {
    /// The rolls of the class's cells from the left, a vector at a time.
    #[inline(always)]
    pub fn rolls<S: Simd>(self, simd: S) -> Rolls<S> {
        const LANES: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let lanes = S::u32s::from_slice(simd, &LANES[..S::u32s::LEN]);
        Rolls { counters: lanes * STRIDE + self.counter, key: S::u32s::splat(simd, self.key) }
    }

    /// The roll of the class's cell number `index`: what [`Rolls`] works out in bulk.
    #[cfg(test)]
    pub fn roll(self, index: usize) -> u16 {
        let mut z = self.counter.wrapping_add((index as u32 / 2).wrapping_mul(STRIDE));
        z = (z ^ (z >> 16)).wrapping_mul(MULTIPLIERS[0]);
        z = (z ^ (z >> 15) ^ self.key).wrapping_mul(MULTIPLIERS[1]);
        z ^= z >> 16;
        (z >> (index % 2 * 16)) as u16 >> (16 - CHOICE_BITS)
    }
}

/// An endless supply of numbers below 2^[`CHOICE_BITS`].
pub(super) struct Rolls<S: Simd> {
    counters: S::u32s,
    key: S::u32s,
}

impl<S: Simd> Rolls<S> {
    #[inline(always)]
    pub fn next_vector(&mut self) -> S::u16s {
        let mut z = self.counters;
        self.counters += STRIDE.wrapping_mul(S::u32s::LEN as u32);
        z = (z ^ (z >> 16)) * MULTIPLIERS[0];
        z = (z ^ (z >> 15) ^ self.key) * MULTIPLIERS[1];
        z ^= z >> 16;
        z.bitcast::<S::u16s>() >> (16 - CHOICE_BITS)
    }
}
