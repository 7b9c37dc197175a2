//! How far each parameter could be from its best value, by the slopes of the curve there.

use super::Comparison;
use super::model::Kind;
use super::noise::{self, Evidence, LEAST_NOISE};
use super::search::Guess;
use crate::descent::{Matrix, cost, curvature, inverse, slopes};

/// Keeps the curvature invertible when some parameter makes no difference.
const RIDGE: f64 = 1e-12;
/// An interval wider than a factor of e to this power each way, about a thousand, says nothing.
const WIDEST: f64 = 7.0;

impl Comparison {
    /// Half the width of each 95% interval, on the scale of a guess. `missed` are the misses at `best`.
    ///
    /// The noise is taken both as a law fitted to each series and as whatever each count shows. The wider result
    /// is kept.
    pub(super) fn margins(&self, best: &Guess, missed: &[f64]) -> Vec<f64> {
        let influence = Influence::new(slopes(best, missed, |guess| self.misses_at(guess)));
        let mut unfollowed = Vec::with_capacity(missed.len());
        let as_shown = influence.covariance(|count, leverage| {
            unfollowed.push((1.0 - leverage).clamp(0.01, 1.0));
            missed[count] * missed[count] / unfollowed[count]
        });
        let (curve, mut variances) = (self.curve(&self.values(best)), Vec::with_capacity(missed.len()));
        for (series, track) in self.tracks.iter().enumerate() {
            let mut count_at = curve.reader(series);
            let evidence = track.levels.iter().zip(variances.len()..).map(|(&(time, _), count)| Evidence {
                squared: missed[count] * missed[count],
                size: count_at(time) / track.highest,
                unfollowed: unfollowed[count],
                wobble: influence.on_curve(&as_shown, count).max(0.0),
            });
            variances.extend(noise::variances(&evidence.collect::<Vec<_>>(), self.errors));
        }
        let by_law = influence.covariance(|count, _| variances[count]);
        let deviations = student(missed.len() - best.len());
        let margin = |index: usize| match influence.inverse[index][index] {
            own if own > 0.0 => {
                deviations * (LEAST_NOISE * own).max(by_law[index][index]).max(as_shown[index][index]).sqrt()
            }
            _ => f64::INFINITY,
        };
        (0..best.len()).map(margin).collect()
    }

    /// The interval round a `value`, unless it has no useful end.
    pub(super) fn interval(&self, kind: Kind, value: f64, margin: f64) -> Option<[f64; 2]> {
        match kind {
            Kind::Trend | Kind::Crowding(_) => {
                (margin < kind.reach()).then(|| [-margin, margin].map(|side| value + side * self.unit(kind)))
            }
            // Counts measure the crowding 1/k. If that may be 0, there may be no ceiling at all.
            Kind::Capacity(_) => (margin < 1.0).then(|| [margin, -margin].map(|side| value / (1.0 + side))),
            _ => (margin < WIDEST).then(|| [-margin, margin].map(|side| value * libm::exp(side))),
        }
    }
}

/// How each count moves the parameters, near the best fit.
struct Influence {
    slopes: Matrix,
    /// Of the curvature.
    inverse: Matrix,
}

impl Influence {
    fn new(mut slopes: Matrix) -> Self {
        slopes.iter_mut().filter(|slope| cost(slope).is_infinite()).for_each(|slope| slope.fill(0.0));
        let mut matrix = curvature(&slopes);
        matrix.iter_mut().enumerate().for_each(|(index, row)| row[index] += RIDGE * (1.0 + row[index]));
        Self { inverse: inverse(&matrix), slopes }
    }

    /// The parameters' covariance, given each count's variance from its place and its leverage.
    fn covariance(&self, mut variance: impl FnMut(usize, f64) -> f64) -> Matrix {
        let mut pulls = vec![0.0; self.slopes.len()];
        let mut covariance = vec![pulls.clone(); pulls.len()];
        for count in 0..self.slopes[0].len() {
            pulls.iter_mut().zip(&self.inverse).for_each(|(pull, row)| *pull = self.along(row, count));
            let variance = variance(count, self.along(&pulls, count));
            for (row, pull) in covariance.iter_mut().zip(&pulls) {
                row.iter_mut().zip(&pulls).for_each(|(entry, other)| *entry += variance * pull * other);
            }
        }
        covariance
    }

    /// The variance that the parameters' `covariance` gives the curve at one count.
    fn on_curve(&self, covariance: &Matrix, count: usize) -> f64 {
        covariance.iter().zip(&self.slopes).map(|(row, slope)| self.along(row, count) * slope[count]).sum()
    }

    /// How far a `change` of the parameters moves the curve at one count.
    fn along(&self, change: &[f64], count: usize) -> f64 {
        change.iter().zip(&self.slopes).map(|(change, slope)| change * slope[count]).sum()
    }
}

/// The 97.5% point of Student's t. From four degrees of freedom on, its series in their inverse is good to 0.001.
pub(crate) fn student(freedom: usize) -> f64 {
    let terms = [1.959_964, 2.372_271, 2.822_499, 2.555_85, 1.589_534];
    let series = || terms.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term);
    [12.706, 4.303, 3.182].get(freedom - 1).copied().unwrap_or_else(series)
}

#[cfg(test)]
mod tests {
    #[test]
    fn student_matches_the_tables() {
        for (freedom, point) in
            [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (30, 2.042), (100_000, 1.96)]
        {
            assert!((super::student(freedom) - point).abs() < 0.001, "{freedom}");
        }
    }
}
