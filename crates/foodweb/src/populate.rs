//! Putting plants and animals into the world, and taking them out, other than by the rules of a step.

use crate::animal::Animal;
use crate::flora::{BARE, ROCK, WAITING};
use crate::geometry::{CELL, Heading, Spot};
use crate::{Figure, FoodWeb, Species, SpeciesId, Trait};
use engine::Generator;
use std::sync::Arc;

/// An animal made as at the start, anywhere in a cell of a world of this `width`. A plant has none.
pub(crate) fn newcomer(
    species: &Species,
    cell: usize,
    width: usize,
    generator: &mut Generator,
) -> Option<Animal> {
    let settings = species.animal()?;
    let [x, y] =
        [cell % width, cell / width].map(|whole| whole as i32 * CELL + generator.below(CELL as u32) as i32);
    let energy = generator.unit() * species.start_energy();
    let mut animal = Animal::new(generator.bits(), Spot { x, y }, Heading(generator.bits() as u16));
    animal.energy = if settings.max_energy > 0.0 { energy.min(settings.max_energy) } else { energy } as f32;
    for which in Trait::ALL {
        let heredity = which.heredity(settings);
        animal.set(which, heredity.usual + generator.real(-1.0..1.0) * heredity.variety);
    }
    if settings.start_age > 0 {
        animal.age = generator.whole(0..=settings.start_age);
    }
    Some(animal)
}

impl FoodWeb {
    /// Fills a barren world as its settings say.
    pub(crate) fn populate(&mut self) {
        let settings = Arc::clone(&self.settings);
        let plants = settings.cast().filter_map(|(id, species)| Some((id, species.plant()?.cover.0)));
        self.sow(&plants.collect::<Vec<_>>());
        self.share_bare_cells(0..self.cells.len());
        for (id, animal) in settings.cast().filter_map(|(id, species)| Some((id, species.animal()?))) {
            self.scatter(id, animal.count);
            *self.figure_mut(id, Figure::Added) = 0;
        }
        self.take_means();
    }

    /// Gives each open cell to at most one of these plants, whose covers are in percent.
    pub(crate) fn sow(&mut self, covers: &[(SpeciesId, f64)]) {
        for cell in self.cells.iter_mut().filter(|cell| **cell != ROCK && !covers.is_empty()) {
            let mut draw = self.generator.unit() * 100.0;
            let mut passed = covers.iter().skip_while(|(_, cover)| {
                draw -= cover;
                draw >= 0.0
            });
            *cell = passed.next().map_or(*cell, |(plant, _)| plant.0);
        }
        self.recount_plants();
    }

    /// Shares those of these cells, given in order, that are bare with nothing due among the plants that regrow.
    pub(crate) fn share_bare_cells(&mut self, cells: impl Iterator<Item = usize>) {
        let plants: Vec<SpeciesId> = self.prepared.regrowing.iter().collect();
        let (size, mut cells) = (self.land.band_cells(), cells.filter(|_| !plants.is_empty()).peekable());
        while let Some(band) = cells.peek().map(|cell| cell / size) {
            let mut fresh = vec![Vec::new(); plants.len()];
            while let Some(cell) = cells.next_if(|&cell| cell < (band + 1) * size) {
                if self.cells[cell] == BARE {
                    let which = self.generator.index(plants.len());
                    let wait = self.generator.whole(1..=self.prepared.regrow[plants[which].index()]);
                    fresh[which].push((self.steps + u64::from(wait), (cell - band * size) as u32));
                    self.cells[cell] = WAITING;
                }
            }
            for (plant, fresh) in plants.iter().zip(fresh).filter(|(_, fresh)| !fresh.is_empty()) {
                let roots = &mut self.bands[band].roots[plant.index()];
                *roots = roots.iter().chain(fresh).collect();
            }
        }
    }

    /// Takes the plant from a cell as if it had been eaten. The caller recounts.
    pub(crate) fn mow(&mut self, cell: usize) {
        let (plant, size) = (usize::from(self.cells[cell]), self.land.band_cells());
        if self.cells[cell] >= BARE {
            return;
        }
        let regrow = self.prepared.regrow[plant];
        self.cells[cell] = if regrow > 0 { WAITING } else { BARE };
        if regrow > 0 {
            self.bands[cell / size].roots[plant]
                .push(self.steps + u64::from(regrow), &[(cell % size) as u32]);
        }
    }

    /// Brings the plants' counts and roots into line with the cells.
    pub(crate) fn recount_plants(&mut self) {
        for (id, _) in Arc::clone(&self.settings).ever().filter(|(_, species)| species.is_plant()) {
            let in_part =
                |part: &[u8]| u32::from(part.iter().map(|&cell| u8::from(cell == id.0)).sum::<u8>());
            // In parts whose sums fit a byte, which the compiler can add by the vector.
            *self.figure_mut(id, Figure::Count) = self.cells.chunks(224).map(in_part).sum();
        }
        for (band, cells) in self.bands.iter_mut().zip(self.cells.chunks(self.land.band_cells())) {
            band.roots.iter_mut().for_each(|roots| roots.weed(cells));
        }
    }

    /// Adds animals made as at the start. There must be room, and an open cell.
    pub(crate) fn scatter(&mut self, id: SpeciesId, count: u32) {
        for _ in 0..count {
            let cell = self.land.any_open_cell(&mut self.generator);
            self.release(id, cell);
        }
    }

    /// Adds one animal made as at the start, anywhere in this cell.
    pub(crate) fn release(&mut self, id: SpeciesId, cell: usize) {
        let Some(animal) = newcomer(&self.settings[id], cell, self.land.width, &mut self.generator) else {
            return;
        };
        self.settle(id, animal);
        self.record(id, Figure::Added, 1);
    }

    /// Puts an animal into the band that its place is in.
    pub(crate) fn settle(&mut self, id: SpeciesId, animal: Animal) {
        self.bands[self.land.band_of(animal.at())].herds[id.index()].push(animal);
    }

    /// Takes out the animals of a species that the user has doomed.
    pub(crate) fn remove_where(&mut self, id: SpeciesId, is_doomed: impl Fn(&Animal) -> bool) {
        for band in 0..self.bands.len() {
            let herd = &mut self.bands[band].herds[id.index()];
            let before = herd.len();
            for place in (0..before).rev() {
                if is_doomed(&herd.get(place)) {
                    herd.remove(place);
                }
            }
            herd.fit(0);
            let removed = (before - herd.len()) as u32;
            self.record(id, Figure::Removed, removed);
        }
    }
}
