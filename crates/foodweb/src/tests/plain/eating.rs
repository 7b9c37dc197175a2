//! An animal eats once, on its cell.

use super::{Cell, Creature, Plain};
use crate::chance::Keys;
use crate::{Figure, SpeciesId, Terrain, Trait};
use std::collections::BTreeMap;

impl Plain {
    /// On each cell, those of the level take their turns by lot. All try for animals, and then one takes the plant.
    pub(super) fn all_eat(&mut self, level: &[SpeciesId], keys: Keys) {
        let mut by_cell = BTreeMap::<usize, Vec<Creature>>::new();
        self.creatures.values().for_each(|own| by_cell.entry(self.cell_of(own)).or_default().push(*own));
        for (cell, mut here) in by_cell {
            here.sort_by_key(|own| own.animal.draw(keys.rank));
            let eaters = Vec::from_iter(
                here.iter().filter(|own| level.contains(&own.species)).map(|own| own.animal.id()),
            );
            if self.land.terrain(cell) != Terrain::Refuge {
                self.hunt(level, &eaters, &here, keys);
            }
            self.graze(cell, &eaters);
        }
    }

    /// The animal with this ID, unless it has been caught, is resting, or has had its meal or its try.
    fn hungry(&self, id: u64) -> Option<Creature> {
        self.creatures.get(&id).copied().filter(|own| own.animal.busy == 0)
    }

    /// Each tries for one of the animals that it eats, chosen at random. Camouflage may foil it.
    fn hunt(&mut self, level: &[SpeciesId], hunters: &[u64], here: &[Creature], keys: Keys) {
        // The prey stand in one row for each set of species that eat them, which fixes what a draw chooses.
        let mut rows = BTreeMap::<Vec<bool>, Vec<Creature>>::new();
        for prey in here {
            rows.entry(level.iter().rev().map(|&eater| self.eats(eater, prey.species)).collect())
                .or_default()
                .push(*prey);
        }
        let mut rows: Vec<_> = rows.into_values().collect();
        for &id in hunters {
            let Some(mut hunter) = self.hungry(id) else { continue };
            let places =
                rows.iter().enumerate().flat_map(|(row, all)| (0..all.len()).map(move |place| (row, place)));
            let choices = Vec::from_iter(
                places.filter(|&(row, place)| self.eats(hunter.species, rows[row][place].species)),
            );
            let chosen = keys.choice.dice(hunter.animal.draw(keys.rank)).below(choices.len());
            let Some(&(row, place)) = choices.get(chosen) else { continue };
            let prey = rows[row][place];
            let gap = (prey.animal.get(Trait::Shade) - self.web.land.ground_shade).abs();
            if keys.catch.dice(id).unit() < self.settings(prey.species).camouflage.0 / 100.0 * (1.0 - gap) {
                hunter.animal.busy = 1;
                self.put(hunter.species, hunter.animal);
                continue;
            }
            rows[row].swap(0, place);
            rows[row].remove(0);
            self.creatures.remove(&prey.animal.id());
            self.note(prey.species, Figure::Eaten);
            self.feed(hunter, prey.species);
        }
    }

    /// The first that is still hungry and eats the plant takes it. It is due again after its time to regrow.
    fn graze(&mut self, cell: usize, eaters: &[u64]) {
        let Cell::Plant(plant) = self.cells[cell] else { return };
        if let Some(grazer) =
            eaters.iter().filter_map(|&id| self.hungry(id)).find(|own| self.eats(own.species, plant))
        {
            let regrow = self.web[plant].plant().unwrap().regrow;
            self.cells[cell] =
                if regrow > 0 { Cell::Waiting(plant, self.steps + u64::from(regrow)) } else { Cell::Bare };
            self.feed(grazer, plant);
        }
    }

    /// It gains the meal's energy, up to the most that it can store, and then rests.
    fn feed(&mut self, Creature { species, mut animal }: Creature, food: SpeciesId) {
        let own = self.settings(species);
        animal.energy = self.energy_after(&animal, self.web[species].links[&food] as f32, animal.id_high);
        if own.max_energy > 0.0 {
            animal.energy = animal.energy.min(own.max_energy as f32);
        }
        animal.busy = own.rest + 1;
        self.put(species, animal);
    }
}
