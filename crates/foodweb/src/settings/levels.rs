//! Each species' place in the web, and the order of turns that follows from it.

use super::{Order, SpeciesId, WebSettings};

impl WebSettings {
    /// The trophic level: 1 for a plant, and for an animal one more than its highest food, but at least 2.
    /// Animals that live on one another, however indirectly, share the highest level that any of them has.
    pub fn level(&self, id: SpeciesId) -> u32 {
        self.levels().get(id.index()).copied().unwrap_or(1)
    }

    /// By ID.
    pub(crate) fn levels(&self) -> Vec<u32> {
        let diets: Vec<_> = self.group(false).map(|(id, _)| (id, self.foods(id))).collect();
        let animals = || diets.iter().copied();
        // For each animal, a bit for everything that it lives on, however indirectly.
        let mut below = vec![0_u64; self.species.len()];
        for _ in animals() {
            for (id, foods) in animals() {
                let through = foods.iter().map(|food| 1 << food.0 | below[food.index()]);
                below[id.index()] = through.fold(0, |all, more| all | more);
            }
        }
        let mut levels: Vec<u32> =
            self.species.iter().map(|own| if own.is_plant() { 1 } else { 2 }).collect();
        for _ in animals() {
            for (id, foods) in animals() {
                let is_in_ring = |food: &SpeciesId| below[food.index()] >> id.0 & 1 == 1;
                let above = foods.iter().map(|food| levels[food.index()] + u32::from(!is_in_ring(&food)));
                levels[id.index()] = above.fold(2, u32::max);
            }
        }
        levels
    }

    /// The animals in the order of their turns, with those that act together in one list.
    pub(crate) fn turns(&self, order: Order) -> Vec<Vec<SpeciesId>> {
        let (levels, mut animals) = (self.levels(), Vec::from_iter(self.group(false).map(|(id, _)| id)));
        let turn = |id: &SpeciesId| if order == Order::Levels { levels[id.index()] } else { id.0.into() };
        animals.sort_by_key(turn);
        animals.chunk_by(|a, b| turn(a) == turn(b)).map(<[_]>::to_vec).collect()
    }
}
