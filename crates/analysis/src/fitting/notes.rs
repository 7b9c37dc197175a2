//! What a reader should be told about a fit, in words.

use super::comparison::Track;
use super::model::Kind;
use super::{Comparison, Estimate};
use crate::descent::dot;
use crate::significant;
use engine::number::exact;
use engine::words::{counted, listed};
use std::f64::consts::LN_10;

/// A curve fits a series badly if it accounts for less of its variance than this.
pub(super) const FAIR_FIT: f64 = 0.7;
/// Misses run in streaks if each is this like the last, and by so many standard errors more than chance gives.
const STREAKY: f64 = 0.4;
const BEYOND_CHANCE: f64 = 3.0;
/// Misses smaller than this, as a variance, are only rounding.
const NEGLIGIBLE: f64 = 1e-5;

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Which series is the prey.
    Roles,
    /// Counts that were not used, or are doubtful.
    LeftOut,
    /// The curve does not follow the counts.
    BadFit,
    /// The counts do not settle a parameter.
    Unfixed,
}

/// One or two plain sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub topic: Topic,
    pub sentence: String,
}

impl Comparison {
    pub(super) fn notes_on_counts(&self) -> impl Iterator<Item = Note> {
        self.tracks.iter().filter_map(|Track { name, zeros, negatives, .. }| {
            let (left_out, below) = (counted(*zeros as u64, "count"), counted(*negatives as u64, "count"));
            let sentence = match (zeros, negatives) {
                (0, 0) => return None,
                (_, 0) => {
                    format!("Log errors leave out {left_out} of 0 in {name}, since 0 has no logarithm.")
                }
                (0, _) => format!(
                    "{name} has {below} a little below 0, taken as noise. Leave a missing count empty."
                ),
                _ => format!(
                    "Log errors leave out {left_out} of 0 or less in {name}; plain errors take them all."
                ),
            };
            Some(Note { topic: Topic::LeftOut, sentence })
        })
    }

    pub(super) fn notes_on_misses(&self, missed: &[f64]) -> impl Iterator<Item = Note> {
        self.by_track(missed).zip(self.r_squared_of_each(missed)).filter_map(|((Track { name, .. }, misses), share)| {
            let (squares, length) = (dot(misses, misses), misses.len() as f64);
            let is_streaky = dot(misses, &misses[1..]) / squares > STREAKY.max(BEYOND_CHANCE / length.sqrt());
            let sentence = if share < FAIR_FIT {
                let percent = (100.0 * share.max(0.0)).floor();
                format!(
                    "The curve fits {name} badly: it accounts for {percent}% of the variation. The model may not suit \
                     these counts, so do not rely on its values or intervals."
                )
            } else if is_streaky && squares > NEGLIGIBLE * length {
                format!(
                    "The curve stays above or below {name} for long stretches. The model misses something, and the \
                     intervals are too narrow."
                )
            } else {
                return None;
            };
            Some(Note { topic: Topic::BadFit, sentence })
        })
    }
}

/// Whether a `margin` round a value of so many natural `units` is narrow enough for the value to mean something.
pub(super) fn is_fixed(kind: Kind, units: f64, margin: f64) -> bool {
    match kind {
        Kind::Trend | Kind::Crowding(_) => margin < units.abs().max(1.0),
        // A small start is known only roughly even when the curve is known well.
        Kind::Start(_) => margin < LN_10,
        Kind::Rate | Kind::RateFrom(_) | Kind::Capacity(_) => margin < 1.0,
    }
}

pub(super) fn notes_on_estimates(estimates: &[Estimate]) -> Vec<Note> {
    let (mut sentences, mut unbounded) = (Vec::new(), Vec::new());
    for Estimate { parameter, interval, is_fixed, .. } in estimates {
        let key = parameter.key;
        match (parameter.kind, interval.map(|ends| ends.map(|end| significant(end, 2)))) {
            (Kind::Capacity(_), None) => sentences.push(format!(
                "The data cannot fix {key}: the counts do not show where growth would level off."
            )),
            (_, None) => unbounded.push(key),
            (_, Some(ends)) if !is_fixed => {
                let [low, high] = ends.map(exact);
                sentences.push(format!(
                    "The data cannot fix {key}: anything from {low} to {high} fits about as well."
                ));
            }
            (Kind::Trend, Some([low, high])) if low < 0.0 && high > 0.0 => {
                sentences.push(format!(
                    "The data cannot fix the sign of {key}: the population may be growing or shrinking."
                ));
            }
            _ => {}
        }
    }
    if !unbounded.is_empty() {
        sentences.push(format!(
            "The data cannot fix {}: very different values fit about as well.",
            listed(&unbounded, "or")
        ));
    }
    sentences.into_iter().map(|sentence| Note { topic: Topic::Unfixed, sentence }).collect()
}
