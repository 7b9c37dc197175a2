//! Hunting. Each hunter has one try at the prey in its cell, for as long as any is left.

use super::scratch::Scratch;
use super::{Tally, Turn};
use crate::animal::Word;
use crate::herd::Herd;
use crate::lanes::Eight;
use crate::{Terrain, Trait};

/// Set in a cell's claim once one of the prey is found there.
const MET: u32 = 1 << 30;
/// Set once a second is.
const MET_AGAIN: u32 = MET << 1;

/// An animal in the same cell as one that would eat it.
#[derive(Clone, Copy)]
struct Quarry {
    cell: u32,
    place: u32,
    species: u8,
    is_caught: bool,
}

/// The working memory of a hunt.
#[derive(Default)]
pub(super) struct Chase {
    /// For each hunter, the claim that its own replaced, which chains the hunters of a cell.
    earlier: Vec<u32>,
    prey_cells: Vec<Eight>,
    /// Species by species, each from its last place to its first.
    quarry: Vec<Quarry>,
    /// The cell and the number of each of the quarry that is not alone with one hunter.
    crowded: Vec<(u32, u32)>,
    /// In one cell, the rank and the place of each hunter, and the draw and the number of each of the quarry.
    rivals: Vec<(u64, u32)>,
    targets: Vec<(u64, u32)>,
}

impl Turn<'_> {
    /// The hunters have been located, in a band of `size` cells.
    #[inline(never)]
    pub(super) fn hunt(
        &self,
        number: usize,
        hunters: &mut Herd,
        herds: &mut [Herd],
        size: usize,
        scratch: &mut Scratch,
        tally: &mut Tally,
    ) {
        let Scratch { marks: [marks, _], cells, claims, chase, .. } = scratch;
        let (cells, claims) = (&cells.as_flattened()[..hunters.len()], &mut claims[..=size]);
        chase.earlier.clear();
        chase.earlier.extend(
            cells
                .iter()
                .enumerate()
                .map(|(place, &cell)| std::mem::replace(&mut claims[cell as usize], place as u32 + 1)),
        );
        chase.quarry.clear();
        for prey in self.rule.prey.iter() {
            let (herd, first) = (&herds[prey.index()], number * self.land.band_cells());
            self.locate::<false>(number, herd, size, &mut chase.prey_cells);
            marks.test(&chase.prey_cells, herd.len(), |cell| claims[cell] != 0).each(|place| {
                let cell = chase.prey_cells.as_flattened()[place] as usize;
                if self.land.terrain(first + cell) != Terrain::Refuge {
                    claims[cell] |= MET | (claims[cell] & MET) << 1;
                    chase.quarry.push(Quarry {
                        cell: cell as u32,
                        place: place as u32,
                        species: prey.0,
                        is_caught: false,
                    });
                }
            });
        }
        // Nearly all meetings are of one with one, which need no sorting.
        chase.crowded.clear();
        for (index, quarry) in chase.quarry.iter_mut().enumerate() {
            let claim = claims[quarry.cell as usize];
            let hunter = (claim % MET) as usize - 1;
            if claim & MET_AGAIN | chase.earlier[hunter] == 0 {
                self.pounce(hunters, hunter, herds, quarry);
            } else {
                chase.crowded.push((quarry.cell, index as u32));
            }
        }
        if !chase.crowded.is_empty() {
            self.hunt_in_crowds(hunters, herds, claims, chase);
        }
        cells.iter().for_each(|&cell| claims[cell as usize] = 0);
        for quarry in chase.quarry.iter().filter(|quarry| quarry.is_caught) {
            herds[usize::from(quarry.species)].remove(quarry.place as usize);
            tally.meals[usize::from(quarry.species)] += 1;
        }
    }

    #[inline(never)]
    fn hunt_in_crowds(&self, hunters: &mut Herd, herds: &[Herd], claims: &[u32], chase: &mut Chase) {
        let Chase { earlier, quarry, crowded, rivals, targets, .. } = chase;
        crowded.sort_unstable_by_key(|&(cell, _)| cell);
        for here in crowded.chunk_by(|a, b| a.0 == b.0) {
            rivals.clear();
            let mut claim = claims[here[0].0 as usize] % MET;
            while let Some(place) = claim.checked_sub(1) {
                rivals.push((self.rank(hunters, place as usize), place));
                claim = earlier[place as usize];
            }
            targets.clear();
            targets.extend(here.iter().map(|&(_, index)| {
                let Quarry { species, place, .. } = quarry[index as usize];
                (self.rank(&herds[usize::from(species)], place as usize), index)
            }));
            rivals.sort_unstable_by_key(|&(rank, _)| rank);
            targets.sort_unstable_by_key(|&(draw, _)| draw);
            let mut left = &mut targets[..];
            for &(rank, hunter) in rivals.iter() {
                let chosen = self.keys.choice.dice(rank).below(left.len());
                if self.pounce(hunters, hunter as usize, herds, &mut quarry[left[chosen].1 as usize]) {
                    left.swap(0, chosen);
                    left = &mut left[1..];
                }
                if left.is_empty() {
                    break;
                }
            }
        }
    }

    /// One hunter's try. True if it makes the catch.
    #[inline(always)]
    fn pounce(&self, hunters: &mut Herd, hunter: usize, herds: &[Herd], quarry: &mut Quarry) -> bool {
        let species = usize::from(quarry.species);
        let camouflage = self.rules.camouflage[species];
        let gap =
            || (herds[species].get(quarry.place as usize).get(Trait::Shade) - self.rules.ground_shade).abs();
        if camouflage > 0.0
            && self.keys.catch.dice(hunters.get(hunter).id).unit() < camouflage * (1.0 - gap())
        {
            // It has had its try, and may not turn to the plant.
            hunters.set_word(hunter, Word::Rest, hunters.word(hunter, Word::Rest) | 1);
        } else {
            self.eat(hunters, hunter, self.rule.meals[species]);
            quarry.is_caught = true;
        }
        quarry.is_caught
    }
}
