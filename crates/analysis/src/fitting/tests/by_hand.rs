//! Curves that a student moves with sliders.

use super::*;

#[test]
fn sliders_start_short_of_the_best_fit_and_can_reach_it() {
    for truth in [EXPONENTIAL, LOGISTIC, PREDATION, COMPETITION] {
        let fitted = fitted(truth.model, Errors::Plain, &truth.counted(1, in_proportion));
        let (comparison, rough) = (&fitted.comparison, fitted.comparison.rough_values());
        assert!((0.0..fitted.r_squared).contains(&comparison.r_squared(&rough).unwrap()));
        assert_eq!(comparison.r_squared(&fitted.values()), Some(fitted.r_squared));
        for (slider, best) in comparison.sliders(&rough).iter().zip(fitted.values()) {
            assert!(
                slider.range.contains(&slider.value) && slider.range.contains(&best),
                "{slider:?} {best}"
            );
            assert_eq!(slider.is_logarithmic, *slider.range.start() > 0.0);
        }
    }
}

#[test]
fn a_curve_runs_from_the_first_time_to_the_last() {
    let series = [vec![(10.0, 1.0), (11.0, 2.0), (14.0, 6.0)]];
    let comparison = Comparison::new(Model::Exponential, Errors::Plain, &named(&series)).unwrap();
    let (times, counts): (Vec<_>, Vec<_>) =
        comparison.curves(&[2_f64.ln(), 3.0], 2).remove(0).into_iter().unzip();
    assert_eq!(times, [10.0, 12.0, 14.0]);
    assert_near(&counts, &[3.0, 12.0, 48.0], 1e-12);
    // A level line at 4 misses by 3, 2 and 2, and the mean by 2, 1 and 3.
    assert_near(&[comparison.r_squared(&[0.0, 4.0]).unwrap()], &[1.0 - 17.0 / 14.0], 1e-12);
}

#[test]
fn a_curve_that_explodes_ends_early_and_has_no_score() {
    let comparison = Comparison::new(Model::Competition, Errors::Plain, &named(&hare_and_lynx())).unwrap();
    let mutual_aid = [1.0, 50.0, -3.0, 1.0, 50.0, -3.0, 5.0, 5.0];
    assert!((1..100).contains(&comparison.curves(&mutual_aid, 100)[0].len()));
    assert_eq!([&mutual_aid[..], &[f64::NAN; 8], &[]].map(|values| comparison.r_squared(values)), [None; 3]);
}
