//! The web as a user describes it: the land, the species, and who eats whom.

mod change;
mod check;
mod condition;
mod fields;
mod grounds;
mod keys;
mod ledger;
mod levels;
mod makeup;
mod meaning;
mod names;
mod own_keys;
pub(crate) mod presets;
mod renaming;
mod rule;

pub(crate) use check::LONGEST_NAME;
pub use condition::{ANY, Clause, Measure, Phrase, SEXES, Sign, Subject, Test};
pub(crate) use condition::{check_conditions, genotypes};
pub(crate) use fields::{APPEARANCE, FARTHEST, LONGEST_WAIT};
pub use fields::{
    AnimalSettings, Distance, Edges, GroundSettings, LONGEST_SIDE, LandSettings, MOST_ANIMALS, Order,
    PlantSettings, RuleSettings,
};
pub use grounds::{Ground, MOST_GROUNDS, MOST_SEASONS, Season};
pub use ledger::Recorded;
pub use makeup::{MARKS, MOST_ALLELES, MOST_GENES, MOST_GROUPS, MOST_STATES, Makeup};
pub(crate) use meaning::MOST_GUISES;
pub use meaning::{DEAD, Encounter, Meaning, Outcome};
pub use names::{Named, free_among};
pub use presets::opening_speed;
pub(crate) use renaming::{Name, Renaming};
pub(crate) use rule::Altered;
pub use rule::{MOST_RULES, Rule, Scope};

use crate::Trait;
use engine::settings::{Curves, Declared};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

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
    #[serde(default, skip_serializing_if = "Makeup::is_empty")]
    pub makeup: Makeup,
    /// Whether any plant has had a poison at some time in this run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) may_be_dosed: bool,
    /// Whether any of it has been marked in this run, or a rule has gone by marks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) may_be_marked: bool,
}

impl Species {
    pub(crate) fn new(name: &str, is_plant: bool) -> Self {
        let life =
            if is_plant { Life::Plant(PlantSettings::default()) } else { Life::Animal(Box::default()) };
        let (links, varied, makeup) = Default::default();
        Self {
            name: name.to_owned(),
            life,
            links,
            removed: false,
            varied,
            makeup,
            may_be_dosed: false,
            may_be_marked: false,
        }
    }

    /// Another species with the same settings and foods.
    pub(crate) fn copy(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }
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

    /// False for such things as fire and ash.
    pub fn is_living(&self) -> bool {
        self.plant().is_none_or(|plant| plant.living)
    }

    /// The number of a state's group, and its place in that. One of its own comes before one of the [`MARKS`].
    pub fn state(&self, name: &str) -> Option<(usize, usize)> {
        let mark = || MARKS.iter().position(|own| *own == name).filter(|_| !self.is_plant());
        self.makeup.state(name).or_else(|| Some((crate::standing::Standing::MARKS, mark()?)))
    }

    pub fn has_sexes(&self) -> bool {
        self.animal().is_some_and(|animal| animal.parents == 2)
    }

    /// Of each gene.
    pub fn has_one_copy(&self) -> bool {
        self.animal().is_some_and(|animal| animal.copies == 1)
    }

    /// The grounds that it keeps to, or none if it may be on any.
    pub fn lives_on(&self) -> &[String] {
        match &self.life {
            Life::Plant(plant) => &plant.lives_on,
            Life::Animal(animal) => &animal.lives_on,
        }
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
        static DEFAULTS: LazyLock<[Species; 2]> =
            LazyLock::new(|| [false, true].map(|is_plant| Species::new("", is_plant)));
        self.fields().get(field) == DEFAULTS[usize::from(self.is_plant())].fields().get(field)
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grounds: Vec<Ground>,
    /// In the order in which they come round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seasons: Vec<Season>,
    #[serde(default, skip_serializing_if = "Curves::is_empty")]
    pub curves: Curves,
    #[serde(default)]
    pub(crate) notes: RunNotes,
}

/// What a run has noted about its web.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunNotes {
    pub is_under_way: bool,
    pub has_had_while_rules: bool,
    pub ledger: Vec<ledger::Entry>,
    /// These outlast the run, since its plan may go on to another.
    former_names: Vec<names::FormerName>,
}

/// They describe no world.
impl PartialEq for RunNotes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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
        let (land, species, rules, grounds, seasons, curves, notes) = Default::default();
        Self { land, species, rules, grounds, seasons, curves, notes }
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

    /// Whether it has only plants and animals that eat and breed.
    pub fn is_plain(&self) -> bool {
        let is_plain = |own: &Species| {
            own.makeup.is_empty()
                && own.lives_on().is_empty()
                && own.animal().is_none_or(|own| own.sips.is_empty() && own.leaves.is_empty())
        };
        self.rules.is_empty()
            && self.grounds.is_empty()
            && self.seasons.is_empty()
            && self.curves.is_empty()
            && self.species.iter().all(is_plain)
    }

    /// Remembers what a running world must not forget: which traits vary and whether there is poison, since ending
    /// those does not make the living alike, and which columns it has.
    pub(crate) fn note_run(&mut self) {
        let highest = self.at_extremes().last();
        let webs = || [&*self].into_iter().chain(&highest);
        let is_set = |web: &Self, id, keys: &[&str]| {
            web.rules
                .iter()
                .any(|rule| rule.who == web[id].name && keys.iter().any(|key| rule.set.contains_key(*key)))
        };
        let has_toxin = webs().any(|web| {
            web.group(true).any(|(id, own)| {
                own.plant().is_some_and(|own| own.toxin > 0.0) || is_set(web, id, &["toxin"])
            })
        });
        let may_be_dosed = has_toxin || self.species.iter().any(|own| own.may_be_dosed);
        let varied = |id| {
            Trait::ALL.map(|which| {
                webs().any(|web| web[id].varies(which) || is_set(web, id, &which.keys_of_variation()))
            })
        };
        let varied: Vec<_> = self.ever().map(|(id, _)| varied(id)).collect();
        let reads_marks = self.reads_marks();
        for (species, varied) in self.species.iter_mut().zip(varied) {
            species.may_be_marked |= reads_marks && !species.is_plant();
            (species.varied, species.may_be_dosed) =
                (varied.map(|own| own && !species.is_plant()), may_be_dosed && !species.is_plant());
        }
        let symbols: Vec<_> = self.own_grounds().map(|(terrain, _)| terrain.symbol()).collect();
        self.grounds
            .iter_mut()
            .zip(symbols)
            .filter(|(own, _)| own.settings.symbol.is_empty())
            .for_each(|(own, symbol)| own.settings.symbol = symbol.into());
        self.notes.is_under_way = true;
        self.notes.has_had_while_rules |= self.rules.iter().any(Rule::is_while);
        self.extend_ledger();
    }

    pub(crate) fn group(&self, plants: bool) -> impl Iterator<Item = (SpeciesId, &Species)> + Clone {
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
            may_be_dosed: false,
            may_be_marked: false,
            ..species
        };
        self.species = cast.into_iter().map(relinked).collect();
        self.notes =
            RunNotes { former_names: std::mem::take(&mut self.notes.former_names), ..RunNotes::default() };
    }
}
