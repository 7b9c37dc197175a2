//! Real counts as points, under the curves of a model.

use super::axes::ticks;
use super::lanes::{Lanes, differ_in_size};
use super::{Area, Axis, ChartSheet, Drawing, Frame, Ink, Pen, Tone, numeral};
use analysis::fitting::{self, Comparison, Errors, Fitted, Model, Point, Rhythm};
use engine::Rgb;
use engine::number::{exact, rounded};
use engine::predation::{PREDATOR, PREY};
use engine::words::listed;
use tables::counts::Counts;

const COLOURS: [Rgb; 6] = [
    PREY,
    PREDATOR,
    Rgb(0x86, 0xd7, 0xff),
    Rgb(0xe8, 0x9a, 0xe0),
    Rgb(0xf6, 0xdc, 0x62),
    Rgb(0xb8, 0xb0, 0xff),
];
/// More points of one series than this would only cover each other.
const MOST_DRAWN: usize = 600;
const CURVE_PIECES: usize = 600;
/// More series than this could not be told apart, and are drawn only if they are fitted.
const MOST_SERIES: usize = 12;

/// A table's series, ready to be fitted and drawn.
pub struct Observations {
    /// The name of their file.
    pub source: String,
    pub table: Counts,
    points: Vec<Vec<Point>>,
    drawn: Vec<Vec<[f64; 2]>>,
}

/// A model's curves through some of the series.
#[derive(Clone, Default)]
pub struct FittedCurves {
    /// The places of those series, in the model's order.
    pub series: Vec<usize>,
    lines: Vec<Vec<Point>>,
}

impl FittedCurves {
    pub fn new(series: Vec<usize>, comparison: &Comparison, values: &[f64]) -> Self {
        Self { series, lines: comparison.curves(values, CURVE_PIECES) }
    }
}

/// Few enough points to draw, with every peak and trough among them.
pub(crate) fn thinned(points: &[[f64; 2]]) -> impl Iterator<Item = [f64; 2]> {
    let by_count = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
    let length = if points.len() <= MOST_DRAWN { 1 } else { points.len().div_ceil(MOST_DRAWN / 2) };
    points.chunks(length).flat_map(move |near| {
        let highest = near.iter().max_by(by_count).filter(|_| near.len() > 1);
        near.iter().min_by(by_count).into_iter().chain(highest).copied()
    })
}

/// A number as text, to so many significant digits.
pub fn significant(value: f64, digits: usize) -> String {
    exact(analysis::significant(value, digits))
}

impl Observations {
    pub fn new(source: String, table: Counts) -> Self {
        let points = table.series.iter().map(|own| own.points.iter().map(|&point| point.into()).collect());
        let drawn = table.series.iter().map(|own| thinned(&own.points).collect()).collect();
        Self { source, points: points.collect(), drawn, table }
    }

