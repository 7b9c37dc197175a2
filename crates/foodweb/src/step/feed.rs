//! Eating, and grazing in particular. Of the rivals in a cell, the one with the lowest draw comes first.

use super::crowding::DOOMED;
use super::poison;
use super::scratch::Scratch;
use super::team::Eater;
use super::{Tally, Team, Turn};
use crate::animal::Field;
use crate::flora::{BARE, WAITING};
use crate::herd::Herd;
use crate::lanes::{Eight, Ints, LANES};
use crate::prepared::{AnimalKind, PlantKind};
use crate::{Band, SpeciesId, energy};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

impl<const ROOM: usize> Team<'_, ROOM> {
    pub(super) fn feed(
        &self,
        number: usize,
        band: &mut Band,
        cells: &mut [u8],
        scratch: &mut Scratch,
        tallies: &mut [Tally; ROOM],
    ) {
        scratch.make_room_for(cells.len());
        let (Turn { land, prepared, step, .. }, size) = (self.any(), cells.len());
        let locate = |herds: &[Herd], scratch: &mut Scratch| {
            for (turn, cells) in self.turns().iter().zip(&mut scratch.cells) {
                turn.locate::<true>(number, &herds[turn.own()], size, cells);
            }
        };
        if self.all(|kind| kind.any_prey).iter().any(|prey| !band.herds[prey.index()].is_empty()) {
            locate(&band.herds, scratch);
            self.hunt(number, &mut band.herds, size, scratch, tallies);
        }
        let plants = self.all(|kind| kind.any_plants);
        if !plants.is_empty() {
            locate(&band.herds, scratch);
            let animals: usize = self.turns().iter().map(|turn| band.herds[turn.own()].len()).sum();
            // Memory is many times quicker in order than at random, and a dense herd will touch most of the band.
            if land.bands() > 1 && animals > size / 128 {
                // They are really read, since so many mere hints at once would be dropped.
                std::hint::black_box(cells.iter().step_by(64).fold(0, |any, cell| any | cell));
            }
        }
        let is_alike = self.turns().iter().all(|turn| !turn.kind.needs.grazing);
        for own in plants.iter().filter_map(|plant| prepared.plant(plant)) {
            if !is_alike {
                self.graze_one_by_one(number, band, own, cells, scratch, tallies);
                continue;
            }
            let (plant, regrow) = (own.id, own.regrow);
            self.graze(
                &mut band.herds,
                plant,
                if regrow > 0 { WAITING } else { BARE },
                cells,
                scratch,
                tallies,
            );
            if regrow > 0 {
                band.roots[plant.index()].push(step + u64::from(regrow), &scratch.eaten);
            }
        }
    }

    /// Feeds one animal on each cell of this plant that has any, leaves `stubble` there, and lists those cells.
    #[inline(never)]
    fn graze(
        &self,
        herds: &mut [Herd],
        plant: SpeciesId,
        stubble: u8,
        cells: &mut [u8],
        scratch: &mut Scratch,
        tallies: &mut [Tally; ROOM],
    ) {
        let Scratch { marks: [marks, ..], cells: places, claims, eaten, .. } = scratch;
        let claims = &mut claims[..cells.len()];
        eaten.clear();
        for (member, (turn, places)) in self.turns().iter().zip(&*places).enumerate() {
            let (herd, cell_of) = (&herds[turn.own()], places.as_flattened());
            if !turn.kind.plants.has(plant) {
                continue;
            }
            marks.test(places, herd.len(), |cell| cells.get(cell) == Some(&plant.0)).each(|place| {
                let (cell, eater) = (cell_of[place] as u32, Eater::new(member, place));
                let claim = &mut claims[cell as usize];
                if *claim == 0 {
                    *claim = eater.0;
                    eaten.push(cell);
                } else {
                    let wins = turn.rank(herd, place) < self.rank(herds, Eater(*claim));
                    *claim = std::hint::select_unpredictable(wins, eater.0, *claim);
                }
            });
        }
        if ROOM == 1 {
            // Its herd and its meal are looked up once.
            let Turn { kind, .. } = self.any();
            let (herd, meal) = (&mut herds[kind.id.index()], kind.meals[plant.index()]);
            for &cell in eaten.iter() {
                cells[cell as usize] = stubble;
                kind.eat(herd, self.find(Eater(std::mem::take(&mut claims[cell as usize]))).1, meal);
            }
            return tallies[0].meals[plant.index()] += eaten.len() as u32;
        }
        for &cell in eaten.iter() {
            let (member, place) = self.find(Eater(std::mem::take(&mut claims[cell as usize])));
            let Turn { kind, .. } = &self.turns()[member];
            cells[cell as usize] = stubble;
            kind.eat(&mut herds[kind.id.index()], place, kind.meals[plant.index()]);
            tallies[member].meals[plant.index()] += 1;
        }
    }

    /// As [`Team::graze`], where the animals or the cells differ. All who sip the plant before it is taken are fed too.
    #[inline(never)]
    fn graze_one_by_one(
        &self,
        number: usize,
        band: &mut Band,
        plant: &PlantKind,
        cells: &mut [u8],
        scratch: &mut Scratch,
        tallies: &mut [Tally; ROOM],
    ) {
        let (Scratch { marks: [marks, ..], cells: places, claims, eaten, .. }, Band { herds, roots }) =
            (scratch, band);
        let (Turn { land, step, cell_guises, .. }, mut sippers) = (self.any(), Vec::new());
        eaten.clear();
        for (member, (turn, places)) in self
            .turns()
            .iter()
            .zip(&*places)
            .enumerate()
            .filter(|(_, (turn, _))| turn.kind.any_plants.has(plant.id))
        {
            let herd = &herds[turn.own()];
            marks.test(places, herd.len(), |cell| cells.get(cell) == Some(&plant.id.0)).each(|place| {
                let (kind, cell, eater) = (
                    turn.kind.at(herd, place),
                    places.as_flattened()[place] as u32,
                    Eater::new(member, place),
                );
                let claim = &mut claims[cell as usize];
                if !kind.plants.has(plant.id) {
                    return;
                }
                if kind.sipped.has(plant.id) {
                    sippers.push((cell, eater));
                } else if *claim == 0 {
                    *claim = eater.0;
                    eaten.push(cell);
                } else if turn.rank(herd, place) < self.rank(herds, Eater(*claim)) {
                    *claim = eater.0;
                }
            });
        }
        sippers.retain(|&(cell, sipper)| {
            claims[cell as usize] == 0
                || self.rank(herds, sipper) < self.rank(herds, Eater(claims[cell as usize]))
        });
        let takers =
            eaten.iter().map(|&cell| (cell, Eater(std::mem::take(&mut claims[cell as usize])), true));
        let mut sips = [0; ROOM];
        for (cell, eater, takes_it) in
            sippers.into_iter().map(|(cell, sipper)| (cell, sipper, false)).chain(takers)
        {
            let ((member, place), in_world) = (self.find(eater), number * land.band_cells() + cell as usize);
            let (turn, terrain) = (&self.turns()[member], land.terrain(in_world));
            let herd = &mut herds[turn.own()];
            let kind = turn.kind.at(herd, place);
            kind.eat(herd, place, kind.meals[plant.id.index()]);
            poison::take_in(herd, place, plant.on(in_world, terrain, cell_guises).toxin as f32);
            tallies[member].meals[plant.id.index()] += 1;
            match plant.bed(terrain).regrow {
                _ if !takes_it => sips[member] += 1,
                0 => cells[cell as usize] = BARE,
                regrow => {
                    cells[cell as usize] = WAITING;
                    roots[plant.id.index()].push(step + u64::from(regrow), &[cell]);
                }
            }
        }
        tallies
            .iter_mut()
            .zip(sips)
            .filter(|&(_, sips)| sips > 0)
            .for_each(|(tally, sips)| tally.sips.push((plant.id, sips)));
    }
}

