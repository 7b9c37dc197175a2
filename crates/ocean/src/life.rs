//! Ageing, hunger and breeding: what a turn makes of an animal, wherever it goes.
//!
//! As a number, a true mask is -1. So subtracting a mask adds one where it is true.

use super::OceanSettings;
use super::cell::{AGE, HUNGER, KIND, MOST_ENERGY, OLDEST, TURN, digits};
use super::lanes::{Cells, only};
use fearless_simd::prelude::*;

/// What becomes of each animal in a vector.
pub(super) struct Life<S: Simd> {
    /// The animal after a turn in which it does not breed.
    pub grown: Cells<S>,
    /// Whether a shark that finds no meal dies.
    pub exhausted: S::mask8s,
    /// Whether it breeds if it moves, and if so what it and its young become.
    pub ripe: S::mask8s,
    pub parent: Cells<S>,
    pub young: Cells<S>,
}

/// The settings, in every lane. Each limit is the highest value, before a turn, at which that
/// turn does not yet bring breeding or death.
pub(super) struct Limits<S: Simd> {
    fish_age: S::i8s,
    shark_age: S::i8s,
    hunger: S::i8s,
    /// This one is the highest energy, after the turn's meal or fast, that is too low to breed.
    energy: Energy<S>,
    meal: Energy<S>,
    /// What a newborn is given, and minus that, unless it is half.
    gift: Option<[Energy<S>; 2]>,
}

impl<S: Simd> Limits<S> {
    #[inline(always)]
    pub fn new(simd: S, settings: &OceanSettings) -> Self {
        let given = settings.newborn_energy as i16;
        Self {
            gift: (given > 0).then_some([
                Energy::splat(simd, digits(given as u16)),
                Energy::splat(simd, [(-given >> 7) as i8, (-given & 127) as i8]),
            ]),
            fish_age: S::i8s::splat(simd, settings.fish_breed as i8 - 2),
            shark_age: S::i8s::splat(simd, settings.shark_breed as i8 - 2),
            hunger: S::i8s::splat(simd, settings.starve as i8 - 2),
            energy: Energy::splat(simd, digits(settings.breed_energy as u16 - 1)),
            meal: Energy::splat(simd, digits(settings.meal_energy as u16)),
        }
    }

    /// Fish and sharks both breed by age, and sharks count the turns since a meal.
    #[inline(always)]
    pub fn by_timer(&self, animals: Cells<S>, shark: S::mask8s, eats: S::mask8s) -> Life<S> {
        let (kind, aged) = (animals.heads & KIND, older::<S>(animals.tails));
        let heads = eats.select(kind, animals.heads - shark.to_vector());
        Life {
            grown: Cells { heads, tails: aged },
            exhausted: (animals.heads & HUNGER).simd_gt(self.hunger),
            ripe: (animals.tails & AGE).simd_gt(shark.select(self.shark_age, self.fish_age)),
            parent: Cells { heads, tails: aged & TURN },
            young: Cells { heads: kind, tails: aged & TURN },
        }
    }

    /// Fish breed by age, and sharks by the energy that meals give and other turns take.
    #[inline(always)]
    pub fn by_energy(&self, animals: Cells<S>, shark: S::mask8s, eats: S::mask8s) -> Life<S> {
        let simd = animals.heads.token();
        let (minus_one, most) = (Energy::splat(simd, [-1, 127]), Energy::splat(simd, digits(MOST_ENERGY)));
        let energy = Energy::<S> { high: animals.heads & HUNGER, low: animals.tails & AGE };
        let energy = energy.plus(minus_one.except(eats, self.meal));
        let energy = energy.except(energy.exceeds(most), most);
        let [gift, kept] = match self.gift {
            None => energy.halves(),
            Some([gift, loss]) => {
                let (has_enough, one) = (energy.exceeds(gift), Energy::splat(simd, [0, 1]));
                [energy.plus(minus_one).except(has_enough, gift), one.except(has_enough, energy.plus(loss))]
            }
        };

        let blank = Cells::<S> { heads: animals.heads & KIND, tails: !animals.tails & TURN };
        let older_fish = Cells { heads: animals.heads, tails: older::<S>(animals.tails) };
        Life {
            grown: older_fish.except(shark, energy.given_to(blank, shark)),
            exhausted: (energy.high | energy.low).simd_eq(0),
            ripe: shark.select(energy.exceeds(self.energy), (animals.tails & AGE).simd_gt(self.fish_age)),
            parent: kept.given_to(blank, shark),
            young: gift.given_to(blank, shark),
        }
    }
}

/// The tails of animals a turn older, and marked as having had that turn.
#[inline(always)]
fn older<S: Simd>(tails: S::i8s) -> S::i8s {
    (tails ^ TURN) - (tails & AGE).simd_lt(OLDEST as i8).to_vector()
}

/// Energies, each as two digits in base 128.
#[derive(Clone, Copy)]
struct Energy<S: Simd> {
    high: S::i8s,
    low: S::i8s,
}

impl<S: Simd> Energy<S> {
    #[inline(always)]
    fn splat(simd: S, [high, low]: [i8; 2]) -> Self {
        Self { high: S::i8s::splat(simd, high), low: S::i8s::splat(simd, low) }
    }

    #[inline(always)]
    fn except(self, mask: S::mask8s, other: Self) -> Self {
        Self { high: mask.select(other.high, self.high), low: mask.select(other.low, self.low) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.low + other.low;
        Self { high: self.high + other.high - low.simd_lt(0).to_vector(), low: low & 127 }
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> S::mask8s {
        (self.high - self.low.simd_gt(other.low).to_vector()).simd_gt(other.high)
    }

    /// Half rounded down, and half rounded up.
    #[inline(always)]
    fn halves(self) -> [Self; 2] {
        let (high, low) = (self.high.cast_unsigned(), self.low.cast_unsigned());
        let half = Self { high: (high >> 1).bitcast(), low: ((low >> 1) | ((high & 1) << 6)).bitcast() };
        [half, half.plus(Self { high: S::i8s::splat(self.high.token(), 0), low: self.low & 1 })]
    }

    /// Animals with no age or energy, of which the sharks get this.
    #[inline(always)]
    fn given_to(self, blank: Cells<S>, shark: S::mask8s) -> Cells<S> {
        Cells {
            heads: blank.heads | only::<S>(shark, self.high),
            tails: blank.tails | only::<S>(shark, self.low),
        }
    }
}
