//! Seeds, and the portable generator that a world draws from.

use super::Refusal;
use super::words::quoted;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

/// The number from which all the chance in a run follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// Seeds that we draw stay below this, so that a spreadsheet keeps every digit.
    pub const DRAWN_BELOW: u64 = 1_000_000_000;
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let allowed = format!("a whole number from 0 to {}", u64::MAX);
        let refusal = |_| Refusal::not_allowed("seed", quoted(text.trim()), allowed);
        text.trim().parse().map(Self).map_err(refusal)
    }
}

/// xoshiro256++, seeded through SplitMix64.
///
/// The mappings from bits to values are spelled out here because `rand` may change its own
/// between versions, and that would stop saved runs from replaying.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    pub fn new(seed: Seed) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.0))
    }

    /// False for the all-zero state, which only a doctored save can hold and which never changes.
    pub fn is_sound(&self) -> bool {
        let mut next = self.clone();
        next.bits();
        next != *self
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number below `bound`, uniform to within 2^-32; 0 when `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }

    /// An index into something of length `len`.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        ((u128::from(self.bits()) * len as u128) >> 64) as usize
    }

    #[inline]
    pub fn whole(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// A number from 0 up to, but never, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    #[inline]
    pub fn real(&mut self, range: Range<f64>) -> f64 {
        range.start + self.unit() * (range.end - range.start)
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Fisher-Yates.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_the_published_xoshiro256_plus_plus() {
        // SplitMix64 from 0 gives these four words; the first output follows from the first and last.
        let (first, last) = (0xe220_a839_7b1d_cdaf_u64, 0xf88b_b8a8_724c_81ec_u64);
        let expected = first.wrapping_add(last).rotate_left(23).wrapping_add(first);
        assert_eq!(Generator::new(Seed(0)).bits(), expected);
    }

    #[test]
    fn whole_numbers_cover_their_range_evenly() {
        let mut generator = Generator::new(Seed(1));
        let mut seen = [0_u32; 4];
        for _ in 0..4000 {
            seen[generator.whole(3..=6) as usize - 3] += 1;
        }
        assert!(seen.iter().all(|count| count.abs_diff(1000) < 110), "{seen:?}");
    }
}
