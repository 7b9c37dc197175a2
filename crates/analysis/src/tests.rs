//! Each estimator on series whose answers are known.

use super::lotka_volterra::Rates;
use super::*;
use engine::{Generator, Seed};
use std::f64::consts::TAU;

pub fn normal(generator: &mut Generator) -> f64 {
    (-2.0 * (1.0 - generator.unit()).ln()).sqrt() * (TAU * generator.unit()).cos()
}

/// Two series in which each value is `memory` times the last plus a shock; `alike` correlates the shocks.
fn red_noise(generator: &mut Generator, steps: usize, memory: f64, alike: f64) -> Vec<Pair> {
    let mut now = [0.0; 2];
    let mut next = || {
        let (shock, other) = (normal(generator), normal(generator));
        now =
            [memory * now[0] + shock, memory * now[1] + alike * shock + (1.0 - alike * alike).sqrt() * other];
        now
    };
    (0..steps).map(|_| next()).collect()
}

/// Waves of height 1 with `noise` added, scaled to the size of populations.
fn waves(noise: &[Pair], loudness: f64, Cycle { period, lag }: Cycle) -> Vec<Pair> {
    let wave = |step: f64| (1.0 + TAU * step / period).sin();
    let pair = |(step, [a, b]): (u32, &Pair)| {
        let step = f64::from(step);
        [5000.0 + 900.0 * (wave(step) + loudness * a), 400.0 + 70.0 * (wave(step - lag) + loudness * b)]
    };
    (0..).zip(noise).map(pair).collect()
}

#[test]
fn wilson_intervals_match_published_values() {
    // Newcombe, Statistics in Medicine 17 (1998), 857-872: the score method's four examples.
    let published = [
        (81, 263, [0.2553, 0.3662]),
        (15, 148, [0.0624, 0.1605]),
        (0, 20, [0.0, 0.1611]),
        (1, 29, [0.0061, 0.1718]),
    ];
    for (hits, trials, interval) in published {
        assert_eq!(Share { hits, trials }.interval().map(|end| (end * 1e4).round() / 1e4), interval);
    }
    assert_eq!(Share { hits: 25, trials: 25 }.interval()[1], 1.0);
}

#[test]
fn a_deviation_keeps_its_digits_far_from_zero_and_needs_two_values() {
    let moments: Moments = [4.0, 7.0, 13.0, 16.0].map(|value| 1e9 + value).into_iter().collect();
    assert_eq!((moments.mean(), moments.deviation()), (Some(1e9 + 10.0), Some(30_f64.sqrt())));
    assert_eq!(Moments::from_iter([3.0]).deviation(), None);
    assert_eq!(Moments::default().mean(), None);
}

#[test]
fn known_periods_and_lags_are_recovered_from_noise() {
    let mut generator = Generator::new(Seed(1));
    let cycles =
        [(7.3, 2.0, 200), (23.0, -4.0, 500), (61.5, 14.0, 500), (110.0, 27.0, 500), (900.0, 300.0, 9000)];
    for (period, lag, steps) in cycles {
        for (memory, loudness) in [(0.0, 0.0), (0.0, 0.2), (0.0, 0.5), (0.7, 0.15)] {
            for _ in 0..10 {
                let series =
                    waves(&red_noise(&mut generator, steps, memory, 0.0), loudness, Cycle { period, lag });
                let case = format!("{period} in noise of {loudness}, {memory}");
                let found = Cycle::find(&series).expect(&case);
                assert!((found.period / period - 1.0).abs() < 0.03, "{case}: {found:?}");
                assert!((found.lag - lag).abs() < 0.04 * period, "{case}: {found:?}");
            }
        }
    }
}

#[test]
fn a_cycle_is_found_on_a_trend_and_under_a_ripple() {
    let truth = Cycle { period: 80.0, lag: 18.0 };
    let mut series = waves(&red_noise(&mut Generator::new(Seed(2)), 600, 0.0, 0.0), 0.1, truth);
    for (step, [prey, predators]) in series.iter_mut().enumerate() {
        *prey += 20.0 * step as f64;
        *predators += 15.0 * (step % 10) as f64;
    }
    let found = Cycle::find(&series).unwrap();
    assert!((found.period - 80.0).abs() < 1.0 && (found.lag - 18.0).abs() < 1.5, "{found:?}");
}

#[test]
fn a_ripple_is_not_taken_for_a_cycle_that_is_too_slow_to_see() {
    let mut series = waves(&[[0.0; 2]; 500], 0.0, Cycle { period: 400.0, lag: 100.0 });
    for (step, [prey, predators]) in series.iter_mut().enumerate() {
        *prey -= 10.0 * (step % 10) as f64;
        *predators += 15.0 * (step % 10) as f64;
    }
    assert_eq!(Cycle::find(&series), None);
}

