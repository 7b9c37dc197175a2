//! What cats and snakes have in common as bodies: measures, each with its limits.

use super::Property;
use super::cat::Cat;
use super::snake::Snake;
use engine::number::exact;
use engine::words::listed;
use engine::{Generator, Refusal};
use serde::{Deserialize, Serialize};

engine::choice! {
    /// Prey first, as in every pair of counts.
    pub enum Species {
        Snake = "snake",
        Cat = "cat",
    }
}

impl Species {
    /// What is measured on this species.
    pub fn measures(self) -> &'static [Measure] {
        match self {
            Self::Snake => &Snake::MEASURES,
            Self::Cat => &Cat::MEASURES,
        }
    }
}

/// One measure of a body. It is above 0, and at most `most`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    pub property: Property,
    pub unit: &'static str,
    pub most: f64,
    /// For a count, which is whole: the least that it may be.
    pub whole_from: Option<f64>,
}

impl Measure {
    pub(super) const fn up_to(property: Property, most: f64, unit: &'static str) -> Self {
        Self { property, unit, most, whole_from: None }
    }

    /// What is allowed, as a phrase.
    pub fn allowed(&self) -> String {
        match self.whole_from {
            Some(least) => format!("a whole number from {least} to {}", self.most),
            None => format!("above 0 and at most {} {}", self.most, self.unit),
        }
    }

    fn check(&self, value: f64) -> Result<f64, Refusal> {
        let whole_enough = self.whole_from.is_none_or(|least| value >= least && value.fract() == 0.0);
        if value > 0.0 && value <= self.most && whole_enough {
            Ok(value)
        } else {
            Err(Refusal::not_allowed(self.property.word(), exact(value), self.allowed()))
        }
    }
}

/// A figure that is worked out from a body's measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Derived {
    pub key: &'static str,
    pub unit: &'static str,
    pub value: f64,
}

/// A cat's or a snake's body. Outside the meadow it can only be read, so it is always valid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    Cat(Cat),
    Snake(Snake),
}

impl Body {
    pub(super) fn generate(species: Species, generator: &mut Generator) -> Self {
        match species {
            Species::Cat => Self::Cat(Cat::generate(generator)),
            Species::Snake => Self::Snake(Snake::generate(generator)),
        }
    }

    pub fn species(&self) -> Species {
        match self {
            Self::Cat(_) => Species::Cat,
            Self::Snake(_) => Species::Snake,
        }
    }

    /// Each measure with its value.
    pub fn measured(&self) -> impl Iterator<Item = (&'static Measure, f64)> + use<> {
        let mut copy = *self;
        let values: Vec<f64> = copy.slots().into_iter().map(|slot| *slot).collect();
        self.species().measures().iter().zip(values)
    }

    pub fn derived(&self) -> Derived {
        match self {
            Self::Cat(cat) => cat.derived(),
            Self::Snake(snake) => snake.derived(),
        }
    }

    /// Changes one measure, if this species has it and the value is allowed.
    pub(super) fn set(&mut self, property: Property, value: f64) -> Result<(), Refusal> {
        let species = self.species();
        let Some(index) = species.measures().iter().position(|measure| measure.property == property) else {
            let own: Vec<Property> = species.measures().iter().map(|measure| measure.property).collect();
            let sentence = format!("A {species} has no {property}; it has {}.", listed(&own, "and"));
            return Err(Refusal::about(property.word(), sentence));
        };
        *self.slots()[index] = species.measures()[index].check(value)?;
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.measured().try_for_each(|(measure, value)| measure.check(value).map(drop))
    }

    /// The fields, in the order of the species' measures.
    fn slots(&mut self) -> Vec<&mut f64> {
        match self {
            Self::Cat(cat) => cat.slots().into(),
            Self::Snake(snake) => snake.slots().into(),
        }
    }
}

/// A generated measure, to a tenth as a tape or a scale would give it.
pub(super) fn to_a_tenth(value: f64) -> f64 {
    (value * 10.0).round().max(1.0) / 10.0
}
