//! How high a count is drawn, in the window's graph and in files alike.

use super::lanes::{Lanes, differ_in_size};
use super::{Axis, Population, numeral, round_up};
use engine::World;
use engine::run::{Branch, Run, Step};
use std::ops::RangeInclusive;

/// A fitted scale ends on one of these times a power of ten.
const TOP_LEADS: [f64; 10] = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0];
/// A logarithmic scale has no place for 0, so it is drawn this many decades below 1.
const LOG_OF_NONE: f64 = -0.4;

engine::choice! {
    /// What the height of a graph stands for.
    pub enum Scaling {
        /// From none to the number of cells.
        Cells = "cells",
        /// From none to just above the highest line.
        Fitted = "fitted",
        /// Small graphs, one above another, each with a scale of its own.
        Separate = "separate",
        /// Equal heights are equal factors.
        Logarithmic = "log",
    }
}

impl Scaling {
    /// One scale for these lines, each a place and its peak, unless some would lie flat on it.
    pub fn suiting(lines: &[(usize, f64)]) -> Self {
        if differ_in_size(lines.iter().map(|&(_, peak)| peak)) { Self::Separate } else { Self::Fitted }
    }
}

/// The lines that a graph shows, and the scale that they are drawn to.
#[derive(Clone, Debug)]
pub struct Ruler {
    scaling: Scaling,
    /// The [place](Population::place) of each line's population, and its peak.
    lines: Vec<(usize, f64)>,
    top: f64,
    /// None unless it is stacked.
    pub(super) lanes: Option<Lanes>,
}

impl Ruler {
    /// For `lines`, each a place and its peak, in a world of so many `cells`.
    pub fn new(scaling: Scaling, lines: Vec<(usize, f64)>, cells: u32) -> Self {
        let peak = lines.iter().map(|&(_, peak)| peak).fold(8.0, f64::max);
        let top = match scaling {
            Scaling::Cells => cells.max(1).into(),
            Scaling::Fitted | Scaling::Separate => round_up(peak * 1.04, &TOP_LEADS),
            Scaling::Logarithmic => round_up(peak, &[1.0, 3.0]),
        };
        Self { scaling, lines, top, lanes: None }
    }

    /// Stacks the lines of these populations, if that is its scaling, in a plot of this `height` with text of this
    /// `size`. A species' states stay in its lane.
    pub fn stacked(mut self, all: &[Population], height: f32, size: f32) -> Self {
        let whole = |place: usize| {
            all.iter().find(|own| own.place == place).and_then(|own| own.whole).unwrap_or(place)
        };
        let mut families: Vec<(Vec<usize>, f64)> = Vec::new();
        for &(place, peak) in &self.lines {
            match families.iter_mut().find(|(lines, _)| whole(lines[0]) == whole(place)) {
                Some((lines, _)) => lines.push(place),
                None => families.push((vec![place], peak.max(1.0))),
            }
        }
        self.lanes = (self.scaling == Scaling::Separate && !families.is_empty())
            .then(|| Lanes::new(families, height, size));
        self
    }

    /// Each population's place, with its highest count, real or in any future, within `steps`. A state
    /// has the peak of its whole population, so that their lines can be compared.
    pub fn peaks<W: World>(run: &Run<W>, steps: RangeInclusive<Step>) -> Vec<(usize, f64)> {
        let observed = super::overlay::observed(run, steps.start().0 as f64..=steps.end().0 as f64);
        let peak = |population: &Population| {
            let all = run.branches().filter_map(|Branch { series, .. }| {
                series.extremes(population.column_in(series.columns())?, steps.clone())
            });
            let real =
                observed.iter().filter(|(own, _)| *own == population.place).flat_map(|(_, points)| points);
            let simulated = all.map(|extremes| extremes.high).max().unwrap_or(0);
            real.map(|&(_, count)| count.min(u32::MAX.into())).fold(simulated.into(), f64::max)
        };
        let all = Population::all_of(run);
        let whole = |own: &Population| all.iter().find(|other| Some(other.place) == own.whole);
        all.iter().map(|own| (own.place, peak(whole(own).unwrap_or(own)))).collect()
    }

