//! Adding, culling, changing and moving by hand.

use super::Selection;
use crate::animal::Animal;
use crate::chance::{Key, cut_off, pick};
use crate::flora::{BARE, WAITING};
use crate::geometry::Spot;
use crate::rules::Check;
use crate::standing::{Origin, Standing};
use crate::terrain::Grounds;
use crate::{AnimalId, Clause, Figure, FoodWeb, Outcome, Species, SpeciesId, Subject, Terrain, Test};
use engine::cull::Share;
use engine::settings::{Amount, Kind, Value};
use engine::words::{counted, grouped, quoted};
use engine::{Generator, Refusal};

impl FoodWeb {
    pub(super) fn check_room(&self, animals: u32, grounds: Grounds) -> Result<(), Refusal> {
        if animals > self.room() {
            let (more, limit) = (counted(self.room(), "more animal"), grouped(self.limit));
            return Err(Refusal::new(format!("There is room for only {more}: a world holds {limit}.")));
        }
        if animals > 0 && self.land.open_cells() == 0 {
            return Err(Refusal::new("Every cell is rock, so an animal has nowhere to stand."));
        }
        if animals > 0 && self.land.cells_among(grounds) == 0 {
            return Err(Refusal::new(
                "No cell is of a ground that they could be on, so they have nowhere to stand.",
            ));
        }
        Ok(())
    }

    /// Adds so many, all of whom are `such` as these conditions say.
    pub(super) fn add(&mut self, id: SpeciesId, count: u32, such: &[String]) -> Result<(), Refusal> {
        let (clauses, mut grounds) = (self.settings.clauses(id, such, &[])?, self.grounds_of(id));
        for clause in &clauses {
            match (clause.subject, clause.test) {
                (Subject::Ground, Test::Among(bits)) => grounds.0 &= bits,
                (Subject::Group(_) | Subject::Gene(_) | Subject::Sex, _) => {}
                _ => {
                    return Err(Refusal::new(format!(
                        "Those who are added can be given a state, a sex, a genotype or a ground, not {}.",
                        quoted(&clause.to_string())
                    )));
                }
            }
        }
        if !self.settings[id].is_plant() {
            self.check_room(count, grounds)?;
            for clause in &clauses {
                if let Subject::Group(group) = clause.subject {
                    self.keep_marks(id, group);
                }
            }
            let (species, step) = (self.prepared.animal(id).species.clone(), self.steps);
            for _ in 0..count {
                let cell = self.land.any_cell(grounds, &mut self.generator);
                self.release(id, cell, |animal, generator| {
                    conform(animal, &species, &clauses, step, generator)
                });
            }
            return Ok(());
        }
        let is_free = |world: &Self, cell: usize| {
            matches!(world.cells[cell], BARE | WAITING) && grounds.has(world.land.terrain(cell))
        };
        let bare = (0..self.cells.len()).filter(|&cell| is_free(self, cell)).count() as u32;
        if count > bare {
            let (name, bare) = (&self.settings[id].name, counted(bare, "bare cell"));
            return Err(Refusal::new(format!("{} {name} will not fit on {bare}.", grouped(count))));
        }
        self.change_cells(count, bare, is_free, |world, cell| world.cells[cell] = id.0);
        Ok(())
    }

    /// Removes a share of those of a species that are selected, each equally likely to go.
    pub(super) fn remove_share(
        &mut self,
        id: SpeciesId,
        share: Share,
        only: &Selection,
    ) -> Result<(), Refusal> {
        let Some(checks) = self.checks_of(id, only)? else { return share.checked().map(drop) };
        let selected = self.count_passing(id, &checks, &mut Default::default());
        let doomed = self.remainders[id.index()].take(share, selected, self.settings.land.rounding)?;
        self.remove_some(id, &checks, [doomed, selected]);
        Ok(())
    }

    pub(super) fn thin(&mut self, id: SpeciesId, left: u32) -> Result<(), Refusal> {
        self.remove_some(id, &[], [self.count(id).saturating_sub(left), self.count(id)]);
        Ok(())
    }

    /// Removes so many of the number who pass these checks.
    fn remove_some(&mut self, id: SpeciesId, checks: &[Check], [doomed, selected]: [u32; 2]) {
        if self.settings[id].is_plant() {
            let suits = |world: &Self, cell| {
                world.cells[cell] == id.0 && world.surroundings().plant_passes(checks, cell)
            };
            self.change_cells(doomed, selected, suits, Self::mow);
        } else {
            let is_chosen = self.choose(id, checks, doomed);
            self.remove_where(id, is_chosen);
        }
    }

