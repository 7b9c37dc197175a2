//! One animal, and what it inherits.

use crate::AnimalSettings;
use crate::chance::{Dice, Key};
use crate::geometry::{Heading, Spot};
use crate::settings::FARTHEST;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Traits count in millionths, so that their sums are exact in any order.
pub(crate) const MILLION: u32 = 1_000_000;
/// A shade is kept in steps of so many millionths, to fit two bytes.
const SHADE_STEP: u32 = 20;
/// A stride is kept as a coordinate, less so many bits.
pub(crate) const STRIDE_SHIFT: u32 = 6;

/// An animal's mark for life: 64 bits of chance, so that threads need not agree on a next number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AnimalId(pub u64);

/// A short tag to tell animals apart by. It is only a part of the ID.
impl fmt::Display for AnimalId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06X}", self.0 >> 40)
    }
}

/// What belongs to the individual, and is inherited.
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

impl Trait {
    pub const ALL: [Self; 3] = [Self::Speed, Self::Sight, Self::Shade];

    /// As in keys, columns and JSON.
    pub fn word(self) -> &'static str {
        ["speed", "sight", "shade"][self as usize]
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Animal {
    pub id: u64,
    pub at: Spot,
    pub energy: f32,
    /// The turns that it has had.
    pub age: u32,
    pub speed: u32,
    pub sight: u32,
    pub shade: u16,
    pub heading: Heading,
    /// Falls by 1 as each turn starts. While it is above 0 the animal neither moves nor eats, so a
    /// meal sets it to one more than the steps of rest.
    pub busy: u16,
    /// How far it came along its heading in the last step, for drawing.
    pub stride: u16,
}

impl Animal {
    pub const WORDS: usize = 10;
    pub const BYTES: usize = 4 * Self::WORDS;

    #[inline(always)]
    pub fn draw(&self, key: Key) -> u64 {
        key.draw(self.id)
    }

    #[inline(always)]
    pub fn millionths(&self, which: Trait) -> u32 {
        match which {
            Trait::Speed => self.speed,
            Trait::Sight => self.sight,
            Trait::Shade => u32::from(self.shade) * SHADE_STEP,
        }
    }

    #[inline(always)]
    pub fn get(&self, which: Trait) -> f64 {
        f64::from(self.millionths(which)) / f64::from(MILLION)
    }

    /// Sets a trait, within its range.
    pub fn set(&mut self, which: Trait, value: f64) {
        let held = which.held(value);
        match which {
            Trait::Speed => self.speed = held,
            Trait::Sight => self.sight = held,
            Trait::Shade => self.shade = (held / SHADE_STEP) as u16,
        }
    }

    /// Moves a trait by the difference of two uniform draws up to `mutation`.
    pub fn mutate(&mut self, which: Trait, mutation: f64, dice: &mut Dice) {
        self.set(which, self.get(which) + (dice.unit() - dice.unit()) * mutation);
    }

    /// All that it is, in the order of [`Word`].
    #[inline(always)]
    pub fn words(&self) -> [u32; Self::WORDS] {
        let halves = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
        [
            (self.id >> 32) as u32,
            self.id as u32,
            self.at.x as u32,
            self.at.y as u32,
            self.energy.to_bits(),
            self.age,
            self.speed,
            self.sight,
            halves(self.heading.0, self.stride),
            halves(self.busy, self.shade),
        ]
    }

    #[inline(always)]
    pub fn from_words(
        [id_high, id_low, x, y, energy, age, speed, sight, gait, rest]: [u32; Self::WORDS],
    ) -> Self {
        Self {
            id: u64::from(id_high) << 32 | u64::from(id_low),
            at: Spot { x: x as i32, y: y as i32 },
            energy: f32::from_bits(energy),
            age,
            speed,
            sight,
            shade: (rest >> 16) as u16,
            heading: Heading(gait as u16),
            busy: rest as u16,
            stride: (gait >> 16) as u16,
        }
    }

    /// From the bytes of a save.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        Self::from_words(std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word])))
    }
}

/// The parts of an animal as herds and saves hold them.
#[derive(Clone, Copy)]
pub(crate) enum Word {
    IdHigh,
    IdLow,
    X,
    Y,
    Energy,
    Age,
    Speed,
    Sight,
    /// `heading`, and above it `stride`.
    Gait,
    /// `busy`, and above it `shade`.
    Rest,
}
