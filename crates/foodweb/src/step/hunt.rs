//! Hunting. Each hunter has one try at the prey in its cell, for as long as any is left.

use super::poison;
use super::scratch::Scratch;
use super::team::Eater;
use super::{Tally, Team, Turn};
use crate::animal::Field;
use crate::herd::Herd;
use crate::lanes::Eight;
use crate::traits::MILLION;
use crate::{MOST_SPECIES, SpeciesId, Terrain, Trait};
use std::ops::Range;

/// Set in a cell's claim once one of the prey is found there.
const MET: u32 = 1 << 30;
/// Set once a second is.
const MET_AGAIN: u32 = MET << 1;

/// An animal in the same cell as a hunter of the team that eats its kind.
#[derive(Clone, Copy)]
struct Quarry {
    cell: u32,
    place: u32,
    species: SpeciesId,
    /// The place in the team of the species that has caught it.
    caught_by: Option<u8>,
}

/// A bit for each species of a team.
type Members = u16;

/// Prey that are all the same to every hunter: who may eat them and, if rules change any diet, their species.
type Row = (Members, Option<SpeciesId>);

/// The working memory of a hunt.
#[derive(Default)]
pub(super) struct Chase {
    /// For each species and each of its hunters, the claim that its own replaced, which chains the hunters of a cell.
    earlier: [Vec<u32>; MOST_SPECIES],
    prey_cells: Vec<Eight>,
    /// Species by species, each from its last place to its first.
    quarry: Vec<Quarry>,
    /// The cell and the number of each of the quarry that is not alone with one hunter.
    crowded: Vec<(u32, u32)>,
    /// In one cell, each hunter after its rank.
    rivals: Vec<(u64, Eater)>,
    /// In one cell, for each of the quarry: its row, its draw, and its number.
    targets: Vec<(Row, u64, u32)>,
    /// The runs of `targets` in each row, without those that have been caught.
    left: Vec<(Row, Range<usize>)>,
}

