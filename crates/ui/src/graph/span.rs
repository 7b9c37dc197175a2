//! Which steps the graph covers.

use engine::World;
use engine::run::Run;
use std::ops::RangeInclusive;

/// The share of the width that stays free to the right of the lines.
const FREE: f64 = 0.1;
const LEAST_STEPS: f64 = 200.0;

/// The steps from the left edge to the right: `span` of them, or the whole run.
pub fn steps_on_show<W: World>(run: &Run<W>, span: Option<f64>) -> RangeInclusive<f64> {
    let furthest = run.branches().map(|branch| branch.end().0).max().unwrap_or(0) as f64;
    let observed = chart::last_observed(run.notes());
    let whole = (furthest.max(observed) / (1.0 - FREE)).max(LEAST_STEPS);
    // A young run fills the width, so that its first changes can be seen.
    // Real counts are all on show, for the run to draw its way through.
    let span = span.unwrap_or(whole).max(observed / (1.0 - FREE)).min(whole);
    // In the past, some of the futures stays in sight.
    let last = furthest.min(run.step().0 as f64 + span * 0.4);
    let first = (last + span * FREE - span).max(0.0);
    first..=first + span
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Seed;
    use engine::run::{Memory, Step};
    use meadow::{Meadow, MeadowSettings};

    #[test]
    fn a_tenth_stays_free_on_the_right() {
        let mut run = Run::<Meadow>::new(MeadowSettings::default(), Seed(1), Memory::SERIES_ONLY).unwrap();
        for step in [0, 50, 95, 700] {
            run.advance_to(Step(step));
            for span in [Some(100.0), None] {
                let steps = steps_on_show(&run, span);
                let place = (step as f64 - steps.start()) / (steps.end() - steps.start());
                assert!((0.0..=0.900_001).contains(&place), "{steps:?} at {step}");
            }
        }
    }
}
