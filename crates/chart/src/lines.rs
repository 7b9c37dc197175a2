//! A line chart with an interval at each point.

use super::axes::{Axis, Frame, STEP_LEADS, numeral, round_up, ticks};
use super::{Area, Drawing, Ink, Mark, Pen, Point, Tone};

/// With more values than this, the ticks are round numbers and the points lose their symbols.
const MOST_MARKED: usize = 50;
/// How far the intervals of neighbouring curves are moved apart, so that none hides another.
const DODGE: f32 = 5.0;

/// The values that a setting took.
#[derive(Clone, Debug)]
pub struct Scale {
    pub title: String,
    pub labels: Vec<String>,
    /// Where they lie on a number line, if they are numbers.
    pub numbers: Option<Vec<f64>>,
}

impl Scale {
    /// One place after another from 0, each a unit wide.
    pub(super) fn in_slots(&self) -> Axis {
        let ticks = (0..).map(f64::from).zip(self.labels.iter().cloned()).collect();
        Axis { title: self.title.clone(), low: -0.5, high: self.labels.len() as f64 - 0.5, ticks }
    }

    fn place(&self, index: usize) -> f64 {
        self.numbers.as_ref().map_or(index as f64, |numbers| numbers[index])
    }

    /// The indices, from left to right.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.labels.len()).collect();
        order.sort_by(|&a, &b| self.place(a).total_cmp(&self.place(b)));
        order
    }

    fn axis(&self) -> Axis {
        let order = self.order();
        let (Some(_), [first, .., last]) = (&self.numbers, order.as_slice()) else { return self.in_slots() };
        let (low, high) = (self.place(*first), self.place(*last));
        let ticks = if order.len() <= MOST_MARKED {
            order.iter().map(|&index| (self.place(index), self.labels[index].clone())).collect()
        } else {
            let unit = if self.labels[0].ends_with('%') { "%" } else { "" };
            ticks(low, high, 10).into_iter().map(|at| (at, numeral(at) + unit)).collect()
        };
        let margin = 0.04 * (high - low);
        Axis { title: self.title.clone(), low: low - margin, high: high + margin, ticks }
    }
}

impl Axis {
    /// Covers `low` to `high`, however small they are, and ends on round numbers.
    pub fn spanning(title: impl Into<String>, low: f64, high: f64, most: usize) -> Self {
        let high = if high > low { high } else { low + 1.0 };
        let step = round_up((high - low) / most as f64, &STEP_LEADS);
        let multiples = (low / step).floor() as i64..=(high / step).ceil() as i64;
        let [low, high] = [multiples.start(), multiples.end()].map(|&multiple| multiple as f64 * step);
        let ticks = multiples.map(|multiple| multiple as f64 * step).map(|at| (at, numeral(at))).collect();
        Self { title: title.into(), low, high, ticks }
    }
}

/// A value and the ends of its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: [f64; 2],
}

/// One line.
#[derive(Clone, Debug)]
pub struct Curve {
    pub name: String,
    pub tone: Tone,
    /// Each with its index on the scale. The line has a gap where there is none.
    pub estimates: Vec<(usize, Option<Estimate>)>,
    /// Of an earlier sweep, and so drawn faintly, with hollow points that lead nowhere.
    pub is_earlier: bool,
}

impl Ink {
    /// For a line of an earlier sweep, under that of the present one.
    pub(super) fn earlier_pen(&self, tone: Tone) -> Pen {
        Pen::solid(self.faded(self.colour(tone), 0.3), 1.6).dashed(2.0, 3.5)
    }
}

/// Curves over one setting. The first is drawn boldest, and on top.
pub struct LineChart {
    pub x: Scale,
    pub y: Axis,
    pub curves: Vec<Curve>,
}

impl LineChart {
    /// Draws it, and tells where each point is: its curve, its index on the scale, and its place.
    pub fn draw(&self, drawing: &mut Drawing, area: Area, ink: &Ink) -> Vec<(usize, usize, Point)> {
        let pen = |number: usize| match &self.curves[number] {
            Curve { is_earlier: true, tone, .. } => ink.earlier_pen(*tone),
            curve => Pen { width: if number == 0 { 2.6 } else { 1.5 }, ..ink.pen(curve.tone) },
        };
        let entry = |(number, curve): (usize, &Curve)| {
            (curve.name.clone(), pen(number), (!curve.is_earlier).then_some(curve.tone))
        };
        let area = ink.legend(drawing, area, &self.curves.iter().enumerate().map(entry).collect::<Vec<_>>());
        let frame = Frame::within(area, self.x.axis(), self.y.clone(), ink);
        frame.draw(drawing, ink);
        let (is_sparse, mut spots) = (self.x.labels.len() <= MOST_MARKED, Vec::new());
        for (number, curve) in self.curves.iter().enumerate().rev() {
            let dodge = if is_sparse { [0.0, DODGE, -DODGE, 2.0 * DODGE][number % 4] } else { 0.0 };
            let at = |index: usize, value: f64| {
                let [x, y] = frame.at(self.x.place(index), value.clamp(frame.y.low, frame.y.high));
                [x + dodge, y]
            };
            let mut points = curve.estimates.clone();
            points.sort_by(|a, b| self.x.place(a.0).total_cmp(&self.x.place(b.0)));
            let points: Vec<_> =
                points.into_iter().map(|(index, estimate)| Some((index, estimate?))).collect();
            let bar = Pen::solid(ink.faded(pen(number).colour, if is_sparse { 0.35 } else { 0.7 }), 1.2);
            for (index, estimate) in points.iter().flatten() {
                let ends = estimate.interval.map(|end| at(*index, end));
                drawing.line(ends, bar);
                for [x, y] in ends.into_iter().filter(|_| is_sparse) {
                    drawing.line([[x - 3.0, y], [x + 3.0, y]], bar);
                }
            }
            for stretch in points.split(Option::is_none) {
                let places =
                    stretch.iter().flatten().map(|&(index, estimate)| (index, at(index, estimate.value)));
                // Words have nothing between them for a line to stand for.
                if self.x.numbers.is_some() && stretch.len() > 1 {
                    drawing.line(places.clone().map(|(_, place)| place).collect::<Vec<_>>(), pen(number));
                }
                for (index, place) in places {
                    match (is_sparse || stretch.len() == 1 || self.x.numbers.is_none(), curve.is_earlier) {
                        (true, true) => {
                            drawing.add(Mark::Disc(place, 4.2, pen(number).colour));
                            drawing.add(Mark::Disc(place, 2.6, ink.paper));
                        }
                        (true, false) => {
                            ink.symbol(drawing, place, curve.tone, if number == 0 { 5.0 } else { 3.8 })
                        }
                        (false, _) => {}
                    }
                    spots.extend((!curve.is_earlier).then_some((number, index, place)));
                }
            }
        }
        spots
    }
}