    /// The series at these places.
    pub fn counts(&self, places: &[usize]) -> Vec<fitting::Counts<'_>> {
        places
            .iter()
            .map(|&place| fitting::Counts { name: self.name(place), points: &self.points[place] })
            .collect()
    }

    pub fn name(&self, place: usize) -> &str {
        &self.table.series[place].name
    }

    /// The period of the series at these places and the lag between them, in a sentence, if they cycle.
    pub fn rhythm(&self, places: &[usize]) -> Option<String> {
        let Rhythm { period, lag, is_clear, .. } =
            Rhythm::of(&self.counts(places)).filter(|rhythm| rhythm.is_evident)?;
        let unit = self.table.time_unit().map(|unit| format!(" {}", unit.plural())).unwrap_or_default();
        let lag = lag.map(|lag| {
            let [leader, follower] =
                if lag < 0.0 { [1, 0] } else { [0, 1] }.map(|own| self.name(places[own]));
            format!(" {follower} peaks {}{unit} after {leader}.", significant(lag.abs(), 2))
        });
        let doubt = if is_clear { "" } else { " So few cycles could be chance." };
        Some(format!(
            "The period is about {}{unit}.{}{doubt}",
            significant(period, 3),
            lag.unwrap_or_default()
        ))
    }

    /// The prey and the predators of a table of two series, going by which peaks first.
    pub fn likely_pair(&self) -> Option<[usize; 2]> {
        let lag = || Rhythm::of(&self.counts(&[0, 1])).and_then(|rhythm| rhythm.lag);
        (self.points.len() == 2).then(|| if lag().is_some_and(|lag| lag < 0.0) { [1, 0] } else { [0, 1] })
    }

    fn tone(place: usize) -> Tone {
        Tone::Population(place, COLOURS[place % COLOURS.len()])
    }

    /// From 0, or the lowest count, to a little above the highest of the series at these places.
    fn count_axis(&self, title: &str, places: impl IntoIterator<Item = usize>, room: f32) -> Axis {
        let counts = places.into_iter().flat_map(|place| &self.drawn[place]).map(|point| point[1]);
        let (low, high) = counts.fold((0.0, 0.0), |(low, high), count| (count.min(low), count.max(high)));
        axis(title, low, high * 1.15, room, numeral)
    }

    /// Says so if there are too many series to draw them all.
    pub fn omission(&self) -> Option<String> {
        (self.points.len() > MOST_SERIES)
            .then(|| format!("The first {MOST_SERIES} of {} series are drawn", self.points.len()))
    }

    /// The series against time.
    pub fn draw(&self, drawing: &mut Drawing, area: Area, ink: &Ink, curves: &FittedCurves) {
        let all =
            (0..self.points.len()).filter(|place| *place < MOST_SERIES || curves.series.contains(place));
        // Prey and predators have the colours that they have in the worlds.
        let tone =
            |place: usize| Self::tone(if curves.series == [1, 0] && place < 2 { 1 - place } else { place });
        let entry = |place| (self.name(place).to_owned(), ink.pen(tone(place)), Some(tone(place)));
        let area = ink.legend(drawing, area, &all.clone().map(entry).collect::<Vec<_>>());
        let times =
            self.points.iter().flat_map(|own| [own.first(), own.last()]).flatten().map(|point| point.0);
        let [first, last] = [f64::min, f64::max].map(|pick| times.clone().reduce(pick).unwrap_or(0.0));
        let x = axis(&self.table.time_title(), first, last, area.width() / 1.6, |time| rounded(time, 9));
        let peak = |place: usize| self.drawn[place].iter().map(|point| point[1]).fold(0.0, f64::max);
        let is_stacked = differ_in_size(all.clone().map(peak))
            && all.clone().all(|place| self.drawn[place].iter().all(|point| point[1] >= 0.0));
        let families = || all.clone().map(|place| (vec![place], 1.15 * peak(place))).collect();
        let lanes = is_stacked.then(|| Lanes::new(families(), area.height() - 4.0 * ink.size, ink.size));
        let y = lanes.as_ref().map_or_else(
            || self.count_axis("Count", all.clone(), area.height()),
            |lanes| lanes.axis("Count"),
        );
        let frame = Frame::within(area, x, y, ink);
        frame.draw(drawing, ink);
        lanes.iter().for_each(|lanes| {
            lanes.draw(drawing, &frame, ink, |place| Some((self.name(place).to_owned(), tone(place))))
        });
        let placed = |place: usize, (time, count): Point| {
            (time, lanes.as_ref().map_or(count, |lanes| lanes.height(place, count).unwrap_or(f64::NAN)))
        };
        for place in all.clone().filter(|place| !curves.series.contains(place)) {
            let pen = Pen::solid(ink.faded(ink.colour(tone(place)), 0.6), 1.0);
            draw_within(
                drawing,
                &frame,
                self.drawn[place].iter().map(|&point| placed(place, point.into())),
                pen,
            );
        }
        for (&place, line) in curves.series.iter().zip(&curves.lines) {
            draw_within(
                drawing,
                &frame,
                line.iter().map(|&point| placed(place, point)),
                ink.pen(tone(place)),
            );
        }
        for (place, &[time, count]) in
            all.flat_map(|place| self.drawn[place].iter().map(move |at| (place, at)))
        {
            ink.symbol(drawing, frame.at(time, placed(place, (time, count)).1), tone(place), 3.5);
        }
    }

    /// The second of a `pair` of series against the first, at the times that they share.
    pub fn draw_phase(
        &self,
        drawing: &mut Drawing,
        area: Area,
        ink: &Ink,
        pair: [usize; 2],
        curves: &FittedCurves,
    ) {
        let [across, up] = pair;
        let x = self.count_axis(self.name(across), [across], area.width() / 1.6);
        let frame = Frame::within(area, x, self.count_axis(self.name(up), [up], area.height()), ink);
        frame.draw(drawing, ink);
        let shared = self.points[across].iter().take(MOST_DRAWN).filter_map(|&(time, count)| {
            let same_time = self.points[up].binary_search_by(|point| point.0.total_cmp(&time)).ok()?;
            Some((count, self.points[up][same_time].1))
        });
        draw_within(drawing, &frame, shared.clone(), Pen::solid(ink.faded(ink.muted, 0.55), 1.0));
        if let [first, second] = &curves.lines[..] {
            let orbit = first.iter().zip(second).map(|(first, second)| (first.1, second.1));
            draw_within(drawing, &frame, orbit, Pen::solid(ink.mark, 1.8));
        }
        shared.for_each(|(x, y)| ink.symbol(drawing, frame.at(x, y), Tone::All, 3.0));
    }

    /// A sheet with the points and the `curves`, to which notes can be added.
    pub fn sheet(&self, subtitle: &str, curves: &FittedCurves) -> ChartSheet {
        let names: Vec<&str> = (0..self.points.len()).take(4).map(|place| self.name(place)).collect();
        let title = if names.len() > 3 { "Counts".to_owned() } else { listed(&names, "and") };
        let mut sheet = ChartSheet::new(&title, subtitle);
        self.draw(&mut sheet.drawing, ChartSheet::CHART, &Ink::PRINT, curves);
        sheet.note("Points", [format!("Counts from {}", self.source)].into_iter().chain(self.omission()));
        sheet
    }

    /// A fit to the series at these places, which are in the model's order, as SVG.
    pub fn fit_chart(&self, model: Model, errors: Errors, series: Vec<usize>, fitted: &Fitted) -> String {
        let misses = if errors == Errors::Log { "misses in per cent" } else { "misses in numbers" };
        let subtitle = format!("{} fit · {misses} · R² {}", model.label(), rounded(fitted.r_squared, 3));
        let mut sheet =
            self.sheet(&subtitle, &FittedCurves::new(series, &fitted.comparison, &fitted.values()));
        sheet.note("Model", model.equations().iter().map(ToString::to_string));
        let estimates = fitted.estimates.iter().map(|estimate| {
            let interval = estimate.interval.map(|ends| ends.map(|end| significant(end, 3)).join(" to "));
            let interval = interval.unwrap_or_else(|| "not fixed".to_owned());
            format!("{} = {} ({interval})", estimate.parameter.key, significant(estimate.value, 4))
        });
        sheet.note("Fit (95%)", estimates);
        fitted.notes.iter().for_each(|note| sheet.remark("Note", &note.sentence));
        sheet.svg()
    }
}

