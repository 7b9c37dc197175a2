//! The real counts in a run's steps and numbers, and the same counts taken of a run.

use super::report::{Compared, medians};
use analysis::fitting::Point;
use analysis::{Pattern, Patterns};
use engine::schedule::Schedule;
use engine::series::{Columns, figure};
use engine::words::{grouped, quoted};
use engine::{AnySettings, Notes, Refusal, Seed};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

const FEWEST_COUNTS: usize = 3;
const MOST_STEPS: u32 = 1_000_000;
/// A run is given up once its populations come to so many times those at its start and in the counts.
const RUNAWAY: f64 = 100.0;

/// One species, and the steps at which it was counted.
#[derive(Clone, Serialize, Deserialize)]
struct Track {
    species: String,
    column: usize,
    /// In order.
    steps: Vec<u64>,
}

/// The real counts, as what is to be measured of each run and what that should come to.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    tracks: Vec<Track>,
    pub patterns: Patterns,
    populations: Vec<usize>,
    highest: f64,
}

impl Record {
    pub fn new(notes: &Notes, columns: &Columns) -> Result<Self, Refusal> {
        let none = || Refusal::new("No real counts are paired with a species of this world.");
        let observed = notes.observed.as_ref().ok_or_else(none)?;
        let pace = notes.steps_per_unit();
        let mut all: Vec<(Track, Vec<Point>)> = Vec::new();
        for (paired, species) in observed.series.iter().filter_map(|own| Some((own, own.species.as_ref()?))) {
            let placed = paired
                .counts
                .points
                .iter()
                .map(|[time, count]| (((time - observed.start) * pace).round(), count * paired.factor));
            let points: Vec<Point> = placed.filter(|(step, _)| *step >= 0.0).collect();
            let (name, last) = (quoted(&paired.counts.name), points.last().map_or(0.0, |point| point.0));
            if points.chunk_by(|a, b| a.0 == b.0).count() < FEWEST_COUNTS {
                return Err(Refusal::new(format!(
                    "{name} has counts at under {FEWEST_COUNTS} steps, which is too few to match."
                )));
            } else if last > MOST_STEPS.into() {
                let most = grouped(MOST_STEPS);
                return Err(Refusal::new(format!(
                    "{name} goes on for over {most} steps; give fewer steps to a unit of its time."
                )));
            }
            let steps = points.iter().map(|point| point.0 as u64).collect();
            all.push((
                Track { species: species.clone(), column: columns.population_named(species)?, steps },
                points,
            ));
        }
        // The cycle is that of the first two, so the prey and its hunter come first.
        all.sort_by_key(|(track, _)| {
            columns.pair.iter().flatten().position(|&own| own == track.column).unwrap_or(2)
        });
        let (tracks, series): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        let highest = series.iter().flatten().map(|point| point.1).reduce(f64::max).ok_or_else(none)?;
        Ok(Self {
            tracks,
            patterns: Patterns::of(&series),
            populations: columns.populations().map(|(own, _)| own).collect(),
            highest,
        })
    }

    /// The patterns of one run, unless it is `cancelled`.
    pub fn measure(
        &self,
        settings: &AnySettings,
        schedule: &Schedule,
        seed: Seed,
        cancelled: &AtomicBool,
    ) -> Result<Option<Vec<Option<f64>>>, Refusal> {
        let (mut series, mut step, mut most) = (vec![Vec::<Point>::new(); self.tracks.len()], 0, None);
        settings.observe(seed, schedule, &mut |row, is_settled| {
            let all = self.populations.iter().map(|&column| f64::from(figure(row, column))).sum::<f64>();
            // From here on its counts are taken to stay as they are.
            let is_over = is_settled || all > *most.get_or_insert(RUNAWAY * (all + self.highest + 100.0));
            let mut is_done = true;
            for (track, points) in self.tracks.iter().zip(&mut series) {
                let due = track.steps[points.len()..].iter().take_while(|&&own| own == step || is_over);
                points.extend(due.map(|&own| (own as f64, f64::from(figure(row, track.column)))));
                is_done &= points.len() == track.steps.len();
            }
            step += 1;
            if is_done || cancelled.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok((!cancelled.load(Ordering::Relaxed)).then(|| self.patterns.measure(&series)))
    }

    /// Each pattern beside its values in some `runs`.
    pub fn compare(&self, runs: &[Vec<Option<f64>>]) -> Vec<Compared> {
        let (name, simulated) = (|place: usize| &self.tracks[place].species, medians(runs));
        let misses = self.patterns.misses(&simulated);
        let compared = |(place, &(pattern, observed)): (usize, &(Pattern, f64))| {
            let values = || runs.iter().filter_map(|run| run[place]);
            let range = values().reduce(f64::min).zip(values().reduce(f64::max)).map(<[f64; 2]>::from);
            let (key, label) = match pattern {
                Pattern::Mean(own) => (format!("mean_{}", name(own)), format!("Mean {}", name(own))),
                Pattern::Swing(own) => (format!("swing_{}", name(own)), format!("Swing of {}", name(own))),
                Pattern::Jitter(own) => (format!("jitter_{}", name(own)), format!("Jitter of {}", name(own))),
                Pattern::Period => ("period".to_owned(), "Period".to_owned()),
                Pattern::Lag => ("lag".to_owned(), format!("Lag of {}", name(1))),
            };
            // A range that is wide because some runs collapse would take in anything.
            let is_within = range.is_some_and(|[low, high]| (low..=high).contains(&observed))
                && misses[place].abs() < 3.0;
            Compared {
                key,
                label,
                observed,
                simulated: simulated[place],
                range,
                matches: is_within || misses[place].abs() < 1.0,
            }
        };
        self.patterns.observed.iter().enumerate().map(compared).collect()
    }
}
