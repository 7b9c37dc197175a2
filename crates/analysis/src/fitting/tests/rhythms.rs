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
