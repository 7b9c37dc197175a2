//! One animal: who it is, where it is, and how it is doing.

use super::behaviour::{Heading, Order};
use super::names::Name;
use super::{Behaviour, Body, CellId, Position, Species};
use engine::Refusal;
use engine::number::shown;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// An animal's number, from 1 in order of creation. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AnimalId(pub u64);

impl fmt::Display for AnimalId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for AnimalId {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        let refusal =
            |_| Refusal::about("id", format!("An ID must be a whole number from 1, not {}.", shown(text)));
        text.trim_start_matches('#').parse().map(Self).map_err(refusal)
    }
}

/// An animal's clocks, all in steps but `meals`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub age: u32,
    /// A snake's time since it last bred.
    pub since_breeding: u32,
    /// A cat's time since its last meal.
    pub hunger: u32,
    /// A cat's meals since it last bred.
    pub meals: u32,
    /// How long a cat will still rest.
    pub rest: u32,
}

/// A cat or a snake. Only the meadow makes or changes one, so an invalid one cannot exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animal {
    pub(super) id: AnimalId,
    pub(super) name: Name,
    pub(super) position: Position,
    pub(super) body: Body,
    pub(super) heading: Heading,
    pub(super) vitals: Vitals,
    pub(super) behaviour: Behaviour,
    pub(super) order: Option<Box<Order>>,
}

impl Animal {
    pub fn id(&self) -> AnimalId {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name.text
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    pub fn species(&self) -> Species {
        self.body.species()
    }

    /// The direction in which it is going, as a unit vector in x and y.
    pub fn heading(&self) -> [f64; 2] {
        self.heading.0
    }

    pub fn vitals(&self) -> Vitals {
        self.vitals
    }

    /// The layer that was in charge at the last step.
    pub fn behaviour(&self) -> Behaviour {
        self.behaviour
    }

    /// The cells that it has yet to walk to, nearest first.
    pub fn route(&self) -> impl DoubleEndedIterator<Item = CellId> {
        self.order.iter().flat_map(|order| order.cells.iter().copied())
    }
}
