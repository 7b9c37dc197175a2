//! The Lotka-Volterra curve that lies nearest to the latest cycles.
//!
//! With x prey and y predators, dx/dt = αx − βxy and dy/dt = δxy − γy.

use super::descent::{Effort, cost, descend};
use super::{Cycle, Moments, Pair, mean, runge_kutta};
use std::f64::consts::TAU;

/// Real populations drift out of step with any exact rhythm, so only this many cycles are fitted.
const CYCLES_FITTED: f64 = 3.0;
/// A slower cycle is averaged down to about this many points, and a faster one integrated in as many.
const POINTS_A_CYCLE: f64 = 40.0;
/// The places around the orbit that are tried as its start.
const STARTS: usize = 12;
/// The digits in sweeps' tables depend on these.
const EFFORT: Effort = Effort { rounds: 40, settled: 1e-5, least_curvature: 0.0 };

/// The model's four rates, each a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// α: how fast prey multiply when left alone.
    pub prey_growth: f64,
    /// β: the share of the prey that each predator eats.
    pub predation: f64,
    /// γ: how fast predators die off with no prey.
    pub predator_death: f64,
    /// δ: how much each of the prey adds to the predators' growth.
    pub predator_growth: f64,
}

impl Rates {
    /// The populations `time` steps after `now`, by one Runge-Kutta step.
    pub fn advance(&self, now: Pair, time: f64) -> Pair {
        let change = |[x, y]: Pair| {
            [
                x * (self.prey_growth - self.predation * y),
                y * (self.predator_growth * x - self.predator_death),
            ]
        };
        runge_kutta::advance(now, time, change)
    }
}

/// A fitted curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub rates: Rates,
    /// The share of the populations' variance that the curve accounts for, averaged over both.
    pub r_squared: f64,
    /// Points on the curve, each with its place in the series, which may lie between two steps.
    pub curve: Vec<(f64, Pair)>,
}

impl Fit {
    /// Fits the end of `series`, whose cycle has been found.
    pub fn of(series: &[Pair], cycle: Cycle) -> Option<Self> {
        let problem = Problem::new(series, cycle.period)?;
        let misses = |guess: &Guess| problem.misses(guess);
        let starts = (0..STARTS).map(|start| problem.guess(TAU * start as f64 / STARTS as f64));
        let (_, start) =
            starts.map(|guess| (cost(&misses(&guess)), guess)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let best = descend(start, EFFORT, misses);
        let r_squared = 1.0 - cost(&misses(&best)) / (2 * (problem.points.len() - 1)) as f64;
        let places = (0..).map(|point| (problem.first + point * problem.stride) as f64);
        let curve = places.map(|place| place + (problem.stride - 1) as f64 / 2.0).zip(problem.curve(&best));
        (r_squared > 0.0).then(|| Self { rates: rates(&best), r_squared, curve: curve.collect() })
    }

    /// As much of the curve's end as goes once round the orbit.
    pub fn last_loop(&self) -> &[(f64, Pair)] {
        let Rates { prey_growth, predation, predator_death, predator_growth } = self.rates;
        let centre = [predator_death / predator_growth, prey_growth / predation];
        let angle = |(_, [x, y]): (f64, Pair)| libm::atan2(y / centre[1] - 1.0, x / centre[0] - 1.0);
        let mut turned = 0.0;
        let start = self.curve.windows(2).rposition(|ends| {
            turned += (angle(ends[1]) - angle(ends[0])).rem_euclid(TAU);
            turned >= TAU
        });
        &self.curve[start.unwrap_or(0)..]
    }
}

/// The logarithms, which keep them positive, of α, γ, the populations at rest, and those at the start.
type Guess = [f64; 6];

fn rates(guess: &Guess) -> Rates {
    let [prey_growth, predator_death, prey, predators, ..] = guess.map(libm::exp);
    Rates {
        prey_growth,
        predation: prey_growth / predators,
        predator_death,
        predator_growth: predator_death / prey,
    }
}

/// What the curve should pass through.
struct Problem {
    /// Each the mean of `stride` steps, from step `first` of the series on.
    points: Vec<Pair>,
    first: usize,
    stride: usize,
    period: f64,
    means: Pair,
    deviations: Pair,
}

impl Problem {
    fn new(series: &[Pair], period: f64) -> Option<Self> {
        let stride = ((period / POINTS_A_CYCLE) as usize).max(1);
        let first = series.len() - ((CYCLES_FITTED * period) as usize).min(series.len()) / stride * stride;
        let points: Vec<Pair> = series[first..].chunks(stride).map(mean).collect();
        let [prey, predators]: [Moments; 2] = [0, 1].map(|i| points.iter().map(|pair| pair[i]).collect());
        let (means, deviations) =
            ([prey.mean()?, predators.mean()?], [prey.deviation()?, predators.deviation()?]);
        let is_sound = means.iter().chain(&deviations).all(|&figure| figure > 0.0);
        is_sound.then_some(Self { points, first, stride, period, means, deviations })
    }

    /// The model circles its means. It swings each species in proportion to the root of its own rate,
    /// and comes round in 2π/√(αγ) steps, a little more as the swings widen.
    fn guess(&self, phase: f64) -> Guess {
        let [prey_swing, predator_swing] = [0, 1].map(|i| self.deviations[i] / self.means[i]);
        let slowing = 1.0 + (prey_swing * prey_swing + predator_swing * predator_swing) / 12.0;
        let (frequency, balance) = (slowing * TAU / self.period, prey_swing / predator_swing);
        let ([prey, predators], (sine, cosine)) = (self.means.map(libm::log), libm::sincos(phase));
        let offset = |swing: f64, turn: f64| swing * (2_f64.sqrt() * turn - swing * turn * turn / 3.0);
        [
            libm::log(frequency * balance),
            libm::log(frequency / balance),
            prey,
            predators,
            prey + offset(prey_swing, cosine),
            predators + offset(predator_swing, sine),
        ]
    }

    fn curve(&self, guess: &Guess) -> impl Iterator<Item = Pair> + use<> {
        let (rates, start) = (rates(guess), [guess[4], guess[5]].map(libm::exp));
        let parts = (POINTS_A_CYCLE * self.stride as f64 / self.period).ceil();
        let time = self.stride as f64 / parts;
        let next = move |&now: &Pair| Some((0..parts as usize).fold(now, |now, _| rates.advance(now, time)));
        std::iter::successors(Some(start), next).take(self.points.len())
    }

    /// In standard deviations, so that both species weigh alike.
    fn misses(&self, guess: &Guess) -> Vec<f64> {
        let miss = |(model, seen): (Pair, &Pair)| [0, 1].map(|i| (model[i] - seen[i]) / self.deviations[i]);
        self.curve(guess).zip(&self.points).flat_map(miss).collect()
    }
}
