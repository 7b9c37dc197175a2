//! Starts for Lotka-Volterra. Over many cycles a curve with slightly the wrong period fits no better than a level
//! line, so each start is an orbit with just the period of a peak in the periodogram.

use super::curve::{Curve, MOST_STEPS};
use super::periodogram::Periodogram;
use super::search::Guess;
use super::{Comparison, Errors, Model};
use crate::{Moments, Pair};
use std::f64::consts::TAU;

const PEAKS: usize = 5;
/// Counts that do not come round have no peak, so these periods are tried too, as multiples of their span.
const SLOW_PERIODS: [f64; 4] = [0.6, 1.0, 1.7, 4.0];
/// How far the prey rise above their mean, in their standard deviations.
const HEIGHTS: [f64; 3] = [0.6, 1.4, 2.8];
/// The places around an orbit that are tried as its start.
const PHASES: usize = 12;

/// One closed path of the model, round `centre`.
struct Orbit {
    centre: Pair,
    /// The prey's growth and the predators' death, for a period of 1.
    rates: Pair,
    /// Evenly spaced in time.
    places: [Pair; PHASES],
}

impl Comparison {
    /// For each period and height, the start around that orbit that misses least.
    pub(super) fn orbits(&self) -> Vec<Guess> {
        let count = |level| if self.errors == Errors::Log { libm::exp(level) } else { level };
        let moments =
            [0, 1].map(|i| self.tracks[i].levels.iter().map(|&(_, level)| count(level)).collect::<Moments>());
        // The model circles its means. Thinning may have left only zeros.
        let centre = [0, 1].map(|i| moments[i].mean().unwrap_or(0.0).max(1e-6 * self.tracks[i].highest));
        let swings = [0, 1].map(|i| (moments[i].deviation().unwrap_or(0.0) / centre[i]).clamp(0.01, 3.0));
        let orbits = HEIGHTS.map(|height| Orbit::new(centre, swings, height));

        let periodogram = Periodogram::of(
            &self.tracks.iter().map(|track| &track.levels[..]).collect::<Vec<_>>(),
            self.span,
        );
        let peaks = periodogram.peaks().into_iter().take(PEAKS).map(|peak| TAU / peak.frequency);
        let mut starts = Vec::new();
        for period in peaks.chain(SLOW_PERIODS.map(|spans| spans * self.span)) {
            for orbit in &orbits {
                let rates = orbit.rates.map(|rate| rate / period);
                let around = orbit.places.map(|start| self.guess(&values(rates, orbit.centre, start)));
                starts.push(self.ranked(around).swap_remove(0));
            }
        }
        starts
    }
}

impl Orbit {
    /// `swings` are each species' standard deviation as a share of its mean.
    fn new(centre: Pair, swings: Pair, height: f64) -> Self {
        // Each species swings in proportion to the root of its own rate. These rates turn a small orbit in 2π.
        let rates = [swings[0] / swings[1], swings[1] / swings[0]].map(|rate| rate.clamp(0.05, 20.0));
        let (tick, longest) = (0.01, 20.0 * TAU);
        let start = [centre[0] * (1.0 + height * swings[0]), centre[1]];
        let curve = Curve::new(Model::LotkaVolterra, &values(rates, centre, start), longest, MOST_STEPS);

        // The predators rise through their mean at the start, and next do so one period later.
        let (mut predators_at, mut before, mut period) = (curve.reader(1), 0.0, TAU);
        for time in (1..(longest / tick) as u32).map(|ticks| f64::from(ticks) * tick) {
            let excess = predators_at(time) - centre[1];
            if before < 0.0 && excess >= 0.0 {
                period = time - tick * excess / (excess - before);
                break;
            }
            before = excess;
        }
        let place = |phase| [0, 1].map(|series| curve.reader(series)(period * phase as f64 / PHASES as f64));
        Self { centre, rates: rates.map(|rate| rate * period), places: std::array::from_fn(place) }
    }
}

fn values([growth, death]: Pair, centre: Pair, start: Pair) -> [f64; 6] {
    [growth, growth / centre[1], death, death / centre[0], start[0], start[1]]
}
