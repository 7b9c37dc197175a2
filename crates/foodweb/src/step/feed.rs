//! Eating, and grazing in particular. Of the rivals in a cell, the one with the lowest draw comes first.

use super::scratch::Scratch;
use super::{Tally, Turn};
use crate::Band;
use crate::animal::Word;
use crate::flora::{BARE, WAITING};
use crate::herd::Herd;
use crate::lanes::{Eight, Ints, LANES};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

impl Turn<'_> {
    pub(super) fn feed(
        &self,
        number: usize,
        band: &mut Band,
        cells: &mut [u8],
        scratch: &mut Scratch,
        tally: &mut Tally,
    ) {
        if scratch.claims.len() <= cells.len() {
            scratch.claims.resize(cells.len() + 1, 0);
        }
        let own = self.rule.id.index();
        let mut herd = std::mem::take(&mut band.herds[own]);
        if self.rule.prey.iter().any(|prey| !band.herds[prey.index()].is_empty()) {
            self.locate::<true>(number, &herd, cells.len(), &mut scratch.cells);
            self.hunt(number, &mut herd, &mut band.herds, cells.len(), scratch, tally);
        }
        if !self.rule.plants.is_empty() {
            self.locate::<true>(number, &herd, cells.len(), &mut scratch.cells);
            // Memory is many times quicker in order than at random, and a dense herd will touch most of the band.
            if self.land.bands() > 1 && herd.len() > cells.len() / 128 {
                // They are really read, since so many mere hints at once would be dropped.
                std::hint::black_box(cells.iter().step_by(64).fold(0, |any, cell| any | cell));
            }
        }
        for plant in self.rule.plants.iter() {
            let regrow = self.rules.regrow[plant.index()];
            self.graze(&mut herd, plant.0, if regrow > 0 { WAITING } else { BARE }, cells, scratch);
            if regrow > 0 {
                band.roots[plant.index()].push(self.step + u64::from(regrow), &scratch.eaten);
            }
            tally.meals[plant.index()] += scratch.eaten.len() as u32;
        }
        band.herds[own] = herd;
    }

    /// Lists the cell of each animal in a band of `size` cells. `TO_EAT`, one that is busy is put at `size`.
    pub(super) fn locate<const TO_EAT: bool>(
        &self,
        number: usize,
        herd: &Herd,
        size: usize,
        cells: &mut Vec<Eight>,
    ) {
        if cells.len() < herd.blocks().len() {
            cells.resize(herd.blocks().len(), [0; LANES]);
        }
        dispatch!(self.level, simd => {
            for (block, cells) in herd.blocks().iter().zip(cells) {
                let mut found = self.land.cells_of(block.spots(simd), number);
                if TO_EAT {
                    block.fetch_all_ahead();
                    let is_hungry = (block.load(simd, Word::Rest) & 0xffff).simd_eq(0);
                    found = is_hungry.select(found, Ints::splat(simd, size as i32));
                } else {
                    block.fetch_ahead(Word::X);
                }
                // The spare lanes may be anywhere.
                *cells = found.cast_unsigned().min(size as u32).cast_signed().to_array();
            }
        });
    }

    #[inline(always)]
    pub(super) fn rank(&self, herd: &Herd, place: usize) -> u64 {
        herd.get(place).draw(self.keys.rank)
    }

    /// Gives a meal to one that is not busy.
    #[inline(always)]
    pub(super) fn eat(&self, herd: &mut Herd, place: usize, meal: f32) {
        let energy = f32::from_bits(herd.word(place, Word::Energy)) + meal;
        let most = self.rule.most_energy;
        herd.set_word(place, Word::Energy, if energy < most { energy } else { most }.to_bits());
        herd.set_word(place, Word::Rest, herd.word(place, Word::Rest) | u32::from(self.rule.busy));
    }

    /// Feeds one animal on each cell of this plant that has any, leaves `stubble` there, and lists those cells.
    #[inline(never)]
    fn graze(&self, herd: &mut Herd, plant: u8, stubble: u8, cells: &mut [u8], scratch: &mut Scratch) {
        let Scratch { marks: [marks, _], cells: places, claims, eaten, .. } = scratch;
        let (cell_of, claims) = (places.as_flattened(), &mut claims[..cells.len()]);
        eaten.clear();
        marks.test(places, herd.len(), |cell| cells.get(cell) == Some(&plant)).each(|place| {
            let cell = cell_of[place] as u32;
            let claim = &mut claims[cell as usize];
            if *claim == 0 {
                *claim = place as u32 + 1;
                eaten.push(cell);
            } else {
                let wins = self.rank(herd, place) < self.rank(herd, *claim as usize - 1);
                *claim = std::hint::select_unpredictable(wins, place as u32 + 1, *claim);
            }
        });
        let meal = self.rule.meals[usize::from(plant)];
        for &cell in eaten.iter() {
            cells[cell as usize] = stubble;
            self.eat(herd, std::mem::take(&mut claims[cell as usize]) as usize - 1, meal);
        }
    }
}
