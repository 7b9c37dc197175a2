//! Putting plants and animals into the world, and taking them out, other than by the rules of a step.

use crate::animal::Animal;
use crate::chance::pick;
use crate::flora::{BARE, ROCK, Roots, WAITING};
use crate::genes::Genome;
use crate::geometry::{Heading, Spot};
use crate::prepared::Prepared;
use crate::standing::{Origin, Standing};
use crate::terrain::Grounds;
use crate::{Figure, FoodWeb, Species, SpeciesId, Terrain, Trait};
use engine::Generator;
use std::hint::select_unpredictable;
use std::sync::Arc;

/// An animal's energy as at the start, from a number from 0 to 1.
pub(crate) fn starting_energy(species: &Species, unit: f64) -> f32 {
    let most = species.animal().map(|own| own.max_energy).filter(|&most| most > 0.0).unwrap_or(f64::MAX);
    (unit * species.start_energy()).min(most) as f32
}

/// The two copies of a gene as at the start, from numbers from 0 to 1.
pub(crate) fn starting_alleles(
    species: &Species,
    alleles: &[String],
    mut unit: impl FnMut() -> f64,
) -> [usize; 2] {
    let chances = species.makeup.allele_chances(alleles);
    let first = pick(&chances, unit());
    [first, if species.has_one_copy() { first } else { pick(&chances, unit()) }]
}

/// An animal made as at the start, at this step. A plant has none.
pub(crate) fn newcomer(species: &Species, at: Spot, step: u64, generator: &mut Generator) -> Option<Animal> {
    let (settings, makeup) = (species.animal()?, &species.makeup);
    let energy = starting_energy(species, generator.unit());
    let mut animal = Animal { energy, ..Animal::new(generator.bits(), at, Heading(generator.bits() as u16)) };
    for which in Trait::ALL {
        let heredity = which.heredity(settings);
        animal.set(which, heredity.usual + generator.real(-1.0..1.0) * heredity.variety);
    }
    if settings.start_age > 0 {
        animal.age = generator.whole(0..=settings.start_age);
    }
    for (group, states) in makeup.states.values().enumerate() {
        animal.stand(
            group,
            Standing::new(pick(&makeup.state_chances(states), generator.unit()), Origin::Start, step),
        );
    }
    let genes = makeup.genes.values().enumerate();
    animal.genes = genes.fold(Genome::default(), |genome, (gene, alleles)| {
        genome.with(gene, starting_alleles(species, alleles, || generator.unit()))
    });
    Some(animal)
}

impl FoodWeb {
    /// Fills a barren world as its settings say.
    pub(crate) fn populate(&mut self) {
        let settings = Arc::clone(&self.settings);
        let plants = settings.cast().filter_map(|(id, species)| Some((id, species.plant()?.cover.0)));
        let animals = || settings.cast().filter_map(|(id, species)| Some((id, species.animal()?.count)));
        self.sow(&plants.collect::<Vec<_>>());
        // Rules that go by counts must hold as they will once the animals are there.
        animals().for_each(|(id, count)| *self.figure_mut(id, Figure::Count) = count);
        if self.climate() != self.prepared.climate {
            self.prepare(self.climate());
        }
        self.share_bare_cells(0..self.cells.len());
        for (id, count) in animals() {
            *self.figure_mut(id, Figure::Count) = 0;
            self.scatter(id, count);
            *self.figure_mut(id, Figure::Added) = 0;
        }
        self.take_stock();
    }

    /// The grounds that a species keeps to.
    pub(crate) fn grounds_of(&self, id: SpeciesId) -> Grounds {
        self.prepared.plant(id).map_or_else(|| self.prepared.animal(id).grounds, |plant| plant.grounds)
    }

