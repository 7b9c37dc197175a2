//! Changing the web itself while the world runs.

use crate::animal::Animal;
use crate::flora::{BARE, Roots};
use crate::{FoodWeb, Life, Species, SpeciesId, Trait, WebSettings};
use engine::Refusal;
use engine::settings::{Percent, Settings, Value};
use std::sync::Arc;

engine::choice! {
    /// What a new species starts as.
    pub enum Template {
        Plant = "plant",
        Grazer = "grazer",
        Hunter = "hunter",
    }
}

impl Template {
    /// Its settings in this web. Its count goes with the area, so that it is felt in a world of any size.
    fn species(self, name: &str, web: &WebSettings) -> Species {
        let mut species = Species::new(name, self == Self::Plant);
        let cells = web.land.width * web.land.height;
        match &mut species.life {
            Life::Plant(plant) => (plant.cover, plant.regrow) = (web.cover_left(10.0), 30),
            Life::Animal(animal) if self == Self::Grazer => animal.count = (cells / 52).max(2),
            Life::Animal(animal) => {
                (animal.count, animal.birth_chance) = ((cells / 130).max(2), Percent(5.0))
            }
        }
        species
    }

    fn eats(self, food: &Species) -> bool {
        self != Self::Plant && food.is_plant() == (self == Self::Grazer)
    }
}

impl WebSettings {
    /// As much of the wanted cover as the other plants leave.
    fn cover_left(&self, wanted: f64) -> Percent {
        Percent(wanted.min(100.0 - self.total_cover()).max(0.0))
    }

    /// A copy with one more species, and its ID.
    fn with(&self, species: Species) -> Result<(Self, SpeciesId), Refusal> {
        let mut web = self.clone();
        web.species.push(species);
        web.check_names()?;
        Ok((web, SpeciesId(self.species.len() as u8)))
    }
}