#[test]
fn noise_passes_for_a_cycle_in_at_most_one_series_in_twenty() {
    let mut generator = Generator::new(Seed(3));
    for (name, memory) in [("white noise", 0.0), ("AR(1) noise", 0.9), ("random walks", 1.0)] {
        for (steps, alike) in [(40, 0.0), (120, 1.0), (500, 0.0), (500, 1.0), (2000, 0.7)] {
            let claims =
                (0..1000).filter_map(|_| Cycle::find(&red_noise(&mut generator, steps, memory, alike)));
            let claims = claims.count();
            println!("{name}, {steps} steps, correlation {alike}: {claims} in 1,000");
            assert!(claims <= 50);
        }
    }
}

#[test]
fn smooth_wandering_seldom_passes_for_a_cycle_either() {
    let mut generator = Generator::new(Seed(5));
    let mut smoothed = || {
        let mut series = red_noise(&mut generator, 500, 0.98, 0.7);
        (1..500).for_each(|step| series[step] = [0, 1].map(|i| series[step][i] + 0.9 * series[step - 1][i]));
        series
    };
    let claims = (0..1000).filter_map(|_| Cycle::find(&smoothed())).count();
    println!("twice-smoothed noise, 500 steps: {claims} in 1,000");
    assert!(claims <= 100);
}

#[test]
fn growth_a_single_boom_and_stillness_are_no_cycles() {
    let shapes: [fn(f64) -> f64; 6] = [
        |_| 7.0,
        |step| 3.0 * step,
        |step| 1000.0 / (1.0 + (8.0 - step / 20.0).exp()),
        |step| 1000.0 * (-((step - 200.0) / 30.0).powi(2)).exp(),
        |step| if step < 250.0 { 10.0 } else { 500.0 },
        |step| 100.0 + 50.0 * (TAU * step / 300.0).sin(),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let series: Vec<Pair> =
            (0..500).map(f64::from).map(|step| [shape(step + 9.0), shape(step)].map(f64::round)).collect();
        assert_eq!(Cycle::find(&series), None, "shape {index}");
    }
    assert_eq!(Cycle::find(&[]), None);
}

/// The model by a method of its own: small leapfrog steps in the logarithms.
fn orbit([alpha, beta, gamma, delta]: [f64; 4], [mut x, mut y]: Pair, steps: usize) -> Vec<Pair> {
    let mut next = || {
        for _ in 0..50 {
            x *= ((alpha - beta * y) / 100.0).exp();
            y *= ((delta * x - gamma) / 50.0).exp();
            x *= ((alpha - beta * y) / 100.0).exp();
        }
        [x, y]
    };
    (0..steps).map(|_| next()).collect()
}

#[test]
fn known_rates_are_recovered_from_noise() {
    let mut generator = Generator::new(Seed(4));
    let models = [
        ([0.1, 0.0002, 0.15, 0.00005], [4500.0, 500.0], 400),
        ([0.3, 0.01, 0.1, 0.0005], [500.0, 20.0], 300),
        ([0.01, 0.0005, 0.004, 0.00002], [200.0, 45.0], 6000),
    ];
    for (truth, start, steps) in models {
        for (noise, tolerance, least_r_squared) in [(0.0, 0.01, 0.999), (0.05, 0.1, 0.9)] {
            for extra in 0..10 {
                let mut series = orbit(truth, start, steps + extra * steps / 37);
                series
                    .as_flattened_mut()
                    .iter_mut()
                    .for_each(|count| *count *= 1.0 + noise * normal(&mut generator));
                let fit = Fit::of(&series, Cycle::find(&series).unwrap()).unwrap();
                let Rates { prey_growth, predation, predator_death, predator_growth } = fit.rates;
                let found = [prey_growth, predation, predator_death, predator_growth];
                assert!(
                    (0..4).all(|i| (found[i] / truth[i] - 1.0).abs() < tolerance),
                    "{found:?} for {truth:?}"
                );
                assert!(fit.r_squared > least_r_squared, "{} for {truth:?}", fit.r_squared);
            }
        }
    }
}

#[test]
fn a_cycle_that_runs_backwards_fits_badly() {
    let series = waves(&[[0.0; 2]; 400], 0.0, Cycle { period: 50.0, lag: -12.5 });
    let fit = Fit::of(&series, Cycle::find(&series).unwrap());
    assert!(fit.as_ref().is_none_or(|fit| fit.r_squared < 0.6), "{fit:?}");
}
