//! Eight animals or cells at a time.
//!
//! Only operations that IEEE 754 defines exactly are used, and none is fused, so that every instruction
//! set gives the same bits.

use crate::geometry::Spot;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

pub(crate) const LANES: usize = 8;

pub(crate) type Ints<S> = i32x8<S>;
pub(crate) type Reals<S> = f32x8<S>;
pub(crate) type Mask<S> = mask32x8<S>;
/// [`Ints`] in memory.
pub(crate) type Eight = [i32; LANES];

#[inline(always)]
pub(crate) fn real<S: Simd>(ints: Ints<S>) -> Reals<S> {
    ints.to_float()
}

/// The nearest whole numbers, which must be within four million of 0.
#[inline(always)]
pub(crate) fn rounded<S: Simd>(reals: Reals<S>) -> Ints<S> {
    // A sum this large has no bits to spare for a fraction.
    const LARGE: f32 = (3 << 22) as f32;
    (reals + LARGE).bitcast::<Ints<S>>() - LARGE.to_bits() as i32
}

/// A shift that brings in zeros.
#[inline(always)]
pub(crate) fn shifted_down<S: Simd>(ints: Ints<S>, bits: u32) -> Ints<S> {
    (ints.cast_unsigned() >> bits).cast_signed()
}

/// Eight places, or ways.
#[derive(Clone, Copy)]
pub(crate) struct Spots<S: Simd> {
    pub x: Ints<S>,
    pub y: Ints<S>,
}

impl<S: Simd> Spots<S> {
    #[inline(always)]
    pub fn load(simd: S, [x, y]: &[Eight; 2]) -> Self {
        Self { x: Ints::load_array_ref(simd, x), y: Ints::load_array_ref(simd, y) }
    }

    #[inline(always)]
    pub fn to_arrays(self) -> [Eight; 2] {
        [self.x.to_array(), self.y.to_array()]
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    /// These where the mask is set, and the others elsewhere.
    #[inline(always)]
    pub fn or_else(self, mask: Mask<S>, other: Self) -> Self {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y) }
    }

    #[inline(always)]
    pub fn scaled(self, by: Reals<S>) -> Self {
        Self { x: rounded(real(self.x) * by), y: rounded(real(self.y) * by) }
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<S> {
        (self.x | self.y).simd_eq(0)
    }

    /// As [`Spot::length_squared`], to the last bit.
    #[inline(always)]
    pub fn length_squared(self) -> Reals<S> {
        real(self.x) * real(self.x) + real(self.y) * real(self.y)
    }
}

#[inline(always)]
pub(crate) fn spot_in([x, y]: &[Eight; 2], lane: usize) -> Spot {
    Spot { x: x[lane], y: y[lane] }
}

/// A bit for each place in a list. Chance sets most of them, so a test of each animal in turn would have the
/// processor guessing wrong all the time; a loop over the bits that are set does not.
#[derive(Default)]
pub(crate) struct Marks {
    words: Vec<[u8; 8]>,
    places: usize,
}

impl Marks {
    /// A byte for each eight of so many places, to be overwritten. Bits beyond the last place are ignored.
    #[inline(always)]
    pub fn open(&mut self, places: usize) -> &mut [u8] {
        self.places = places;
        if self.words.len() < places.div_ceil(64) {
            self.words.resize(places.div_ceil(64), [0; 8]);
        }
        &mut self.words.as_flattened_mut()[..places.div_ceil(LANES)]
    }

    /// Marks those of the first so many `indices` that pass a test.
    #[inline(always)]
    pub fn test(&mut self, indices: &[Eight], places: usize, passes: impl Fn(usize) -> bool) -> &Self {
        for (mark, eight) in self.open(places).iter_mut().zip(indices) {
            let bit = |lane: usize| u8::from(passes(eight[lane] as u32 as usize));
            let pair = |lane: usize| bit(lane) + 2 * bit(lane + 1);
            *mark = pair(0) + 4 * pair(2) + 16 * (pair(4) + 4 * pair(6));
        }
        self
    }

    #[inline(always)]
    pub fn has(&self, place: usize) -> bool {
        self.words.as_flattened()[place / LANES] >> (place % LANES) & 1 == 1
    }

    /// Follows a list in which the last has been put in the place of this one.
    #[inline(always)]
    pub fn swap_remove(&mut self, place: usize) {
        self.places -= 1;
        let (bit, last) = (place % LANES, u8::from(self.has(self.places)));
        let byte = &mut self.words.as_flattened_mut()[place / LANES];
        *byte = *byte & !(1 << bit) | last << bit;
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        let Some((last, others)) = self.words[..self.places.div_ceil(64)].split_last() else { return 0 };
        let in_others: u32 = others.iter().map(|word| u64::from_le_bytes(*word).count_ones()).sum();
        in_others + (u64::from_le_bytes(*last) << (self.places.wrapping_neg() % 64)).count_ones()
    }

    /// Visits the marked places from the last to the first, so that each may be swapped out of its list.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        let mut wanted = u64::MAX >> (self.places.wrapping_neg() % 64);
        for (number, word) in self.words[..self.places.div_ceil(64)].iter().enumerate().rev() {
            let mut left = u64::from_le_bytes(*word) & std::mem::replace(&mut wanted, u64::MAX);
            while let Some(last) = left.checked_ilog2() {
                left ^= 1 << last;
                visit(64 * number + last as usize);
            }
        }
    }
}
