//! Bringing a running world into line with a change to its web.

use super::WebCommand;
use crate::animal::Animal;
use crate::chance::{Dice, Key, pick};
use crate::flora::BARE;
use crate::genes::Genome;
use crate::populate::starting_alleles;
use crate::prepared::Prepared;
use crate::standing::{Origin, Standing};
use crate::{AnimalSettings, FoodWeb, Life, Species, SpeciesId, Terrain, Trait, WebSettings};
use engine::Refusal;
use engine::settings::Settings;
use std::sync::Arc;

impl FoodWeb {
    /// Carries out a command that changes the web.
    pub(super) fn change_web(&mut self, command: &WebCommand) -> Result<(), Refusal> {
        let old = Arc::clone(&self.settings);
        match command {
            WebCommand::Tune { key, .. } => old.check_live(key)?,
            WebCommand::Set { settings } => settings.iter().try_for_each(|(key, _)| old.check_live(key))?,
            _ => {}
        }
        let Some(web) = old.edited(command).transpose()? else { return Ok(()) };
        web.check()?;
        for (id, species, animal) in
            web.cast().filter_map(|(id, species)| Some((id, species, species.animal()?)))
        {
            let grounds = web.grounds_named(species.lives_on());
            let Some(before) = old.species(id) else {
                self.check_room(animal.count, grounds)?;
                continue;
            };
            if self.count(id) > 0
                && grounds != old.grounds_named(before.lives_on())
                && self.land.cells_among(grounds) == 0
            {
                return Err(Refusal::new(format!(
                    "The {} would have nowhere to stand: paint their ground first.",
                    species.name
                )));
            }
        }
        match command {
            // Every state and allele keeps its place.
            WebCommand::Rename { .. } => self.adopt(web),
            _ => self.change_to(web),
        }
        Ok(())
    }

    /// Puts checked settings in force, and brings what lives in the world into line.
    pub(crate) fn change_to(&mut self, web: WebSettings) {
        let (old, before) = (Arc::clone(&self.settings), Arc::clone(&self.prepared));
        for (lost, _) in old.own_grounds().filter(|(lost, _)| web.own_grounds().all(|(own, _)| own != *lost))
        {
            let cells: Vec<usize> =
                (0..self.cells.len()).filter(|&cell| self.land.terrain(cell) == lost).collect();
            self.land.set_terrain(&cells, Terrain::GROUND);
            self.strip(cells.into_iter().filter(|&cell| self.cells[cell] >= BARE).collect());
        }
        // Their fields are laid out afresh, so they wait outside meanwhile.
        let mut remade = Vec::new();
        for (id, _) in old.cast().filter(|&(id, own)| !web[id].removed && !is_built_alike(own, &web[id])) {
            self.lift_where(id, |_| true, |animal| remade.push((id, animal)));
        }
        self.adopt(web);
        let web = Arc::clone(&self.settings);
        if !remade.is_empty() {
            let key = Key::new(&mut self.generator);
            for (id, animal) in remade {
                self.settle(id, rebuilt(animal, [&old[id], &web[id]], self.steps, key.dice(animal.id())));
            }
        }
        for ((id, was), now) in old.ever().zip(&web.species).filter(|((_, was), _)| !was.removed) {
            match (&was.life, &now.life) {
                (life, _) if now.removed => self.take_out(id, life, &before),
                (Life::Animal(was), Life::Animal(now)) if was != now => self.refit(id, was, now),
                (Life::Plant(_), _) => self.reschedule(id, &before),
                _ => {}
            }
            if !now.removed && old.grounds_named(was.lives_on()) != web.grounds_named(now.lives_on()) {
                self.keep_to_its_grounds(id);
            }
        }
        web.ever().skip(old.species.len()).for_each(|(id, species)| self.bring_in(id, &species.life));
    }

