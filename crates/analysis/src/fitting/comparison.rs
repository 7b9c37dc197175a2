//! A model laid beside some counts: its curve for any values, and how far that misses.

use super::counts::{LARGEST, thinned, time_range};
use super::curve::{Curve, MOST_STEPS};
use super::model::Kind;
use super::{Counts, Errors, Model, Point};
use crate::Moments;
use crate::descent::cost;
use engine::Refusal;
use engine::words::{counted, listed, quoted};

/// Checked counts, with the model and the errors by which curves are judged.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(super) model: Model,
    pub(super) errors: Errors,
    pub(super) tracks: Vec<Track>,
    /// The first time, at which every curve starts.
    pub(super) first: f64,
    /// From the first time to the last.
    pub(super) span: f64,
}

/// One series, ready to be compared.
#[derive(Clone, Debug)]
pub(super) struct Track {
    /// In quotation marks, for sentences.
    pub name: String,
    /// The time since the first, and the count as [`Errors::level`] gives it.
    pub levels: Vec<Point>,
    /// The standard deviation of the levels.
    pub deviation: f64,
    pub highest: f64,
    /// The earliest count above 0.
    pub earliest: f64,
    /// How many counts were left out for having no logarithm.
    pub zeros: usize,
    /// How many were below 0, whether left out or not.
    pub negatives: usize,
}

impl Comparison {
    /// For Lotka-Volterra, the prey come first.
    pub fn new(model: Model, errors: Errors, series: &[Counts]) -> Result<Self, Refusal> {
        if series.len() != model.series() {
            let names: Vec<_> = series.iter().map(|counts| quoted(counts.name)).collect();
            let given = if names.is_empty() {
                "none".to_owned()
            } else {
                format!("{}: {}", names.len(), listed(&names, "and"))
            };
            let sentence =
                format!("The {model} model fits {} series, but was given {given}.", model.series());
            return Err(Refusal::about("columns", sentence));
        }
        let points = series.iter().map(Counts::checked).collect::<Result<Vec<_>, _>>()?;
        let [first, last] = time_range(&points);
        let tracks =
            series.iter().zip(points).map(|(counts, points)| Track::new(counts.name, points, first, errors));
        let comparison =
            Self { model, errors, tracks: tracks.collect::<Result<_, _>>()?, first, span: last - first };
        let (needed, given) = (model.parameters().len() + 1, comparison.points());
        if given < needed {
            let zeros = if errors == Errors::Log { " above 0" } else { "" };
            return Err(Refusal::new(format!(
                "The {model} model needs at least {needed} counts{zeros}, but there are {given}."
            )));
        }
        Ok(comparison)
    }

    /// How many counts are compared, in all series together.
    pub fn points(&self) -> usize {
        self.tracks.iter().map(|track| track.levels.len()).sum()
    }

    /// Each series' curve for these `values`, as so many even `pieces` from the first time to the last. A curve that
    /// runs beyond all bounds ends early.
    pub fn curves(&self, values: &[f64], pieces: usize) -> Vec<Vec<Point>> {
        let curve = self.curve(values);
        let line = |series| {
            let mut count_at = curve.reader(series);
            let times = (0..=pieces).map(|piece| self.span * (piece as f64 / pieces.max(1) as f64));
            times
                .map(|time| (self.first + time, count_at(time)))
                .take_while(|(_, count)| count.is_finite())
                .collect()
        };
        (0..self.tracks.len()).map(line).collect()
    }

    /// The share of each series' variance that the curve accounts for, averaged. It is negative for a curve that does
    /// worse than a level line, and none for one that ends early.
    pub fn r_squared(&self, values: &[f64]) -> Option<f64> {
        let each = self.r_squared_of_each(&self.misses(&self.curve(values)));
        Some(each.iter().sum::<f64>() / each.len() as f64).filter(|share| share.is_finite())
    }

    pub(super) fn curve(&self, values: &[f64]) -> Curve {
        Curve::new(self.model, values, self.span, MOST_STEPS)
    }

    pub(super) fn r_squared_of_each(&self, misses: &[f64]) -> Vec<f64> {
        let share = |(track, misses): (&Track, &[f64])| {
            let deviation = track.deviation * self.weight(track);
            1.0 - cost(misses) / (deviation * deviation * (misses.len() - 1) as f64)
        };
        self.by_track(misses).map(share).collect()
    }

    /// How far the curve is above each count, one series after the other.
    pub(super) fn misses(&self, curve: &Curve) -> Vec<f64> {
        let mut misses = Vec::with_capacity(self.points());
        for (series, track) in self.tracks.iter().enumerate() {
            let (mut count_at, weight) = (curve.reader(series), self.weight(track));
            misses.extend(
                track
                    .levels
                    .iter()
                    .map(|&(time, level)| (self.errors.level(count_at(time)) - level) * weight),
            );
        }
        misses
    }

    /// Each series with its part of the misses.
    pub(super) fn by_track<'a>(&self, mut misses: &'a [f64]) -> impl Iterator<Item = (&Track, &'a [f64])> {
        self.tracks
            .iter()
            .map(move |track| (track, misses.split_off(..track.levels.len()).unwrap_or_default()))
    }

    /// A size that is natural for a parameter among these counts and times.
    pub(super) fn unit(&self, kind: Kind) -> f64 {
        let highest = |series: usize| self.tracks[series].highest;
        match kind {
            Kind::Trend | Kind::Rate => 1.0 / self.span,
            Kind::RateFrom(series) => 1.0 / (self.span * highest(series)),
            Kind::Capacity(series) | Kind::Start(series) => highest(series),
            Kind::Crowding(series) => highest(series) / highest(1 - series),
        }
    }

    /// The same, with at most so many counts in each series.
    pub(super) fn thinned(&self, most: usize) -> Self {
        let thin = |track: &Track| Track {
            name: track.name.clone(),
            levels: thinned(&track.levels, most),
            ..*track
        };
        Self { tracks: self.tracks.iter().map(thin).collect(), ..*self }
    }

    fn weight(&self, track: &Track) -> f64 {
        if self.errors == Errors::Plain { 1.0 / track.deviation } else { 1.0 }
    }
}

impl Track {
    fn new(name: &str, mut points: Vec<Point>, first: f64, errors: Errors) -> Result<Self, Refusal> {
        let (name, given) = (quoted(name), points.len());
        let counts = || points.iter().map(|&(_, count)| count);
        let (highest, earliest) =
            (counts().fold(0.0, f64::max), counts().find(|&count| count > 0.0).unwrap_or(0.0));
        let negatives = counts().filter(|&count| count < 0.0).count();
        points.retain(|&(_, count)| errors == Errors::Plain || count > 0.0);
        points.iter_mut().for_each(|point| *point = (point.0 - first, errors.level(point.1)));
        let deviation =
            points.iter().map(|&(_, level)| level).collect::<Moments>().deviation().unwrap_or(0.0);
        let zeros = given - points.len();
        let apart_from_zeros = if zeros > 0 { ", apart from 0, which has no logarithm" } else { "" };
        let fault = match points[..] {
            [] | [_] => format!("has {}", counted(points.len() as u64, "count")),
            [(from, _), .., (to, _)] if to - from < 1.0 / LARGEST => {
                "was counted at only one time".to_owned()
            }
            _ if deviation.min(highest) < 1.0 / LARGEST => "never changes".to_owned(),
            _ => return Ok(Self { name, levels: points, deviation, highest, earliest, zeros, negatives }),
        };
        Err(Refusal::new(format!("No curve can be fitted: {name} {fault}{apart_from_zeros}.")))
    }
}
