//! What a cell holds, packed into two bytes.

use super::SharkRule;

/// The top two bits of a cell's head give its kind. The rule relies on these values: a fish is the
/// greatest as a signed number, a shark is negative, and only animals have [`ANIMAL`] set.
pub(super) const KIND: i8 = 0b11 << 6;
pub(super) const ANIMAL: i8 = 1 << 6;
pub(super) const FISH: i8 = ANIMAL;
pub(super) const SHARK: i8 = KIND;
pub(super) const REEF: i8 = KIND & !ANIMAL;
/// The rest of a shark's head.
pub(super) const HUNGER: i8 = !KIND;
/// The top bit of the tail flips when the animal takes its turn, so that one which moves ahead is
/// not met twice.
pub(super) const TURN: i8 = 1 << 7;
/// The rest of the tail.
pub(super) const AGE: i8 = !TURN;

/// Age stops counting here, which is the longest breeding time.
pub const OLDEST: u8 = 100;
pub const MOST_ENERGY: u16 = 4000;

engine::choice! {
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

/// One cell, without the [`TURN`] bit. Digests hash these bytes, so their meaning is fixed.
///
/// Under the energy rule a shark has, in place of hunger and age, its energy's two digits in base 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    /// Kind and hunger: all that a neighbour needs to see.
    pub head: i8,
    pub tail: i8,
}

impl Cell {
    pub const WATER: Self = Self { head: 0, tail: 0 };

    #[inline]
    pub fn content(self) -> Content {
        [Content::Water, Content::Fish, Content::Reef, Content::Shark][usize::from(self.head as u8 >> 6)]
    }

    /// An animal whose age or energy is below 128, with `amount` added to it.
    #[inline]
    pub fn raised_by(self, amount: u16) -> Self {
        let [high, low] = digits(self.tail as u16 + amount);
        Self { head: self.head | high, tail: low }
    }

    #[inline]
    pub fn unpack(self, rule: SharkRule) -> Occupant {
        let (hunger, age) = ((self.head & HUNGER) as u8, self.tail as u8);
        match (self.content(), rule) {
            (Content::Water, _) => Occupant::Water,
            (Content::Reef, _) => Occupant::Reef,
            (Content::Fish, _) => Occupant::Fish { age },
            (Content::Shark, SharkRule::Timer) => Occupant::TimerShark { age, hunger },
            (Content::Shark, SharkRule::Energy) => {
                Occupant::EnergyShark { energy: u16::from(hunger) * 128 + u16::from(age) }
            }
        }
    }
}

impl From<Occupant> for Cell {
    #[inline]
    fn from(occupant: Occupant) -> Self {
        match occupant {
            Occupant::Water => Self::WATER,
            Occupant::Reef => Self { head: REEF, tail: 0 },
            Occupant::Fish { age } => Self { head: FISH, tail: age as i8 },
            Occupant::TimerShark { age, hunger } => Self { head: SHARK | hunger as i8, tail: age as i8 },
            Occupant::EnergyShark { energy } => Self { head: SHARK, tail: 0 }.raised_by(energy),
        }
    }
}

/// An energy in base 128, the high digit first.
#[inline]
pub(super) const fn digits(energy: u16) -> [i8; 2] {
    [(energy / 128) as i8, (energy % 128) as i8]
}
