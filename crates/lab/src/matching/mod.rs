//! Tuning a few settings of a world until its runs have the patterns of some real counts.

mod free;
mod record;
mod report;
#[cfg(test)]
mod tests;

pub use free::{Free, MOST_FREE};
pub use report::{Compared, Matched, Tuned};

use analysis::{Homing, Place};
use engine::schedule::Schedule;
use engine::search::{Round, Search};
use engine::settings::Settings;
use engine::{AnySettings, Generator, Notes, Refusal, Seed, World};
use record::Record;
use serde::{Deserialize, Serialize};
use std::sync::atomic::AtomicBool;

/// The settings that are found are run with so many seeds, to give each pattern its range.
pub const SEEDS_COMPARED: usize = 20;

/// All that a run needs but its seed and the free settings' values.
#[derive(Clone, Serialize, Deserialize)]
pub struct Brief<S> {
    settings: S,
    schedule: Schedule,
    free: Vec<Free>,
    record: Record,
}

impl<S: Settings + Clone> Brief<S> {
    fn settings_at(&self, place: &[f64]) -> Result<S, Refusal> {
        let mut settings = self.settings.clone();
        self.free.iter().zip(place).try_for_each(|(free, &share)| free.put(&mut settings, share))?;
        settings.check().map(|()| settings)
    }
}

/// Each pattern's value in one run.
type Figures = Vec<Option<f64>>;
/// Those, or why there was no run.
type Measured = Result<Figures, String>;

/// A match under way. With no free setting, it only compares.
pub struct Match<W: World> {
    brief: Brief<W::Settings>,
    homing: Homing,
    seeds: Generator,
    /// Those of the round that is out.
    places: Vec<Place>,
    margins: Option<Vec<f64>>,
    /// Each candidate with its runs, once they are in.
    finals: Option<Vec<(Place, Vec<Figures>)>>,
    last_refusal: Option<String>,
}

impl<W: World> Match<W> {
    /// The counts are those that are laid over a run with these `notes`.
    pub fn new(
        settings: &W::Settings,
        schedule: &Schedule,
        notes: &Notes,
        free: Vec<Free>,
        seed: Seed,
    ) -> Result<Self, Refusal> {
        Free::check_all(&free, settings)?;
        let (_, columns) = AnySettings::new::<W>(settings.clone())
            .after(schedule, engine::run::Step(u64::MAX))
            .map_err(|own| own.refusal)?;
        let (record, mut seeds) = (Record::new(notes, &columns)?, Generator::new(seed));
        Ok(Self {
            homing: Homing::new(free.len(), Seed(seeds.bits())),
            brief: Brief { settings: settings.clone(), schedule: schedule.clone(), free, record },
            seeds,
            places: Vec::new(),
            margins: None,
            finals: None,
            last_refusal: None,
        })
    }
}

impl<W: World> Search for Match<W> {
    type Brief = Brief<W::Settings>;
    type Trial = (Place, Seed);
    type Outcome = Measured;
    type Found = Result<Matched, Refusal>;

    fn round(&mut self) -> Option<Round<Self>> {
        let (done, all) = (self.homing.rounds_done() as f32, self.homing.rounds() as f32 + 1.0);
        self.places = match self.homing.round() {
            _ if self.finals.is_some() => return None,
            Some(places) => places,
            None => {
                let (candidates, margins) = match self.homing.home() {
                    _ if self.brief.free.is_empty() => (vec![Place::new()], Vec::new()),
                    home => home.map(|home| (home.candidates, home.margins))?,
                };
                self.margins = Some(margins);
                candidates.into_iter().flat_map(|place| vec![place; SEEDS_COMPARED]).collect()
            }
        };
        let trials = self.places.iter().map(|place| (place.clone(), Seed(self.seeds.bits()))).collect();
        Some(Round { brief: self.brief.clone(), trials, progress: [done / all, (done + 1.0) / all] })
    }

    fn attempt(brief: &Self::Brief, (place, seed): &Self::Trial, cancelled: &AtomicBool) -> Option<Measured> {
        let run = |settings| {
            brief.record.measure(&AnySettings::new::<W>(settings), &brief.schedule, *seed, cancelled)
        };
        brief.settings_at(place).and_then(run).map_err(|refusal| refusal.sentence).transpose()
    }

    fn learn(&mut self, outcomes: Vec<Measured>) {
        self.last_refusal = outcomes.iter().find_map(|own| own.clone().err()).or(self.last_refusal.take());
        let results: Vec<_> = std::mem::take(&mut self.places).into_iter().zip(outcomes).collect();
        if self.margins.is_some() {
            let runs = |all: &[(Place, Measured)]| {
                (all[0].0.clone(), all.iter().filter_map(|(_, own)| own.clone().ok()).collect())
            };
            self.finals = Some(results.chunks(SEEDS_COMPARED).map(runs).collect());
        } else {
            let misses = |(place, own): (Place, Measured)| {
                Some((place, self.brief.record.patterns.misses(&own.ok()?)))
            };
            self.homing.learn(results.into_iter().filter_map(misses).collect());
        }
    }

    fn found(self) -> Self::Found {
        let Brief { free, record, .. } = &self.brief;
        let finals = self.finals.iter().flatten().filter(|(_, runs)| !runs.is_empty()).enumerate();
        // The first is the most exact, so another must be clearly better.
        let cost = |(rank, (_, runs)): &(usize, &(Place, Vec<_>))| {
            let own: f64 =
                record.patterns.misses(&report::medians(runs)).iter().map(|miss| miss * miss).sum();
            if *rank == 0 { own } else { 1.5 * own + 3.0 }
        };
        let Some((_, (place, runs))) = finals.min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            return Err(Refusal::new(format!(
                "No settings in these ranges make a world. {}",
                self.last_refusal.unwrap_or_default()
            )));
        };
        let (settings, margins) = (self.brief.settings_at(place)?, self.margins.unwrap_or_default());
        let tuned = free
            .iter()
            .zip(place)
            .zip(margins)
            .filter_map(|((free, &share), margin)| Tuned::new(free, &settings, share, margin));
        Ok(Matched {
            tuned: tuned.collect(),
            patterns: record.compare(runs),
            settings: AnySettings::new::<W>(settings),
        })
    }
}
