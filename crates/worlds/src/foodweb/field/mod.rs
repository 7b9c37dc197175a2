//! What is made of a notebook: estimates, diversity, a table and a kite diagram.

mod kite;
pub(super) mod report;
mod table;
#[cfg(test)]
mod tests;

pub use kite::Kite;
pub use table::{Sample, csv, samples};

use analysis::{Estimate, Recapture};
use engine::World;
use engine::formula::{shannon, simpson};
use foodweb::{Catch, Entry, Finding, FoodWeb, Placing, Plot, SpeciesId};

/// The quadrats of one size that were placed in one way at one step, and so tell of the same numbers.
pub struct Survey<'a> {
    pub placing: Placing,
    pub size: u32,
    pub step: u64,
    pub plots: Vec<&'a Plot>,
    /// The number of its last sample.
    pub last: usize,
    truth: &'a [u32],
    web: &'a FoodWeb,
}

/// An estimate of one species, beside its true count at the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub species: SpeciesId,
    pub estimate: Estimate,
    pub truth: u32,
}

/// How varied some species are. The indices are not numbers if none was found.
#[derive(Clone, Copy, Debug)]
pub struct Diversity {
    pub richness: usize,
    pub simpson: f64,
    pub shannon: f64,
}

impl Diversity {
    fn of(counts: &[f64]) -> Self {
        let richness = counts.iter().filter(|&&count| count > 0.0).count();
        Self { richness, simpson: simpson(counts), shannon: shannon(counts) }
    }
}

impl<'a> Survey<'a> {
    /// The latest for each way of placing, the newest first. A transect stands by itself.
    pub fn latest(web: &'a FoodWeb) -> Vec<Self> {
        let mut all: Vec<_> =
            Placing::ALL.iter().filter_map(|&placing| Self::latest_of(web, placing)).collect();
        all.sort_by_key(|own| std::cmp::Reverse(own.last));
        all
    }

    fn latest_of(web: &'a FoodWeb, wanted: Placing) -> Option<Self> {
        let mut alike = web.notebook().entries().rev().filter_map(|entry| match &entry.finding {
            Finding::Plots { placing, size, plots } if *placing == wanted => Some((entry, *size, plots)),
            _ => None,
        });
        let (last @ Entry { step, truth, .. }, size, own) = alike.next()?;
        let earlier = alike.take_while(|(entry, ..)| {
            wanted != Placing::Line && (&entry.step, &entry.truth) == (step, truth)
        });
        let earlier = earlier.filter(|(_, other, _)| *other == size).flat_map(|(.., plots)| plots);
        let (plots, last) = (earlier.chain(own).collect(), last.first + last.samples() - 1);
        Some(Self { placing: wanted, size, step: *step, plots, last, truth, web })
    }

    /// The species that were in the web then and still are, plants first.
    pub fn species(&self) -> impl Iterator<Item = SpeciesId> + Clone {
        self.web.settings().cast().map(|(id, _)| id).filter(|id| id.index() < self.truth.len())
    }

    pub fn counts(&self, id: SpeciesId) -> impl Iterator<Item = f64> + Clone {
        self.plots.iter().map(move |plot| plot.counts[id.index()].into())
    }

    /// One for each species.
    pub fn guesses(&self) -> impl Iterator<Item = Guess> {
        let cells = f64::from(self.web.width() * self.web.height());
        self.species().filter_map(move |species| {
            let mut estimate =
                Estimate::of_quadrats(self.counts(species).collect(), cells / f64::from(self.size).powi(2))?;
            if self.web.settings()[species].is_plant() {
                estimate.interval = estimate.interval.map(|ends| ends.map(|end| end.min(cells)));
            }
            Some(Guess { species, estimate, truth: self.truth[species.index()] })
        })
    }

    /// Of the living plants, or else the animals: in these quadrats, and in the whole world.
    pub fn diversity(&self, of_plants: bool) -> [Diversity; 2] {
        let web = self.web.settings();
        let species = self.species().filter(|&id| web[id].is_plant() == of_plants && web[id].is_living());
        let found: Vec<f64> = species.clone().map(|id| self.counts(id).sum()).collect();
        let truth: Vec<f64> = species.map(|id| self.truth[id.index()].into()).collect();
        [found, truth].map(|counts| Diversity::of(&counts))
    }
}

/// The latest catch of one species.
pub struct Haul<'a> {
    pub entry: &'a Entry,
    pub catch: &'a Catch,
    /// None until some were marked before it, and it caught any.
    pub recapture: Option<Recapture>,
}

impl<'a> Haul<'a> {
    /// One for each species of the web that has been caught, the newest first.
    pub fn latest(web: &'a FoodWeb) -> Vec<Self> {
        let (mut all, mut released) = (Vec::<Self>::new(), vec![0; web.settings().ever().count()]);
        for entry in web.notebook().entries() {
            let Finding::Catch(catch) = &entry.finding else { continue };
            let (caught, marked, released) =
                (catch.caught.into(), catch.marked.into(), &mut released[catch.species.index()]);
            let recapture =
                (*released > 0 && caught > 0).then_some(Recapture { released: *released, caught, marked });
            *released += if catch.marks { caught - marked } else { 0 };
            all.retain(|own| own.catch.species != catch.species);
            all.insert(0, Self { entry, catch, recapture });
        }
        all.retain(|own| web.settings().species(own.catch.species).is_some());
        all
    }

    /// By Chapman's formula.
    pub fn guess(&self) -> Option<Guess> {
        let species = self.catch.species;
        Some(Guess { species, estimate: self.recapture?.chapman(), truth: self.entry.truth[species.index()] })
    }
}
