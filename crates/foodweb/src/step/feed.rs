//! Eating. The rivals in a cell take their turns in the order of their draws.

use super::scratch::{Quarry, Scratch};
use super::{Tally, Turn};
use crate::animal::{Animal, Herd};
use crate::flora::{BARE, WAITING};
use crate::{Band, Terrain, Trait};

impl Turn<'_> {
    pub(super) fn feed(
        &self,
        number: usize,
        band: &mut Band,
        cells: &mut [u8],
        scratch: &mut Scratch,
        tally: &mut Tally,
    ) {
        if scratch.claims.len() < cells.len() {
            scratch.claims.resize(cells.len(), 0);
        }
        let (first, own) = (number * self.land.band_cells(), self.rule.id.index());
        let mut herd = std::mem::take(&mut band.herds[own]);
        // Memory is many times quicker in order than at random, and a dense herd will touch most of the band.
        if !self.rule.plants.is_empty() && self.land.bands() > 1 && herd.len() > cells.len() / 128 {
            // They are really read, since so many mere hints at once would be dropped.
            std::hint::black_box(cells.iter().step_by(64).fold(0, |any, cell| any | cell));
        }
        if self.rule.prey.iter().any(|prey| !band.herds[prey.index()].is_empty()) {
            self.find_quarry(first, &herd, &band.herds, scratch);
            self.hunt(first, &mut herd, &mut band.herds, scratch, tally);
        }
        for plant in self.rule.plants.iter() {
            let regrow = self.rules.plants[plant.index()].regrow;
            self.graze(first, &mut herd, plant.0, cells, scratch);
            scratch
                .cells
                .iter()
                .for_each(|&cell| cells[cell as usize] = if regrow > 0 { WAITING } else { BARE });
            if regrow > 0 {
                band.roots[plant.index()].push(self.step + u64::from(regrow), &scratch.cells);
            }
            tally.meals[plant.index()] += scratch.cells.len() as u32;
        }
        band.herds[own] = herd;
    }

    #[inline(always)]
    fn eat(&self, animal: &mut Animal, food: u8) {
        animal.energy = (animal.energy + self.rule.meals[usize::from(food) % 64]).min(self.rule.most_energy);
        animal.busy = self.rule.busy;
    }

    /// Feeds one animal on each cell of this plant that has any, and lists those cells.
    #[inline(never)]
    fn graze(&self, first: usize, herd: &mut [Animal], plant: u8, cells: &[u8], scratch: &mut Scratch) {
        let Scratch { picked, claims, cells: eaten, .. } = scratch;
        let cell_of = |animal: &Animal| self.land.cell_of(animal.at) - first;
        eaten.clear();
        for &place in picked.pick(herd, |animal| (cells[cell_of(animal)] == plant) & (animal.busy == 0)) {
            let animal = &herd[place as usize];
            let claim = &mut claims[cell_of(animal)];
            if *claim == 0 {
                *claim = place + 1;
                eaten.push(cell_of(animal) as u32);
            } else {
                let wins = animal.draw(self.keys.rank) < herd[*claim as usize - 1].draw(self.keys.rank);
                *claim = std::hint::select_unpredictable(wins, place + 1, *claim);
            }
        }
        for &cell in eaten.iter() {
            self.eat(&mut herd[std::mem::take(&mut claims[cell as usize]) as usize - 1], plant);
        }
    }

    /// Chains the hunters of each cell, and lists the prey that share a cell with any, cell by cell.
    #[inline(never)]
    fn find_quarry(&self, first: usize, hunters: &[Animal], herds: &[Herd], scratch: &mut Scratch) {
        let Scratch { picked, claims, earlier, quarry, .. } = scratch;
        let (cell_of, claims) = (|animal: &Animal| self.land.cell_of(animal.at) - first, &mut claims[..]);
        earlier.clear();
        earlier.extend(hunters.iter().enumerate().map(|(place, hunter)| match hunter.busy {
            0 => std::mem::replace(&mut claims[cell_of(hunter)], place as u32 + 1),
            _ => 0,
        }));
        quarry.clear();
        for prey in self.rule.prey.iter() {
            let herd = &herds[prey.index()];
            for &place in picked.pick(herd, |animal| claims[cell_of(animal)] != 0) {
                let animal = &herd[place as usize];
                if self.land.terrain(first + cell_of(animal)) != Terrain::Refuge {
                    quarry.push(Quarry {
                        cell: cell_of(animal) as u32,
                        id: animal.id,
                        species: prey.0,
                        place,
                    });
                }
            }
        }
        quarry.sort_unstable_by_key(|quarry| quarry.cell);
    }

    /// Gives each hunter one try at the quarry in its cell, for as long as any is left.
    #[inline(never)]
    fn hunt(
        &self,
        first: usize,
        hunters: &mut [Animal],
        herds: &mut [Herd],
        scratch: &mut Scratch,
        tally: &mut Tally,
    ) {
        let Scratch { claims, earlier, quarry, rivals, caught, .. } = scratch;
        caught.clear();
        for mut left in quarry.chunk_by_mut(|a, b| a.cell == b.cell) {
            rivals.clear();
            let mut claim = claims[left[0].cell as usize];
            while let Some(place) = claim.checked_sub(1) {
                rivals.push((hunters[place as usize].draw(self.keys.rank), place));
                claim = earlier[place as usize];
            }
            rivals.sort_unstable();
            left.sort_unstable();
            for &(_, place) in rivals.iter() {
                let hunter = &mut hunters[place as usize];
                let mut dice = self.keys.catch.dice(hunter.id);
                let chosen = dice.below(left.len());
                let Quarry { species, place, .. } = left[chosen];
                let camouflage = self.rules.camouflage[usize::from(species)];
                let gap = || {
                    (herds[usize::from(species)][place as usize].get(Trait::Shade) - self.rules.ground_shade)
                        .abs()
                };
                if camouflage > 0.0 && dice.unit() < camouflage * (1.0 - gap()) {
                    // It has had its try, and may not turn to the plant.
                    hunter.busy = 1;
                    continue;
                }
                self.eat(hunter, species);
                caught.push((species, place));
                left.swap(0, chosen);
                left = &mut left[1..];
                if left.is_empty() {
                    break;
                }
            }
        }
        hunters.iter().for_each(|hunter| claims[self.land.cell_of(hunter.at) - first] = 0);
        // From the back, so that no removal moves an animal that is still to go.
        caught.sort_unstable_by_key(|&(_, place)| place);
        for &(species, place) in caught.iter().rev() {
            herds[usize::from(species)].swap_remove(place as usize);
            tally.meals[usize::from(species)] += 1;
        }
    }
}
