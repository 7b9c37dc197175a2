//! Fits of series whose answers are known.

mod awkward;
mod by_hand;
mod recovery;
mod rhythms;

use super::*;
use crate::tests::normal;
use engine::{Generator, Seed};

/// A model with known values, and how it is counted.
#[derive(Clone, Copy)]
struct Truth {
    model: Model,
    values: &'static [f64],
    span: f64,
    rows: usize,
}

const EXPONENTIAL: Truth = Truth { model: Model::Exponential, values: &[0.2, 50.0], span: 12.0, rows: 30 };
const LOGISTIC: Truth = Truth { model: Model::Logistic, values: &[0.7, 400.0, 20.0], span: 14.0, rows: 40 };
const PREDATION: Truth =
    Truth { model: Model::LotkaVolterra, values: &[0.6, 0.03, 0.9, 0.02, 70.0, 12.0], span: 30.0, rows: 60 };
const COMPETITION: Truth = Truth {
    model: Model::Competition,
    values: &[0.6, 300.0, 0.8, 1.1, 200.0, 0.5, 10.0, 15.0],
    span: 30.0,
    rows: 120,
};

impl Truth {
    /// The counts at times from 0 on, by the midpoint rule in tiny steps, which shares nothing with the fit's curves.
    fn at(&self, times: &[f64]) -> Vec<[f64; 2]> {
        let change = |[x, y]: [f64; 2]| match *self.values {
            [r, _] => [r * x, 0.0],
            [r, k, _] => [r * x * (1.0 - x / k), 0.0],
            [a, b, c, d, _, _] => [a * x - b * x * y, d * x * y - c * y],
            [r, k, a, s, l, b, ..] => [r * x * (1.0 - (x + a * y) / k), s * y * (1.0 - (y + b * x) / l)],
            _ => unreachable!(),
        };
        let starts = &self.values[self.values.len() - self.model.series()..];
        let (mut now, mut clock) = ([starts[0], starts[starts.len() - 1]], 0.0);
        let run_to = |&time: &f64| {
            while clock < time {
                let tick = f64::min(0.002, time - clock);
                let ahead = |slope: [f64; 2], share: f64| [0, 1].map(|i| now[i] + share * tick * slope[i]);
                now = ahead(change(ahead(change(now), 0.5)), 1.0);
                clock += tick;
            }
            now
        };
        times.iter().map(run_to).collect()
    }

    /// Counts from the year 1900 at random times, some repeated, with a long gap and a tenth of them missing.
    fn counted(&self, seed: u64, noisy: impl Fn(f64, f64) -> f64) -> Vec<Vec<Point>> {
        let mut chance = Generator::new(Seed(seed));
        let mut times: Vec<f64> =
            (0..self.rows).map(|row| if row == 0 { 0.0 } else { chance.real(0.0..0.9) }).collect();
        times.extend_from_within(..self.rows / 10);
        times.iter_mut().for_each(|time| *time = self.span * if *time > 0.6 { *time + 0.1 } else { *time });
        times.sort_by(f64::total_cmp);
        let counts = self.at(&times);
        let mut point = |time: f64, count: f64| {
            let is_missing = time > 0.0 && chance.chance(0.1);
            (1900.0 + time, if is_missing { f64::NAN } else { noisy(count, normal(&mut chance)) })
        };
        let series = |i: usize| times.iter().zip(&counts).map(|(&time, pair)| point(time, pair[i])).collect();
        (0..self.model.series()).map(series).collect()
    }
}

/// Noise of a twentieth of each count.
fn in_proportion(count: f64, shock: f64) -> f64 {
    count * (0.05 * shock).exp()
}

fn named(series: &[Vec<Point>]) -> Vec<Counts<'_>> {
    series.iter().zip(["A", "B", "C"]).map(|(points, name)| Counts { name, points }).collect()
}

fn fitted(model: Model, errors: Errors, series: &[Vec<Point>]) -> Fitted {
    fit(model, errors, &named(series), Roles::AsGiven).unwrap()
}

/// One count a day.
fn daily(counts: &[f64]) -> Vec<Point> {
    (0..).map(f64::from).zip(counts.iter().copied()).collect()
}

fn hare_and_lynx() -> Vec<Vec<Point>> {
    let cell = |row: &str, column| row.split(',').nth(column).unwrap().parse().unwrap();
    let series =
        |column| HARE_AND_LYNX.csv.lines().skip(1).map(|row| (cell(row, 0), cell(row, column))).collect();
    vec![series(1), series(2)]
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], share: f64) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found / expected - 1.0).abs() < share);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

fn said(fitted: &Fitted, topic: Topic) -> String {
    fitted.notes.iter().filter(|note| note.topic == topic).map(|note| note.sentence.as_str()).collect()
}
