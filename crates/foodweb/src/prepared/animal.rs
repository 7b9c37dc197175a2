//! An animal as a step needs it.

use super::{BySpecies, Guises, Kind, PlantKind};
use crate::animal::{Animal, GuiseId};
use crate::chance::Odds;
use crate::energy;
use crate::flora::Set;
use crate::genes::Inheritance;
use crate::herd::Herd;
use crate::settings::Altered;
use crate::terrain::Grounds;
use crate::traits::{Alteration, MILLION};
use crate::{AnimalSettings, Rule, Species, SpeciesId, Trait, WebSettings};
use engine::cull::Rounding;

/// The parts of a turn in which a species needs more than the quickest way, which takes all its animals as alike.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    pub moving: bool,
    /// Rules change what it eats.
    pub choosing: bool,
    pub grazing: bool,
    pub fate: bool,
    /// Some of its guises die in ways of their own.
    pub mortality: bool,
    pub crowding: bool,
    /// Its births wait until all of its level have fed and died.
    pub late_births: bool,
    /// Its males differ in attraction.
    pub weighing: bool,
    /// Its young have states, poison or genes.
    pub heirs: bool,
    /// Its newborn's conditions can matter in the step of their birth.
    pub reading_at_birth: bool,
}

/// What decides who dies and who breeds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fate {
    pub birth: Odds,
    pub birth_energy: f32,
    /// The greatest at which it does not die of age.
    pub last_age: u32,
    pub death: Odds,
    pub harvest: Odds,
}

/// A species, or one guise of it. It dereferences to its settings.
#[derive(Debug)]
pub(crate) struct AnimalKind {
    pub id: SpeciesId,
    settings: AnimalSettings,
    pub species: Species,
    pub plants: Set,
    pub prey: Set,
    pub sipped: Set,
    /// What any of its species may eat, under any rule.
    pub any_plants: Set,
    pub any_prey: Set,
    pub hunters: Set,
    pub meals: BySpecies<f32>,
    /// An energy above so many times a cost or a meal is too coarse to take that in by plain arithmetic.
    pub coarse: f32,
    pub varies: [bool; 3],
    /// Each trait's value for as long as it does not vary, in millionths.
    pub usual: [u32; 3],
    pub traits: [Alteration; 3],
    /// For a millionth of speed, and of sight.
    pub costs: [f32; 2],
    /// Its `turn`, as a share of a whole one.
    pub turning: f32,
    pub grounds: Grounds,
    pub remains: Option<SpeciesId>,
    pub fate: Fate,
    /// The first few values of [`AnimalKind::spared_among`].
    spared: [f64; 5],
    pub inheritance: Inheritance,
    /// A male's attraction, in whole 65,536ths, so that sums are exact.
    pub weight: u32,
    /// The rest is about the species as a whole, and is not filled in for a guise.
    pub guises: Option<Guises<Self>>,
    pub needs: Needs,
    pub may_hide: bool,
    /// Whether any of its kind may see anything that matters to it.
    pub looks_about: bool,
}

impl std::ops::Deref for AnimalKind {
    type Target = AnimalSettings;

    #[inline(always)]
    fn deref(&self) -> &AnimalSettings {
        &self.settings
    }
}

impl Kind for AnimalKind {
    fn of(web: &WebSettings, id: SpeciesId, Altered { species, traits }: Altered) -> Self {
        let settings = species.animal().cloned().unwrap_or_default();
        let part = |foods: Set, plants| foods.iter().filter(|&food| web[food].is_plant() == plants).collect();
        let (foods, any, mut meals) = (species.links.keys().copied().collect(), web.foods(id), [0.0; 64]);
        species.links.iter().for_each(|(food, &meal)| meals[food.index()] = meal as f32);
        let birth = if settings.generation > 0 { Odds::NEVER } else { Odds::new(settings.birth_chance) };
        Self {
            id,
            plants: part(foods, true),
            prey: part(foods, false),
            sipped: settings.sips.iter().filter_map(|name| web.id_of(name)).collect(),
            any_plants: part(any, true),
            any_prey: part(any, false),
            hunters: web
                .group(false)
                .map(|(other, _)| other)
                .filter(|&other| web.foods(other).has(id))
                .collect(),
            meals,
            coarse: if web.land.rounding == Rounding::Carried { energy::COARSE } else { f32::INFINITY },
            varies: Trait::ALL.map(|which| species.varies(which)),
            usual: Trait::ALL.map(|which| which.held(which.heredity(&settings).usual)),
            traits,
            costs: [settings.speed_cost, settings.sight_cost].map(|cost| (cost / f64::from(MILLION)) as f32),
            turning: (settings.turn / 360.0) as f32,
            grounds: web.grounds_named(&settings.lives_on),
            remains: web.id_of(&settings.leaves),
            fate: Fate {
                birth,
                birth_energy: settings.birth_energy as f32,
                last_age: settings.lifespan.wrapping_sub(1),
                death: Odds::new(settings.death_chance),
                harvest: Odds::new(settings.harvest),
            },
            spared: std::array::from_fn(|others| spared(&settings, others as u32)),
            inheritance: Inheritance::of(&species),
            weight: (settings.attraction * 65_536.0).ceil() as u32,
            guises: None,
            needs: Needs::default(),
            may_hide: false,
            looks_about: false,
            settings,
            species,
        }
    }
}

