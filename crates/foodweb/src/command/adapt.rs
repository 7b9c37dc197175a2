//! Bringing a running world into line with a change to its web.

use super::WebCommand;
use crate::animal::Animal;
use crate::flora::{BARE, Roots};
use crate::{AnimalSettings, FoodWeb, Life, SpeciesId, Trait};
use engine::Refusal;
use engine::settings::{Applies, Settings};
use std::sync::Arc;

impl FoodWeb {
    /// Carries out a command that changes the web, and brings what lives in it into line.
    pub(super) fn change_web(&mut self, command: &WebCommand) -> Result<(), Refusal> {
        let old = Arc::clone(&self.settings);
        if let WebCommand::Tune { key, .. } = command
            && old.setting(key)?.applies == Applies::NewWorld
        {
            return Err(Refusal::about(key, format!("{key} can only be set for a new world.")));
        }
        let Some(web) = old.edited(command).transpose()? else { return Ok(()) };
        web.check()?;
        let new = web.ever().nth(old.species.len()).map(|(id, species)| (id, species.life.clone()));
        if let Some((_, Life::Animal(animal))) = &new {
            self.check_room(animal.count)?;
        }
        self.adopt(web);
        for ((id, before), now) in old.ever().zip(&Arc::clone(&self.settings).species) {
            match (&before.life, &now.life) {
                (life, _) if now.removed && !before.removed => self.take_out(id, life),
                (Life::Plant(before), Life::Plant(now)) if before.regrow != now.regrow => {
                    self.reschedule(id, before.regrow, now.regrow);
                }
                (Life::Animal(before), Life::Animal(now)) if before != now => self.refit(id, before, now),
                _ => {}
            }
        }
        new.into_iter().for_each(|(id, life)| self.bring_in(id, &life));
        Ok(())
    }

    /// Makes the living animals of a species follow its new settings.
    fn refit(&mut self, id: SpeciesId, before: &AnimalSettings, now: &AnimalSettings) {
        let shifts = Trait::ALL.map(|which| {
            let [before, now] = [before, now].map(|own| f64::from(which.held(which.heredity(own).usual)));
            (which, (now - before) / 1e6)
        });
        let refit = |mut animal: Animal| {
            for &(which, shift) in shifts.iter().filter(|(_, shift)| *shift != 0.0) {
                animal.set(which, animal.get(which) + shift);
            }
            animal.busy = animal.busy.min(now.rest + 1);
            if now.max_energy > 0.0 {
                animal.energy = animal.energy.min(now.max_energy as f32);
            }
            animal
        };
        for herd in self.bands.iter_mut().map(|band| &mut band.herds[id.index()]) {
            (0..herd.len()).for_each(|place| herd.set(place, refit(herd.get(place))));
        }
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

    fn take_out(&mut self, id: SpeciesId, life: &Life) {
        let Life::Plant(plant) = life else { return self.remove_where(id, |_| true) };
        self.cells.iter_mut().filter(|cell| **cell == id.0).for_each(|cell| *cell = BARE);
        self.reschedule(id, plant.regrow, 0);
        // Its ground goes to the plants that regrow, as it would in a world that never had it.
        self.share_bare_cells(0..self.cells.len());
        self.recount_plants();
    }
}
