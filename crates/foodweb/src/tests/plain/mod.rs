//! The rules of a step as the manual lists them, with no thought for speed. Every new rule goes here too.
//!
//! It shares only arithmetic with the fast step: how a key and an ID make a draw, the table of headings, whether a
//! way meets rock, and how a newcomer is made.

mod arithmetic;
mod eating;
mod growing;
mod moving;

use crate::animal::Animal;
use crate::chance::{Keys, poisson};
use crate::flora::{BARE, ROCK, WAITING};
use crate::geometry::{CELL, COMPASS, Heading};
use crate::land::Land;
use crate::populate::newcomer;
use crate::{AnimalSettings, Figure, FoodWeb, SpeciesId, Trait, WebSettings};
use arithmetic::happens;
use engine::Generator;
use std::collections::BTreeMap;

const EVENTS: [Figure; 6] =
    [Figure::Born, Figure::Eaten, Figure::Starved, Figure::Died, Figure::Added, Figure::Removed];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cell {
    Rock,
    Bare,
    /// Bare until the end of this step.
    Waiting(SpeciesId, u64),
    Plant(SpeciesId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Creature {
    species: SpeciesId,
    animal: Animal,
}

pub(super) struct Plain {
    web: WebSettings,
    land: Land,
    limit: u32,
    generator: Generator,
    steps: u64,
    cells: Vec<Cell>,
    /// By ID.
    creatures: BTreeMap<u64, Creature>,
    /// How often each of [`EVENTS`] befell each species in the last step.
    events: BTreeMap<SpeciesId, [u32; 6]>,
    held_back: u32,
}

impl Plain {
    /// The animals act level by level, and then the plants grow.
    pub fn step(&mut self) {
        (self.steps, self.held_back) = (self.steps + 1, 0);
        self.events.values_mut().for_each(|events| *events = [0; 6]);
        for level in self.web.turns(self.web.land.order) {
            let keys = Keys::new(&mut self.generator);
            self.all_move_and_pay(&level, keys);
            let crowded = self.crowded(&level, keys);
            self.all_eat(&level, keys);
            self.some_die(&level, &crowded, keys);
            self.some_breed(&level, keys);
            self.some_arrive(&level);
        }
        self.plants_grow();
    }

    /// With k others of its species on its cell, an animal is to die with chance 1 − (1 − `crowding`)^k.
    fn crowded(&self, level: &[SpeciesId], keys: Keys) -> Vec<u64> {
        let dies = |own: &Creature| {
            let is_beside =
                |other: &&Creature| other.species == own.species && self.cell_of(other) == self.cell_of(own);
            let others = self.creatures.values().filter(is_beside).count() - 1;
            let spared = libm::pow(1.0 - self.settings(own.species).crowding.0 / 100.0, others as f64);
            keys.death.dice(own.animal.id()).unit() >= spared
        };
        self.of_level(level).into_iter().filter(dies).map(|own| own.animal.id()).collect()
    }

    /// An animal dies if its energy is below 0, or else by age, chance or crowding, or else by harvest.
    fn some_die(&mut self, level: &[SpeciesId], crowded: &[u64], keys: Keys) {
        for Creature { species, animal } in self.of_level(level) {
            let own = self.settings(species);
            let is_old = own.lifespan > 0 && animal.age >= own.lifespan;
            let fate = if animal.energy < 0.0 {
                Figure::Starved
            } else if is_old
                || happens(own.death_chance, keys.death, animal.id_low)
                || crowded.contains(&animal.id())
            {
                Figure::Died
            } else if happens(own.harvest, keys.harvest, animal.id_low) {
                Figure::Removed
            } else {
                continue;
            };
            self.creatures.remove(&animal.id());
            self.note(species, fate);
        }
    }

    /// An animal with the energy may breed. A lot decides who gets any room, and a litter is cut to fit.
    fn some_breed(&mut self, level: &[SpeciesId], keys: Keys) {
        let mut parents = self.of_level(level);
        parents.retain(|Creature { species, animal }| {
            let own = self.settings(*species);
            animal.energy >= own.birth_energy as f32 && happens(own.birth_chance, keys.birth, animal.id_low)
        });
        parents.sort_by_key(|parent| parent.animal.draw(keys.queue));
        let mut waiting = BTreeMap::<SpeciesId, u32>::new();
        for parent in parents {
            let (own, waiting) = (self.settings(parent.species), waiting.entry(parent.species).or_default());
            let alive = self.of_level(&[parent.species]).len() as u32 + *waiting;
            let wanted =
                if own.limit > 0 { own.litter.min(own.limit.saturating_sub(alive)) } else { own.litter };
            let litter = wanted.min(self.room());
            *waiting += wanted - litter;
            self.held_back += wanted - litter;
            self.give_birth(parent, litter, keys);
        }
    }

    /// The young and their parent share its energy. Each steps one cell away, and may differ from it a little.
    fn give_birth(&mut self, Creature { species, animal: mut parent }: Creature, litter: u32, keys: Keys) {
        let mut dice = keys.young.dice(parent.id());
        parent.energy /= (litter + 1) as f32;
        self.put(species, parent);
        for _ in 0..litter {
            let mut young = Animal::new(dice.bits(), parent.at(), Heading(dice.bits() as u16));
            young.energy = parent.energy;
            if let Some(end) = self.land.travel(parent.at(), COMPASS.way(young.gait.heading, CELL)) {
                young.move_to(end, CELL);
            }
            for which in Trait::ALL {
                let mutation = which.heredity(self.settings(species)).mutation;
                let change = if mutation > 0.0 { (dice.unit() - dice.unit()) * mutation } else { 0.0 };
                young.set(which, parent.get(which) + change);
            }
            self.put(species, young);
            self.note(species, Figure::Born);
        }
    }

    /// A Poisson number of each species arrive. Where there is not room for all, each has the same chance.
    fn some_arrive(&mut self, level: &[SpeciesId]) {
        if self.land.open_cells() == 0 {
            return;
        }
        let mut wanting = Vec::new();
        for &species in level {
            let mean = self.settings(species).arrivals;
            wanting.push(poisson(mean, &mut self.generator));
        }
        let mut waiting: u32 = wanting.iter().sum();
        self.held_back += waiting.saturating_sub(self.room());
        for (&species, wanting) in level.iter().zip(wanting) {
            let (mut room, needs_a_lot) = (self.room(), self.room() < waiting && wanting < waiting);
            let before = room;
            for _ in 0..wanting {
                room -= u32::from(if needs_a_lot { self.generator.below(waiting) < room } else { room > 0 });
                waiting -= 1;
            }
            for _ in room..before {
                let cell = self.land.any_open_cell(&mut self.generator);
                let animal =
                    newcomer(&self.web[species], cell, self.land.width, &mut self.generator).unwrap();
                self.put(species, animal);
                self.note(species, Figure::Added);
            }
        }
    }

    fn settings(&self, species: SpeciesId) -> &AnimalSettings {
        self.web[species].animal().unwrap()
    }

    fn eats(&self, eater: SpeciesId, food: SpeciesId) -> bool {
        self.web[eater].links.contains_key(&food)
    }

    fn of_level(&self, level: &[SpeciesId]) -> Vec<Creature> {
        self.creatures.values().filter(|own| level.contains(&own.species)).copied().collect()
    }

    fn cell_of(&self, creature: &Creature) -> usize {
        self.land.cell_of(creature.animal.at())
    }

    fn room(&self) -> u32 {
        self.limit - self.creatures.len() as u32
    }

    fn put(&mut self, species: SpeciesId, animal: Animal) {
        self.creatures.insert(animal.id(), Creature { species, animal });
    }

    fn note(&mut self, species: SpeciesId, event: Figure) {
        self.events.get_mut(&species).unwrap()[EVENTS.iter().position(|&own| own == event).unwrap()] += 1;
    }
}

/// Coming from the fast world, and comparing with it.
impl Plain {
    pub fn of(world: &FoodWeb) -> Self {
        let cell = |&code: &u8| match code {
            ROCK => Cell::Rock,
            BARE | WAITING => Cell::Bare,
            plant => Cell::Plant(SpeciesId(plant)),
        };
        let mut cells: Vec<Cell> = world.cells.iter().map(cell).collect();
        for (band, first) in world.bands.iter().zip((0..).step_by(world.land.band_cells())) {
            for ((plant, _), roots) in world.settings.ever().zip(&band.roots) {
                roots.iter().for_each(|(due, cell)| cells[first + cell as usize] = Cell::Waiting(plant, due));
            }
        }
        let animals = || world.settings.cast().filter(|(_, own)| !own.is_plant()).map(|(id, _)| id);
        let creatures = animals().flat_map(|species| {
            world.herds(species).map(move |animal| (animal.id(), Creature { species, animal }))
        });
        let events = |id| (id, EVENTS.map(|event| world.figures[world.settings.column(id, event).unwrap()]));
        Self {
            web: WebSettings::clone(&world.settings),
            land: world.land.clone(),
            limit: world.limit,
            generator: world.generator.clone(),
            steps: world.steps,
            cells,
            creatures: creatures.collect(),
            events: animals().map(events).collect(),
            held_back: world.held_back,
        }
    }

    #[track_caller]
    pub fn assert_is(&self, fast: &Self, when: &str) {
        assert_eq!((&self.events, self.held_back), (&fast.events, fast.held_back), "{when}");
        for id in self.creatures.keys().chain(fast.creatures.keys()) {
            assert_eq!(self.creatures.get(id), fast.creatures.get(id), "{when}");
        }
        assert_eq!(self.cells, fast.cells, "{when}");
        assert_eq!(self.generator, fast.generator, "{when}");
    }

    /// The sum over all species of each of [`EVENTS`], and then the young that were held back.
    pub fn events_of_each_kind(&self) -> [u32; 7] {
        std::array::from_fn(|kind| match kind {
            6 => self.held_back,
            _ => self.events.values().map(|events| events[kind]).sum(),
        })
    }
}
