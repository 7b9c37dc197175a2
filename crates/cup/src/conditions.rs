//! The referee, venue, weather and crowd of a match, and what each does to play.

use super::{AttackKind, Person, Rating, Referee};
use engine::Generator;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

const fn referee(name: &'static str, strictness: u8) -> Referee {
    Referee { person: Person { name: Cow::Borrowed(name) }, strictness: Rating::clamped(strictness) }
}

static REFEREES: [Referee; 8] = [
    referee("Odile Marchetti", 1),
    referee("Tobias Okonkwo", 2),
    referee("Ingrid Salcedo", 2),
    referee("Rahul Lindqvist", 3),
    referee("Maeve Tanaka", 3),
    referee("Anselm Duarte", 4),
    referee("Zofia Whitlock", 4),
    referee("Casimir Stern", 5),
];

/// A place on the panel of referees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RefereeId(pub u8);

/// A stadium, each with a pitch of its own character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Venue {
    Harbour,
    Lantern,
    Summit,
    Foundry,
}

impl Venue {
    pub const ALL: [Self; 4] = [Self::Harbour, Self::Lantern, Self::Summit, Self::Foundry];

    pub fn name(self) -> &'static str {
        ["Harbour Bowl", "Lantern Park", "Summit Arena", "The Foundry"][self as usize]
    }

    pub fn effect(self) -> &'static str {
        [
            "a wide pitch: more crosses",
            "a smooth pitch: more passing moves",
            "thin air: more long shots",
            "a hard, fast pitch: more counters",
        ][self as usize]
    }

    /// The kind of attack that is tried more here, and comes off more.
    pub fn favours(self) -> AttackKind {
        [AttackKind::Cross, AttackKind::Passing, AttackKind::LongShot, AttackKind::Counter][self as usize]
    }
}

engine::choice! {
    pub enum Weather {
        Clear = "clear",
        Rain = "rain",
        Wind = "wind",
        Heat = "heat",
        Snow = "snow",
    }
}

impl Weather {
    pub fn effect(self) -> &'static str {
        [
            "nothing hinders play",
            "the ball slips from keepers' hands",
            "crosses and long shots go astray",
            "play is slower, with fewer attacks",
            "passes stick, and knocks are likelier",
        ][self as usize]
    }
}

/// How many have come to watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crowd(pub u32);

impl Crowd {
    pub const LEAST: Self = Self(12_000);
    pub const MOST: Self = Self(60_000);

    /// From 0 for an empty ground to 1 for a full one.
    pub fn fullness(self) -> f64 {
        f64::from(self.0) / f64::from(Self::MOST.0)
    }
}

/// Everything about a match but its teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    pub referee: RefereeId,
    pub venue: Venue,
    pub weather: Weather,
    pub crowd: Crowd,
    /// If so, the home side is only the one named first.
    pub neutral: bool,
}

impl Conditions {
    pub(super) fn drawn(neutral: bool, generator: &mut Generator) -> Self {
        use Weather::{Clear, Heat, Rain, Snow, Wind};
        const SKIES: [Weather; 10] = [Clear, Clear, Clear, Clear, Clear, Rain, Rain, Wind, Heat, Snow];
        Self {
            referee: RefereeId(generator.index(REFEREES.len()) as u8),
            venue: Venue::ALL[generator.index(Venue::ALL.len())],
            weather: SKIES[generator.index(SKIES.len())],
            crowd: Crowd(generator.whole(Crowd::LEAST.0..=Crowd::MOST.0)),
            neutral,
        }
    }

    /// A mild day on neutral ground.
    pub const MILD: Self = Self {
        referee: RefereeId(3),
        venue: Venue::Lantern,
        weather: Weather::Clear,
        crowd: Crowd(36_000),
        neutral: true,
    };

    pub(super) fn is_possible(&self) -> bool {
        usize::from(self.referee.0) < REFEREES.len()
            && (Crowd::LEAST.0..=Crowd::MOST.0).contains(&self.crowd.0)
    }

    pub fn referee(&self) -> &'static Referee {
        &REFEREES[usize::from(self.referee.0)]
    }

    /// What the home side's strength is multiplied by.
    pub fn home_lift(&self) -> f64 {
        if self.neutral { 1.0 } else { 1.2 + 0.45 * self.crowd.fullness() }
    }

    /// What the chance that an attack of this kind gets through is multiplied by.
    pub(super) fn ease(&self, kind: AttackKind) -> f64 {
        let hindered = match self.weather {
            Weather::Wind => matches!(kind, AttackKind::Cross | AttackKind::LongShot),
            Weather::Snow => kind == AttackKind::Passing,
            _ => false,
        };
        (if hindered { 0.7 } else { 1.0 }) * if kind == self.venue.favours() { 1.1 } else { 1.0 }
    }
}
