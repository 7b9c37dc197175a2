//! An animal eats once, on its cell.

use super::{Cell, Creature, Plain, Who};
use crate::chance::Keys;
use crate::{Figure, Rule, SpeciesId, Terrain, Trait};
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
            if self.land.terrain(cell) != Terrain::REFUGE {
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
        // The prey stand in one row for each set of species that may eat them, or for each species if rules change
        // any diet, which fixes what a draw chooses.
        let is_by_species = level.iter().any(|&eater| self.web.rules_about(eater).any(Rule::changes_diet));
        let mut rows = BTreeMap::<(Vec<bool>, Option<SpeciesId>), Vec<Creature>>::new();
        for prey in here {
            let eaters = level.iter().rev().map(|&eater| self.may_eat(eater, prey.species)).collect();
            rows.entry((eaters, is_by_species.then_some(prey.species))).or_default().push(*prey);
        }
        let mut rows: Vec<_> = rows.into_values().collect();
        for &id in hunters {
            let Some(mut hunter) = self.hungry(id) else { continue };
            let places =
                rows.iter().enumerate().flat_map(|(row, all)| (0..all.len()).map(move |place| (row, place)));
            let choices =
                Vec::from_iter(places.filter(|&(row, place)| self.eats(&hunter, rows[row][place].species)));
            let chosen = keys.choice.dice(hunter.animal.draw(keys.rank)).below(choices.len());
            let Some(&(row, place)) = choices.get(chosen) else { continue };
            let prey = self.creatures[&rows[row][place].animal.id()];
            let ground = self.web.shade_of(self.land.terrain(self.cell_of(&prey)));
            let gap = (f64::from(self.ruled(&prey, Trait::Shade)) / 1e6 - ground).abs();
            if keys.catch.dice(id).unit() < self.settings(&prey).camouflage.0 / 100.0 * (1.0 - gap) {
                hunter.animal.busy = 1;
                self.put(hunter.species, hunter.animal);
                continue;
            }
            rows[row].swap(0, place);
            rows[row].remove(0);
            self.creatures.remove(&prey.animal.id());
            self.note(prey.species, Figure::Eaten);
            self.feed(hunter, prey.species, prey.animal.dose);
            self.seen[2] |= prey.animal.dose > 0.0;
        }
    }

    /// Those that are still hungry and eat the plant feed in turn, until one that does not just sip takes it. It is
    /// due again after its time to regrow.
    fn graze(&mut self, cell: usize, eaters: &[u64]) {
        let Cell::Plant(plant) = self.cells[cell] else { return };
        let toxin = self.forms[&Who::Plant(cell)].species.plant().unwrap().toxin as f32;
        for grazer in Vec::from_iter(
            eaters.iter().filter_map(|&id| self.hungry(id)).filter(|own| self.eats(own, plant)),
        ) {
            self.feed(grazer, plant, toxin);
            self.poison[0] += f64::from(toxin);
            if !self.settings(&grazer).sips.contains(&self.web[plant].name) {
                let regrow = self.bed(plant, self.land.terrain(cell)).regrow;
                self.cells[cell] = if regrow > 0 {
                    Cell::Waiting(plant, self.steps + u64::from(regrow))
                } else {
                    Cell::Bare
                };
                return;
            }
        }
    }

    /// It gains the meal's energy, up to the most that it can store, and all its poison, and then rests.
    fn feed(&mut self, creature @ Creature { species, mut animal }: Creature, food: SpeciesId, dose: f32) {
        let own = self.settings(&creature);
        animal.energy =
            self.energy_after(&animal, self.form(&creature).species.links[&food] as f32, animal.id_high);
        if own.max_energy > 0.0 {
            animal.energy = animal.energy.min(own.max_energy as f32);
        }
        (animal.busy, animal.dose) = (own.rest + 1, animal.dose + dose);
        self.put(species, animal);
    }
}
