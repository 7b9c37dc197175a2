//! Field work: sampling a world as an ecologist would, and the notebook that keeps what was found.
//!
//! A sample has chance of its own, so that a world runs the same whether it is sampled or not.

mod catch;
mod plots;

use crate::chance::mix;
use crate::{FoodWeb, SpeciesId, WebSettings};
use engine::words::{counted, grouped};
use engine::{Generator, Refusal, Seed};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// In one command.
pub const MOST_QUADRATS: u32 = 10_000;
/// In a notebook.
pub const MOST_SAMPLES: usize = 100_000;

/// A way to sample a world. A quadrat's `size` is the number of cells along its side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sampling {
    Quadrat {
        corner: [u32; 2],
        size: u32,
    },
    /// At uniform places.
    Quadrats {
        count: u32,
        size: u32,
    },
    /// A quadrat round one in `every` so many cells of a line.
    Transect {
        from: [u32; 2],
        to: [u32; 2],
        every: u32,
        size: u32,
    },
    Catch {
        species: String,
        count: u32,
        marks: bool,
        near: Option<Net>,
    },
}

/// The animals within so many cells of the centre of one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Net {
    pub centre: [u32; 2],
    pub radius: f64,
}

engine::choice! {
    /// How quadrats were placed.
    pub enum Placing {
        Chosen = "quadrat",
        Random = "quadrats",
        Line = "transect",
    }
}

/// What was in one quadrat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub corner: [u32; 2],
    /// By the ID of each species that the run had had by then.
    pub counts: Vec<u32>,
}

/// What one catch brought in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catch {
    pub species: SpeciesId,
    pub caught: u32,
    /// Those of them that had a mark already.
    pub marked: u32,
    /// Whether the others were given one.
    pub marks: bool,
    pub near: Option<Net>,
}

/// What some quadrats held, or a catch brought in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Plots { placing: Placing, size: u32, plots: Vec<Plot> },
    Catch(Catch),
}

/// What one command found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub step: u64,
    /// The number of its first sample, from 1. Each quadrat and each catch is one.
    pub first: usize,
    /// The true count of each species at the time, by ID.
    pub truth: Vec<u32>,
    pub finding: Finding,
}

impl Entry {
    pub fn samples(&self) -> usize {
        if let Finding::Plots { plots, .. } = &self.finding { plots.len() } else { 1 }
    }
}

/// Every sample so far. Copies of a world share it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notebook(Arc<Vec<Arc<Entry>>>);

impl Notebook {
    /// The oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + Clone {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn samples(&self) -> usize {
        self.0.last().map_or(0, |last| last.first + last.samples() - 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One sample's count of a species, or for a catch also `caught` or `marked`.
    pub(crate) fn figure(&self, web: &WebSettings, number: usize, name: &str) -> Option<u32> {
        let entry = &self.0[self.0.partition_point(|entry| entry.first <= number).checked_sub(1)?];
        let (place, id) = (number - entry.first, web.meant_by(name).ok().and_then(|name| web.id_of(&name)));
        match &entry.finding {
            Finding::Plots { plots, .. } => plots.get(place)?.counts.get(id?.index()).copied(),
            Finding::Catch(_) if place > 0 => None,
            Finding::Catch(catch) if name == "marked" => Some(catch.marked),
            Finding::Catch(catch) => (name == "caught" || id == Some(catch.species)).then_some(catch.caught),
        }
    }

    /// Whether one from a save could have been kept in this world.
    pub(crate) fn is_sound(&self, world: &FoodWeb) -> bool {
        let (ids, mut next) = (world.settings.species.len(), 1);
        let is_sound = |entry: &Entry| {
            let fits =
                |plot: &Plot| plot.counts.len() == entry.truth.len() && world.cell(plot.corner).is_some();
            let is_possible = match &entry.finding {
                Finding::Plots { size, plots, .. } => {
                    world.check_size(*size).is_ok() && !plots.is_empty() && plots.iter().all(fits)
                }
                Finding::Catch(own) => own.species.index() < entry.truth.len() && own.marked <= own.caught,
            };
            let is_in_turn = entry.first == next;
            next += entry.samples();
            is_possible && is_in_turn && entry.truth.len() <= ids && entry.step <= world.steps
        };
        self.entries().all(is_sound) && self.samples() <= MOST_SAMPLES
    }
}

impl fmt::Display for Sampling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quadrat { corner: [x, y], size } => write!(f, "lay a {size}×{size} quadrat at {x},{y}"),
            Self::Quadrats { count, size } => {
                write!(f, "throw {} of {size}×{size}", counted(*count, "quadrat"))
            }
            Self::Transect { from: [x, y], to: [x2, y2], .. } => {
                write!(f, "lay a transect from {x},{y} to {x2},{y2}")
            }
            Self::Catch { species, count, marks, near } => {
                write!(f, "catch {}{} {species}", if *marks { "and mark " } else { "" }, grouped(*count))?;
                near.map_or(Ok(()), |Net { centre: [x, y], .. }| write!(f, " near {x},{y}"))
            }
        }
    }
}

impl FoodWeb {
    pub fn notebook(&self) -> &Notebook {
        &self.notebook
    }

    /// The chance for the next sample. It changes once that has been [counted](Self::count_sample).
    pub(crate) fn sample_generator(&self) -> Generator {
        Generator::new(Seed(self.generator.clone().bits() ^ mix(self.samples.wrapping_add(1))))
    }

    pub(crate) fn count_sample(&mut self) {
        self.samples = self.samples.wrapping_add(1);
    }

    /// Takes a sample, and notes it.
    pub(crate) fn sample(&mut self, sampling: &Sampling) -> Result<Arc<Entry>, Refusal> {
        let finding = match *sampling {
            Sampling::Quadrat { corner, size } => self.lay_quadrat(corner, size)?,
            Sampling::Quadrats { count, size } => self.throw_quadrats(count, size)?,
            Sampling::Transect { from, to, every, size } => self.lay_transect([from, to], every, size)?,
            Sampling::Catch { ref species, count, marks, near } => {
                Finding::Catch(self.catch(self.settings.find(species)?, count, marks, near)?)
            }
        };
        let truth = self.settings.ever().map(|(id, _)| self.count(id)).collect();
        let entry = Arc::new(Entry { step: self.steps, first: self.notebook.samples() + 1, truth, finding });
        Arc::make_mut(&mut self.notebook.0).push(Arc::clone(&entry));
        self.count_sample();
        Ok(entry)
    }

    fn check_notebook(&self, more: usize) -> Result<(), Refusal> {
        match self.notebook.samples() + more <= MOST_SAMPLES {
            true => Ok(()),
            false => Err(Refusal::new(format!(
                "A notebook holds {} samples at most.",
                grouped(MOST_SAMPLES as u64)
            ))),
        }
    }
}
