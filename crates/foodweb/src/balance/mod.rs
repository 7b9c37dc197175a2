//! Finding settings under which every species of a web lasts.
//!
//! A search over the settings finds nothing, since nearly all of them fail alike. So [`draft`] works out what it can
//! from the numbers that are aimed at, [`nudging`] finds the meals in a running world, and [`proof`] tries the result
//! on fresh seeds. If that fails, it all begins again with more room.

mod draft;
mod nudging;
mod proof;

pub use proof::{SEEDS_TRIED, STEPS_TRIED};

use crate::{SpeciesId, WebSettings};
use draft::{Draft, Goal};
use engine::search::{Round, Search};
use engine::settings::{Declared, Settings, Value};
use engine::words::{capitalised, listed};
use engine::{Generator, Refusal, Seed};
use nudging::Nudged;
use proof::{Course, Proof};
use serde::{Deserialize, Serialize};
use std::sync::atomic::AtomicBool;

const MOST_ATTEMPTS: u32 = 5;
/// So many worlds are nudged side by side.
const WORLDS_NUDGED: usize = 2;

/// What the user asks of a balance.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// The mean count that a species is to have.
    pub aims: Vec<(String, u32)>,
    /// Settings that are to stay as they are. A species' name, or `NAME.eats`, stands for all under it.
    pub kept: Vec<String>,
}

/// What came of a balance, whether or not the web lasts.
#[derive(Clone, Debug)]
pub struct Balanced {
    pub settings: WebSettings,
    /// Each key with its old value and its new one.
    pub changes: Vec<(String, Value, Value)>,
    /// In how many of [`SEEDS_TRIED`] fresh seeds all lasted for [`STEPS_TRIED`] steps.
    pub lasting: u32,
    /// In the order of the web.
    pub species: Vec<Standing>,
    /// Why it falls short, in sentences. With none, it is balanced.
    pub faults: Vec<String>,
}

/// How one species did in the seeds that were tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    pub aim: Option<u32>,
    pub mean: f64,
    /// In how many it died out.
    pub lost: u32,
    /// The share of its deaths that crowding caused, from 0 to 1.
    pub crowded: f64,
}

/// One run of a draft: to find its meals, or to see whether it lasts.
#[derive(Clone, Serialize, Deserialize)]
pub enum Trial {
    Nudge(Seed),
    Prove(Seed),
}

/// What came of a [`Trial`].
#[derive(Clone, Serialize, Deserialize)]
pub enum Outcome {
    Nudged(Nudged),
    Proved(Course),
}

/// A balance under way.
pub struct Balance {
    original: WebSettings,
    goal: Goal,
    draft: Draft,
    is_nudged: bool,
    attempts: u32,
    best: Option<(Draft, Proof)>,
    seeds: Generator,
}

impl Balance {
    pub fn new(web: &WebSettings, wishes: &Wishes, seed: Seed) -> Result<Self, Refusal> {
        web.check_all()?;
        if web.cast().all(|(_, own)| own.is_plant() || own.links.is_empty()) {
            return Err(Refusal::new("No animal of this web eats anything, so there is nothing to balance."));
        }
        let mut original = web.clone();
        original.forget_run();
        let goal = Goal::new(&original, wishes)?;
        let draft = Draft::new(&original, &goal)?;
        Ok(Self {
            original,
            goal,
            draft,
            is_nudged: false,
            attempts: 0,
            best: None,
            seeds: Generator::new(seed),
        })
    }

    fn judge(&mut self, proof: Proof) {
        self.attempts += 1;
        // One failure in twenty may be the luck of a web that fails far more often.
        let is_sure = proof.lasting() == SEEDS_TRIED && proof.crowded_out().next().is_none();
        let is_hopeless = unfed(&self.draft.web).next().is_some();
        let next = (!is_sure && !is_hopeless).then(|| {
            self.goal.ease(&self.draft.web, &proof);
            Draft::new(&self.original, &self.goal).ok()
        });
        if self.best.as_ref().is_none_or(|(_, best)| proof.merit() > best.merit()) {
            self.best = Some((self.draft.clone(), proof));
        }
        match next.flatten() {
            Some(draft) => (self.draft, self.is_nudged) = (draft, false),
            None => self.attempts = MOST_ATTEMPTS,
        }
    }
}

