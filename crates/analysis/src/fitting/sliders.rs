//! Starting values and ranges for moving a curve by hand.

use super::model::Kind;
use super::search::SEARCHED;
use super::{Comparison, Parameter};
use crate::significant;
use std::ops::RangeInclusive;

/// A slider reaches this many times its value, and as far below.
const REACH: f64 = 5.0;

/// One parameter, as a control.
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    pub parameter: Parameter,
    pub value: f64,
    pub range: RangeInclusive<f64>,
    /// True when the whole range is above 0, and is best spaced by ratios.
    pub is_logarithmic: bool,
}

impl Comparison {
    /// Round values whose curve is somewhere near the counts, and leaves room to do better.
    pub fn rough_values(&self) -> Vec<f64> {
        let values = self.values(&self.thinned(SEARCHED).starts()[0]);
        values.into_iter().map(|value| significant(value, 2)).collect()
    }

    /// Sliders round these `values`, rough or fitted. Keep their ranges while they are dragged.
    pub fn sliders(&self, values: &[f64]) -> Vec<Slider> {
        let slider = |(&parameter, &value): (&Parameter, &f64)| {
            let unit = self.unit(parameter.kind);
            let [low, high] = match parameter.kind {
                Kind::Trend => [-2.0, 2.0].map(|side| side * value.abs().max(unit)),
                Kind::Crowding(_) => [(2.0 * value).min(0.0), 3.0 * value.max(unit)],
                // These always take in the highest count.
                Kind::Capacity(_) | Kind::Start(_) => [value.min(unit) / REACH, 2.0 * value.max(unit)],
                Kind::Rate | Kind::RateFrom(_) => [value / REACH, value * REACH],
            };
            let range = significant(low, 2)..=significant(high, 2);
            Slider { parameter, value, range, is_logarithmic: parameter.kind.is_positive() }
        };
        self.model.parameters().iter().zip(values).map(slider).collect()
    }
}
