//! The people of the cup: players and referees.

use super::Rating;
use engine::Refusal;
use engine::words::quoted;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::{Index, IndexMut};

/// The longest name of a person or a team, in characters.
const LONGEST_NAME: usize = 60;

/// Someone with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Person {
    pub name: Cow<'static, str>,
}

/// A name on one line with single spaces, or why it will not do. `key` names the field.
pub fn tidy_name(key: &str, text: &str) -> Result<String, Refusal> {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match name.chars().count() {
        0 => Err(Refusal::about(key, format!("The {key} has no name."))),
        1..=LONGEST_NAME => Ok(name),
        _ => Err(Refusal::about(
            key,
            format!("The {key}'s name {} is longer than {LONGEST_NAME} characters.", quoted(&name)),
        )),
    }
}

engine::choice! {
    /// What a player can be good at.
    pub enum Skill {
        Shooting = "shooting",
        Passing = "passing",
        Tackling = "tackling",
        Catching = "catching",
    }
}

engine::choice! {
    /// Where a player lines up.
    pub enum Role {
        Keeper = "keeper",
        Field = "field",
    }
}

/// A rating for each skill, in the order of [`Skill::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skills(pub [Rating; 4]);

impl Index<Skill> for Skills {
    type Output = Rating;

    fn index(&self, skill: Skill) -> &Rating {
        &self.0[skill as usize]
    }
}

impl IndexMut<Skill> for Skills {
    fn index_mut(&mut self, skill: Skill) -> &mut Rating {
        &mut self.0[skill as usize]
    }
}

/// A person who plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub person: Person,
    pub skills: Skills,
}

/// A person who keeps order. A stricter one sees more fouls and shows more cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    pub person: Person,
    pub strictness: Rating,
}

/// A player's place in the team. Number one is the keeper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shirt {
    One,
    Two,
    Three,
    Four,
}

impl Shirt {
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn role(self) -> Role {
        if self == Self::One { Role::Keeper } else { Role::Field }
    }
}

/// Some of one team's players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group(u8);

impl Group {
    pub const NOBODY: Self = Self(0);
    pub const EVERYONE: Self = Self(0b1111);

    pub fn of(shirt: Shirt) -> Self {
        Self(1 << shirt.index())
    }

    pub fn with(self, shirt: Shirt) -> Self {
        Self(self.0 | Self::of(shirt).0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn has(self, shirt: Shirt) -> bool {
        Self::of(shirt).is_within(self)
    }

    pub fn is_within(self, others: Self) -> bool {
        self.without(others) == Self::NOBODY
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn shirts(self) -> impl DoubleEndedIterator<Item = Shirt> {
        Shirt::ALL.into_iter().filter(move |&shirt| self.has(shirt))
    }
}
