//! Known values come back, inside their intervals.

use super::*;

const ALL: [Truth; 4] = [EXPONENTIAL, LOGISTIC, PREDATION, COMPETITION];

#[test]
fn hare_and_lynx_give_what_scipy_gives() {
    let [plain, log] =
        [Errors::Plain, Errors::Log].map(|errors| fitted(HARE_AND_LYNX.model, errors, &hare_and_lynx()));
    assert_near(&plain.values()[..4], &[0.4823, 0.02482, 0.9177, 0.02730], 0.001);
    assert_near(&log.values()[..4], &[0.5402, 0.02717, 0.7964, 0.02369], 0.001);
    assert_near(&[plain.r_squared], &[0.960], 0.001);
    assert_eq!((plain.notes, plain.comparison.points()), (vec![], 42));
}

#[test]
fn exact_counts_give_back_their_values() {
    for (truth, errors) in ALL.into_iter().flat_map(|truth| [(truth, Errors::Plain), (truth, Errors::Log)]) {
        let fitted = fitted(truth.model, errors, &truth.counted(1, |count, _| count));
        assert_near(&fitted.values(), truth.values, 0.001);
        assert_eq!(fitted.notes, []);
    }
}

#[test]
fn decline_part_of_a_cycle_many_cycles_and_long_tables_need_no_guess() {
    let truths = [
        Truth { values: &[-0.5, 9e6], ..EXPONENTIAL },
        Truth { values: &[0.3, 100.0, 900.0], ..LOGISTIC },
        Truth { span: 6.0, ..PREDATION },
        Truth { span: 350.0, rows: 400, ..PREDATION },
        Truth { values: &[1.0, 0.01, 0.4, 0.001, 2500.0, 20.0], span: 90.0, rows: 150, ..PREDATION },
        Truth { rows: 7000, ..PREDATION },
    ];
    for truth in truths {
        assert_near(
            &fitted(truth.model, Errors::Log, &truth.counted(2, in_proportion)).values(),
            truth.values,
            0.2,
        );
    }
}

#[test]
fn the_prey_are_found_in_either_order_and_a_wrong_order_is_pointed_out() {
    let mut series = hare_and_lynx();
    let mut found = Vec::new();
    for _ in 0..2 {
        let fitted = fit(Model::LotkaVolterra, Errors::Plain, &named(&series), Roles::Find).unwrap();
        assert_near(&fitted.values()[..1], &[0.4823], 0.001);
        found.push((fitted.is_swapped, said(&fitted, Topic::Roles)[..24].to_owned()));
        series.reverse();
    }
    assert_eq!(
        found,
        [(false, "\"A\" is taken as the prey".to_owned()), (true, "\"B\" is taken as the prey".to_owned())]
    );
    series.reverse();
    let wrong = fitted(Model::LotkaVolterra, Errors::Plain, &series);
    assert!(!wrong.is_swapped && said(&wrong, Topic::Roles).contains("better with \"B\" as the prey"));
}

/// For each parameter, the percentage of so many series whose interval holds the truth.
fn coverage(truth: Truth, errors: Errors, series: u64, noisy: fn(f64, f64) -> f64) -> Vec<f64> {
    let mut covered = vec![0.0; truth.values.len()];
    for seed in 0..series {
        let estimates = fitted(truth.model, errors, &truth.counted(seed, noisy)).estimates;
        for ((estimate, value), covered) in estimates.iter().zip(truth.values).zip(&mut covered) {
            *covered += f64::from(estimate.interval.is_some_and(|[low, high]| (low..=high).contains(value)));
        }
    }
    covered.into_iter().map(|covered| 100.0 * covered / series as f64).collect()
}

#[test]
fn intervals_usually_hold_the_truth_but_not_always() {
    let all: Vec<f64> =
        ALL.into_iter().flat_map(|truth| coverage(truth, Errors::Log, 15, in_proportion)).collect();
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    assert!((88.0..99.5).contains(&mean) && all.iter().all(|&share| share > 70.0), "{all:?}");
}

#[test]
#[ignore = "2,400 fits; run it with --release"]
fn intervals_hold_the_truth_in_90_to_99_of_every_100_series() {
    let even: fn(f64, f64) -> f64 = |count, shock| (count + 2.0 * shock).max(0.0);
    let cases = [
        (Errors::Plain, "even", even),
        (Errors::Plain, "proportional", in_proportion),
        (Errors::Log, "proportional", in_proportion),
    ];
    let mut all = Vec::new();
    for (truth, (errors, noise, noisy)) in ALL.into_iter().flat_map(|truth| cases.map(|case| (truth, case))) {
        let shares = coverage(truth, errors, 200, noisy);
        println!("{}, {errors} errors, {noise} noise: {shares:?}", truth.model);
        all.extend(shares);
    }
    assert!(all.iter().all(|share| (90.0..=99.0).contains(share)));
}
