//! A model's counts through time, from time 0.

use super::Model;
use crate::{Pair, runge_kutta};

/// A step is this share of the time that the fastest change takes.
const STRIDE: f64 = 0.4;
/// Enough for some hundreds of cycles.
pub(super) const MOST_STEPS: usize = 30_000;

/// What a model does with one set of values.
pub(super) enum Curve {
    /// Exponential growth is logistic growth with no ceiling.
    Logistic {
        rate: f64,
        ceiling: f64,
        start: f64,
    },
    Stepped(Vec<Knot>),
}

/// Both populations at the end of a step.
pub(super) struct Knot {
    time: f64,
    counts: Pair,
    slopes: Pair,
}

impl Curve {
    /// The curve as far as `span`, or as `steps` take it. With the wrong number of values it is nowhere.
    pub fn new(model: Model, values: &[f64], span: f64, steps: usize) -> Self {
        match (model, values) {
            (Model::Exponential, &[rate, start]) => Self::Logistic { rate, ceiling: f64::INFINITY, start },
            (Model::Logistic, &[rate, ceiling, start]) => Self::Logistic { rate, ceiling, start },
            (Model::LotkaVolterra, &[growth, predation, death, gain, prey, predators]) => {
                Community { alone: [growth, -death], effects: [[0.0, -predation], [gain, 0.0]] }.follow(
                    [prey, predators],
                    span,
                    steps,
                )
            }
            (Model::Competition, &[r1, k1, alpha12, r2, k2, alpha21, first, second]) => {
                let effects = [[-r1 / k1, -r1 / k1 * alpha12], [-r2 / k2 * alpha21, -r2 / k2]];
                Community { alone: [r1, r2], effects }.follow([first, second], span, steps)
            }
            _ => Self::Stepped(Vec::new()),
        }
    }

    /// How many steps it took to work out.
    pub fn steps(&self) -> usize {
        if let Self::Stepped(knots) = self { knots.len() } else { 0 }
    }

    /// Reads one series at times that never go back. Where the model broke down, it gives NaN.
    pub fn reader(&self, series: usize) -> impl FnMut(f64) -> f64 {
        let mut passed = 0;
        move |time| match *self {
            Self::Logistic { rate, ceiling, start } => {
                let fading = libm::exp(-rate * time);
                start / (fading + start / ceiling * (1.0 - fading))
            }
            Self::Stepped(ref knots) => loop {
                match &knots[passed..] {
                    [from, to, ..] if time <= to.time => break between(from, to, series, time),
                    [_, _, ..] => passed += 1,
                    _ => break f64::NAN,
                }
            },
        }
    }
}

/// The cubic that has the right count and slope at both knots.
fn between(from: &Knot, to: &Knot, series: usize, time: f64) -> f64 {
    let (length, rise) = (to.time - from.time, to.counts[series] - from.counts[series]);
    let share = (time - from.time) / length;
    let [early, late] = [from, to].map(|knot| length * knot.slopes[series] - rise);
    from.counts[series] + share * (rise + (1.0 - share) * ((1.0 - share) * early - share * late))
}

/// Two species, each growing at its rate `alone` plus an effect from every animal of either.
struct Community {
    alone: Pair,
    effects: [Pair; 2],
}

impl Community {
    fn rates(&self, [x, y]: Pair) -> Pair {
        [0, 1].map(|i| self.alone[i] + self.effects[i][0] * x + self.effects[i][1] * y)
    }

    fn slopes(&self, counts: Pair) -> Pair {
        let rates = self.rates(counts);
        [counts[0] * rates[0], counts[1] * rates[1]]
    }

    /// A step's length follows the counts with no jump, so the curve changes smoothly with the parameters.
    fn follow(&self, mut counts: Pair, span: f64, steps: usize) -> Curve {
        let (mut knots, mut time) = (Vec::new(), 0.0);
        let weights = [0, 1].map(|of| self.effects[0][of].abs() + self.effects[1][of].abs());
        while knots.len() < steps.min(MOST_STEPS) && (counts[0] + counts[1]).is_finite() {
            knots.push(Knot { time, counts, slopes: self.slopes(counts) });
            let rates = self.rates(counts);
            let pace = rates[0].abs() + rates[1].abs() + weights[0] * counts[0] + weights[1] * counts[1];
            let length = STRIDE / (pace + 4.0 / span);
            if time > span || time + length <= time {
                break;
            }
            counts = runge_kutta::advance(counts, length, |counts| self.slopes(counts));
            time += length;
        }
        Curve::Stepped(knots)
    }
}
