//! The settings in the form that a step reads fastest.

use crate::animal::MILLION;
use crate::chance::Odds;
use crate::flora::{BARE, Set, WAITING};
use crate::{AnimalSettings, Species, SpeciesId, Trait, WebSettings};

/// A table with a place for every species and every kind of cell.
pub(crate) type BySpecies<T> = [T; 64];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlantRule {
    pub regrow: u32,
    pub sprout: Odds,
    pub spread: Odds,
    pub wither: Odds,
    /// The kinds of cell that it spreads into.
    pub takes: Set,
}

#[derive(Debug)]
pub(crate) struct AnimalRule {
    pub id: SpeciesId,
    pub plants: Set,
    pub prey: Set,
    pub hunters: Set,
    pub meals: BySpecies<f32>,
    pub upkeep: f32,
    /// For each millionth of speed and of sight.
    pub costs: [f32; 2],
    pub most_energy: f32,
    pub birth: Odds,
    pub birth_energy: f32,
    pub death: Odds,
    pub harvest: Odds,
    pub lifespan: u32,
    /// What a meal sets `busy` to.
    pub busy: u16,
    /// In 65,536ths of a turn.
    pub turn: i64,
    pub arrivals: f64,
    pub mutations: [f64; 3],
    pub varies: [bool; 3],
    /// Each trait's value for as long as it does not vary, in millionths.
    pub usual: [u32; 3],
}

#[derive(Debug)]
pub(crate) struct Rules {
    /// In the order of their turns.
    pub animals: Vec<AnimalRule>,
    pub plants: BySpecies<PlantRule>,
    pub regrowing: Set,
    pub sprouting: Set,
    pub spreading: Set,
    pub withering: Set,
    /// From 0 to 1.
    pub camouflage: BySpecies<f64>,
    pub ground_shade: f64,
    /// The column of each species' count.
    pub first_columns: Vec<usize>,
}

impl Rules {
    pub fn new(settings: &WebSettings) -> Self {
        let (mut plants, mut camouflage, mut animals) = ([PlantRule::default(); 64], [0.0; 64], Vec::new());
        for (id, species) in settings.cast() {
            if let Some(plant) = species.plant() {
                let [sprout, spread, wither] = [plant.sprout, plant.spread, plant.wither].map(Odds::new);
                let takes =
                    Set::from_iter(species.links.keys().copied()).with_if(BARE, true).with_if(WAITING, true);
                let takes = if spread.is_possible() { takes } else { Set::default() };
                plants[id.index()] = PlantRule { regrow: plant.regrow, sprout, spread, wither, takes };
            }
            if let Some(animal) = species.animal() {
                camouflage[id.index()] = animal.camouflage.0 / 100.0;
                animals.push(AnimalRule::new(settings, id, species, animal));
            }
        }
        let those = |test: fn(&PlantRule) -> bool| {
            settings.cast().map(|(id, _)| id).filter(|id| test(&plants[id.index()])).collect()
        };
        Self {
            animals,
            plants,
            regrowing: those(|plant| plant.regrow > 0),
            sprouting: those(|plant| plant.sprout.is_possible()),
            spreading: those(|plant| plant.spread.is_possible()),
            withering: those(|plant| plant.wither.is_possible()),
            camouflage,
            ground_shade: settings.land.ground_shade,
            first_columns: settings.first_columns().collect(),
        }
    }
}

impl AnimalRule {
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
            upkeep: animal.upkeep as f32,
            costs: [animal.speed_cost, animal.sight_cost].map(|cost| (cost / f64::from(MILLION)) as f32),
            most_energy: if animal.max_energy > 0.0 { animal.max_energy as f32 } else { f32::MAX },
            birth: Odds::new(animal.birth_chance),
            birth_energy: animal.birth_energy as f32,
            death: Odds::new(animal.death_chance),
            harvest: Odds::new(animal.harvest),
            lifespan: animal.lifespan,
            busy: animal.rest as u16 + 1,
            turn: (animal.turn / 360.0 * 65_536.0).round() as i64,
            arrivals: animal.arrivals,
            mutations: Trait::ALL.map(|which| which.heredity(animal).mutation),
            varies: Trait::ALL.map(|which| species.varies(which)),
            usual: Trait::ALL.map(|which| which.held(which.heredity(animal).usual)),
        }
    }

    /// Whether any of its kind may see anything that matters to it.
    pub fn looks_about(&self) -> bool {
        let has_sight = self.varies[Trait::Sight as usize] || self.usual[Trait::Sight as usize] > 0;
        has_sight && [self.plants, self.prey, self.hunters].iter().any(|set| !set.is_empty())
    }
}
