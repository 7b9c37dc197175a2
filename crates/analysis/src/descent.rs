//! Least squares for a model with a few parameters, by Levenberg and Marquardt's method.

const MOST_ROUNDS: usize = 40;
/// The change in a parameter from which slopes are taken.
const NUDGE: f64 = 1e-6;
/// The search ends when a round lessens the cost by less than this share.
const SETTLED: f64 = 1e-5;

/// The sum of the squares; infinite if the model broke down.
pub fn cost(misses: &[f64]) -> f64 {
    Some(dot(misses, misses)).filter(|cost| cost.is_finite()).unwrap_or(f64::INFINITY)
}

/// The parameters near `start` for which the `misses` have the least [`cost`].
pub fn descend<const N: usize>(start: [f64; N], misses: impl Fn(&[f64; N]) -> Vec<f64>) -> [f64; N] {
    let (mut best, mut missed, mut damping) = (start, misses(&start), 1e-2);
    for _ in 0..MOST_ROUNDS {
        let slopes: [Vec<f64>; N] = std::array::from_fn(|parameter| {
            let mut nudged = best;
            nudged[parameter] += NUDGE;
            misses(&nudged).iter().zip(&missed).map(|(after, before)| (after - before) / NUDGE).collect()
        });
        let curvature = slopes.each_ref().map(|row| slopes.each_ref().map(|column| dot(row, column)));
        let gradient = slopes.each_ref().map(|slope| dot(slope, &missed));
        let before = cost(&missed);
        while cost(&missed) == before && damping < 1e8 {
            let mut damped = curvature;
            (0..N).for_each(|index| damped[index][index] *= 1.0 + damping);
            let step = solve(damped, gradient);
            let trial = std::array::from_fn(|index| best[index] - step[index]);
            let trial_missed = misses(&trial);
            if cost(&trial_missed) < before {
                (best, missed, damping) = (trial, trial_missed, damping / 5.0);
            } else {
                damping *= 5.0;
            }
        }
        if cost(&missed) >= before * (1.0 - SETTLED) {
            break;
        }
    }
    best
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan elimination, which needs no pivoting since the matrix is positive definite.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut right: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        let pivot_row = matrix[pivot];
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(pivot_row).for_each(|(entry, above)| *entry -= factor * above);
            right[row] -= factor * right[pivot];
        }
    }
    std::array::from_fn(|row| right[row] / matrix[row][row])
}
