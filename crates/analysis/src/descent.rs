//! Least squares for a model with a few parameters, by Levenberg and Marquardt's method.

/// The change in a parameter from which slopes are taken.
const NUDGE: f64 = 1e-6;

/// Row by row.
pub type Matrix = Vec<Vec<f64>>;

/// How long a descent goes on, and how warily.
#[derive(Clone, Copy)]
pub struct Effort {
    pub rounds: usize,
    /// The search ends when a round lessens the cost by less than this share.
    pub settled: f64,
    /// Damps even a parameter that makes no difference, which would otherwise be sent anywhere.
    pub least_curvature: f64,
}

/// The sum of the squares; infinite if the model broke down.
pub fn cost(misses: &[f64]) -> f64 {
    Some(dot(misses, misses)).filter(|cost| cost.is_finite()).unwrap_or(f64::INFINITY)
}

/// The parameters near `start` for which the `misses` have the least [`cost`].
pub fn descend<Guess: Clone + AsMut<[f64]>>(
    start: Guess,
    effort: Effort,
    misses: impl Fn(&Guess) -> Vec<f64>,
) -> Guess {
    let (mut missed, mut best, mut damping) = (misses(&start), start, 1e-2);
    for _ in 0..effort.rounds {
        let slopes = slopes(&best, &missed, &misses);
        let curvature = curvature(&slopes);
        let gradient: Vec<f64> = slopes.iter().map(|slope| dot(slope, &missed)).collect();
        let before = cost(&missed);
        while cost(&missed) == before && damping < 1e8 {
            let mut damped = curvature.clone();
            for (index, row) in damped.iter_mut().enumerate() {
                row[index] = row[index] * (1.0 + damping) + damping * effort.least_curvature;
            }
            let mut trial = best.clone();
            trial
                .as_mut()
                .iter_mut()
                .zip(solve(damped, gradient.clone()))
                .for_each(|(value, step)| *value -= step);
            let trial_missed = misses(&trial);
            if cost(&trial_missed) < before {
                (best, missed, damping) = (trial, trial_missed, damping / 5.0);
            } else {
                damping *= 5.0;
            }
        }
        if cost(&missed) >= before * (1.0 - effort.settled) {
            break;
        }
    }
    best
}

/// For each parameter, how every miss changes with it. `missed` are the misses at `guess`.
pub fn slopes<Guess: Clone + AsMut<[f64]>>(
    guess: &Guess,
    missed: &[f64],
    misses: impl Fn(&Guess) -> Vec<f64>,
) -> Matrix {
    let slope = |parameter: usize| {
        let mut nudged = guess.clone();
        nudged.as_mut()[parameter] += NUDGE;
        misses(&nudged).into_iter().zip(missed).map(|(after, before)| (after - before) / NUDGE).collect()
    };
    (0..guess.clone().as_mut().len()).map(slope).collect()
}

/// Half of the cost's second derivatives, as far as the `slopes` tell.
pub fn curvature(slopes: &Matrix) -> Matrix {
    slopes.iter().map(|row| slopes.iter().map(|column| dot(row, column)).collect()).collect()
}

pub fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// The inverse of a positive definite matrix.
pub fn inverse(matrix: &Matrix) -> Matrix {
    let axis = |one: usize| (0..matrix.len()).map(|index| f64::from(u8::from(index == one))).collect();
    (0..matrix.len()).map(|row| solve(matrix.clone(), axis(row))).collect()
}

/// Gauss-Jordan elimination, which needs no pivoting since the matrix is positive definite.
pub fn solve(mut matrix: Matrix, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let pivot_row = matrix[pivot].clone();
        for row in (0..right.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
            right[row] -= factor * right[pivot];
        }
    }
    right.iter().enumerate().map(|(row, value)| value / matrix[row][row]).collect()
}
