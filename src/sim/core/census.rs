//! What is counted at each step.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;

/// A few whole numbers about one step, kept in a run's series.
pub trait Tally: Copy + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync {
    /// The two figures whose peaks survive when a very long series is thinned.
    fn lines(&self) -> [u32; 2];
}

/// The births and deaths of one step. Interventions are not among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Events {
    pub prey_born: u32,
    pub predators_born: u32,
    pub eaten: u32,
    pub starved: u32,
}

impl Events {
    /// The figures in the order of the CSV columns.
    pub fn columns(&self) -> [u32; 4] {
        [self.prey_born, self.predators_born, self.eaten, self.starved]
    }
}

/// Both populations, and what happened in the step that led to them.
///
/// It is stored as a bare row of six numbers, because a save holds millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u32; 6]", into = "[u32; 6]")]
pub struct Census {
    pub prey: u32,
    pub predators: u32,
    pub events: Events,
}

impl Tally for Census {
    fn lines(&self) -> [u32; 2] {
        [self.prey, self.predators]
    }
}

impl From<[u32; 6]> for Census {
    fn from([prey, predators, prey_born, predators_born, eaten, starved]: [u32; 6]) -> Self {
        let events = Events { prey_born, predators_born, eaten, starved };
        Self { prey, predators, events }
    }
}

impl From<Census> for [u32; 6] {
    fn from(census: Census) -> Self {
        let [prey_born, predators_born, eaten, starved] = census.events.columns();
        [census.prey, census.predators, prey_born, predators_born, eaten, starved]
    }
}