    /// Keeps the top that a fitted scale had `before` while that still suits, so that a live graph holds still.
    pub fn steadied(mut self, before: f64) -> Self {
        if self.scaling == Scaling::Fitted && (self.top..self.top * 1.7).contains(&before) {
            self.top = before;
        }
        self
    }

    /// The highest count that has a place.
    pub fn top(&self) -> f64 {
        self.top
    }

    pub fn shows(&self, column: usize) -> bool {
        self.lines.iter().any(|&(own, _)| own == column)
    }

    /// Where on [`Ruler::axis`] a count in this column is.
    pub fn height(&self, column: usize, count: f64) -> f64 {
        match (self.scaling, &self.lanes) {
            (Scaling::Logarithmic, _) => libm::log10(count).max(LOG_OF_NONE),
            (_, Some(lanes)) => lanes.height(column, count).or(lanes.height(column, 0.0)).unwrap_or(0.0),
            _ => count,
        }
    }

    /// What the axis measures.
    pub fn title(&self) -> &'static str {
        match self.scaling {
            Scaling::Logarithmic => "Population (logarithmic)",
            _ => "Population",
        }
    }

    /// The upright axis, with about `most` gaps between its ticks.
    pub fn axis(&self, title: &str, most: usize) -> Axis {
        match self.scaling {
            _ if let Some(lanes) = &self.lanes => lanes.axis(title),
            Scaling::Cells | Scaling::Fitted | Scaling::Separate => {
                let mut axis = Axis::whole(title, 0.0, self.top, most);
                // The top is always named, and needs the room.
                axis.ticks.retain(|&(count, _)| count < self.top * (1.0 - 0.6 / most.max(2) as f64));
                axis.ticks.push((self.top, numeral(self.top)));
                axis
            }
            Scaling::Logarithmic => {
                let high = libm::log10(self.top);
                let stride = (high / most.max(1) as f64).ceil().max(1.0) as usize;
                let decades = (0..=(high + 1e-9) as u32).step_by(stride);
                let ticks = decades.map(|decade| (decade.into(), numeral(10_u64.pow(decade) as f64)));
                // Where labels would touch, the lower stays: 1 matters more than 0.
                let none = (high < most as f64 / 1.5).then(|| (LOG_OF_NONE, "0".to_owned()));
                let ticks = none.into_iter().chain(ticks).collect();
                Axis { title: title.to_owned(), low: LOG_OF_NONE, high, ticks }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruler(scaling: Scaling) -> Ruler {
        Ruler::new(scaling, vec![(0, 9000.0), (2, 40.0), (3, 0.0)], 76_800).stacked(&[], 300.0, 12.0)
    }

    fn labels(scaling: Scaling, most: usize) -> Vec<String> {
        ruler(scaling).axis("", most).ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn every_scale_has_a_place_for_every_count_and_keeps_their_order() {
        for &scaling in Scaling::ALL {
            let (ruler, axis) = (ruler(scaling), ruler(scaling).axis("", 4));
            let heights = [0.0, 1.0, 40.0, 9000.0].map(|count| ruler.height(0, count));
            assert!(heights.is_sorted_by(|a, b| a < b), "{scaling}");
            assert!(heights[0] == axis.low && heights[3] <= axis.high, "{scaling}");
        }
    }

    #[test]
    fn each_scale_means_what_it_says() {
        assert_eq!(labels(Scaling::Cells, 2), ["0", "50,000", "76,800"]);
        assert_eq!(labels(Scaling::Fitted, 2), ["0", "5,000", "10,000"]);
        assert_eq!(labels(Scaling::Logarithmic, 8), ["0", "1", "10", "100", "1,000", "10,000"]);
        let separate = ruler(Scaling::Separate);
        assert_eq!(labels(Scaling::Separate, 2), ["0", "10,000", "0", "40", "0", "1"]);
        assert!(separate.shows(2) && !separate.shows(1));
    }

    #[test]
    fn a_fitted_scale_grows_at_once_and_shrinks_reluctantly() {
        let tops = [4000.0, 15_000.0, 40_000.0].map(|before| ruler(Scaling::Fitted).steadied(before).top());
        assert_eq!(tops, [10_000.0, 15_000.0, 10_000.0]);
    }
}
