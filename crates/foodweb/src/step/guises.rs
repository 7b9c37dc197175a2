//! Reading which While rules hold for whom.

use super::{each_band, scratch};
use crate::FoodWeb;
use crate::animal::GuiseId;
use crate::prepared::{AnimalKind, PlantKind};
use crate::rules::{Others, Surroundings};
use smallvec::SmallVec;
use std::sync::Arc;

impl FoodWeb {
    pub(crate) fn read_all_guises(&mut self) {
        let prepared = Arc::clone(&self.prepared);
        prepared.animals.iter().for_each(|kind| self.read_guises(kind, false));
        prepared
            .plants
            .iter()
            .filter(|plant| plant.is_read_by_cell)
            .for_each(|plant| self.read_cell_guises(plant, false));
    }

    /// Reads those of a species' animals, or `only_the_new`.
    pub(super) fn read_guises(&mut self, kind: &AnimalKind, only_the_new: bool) {
        let Some(guises) = &kind.guises else { return };
        let triggers = || guises.own.iter().map(|&place| &self.rulebook.whiles[place].trigger);
        let (others, count): (SmallVec<[Others; 2]>, _) =
            (triggers().map(|own| self.others(own)).collect(), self.count(kind.id));
        let surroundings =
            Surroundings { level: self.level, land: &self.land, step: self.steps, sown: &self.sown };
        each_band(
            &mut self.bands,
            &mut self.cells,
            &self.land,
            count as usize,
            |number, band, cells, _: &mut ()| {
                scratch::with(|scratch| {
                    let sets = &mut scratch.sets;
                    sets.clear();
                    sets.resize(band.herds[kind.id.index()].len(), 0);
                    for (bit, rule) in triggers().zip(&others).enumerate() {
                        let note = |place: usize, met: crate::rules::Met| {
                            sets[place] |= u64::from(met.is_any()) << bit
                        };
                        surroundings.each_animal(
                            rule,
                            (number, &band.herds, cells),
                            &mut scratch.meeting,
                            note,
                        );
                    }
                    for (guise, &set) in band.herds[kind.id.index()].guises_mut().iter_mut().zip(&*sets) {
                        *guise = if only_the_new && *guise != GuiseId::UNREAD {
                            *guise
                        } else {
                            guises.number(set)
                        };
                    }
                });
            },
        );
    }

    /// The same for the cells of a plant.
    pub(super) fn read_cell_guises(&mut self, plant: &PlantKind, only_the_new: bool) {
        let Some(guises) = &plant.guises else { return };
        let mut cells = self.cells_holding(plant.id, &[]);
        cells.retain(|&cell| !only_the_new || self.cell_guises[cell as usize] == GuiseId::UNREAD);
        cells.sort_unstable();
        let mut sets = vec![0_u64; cells.len()];
        for (bit, &place) in guises.own.iter().enumerate() {
            self.each_plant(&self.rulebook.whiles[place].trigger, |cell, met| {
                cells
                    .binary_search(&(cell as u32))
                    .into_iter()
                    .for_each(|place| sets[place] |= u64::from(met.is_any()) << bit);
            });
        }
        cells
            .into_iter()
            .zip(sets)
            .for_each(|(cell, set)| self.cell_guises[cell as usize] = guises.number(set));
    }
}