    /// Gives each open cell to at most one of those of these plants that grow there. Their covers are in percent.
    pub(crate) fn sow(&mut self, covers: &[(SpeciesId, f64)]) {
        let grounds = Vec::from_iter(covers.iter().map(|&(plant, _)| self.grounds_of(plant)));
        // A copy of the generator can stay in registers. `here` is for the ground of the last cell.
        let (mut generator, mut last, mut here) = (self.generator.clone(), Terrain::ROCK, Vec::new());
        for (number, cell) in
            self.cells.iter_mut().enumerate().filter(|(_, cell)| **cell != ROCK && !covers.is_empty())
        {
            let (mut draw, terrain) = (generator.unit() * 100.0, self.land.terrain(number));
            if std::mem::replace(&mut last, terrain) != terrain {
                here.clear();
                here.extend(
                    covers.iter().zip(&grounds).filter(|(_, own)| own.has(terrain)).map(|(own, _)| *own),
                );
            }
            // Each plant that the draw reaches takes the cell from the last, which needs no branch.
            let mut code = *cell;
            for &(plant, cover) in &here {
                code = select_unpredictable(draw >= 0.0, plant.0, code);
                draw -= cover;
            }
            *cell = select_unpredictable(draw >= 0.0, *cell, code);
        }
        self.generator = generator;
        self.recount_plants();
    }

    /// Shares those of these cells, given in order, that are bare with nothing due among the plants that regrow there.
    pub(crate) fn share_bare_cells(&mut self, cells: impl Iterator<Item = usize>) {
        let plants: Vec<SpeciesId> = self.prepared.regrowing.iter().collect();
        let (size, mut cells) = (self.land.band_cells(), cells.filter(|_| !plants.is_empty()).peekable());
        // The ground of the last cell, and the place and the time of each plant that regrows on it.
        let mut last = (Terrain::ROCK, Vec::new());
        let (mut bare, mut fresh) = (Vec::new(), vec![Vec::new(); plants.len()]);
        while let Some(band) = cells.peek().map(|cell| cell / size) {
            // They are listed first, with no branch, since half of a new world's cells are bare at random.
            let (first, mut count) = (band * size, 0);
            bare.resize(size.min(self.cells.len()) + 1, 0);
            while let Some(cell) = cells.next_if(|&cell| cell < first + size) {
                bare[count] = (cell - first) as u32;
                count += usize::from(self.cells[cell] == BARE);
            }
            let mut generator = self.generator.clone();
            for &cell in &bare[..count] {
                let terrain = self.land.terrain(first + cell as usize);
                if terrain != last.0 {
                    let times = plants.iter().map(|&plant| self.prepared.regrow(plant, terrain)).enumerate();
                    last = (terrain, times.filter(|&(_, regrow)| regrow > 0).collect());
                }
                if !last.1.is_empty() {
                    let (which, regrow) = last.1[generator.index(last.1.len())];
                    fresh[which].push((self.steps + u64::from(generator.whole(1..=regrow)), cell));
                    self.cells[first + cell as usize] = WAITING;
                }
            }
            self.generator = generator;
            for (plant, fresh) in plants.iter().zip(&mut fresh).filter(|(_, fresh)| !fresh.is_empty()) {
                let roots = &mut self.bands[band].roots[plant.index()];
                fresh.splice(..0, roots.iter());
                *roots = Roots::of(fresh);
                fresh.clear();
            }
        }
    }

    /// Makes the cells that wait for a plant count from when they were eaten to its present time of regrowth, where
    /// that is not as it was `before`. Bare cells get their share of it where it did not regrow.
    pub(crate) fn reschedule(&mut self, plant: SpeciesId, before: &Prepared) {
        let (now, size) = (Arc::clone(&self.prepared), self.land.band_cells());
        let times = |terrain| [before, &now].map(|prepared| u64::from(prepared.regrow(plant, terrain)));
        let grounds = Vec::from_iter(self.settings.open_grounds().map(|(terrain, _)| terrain));
        if grounds.iter().all(|&terrain| times(terrain)[0] == times(terrain)[1]) {
            return;
        }
        for (number, (band, cells)) in self.bands.iter_mut().zip(self.cells.chunks_mut(size)).enumerate() {
            let moved =
                |(due, cell): (u64, u32)| match times(self.land.terrain(number * size + cell as usize)) {
                    [_, 0] => {
                        cells[cell as usize] = BARE;
                        None
                    }
                    [old, new] => Some(((due + new).saturating_sub(old).max(self.steps + 1), cell)),
                };
            band.roots[plant.index()] =
                Roots::of(&mut Vec::from_iter(band.roots[plant.index()].iter().filter_map(moved)));
        }
        let opened = Grounds::from_iter(
            grounds.into_iter().filter(|&terrain| matches!(times(terrain), [0, new] if new > 0)),
        );
        let land = self.land.clone();
        self.share_bare_cells(
            (0..if opened.0 == 0 { 0 } else { land.cells() }).filter(|&cell| opened.has(land.terrain(cell))),
        );
    }

