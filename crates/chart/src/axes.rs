//! Axes: round ticks, and the frame that turns values into points.

use super::{Anchor, Area, Drawing, Ink, Pen, Point};
use analysis::significant;
use engine::number::{exact, rounded};
use engine::words::grouped;

/// The first digits of a round step between ticks.
pub const STEP_LEADS: [f64; 3] = [1.0, 2.0, 5.0];

/// The least number from `least` up that is one of `leads` times a power of ten.
pub fn round_up(least: f64, leads: &[f64]) -> f64 {
    let power = libm::pow(10.0, libm::log10(least).floor());
    leads.iter().map(|lead| lead * power).find(|&round| round >= least).unwrap_or(10.0 * power)
}

/// The smallest round step that cuts `span` into at most `most` parts.
fn round_step(span: f64, most: f64) -> f64 {
    round_up(span / most.max(1.0), &STEP_LEADS)
}

fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let (first, last) = ((low / step - 1e-9).ceil() as i64, (high / step + 1e-9).floor() as i64);
    (first..=last).map(move |multiple| multiple as f64 * step)
}

/// Round values from `low` to `high`, with at most `most` gaps between them.
pub fn ticks(low: f64, high: f64, most: usize) -> Vec<f64> {
    if high > low && (high - low).is_normal() {
        multiples(low, high, round_step(high - low, most as f64)).collect()
    } else {
        vec![low]
    }
}

/// A tick's value as text: 12,000, 0.25 or 3e20.
pub fn numeral(value: f64) -> String {
    if value.abs() >= 1e15 {
        exact(significant(value, 9))
    } else if value >= 1000.0 && value.fract() == 0.0 {
        grouped(value as u64)
    } else {
        rounded(value, 9)
    }
}

/// A value of any size in about three digits.
pub fn brief(value: f64) -> String {
    numeral(if (100.0..1e15).contains(&value.abs()) { value.round() } else { significant(value, 3) })
}

