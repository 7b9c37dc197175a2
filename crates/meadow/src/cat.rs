//! A cat's body.

use super::body::{Derived, to_a_tenth};
use super::{Measure, Property};
use engine::Generator;
use serde::{Deserialize, Serialize};

/// Lengths in centimetres, and mass in kilograms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cat {
    torso: f64,
    head: f64,
    tail: f64,
    legs: f64,
    mass: f64,
}

impl Cat {
    pub(super) const MEASURES: [Measure; 5] = [
        Measure::up_to(Property::Torso, 200.0, "cm"),
        Measure::up_to(Property::Head, 200.0, "cm"),
        Measure::up_to(Property::Tail, 200.0, "cm"),
        Measure::up_to(Property::Legs, 200.0, "cm"),
        Measure::up_to(Property::Mass, 50.0, "kg"),
    ];

    /// A house cat of about 4 kg, with its parts in proportion.
    pub(super) fn generate(generator: &mut Generator) -> Self {
        let build = generator.real(0.87..1.13);
        let mut about = |typical: f64| to_a_tenth(typical * build * generator.real(0.93..1.07));
        Self {
            torso: about(37.0),
            head: about(10.0),
            tail: about(28.0),
            legs: about(18.0),
            mass: about(4.2 * build * build),
        }
    }

    pub(super) fn slots(&mut self) -> [&mut f64; 5] {
        [&mut self.torso, &mut self.head, &mut self.tail, &mut self.legs, &mut self.mass]
    }

    pub(super) fn derived(&self) -> Derived {
        Derived { key: "total_length", unit: "cm", value: self.total_length() }
    }

    /// The tail is left out on purpose.
    fn total_length(&self) -> f64 {
        self.torso + self.head + self.legs
    }
}