impl Turn<'_> {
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
                    let is_hungry = (block.load(simd, Field::Busy) & !DOOMED as i32).simd_eq(0);
                    found = is_hungry.select(found, Ints::splat(simd, size as i32));
                } else {
                    block.fetch_ahead(Field::X);
                }
                // The spare lanes may be anywhere.
                *cells = found.cast_unsigned().min(size as u32).cast_signed().to_array();
            }
        });
    }

    #[inline(always)]
    pub(super) fn rank(&self, herd: &Herd, place: usize) -> u64 {
        self.keys.rank.draw(herd.id(place))
    }
}

impl AnimalKind {
    /// Gives a meal to one that is not busy.
    #[inline(always)]
    pub(super) fn eat(&self, herd: &mut Herd, place: usize, meal: f32) {
        let before = f32::from_bits(herd.word(place, Field::Energy));
        let energy = match before > meal * self.coarse {
            true => {
                energy::changed(before, meal, herd.word(place, Field::Age), herd.word(place, Field::IdHigh))
            }
            false => before + meal,
        };
        let most = self.most_energy();
        herd.set_word(place, Field::Energy, if energy < most { energy } else { most }.to_bits());
        herd.set_word(place, Field::Busy, herd.word(place, Field::Busy) | self.busy_after_a_meal());
    }
}
