//! The plants' turn. All change at once, from the cells as the animals left them.

use super::{Sum, each_band};
use crate::animal::GuiseId;
use crate::chance::{Key, Odds};
use crate::flora::{BARE, ROCK, Set, WAITING};
use crate::land::Land;
use crate::lanes::{Eight, Ints, LANES, Marks, Mask, shifted_down};
use crate::prepared::{BySpecies, Grower, Prepared, either};
use crate::{FoodWeb, MOST_SPECIES};
use engine::settings::Percent;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// In what chance has in store for a cell, the bit above those of the growers that would take it.
const WITHERS: i32 = 1 << MOST_SPECIES;

/// How many cells each plant has gained.
struct Gains(BySpecies<i32>);

impl Sum for Gains {
    fn zero() -> Self {
        Self([0; 64])
    }

    fn plus(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
        self
    }
}

/// The growth that chance decides.
struct Growth<'a> {
    level: Level,
    growers: &'a [Grower],
    prepared: &'a Prepared,
    cell_guises: &'a [GuiseId],
    land: &'a Land,
    /// Every cell as the animals left it, in a frame of what lies beyond each edge.
    before: Vec<u8>,
    /// For each grower, the keys for sprouting or withering, and for spreading.
    keys: Vec<[Key; 2]>,
    /// Who wins a cell.
    lot: Key,
}

impl FoodWeb {
    #[inline]
    pub(super) fn grow(&mut self, prepared: &Prepared) {
        if !prepared.has_more_to_do {
            return self.let_grow(prepared);
        }
        let growing = prepared.regrowing.and(prepared.growers.iter().map(|grower| grower.id).collect());
        growing.iter().for_each(|plant| self.fronts[plant.index()] = None);
        if !growing.is_empty() {
            self.watching_plants(|world| world.let_grow(prepared));
        }
    }

    fn let_grow(&mut self, prepared: &Prepared) {
        let (land, step) = (&self.land, self.steps);
        let growth = (!prepared.growers.is_empty()).then(|| Growth {
            level: self.level,
            growers: &prepared.growers,
            prepared,
            cell_guises: &self.cell_guises,
            land,
            before: framed(&self.cells, land),
            keys: prepared.growers.iter().map(|_| [(); 2].map(|()| Key::new(&mut self.generator))).collect(),
            lot: Key::new(&mut self.generator),
        });
        let effort = land.cells() / if growth.is_some() { 4 } else { 100 };
        let gains = each_band(
            &mut self.bands,
            &mut self.cells,
            land,
            effort,
            |number, band, cells, gains: &mut Gains| {
                for plant in prepared.regrowing.iter() {
                    gains.0[plant.index()] += band.roots[plant.index()].ripen(step, plant, cells) as i32;
                }
                if growth.as_ref().is_some_and(|growth| growth.change(number, cells, gains)) {
                    band.roots.iter_mut().for_each(|roots| roots.weed(cells));
                }
            },
        );
        for (&column, gain) in prepared.first_columns.iter().zip(&gains.0[..self.settings.species.len()]) {
            self.figures[column] = self.figures[column].wrapping_add_signed(*gain);
        }
    }
}

/// The cells with one more on every side, and enough after them for a vector to start at any.
fn framed(cells: &[u8], &Land { width, height, wraps, .. }: &Land) -> Vec<u8> {
    let mut framed = vec![ROCK; (width + 2) * (height + 2) + LANES];
    for (y, row) in framed.chunks_exact_mut(width + 2).take(height + 2).enumerate() {
        if wraps || (1..=height).contains(&y) {
            row[1..=width].copy_from_slice(&cells[(y + height - 1) % height * width..][..width]);
        }
        if wraps {
            (row[0], row[width + 1]) = (row[width], row[1]);
        }
    }
    framed
}

