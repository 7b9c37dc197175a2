//! Each species' place in the web.

use super::{SpeciesId, WebSettings};

impl WebSettings {
    /// The trophic level: 1 for a plant, and for an animal one more than its highest food, but at least 2.
    /// A food that in turn lives on the animal does not count, so a ring of eaters has an answer too.
    pub fn level(&self, id: SpeciesId) -> u32 {
        self.levels().get(id.index()).copied().unwrap_or(1)
    }

    /// By ID.
    pub(crate) fn levels(&self) -> Vec<u32> {
        let animals = || self.group(false);
        // For each animal, a bit for everything that it lives on, however indirectly.
        let mut below = vec![0_u64; self.species.len()];
        for _ in animals() {
            for (id, animal) in animals() {
                let through = animal.links.keys().map(|food| 1 << food.0 | below[food.index()]);
                below[id.index()] = through.fold(0, |all, more| all | more);
            }
        }
        let mut levels: Vec<u32> =
            self.species.iter().map(|own| if own.is_plant() { 1 } else { 2 }).collect();
        for _ in animals() {
            for (id, animal) in animals() {
                let foods = animal.links.keys().filter(|food| below[food.index()] >> id.0 & 1 == 0);
                levels[id.index()] = foods.map(|food| levels[food.index()] + 1).fold(2, u32::max);
            }
        }
        levels
    }
}
