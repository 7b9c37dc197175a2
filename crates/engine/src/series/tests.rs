use super::*;
use crate::predation::Census;

fn series(steps: u64, exact_steps: u64, prey: impl Fn(u64) -> u32) -> Series {
    let row = |step| Census { prey: prey(step), ..Census::default() }.figures();
    let mut series = Series::starting_with(Census::columns(["mice", "owls"]), &row(0));
    (1..=steps).for_each(|step| series.push(&row(step), 6 * exact_steps));
    series
}

#[test]
fn extremes_agree_with_the_counts_across_chunks() {
    let prey = |step: u64| (step * 7919 % 1009) as u32;
    let series = series(5000, 5000, prey);
    for (first, last) in [(0, 0), (5, 1023), (1023, 1024), (700, 4100), (4990, 9000)] {
        let found = series.extremes(0, Step(first)..=Step(last)).unwrap();
        let values = || (first..=last.min(5000)).map(prey);
        assert_eq!((Some(found.low), Some(found.high)), (values().min(), values().max()));
        assert!(series.rows(Step(first)..=Step(last)).map(|(_, row)| row[0]).eq(values()));
    }
    assert_eq!(series.extremes(0, Step(5001)..=Step(6000)), None);
}

#[test]
fn a_very_long_series_is_bounded_and_keeps_its_peaks() {
    let series = series(3_000_000, 2000, |step| if step == 12_345 { 999 } else { 1 });
    assert!(series.bytes_held() < 400_000, "{}", series.bytes_held());
    assert_eq!(series.extremes(0, Step(0)..=Step(20_000)).unwrap().high, 999);
    assert_eq!(series.extremes(0, Step(30_000)..=Step(3_000_000)).unwrap().high, 1);
    assert!(series.first_exact() <= Step(2_998_000) && series.at(Step(12_345)).is_none());
    assert!(series.is_sound());
}

#[test]
fn a_series_cut_in_its_thinned_part_goes_on_from_there() {
    let mut cut = series(9000, 0, |_| 1).up_to(Step(1500));
    cut.push(&[5, 0, 0, 0, 0, 0], 0);
    assert_eq!((cut.end(), cut.at(Step(1501)).map(|row| row[0])), (Step(1501), Some(5)));
    assert!(cut.is_sound());
}

#[test]
fn a_column_that_is_added_on_the_way_was_zero_before() {
    let mut series = series(10, 100, |_| 1);
    series.correct_last(&[1, 0, 0, 0, 0, 0, 8]);
    series.push(&[1, 0, 0, 0, 0, 0, 9], u64::MAX);
    let added: Vec<u32> = series.rows(Step(8)..=Step(11)).map(|(_, row)| figure(row, 6)).collect();
    assert_eq!(added, [0, 0, 8, 9]);
    assert_eq!(series.extremes(6, Step(0)..=Step(11)), Some(Extremes { low: 0, high: 9 }));
    assert!(series.is_sound());
}