/// An axis that is `room` points long.
fn axis(title: &str, low: f64, high: f64, room: f32, label: impl Fn(f64) -> String) -> Axis {
    let high = if high > low { high } else { low + low.abs().max(1.0) };
    let ticks = ticks(low, high, ((room / 48.0) as usize).clamp(2, 10));
    Axis { title: title.to_owned(), low, high, ticks: ticks.into_iter().map(|at| (at, label(at))).collect() }
}

/// Draws the parts of a line that lie within the frame.
fn draw_within(drawing: &mut Drawing, frame: &Frame, line: impl Iterator<Item = Point>, pen: Pen) {
    let (line, Frame { x, y, .. }): (Vec<Point>, _) = (line.collect(), frame);
    let is_outside =
        |point: &Point| !(x.low..=x.high).contains(&point.0) || !(y.low..=y.high).contains(&point.1);
    for part in line.split(is_outside).filter(|part| part.len() > 1) {
        drawing.line(part.iter().map(|&(x, y)| frame.at(x, y)).collect::<Vec<_>>(), pen);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_few_points_whole_and_the_extremes_of_many() {
        let mut points: Vec<[f64; 2]> = (0..100_000).map(|time| [time.into(), 5.0]).collect();
        (points[777][1], points[778][1]) = (9.0, 1.0);
        assert!(thinned(&points[..500]).eq(points[..500].iter().copied()));
        let kept: Vec<_> = thinned(&points).collect();
        assert!(kept.len() <= MOST_DRAWN && kept.contains(&points[777]) && kept.contains(&points[778]));
    }
}
