//! The period and lag of real counts, which are often too short or uneven for [`Cycle`](crate::Cycle).

use super::counts::{thinned, time_range};
use super::periodogram::{Peak, Periodogram, Wave, levelled, typical_gap};
use super::{Counts, Point, hump};
use crate::descent::dot;
use crate::spectrum::product;
use std::f64::consts::TAU;

const FEWEST_COUNTS: usize = 8;
const MOST_COUNTS: usize = 2000;
/// A wave must come round this often within the counts.
const FEWEST_CYCLES: f64 = 1.5;
/// The chance, by the theory for long series, that noise passes for a clear cycle. Short ones pass more often.
const FALSE_ALARMS: f64 = 0.005;
/// A real cycle wavers, so frequencies within this share of its peak have a say in the lag.
const WAVER: f64 = 0.15;
/// A wave that is not clear is still evident if it accounts for this share of the variance in so many counts.
const EVIDENT: (f64, usize) = (0.5, 16);
/// A series is one hump only if that leaves no more than this share of its variance.
const LEFT_BY_A_HUMP: f64 = 0.25;

/// The strongest wave in one series, or that two share, in their unit of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rhythm {
    pub period: f64,
    /// With two series, how long after the first the second peaks; negative if it leads. At most half a period.
    pub lag: Option<f64>,
    /// Whether it stands out from the slow waves of a population that merely wanders, grows or crashes.
    pub is_clear: bool,
    /// Whether it is clear, or at least makes most of the ups and downs, as two cycles of one series may.
    pub is_evident: bool,
}

impl Rhythm {
    /// The rhythm of one or two series. There is none in counts that are too few, unsound, or never come round.
    pub fn of(series: &[Counts]) -> Option<Self> {
        let points: Vec<_> = series.iter().map(|counts| counts.checked().ok()).collect::<Option<_>>()?;
        (1..=2).contains(&points.len()).then_some(())?;
        Self::in_order(points)
    }

    pub(super) fn in_order(mut series: Vec<Vec<Point>>) -> Option<Self> {
        series.iter_mut().for_each(|points| *points = means_of_replicates(points));
        let whole = Self::throughout(&series);
        // Thinning a long series hides its quick cycles, so ever shorter ends of it are tried too.
        let mut found = whole;
        while !found.is_some_and(|rhythm| rhythm.is_clear) {
            if series.iter().all(|points| points.len() <= MOST_COUNTS) {
                return whole;
            }
            series.iter_mut().for_each(|points| drop(points.drain(..points.len() / 4 * 3)));
            found = Self::throughout(&series);
        }
        found
    }

    fn throughout(series: &[Vec<Point>]) -> Option<Self> {
        let [first, last] = time_range(series);
        if last <= first || series.iter().any(|points| points.len() < FEWEST_COUNTS) {
            return None;
        }
        let from_first =
            |points: Vec<Point>| points.into_iter().map(|(time, count)| (time - first, count)).collect();
        let series: Vec<Vec<Point>> =
            series.iter().map(|points| from_first(thinned(points, MOST_COUNTS))).collect();
        let periodogram =
            Periodogram::of(&series.iter().map(Vec::as_slice).collect::<Vec<_>>(), last - first);
        let peak = periodogram
            .peaks()
            .into_iter()
            .find(|peak| peak.frequency * (last - first) >= FEWEST_CYCLES * TAU)?;
        let frequency = periodogram.frequency(peak.place);
        let stands_out =
            |(points, waves): (&Vec<Point>, &Vec<Wave>)| prominence(points, waves[peak.place], frequency);
        let weakest = series.iter().zip(&periodogram.waves).map(stands_out).fold(f64::INFINITY, f64::min);
        // Two series are both unlikely to stand out at one frequency, so less is asked of each.
        let needed = libm::log(series[0].len() as f64 / FALSE_ALARMS) / series.len() as f64;
        let each =
            || series.iter().zip(&periodogram.waves).map(|(points, waves)| (points, waves[peak.place]));
        let comes_round = !each().all(|(points, wave)| is_a_hump(points, wave));
        let is_clear = comes_round && weakest > needed;
        let is_strong = |(points, wave): (&Vec<Point>, Wave)| {
            let [all, about_line] = variations(points);
            points.len() >= EVIDENT.1 && wave.share * about_line >= EVIDENT.0 * all
        };
        let is_evident = is_clear || (comes_round && each().all(is_strong));
        Some(Self { period: TAU / peak.frequency, lag: lag(&periodogram, peak), is_clear, is_evident })
    }
}