/// The animals that spend energy and have no food.
fn unfed(web: &WebSettings) -> impl Iterator<Item = SpeciesId> {
    web.cast()
        .filter(|(_, own)| own.links.is_empty() && own.animal().is_some_and(|own| own.upkeep > 0.0))
        .map(|(id, _)| id)
}

impl Search for Balance {
    type Brief = Draft;
    type Trial = Trial;
    type Outcome = Outcome;
    type Found = Balanced;

    fn round(&mut self) -> Option<Round<Self>> {
        let mut seeds = std::iter::repeat_with(|| Seed(self.seeds.bits()));
        let (trials, part) = match self.is_nudged {
            _ if self.attempts == MOST_ATTEMPTS => return None,
            false => (seeds.by_ref().take(WORLDS_NUDGED).map(Trial::Nudge).collect(), [0.0, 0.15]),
            true => (seeds.take(SEEDS_TRIED as usize).map(Trial::Prove).collect(), [0.15, 1.0]),
        };
        // Most webs need one attempt, so each takes most of what is left.
        let left = 0.25_f32.powi(self.attempts as i32);
        Some(Round {
            brief: self.draft.clone(),
            trials,
            progress: part.map(|part| 1.0 - left * (1.0 - 0.75 * part)),
        })
    }

    fn attempt(draft: &Draft, trial: &Trial, cancelled: &AtomicBool) -> Option<Outcome> {
        match *trial {
            Trial::Nudge(seed) => nudging::nudge(draft, seed, cancelled).map(Outcome::Nudged),
            Trial::Prove(seed) => Course::of(&draft.web, seed, cancelled).map(Outcome::Proved),
        }
    }

    fn learn(&mut self, outcomes: Vec<Outcome>) {
        let (mut nudged, mut courses) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Outcome::Nudged(own) => nudged.push(own),
                Outcome::Proved(own) => courses.push(own),
            }
        }
        if std::mem::replace(&mut self.is_nudged, true) {
            self.judge(Proof::new(&self.draft.web, courses));
        } else {
            self.draft.settle(&nudged);
        }
    }

    fn found(self) -> Balanced {
        let (draft, proof) = self.best.unwrap_or_else(|| (self.draft, Proof::default()));
        let (web, lasting) = (draft.web, proof.lasting());
        let changed = |(setting, new): (engine::settings::Setting, Value)| {
            Some((setting.key.to_string(), self.original.get(&setting.key).filter(|old| *old != new)?, new))
        };
        let standing = |(id, own): (SpeciesId, &crate::Species)| Standing {
            name: own.name.clone(),
            aim: draft.dials.iter().find(|dial| dial.species == id).map(|dial| dial.aim.round() as u32),
            mean: proof.mean(id),
            lost: proof.losses(id).count() as u32,
            crowded: proof.crowded(id),
        };
        let names = |ids: Vec<SpeciesId>| {
            (!ids.is_empty()).then(|| listed(&Vec::from_iter(ids.iter().map(|&id| &web[id].name)), "and"))
        };
        let mut faults = Vec::new();
        if lasting + 1 < SEEDS_TRIED {
            let lost = web.cast().filter_map(|(id, own)| {
                let (times, first) = (proof.losses(id).count(), proof.losses(id).next()?);
                Some(format!(
                    "It lost the {} in {times} of {SEEDS_TRIED} seeds. In the first: {first}",
                    own.name
                ))
            });
            faults.extend(
                names(unfed(&web).collect())
                    .map(|names| capitalised(&format!("the {names} have nothing to eat."))),
            );
            faults.extend(lost);
        }
        faults.extend(
            names(proof.crowded_out().collect())
                .map(|names| format!("Crowding causes over a third of the deaths of the {names}.")),
        );
        Balanced {
            changes: web.values().into_iter().filter_map(changed).collect(),
            species: web.cast().filter(|(_, own)| own.is_living()).map(standing).collect(),
            settings: web,
            lasting,
            faults,
        }
    }
}
