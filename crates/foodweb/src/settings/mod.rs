//! The web as a user describes it: the land, the species, and who eats whom.

mod change;
mod check;
mod fields;
mod keys;
mod levels;
mod names;
pub(crate) mod presets;

pub(crate) use fields::{APPEARANCE, FARTHEST};
pub use fields::{AnimalSettings, Edges, LONGEST_SIDE, LandSettings, MOST_ANIMALS, Order, PlantSettings};
pub use presets::opening_speed;

use crate::Trait;
use engine::settings::Declared;
use names::FormerNames;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MOST_SPECIES: usize = 16;
/// Removed species keep their IDs, so a run can get through only so many.
pub(crate) const MOST_IDS: usize = 60;

/// A species' place in its run. It outlasts a new name, and is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpeciesId(pub(crate) u8);

impl SpeciesId {
    /// Its place in [`WebSettings::ever`], for tables by species.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A plant's or an animal's own settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    Plant(PlantSettings),
    Animal(Box<AnimalSettings>),
}

/// One plant or animal of the web.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Species {
    pub name: String,
    pub life: Life,
    /// An animal's foods with the energy of a meal, or the plants that a plant overgrows, with 0.
    pub links: BTreeMap<SpeciesId, f64>,
    /// Taken out while the world ran. Its columns stay.
    pub removed: bool,
    /// The traits that have had variety or mutation at some time in this run.
    varied: [bool; 3],
    #[serde(default, skip_serializing_if = "FormerNames::is_empty")]
    former_names: FormerNames,
}

impl Species {
    pub(crate) fn new(name: &str, is_plant: bool) -> Self {
        let life =
            if is_plant { Life::Plant(PlantSettings::default()) } else { Life::Animal(Box::default()) };
        let (links, varied, former_names) = Default::default();
        Self { name: name.to_owned(), life, links, removed: false, varied, former_names }
    }

    /// Another species with the same settings and foods.
    pub(crate) fn copy(&self, name: &str) -> Self {
        Self { name: name.to_owned(), former_names: FormerNames::default(), ..self.clone() }
    }

    pub fn plant(&self) -> Option<&PlantSettings> {
        if let Life::Plant(plant) = &self.life { Some(plant) } else { None }
    }

    pub fn animal(&self) -> Option<&AnimalSettings> {
        if let Life::Animal(animal) = &self.life { Some(animal) } else { None }
    }

    pub fn is_plant(&self) -> bool {
        self.plant().is_some()
    }

    /// Whether individuals may differ in this trait.
    pub fn varies(&self, which: Trait) -> bool {
        let heredity = self.animal().map(|animal| which.heredity(animal));
        heredity.is_some_and(|own| self.varied[which as usize] || own.variety > 0.0 || own.mutation > 0.0)
    }

    /// The most energy that an animal starts with.
    pub fn start_energy(&self) -> f64 {
        let twice_best = || 2.0 * self.links.values().copied().fold(0.0, f64::max);
        self.animal().and_then(|animal| animal.start_energy).unwrap_or_else(twice_best)
    }

    pub(crate) fn has_default(&self, field: &str) -> bool {
        self.fields().get(field) == Self::new("", self.is_plant()).fields().get(field)
    }

    pub(crate) fn fields(&self) -> &dyn Declared {
        match &self.life {
            Life::Plant(plant) => plant,
            Life::Animal(animal) => &**animal,
        }
    }
}

/// Everything that can be set about a food web.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebSettings {
    pub land: LandSettings,
    /// By ID.
    pub(crate) species: Vec<Species>,
}

impl Default for WebSettings {
    fn default() -> Self {
        presets::wolves()
    }
}

impl std::ops::Index<SpeciesId> for WebSettings {
    type Output = Species;

    fn index(&self, id: SpeciesId) -> &Species {
        &self.species[id.index()]
    }
}

impl WebSettings {
    /// The default land, with nothing on it.
    pub fn empty() -> Self {
        Self { land: LandSettings::default(), species: Vec::new() }
    }

    /// Every species that the run has had, by ID.
    pub fn ever(&self) -> impl Iterator<Item = (SpeciesId, &Species)> + Clone {
        self.species.iter().enumerate().map(|(index, species)| (SpeciesId(index as u8), species))
    }

    /// The species that there are, plants first.
    pub fn cast(&self) -> impl Iterator<Item = (SpeciesId, &Species)> + Clone {
        self.group(true).chain(self.group(false))
    }

    /// The species with this ID, if it is in the web now. After a rewind it may not be.
    pub fn species(&self, id: SpeciesId) -> Option<&Species> {
        self.species.get(id.index()).filter(|species| !species.removed)
    }

    /// Remembers which traits vary, since ending mutation does not make the living alike.
    pub(crate) fn note_variation(&mut self) {
        for species in &mut self.species {
            species.varied = Trait::ALL.map(|which| species.varies(which));
        }
    }

    fn group(&self, plants: bool) -> impl Iterator<Item = (SpeciesId, &Species)> + Clone {
        self.ever().filter(move |(_, species)| !species.removed && species.is_plant() == plants)
    }

    /// Makes these the species, under new IDs. Each has its old ID, if it had one, for the links to follow.
    fn recast(&mut self, cast: Vec<(Option<SpeciesId>, Species)>) {
        let old_ids: Vec<_> = cast.iter().map(|(old, _)| *old).collect();
        let new_id =
            |old| old_ids.iter().position(|&own| own == Some(old)).map(|index| SpeciesId(index as u8));
        let relinked = |(_, species): (_, Species)| Species {
            links: species.links.iter().filter_map(|(&old, &meal)| Some((new_id(old)?, meal))).collect(),
            varied: [false; 3],
            ..species
        };
        self.species = cast.into_iter().map(relinked).collect();
    }
}