impl FoodWeb {
    pub(super) fn retune(&mut self, key: &str, value: &Value) -> Result<(), Refusal> {
        let old = Arc::clone(&self.settings);
        self.adopt(old.tuned(key, value)?);
        for ((id, before), now) in old.ever().zip(&Arc::clone(&self.settings).species) {
            match (&before.life, &now.life) {
                (Life::Plant(before), Life::Plant(now)) if before.regrow != now.regrow => {
                    self.reschedule(id, before.regrow, now.regrow);
                }
                (Life::Animal(before), Life::Animal(now)) if before != now => {
                    let shifts = Trait::ALL.map(|which| {
                        let [before, now] =
                            [before, now].map(|own| f64::from(which.held(which.heredity(own).usual)));
                        (which, (now - before) / 1e6)
                    });
                    let refit = |mut animal: Animal| {
                        for &(which, shift) in shifts.iter().filter(|(_, shift)| *shift != 0.0) {
                            animal.set(which, animal.get(which) + shift);
                        }
                        animal.busy = animal.busy.min(now.rest as u16 + 1);
                        if now.max_energy > 0.0 {
                            animal.energy = animal.energy.min(now.max_energy as f32);
                        }
                        animal
                    };
                    for herd in self.bands.iter_mut().map(|band| &mut band.herds[id.index()]) {
                        (0..herd.len()).for_each(|place| herd.set(place, refit(herd.get(place))));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Makes the cells that wait for a plant count from when they were eaten to its `new` time of regrowth.
    fn reschedule(&mut self, plant: SpeciesId, old: u32, new: u32) {
        for (band, cells) in self.bands.iter_mut().zip(self.cells.chunks_mut(self.land.band_cells())) {
            let roots = &mut band.roots[plant.index()];
            let moved = |due: u64| (due + u64::from(new)).saturating_sub(u64::from(old)).max(self.steps + 1);
            *roots = if new > 0 {
                roots.iter().map(|(due, cell)| (moved(due), cell)).collect()
            } else {
                roots.iter().for_each(|(_, cell)| cells[cell as usize] = BARE);
                Roots::default()
            };
        }
        if old == 0 {
            self.share_bare_cells(0..self.cells.len());
        }
    }

    pub(super) fn add_species(
        &mut self,
        name: &str,
        template: Template,
        own: &[(String, Value)],
    ) -> Result<(), Refusal> {
        let mut species = template.species(name, &self.settings);
        if !own.iter().any(|(key, _)| key.starts_with("eats")) {
            let food = self.settings.cast().find(|(_, food)| template.eats(food));
            species.links.extend(food.map(|(id, food)| (id, food.usual_meal())));
        }
        let (mut web, id) = self.settings.with(species)?;
        own.iter().try_for_each(|(key, value)| web.set(&format!("{name}.{key}"), value.clone()))?;
        self.introduce(web, id)
    }

    pub(super) fn copy_species(&mut self, original: SpeciesId, name: &str) -> Result<(), Refusal> {
        let mut copy = self.settings[original].clone();
        name.clone_into(&mut copy.name);
        // Twins in one colour could not be told apart.
        match &mut copy.life {
            Life::Plant(plant) => {
                (plant.cover, plant.colour) = (self.settings.cover_left(plant.cover.0), None)
            }
            Life::Animal(animal) => animal.colour = None,
        }
        let (mut web, id) = self.settings.with(copy)?;
        for species in &mut web.species {
            species.links.extend(species.links.get(&original).map(|&meal| (id, meal)));
        }
        self.introduce(web, id)
    }

    /// Adopts a web with a new species, and brings that in as it would have started.
    fn introduce(&mut self, web: WebSettings, id: SpeciesId) -> Result<(), Refusal> {
        web.check()?;
        let life = web[id].life.clone();
        web[id].animal().map_or(Ok(()), |animal| self.check_room(animal.count))?;
        self.adopt(web);
        match life {
            Life::Animal(animal) => self.scatter(id, animal.count),
            Life::Plant(plant) => {
                self.sow(&[(id, plant.cover.0)]);
                if plant.regrow > 0 {
                    self.share_bare_cells(0..self.cells.len());
                }
            }
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, id: SpeciesId, name: &str) -> Result<(), Refusal> {
        let mut web = WebSettings::clone(&self.settings);
        name.clone_into(&mut web.species[id.index()].name);
        web.check().map(|()| self.adopt(web))
    }

    pub(super) fn remove_species(&mut self, id: SpeciesId) -> Result<(), Refusal> {
        let mut web = WebSettings::clone(&self.settings);
        web.species.iter_mut().for_each(|species| species.links.retain(|&other, _| other != id));
        let species = &mut web.species[id.index()];
        species.removed = true;
        species.links.clear();
        let regrow = species.plant().map(|plant| plant.regrow);
        self.adopt(web);
        let Some(regrow) = regrow else {
            self.remove_where(id, |_| true);
            return Ok(());
        };
        self.cells.iter_mut().filter(|cell| **cell == id.0).for_each(|cell| *cell = BARE);
        self.reschedule(id, regrow, 0);
        // Its ground goes to the plants that regrow, as it would in a world that never had it.
        self.share_bare_cells(0..self.cells.len());
        self.recount_plants();
        Ok(())
    }

    pub(super) fn relink(
        &mut self,
        food: SpeciesId,
        eater: SpeciesId,
        is_wanted: bool,
    ) -> Result<(), Refusal> {
        let (species, name) = (&self.settings[eater], &self.settings[food].name);
        if species.links.contains_key(&food) == is_wanted {
            let how_many = if is_wanted { "already a" } else { "no" };
            return Err(Refusal::new(format!("There is {how_many} link from {name} to {}.", species.name)));
        }
        let kept = species.links.keys().copied().filter(|&other| other != food);
        let names = kept.chain(is_wanted.then_some(food)).map(|other| self.settings[other].name.clone());
        self.retune(&format!("{}.{}", species.name, species.verb()), &Value::Names(names.collect()))
    }
}