    /// Takes the plant from a cell as if it had been eaten. The caller recounts.
    pub(crate) fn mow(&mut self, cell: usize) {
        let (plant, size) = (SpeciesId(self.cells[cell]), self.land.band_cells());
        if plant.0 >= BARE {
            return;
        }
        let regrow = self.prepared.regrow(plant, self.land.terrain(cell));
        self.cells[cell] = if regrow > 0 { WAITING } else { BARE };
        if regrow > 0 {
            self.bands[cell / size].roots[plant.index()]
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

    /// Adds animals made as at the start, unless none of their grounds is there. There must be room.
    pub(crate) fn scatter(&mut self, id: SpeciesId, count: u32) {
        let grounds = self.grounds_of(id);
        for _ in 0..if self.land.cells_among(grounds) > 0 { count } else { 0 } {
            let cell = self.land.any_cell(grounds, &mut self.generator);
            self.release(id, cell, |_, _| ());
        }
    }

    /// Adds one animal anywhere in this cell, made as at the start and then adjusted.
    pub(crate) fn release(
        &mut self,
        id: SpeciesId,
        cell: usize,
        adjust: impl FnOnce(&mut Animal, &mut Generator),
    ) {
        let (species, at) =
            (&self.prepared.animal(id).species, self.land.any_spot(cell, &mut self.generator));
        let Some(mut animal) = newcomer(species, at, self.steps, &mut self.generator) else { return };
        adjust(&mut animal, &mut self.generator);
        self.settle(id, animal);
        self.record(id, Figure::Added, 1);
    }

    /// Puts an animal into the band that its place is in.
    pub(crate) fn settle(&mut self, id: SpeciesId, animal: Animal) {
        self.bands[self.land.band_of(animal.at())].herds[id.index()].push(animal);
    }

    /// Takes some animals of a species out of their bands, and leaves it to the caller to keep the count true.
    pub(crate) fn lift_where(
        &mut self,
        id: SpeciesId,
        is_wanted: impl Fn(&Animal) -> bool,
        mut take: impl FnMut(Animal),
    ) {
        for herd in self.bands.iter_mut().map(|band| &mut band.herds[id.index()]) {
            for place in (0..herd.len()).rev() {
                if is_wanted(&herd.get(place)) {
                    take(herd.take(place));
                }
            }
            herd.fit(0);
        }
    }

    /// Takes out the animals of a species that the user has doomed.
    pub(crate) fn remove_where(&mut self, id: SpeciesId, is_doomed: impl Fn(&Animal) -> bool) {
        let mut removed = 0;
        self.lift_where(id, is_doomed, |_| removed += 1);
        self.record(id, Figure::Removed, removed);
    }

    /// Puts lifted animals down at random, each on its own grounds, of which there must be some.
    pub(crate) fn carry_off(&mut self, mut animals: Vec<(SpeciesId, Animal, Grounds)>) {
        animals.sort_unstable_by_key(|(_, animal, _)| animal.id());
        for (id, mut animal, grounds) in animals {
            let cell = self.land.any_cell(grounds, &mut self.generator);
            animal.move_to(self.land.any_spot(cell, &mut self.generator), 0);
            self.settle(id, animal);
        }
    }
}
