//! Draws that depend only on who draws and on a key, so that no order of turns can change them.

use engine::Generator;
use engine::settings::Percent;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// One occasion for drawing, fresh from the world's generator.
#[derive(Clone, Copy)]
pub(crate) struct Key(u64);

impl Key {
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

    /// Any number of draws for an animal or a cell.
    #[inline(always)]
    pub fn dice(self, who: u64) -> Dice {
        Dice(self.0.wrapping_add(who.wrapping_mul(0xd134_2543_de82_ef95)))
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

    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (((self.bits() >> 32) * bound as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn passes(&mut self, odds: Odds) -> bool {
        odds.met_by(self.bits() as u32)
    }
}

/// SplitMix64's finishing mix.
#[inline(always)]
pub(crate) fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A chance, as the number of 32-bit draws that meet it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Odds(u64);

impl Odds {
    pub fn new(Percent(percent): Percent) -> Self {
        Self((percent / 100.0 * (1_u64 << 32) as f64).ceil() as u64)
    }

    #[inline(always)]
    pub fn met_by(self, draw: u32) -> bool {
        u64::from(draw) < self.0
    }

    pub fn is_possible(self) -> bool {
        self.0 > 0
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
pub(crate) fn cut_off(mut draws: Vec<u64>, wanted: usize) -> Option<u64> {
    let last = wanted.min(draws.len()).checked_sub(1)?;
    Some(*draws.select_nth_unstable(last).1)
}
