//! What animals leave behind when they die uneaten.

use crate::animal::GuiseId;
use crate::chance::Key;
use crate::flora::{BARE, WAITING};
use crate::herd::Herd;
use crate::land::Land;
use crate::prepared::AnimalKind;
use crate::{Figure, FoodWeb, SpeciesId};
use std::sync::Arc;

/// A plant that is to appear. Of several on one cell, the one with the lowest lot does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Remains {
    cell: u32,
    lot: u64,
    plant: SpeciesId,
}

impl Remains {
    /// Those of the animal at a place in a herd, if it leaves any.
    pub fn of(kind: &AnimalKind, herd: &Herd, place: usize, land: &Land, lot: Key) -> Option<Self> {
        let plant = kind.at(herd, place).remains?;
        Some(Self { cell: land.cell_of(herd.at(place)) as u32, lot: lot.draw(herd.id(place)), plant })
    }
}

impl FoodWeb {
    /// Stands each on its cell, if that is bare and of a ground where it can be.
    #[inline(never)]
    pub(super) fn lay_remains(&mut self, mut all: Vec<Remains>) {
        let (size, mut were_waiting, mut laid) = (self.land.band_cells(), Vec::new(), Vec::new());
        all.sort_unstable();
        for Remains { cell, plant, .. } in all {
            let (cell, old) = (cell as usize, self.cells[cell as usize]);
            if (old == BARE || old == WAITING) && self.grounds_of(plant).has(self.land.terrain(cell)) {
                self.stand_plant(cell, plant);
                self.fronts[plant.index()] = None;
                were_waiting.extend((old == WAITING).then_some(cell / size));
                laid.push(plant);
            }
        }
        were_waiting.dedup();
        for band in were_waiting {
            self.bands[band].roots.iter_mut().for_each(|roots| roots.weed(&self.cells[band * size..]));
        }
        for plant in Arc::clone(&self.prepared)
            .plants
            .iter()
            .filter(|plant| plant.is_read_by_cell && laid.contains(&plant.id))
        {
            self.read_cell_guises(plant, true);
        }
    }

    /// Makes a plant the new one on a cell. The caller takes any other off the count.
    pub(super) fn stand_plant(&mut self, cell: usize, plant: SpeciesId) {
        self.cells[cell] = plant.0;
        *self.figure_mut(plant, Figure::Count) += 1;
        self.sown.get_mut(cell).into_iter().for_each(|sown| *sown = self.steps as u32);
        self.cell_guises.get_mut(cell).into_iter().for_each(|guise| *guise = GuiseId::UNREAD);
    }
}
