//! What a cell holds, packed into 16 bits.

use super::SharkRule;

/// The top two bits give the kind. Of all kinds a fish is the greatest as a signed number, and
/// only animals have [`ANIMAL`] set: the rule relies on both.
pub(super) const KIND: i16 = 0b11 << 14;
pub(super) const ANIMAL: i16 = 1 << 14;
pub(super) const FISH: i16 = ANIMAL;
pub(super) const SHARK: i16 = KIND;
pub(super) const REEF: i16 = KIND & !ANIMAL;
/// Flips when the animal takes its turn, so that one which moves ahead is not met twice.
pub(super) const TURN: i16 = 1 << 13;
pub(super) const AGE: i16 = 0x7f;
pub(super) const ONE_HUNGER: i16 = 1 << 7;
pub(super) const HUNGER: i16 = 0x3f * ONE_HUNGER;
/// A shark under the energy rule has this in place of age and hunger.
pub(super) const ENERGY: i16 = 0xfff;

/// Age stops counting here, which is the longest breeding time.
pub const OLDEST: u8 = 100;
pub const MOST_ENERGY: u16 = 4000;

crate::choice! {
    /// The four things that a cell can be.
    pub enum Content {
        Water = "water",
        Fish = "fish",
        Reef = "reef",
        Shark = "shark",
    }
}

impl Content {
    /// Its character in a map.
    pub fn symbol(self) -> u8 {
        b".f#S"[self as usize]
    }

    pub fn from_symbol(symbol: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|content| content.symbol() == symbol)
    }
}

/// Everything about one cell, unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Water,
    Reef,
    Fish { age: u8 },
    TimerShark { age: u8, hunger: u8 },
    EnergyShark { energy: u16 },
}

/// One cell, without the [`TURN`] bit. Digests hash these bits, so their meaning is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub i16);

impl Cell {
    pub const WATER: Self = Self(0);

    #[inline]
    pub fn content(self) -> Content {
        [Content::Water, Content::Fish, Content::Reef, Content::Shark][usize::from(self.0 as u16 >> 14)]
    }

    #[inline]
    pub fn unpack(self, rule: SharkRule) -> Occupant {
        let age = (self.0 & AGE) as u8;
        match (self.content(), rule) {
            (Content::Water, _) => Occupant::Water,
            (Content::Reef, _) => Occupant::Reef,
            (Content::Fish, _) => Occupant::Fish { age },
            (Content::Shark, SharkRule::Timer) => {
                Occupant::TimerShark { age, hunger: ((self.0 & HUNGER) / ONE_HUNGER) as u8 }
            }
            (Content::Shark, SharkRule::Energy) => Occupant::EnergyShark { energy: (self.0 & ENERGY) as u16 },
        }
    }
}

impl From<Occupant> for Cell {
    #[inline]
    fn from(occupant: Occupant) -> Self {
        Self(match occupant {
            Occupant::Water => 0,
            Occupant::Reef => REEF,
            Occupant::Fish { age } => FISH | i16::from(age),
            Occupant::TimerShark { age, hunger } => SHARK | (i16::from(hunger) * ONE_HUNGER) | i16::from(age),
            Occupant::EnergyShark { energy } => SHARK | energy as i16,
        })
    }
}
