//! Who lives and who dies: arrival, hunting, breeding and hunger.

use super::animal::Vitals;
use super::behaviour::{HIGHEST, Heading};
use super::senses::Senses;
use super::{Animal, AnimalId, Behaviour, Body, CellId, MOST_ANIMALS, Meadow, Offset, Position, Species};
use engine::Generator;
use engine::predation::Events;

/// Animals that are not born here arrive at least this old, and so full-grown.
const GROWN_UP: u32 = 200;

impl Meadow {
    /// Scatters the first cats and snakes, each somewhere along its life.
    pub(super) fn populate(&mut self) {
        let open = self.open_cell_list();
        let (breed, starve, meals) =
            (self.settings.snake_breed, self.settings.starve, self.settings.cat_meals);
        for (species, count) in [(Species::Cat, self.settings.cats), (Species::Snake, self.settings.snakes)] {
            for _ in 0..count {
                let mut generator = self.generator.clone();
                let (position, body) =
                    (self.draw_position(&open, &mut generator), Body::generate(species, &mut generator));
                let mut vitals = Vitals { age: GROWN_UP + generator.below(400), ..Vitals::default() };
                match species {
                    Species::Snake => vitals.since_breeding = generator.below(breed),
                    Species::Cat => {
                        (vitals.hunger, vitals.meals) = (generator.below(starve / 8), generator.below(meals))
                    }
                }
                self.generator = generator;
                self.admit(position, body, None).vitals = vitals;
            }
        }
        self.refile();
    }

    /// A place and a body for an animal that the user adds.
    pub(super) fn draw_newcomer(&self, species: Species, generator: &mut Generator) -> (Position, Body) {
        (self.draw_position(&self.open_cell_list(), generator), Body::generate(species, generator))
    }

    /// Adds a grown animal under the next ID. The caller files it in its cell.
    pub(super) fn admit(&mut self, position: Position, body: Body, name: Option<&str>) -> &mut Animal {
        let id = self.next_id;
        self.next_id = AnimalId(id.0 + 1);
        self.population[body.species() as usize] += 1;
        self.animals.push(Animal {
            id,
            name: match name {
                Some(text) => self.names.give(text),
                None => self.names.generate(body.species()),
            },
            position,
            body,
            heading: Heading::random(&mut self.generator),
            vitals: Vitals { age: GROWN_UP, ..Vitals::default() },
            behaviour: Behaviour::Wander,
            order: None,
        });
        let newest = self.animals.len() - 1;
        &mut self.animals[newest]
    }

    /// Removes the animals whose index `is_dead`, in one pass. The caller files the rest again.
    pub(super) fn bury(&mut self, is_dead: impl Fn(usize) -> bool) {
        let mut indices = 0..;
        self.animals.retain(|animal| {
            let dead = indices.next().is_some_and(&is_dead);
            if dead {
                self.names.release(animal.species(), &animal.name);
                self.population[animal.species() as usize] -= 1;
            }
            !dead
        });
    }

    /// The part of a step that follows everyone's move.
    pub(super) fn live(&mut self, senses: &[Senses]) {
        self.events = Events::default();
        let mut dead = vec![false; self.animals.len()];
        self.feed_cats(senses, &mut dead);
        self.breed(senses, &dead);
        if self.events.eaten + self.events.starved > 0 {
            self.bury(|index| dead.get(index) == Some(&true));
        }
    }

    /// Each hunter in reach of its snake eats it, oldest first; the rest grow hungrier.
    fn feed_cats(&mut self, senses: &[Senses], dead: &mut [bool]) {
        for (index, senses) in senses.iter().enumerate() {
            let cat = &self.animals[index];
            if cat.species() != Species::Cat {
                continue;
            }
            let chased =
                senses.other.map(|(snake, _)| snake as usize).filter(|_| cat.behaviour == Behaviour::Hunt);
            let in_reach = |&snake: &usize| {
                (self.animals[snake].position - cat.position).length() <= self.settings.cat_reach
            };
            let caught = chased.filter(in_reach).filter(|&snake| !dead[snake]);
            let vitals = &mut self.animals[index].vitals;
            if let Some(snake) = caught {
                dead[snake] = true;
                self.events.eaten += 1;
                *vitals = Vitals {
                    hunger: 0,
                    meals: vitals.meals.saturating_add(1),
                    rest: self.settings.cat_rest,
                    ..*vitals
                };
            } else {
                (vitals.hunger, vitals.rest) =
                    (vitals.hunger.saturating_add(1), vitals.rest.saturating_sub(1));
                dead[index] = vitals.hunger >= self.settings.starve;
                self.events.starved += u32::from(dead[index]);
            }
        }
    }

    /// Everyone ages, and those who are ready and have room leave a young one where they stand.
    fn breed(&mut self, senses: &[Senses], dead: &[bool]) {
        let deaths = (self.events.eaten + self.events.starved) as usize;
        for (index, senses) in senses.iter().enumerate().filter(|&(index, _)| !dead[index]) {
            let has_room = self.animals.len() - deaths < MOST_ANIMALS as usize;
            let parent = &mut self.animals[index];
            let (species, position, vitals) = (parent.species(), parent.position, &mut parent.vitals);
            vitals.age = vitals.age.saturating_add(1);
            let (progress, needed, crowd, born) = match species {
                Species::Snake => {
                    vitals.since_breeding = vitals.since_breeding.saturating_add(1);
                    (
                        &mut vitals.since_breeding,
                        self.settings.snake_breed,
                        self.settings.snake_crowd,
                        &mut self.events.prey_born,
                    )
                }
                Species::Cat => {
                    (&mut vitals.meals, self.settings.cat_meals, 1, &mut self.events.predators_born)
                }
            };
            if *progress >= needed && has_room && senses.kin.is_some_and(|kin| kin < crowd) {
                *progress = 0;
                *born += 1;
                let body = Body::generate(species, &mut self.generator);
                self.admit(position, body, None).vitals.age = 0;
            }
        }
    }

    /// The cells to draw from: none listed means any, as when there are no hedges.
    fn open_cell_list(&self) -> Vec<CellId> {
        let all = if self.hedges.len() > 0 { self.grid().cell_count() } else { 0 };
        (0..all).map(CellId).filter(|&cell| !self.hedges.contains(cell)).collect()
    }

    /// A random place in one of the `open` cells, to a hundredth so that it prints exactly.
    fn draw_position(&self, open: &[CellId], generator: &mut Generator) -> Position {
        let grid = self.grid();
        let cell = match open {
            [] => CellId(generator.below(grid.cell_count())),
            _ => open[generator.index(open.len())],
        };
        let [dx, dy, dz] = [grid.cell_size(), grid.cell_size(), HIGHEST]
            .map(|most| f64::from(generator.below(most as u32 * 100)));
        let corner = grid.corner_of(cell);
        let hundredths =
            Position { x: corner.x * 100.0, y: corner.y * 100.0, z: 0.0 } + Offset { dx, dy, dz };
        Position { x: hundredths.x / 100.0, y: hundredths.y / 100.0, z: hundredths.z / 100.0 }
    }
}
