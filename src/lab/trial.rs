//! One run of a sweep, from its first step to its row.

use super::{Cancel, Plan, Row, RunNumber};
use crate::analysis::{Cycle, Fit, LATEST_STEPS, Pair, significant};
use crate::sim::core::{Habitat, Tally};
use std::collections::VecDeque;

impl Plan {
    /// Carries out one run, unless it is cancelled first.
    pub(super) fn trial(&self, run: RunNumber, cancel: &Cancel) -> Option<Row> {
        let settings = self.settings_of(self.combination_of(run));
        crate::with_base!(&settings, settings, W => self.observe::<W>(settings, run, cancel))
    }

    fn observe<W: Habitat>(&self, settings: &W::Settings, run: RunNumber, cancel: &Cancel) -> Option<Row> {
        let mut world = W::new(settings, self.seed_of(run)).expect("every combination was checked");
        let steps = self.request().steps;
        let mut sums = [0_u128; 2];
        // A cycle takes two, so the steps after one species has gone are left out of it.
        let mut together: VecDeque<Pair> = VecDeque::new();
        for step in 0..=steps {
            if cancel.is_set() {
                return None;
            }
            let counts = world.count().lines();
            if !counts.contains(&0) {
                if together.len() == LATEST_STEPS {
                    together.pop_front();
                }
                together.push_back(counts.map(f64::from));
            }
            let is_last = step == steps || world.is_settled();
            let times = if is_last { steps - step + 1 } else { 1 };
            sums = [0, 1].map(|species| sums[species] + u128::from(counts[species]) * u128::from(times));
            if is_last {
                break;
            }
            world.step();
        }
        let series = together.make_contiguous();
        let cycle = Cycle::find(series);
        let fit = cycle.filter(|_| self.request().fit).and_then(|cycle| Fit::of(series, cycle));
        Some(Row {
            run,
            counts: world.count().lines(),
            means: sums.map(|sum| round(sum as f64 / (steps + 1) as f64, 1e4)),
            cycle: cycle.map(|cycle| [cycle.period, cycle.lag].map(|steps| round(steps, 1e2))),
            fit: fit.map(|Fit { rates, r_squared, .. }| {
                let figures = [
                    rates.prey_growth,
                    rates.predation,
                    rates.predator_death,
                    rates.predator_growth,
                    r_squared,
                ];
                figures.map(|figure| significant(figure, 4))
            }),
        })
    }
}

/// To the nearest `1 / parts`. Adding 0 turns -0 into 0.
fn round(number: f64, parts: f64) -> f64 {
    (number * parts).round() / parts + 0.0
}
