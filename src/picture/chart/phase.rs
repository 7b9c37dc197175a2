//! The phase plot of a run, and its Lotka-Volterra curve.

use super::axes::{Axis, Frame, numeral};
use super::study::{MOST_POINTS, Study};
use super::{Area, Figure, Ink, Page, Pen, Point, Tone};
use crate::analysis::{Cycle, Fit, Pair};
use crate::run::{Run, Step};
use crate::sim::core::Habitat;
use crate::sim::core::number::rounded;
use crate::sim::core::words::capitalised;

/// The trail fades with age in so many stages.
const SHADES: usize = 8;

impl Study {
    /// Predators against prey: a trail that fades with age, one loop of the fit, and the present.
    pub fn draw_phase(&self, figure: &mut Figure, area: Area, ink: &Ink) {
        let trail = self.trail();
        let orbit = self.fit.as_ref().map_or(&[][..], Fit::last_loop).iter().map(|&(_, pair)| pair);
        let [x, y] = [0, 1].map(|index| {
            let values = trail.iter().copied().chain(orbit.clone()).map(|pair| pair[index]);
            covering(&capitalised(self.species[index]), values)
        });
        let frame = Frame::within(area, x, y, ink);
        frame.draw(figure, ink);
        let points: Vec<Point> = trail.iter().map(|&[x, y]| frame.at(x, y)).collect();
        let stage = points.len().div_ceil(SHADES);
        for start in (0..points.len() - 1).step_by(stage) {
            let age = 1.0 - (start + stage).min(points.len()) as f32 / points.len() as f32;
            let pen = Pen::solid(ink.faded(ink.colour(Tone::Both), 0.15 + 0.7 * age), 1.4);
            figure.line(&points[start..=(start + stage).min(points.len() - 1)], pen);
        }
        figure.line(orbit.map(|[x, y]| frame.at(x, y)).collect::<Vec<_>>(), Self::fit_pen(ink));
        ink.symbol(figure, points[points.len() - 1], Tone::Both, 4.5);
    }

    /// One species against the step, under its fitted curve.
    pub fn draw_fit(&self, species: usize, figure: &mut Figure, area: Area, ink: &Ink) {
        let Some(Fit { curve, .. }) = &self.fit else { return };
        let (start, first) = (self.steps.start().0 as f64, curve[0].0 as usize);
        let seen = (first..self.together).step_by((self.together - first).div_ceil(MOST_POINTS));
        let seen: Vec<Pair> = seen.map(|index| [start + index as f64, self.counts[index][species]]).collect();
        let fitted: Vec<Pair> = curve.iter().map(|(place, pair)| [start + place, pair[species]]).collect();
        let x = Axis::whole("Step", start + first as f64, start + (self.together - 1) as f64, 6);
        let y = covering(
            &capitalised(self.species[species]),
            seen.iter().chain(&fitted).map(|[_, count]| *count),
        );
        let frame = Frame::within(area, x, y, ink);
        frame.draw(figure, ink);
        for (line, pen) in [(seen, ink.pen(Tone::SPECIES[species])), (fitted, Self::fit_pen(ink))] {
            figure.line(line.into_iter().map(|[x, y]| frame.at(x, y)).collect::<Vec<_>>(), pen);
        }
    }

    fn fit_pen(ink: &Ink) -> Pen {
        Pen::solid(ink.text, 1.6).dashed(6.0, 4.0)
    }
}

fn covering(title: &str, values: impl Iterator<Item = f64>) -> Axis {
    let (low, high) =
        values.fold((f64::INFINITY, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    Axis::covering(title, low, high, 5)
}

/// A mean or a number of steps, to as many decimals as mean anything.
pub fn measured(value: f64) -> String {
    if value < 100.0 { rounded(value, 1) } else { numeral(value.round()) }
}

/// The cycles of `run` up to its present step, as SVG.
pub fn phase<W: Habitat>(run: &Run<W>) -> String {
    let ([prey, predators], ink) = (W::SPECIES, Ink::PRINT);
    let title = format!("{} against {prey} in the {}", capitalised(predators), W::SCENE);
    let Some(study) = Study::of(&run.branch().series, Step(0)..=run.step(), W::SPECIES) else {
        return Page::new(&title, "The counts of steps this early are no longer kept.").svg();
    };
    let mut page = Page::new(&title, &format!("Seed {} · {}", run.seed(), study.span()));
    let (figure, area) = (&mut page.figure, Area { top: Page::CHART.top + 30.0, ..Page::CHART });
    let mut legend = [area.left + 70.0, Page::CHART.top + 8.0];
    let trail = if study.cycle.is_some() { "The run, smoothed and fading into the past" } else { "The run" };
    ink.legend(figure, &mut legend, trail, ink.pen(Tone::Both), Some(Tone::Both));
    if study.fit.is_some() {
        let [middle, halfway] = area.centre();
        ink.legend(figure, &mut legend, "Fitted Lotka-Volterra curve", Study::fit_pen(&ink), None);
        study.draw_phase(figure, Area { right: middle - 10.0, ..area }, &ink);
        study.draw_fit(0, figure, Area { left: middle + 10.0, bottom: halfway, ..area }, &ink);
        study.draw_fit(1, figure, Area { left: middle + 10.0, top: halfway, ..area }, &ink);
    } else {
        study.draw_phase(figure, area, &ink);
    }
    page.note("Means", [0, 1].map(|index| format!("{} {}", measured(study.means[index]), W::SPECIES[index])));
    let describe =
        |Cycle { period, lag }| format!("period {} steps · lag {} steps", measured(period), measured(lag));
    page.note("Cycle", [study.cycle.map_or("none that is significant".to_owned(), describe)]);
    let rates = study
        .rates()
        .into_iter()
        .flatten()
        .map(|(letter, meaning, rate)| format!("{letter} = {rate} ({meaning})"));
    page.note("Model", study.fit.as_ref().map(|_| study.model()));
    page.note("Fit", rates.chain(study.fit.as_ref().map(|fit| format!("R² = {:.2}", fit.r_squared))));
    page.note("Settings", Page::settings_of(run.world().settings()).into_iter().map(|(_, text)| text));
    page.svg()
}
