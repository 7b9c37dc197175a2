//! What follows from the settings as a whole, worked out once for the steps to read.

use crate::chance::Odds;
use crate::energy;
use crate::flora::Set;
use crate::{AnimalSettings, PlantSettings, Species, SpeciesId, Trait, WebSettings};
use engine::cull::Rounding;
use engine::settings::Percent;
use std::ops::Range;

/// A table with a place for every species and every kind of cell.
pub(crate) type BySpecies<T> = [T; 64];

/// A plant that comes or goes by chance.
#[derive(Debug)]
pub(crate) struct Grower {
    pub id: SpeciesId,
    pub sprout: Odds,
    /// That it seeds a cell of which 1, 2, 3 or 4 neighbours hold it.
    pub spread: [Odds; 4],
    pub wither: Odds,
    pub overgrows: Set,
}

/// An animal in its web. It dereferences to its own settings.
#[derive(Debug)]
pub(crate) struct AnimalKind {
    pub id: SpeciesId,
    settings: AnimalSettings,
    pub plants: Set,
    pub prey: Set,
    pub hunters: Set,
    pub meals: BySpecies<f32>,
    /// An energy above so many times a cost or a meal is too coarse to take that in by plain arithmetic.
    pub coarse: f32,
    pub varies: [bool; 3],
    /// Each trait's value for as long as it does not vary, in millionths.
    pub usual: [u32; 3],
}

impl std::ops::Deref for AnimalKind {
    type Target = AnimalSettings;

    #[inline(always)]
    fn deref(&self) -> &AnimalSettings {
        &self.settings
    }
}

#[derive(Debug)]
pub(crate) struct Prepared {
    /// In the order of their turns.
    pub animals: Vec<AnimalKind>,
    /// For each turn of a step, the places among `animals` of the species that share it.
    pub turns: Vec<Range<usize>>,
    pub growers: Vec<Grower>,
    pub regrow: BySpecies<u32>,
    pub regrowing: Set,
    /// From 0 to 1.
    pub camouflage: BySpecies<f64>,
    pub ground_shade: f64,
    /// The column of each species' count.
    pub first_columns: Vec<usize>,
}

impl Prepared {
    pub fn new(settings: &WebSettings) -> Self {
        let (mut regrow, mut camouflage, mut growers) = ([0; 64], [0.0; 64], Vec::new());
        for (id, species) in settings.cast() {
            if let Some(plant) = species.plant() {
                regrow[id.index()] = plant.regrow;
                growers.extend(Grower::new(id, species, plant));
            }
            if let Some(animal) = species.animal() {
                camouflage[id.index()] = animal.camouflage.0 / 100.0;
            }
        }
        let (mut animals, mut turns) = (Vec::new(), Vec::new());
        for turn in settings.turns(settings.land.order) {
            turns.push(animals.len()..animals.len() + turn.len());
            let kind =
                |id: SpeciesId| Some(AnimalKind::new(settings, id, &settings[id], settings[id].animal()?));
            animals.extend(turn.into_iter().filter_map(kind));
        }
        Self {
            animals,
            turns,
            growers,
            regrow,
            regrowing: settings.cast().map(|(id, _)| id).filter(|id| regrow[id.index()] > 0).collect(),
            camouflage,
            ground_shade: settings.land.ground_shade,
            first_columns: settings.first_columns().collect(),
        }
    }

    /// Whether a plant can come up where none is.
    pub fn sprouts(&self, plant: SpeciesId) -> bool {
        self.growers.iter().any(|grower| grower.id == plant && grower.sprout.is_possible())
    }
}

impl Grower {
    fn new(id: SpeciesId, species: &Species, plant: &PlantSettings) -> Option<Self> {
        let mut so_far = 0.0;
        let spread = [(); 4].map(|()| {
            so_far += (100.0 - so_far) / 100.0 * plant.spread.0;
            Odds::new(Percent(so_far))
        });
        let [sprout, wither] = [plant.sprout, plant.wither].map(Odds::new);
        let overgrows = species.links.keys().copied().collect();
        let has_chances = [sprout, spread[0], wither].into_iter().any(Odds::is_possible);
        has_chances.then_some(Self { id, sprout, spread, wither, overgrows })
    }
}

impl AnimalKind {
    fn new(settings: &WebSettings, id: SpeciesId, species: &Species, animal: &AnimalSettings) -> Self {
        let foods = |plants| {
            species.links.keys().copied().filter(|&food| settings[food].is_plant() == plants).collect()
        };
        let mut meals = [0.0; 64];
        species.links.iter().for_each(|(food, &meal)| meals[food.index()] = meal as f32);
        Self {
            id,
            plants: foods(true),
            prey: foods(false),
            hunters: settings
                .cast()
                .filter(|(_, other)| other.links.contains_key(&id))
                .map(|(id, _)| id)
                .collect(),
            meals,
            settings: animal.clone(),
            coarse: if settings.land.rounding == Rounding::Carried { energy::COARSE } else { f32::INFINITY },
            varies: Trait::ALL.map(|which| species.varies(which)),
            usual: Trait::ALL.map(|which| which.held(which.heredity(animal).usual)),
        }
    }

    /// What a meal sets an animal's `busy` to.
    #[inline(always)]
    pub fn busy_after_a_meal(&self) -> u32 {
        self.rest + 1
    }

    #[inline(always)]
    pub fn most_energy(&self) -> f32 {
        if self.max_energy > 0.0 { self.max_energy as f32 } else { f32::MAX }
    }

    /// Whether any of its kind may see anything that matters to it.
    pub fn looks_about(&self) -> bool {
        let has_sight = self.varies[Trait::Sight as usize] || self.usual[Trait::Sight as usize] > 0;
        has_sight && [self.plants, self.prey, self.hunters].iter().any(|set| !set.is_empty())
    }
}