impl Growth<'_> {
    /// Changes one band, in which what was due stands already. True if a cell that waited was taken.
    fn change(&self, number: usize, cells: &mut [u8], gains: &mut Gains) -> bool {
        let (width, mut took_waiting, is_even) =
            (self.land.width, false, self.growers.iter().all(|own| own.is_even));
        let (mut chances, mut marks) = (vec![[0; LANES]; width.div_ceil(LANES)], Marks::default());
        for (y, row) in (number << self.land.band_shift..).zip(cells.chunks_mut(width)) {
            let start = (y + 1) * (width + 2) + 1;
            dispatch!(self.level, simd => self.draw_row(simd, start, &mut chances, marks.open(width)));
            marks.each(|x| {
                let (old, cell) = (self.before[start + x], &mut row[x]);
                let in_store = if is_even { chances[x / LANES][x % LANES] } else { self.draw_cell(x, y) };
                if in_store == 0 {
                    return;
                }
                let (mut takers, mut rivals) = (in_store & !WITHERS, Set::default());
                while takers != 0 {
                    rivals = rivals.with_if(self.growers[takers.trailing_zeros() as usize].id.0, true);
                    takers &= takers - 1;
                }
                took_waiting |= *cell == WAITING;
                rivals = rivals.with_if(*cell, *cell != old);
                let place = if rivals.has_several() {
                    self.lot.dice((start + x) as u64).below(rivals.len())
                } else {
                    0
                };
                let new = rivals.iter().nth(place).map_or(BARE, |plant| plant.0);
                gains.0[usize::from(std::mem::replace(cell, new))] -= 1;
                gains.0[usize::from(new)] += 1;
            });
        }
        took_waiting
    }

    /// What chance has in store for one cell, where a row's draws tell only that it may have something.
    #[inline(never)]
    fn draw_cell(&self, x: usize, y: usize) -> i32 {
        let &Land { width, height, .. } = self.land;
        let (at, cell) = ((y + 1) * (width + 2) + x + 1, y * width + x);
        let (old, terrain, mut found) = (self.before[at], self.land.terrain(cell), 0);
        let is_bare = old == BARE || old == WAITING;
        let neighbours = [
            (at - 1, y * width + (x + width - 1) % width),
            (at + 1, y * width + (x + 1) % width),
            (at - width - 2, (y + height - 1) % height * width + x),
            (at + width + 2, (y + 1) % height * width + x),
        ];
        for (bit, (grower, [own, seeding])) in self.growers.iter().zip(&self.keys).enumerate() {
            let Some(plant) = self.prepared.plant(grower.id) else { continue };
            let (draw, on) =
                (own.draw_one(at as u32), |cell| plant.on(cell, self.land.terrain(cell), self.cell_guises));
            let seeders = neighbours
                .iter()
                .filter(|&&(at, _)| self.before[at] == plant.id.0)
                .map(|&(_, cell)| on(cell));
            let spread = seeders
                .filter(|own| is_bare || own.overgrown.has(crate::SpeciesId(old)))
                .fold(0.0, |so_far, own| either(so_far, own.spread));
            let is_seeded = plant.grounds.has(terrain)
                && Odds::new(Percent(spread)).is_met_by(seeding.draw_one(at as u32));
            found |= i32::from(is_seeded || (is_bare && plant.bed(terrain).sprout.is_met_by(draw))) << bit;
            found |=
                if old == plant.id.0 && Odds::new(on(cell).wither).is_met_by(draw) { WITHERS } else { 0 };
        }
        found
    }

    /// Draws for the row at `start` in the frame, and marks the cells for which chance has something in store.
    #[inline(always)]
    fn draw_row<S: Simd>(&self, simd: S, start: usize, chances: &mut [Eight], marks: &mut [u8]) {
        let (stride, zero) = (self.land.width + 2, Ints::splat(simd, 0));
        for (index, (chances, mark)) in chances.iter_mut().zip(marks).enumerate() {
            let at = start + LANES * index;
            let (old, who) =
                (self.cells(simd, at), Ints::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + at as i32);
            let is_bare = old.simd_eq(i32::from(BARE)) | old.simd_eq(i32::from(WAITING));
            let mut found = zero;
            for (bit, (grower, [own, seeding])) in self.growers.iter().zip(&self.keys).enumerate() {
                let (plant, mut takes) = (i32::from(grower.id.0), Mask::splat(simd, false));
                if grower.sprout.is_possible() || grower.wither.is_possible() {
                    // No cell can do both, so one draw serves.
                    let draws = own.draws(who);
                    takes = is_bare & grower.sprout.met_by(draws);
                    found |= (old.simd_eq(plant) & grower.wither.met_by(draws)).to_vector() & WITHERS;
                }
                if grower.spread[0].is_possible() {
                    let mut is_open = is_bare;
                    for weaker in grower.overgrows.iter() {
                        is_open |= old.simd_eq(i32::from(weaker.0));
                    }
                    let neighbours = -(self.cells(simd, at - 1).simd_eq(plant).to_vector()
                        + self.cells(simd, at + 1).simd_eq(plant).to_vector()
                        + self.cells(simd, at - stride).simd_eq(plant).to_vector()
                        + self.cells(simd, at + stride).simd_eq(plant).to_vector());
                    // Chances grow with the neighbours, so those that a draw misses are the neighbours it needs.
                    let (draws, [one, two, three, four]) =
                        (shifted_down(seeding.draws(who), 1), grower.spread);
                    let missed = -(draws.simd_gt(one.0).to_vector()
                        + draws.simd_gt(two.0).to_vector()
                        + draws.simd_gt(three.0).to_vector()
                        + draws.simd_gt(four.0).to_vector());
                    takes |= is_open & neighbours.simd_gt(missed);
                }
                found |= takes.to_vector() & 1_i32 << bit;
            }
            (*chances, *mark) = (found.to_array(), !found.simd_eq(0).to_bitmask() as u8);
        }
    }

    #[inline(always)]
    fn cells<S: Simd>(&self, simd: S, at: usize) -> Ints<S> {
        let eight = &self.before[at..at + LANES];
        Ints::from_fn(
            simd,
            #[inline(always)]
            |lane| i32::from(eight[lane]),
        )
    }
}
