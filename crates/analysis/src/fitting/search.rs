//! The search for the best values. Its work is counted, never timed, so every machine finds the same ones.

use super::Comparison;
use super::curve::Curve;
use super::model::Kind;
use crate::descent::{Effort, cost, descend};
use std::cell::Cell;

/// Starts are tried on at most so many counts of each series.
pub(super) const SEARCHED: usize = 600;
/// The best start is taken to the bottom on so many, and then given a few rounds on all.
const POLISHED: usize = 5000;
/// What each stage may spend, in steps of curves and counts compared.
const ALLOWANCE: usize = 6_000_000;
/// So many of the starts that did best in a few rounds go on.
const FINALISTS: usize = 4;

const GLANCE: Effort = Effort { rounds: 12, settled: 1e-3, least_curvature: 1e-3 };
const THOROUGH: Effort = Effort { rounds: 300, settled: 1e-10, ..GLANCE };
const FINAL: Effort = Effort { rounds: 3, ..THOROUGH };

/// The values as the search moves them: each in its natural unit, and as a logarithm if it must be positive.
pub(super) type Guess = Vec<f64>;

impl Kind {
    /// How far from 0 a guess counts. Beyond that the counts cannot tell one value from another.
    pub(super) fn reach(self) -> f64 {
        match self {
            Self::Trend | Self::Crowding(_) => 500.0,
            Self::Start(_) => 200.0,
            Self::Rate | Self::RateFrom(_) | Self::Capacity(_) => 20.0,
        }
    }
}

impl Comparison {
    pub(super) fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        self.model.parameters().iter().map(|parameter| parameter.kind)
    }

    pub(super) fn values(&self, guess: &Guess) -> Vec<f64> {
        let value = |(kind, place): (Kind, &f64)| {
            let place = place.clamp(-kind.reach(), kind.reach());
            self.unit(kind) * if kind.is_positive() { libm::exp(place) } else { place }
        };
        self.kinds().zip(guess).map(value).collect()
    }

    pub(super) fn guess(&self, values: &[f64]) -> Guess {
        let place = |(kind, value): (Kind, &f64)| {
            let units = value / self.unit(kind);
            if kind.is_positive() { libm::log(units) } else { units }
        };
        self.kinds().zip(values).map(place).collect()
    }

    pub(super) fn misses_at(&self, guess: &Guess) -> Vec<f64> {
        self.misses(&self.curve(&self.values(guess)))
    }

    pub(super) fn cost(&self, guess: &Guess) -> f64 {
        cost(&self.misses_at(guess))
    }

    /// The guesses from the one that misses least to the one that misses most.
    pub(super) fn ranked(&self, guesses: impl IntoIterator<Item = Guess>) -> Vec<Guess> {
        let mut costed: Vec<_> = guesses.into_iter().map(|guess| (self.cost(&guess), guess)).collect();
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        costed.into_iter().map(|(_, guess)| guess).collect()
    }

    /// The best guess that any start leads to.
    pub(super) fn search(&self) -> Guess {
        let few = self.thinned(SEARCHED);
        let mut finalists = few.descend_each(few.starts(), GLANCE);
        finalists.truncate(FINALISTS);
        few.descend_each(finalists, THOROUGH).swap_remove(0)
    }

    /// Brings in the counts that the search left out.
    pub(super) fn polish(&self, mut guess: Guess) -> Guess {
        let longest = self.tracks.iter().map(|track| track.levels.len()).max().unwrap_or(0);
        if longest > SEARCHED {
            guess = self.thinned(POLISHED).descend_each(vec![guess], THOROUGH).swap_remove(0);
        }
        if longest > POLISHED {
            guess = descend(guess, FINAL, |guess| self.misses_at(guess));
        }
        guess
    }

    /// Where each start leads, best first. Once the allowance is spent, the rest stay where they are.
    fn descend_each(&self, starts: Vec<Guess>, effort: Effort) -> Vec<Guess> {
        // A curve that turns far more often than it was counted is costly, and could fit only by accident.
        let most_steps = 1500 + 20 * self.points();
        let spent = Cell::new(0);
        let misses = |guess: &Guess| {
            if spent.get() > ALLOWANCE {
                return vec![f64::NAN];
            }
            let curve = Curve::new(self.model, &self.values(guess), self.span, most_steps);
            spent.set(spent.get() + curve.steps() + self.points() / 2);
            self.misses(&curve)
        };
        self.ranked(starts.into_iter().map(|start| descend(start, effort, misses)))
    }
}
