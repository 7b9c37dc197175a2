//! A run's populations against the step: the one description behind the window's graph and the exported one.

use super::populations::other_futures;
use super::{Anchor, Drawing, Frame, Ink, Mark, Pen, Point, Population, Ruler};
use engine::run::{Run, Step};
use engine::series::Series;
use engine::words::capitalised;
use engine::{Rgb, World};
use std::ops::RangeInclusive;

/// Seasons are shaded if a year is at least this wide.
const LEAST_YEAR: f32 = 10.0;

/// The lines of a run within a frame whose axes are steps and counts.
pub struct Graph {
    pub frame: Frame,
    /// Which lines there are. The frame's upright axis is this one's.
    pub ruler: Ruler,
    pub ink: Ink,
}

impl Graph {
    /// Draws the axes, the interventions, the other futures, and the present one, faded after step `now`.
    pub fn draw<W: World>(&self, drawing: &mut Drawing, run: &Run<W>, now: Step) {
        let (ink, branch, populations) = (&self.ink, run.branch(), Population::all_of(run));
        self.shade_seasons(drawing, &branch.series);
        self.frame.draw(drawing, ink);
        if let Some(lanes) = &self.ruler.lanes {
            let named = |place| {
                populations
                    .iter()
                    .find(|own| own.place == place)
                    .map(|own| (capitalised(&own.label), own.tone))
            };
            lanes.draw(drawing, &self.frame, ink, named);
        }
        for shown in other_futures(run).chain([branch]) {
            self.mark(
                drawing,
                shown.log.iter().filter(|entry| !W::is_a_sample(&entry.command)).map(|entry| entry.step),
            );
        }
        let mut draw = |series: &Series, steps: RangeInclusive<Step>, pen: &dyn Fn(Rgb) -> Pen| {
            for population in populations.iter().filter(|own| self.ruler.shows(own.place)) {
                let line = self.trace(series, population, steps.clone());
                if !line.is_empty() {
                    drawing.line(line, pen(ink.colour(population.tone)));
                }
            }
        };
        for other in other_futures(run) {
            draw(&other.series, other.parts_from(branch)..=other.end(), &|colour| {
                Self::other_future_pen(ink, colour)
            });
        }
        if now < branch.end() {
            draw(&branch.series, now..=branch.end(), &|colour| Pen::solid(ink.faded(colour, 0.65), 1.8));
        }
        draw(&branch.series, Step(0)..=now, &|colour| Pen::solid(colour, 1.8));
        self.draw_observed(drawing, run);
    }

    /// Where the count of the population at this `place` is drawn. What lies beyond the axes is drawn at their ends.
    pub fn place(&self, step: Step, place: usize, count: u32) -> Point {
        let Frame { x, y, .. } = &self.frame;
        self.frame
            .at((step.0 as f64).clamp(x.low, x.high), self.ruler.height(place, count.into()).min(y.high))
    }

    /// How far across a step is drawn.
    pub fn x_of(&self, step: Step) -> f32 {
        self.place(step, 0, 0)[0]
    }

    /// One population's line over `steps`, thinned to about two corners for each point across.
    pub fn trace(&self, series: &Series, population: &Population, steps: RangeInclusive<Step>) -> Vec<Point> {
        let Some(column) = population.column_in(series.columns()) else { return Vec::new() };
        let Frame { x, plot, .. } = &self.frame;
        let shown = Step(steps.start().0.max(x.low as u64))..=Step(steps.end().0.min(x.high.ceil() as u64));
        let bucket = ((x.high - x.low) / f64::from(plot.width())).ceil().max(1.0) as u64;
        series
            .outline(column, shown, bucket)
            .into_iter()
            .map(|(step, count)| self.place(step, population.place, count))
            .collect()
    }

    pub(super) fn other_future_pen(ink: &Ink, colour: Rgb) -> Pen {
        Pen::solid(ink.faded(colour, 0.4), 1.4).dashed(5.0, 3.5)
    }

    pub(super) fn intervention_pen(ink: &Ink) -> Pen {
        Pen::solid(ink.faded(ink.mark, 0.6), 1.0)
    }

    /// Draws a band for each season but the first, with its name where that fits, unless they would be mere stripes.
    fn shade_seasons(&self, drawing: &mut Drawing, series: &Series) {
        let (Frame { x, plot, .. }, seasons) = (&self.frame, &series.columns().seasons);
        let year: u64 = seasons.iter().map(|(_, steps)| u64::from(*steps)).sum();
        if seasons.len() < 2 || (year as f64) < (x.high - x.low) * f64::from(LEAST_YEAR / plot.width()) {
            return;
        }
        let (mut start, lettering) = (x.low as u64 / year * year, self.ink.small(Anchor::Middle));
        for (place, (name, steps)) in seasons.iter().enumerate().cycle() {
            if start as f64 >= x.high {
                return;
            }
            let [left, right] = [start, start + u64::from(*steps)]
                .map(|step| self.x_of(Step(step).max(series.seasons_since())));
            if place > 0 && right > left {
                let tint =
                    self.ink.faded(self.ink.text, 0.75 - 0.6 * place as f32 / (seasons.len() - 1) as f32);
                drawing.add(Mark::Band(
                    [left, right].map(|x| [x, plot.top, plot.bottom]).into(),
                    tint.mixed(self.ink.paper, 0.3),
                ));
                if lettering.width_of(name) <= right - left {
                    drawing.text([left.midpoint(right), plot.top + 0.7 * self.ink.size], name, lettering);
                }
            }
            start += u64::from(*steps);
        }
    }

    /// Draws a line under a flag at each of the `steps` that is on show.
    fn mark(&self, drawing: &mut Drawing, steps: impl Iterator<Item = Step>) {
        let Frame { x, plot, .. } = &self.frame;
        let shown = steps.filter(|step| (x.low..=x.high).contains(&(step.0 as f64)));
        let mut places: Vec<f32> = shown.map(|step| self.x_of(step).round()).collect();
        places.dedup();
        for x in places {
            drawing.line([[x, plot.top], [x, plot.bottom]], Self::intervention_pen(&self.ink));
            let flag = vec![[x - 3.5, plot.top], [x + 3.5, plot.top], [x, plot.top + 6.0]];
            drawing.add(Mark::Polygon(flag, self.ink.mark));
        }
    }
}
