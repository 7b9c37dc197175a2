//! Teams, the luck that each brings to a cup, and the formulas that rate them.

use super::person::tidy_name;
use super::{Injury, Player, Rating, Shirt, Weight};
use engine::words::quoted;
use engine::{Generator, Refusal};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut, RangeInclusive};

/// How many teams a cup may have.
pub const TEAM_COUNTS: RangeInclusive<usize> = 4..=64;

/// A team's place in the list of teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TeamId(pub u8);

impl TeamId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The first `count` teams.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count as u8).map(Self)
    }
}

engine::choice! {
    /// What a whole team is rated for, in the order of a teams file's columns.
    pub enum Quality {
        Reputation = "reputation",
        Star = "star",
        Speed = "speed",
        Power = "power",
        Teamwork = "teamwork",
    }
}

engine::choice! {
    /// The qualities of which one is weighted.
    pub enum Factor {
        Speed = "speed",
        Power = "power",
        Teamwork = "teamwork",
    }
}

impl Factor {
    pub fn quality(self) -> Quality {
        match self {
            Self::Speed => Quality::Speed,
            Self::Power => Quality::Power,
            Self::Teamwork => Quality::Teamwork,
        }
    }

    pub(super) fn drawn(generator: &mut Generator) -> Self {
        Self::ALL[generator.index(Self::ALL.len())]
    }
}

/// A keeper, three outfield players, and what they are like together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub name: String,
    /// In order of [`Shirt`].
    pub players: [Player; 4],
    /// In the order of [`Quality::ALL`].
    pub qualities: [Rating; 5],
}

impl Index<Quality> for Team {
    type Output = Rating;

    fn index(&self, quality: Quality) -> &Rating {
        &self.qualities[quality as usize]
    }
}

impl IndexMut<Quality> for Team {
    fn index_mut(&mut self, quality: Quality) -> &mut Rating {
        &mut self.qualities[quality as usize]
    }
}

impl Team {
    pub fn player_name(&self, shirt: Shirt) -> &str {
        &self.players[shirt.index()].person.name
    }

    /// A copy with tidy names, if they will do and none of `rivals` has the team's.
    pub fn checked<'a>(&self, mut rivals: impl Iterator<Item = &'a Self>) -> Result<Self, Refusal> {
        let mut team = Self { name: tidy_name("team", &self.name)?, ..self.clone() };
        for player in &mut team.players {
            player.person.name = tidy_name("player", &player.person.name)?.into();
        }
        if rivals.any(|rival| is_same_name(&rival.name, &team.name)) {
            return Err(Refusal::about("team", format!("Two teams are called {}.", quoted(&team.name))));
        }
        Ok(team)
    }

    /// Its figures before any weighting.
    pub fn form(&self, injury: Injury) -> Form {
        Form { qualities: self.qualities, injury, factor: Factor::Speed, weight: Weight::NONE }
    }
}

pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// What is drawn for a team afresh for each cup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luck {
    pub injury: Injury,
    pub weight: Weight,
    /// Decides the seeding between teams of equal performance.
    pub lot: u32,
}

impl Luck {
    pub(super) fn drawn(generator: &mut Generator) -> Self {
        Self {
            injury: Injury::drawn(0..=3, generator),
            weight: Weight::drawn(50..=150, generator),
            lot: generator.bits() as u32,
        }
    }
}

/// A team's figures at one moment, with one factor weighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    qualities: [Rating; 5],
    pub injury: Injury,
    factor: Factor,
    weight: Weight,
}

impl Form {
    pub fn weighted(self, factor: Factor, weight: Weight) -> Self {
        Self { factor, weight, ..self }
    }

    pub fn of(&self, quality: Quality) -> f64 {
        let weight = if quality == self.factor.quality() { self.weight } else { Weight::NONE };
        self.qualities[quality as usize].value() * weight.value()
    }

    /// 2 × reputation + speed × power + teamwork + star − injury.
    pub fn performance(&self) -> f64 {
        2.0 * self.of(Quality::Reputation)
            + self.of(Quality::Speed) * self.of(Quality::Power)
            + self.of(Quality::Teamwork)
            + self.of(Quality::Star)
            - self.injury.value()
    }

    /// The five qualities added up, less injury.
    pub fn total(&self) -> f64 {
        Quality::ALL.iter().map(|&quality| self.of(quality)).sum::<f64>() - self.injury.value()
    }
}
