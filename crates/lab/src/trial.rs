//! One run of a sweep, from its first step to its row.

use super::{Plan, Row, RunNumber};
use analysis::{Cycle, Fit, LATEST_STEPS, Pair, significant};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

/// Small enough for most worlds' rows to need no allocation, which would show in a sweep of tiny runs.
type Figures<T> = SmallVec<[T; 8]>;

impl Plan {
    /// Carries out one run, unless it is `cancelled` first.
    pub(super) fn trial(&self, run: RunNumber, cancelled: &AtomicBool) -> Option<Row> {
        let (steps, pair) = (self.request().steps, self.columns().pair);
        let mut sums: Figures<(usize, u128)> =
            self.columns().populations().map(|(column, _)| (column, 0)).collect();
        // A cycle takes two, so the steps after one species has gone are left out of it.
        let mut together: VecDeque<Pair> = VecDeque::new();
        let (mut step, mut first, mut last) = (0, Figures::new(), None);
        let mut observer = |row: &[u32], is_settled: bool| {
            if let Some(counts) =
                pair.map(|pair| pair.map(|column| row[column])).filter(|counts| !counts.contains(&0))
            {
                if together.len() == LATEST_STEPS {
                    together.pop_front();
                }
                together.push_back(counts.map(f64::from));
            }
            if step == 0 {
                first = Figures::from_slice(row);
            }
            let is_last = step == steps || is_settled;
            let times = if is_last { steps - step + 1 } else { 1 };
            sums.iter_mut().for_each(|(column, sum)| *sum += u128::from(row[*column]) * u128::from(times));
            step += 1;
            if is_last {
                last = Some(Figures::from_slice(row));
            }
            if is_last || cancelled.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let settings = self.settings_of(self.combination_of(run));
        settings.observe(self.seed_of(run), &Default::default(), &mut observer).expect("every combination was checked");
        let last = last?;

        let counts = sums.iter().map(|&(column, _)| f64::from(last[column]));
        let means = sums.iter().map(|&(_, sum)| round(sum as f64 / (steps + 1) as f64, 1e4));
        let mut row = Row {
            run,
            outcome: self.outcome(&first, &last),
            figures: counts.chain(means).map(Some).collect(),
        };
        let series = together.make_contiguous();
        let cycle = Cycle::find(series);
        row.figures
            .extend(spread(cycle.map(|cycle| [cycle.period, cycle.lag].map(|steps| round(steps, 1e2)))));
        if self.request().fit {
            row.figures.extend(spread(cycle.and_then(|cycle| Fit::of(series, cycle)).map(figures_of)));
        }
        Some(row)
    }
}

fn figures_of(Fit { rates, r_squared, .. }: Fit) -> [f64; 5] {
    let figures =
        [rates.prey_growth, rates.predation, rates.predator_death, rates.predator_growth, r_squared];
    figures.map(|figure| significant(figure, 4))
}

/// Figures that are all there, or all missing.
fn spread<const N: usize>(figures: Option<[f64; N]>) -> [Option<f64>; N] {
    figures.map_or([None; N], |figures| figures.map(Some))
}

/// To the nearest `1 / parts`. Adding 0 turns -0 into 0.
fn round(number: f64, parts: f64) -> f64 {
    (number * parts).round() / parts + 0.0
}
