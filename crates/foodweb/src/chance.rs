//! Draws that depend only on who draws and on a key, so that no order of turns can change them.

use crate::lanes::{Ints, Mask, shifted_down};
use engine::Generator;
use engine::settings::Percent;
use fearless_simd::prelude::*;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// One occasion for drawing, fresh from the world's generator.
#[derive(Clone, Copy)]
pub(crate) struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn new(generator: &mut Generator) -> Self {
        Self(generator.bits())
    }

    /// 64 bits for an animal. IDs are random already, so a light mix will do. No two IDs draw the same.
    #[inline(always)]
    pub fn draw(self, id: u64) -> u64 {
        let mixed = (id ^ self.0).wrapping_mul(GOLDEN);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        mixed ^ mixed >> 32
    }

    /// 32 bits for each of eight animals or cells, by the `lowbias32` hash with half of the key in each round.
    #[inline(always)]
    pub fn draws<S: Simd>(self, who: Ints<S>) -> Ints<S> {
        let bits = who ^ self.0 as i32;
        let bits = (bits ^ shifted_down(bits, 16)) * 0x7feb_352d + (self.0 >> 32) as i32;
        let bits = (bits ^ shifted_down(bits, 15)) * 0x846c_a68b_u32 as i32;
        bits ^ shifted_down(bits, 16)
    }

    /// One of [`Key::draws`].
    pub fn draw_one(self, who: u32) -> u32 {
        let bits = who ^ self.0 as u32;
        let bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d).wrapping_add((self.0 >> 32) as u32);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
        bits ^ bits >> 16
    }

    /// One of any number of other keys.
    #[inline(always)]
    pub fn numbered(self, number: usize) -> Self {
        Self(self.dice(number as u64).bits())
    }

    /// Any number of draws for an animal or a cell.
    #[inline(always)]
    pub fn dice(self, who: u64) -> Dice {
        Dice(self.0.wrapping_add(who.wrapping_mul(0xd134_2543_de82_ef95)))
    }
}

/// A key for each thing that is left to chance in one turn.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub wander: Key,
    /// Which of two things that are equally near is seen.
    pub blur: Key,
    /// Who comes first among rivals.
    pub rank: Key,
    /// Which of its prey a hunter tries for.
    pub choice: Key,
    pub catch: Key,
    pub death: Key,
    pub harvest: Key,
    pub birth: Key,
    /// Whose birth comes first at the limit.
    pub queue: Key,
    pub young: Key,
}

impl Keys {
    #[inline(always)]
    pub fn new(generator: &mut Generator) -> Self {
        let [wander, blur, rank, choice, catch, death, harvest, birth, queue, young] =
            [(); 10].map(|()| Key::new(generator));
        Self { wander, blur, rank, choice, catch, death, harvest, birth, queue, young }
    }
}

/// SplitMix64.
pub(crate) struct Dice(u64);

impl Dice {
    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.bits() >> 32) * bound as u64) >> 32) as usize
    }
}

/// SplitMix64's finishing mix.
#[inline(always)]
pub(crate) fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A chance, as the highest draw of 31 bits that meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Odds(pub i32);

impl Odds {
    pub const NEVER: Self = Self(-1);

    #[inline(always)]
    pub fn new(Percent(percent): Percent) -> Self {
        let draws = percent / 100.0 * f64::from(1_u32 << 31);
        // One below the ceiling, which the baseline instruction set would call a function for.
        Self((draws as i64 - i64::from(draws as i64 as f64 == draws)) as i32)
    }

    #[inline(always)]
    pub fn met_by<S: Simd>(self, draws: Ints<S>) -> Mask<S> {
        shifted_down(draws, 1).simd_le(self.0)
    }

    /// The same, where each has odds of its own.
    #[inline(always)]
    pub fn each_met_by<S: Simd>(odds: Ints<S>, draws: Ints<S>) -> Mask<S> {
        shifted_down(draws, 1).simd_le(odds)
    }

    /// As [`Odds::met_by`], for one.
    pub fn is_met_by(self, draw: u32) -> bool {
        (draw >> 1) as i32 <= self.0
    }

    #[inline(always)]
    pub fn is_possible(self) -> bool {
        self != Self::NEVER
    }
}

/// How many of some independent events happen, when `mean` do on average.
pub(crate) fn poisson(mean: f64, generator: &mut Generator) -> u32 {
    // In parts, since the product of a great many draws would fall to 0.
    const PART: f64 = 256.0;
    let (mut left, mut count) = (mean, 0);
    while left > 0.0 {
        let (floor, mut product) = (libm::exp(-left.min(PART)), generator.unit());
        while product > floor {
            product *= generator.unit();
            count += 1;
        }
        left -= PART;
    }
    count
}

/// The highest draw among the `wanted` lowest, if any are wanted.
pub(crate) fn cut_off(draws: impl Iterator<Item = u64>, wanted: usize) -> Option<u64> {
    let mut draws: Vec<u64> = if wanted > 0 { draws.collect() } else { Vec::new() };
    let last = wanted.min(draws.len()).checked_sub(1)?;
    Some(*draws.select_nth_unstable(last).1)
}

/// The place that a number from 0 to 1 falls in, among some chances. They need not add up to exactly 1.
pub(crate) fn pick(chances: &[f64], unit: f64) -> usize {
    let mut left = unit * chances.iter().sum::<f64>();
    let found = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    found.or(chances.iter().rposition(|&chance| chance > 0.0)).unwrap_or(0)
}

/// How many of the next `wanting` in a queue of `waiting` get some of the `room`, when each has the same chance.
pub(crate) fn admitted(wanting: u64, waiting: u64, room: u32, generator: &mut Generator) -> u32 {
    if u64::from(room) >= waiting || wanting == waiting {
        return wanting.min(room.into()) as u32;
    }
    let queues = (waiting - wanting + 1..=waiting).rev();
    queues.fold(0, |admitted, queue| {
        admitted + u32::from(below(generator.bits(), queue) < u64::from(room - admitted))
    })
}

/// A whole number below `bound`, from 64 bits of chance.
#[inline(always)]
pub(crate) fn below(bits: u64, bound: u64) -> u64 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u64
}
