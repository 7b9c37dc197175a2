//! How much of each frequency two series hold.

use super::Pair;
use std::f64::consts::{PI, TAU};

/// The share of a series at each end that is eased down to nothing, so that the jump between its
/// ends does not leak into every frequency.
const TAPERED: f64 = 0.15;

/// Real and imaginary parts.
pub type Complex = [f64; 2];

pub fn product([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

/// One frequency.
#[derive(Clone, Copy, Debug)]
pub struct Bin {
    /// Radians a step.
    pub frequency: f64,
    pub cosine: f64,
    pub power: Pair,
    /// Its angle is how far the predators are behind the prey.
    pub cross: Complex,
}

/// The periodograms and the cross-spectrum, without the series' straight-line trends, from frequency
/// 0 up to half a turn a step. Bins lie at least twice as densely as independent ones would.
pub fn of(series: &[Pair]) -> Vec<Bin> {
    let size = (2 * series.len()).next_power_of_two();
    let turn = |index| libm::sincos(-TAU * index as f64 / size as f64);
    let turns: Vec<Complex> = (0..size / 2).map(turn).map(|(sine, cosine)| [cosine, sine]).collect();
    // One transform serves both: the prey are its real part and the predators its imaginary part.
    let mut values = levelled(series);
    values.resize(size, [0.0; 2]);
    transform(&mut values, &turns);
    let bins = turns.iter().enumerate().map(|(index, &[cosine, _])| {
        let ([a, b], [c, d]) = (values[index], values[(size - index) % size]);
        let (prey, predators) = ([a + c, b - d], [b + d, c - a]);
        Bin {
            frequency: TAU * index as f64 / size as f64,
            cosine,
            power: [prey, predators].map(|[real, imaginary]| real * real + imaginary * imaginary),
            cross: product(prey, [predators[0], -predators[1]]),
        }
    });
    bins.collect()
}

/// The series less their least-squares lines, with tapered ends.
fn levelled(series: &[Pair]) -> Vec<Pair> {
    let length = series.len() as f64;
    let from_middle = |step: usize| step as f64 - (length - 1.0) / 2.0;
    let lines = [0, 1].map(|species| {
        let mean = series.iter().map(|pair| pair[species]).sum::<f64>() / length;
        let moment: f64 =
            series.iter().zip(0..).map(|(pair, step)| (pair[species] - mean) * from_middle(step)).sum();
        (mean, 12.0 * moment / (length * (length * length - 1.0)))
    });
    let level = |(step, pair): (usize, &Pair)| {
        let from_end = (0.5 - from_middle(step).abs() / length) / TAPERED;
        let taper = if from_end < 1.0 { (1.0 - libm::cos(PI * from_end)) / 2.0 } else { 1.0 };
        [0, 1]
            .map(|species| taper * (pair[species] - lines[species].0 - lines[species].1 * from_middle(step)))
    };
    series.iter().enumerate().map(level).collect()
}

/// The radix-2 Fourier transform. Libraries choose their arithmetic by processor, and so their last
/// digits; this gives the same everywhere.
fn transform(values: &mut [Complex], turns: &[Complex]) {
    let size = values.len();
    for index in 0..size {
        let mirrored = index.reverse_bits() >> (usize::BITS - size.ilog2());
        if index < mirrored {
            values.swap(index, mirrored);
        }
    }
    for half in (0..size.ilog2()).map(|level| 1 << level) {
        for block in values.chunks_exact_mut(2 * half) {
            let (evens, odds) = block.split_at_mut(half);
            for ((even, odd), &turn) in evens.iter_mut().zip(odds).zip(turns.iter().step_by(size / half / 2))
            {
                let ([a, b], [c, d]) = (*even, product(*odd, turn));
                (*even, *odd) = ([a + c, b + d], [a - c, b - d]);
            }
        }
    }
}
