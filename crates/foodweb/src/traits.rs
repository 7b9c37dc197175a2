//! What belongs to the individual, and is inherited.

use crate::animal::{Animal, Field, Holding};
use crate::chance::Dice;
use crate::settings::FARTHEST;
use crate::{AnimalSettings, Species};

/// Traits count in millionths, so that their sums are exact in any order.
pub(crate) const MILLION: u32 = 1_000_000;
/// A shade is kept in steps of so many millionths, to fit two bytes.
pub(crate) const SHADE_STEP: u32 = 20;

/// A number that each animal may have its own of, and passes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trait {
    Speed,
    Sight,
    Shade,
}

/// The settings of one trait.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heredity {
    pub usual: f64,
    pub variety: f64,
    pub mutation: f64,
}

/// What While rules make of a trait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Alteration {
    /// In millionths, in place of the animal's own.
    pub set: Option<u32>,
    pub times: f64,
}

impl Alteration {
    pub const NONE: Self = Self { set: None, times: 1.0 };

    /// The value that counts for an animal with its `own`, in millionths.
    #[inline(always)]
    pub fn of(self, which: Trait, own: u32) -> u32 {
        let value = self.set.unwrap_or(own);
        if self.times == 1.0 { value } else { which.held(f64::from(value) * self.times / f64::from(MILLION)) }
    }
}

impl Trait {
    pub const ALL: [Self; 3] = [Self::Speed, Self::Sight, Self::Shade];

    /// As in keys, columns and JSON.
    pub fn word(self) -> &'static str {
        ["speed", "sight", "shade"][self as usize]
    }

    /// The keys that make individuals differ in it.
    pub(crate) fn keys_of_variation(self) -> [&'static str; 2] {
        [
            ["speed_variety", "speed_mutation"],
            ["sight_variety", "sight_mutation"],
            ["shade_variety", "shade_mutation"],
        ][self as usize]
    }

    /// The top of its range, which starts at 0.
    pub fn most(self) -> f64 {
        if self == Self::Shade { 1.0 } else { FARTHEST }
    }

    pub(crate) fn heredity(self, of: &AnimalSettings) -> Heredity {
        let (usual, variety, mutation) = match self {
            Self::Speed => (of.speed, of.speed_variety, of.speed_mutation),
            Self::Sight => (of.sight, of.sight_variety, of.sight_mutation),
            Self::Shade => (of.shade, of.shade_variety, of.shade_mutation),
        };
        Heredity { usual, variety, mutation }
    }

    /// The nearest value that an animal can have, in millionths.
    pub(crate) fn held(self, value: f64) -> u32 {
        let step = if self == Self::Shade { SHADE_STEP } else { 1 };
        (value.clamp(0.0, self.most()) * f64::from(MILLION / step) + 0.5) as u32 * step
    }

    #[inline(always)]
    pub(crate) fn field(self) -> Field {
        [Field::Speed, Field::Sight, Field::Shade][self as usize]
    }

    /// Only a species whose animals may differ in it keeps it for each.
    pub(crate) fn holding(self, species: &Species) -> Holding {
        match species.varies(self) {
            true => Holding::Own { most: self.held(self.most()) },
            false => Holding::Shared(species.animal().map_or(0, |own| self.held(self.heredity(own).usual))),
        }
    }
}

impl Animal {
    #[inline(always)]
    pub fn millionths(&self, which: Trait) -> u32 {
        self.word(which.field())
    }

    #[inline(always)]
    pub fn get(&self, which: Trait) -> f64 {
        f64::from(self.millionths(which)) / f64::from(MILLION)
    }

    /// Sets a trait, within its range.
    pub fn set(&mut self, which: Trait, value: f64) {
        self.set_word(which.field(), which.held(value));
    }

    /// Moves a trait by the difference of two uniform draws up to `mutation`.
    pub fn mutate(&mut self, which: Trait, mutation: f64, dice: &mut Dice) {
        self.set(which, self.get(which) + (dice.unit() - dice.unit()) * mutation);
    }
}
