//! The rules of a step as the manual lists them, with no thought for speed. Every new rule goes here too.
//!
//! It shares with the fast step only arithmetic and the reading of settings: how a key and an ID make a draw, the table
//! of headings, whether a way is barred, how a newcomer is made, what a rule's words mean, and what rules that hold
//! make of a species' settings.

mod arithmetic;
mod breeding;
mod comparing;
mod eating;
mod growing;
mod moving;
mod ruling;

use crate::animal::Animal;
use crate::chance::{Keys, poisson};
use crate::land::Land;
use crate::populate::newcomer;
use crate::settings::Altered;
use crate::terrain::Grounds;
use crate::{AnimalSettings, Figure, SpeciesId, Trait, WebSettings};
use arithmetic::happens;
use engine::Generator;
use std::collections::BTreeMap;
use std::rc::Rc;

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

/// Anyone whom a rule can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Who {
    Animal(u64),
    Plant(usize),
}

pub(super) struct Plain {
    web: WebSettings,
    land: Land,
    limit: u32,
    generator: Generator,
    steps: u64,
    cells: Vec<Cell>,
    /// The step at which each cell's plant came to stand.
    sown: Vec<u64>,
    /// By ID.
    creatures: BTreeMap<u64, Creature>,
    /// The While rules that the season and the counts allow in this step, with the strongest last.
    in_force: Vec<ruling::Reading>,
    /// What those make of each species, and of each individual.
    usual: BTreeMap<SpeciesId, Rc<Altered>>,
    forms: BTreeMap<Who, Rc<Altered>>,
    /// How often each of [`EVENTS`] befell each species in the last step.
    events: BTreeMap<SpeciesId, [u32; 6]>,
    /// How many each When rule changed in the last step, if any.
    fired: BTreeMap<String, u32>,
    held_back: u32,
    /// The poison that there was or has been eaten from plants, and that which has been lost or is in the dead.
    poison: [f64; 2],
    /// Whether a When rule has fired, a young has had a father, and poison has been passed on.
    seen: [bool; 3],
}

impl Plain {
    /// The animals act level by level, the plants grow, the When rules act, and generations turn.
    pub fn step(&mut self) {
        self.forms.clear();
        self.read_while_rules(self.everyone());
        (self.steps, self.held_back) = (self.steps + 1, 0);
        self.events.values_mut().for_each(|events| *events = [0; 6]);
        for level in self.web.turns(self.web.land.order) {
            let keys = Keys::new(&mut self.generator);
            self.all_move_and_pay(&level, keys);
            let crowded = self.crowded(&level, keys);
            self.all_eat(&level, keys);
            let remains = self.some_die(&level, &crowded, keys);
            self.some_breed(&level, keys);
            self.lay_remains(remains);
            self.some_arrive(&level);
            self.read_while_rules(
                self.of_level(&level).iter().map(|own| Who::Animal(own.animal.id())).collect(),
            );
        }
        self.plants_grow();
        self.when_rules_act();
        self.generations_turn();
        self.season_and_counts_take_hold();
    }

    /// With k others of its species on its cell, an animal is to die with chance 1 − (1 − `crowding`)^k.
    fn crowded(&self, level: &[SpeciesId], keys: Keys) -> Vec<u64> {
        let dies = |own: &Creature| {
            let is_beside =
                |other: &&Creature| other.species == own.species && self.cell_of(other) == self.cell_of(own);
            let others = self.creatures.values().filter(is_beside).count() - 1;
            let spared = libm::pow(1.0 - self.settings(own).crowding.0 / 100.0, others as f64);
            keys.death.dice(own.animal.id()).unit() >= spared
        };
        self.of_level(level).into_iter().filter(dies).map(|own| own.animal.id()).collect()
    }

    /// An animal dies if its energy is below 0, or else by age, chance or crowding, or else by harvest. All but the
    /// harvested leave their remains.
    fn some_die(&mut self, level: &[SpeciesId], crowded: &[u64], keys: Keys) -> Vec<(u64, Creature)> {
        let mut remains = Vec::new();
        for creature @ Creature { animal, .. } in self.of_level(level) {
            let own = self.settings(&creature);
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
            self.kill(creature, fate);
            remains.extend((fate != Figure::Removed).then_some((animal.draw(keys.rank), creature)));
        }
        remains
    }