impl<const ROOM: usize> Team<'_, ROOM> {
    /// The hunters have been located, in a band of `size` cells.
    #[inline(never)]
    pub(super) fn hunt(
        &self,
        number: usize,
        herds: &mut [Herd],
        size: usize,
        scratch: &mut Scratch,
        tallies: &mut [Tally; ROOM],
    ) {
        let Scratch { marks: [marks, ..], cells, claims, chase, .. } = scratch;
        let (claims, land) = (&mut claims[..=size], self.any().land);
        for (member, (turn, earlier)) in self.turns().iter().zip(&mut chase.earlier).enumerate() {
            let cells = cells[member].as_flattened()[..herds[turn.own()].len()].iter().enumerate();
            earlier.clear();
            earlier.extend(cells.map(|(place, &cell)| {
                std::mem::replace(&mut claims[cell as usize], Eater::new(member, place).0)
            }));
        }
        chase.quarry.clear();
        for species in self.all(|kind| kind.any_prey).iter() {
            let (herd, first) = (&herds[species.index()], number * land.band_cells());
            self.any().locate::<false>(number, herd, size, &mut chase.prey_cells);
            marks.test(&chase.prey_cells, herd.len(), |cell| claims[cell] != 0).each(|place| {
                let cell = chase.prey_cells.as_flattened()[place] as usize;
                if land.terrain(first + cell) != Terrain::REFUGE {
                    claims[cell] |= MET | (claims[cell] & MET) << 1;
                    chase.quarry.push(Quarry {
                        cell: cell as u32,
                        place: place as u32,
                        species,
                        caught_by: None,
                    });
                }
            });
        }
        // Nearly all meetings are of one with one, which need no sorting.
        chase.crowded.clear();
        for (index, quarry) in chase.quarry.iter_mut().enumerate() {
            let claim = claims[quarry.cell as usize];
            let (member, place) = self.find(Eater(claim % MET));
            if claim & MET_AGAIN | chase.earlier[member][place] != 0 {
                chase.crowded.push((quarry.cell, index as u32));
            } else if self.would_eat(member, place, herds, self.row_of(quarry.species)) {
                self.pounce(Eater(claim % MET), herds, quarry);
            }
        }
        if !chase.crowded.is_empty() {
            self.hunt_in_crowds(herds, claims, chase);
        }
        for (turn, cells) in self.turns().iter().zip(&*cells) {
            cells.as_flattened()[..herds[turn.own()].len()]
                .iter()
                .for_each(|&cell| claims[cell as usize] = 0);
        }
        for &Quarry { place, species, caught_by, .. } in &chase.quarry {
            if let Some(member) = caught_by {
                herds[species.index()].remove(place as usize);
                tallies[usize::from(member)].meals[species.index()] += 1;
            }
        }
    }

    /// Who eats one of the team's prey.
    #[inline(always)]
    fn eaters_of(&self, prey: SpeciesId) -> Members {
        let eats = |turn: &Turn| ROOM == 1 || turn.kind.any_prey.has(prey);
        self.turns().iter().rfold(0, |members, turn| members << 1 | Members::from(eats(turn)))
    }

    #[inline(always)]
    fn row_of(&self, prey: SpeciesId) -> Row {
        (self.eaters_of(prey), self.turns().iter().any(|turn| turn.kind.needs.choosing).then_some(prey))
    }

    /// Whether the hunter at a place in the herd of a member eats the prey in a row.
    #[inline(always)]
    fn would_eat(&self, member: usize, place: usize, herds: &[Herd], (eaters, species): Row) -> bool {
        let turn = &self.turns()[member];
        species
            .map_or(eaters >> member & 1 == 1, |prey| turn.kind.at(&herds[turn.own()], place).prey.has(prey))
    }

    #[inline(never)]
    fn hunt_in_crowds(&self, herds: &mut [Herd], claims: &[u32], chase: &mut Chase) {
        let Chase { earlier, quarry, crowded, rivals, targets, left, .. } = chase;
        crowded.sort_unstable_by_key(|&(cell, _)| cell);
        for here in crowded.chunk_by(|a, b| a.0 == b.0) {
            rivals.clear();
            let mut claim = claims[here[0].0 as usize] % MET;
            while claim != 0 {
                rivals.push((self.rank(herds, Eater(claim)), Eater(claim)));
                let (member, place) = self.find(Eater(claim));
                claim = earlier[member][place];
            }
            targets.clear();
            targets.extend(here.iter().map(|&(_, index)| {
                let Quarry { species, place, .. } = quarry[index as usize];
                (self.row_of(species), self.any().rank(&herds[species.index()], place as usize), index)
            }));
            rivals.sort_unstable_by_key(|&(rank, _)| rank);
            targets.sort_unstable_by_key(|&(row, draw, _)| (row, draw));
            left.clear();
            for run in targets.chunk_by(|a, b| a.0 == b.0) {
                let start = left.last().map_or(0, |(_, before)| before.end);
                left.push((run[0].0, start..start + run.len()));
            }
            for &(rank, hunter) in rivals.iter() {
                let (member, place) = self.find(hunter);
                let suiting = left.iter().rfold(0_u32, |bits, (row, _)| {
                    bits << 1 | u32::from(self.would_eat(member, place, herds, *row))
                });
                let suits = |number: usize| suiting >> number & 1 == 1;
                let choice =
                    (0..left.len()).filter(|&number| suits(number)).map(|number| left[number].1.len()).sum();
                // One that has been caught itself is marked as busy.
                if choice == 0
                    || (ROOM > 1 && herds[self.turns()[member].own()].word(place, Field::Busy) & 1 == 1)
                {
                    continue;
                }
                let mut chosen = self.any().keys.choice.dice(rank).below(choice);
                for (_, (_, run)) in left.iter_mut().enumerate().filter(|(number, _)| suits(*number)) {
                    if chosen >= run.len() {
                        chosen -= run.len();
                        continue;
                    }
                    if self.pounce(hunter, herds, &mut quarry[targets[run.start + chosen].2 as usize]) {
                        targets.swap(run.start, run.start + chosen);
                        run.start += 1;
                    }
                    break;
                }
            }
        }
    }

    /// One hunter's try. True if it makes the catch.
    #[inline(always)]
    fn pounce(&self, hunter: Eater, herds: &mut [Herd], quarry: &mut Quarry) -> bool {
        let ((member, place), species) = (self.find(hunter), quarry.species.index());
        let turn = &self.turns()[member];
        let chance_of_hiding = || {
            let (kind, prey) =
                (turn.prepared.animal(quarry.species), herds[species].get(quarry.place as usize));
            let ground = turn.prepared.shade_of(turn.land.terrain(turn.land.cell_of(prey.at())));
            let gap = (f64::from(kind.trait_of(&prey, Trait::Shade)) / f64::from(MILLION) - ground).abs();
            kind.in_guise(prey.guise).camouflage.0 / 100.0 * (1.0 - gap)
        };
        let keep_busy =
            |herd: &mut Herd, place| herd.set_word(place, Field::Busy, herd.word(place, Field::Busy) | 1);
        if turn.prepared.camouflaged.has(quarry.species)
            && turn.keys.catch.dice(herds[turn.own()].id(place)).unit() < chance_of_hiding()
        {
            // It has had its try, and may not turn to the plant.
            keep_busy(&mut herds[turn.own()], place);
            return false;
        }
        let kind = turn.kind.at(&herds[turn.own()], place);
        kind.eat(&mut herds[turn.own()], place, kind.meals[species]);
        if kind.species.may_be_dosed {
            let dose = poison::dose_at(&herds[species], quarry.place as usize);
            poison::take_in(&mut herds[turn.own()], place, dose);
        }
        quarry.caught_by = Some(member as u8);
        if ROOM > 1 {
            keep_busy(&mut herds[species], quarry.place as usize);
        }
        true
    }
}
