//! How animals enter the meadow, and leave it.

use super::animal::Vitals;
use super::behaviour::{HIGHEST, Heading};
use super::cells::Occupant;
use super::{
    Animal, AnimalId, Behaviour, Body, CellId, Details, MOST_ANIMALS, Meadow, Offset, Position, Reply,
    Species,
};
use engine::words::{counted, grouped};
use engine::{Generator, Habitat, Refusal};

/// Animals that are not born here arrive at least this old, and so full-grown.
const GROWN_UP: u32 = 200;

impl Meadow {
    /// Scatters the first cats and snakes, each somewhere along its life.
    pub(super) fn populate(&mut self) {
        let (breed, starve, meals) =
            (self.settings.snake_breed, self.settings.starve, self.settings.cat_meals);
        for (species, count) in [(Species::Cat, self.settings.cats), (Species::Snake, self.settings.snakes)] {
            for _ in 0..count {
                let mut generator = self.generator.clone();
                let (position, body) =
                    (self.draw_position(&mut generator), Body::generate(species, &mut generator));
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

    /// Adds one animal for the user. What the details leave out is drawn.
    pub(super) fn add(&mut self, species: Species, details: &Details) -> Result<Reply, Refusal> {
        if self.is_full() {
            return Err(Refusal::new(format!(
                "The meadow is full: it holds at most {} animals.",
                grouped(MOST_ANIMALS)
            )));
        }
        let mut generator = self.generator.clone();
        let (position, body) = (self.draw_position(&mut generator), Body::generate(species, &mut generator));
        let (position, body) = details.over(position, body)?;
        self.generator = generator;
        let id = self.admit(position, body, details.name.as_deref()).id;
        let (index, grid) = (self.animals.len() - 1, self.grid());
        self.filing.edit(|cells| cells.insert(Occupant::of(index, &self.animals[index], grid)));
        Ok(Reply::Animal(id))
    }

    pub(super) fn scatter(&mut self, species: Species, count: u32) -> Result<(), Refusal> {
        let room = MOST_ANIMALS.saturating_sub(self.animals.len() as u32);
        let lack = match count {
            0 => return Err(Refusal::not_allowed("count", count, "1 or more")),
            _ if count > room => format!("the meadow can take {}", counted(room, "more animal")),
            _ if self.open_cells() == 0 => "every cell is a hedge".to_owned(),
            _ => return (0..count).try_for_each(|_| self.add(species, &Details::default()).map(drop)),
        };
        Err(Refusal::about(
            "count",
            format!("There is no room for {}: {lack}.", counted(count, species.word())),
        ))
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

    /// Removes the animals at these indices, which are in order. The caller files the rest again.
    pub(super) fn bury(&mut self, dead: &[usize]) {
        let Some(&first) = dead.first() else { return };
        let (mut indices, mut dead) = (first.., dead.iter().copied().peekable());
        for animal in self
            .animals
            .extract_if(first.., |_| indices.next().is_some_and(|index| dead.next_if_eq(&index).is_some()))
        {
            self.names.release(animal.species(), &animal.name);
            self.population[animal.species() as usize] -= 1;
        }
    }

    /// A random place in an open cell, or in any if none is open, to a hundredth so that it prints exactly.
    fn draw_position(&self, generator: &mut Generator) -> Position {
        let grid = self.grid();
        let cell = match self.open_cells() {
            0 => CellId(generator.below(grid.cell_count())),
            open => self.hedges.open_cell(generator.below(open)),
        };
        let [dx, dy, dz] = [grid.cell_size(), grid.cell_size(), HIGHEST]
            .map(|most| f64::from(generator.below(most as u32 * 100)));
        let corner = grid.corner_of(cell);
        let hundredths =
            Position { x: corner.x * 100.0, y: corner.y * 100.0, z: 0.0 } + Offset { dx, dy, dz };
        Position { x: hundredths.x / 100.0, y: hundredths.y / 100.0, z: hundredths.z / 100.0 }
    }
}