    /// What each of the dead `leaves` appears on its cell, if that is bare. They take their turns by lot.
    fn lay_remains(&mut self, mut dead: Vec<(u64, Creature)>) {
        let mut laid = Vec::new();
        dead.sort_by_key(|(lot, _)| *lot);
        for (_, creature) in dead {
            let cell = self.cell_of(&creature);
            let plant =
                self.web.id_of(&self.settings(&creature).leaves).filter(|&plant| self.lives_on(plant, cell));
            if let (Some(plant), Cell::Bare | Cell::Waiting(..)) = (plant, self.cells[cell]) {
                (self.cells[cell], self.sown[cell]) = (Cell::Plant(plant), self.steps);
                self.forms.remove(&Who::Plant(cell));
                laid.push(Who::Plant(cell));
            }
        }
        self.read_while_rules(laid);
    }

    /// A Poisson number of each species arrive. Where there is not room for all, each has the same chance.
    fn some_arrive(&mut self, level: &[SpeciesId]) {
        let mut wanting = Vec::new();
        for &species in level {
            let has_ground = (0..self.cells.len()).any(|cell| self.lives_on(species, cell));
            let mean = if has_ground { self.usual[&species].species.animal().unwrap().arrivals } else { 0.0 };
            wanting.push(poisson(mean, &mut self.generator));
        }
        let mut waiting: u32 = wanting.iter().sum();
        self.held_back += waiting.saturating_sub(self.room());
        for (&species, wanting) in level.iter().zip(wanting) {
            for _ in 0..self.admit(wanting, &mut waiting, self.room()) {
                let cell = self.land.any_cell(self.grounds(&self.usual[&species]), &mut self.generator);
                let at = self.land.any_spot(cell, &mut self.generator);
                let animal =
                    newcomer(&self.usual[&species].species, at, self.steps, &mut self.generator).unwrap();
                self.put(species, animal);
                self.note(species, Figure::Added);
            }
        }
    }

    /// How many of the next `wanting` among those `waiting` get some of the `room`.
    fn admit(&mut self, wanting: u32, waiting: &mut u32, room: u32) -> u32 {
        let (mut left, needs_a_lot) = (room, room < *waiting && wanting < *waiting);
        for _ in 0..wanting {
            left -= u32::from(if needs_a_lot { self.generator.below(*waiting) < left } else { left > 0 });
            *waiting -= 1;
        }
        room - left
    }

    /// What the While rules make of an animal.
    fn form(&self, creature: &Creature) -> &Altered {
        self.forms.get(&Who::Animal(creature.animal.id())).unwrap_or(&self.usual[&creature.species])
    }

    fn settings(&self, creature: &Creature) -> &AnimalSettings {
        self.form(creature).species.animal().unwrap()
    }

    /// A trait as the rules make it, in millionths.
    fn ruled(&self, creature: &Creature, which: Trait) -> u32 {
        self.form(creature).traits[which as usize].of(which, creature.animal.millionths(which))
    }

    fn eats(&self, eater: &Creature, food: SpeciesId) -> bool {
        self.form(eater).species.links.contains_key(&food)
    }

    /// Whether any of a species could eat a food, under some rule or other.
    fn may_eat(&self, eater: SpeciesId, food: SpeciesId) -> bool {
        !self.web[eater].is_plant() && self.web.foods(eater).has(food)
    }

    fn grounds(&self, form: &Altered) -> Grounds {
        self.web.grounds_named(form.species.lives_on())
    }

    fn lives_on(&self, species: SpeciesId, cell: usize) -> bool {
        self.grounds(&self.usual[&species]).has(self.land.terrain(cell))
    }

    fn of_level(&self, level: &[SpeciesId]) -> Vec<Creature> {
        self.creatures.values().filter(|own| level.contains(&own.species)).copied().collect()
    }

    fn cell_of(&self, creature: &Creature) -> usize {
        self.land.cell_of(creature.animal.at())
    }

    fn room(&self) -> u32 {
        self.limit.saturating_sub(self.creatures.len() as u32)
    }

    fn put(&mut self, species: SpeciesId, animal: Animal) {
        self.creatures.insert(animal.id(), Creature { species, animal });
    }

    /// Its poison goes with it.
    fn kill(&mut self, Creature { species, animal }: Creature, fate: Figure) {
        self.creatures.remove(&animal.id());
        self.poison[1] += f64::from(animal.dose);
        self.note(species, fate);
    }

    fn note(&mut self, species: SpeciesId, event: Figure) {
        self.events.get_mut(&species).unwrap()[EVENTS.iter().position(|&own| own == event).unwrap()] += 1;
    }
}
