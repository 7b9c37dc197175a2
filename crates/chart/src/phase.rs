//! The phase plot of a run, and its Lotka-Volterra curve.

use super::axes::{Axis, Frame, numeral};
use super::study::{MOST_POINTS, Study};
use super::{Area, ChartSheet, Drawing, Ink, Pen, Point, Tone};
use analysis::{Cycle, Fit, Pair};
use engine::World;
use engine::number::rounded;
use engine::run::{Run, Step};
use engine::words::capitalised;

/// The trail fades with age in so many stages.
const SHADES: usize = 8;

impl Study {
    /// Predators against prey: a trail that fades with age, one loop of the fit, and the present.
    pub fn draw_phase(&self, drawing: &mut Drawing, area: Area, ink: &Ink) {
        let trail = self.trail();
        let orbit = self.fit.as_ref().map_or(&[][..], Fit::last_loop).iter().map(|&(_, pair)| pair);
        let [x, y] = [0, 1].map(|index| {
            let values = trail.iter().copied().chain(orbit.clone()).map(|pair| pair[index]);
            covering(&capitalised(&self.species[index]), values)
        });
        let frame = Frame::within(area, x, y, ink);
        frame.draw(drawing, ink);
        let points: Vec<Point> = trail.iter().map(|&[x, y]| frame.at(x, y)).collect();
        let stage = points.len().div_ceil(SHADES);
        for start in (0..points.len() - 1).step_by(stage) {
            let age = 1.0 - (start + stage).min(points.len()) as f32 / points.len() as f32;
            let pen = Pen::solid(ink.faded(ink.colour(Tone::All), 0.15 + 0.7 * age), 1.4);
            drawing.line(&points[start..=(start + stage).min(points.len() - 1)], pen);
        }
        drawing.line(orbit.map(|[x, y]| frame.at(x, y)).collect::<Vec<_>>(), Self::fit_pen(ink));
        ink.symbol(drawing, points[points.len() - 1], Tone::All, 4.5);
    }

    /// One species against the step, under its fitted curve.
    pub fn draw_fit(&self, species: usize, drawing: &mut Drawing, area: Area, ink: &Ink) {
        let Some(Fit { curve, .. }) = &self.fit else { return };
        let (start, first) = (self.steps.start().0 as f64, curve[0].0 as usize);
        let seen = (first..self.together).step_by((self.together - first).div_ceil(MOST_POINTS));
        let seen: Vec<Pair> = seen.map(|index| [start + index as f64, self.counts[index][species]]).collect();
        let fitted: Vec<Pair> = curve.iter().map(|(place, pair)| [start + place, pair[species]]).collect();
        let x = Axis::whole("Step", start + first as f64, start + (self.together - 1) as f64, 6);
        let y = covering(
            &capitalised(&self.species[species]),
            seen.iter().chain(&fitted).map(|[_, count]| *count),
        );
        let frame = Frame::within(area, x, y, ink);
        frame.draw(drawing, ink);
        for (line, pen) in [(seen, ink.pen(self.tones[species])), (fitted, Self::fit_pen(ink))] {
            drawing.line(line.into_iter().map(|[x, y]| frame.at(x, y)).collect::<Vec<_>>(), pen);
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
pub fn phase<W: World>(run: &Run<W>) -> String {
    let study = match Study::of(&run.branch().series, Step(0)..=run.step()) {
        Ok(study) => study,
        Err(reason) => return ChartSheet::new(&format!("The cycles of the {}", W::NOUN), reason).svg(),
    };
    let ([prey, predators], ink) = (&study.species, Ink::PRINT);
    let title = format!("{} against {prey} in the {}", capitalised(predators), W::NOUN);
    let mut sheet = ChartSheet::new(&title, &format!("Seed {} · {}", run.seed(), study.span()));
    let drawing = &mut sheet.drawing;
    let trail = if study.cycle.is_some() { "The run, smoothed and fading into the past" } else { "The run" };
    let mut legend = vec![(trail.to_owned(), ink.pen(Tone::All), Some(Tone::All))];
    legend.extend(
        study.fit.as_ref().map(|_| ("Fitted Lotka-Volterra curve".to_owned(), Study::fit_pen(&ink), None)),
    );
    let area = ink.legend(drawing, ChartSheet::CHART, &legend);
    if study.fit.is_some() {
        let [middle, halfway] = area.centre();
        study.draw_phase(drawing, Area { right: middle - 10.0, ..area }, &ink);
        study.draw_fit(0, drawing, Area { left: middle + 10.0, bottom: halfway, ..area }, &ink);
        study.draw_fit(1, drawing, Area { left: middle + 10.0, top: halfway, ..area }, &ink);
    } else {
        study.draw_phase(drawing, area, &ink);
    }
    sheet.note(
        "Means",
        [0, 1].map(|index| format!("{} {}", measured(study.means[index]), study.species[index])),
    );
    let describe =
        |Cycle { period, lag }| format!("period {} steps · lag {} steps", measured(period), measured(lag));
    sheet.note("Cycle", [study.cycle.map_or("none that is significant".to_owned(), describe)]);
    let rates = study
        .rates()
        .into_iter()
        .flatten()
        .map(|(letter, meaning, rate)| format!("{letter} = {rate} ({meaning})"));
    sheet.note("Model", study.fit.as_ref().map(|_| study.model()));
    sheet.note("Fit", rates.chain(study.fit.as_ref().map(|fit| format!("R² = {:.2}", fit.r_squared))));
    sheet.note_settings("Settings", run.world().settings(), &[]);
    sheet.svg()
}