/// The sums of squares about the mean, and about the best straight line.
fn variations(points: &[Point]) -> [f64; 2] {
    let mean = points.iter().map(|point| point.1).sum::<f64>() / points.len() as f64;
    let squares =
        |points: &[Point], level: f64| points.iter().map(|it| (it.1 - level) * (it.1 - level)).sum();
    [squares(points, mean), squares(&levelled(points), 0.0)]
}

/// One point for each time. Replicates share their ups and downs, and would otherwise pass for a rhythm.
fn means_of_replicates(points: &[Point]) -> Vec<Point> {
    let mean =
        |same: &[Point]| (same[0].0, same.iter().map(|point| point.1).sum::<f64>() / same.len() as f64);
    points.chunk_by(|a, b| a.0 == b.0).map(mean).collect()
}

/// Whether one rise and fall, or one fall and rise, accounts for most of a series, and for more than a straight
/// line with the `wave` on it does.
fn is_a_hump(points: &[Point], wave: Wave) -> bool {
    let misses = |sign: f64| hump::misses(&points.iter().map(|point| sign * point.1).collect::<Vec<_>>());
    let [all, about_line] = variations(points);
    misses(1.0).min(misses(-1.0)) <= (about_line * (1.0 - wave.share)).min(all * LEFT_BY_A_HUMP)
}

/// How far a wave stands out from red noise fitted to what it leaves: minus the logarithm of the chance of that.
fn prominence(points: &[Point], wave: Wave, frequency: f64) -> f64 {
    let height = |time: f64| dot(&wave.parts, &[libm::cos(frequency * time), libm::sin(frequency * time)]);
    let rest: Vec<f64> = levelled(points).into_iter().map(|(time, level)| level - height(time)).collect();
    let length = rest.len() as f64;
    // What is left seems to remember less than the series does, since the line and the wave took its slowest parts.
    let seeming = dot(&rest, &rest[1..]) / dot(&rest, &rest).max(f64::MIN_POSITIVE);
    let memory = (seeming + (3.0 + 8.0 * seeming.max(0.0)) / length).clamp(0.0, 0.99);
    // The wave is set against the noise's fresh shocks, which are what is left once each count's memory is taken out.
    let shocks = 1.0 - 2.0 * memory * seeming + memory * memory;
    let redness =
        shocks / (1.0 - 2.0 * memory * libm::cos(frequency * typical_gap(points)) + memory * memory);
    (length - 4.0) / 2.0 * libm::log1p(wave.share / (1.0 - wave.share).max(1e-12) / redness)
}

fn lag(periodogram: &Periodogram, peak: Peak) -> Option<f64> {
    let [leaders, followers] = &periodogram.waves[..] else { return None };
    let is_near = |&place: &usize| (periodogram.frequency(place) / peak.frequency - 1.0).abs() <= WAVER;
    let [real, imaginary] = (0..leaders.len()).filter(is_near).fold([0.0; 2], |sum, place| {
        let ([cosine, sine], weight) = (leaders[place].parts, periodogram.strength(place));
        let cross = product(followers[place].parts, [cosine, -sine]);
        [sum[0] + weight * cross[0], sum[1] + weight * cross[1]]
    });
    Some(libm::atan2(imaginary, real) / peak.frequency)
}