    /// Tells so many of the animals that pass these checks from all the others, at random.
    fn choose<'a>(
        &mut self,
        id: SpeciesId,
        checks: &'a [Check],
        count: u32,
    ) -> impl Fn(&Animal) -> bool + use<'a> {
        let (key, land, level, step) =
            (Key::new(&mut self.generator), self.land.clone(), self.level, self.steps);
        let passes = move |animal: &Animal| {
            crate::rules::Surroundings { level, land: &land, step, sown: &[] }.animal_passes(checks, animal)
        };
        let last = cut_off(self.herds(id).filter(&passes).map(|animal| animal.draw(key)), count as usize);
        move |animal| Some(animal.draw(key)) <= last && passes(animal)
    }

    /// Changes a share of those selected that are not yet what they are to be, or so many of them as there are.
    pub(super) fn make(
        &mut self,
        id: SpeciesId,
        amount: Amount,
        into: &str,
        only: &Selection,
    ) -> Result<(), Refusal> {
        Kind::Amount(u32::MAX).check("The amount", &Value::Amount(amount))?;
        let (outcome, checks) = (self.settings.outcome(id, into)?, self.checks_of(id, only)?);
        let own = match outcome {
            Outcome::State { group, state } => Check::of(Subject::Group(group), Test::Among(!(1 << state))),
            Outcome::Plant(plant) => {
                Some(Check::Ground(if plant == id { Grounds(0) } else { self.grounds_of(plant) }))
            }
            _ => return Err(Refusal::new("To take some away, use cull.")),
        };
        let Some(checks) = checks.map(|checks| [checks, own.into_iter().collect()].concat()) else {
            return Ok(());
        };
        let selected = self.count_passing(id, &checks, &mut Default::default());
        let count = match amount {
            Amount::Count(count) => count,
            // A part of one counts with that chance, so that small shares add up.
            Amount::Percent(share) => (f64::from(selected) * share / 100.0 + self.generator.unit()) as u32,
        };
        if let Outcome::State { group, state } = outcome {
            self.keep_marks(id, group);
            let (is_chosen, standing) =
                (self.choose(id, &checks, count), Standing::new(state, Origin::Command, self.steps));
            for herd in self.bands.iter_mut().map(|band| &mut band.herds[id.index()]) {
                for place in 0..herd.len() {
                    if is_chosen(&herd.get(place)) {
                        herd.set_word(place, Standing::FIELDS[group], standing.0);
                    }
                }
            }
        } else if let Outcome::Plant(plant) = outcome {
            let suits = |world: &Self, cell| {
                world.cells[cell] == id.0 && world.surroundings().plant_passes(&checks, cell)
            };
            self.change_cells(count.min(selected), selected, suits, |world, cell| {
                world.cells[cell] = plant.0
            });
        }
        Ok(())
    }

    /// Changes `wanted` cells at random, of the `unseen` that suit.
    fn change_cells(
        &mut self,
        mut wanted: u32,
        mut unseen: u32,
        suits: impl Fn(&Self, usize) -> bool,
        change: impl Fn(&mut Self, usize),
    ) {
        for cell in 0..self.cells.len() {
            if wanted > 0 && suits(self, cell) {
                if self.generator.below(unseen) < wanted {
                    change(self, cell);
                    wanted -= 1;
                }
                unseen -= 1;
            }
        }
        self.recount_plants();
    }

    pub(super) fn carry(&mut self, id: AnimalId, to: [u32; 2]) -> Result<(), Refusal> {
        let terrain = self.land.terrain(self.cell_at(to)?);
        let found = self.locate(id, 0..self.bands.len());
        let grounds = found.map(|(band, species, place)| {
            self.prepared.animal(species).at(&self.bands[band].herds[species.index()], place).grounds
        });
        if !grounds.unwrap_or(Grounds::ALL).has(terrain) {
            let why = if terrain == Terrain::ROCK { "" } else { ", where this animal cannot be" };
            return Err(Refusal::new(format!(
                "Cell {},{} is {}{why}.",
                to[0],
                to[1],
                self.settings.name_of(terrain)
            )));
        }
        let (species, mut animal) = self.lift(id)?;
        animal.move_to(Spot::centre_of(to[0] as i32, to[1] as i32), 0);
        self.settle(species, animal);
        Ok(())
    }

    pub(super) fn remove_one(&mut self, id: AnimalId) -> Result<(), Refusal> {
        self.lift(id).map(|(species, _)| self.record(species, Figure::Removed, 1))
    }

    /// Takes an animal out of its band, and leaves it to the caller to keep the count true.
    fn lift(&mut self, id: AnimalId) -> Result<(SpeciesId, Animal), Refusal> {
        let found = self.locate(id, 0..self.bands.len());
        let (band, species, place) =
            found.ok_or_else(|| Refusal::new(format!("Animal {id} is not alive.")))?;
        Ok((species, self.bands[band].herds[species.index()].take(place)))
    }
}

/// Makes a newcomer such as these clauses say. What they leave open is as likely as it is at the start.
fn conform(animal: &mut Animal, species: &Species, clauses: &[Clause], step: u64, generator: &mut Generator) {
    for clause in clauses {
        let passes = |number: usize| {
            clauses.iter().all(|own| own.subject != clause.subject || own.test.passes(number as f64))
        };
        let first = (0..16).find(|&number| passes(number)).unwrap_or(0);
        match clause.subject {
            Subject::Group(group) => animal.stand(group, Standing::new(first, Origin::Start, step)),
            Subject::Sex => animal.id_high = animal.id_high & !1 | first as u32,
            Subject::Gene(gene) => {
                let alleles = species
                    .makeup
                    .genes
                    .values()
                    .nth(gene)
                    .map(|alleles| species.makeup.allele_chances(alleles))
                    .unwrap_or_default();
                // An allele that nobody starts with can still be asked for.
                let chance = |place: usize| alleles.get(place).map_or(0.0, |own| own.max(1e-12));
                let chances: Vec<f64> = (0..16)
                    .map(|number| if passes(number) { chance(number % 4) * chance(number / 4) } else { 0.0 })
                    .collect();
                let number = pick(&chances, generator.unit());
                animal.genes = animal.genes.with(gene, [number % 4, number / 4]);
            }
            _ => {}
        }
    }
}
