//! A snake's body.

use super::body::{Derived, to_a_tenth};
use super::{Measure, Property};
use engine::Generator;
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

/// Lengths in centimetres, and mass in kilograms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snake {
    length: f64,
    radius: f64,
    mass: f64,
    vertebrae: f64,
}

impl Snake {
    pub(super) const MEASURES: [Measure; 4] = [
        Measure::up_to(Property::Length, 1000.0, "cm"),
        Measure::up_to(Property::Radius, 50.0, "cm"),
        Measure::up_to(Property::Mass, 250.0, "kg"),
        Measure { property: Property::Vertebrae, unit: "", most: 300.0, whole_from: Some(200.0) },
    ];

    /// Something like a grass snake or a rat snake.
    pub(super) fn generate(generator: &mut Generator) -> Self {
        let length = to_a_tenth(generator.real(60.0..170.0));
        let radius = to_a_tenth(length * generator.real(0.011..0.015));
        let mut snake = Self { length, radius, mass: 0.0, vertebrae: f64::from(generator.whole(200..=300)) };
        // It is about as dense as water, and tapers to some 60% of its cylinder.
        snake.mass = to_a_tenth(snake.volume() * 0.6 / 1000.0);
        snake
    }

    pub(super) fn slots(&mut self) -> [&mut f64; 4] {
        [&mut self.length, &mut self.radius, &mut self.mass, &mut self.vertebrae]
    }

    pub(super) fn derived(&self) -> Derived {
        Derived { key: "volume", unit: "cm³", value: self.volume() }
    }

    fn volume(&self) -> f64 {
        PI * self.radius * self.radius * self.length
    }
}