    /// Makes the living animals of a species follow its new settings.
    fn refit(&mut self, id: SpeciesId, before: &AnimalSettings, now: &AnimalSettings) {
        let shifts = Trait::ALL.map(|which| {
            let [before, now] = [before, now].map(|own| f64::from(which.held(which.heredity(own).usual)));
            (which, (now - before) / 1e6)
        });
        // A rule may allow more than the species does, so only a change cuts anything short.
        let (most_busy, most_energy) = (
            if now.rest == before.rest { u32::MAX } else { now.rest + 1 },
            if now.max_energy == before.max_energy || now.max_energy == 0.0 {
                f32::MAX
            } else {
                now.max_energy as f32
            },
        );
        let refit = |mut animal: Animal| {
            for &(which, shift) in shifts.iter().filter(|(_, shift)| *shift != 0.0) {
                animal.set(which, animal.get(which) + shift);
            }
            Animal { busy: animal.busy.min(most_busy), energy: animal.energy.min(most_energy), ..animal }
        };
        if shifts.iter().any(|(_, shift)| *shift != 0.0) || (most_busy, most_energy) != (u32::MAX, f32::MAX) {
            for herd in self.bands.iter_mut().map(|band| &mut band.herds[id.index()]) {
                (0..herd.len()).for_each(|place| herd.set(place, refit(herd.get(place))));
            }
        }
    }

    /// Takes a plant off the grounds that are no longer its own, or carries an animal to those that are.
    fn keep_to_its_grounds(&mut self, id: SpeciesId) {
        let (grounds, land) = (self.settings.grounds_named(self.settings[id].lives_on()), self.land.clone());
        if self.settings[id].is_plant() {
            self.strip(
                (0..land.cells())
                    .filter(|&cell| self.cells[cell] == id.0 && !grounds.has(land.terrain(cell)))
                    .collect(),
            );
        } else if land.cells_among(grounds) > 0 {
            let mut strays = Vec::new();
            self.lift_where(
                id,
                |animal| !grounds.has(land.terrain(land.cell_of(animal.at()))),
                |animal| strays.push((id, animal, grounds)),
            );
            self.carry_off(strays);
        }
    }

    /// Brings a new species in as it would have started.
    fn bring_in(&mut self, id: SpeciesId, life: &Life) {
        match life {
            Life::Animal(animal) => self.scatter(id, animal.count),
            Life::Plant(plant) => {
                self.sow(&[(id, plant.cover.0)]);
                if plant.regrow > 0 {
                    self.share_bare_cells(0..self.cells.len());
                }
            }
        }
    }

    fn take_out(&mut self, id: SpeciesId, life: &Life, before: &Prepared) {
        let Life::Plant(_) = life else { return self.remove_where(id, |_| true) };
        self.cells.iter_mut().filter(|cell| **cell == id.0).for_each(|cell| *cell = BARE);
        self.reschedule(id, before);
        // Its ground goes to the plants that regrow, as it would in a world that never had it.
        self.share_bare_cells(0..self.cells.len());
        self.recount_plants();
    }
}

/// Whether an animal of one could be an animal of the other as it is.
fn is_built_alike(a: &Species, b: &Species) -> bool {
    (&a.makeup.states, &a.makeup.genes) == (&b.makeup.states, &b.makeup.genes)
        && (a.has_one_copy() == b.has_one_copy() || a.makeup.genes.is_empty())
}

/// An animal of a species whose states or genes have changed. It keeps those that are still there. A new group or
/// gene, or an allele in place of one that is gone, is drawn as at the start.
fn rebuilt(old: Animal, [before, now]: [&Species; 2], step: u64, mut dice: Dice) -> Animal {
    let mut animal = Animal { genes: Genome::default(), ..old };
    for (group, (name, states)) in now.makeup.states.iter().enumerate() {
        let was = before.makeup.states.iter().enumerate().find(|(_, (own, _))| *own == name);
        animal.stand(
            group,
            match was.map(|(group, (_, own))| (old.standing(group), &own[old.standing(group).state()])) {
                Some((standing, state)) => match states.iter().position(|own| own == state) {
                    Some(place) => standing.renumbered(place),
                    None => Standing::new(0, Origin::Command, step),
                },
                None => {
                    Standing::new(pick(&now.makeup.state_chances(states), dice.unit()), Origin::Start, step)
                }
            },
        );
    }
    for (gene, (name, alleles)) in now.makeup.genes.iter().enumerate() {
        let (was, drawn) = (
            before.makeup.genes.iter().enumerate().find(|(_, (own, _))| *own == name),
            starting_alleles(now, alleles, || dice.unit()),
        );
        let kept = |copy: usize| {
            was.and_then(|(gene, (_, own))| {
                alleles.iter().position(|allele| *allele == own[old.genes.alleles(gene)[copy]])
            })
        };
        let copies = [0, 1].map(|copy| kept(copy).unwrap_or(drawn[copy]));
        animal.genes =
            animal.genes.with(gene, if now.has_one_copy() { [copies[dice.below(2)]; 2] } else { copies });
    }
    animal
}
