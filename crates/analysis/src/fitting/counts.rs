//! Counts as they are given, and the checks that make them safe to work on.

use engine::Refusal;
use engine::number::exact;
use engine::words::quoted;

/// Times and counts stay below this, and spans above its inverse, so that no product of them overflows.
pub(super) const LARGEST: f64 = 1e30;

/// A reading less its blank can fall below 0 by this share of the highest. Beyond it, -99 is a code for none.
const NOISE_BELOW_ZERO: f64 = 0.1;

/// A time, and the count then.
pub type Point = (f64, f64);

/// One named series, in any order. A point with a NaN in it is missing.
#[derive(Clone, Copy, Debug)]
pub struct Counts<'a> {
    pub name: &'a str,
    pub points: &'a [Point],
}

impl Counts<'_> {
    /// The points that are not missing, in order of time.
    pub(super) fn checked(&self) -> Result<Vec<Point>, Refusal> {
        let mut points = self.points.to_vec();
        points.retain(|(time, count)| !time.is_nan() && !count.is_nan());
        let name = quoted(self.name);
        let lowest = -NOISE_BELOW_ZERO * points.iter().map(|point| point.1).fold(0.0, f64::max);
        for &(time, count) in &points {
            if time.abs().max(count.abs()) > LARGEST {
                let number = if time.abs() > LARGEST { time } else { count };
                return Err(Refusal::new(format!(
                    "{name} holds {number:e}, which is too large to work with."
                )));
            }
            if count < lowest {
                let (count, time) = (exact(count), exact(time));
                return Err(Refusal::new(format!(
                    "{name} is {count} at time {time}, but a count cannot be negative. Leave a missing one empty."
                )));
            }
        }
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(points)
    }
}

/// The first and last time in any of these series, each of which is in order.
pub(super) fn time_range(series: &[Vec<Point>]) -> [f64; 2] {
    let ends = series.iter().flat_map(|points| points.first().into_iter().chain(points.last()));
    ends.fold([f64::INFINITY, f64::NEG_INFINITY], |[first, last], &(time, _)| {
        [first.min(time), last.max(time)]
    })
}

/// At most so many of the points: one from each of that many stretches, at places that vary so as not to beat
/// with a cycle.
pub(super) fn thinned(points: &[Point], most: usize) -> Vec<Point> {
    if points.len() <= most {
        return points.to_vec();
    }
    let edge = |stretch: usize| (stretch as u64 * points.len() as u64 / most as u64) as usize;
    let mut chance = engine::Generator::new(engine::Seed(0));
    let pick = |stretch| {
        edge(stretch) + if stretch == 0 { 0 } else { chance.index(edge(stretch + 1) - edge(stretch)) }
    };
    (0..most).map(pick).map(|place| points[place]).collect()
}
