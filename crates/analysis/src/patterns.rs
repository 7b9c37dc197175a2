//! What stays the same from run to run, though chance soon puts any run out of step with any record.

use crate::Moments;
use crate::fitting::{Counts, Point, Rhythm};
use serde::{Deserialize, Serialize};

/// A cycle is measured on at most so many counts, with about the second number in each period.
const MOST_COUNTS: usize = 240;
const COUNTS_A_PERIOD: f64 = 10.0;
/// Jitter is compared only if there is a count at each of so many steps running.
const COUNTS_FOR_JITTER: usize = 500;
/// The most that a period or a lag can miss by, since a weak cycle gives them wild values, which must not outweigh
/// the rest. A jitter can miss by twice this, and no more, since errors of counting add to it.
const FAR: f64 = 3.0;

/// One figure of some series, which go by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    Mean(usize),
    /// The standard deviation over time.
    Swing(usize),
    /// How much its change differs from one step to the next. It shows how many are born and die, which means do not.
    Jitter(usize),
    /// That of the first series, or the first two.
    Period,
    /// How long after the first series the second peaks.
    Lag,
}

/// The patterns of some real counts, and the way to take the same of any others at the same times.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patterns {
    /// Each with its value in the real counts.
    pub observed: Vec<(Pattern, f64)>,
    /// The cycle is measured on one in so many of the counts, if there is a clear one.
    stride: Option<usize>,
}

fn rhythm(series: &[Vec<Point>], stride: usize, most: usize) -> Option<Rhythm> {
    let thinned =
        |points: &Vec<Point>| Vec::from_iter(points.iter().rev().step_by(stride).take(most).copied());
    let pair: Vec<_> = series.iter().take(2).map(thinned).collect();
    Rhythm::of(&Vec::from_iter(pair.iter().map(|points| Counts { name: "", points })))
}

fn has_every_step(points: &[Point]) -> bool {
    points.len() >= COUNTS_FOR_JITTER && points.windows(2).all(|own| own[1].0 - own[0].0 == 1.0)
}

/// The root mean square of the second differences, in which slow swings cancel.
fn jitter(points: &[Point]) -> Option<f64> {
    let squares: Moments =
        points.windows(3).map(|own| (own[0].1 - 2.0 * own[1].1 + own[2].1).powi(2)).collect();
    squares.mean().map(f64::sqrt)
}

impl Patterns {
    /// Each series is in order, and has two counts or more.
    pub fn of(series: &[Vec<Point>]) -> Self {
        let gap =
            |points: &Vec<Point>| (points[points.len() - 1].0 - points[0].0) / (points.len() - 1) as f64;
        let stride = rhythm(series, 1, usize::MAX).filter(|own| own.is_clear).map(|own| {
            ((own.period / gap(&series[0]) / COUNTS_A_PERIOD) as usize)
                .clamp(1, series[0].len().div_ceil(MOST_COUNTS))
        });
        let of_each = (0..series.len()).flat_map(|place| [Pattern::Mean(place), Pattern::Swing(place)]);
        let jitters = (0..series.len()).filter(|&place| has_every_step(&series[place])).map(Pattern::Jitter);
        let all = of_each.chain(jitters).chain([Pattern::Period, Pattern::Lag]).map(|pattern| (pattern, 0.0));
        let all = Self { observed: all.collect(), stride };
        let observed = all
            .observed
            .iter()
            .zip(all.measure(series))
            .filter_map(|(&(pattern, _), value)| Some((pattern, value?)));
        Self { observed: observed.collect(), stride }
    }

    /// The value of each in other counts. Those that never come round have no period and no lag.
    pub fn measure(&self, series: &[Vec<Point>]) -> Vec<Option<f64>> {
        let moments: Vec<Moments> =
            series.iter().map(|points| points.iter().map(|point| point.1).collect()).collect();
        let rhythm = self.stride.and_then(|stride| rhythm(series, stride, MOST_COUNTS));
        let value = |&(pattern, _): &(Pattern, f64)| match pattern {
            Pattern::Mean(place) => moments[place].mean(),
            Pattern::Swing(place) => moments[place].deviation(),
            Pattern::Jitter(place) => jitter(&series[place]),
            Pattern::Period => rhythm.map(|own| own.period),
            Pattern::Lag => rhythm?.lag,
        };
        self.observed.iter().map(value).collect()
    }

    /// How far each value is from the real one, where 1 is about as far as two runs of one world are apart.
    pub fn misses(&self, values: &[Option<f64>]) -> Vec<f64> {
        let observed =
            |wanted| self.observed.iter().find(|(own, _)| *own == wanted).map_or(1.0, |(_, value)| *value);
        let miss = |(&(pattern, real), value): (&(Pattern, f64), &Option<f64>)| {
            let Some(value) = *value else { return FAR };
            // The floor keeps a count of 0 from being infinitely far.
            let ratio = |floor: f64| libm::log((value.max(0.0) + floor) / (real.max(0.0) + floor));
            match pattern {
                Pattern::Mean(_) => ratio(0.02 * real.abs() + 1e-9) / 0.06,
                Pattern::Swing(place) => ratio(0.02 * observed(Pattern::Mean(place)).abs() + 1e-9) / 0.2,
                Pattern::Jitter(_) => (ratio(0.02 * real + 1e-9) / 0.04).clamp(-2.0 * FAR, 2.0 * FAR),
                Pattern::Period => (ratio(1e-9) / 0.12).clamp(-FAR, FAR),
                Pattern::Lag => ((value - real) / observed(Pattern::Period) / 0.06).clamp(-FAR, FAR),
            }
        };
        self.observed.iter().zip(values).map(miss).collect()
    }
}