/// One direction of a chart.
#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    pub low: f64,
    pub high: f64,
    /// In rising order. Those whose labels would touch are left out in drawing.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From `low` to `high` exactly, with ticks at round whole numbers.
    pub fn whole(title: impl Into<String>, low: f64, high: f64, most: usize) -> Self {
        let high = high.max(low + 1.0);
        let whole = ticks(low, high, most.min((high - low) as usize));
        Self {
            title: title.into(),
            low,
            high,
            ticks: whole.into_iter().map(|at| (at, numeral(at))).collect(),
        }
    }

    /// Covers `low` to `high`, and ends on round whole numbers.
    pub fn covering(title: impl Into<String>, low: f64, high: f64, most: usize) -> Self {
        let high = high.max(low + 1.0);
        let step = round_step(high - low, most as f64).max(1.0);
        let (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
        let ticks = multiples(low, high, step).map(|at| (at, numeral(at))).collect();
        Self { title: title.into(), low, high, ticks }
    }

    /// From 0 to 1, written as percentages.
    pub fn percentages(title: impl Into<String>) -> Self {
        let ticks = (0..=4).map(|quarter| (f64::from(quarter) / 4.0, format!("{}%", 25 * quarter))).collect();
        Self { title: title.into(), low: 0.0, high: 1.0, ticks }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f32 {
        ((value - self.low) / (self.high - self.low)) as f32
    }

    /// The ticks that are left when each label gets the `room` that it needs along `length`.
    fn legible(&self, length: f32, room: impl Fn(&str) -> f32) -> impl Iterator<Item = &(f64, String)> {
        let mut free_from = f32::NEG_INFINITY;
        let widest = self.ticks.iter().map(|(_, label)| room(label)).fold(0.0, f32::max);
        self.ticks.iter().filter(move |(value, _)| {
            let at = self.share(*value) * length;
            let fits = at >= free_from;
            if fits {
                free_from = at + widest;
            }
            fits
        })
    }
}

/// Two axes around the area in which the data is drawn.
pub struct Frame {
    pub plot: Area,
    pub x: Axis,
    pub y: Axis,
}

impl Frame {
    /// Leaves room within `area` for the labels and titles.
    pub fn within(area: Area, x: Axis, y: Axis, ink: &Ink) -> Self {
        let width = |(_, label): &(f64, String)| ink.small(Anchor::End).width_of(label);
        let title = |axis: &Axis| if axis.title.is_empty() { 0.0 } else { 1.5 * ink.size };
        let left = area.left + title(&y) + 0.7 * ink.size + y.ticks.iter().map(width).fold(0.0, f32::max);
        let right = area.right - x.ticks.last().map_or(0.0, width) / 2.0;
        let (top, bottom) = (area.top + 0.5 * ink.size, area.bottom - 1.7 * ink.size - title(&x));
        Self { plot: Area { left, top, right: right.max(left + 1.0), bottom: bottom.max(top + 1.0) }, x, y }
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        let plot = self.plot;
        [plot.left + self.x.share(x) * plot.width(), plot.bottom - self.y.share(y) * plot.height()]
    }

    /// Draws the axes, with a faint line across at each tick of the upright one.
    pub fn draw(&self, drawing: &mut Drawing, ink: &Ink) {
        for (value, _) in &self.y.ticks {
            let across = [self.x.low, self.x.high].map(|x| self.at(x, *value));
            drawing.line(across, Pen::solid(ink.faded(ink.text, 0.89), 1.0));
        }
        self.draw_edges(drawing, ink);
    }

    /// Draws the axes alone.
    pub fn draw_edges(&self, drawing: &mut Drawing, ink: &Ink) {
        let Area { left, top, right, bottom } = self.plot;
        let rule = Pen::solid(ink.faded(ink.text, 0.45), 1.0);
        let small = ink.small(Anchor::Middle);
        let mut widest = 0.0_f32;
        for (value, label) in self.y.legible(self.plot.height(), |_| 1.3 * small.size) {
            let [_, y] = self.at(self.x.low, *value);
            drawing.line([[left - 4.0, y], [left, y]], rule);
            drawing.text([left - 8.0, y], label, ink.small(Anchor::End));
            widest = widest.max(small.width_of(label));
        }
        for (value, label) in self.x.legible(self.plot.width(), |label| small.width_of(label) + small.size) {
            let [x, _] = self.at(*value, self.y.low);
            drawing.line([[x, bottom], [x, bottom + 4.0]], rule);
            drawing.text([x, bottom + ink.size], label, small);
        }
        drawing.line([[left, top], [left, bottom], [right, bottom]], rule);
        let [middle, halfway] = self.plot.centre();
        drawing.text([middle, bottom + 2.5 * ink.size], &self.x.title, ink.lettering(Anchor::Middle));
        drawing.text(
            [left - widest - 1.6 * ink.size, halfway],
            &self.y.title,
            ink.lettering(Anchor::Upwards),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|(_, label)| label.as_str()).collect()
    }

    #[test]
    fn ticks_are_round_and_cover_the_data() {
        assert_eq!(labels(&Axis::covering("", 0.0, 7342.0, 4)), ["0", "2,000", "4,000", "6,000", "8,000"]);
        assert_eq!(labels(&Axis::whole("", 0.0, 3.0, 10)), ["0", "1", "2", "3"]);
        assert_eq!(ticks(0.2, 0.3, 2).into_iter().map(numeral).collect::<Vec<_>>(), ["0.2", "0.25", "0.3"]);
    }

    #[test]
    fn a_vast_value_has_an_exponent() {
        assert_eq!(labels(&Axis::spanning("", 0.0, 2.9e25, 3)), ["0", "1e25", "2e25", "3e25"]);
        assert_eq!([0.12345, 1234.5, -1.2345e40].map(brief), ["0.123", "1,235", "-1.23e40"]);
    }

    #[test]
    fn an_axis_over_nothing_still_has_a_length() {
        assert_eq!(labels(&Axis::covering("", 0.0, 0.0, 5)), ["0", "1"]);
        assert_eq!(labels(&Axis::whole("", 0.0, 0.0, 5)), ["0", "1"]);
    }
}
