//! How well a wave of each frequency fits counts at uneven times, by least squares as Lomb and Scargle did it.

use super::Point;
use crate::spectrum::{Complex, product};
use std::f64::consts::TAU;

/// So many frequencies are tried for each further cycle within the span.
const OVERSAMPLING: f64 = 8.0;
/// The shortest period, in typical gaps between counts.
const SHORTEST_PERIOD: f64 = 2.5;

/// The best wave of one frequency through one series.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wave {
    /// How much of the cosine, and of the sine.
    pub parts: Complex,
    /// The share of the variance that it accounts for.
    pub share: f64,
}

/// A frequency that fits better than its neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Peak {
    /// Radians for each unit of time.
    pub frequency: f64,
    /// The place of the nearest frequency that was tried.
    pub place: usize,
}

/// The waves of one or two series, from one cycle within their span upwards.
pub(super) struct Periodogram {
    /// From one frequency to the next.
    spacing: f64,
    pub waves: Vec<Vec<Wave>>,
}

impl Periodogram {
    /// Each series is in order, with times from 0 to `span`. The work grows as the square of their length.
    pub fn of(series: &[&[Point]], span: f64) -> Self {
        let most_cycles =
            |points: &&[Point]| (span / typical_gap(points) / SHORTEST_PERIOD).min(points.len() as f64);
        let cycles = series.iter().map(most_cycles).fold(0.0, f64::max);
        let (spacing, count) = (TAU / span / OVERSAMPLING, ((cycles - 1.0) * OVERSAMPLING) as usize);
        Self { spacing, waves: series.iter().map(|points| waves(points, spacing, count)).collect() }
    }

    pub fn frequency(&self, place: usize) -> f64 {
        (place as f64 + OVERSAMPLING) * self.spacing
    }

    /// The product of the series' shares, which is high only where all have the rhythm.
    pub fn strength(&self, place: usize) -> f64 {
        self.waves.iter().map(|waves| waves[place].share).product()
    }

    /// The strongest first, each at the top of the parabola through it and its neighbours.
    pub fn peaks(&self) -> Vec<Peak> {
        let peak = |place: usize| {
            let [before, top, after] = [place - 1, place, place + 1].map(|place| self.strength(place));
            let shift = (after - before) / (2.0 * (2.0 * top - before - after));
            (top > before && top >= after)
                .then(|| Peak { frequency: self.frequency(place) + shift * self.spacing, place })
        };
        let mut peaks: Vec<_> = (1..self.waves[0].len().saturating_sub(1)).filter_map(peak).collect();
        peaks.sort_by(|a, b| self.strength(b.place).total_cmp(&self.strength(a.place)));
        peaks
    }
}

/// The median gap between different times; infinite if there is only one.
pub(super) fn typical_gap(points: &[Point]) -> f64 {
    let mut gaps: Vec<f64> =
        points.windows(2).map(|ends| ends[1].0 - ends[0].0).filter(|&gap| gap > 0.0).collect();
    gaps.sort_by(f64::total_cmp);
    gaps.get(gaps.len() / 2).copied().unwrap_or(f64::INFINITY)
}

/// The points less their least-squares line.
pub(super) fn levelled(points: &[Point]) -> Vec<Point> {
    let mean = |of: &dyn Fn(&Point) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let (middle, level) = (mean(&|point| point.0), mean(&|point| point.1));
    let spread = mean(&|(time, _)| (time - middle) * (time - middle));
    let slope =
        if spread > 0.0 { mean(&|(time, count)| (time - middle) * (count - level)) / spread } else { 0.0 };
    points.iter().map(|&(time, count)| (time, count - level - slope * (time - middle))).collect()
}

fn waves(points: &[Point], spacing: f64, count: usize) -> Vec<Wave> {
    let (points, length) = (levelled(points), points.len() as f64);
    let total: f64 = points.iter().map(|(_, level)| level * level).sum();
    let turn = |angle: f64| [libm::cos(angle), libm::sin(angle)];
    // Each point's angle is turned on from one frequency to the next, which spares a sine for each.
    let mut angles: Vec<_> = points
        .iter()
        .map(|&(time, _)| [OVERSAMPLING, 1.0].map(|steps| turn(steps * spacing * time)))
        .collect();
    let wave = |_| {
        let mut sums = [0.0; 6];
        for ([angle, step], &(_, level)) in angles.iter_mut().zip(&points) {
            let [cosine, sine] = *angle;
            let terms = [cosine, sine, cosine * cosine, cosine * sine, level * cosine, level * sine];
            sums = std::array::from_fn(|term| sums[term] + terms[term]);
            *angle = product(*angle, *step);
        }
        let [c, s, cc, cs, along_c, along_s] = sums;
        let [cc, cs, ss] = [cc - c * c / length, cs - c * s / length, length - cc - s * s / length];
        let determinant = cc * ss - cs * cs;
        // Times that all fall at the same places in the cycle say nothing about it.
        if determinant < 0.01 * length * length || total <= 0.0 {
            return Wave { parts: [0.0; 2], share: 0.0 };
        }
        let parts = [along_c * ss - along_s * cs, along_s * cc - along_c * cs].map(|part| part / determinant);
        Wave { parts, share: (parts[0] * along_c + parts[1] * along_s) / total }
    };
    (0..count).map(wave).collect()
}