fn spared(settings: &AnimalSettings, others: u32) -> f64 {
    libm::pow(1.0 - settings.crowding.0 / 100.0, others.into())
}

impl AnimalKind {
    /// Its chance of not dying of so many others of its kind on its cell.
    #[inline(always)]
    pub fn spared_among(&self, others: u32) -> f64 {
        self.spared.get(others as usize).copied().unwrap_or_else(|| spared(self, others))
    }

    pub(super) fn new(guises: Guises<Self>, plants: &[PlantKind]) -> Self {
        let (kind, differ) = (guises.kind_under(0), |keys: &[&str]| guises.differ_in(keys));
        let is_altered =
            |which: Trait| kind.traits[which as usize] != Alteration::NONE || differ(&[which.word()]);
        let choosing = guises.web.rules_about(kind.id).any(Rule::changes_diet);
        let eats_uneven_plants = plants.iter().any(|plant| kind.any_plants.has(plant.id) && !plant.is_even());
        let needs = Needs {
            moving: is_altered(Trait::Speed)
                || is_altered(Trait::Sight)
                || kind.grounds != Grounds::ALL
                || differ(&["upkeep", "speed_cost", "sight_cost", "turn", "rest", "lives_on"]),
            choosing,
            grazing: choosing
                || eats_uneven_plants
                || !kind.sipped.is_empty()
                || kind.species.may_be_dosed
                || differ(&["rest", "max_energy"]),
            fate: kind.remains.is_some()
                || differ(&["birth_chance", "birth_energy", "lifespan", "death_chance", "harvest", "leaves"]),
            mortality: differ(&["lifespan", "death_chance", "harvest"]),
            crowding: kind.crowding.0 > 0.0 || differ(&["crowding"]),
            late_births: kind.parents == 2 || differ(&["litter"]),
            weighing: differ(&["attraction"]),
            heirs: kind.species.may_be_dosed || !kind.species.makeup.is_empty(),
            reading_at_birth: kind.generation > 0 || differ(&["camouflage", "shade", "leaves"]),
        };
        let has_sight = kind.varies[Trait::Sight as usize]
            || kind.usual[Trait::Sight as usize] > 0
            || is_altered(Trait::Sight);
        let looks_about =
            has_sight && [kind.any_plants, kind.any_prey, kind.hunters].iter().any(|set| !set.is_empty());
        let may_hide = kind.camouflage.0 > 0.0 || differ(&["camouflage"]);
        Self { needs, may_hide, looks_about, guises: (!guises.own.is_empty()).then_some(guises), ..kind }
    }

    /// What the rules make of one of its animals.
    #[inline(always)]
    pub fn in_guise(&self, guise: GuiseId) -> &Self {
        self.guises.as_ref().map_or(self, |guises| guises.get(guise))
    }

    /// The same, for the animal at a place in a herd.
    #[inline(always)]
    pub fn at(&self, herd: &Herd, place: usize) -> &Self {
        match &self.guises {
            Some(guises) => guises.get(herd.guise(place)),
            None => self,
        }
    }

    /// A trait as the rules make it for one of its animals, in millionths.
    #[inline(always)]
    pub fn trait_of(&self, animal: &Animal, which: Trait) -> u32 {
        self.in_guise(animal.guise).traits[which as usize].of(which, animal.millionths(which))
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
}
