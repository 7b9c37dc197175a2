//! Periods and lags at uneven times.

use super::*;
use std::f64::consts::TAU;

/// A noisy wave with a period of 7, counted at its own random times.
fn wave(chance: &mut Generator, rows: usize, span: f64, lag: f64) -> Vec<Point> {
    let point = |_| {
        let time = chance.real(0.0..span);
        (time, 100.0 + 30.0 * (TAU * (time - lag) / 7.0).sin() + 8.0 * normal(chance))
    };
    (0..rows).map(point).collect()
}

#[test]
fn period_and_lag_are_found_when_each_series_has_its_own_times() {
    let mut chance = Generator::new(Seed(1));
    for (rows, span, lag) in [(40, 25.0, 1.5), (300, 400.0, -2.0), (20_000, 20_000.0, 1.0)] {
        let series = [0.0, lag].map(|lag| wave(&mut chance, rows, span, lag));
        let rhythm = Rhythm::of(&named(&series)).unwrap();
        assert_near(&[rhythm.period], &[7.0], 0.03);
        assert!(rhythm.is_clear && (rhythm.lag.unwrap() - lag).abs() < 0.3, "{rhythm:?}");
        assert_eq!(
            Rhythm::of(&named(&series[..1])).map(|rhythm| (rhythm.period.round(), rhythm.lag)),
            Some((7.0, None))
        );
    }
}

#[test]
fn two_cycles_of_hare_and_lynx_are_enough() {
    let rhythm = Rhythm::of(&named(&hare_and_lynx())).unwrap();
    assert!(
        rhythm.is_clear && rhythm.period.round() == 10.0 && rhythm.lag.unwrap().round() == 2.0,
        "{rhythm:?}"
    );
    assert!(Rhythm::of(&named(&hare_and_lynx()[..1])).unwrap().is_evident);
}

#[test]
fn wandering_seldom_passes_for_a_clear_cycle() {
    let mut chance = Generator::new(Seed(1));
    for (rows, memory, count) in [(21, 0.0, 2), (21, 0.9, 2), (60, 0.7, 1), (60, 1.0, 2), (100, 1.0, 1)] {
        let mut wander = || {
            let mut level = 0.0;
            let next = |day| {
                level = memory * level + normal(&mut chance);
                (f64::from(day), 1000.0 + level)
            };
            (0..rows).map(next).collect::<Vec<_>>()
        };
        let clear = (0..200)
            .filter_map(|_| Rhythm::of(&named(&[wander(), wander()][..count])))
            .filter(|rhythm| rhythm.is_clear);
        let clear = clear.count();
        println!("{clear} of 200 with {rows} rows, memory {memory}");
        assert!(clear <= 10, "{clear} of 200 with {rows} rows, memory {memory}");
    }
}

#[test]
fn too_few_or_level_counts_have_no_rhythm() {
    for series in [vec![], vec![vec![]], vec![daily(&[1.0, 5.0, 1.0, 5.0])], vec![daily(&[3.0; 40])]] {
        assert_eq!(Rhythm::of(&named(&series)), None);
    }
}

#[test]
fn growth_or_one_boom_is_no_cycle_however_many_replicates_it_has() {
    let mut chance = Generator::new(Seed(1));
    let growth = |hour: f64| 1000.0 / (1.0 + 200.0 * (-0.7 * hour).exp());
    let curves: [&dyn Fn(f64) -> f64; 3] =
        [&growth, &|hour| growth(hour) * (-0.02 * hour * hour / 4.0).exp(), &|hour| {
            5.0 * (0.25 * hour).exp()
        }];
    for (curve, (times, replicates, drift)) in curves.iter().flat_map(|curve| {
        [(13, 3, 0.0), (25, 3, 0.0), (25, 3, 0.01), (49, 1, 0.0), (200, 8, 0.0)].map(|design| (curve, design))
    }) {
        let mut culture = || {
            let count = |place: u32| {
                let hour = 24.0 * f64::from(place / replicates) / f64::from(times - 1);
                (
                    hour + drift * f64::from(place % replicates),
                    curve(hour) * (0.08 * normal(&mut chance)).exp(),
                )
            };
            [(0..times * replicates).map(count).collect::<Vec<Point>>()]
        };
        let clear = (0..20).filter_map(|_| Rhythm::of(&named(&culture()))).filter(|rhythm| rhythm.is_evident);
        assert_eq!(clear.count(), 0, "{times} times, {replicates} replicates");
    }
}

#[test]
fn a_cycle_is_found_in_replicates_and_on_top_of_growth() {
    let mut chance = Generator::new(Seed(1));
    let count = |place: u32| {
        let day = f64::from(place / 3);
        (day, 100.0 + 6.0 * day + 40.0 * (TAU * day / 7.0).sin() + 8.0 * normal(&mut chance))
    };
    let rhythm = Rhythm::of(&named(&[(0..120).map(count).collect()])).unwrap();
    assert!(rhythm.is_clear && rhythm.period.round() == 7.0, "{rhythm:?}");
}
