//! A run's notes on its graph: its unit of time, and the real counts that are laid over it.

use super::axes::ticks;
use super::counts::thinned;
use super::{Axis, Drawing, Graph, Tone};
use engine::number::rounded;
use engine::run::Run;
use engine::{Notes, World};
use std::ops::RangeInclusive;

/// No run gets further, so later counts are not worth making room for.
const LAST_STEP: f64 = 1e9;

/// An axis over these `steps`. With a unit of time it is marked in that, from the first of any real counts.
pub fn time_axis(notes: &Notes, steps: RangeInclusive<f64>, most: usize) -> Axis {
    let mut axis = Axis::whole("Step", *steps.start(), *steps.end(), most);
    if let Some(time) = &notes.time {
        let (start, pace) = (notes.observed.as_ref().map_or(0.0, |own| own.start), time.steps_per_unit());
        let times = ticks(start + axis.low / pace, start + axis.high / pace, most);
        // A year has no comma in it.
        axis.ticks = times.into_iter().map(|at| ((at - start) * pace, rounded(at, 9))).collect();
        axis.title = time.title();
    }
    axis
}

/// The step of the last real count, or 0.
pub fn last_observed(notes: &Notes) -> f64 {
    let last = notes.observed.iter().flat_map(|observed| {
        let drawn = observed.series.iter().filter(|paired| paired.species.is_some());
        drawn.filter_map(|paired| Some(paired.counts.points.last()?[0] - observed.start))
    });
    (last.fold(0.0, f64::max) * notes.steps_per_unit()).min(LAST_STEP)
}

/// Each real series within `steps`: its species' column, and its points as steps and counts.
pub(crate) fn observed<W: World>(run: &Run<W>, steps: RangeInclusive<f64>) -> Vec<(usize, Vec<(f64, f64)>)> {
    let Some(observed) = &run.notes().observed else { return Vec::new() };
    let step_of = |time: f64| (time - observed.start) * run.notes().steps_per_unit();
    let each = observed.series.iter().filter_map(|paired| {
        let column = run.population_named(paired.species.as_ref()?)?;
        let points = &paired.counts.points;
        let points = &points[points.partition_point(|point| step_of(point[0]) < *steps.start())..];
        let points = &points[..points.partition_point(|point| step_of(point[0]) <= *steps.end())];
        let placed = thinned(points).map(|[time, count]| (step_of(time), (count * paired.factor).max(0.0)));
        Some((column, placed.collect()))
    });
    each.collect()
}

impl Graph {
    pub(crate) fn draw_observed<W: World>(&self, drawing: &mut Drawing, run: &Run<W>) {
        let (columns, frame) = (run.branch().series.columns(), &self.frame);
        for (column, points) in observed(run, frame.x.low..=frame.x.high) {
            for (step, count) in points.into_iter().filter(|_| self.ruler.shows(column)) {
                let at = frame.at(step, self.ruler.height(column, count).min(frame.y.high));
                self.ink.symbol(drawing, at, Tone::of(columns, column), 3.5);
            }
        }
    }
}
