//! Counts that cannot be fitted, or not well.

use super::*;

#[test]
fn counts_that_allow_no_fit_are_refused_with_the_cause() {
    let refusal = |errors, series: &[Vec<Point>]| {
        fit(Model::Logistic, errors, &named(series), Roles::Find).unwrap_err().sentence
    };
    let cases = [
        (vec![], "The logistic model fits 1 series, but was given none."),
        (vec![vec![]; 2], "The logistic model fits 1 series, but was given 2: \"A\" and \"B\"."),
        (vec![daily(&[f64::NAN, 3.0])], "No curve can be fitted: \"A\" has 1 count."),
        (vec![daily(&[1.0, 2.0, 3.0])], "The logistic model needs at least 4 counts, but there are 3."),
        (vec![daily(&[7.0; 5])], "No curve can be fitted: \"A\" never changes."),
        (vec![vec![(2.0, 1.0), (2.0, 5.0)]], "No curve can be fitted: \"A\" was counted at only one time."),
        (vec![daily(&[1.0, f64::INFINITY])], "\"A\" holds inf, which is too large to work with."),
        (
            vec![daily(&[1.0, -99.0])],
            "\"A\" is -99 at time 1, but a count cannot be negative. Leave a missing one empty.",
        ),
    ];
    for (series, sentence) in cases {
        assert_eq!(refusal(Errors::Plain, &series), sentence);
    }
    assert!(
        refusal(Errors::Log, &[daily(&[0.0, 4.0, 4.0])]).ends_with("apart from 0, which has no logarithm.")
    );
}

#[test]
fn order_missing_counts_and_units_change_nothing() {
    let clean = LOGISTIC.counted(3, in_proportion);
    let [r, k, start] = fitted(Model::Logistic, Errors::Plain, &clean).values()[..] else { panic!() };
    let mut other: Vec<Point> =
        clean[0].iter().rev().map(|&(time, count)| (time * 86_400.0, count * 1e-9)).collect();
    other.extend([(0.0, f64::NAN), (f64::NAN, 5.0)]);
    assert_near(
        &fitted(Model::Logistic, Errors::Plain, &[other]).values(),
        &[r / 86_400.0, k * 1e-9, start * 1e-9],
        1e-4,
    );
}

#[test]
fn log_errors_leave_out_zeros_and_say_so() {
    let fitted = fitted(Model::Exponential, Errors::Log, &[daily(&[0.0, 2.0, 4.0, 0.0, 16.0, 32.0])]);
    assert_near(&fitted.values(), &[2_f64.ln(), 1.0], 1e-6);
    assert_eq!(
        said(&fitted, Topic::LeftOut),
        "Log errors leave out 2 counts of 0 in \"A\", since 0 has no logarithm."
    );
}

#[test]
fn growth_that_never_slows_cannot_fix_a_ceiling() {
    for noisy in [in_proportion, |count, _| count] {
        let fitted = fitted(Model::Logistic, Errors::Log, &EXPONENTIAL.counted(1, noisy));
        assert_eq!(
            fitted.estimates.iter().map(|each| each.is_fixed).collect::<Vec<_>>(),
            [true, false, true]
        );
        assert_eq!(fitted.estimates[1].interval, None);
        assert!(said(&fitted, Topic::Unfixed).starts_with("The data cannot fix k:"));
    }
}

#[test]
fn a_rise_that_was_over_before_the_second_count_cannot_fix_its_rate() {
    let fitted =
        fitted(Model::Logistic, Errors::Plain, &[daily(&[5.0, 101.0, 98.0, 100.0, 97.0, 102.0, 99.0])]);
    assert!(
        said(&fitted, Topic::Unfixed).starts_with("The data cannot fix r:") && fitted.estimates[1].is_fixed
    );
}

#[test]
fn the_wrong_model_is_said_to_fit_badly() {
    let cycles = fitted(Model::Logistic, Errors::Plain, &hare_and_lynx()[..1]);
    assert!(said(&cycles, Topic::BadFit).starts_with("The curve fits \"A\" badly"));
    let slowing = fitted(
        Model::Exponential,
        Errors::Plain,
        &Truth { span: 8.0, ..LOGISTIC }.counted(1, |count, _| count),
    );
    assert!(slowing.r_squared > 0.8 && said(&slowing, Topic::BadFit).contains("long stretches"));
}

#[test]
fn any_numbers_give_a_refusal_or_finite_results() {
    let (mut chance, mut fits) = (Generator::new(Seed(1)), 0);
    for round in 0..120 {
        let (model, errors) = (Model::ALL[round % 4], Errors::ALL[round / 4 % 2]);
        let mut number = || match chance.below(12) {
            0 => [1e29, 1e-29, 1e-300, 1e9, f64::NAN][chance.index(5)],
            _ => f64::from(chance.below(6)),
        };
        let series: Vec<Vec<Point>> = (0..model.series())
            .map(|_| (0..3 + round / 10).map(|_| (number(), number())).collect())
            .collect();
        assert!(
            Rhythm::of(&named(&series))
                .is_none_or(|rhythm| (rhythm.period + rhythm.lag.unwrap_or(0.0)).is_finite())
        );
        let Ok(fitted) = fit(model, errors, &named(&series), Roles::Find) else { continue };
        let intervals = fitted.estimates.iter().filter_map(|estimate| estimate.interval).flatten();
        assert!(intervals.chain(fitted.values()).chain([fitted.r_squared]).all(f64::is_finite), "{series:?}");
        assert!(fitted.comparison.rough_values().iter().all(|value| value.is_finite()), "{series:?}");
        fits += 1;
    }
    assert!(fits > 60, "{fits}");
}
