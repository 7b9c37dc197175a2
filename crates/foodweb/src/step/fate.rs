//! The end of a turn: deaths and births.

use super::scratch::Scratch;
use super::{Tally, Team, Turn};
use crate::animal::{Animal, STRIDE_SHIFT, Word};
use crate::chance::cut_off;
use crate::geometry::{CELL, Heading};
use crate::herd::Herd;
use crate::lanes::{Marks, Mask, Reals};
use crate::{Band, Trait};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

impl Turn<'_> {
    /// Unless there `is_room` for every animal to breed, those who would are only listed.
    #[inline(never)]
    pub(super) fn die_and_breed(
        &self,
        number: usize,
        herd: &mut Herd,
        is_room: bool,
        scratch: &mut Scratch,
        tally: &mut Tally,
    ) {
        let [dying, parents] = &mut scratch.marks;
        self.mark_fates(herd, dying, parents, tally);
        if is_room {
            parents.each(|place| self.breed(number, herd, place, tally));
        }
        dying.each(|place| _ = herd.remove(place));
        if !is_room {
            // The deaths have moved them about.
            self.mark_fates(herd, dying, parents, tally);
            parents.each(|place| tally.expecting.push((number as u32, place as u32)));
        }
        herd.fit(0);
    }

    /// Marks those who die and those who would breed, and counts the deaths by their causes.
    fn mark_fates(&self, herd: &Herd, dying: &mut Marks, parents: &mut Marks, tally: &mut Tally) {
        let (rule, keys, mut left) = (self.rule, self.keys, herd.len());
        let marks = dying.open(left).iter_mut().zip(parents.open(left));
        let (mut starved, mut died, mut harvested) = (0, 0, 0);
        dispatch!(self.level, simd => {
            for (block, (dying, parents)) in herd.blocks().iter().zip(marks) {
                let (who, energy) = (block.load(simd, Word::IdLow), block.load(simd, Word::Energy).bitcast::<Reals<_>>());
                let living = if left < 8 { (1 << left) - 1 } else { 0xff };
                left = left.wrapping_sub(8);
                let mut dead = energy.simd_lt(0.0).to_bitmask() & living;
                starved += dead.count_ones();
                if rule.is_mortal {
                    let is_old = block.load(simd, Word::Age).cast_unsigned().simd_ge(rule.lifespan) & Mask::splat(simd, rule.lifespan > 0);
                    let fated = (is_old | rule.death.met_by(keys.death.draws(who))).to_bitmask() & living & !dead;
                    let taken = rule.harvest.met_by(keys.harvest.draws(who)).to_bitmask() & living & !(dead | fated);
                    (died, harvested) = (died + fated.count_ones(), harvested + taken.count_ones());
                    dead |= fated | taken;
                }
                let breeds = rule.birth.met_by(keys.birth.draws(who)) & energy.simd_ge(rule.birth_energy);
                (*dying, *parents) = (dead as u8, (breeds.to_bitmask() & !dead) as u8);
            }
        });
        tally.starved += starved;
        tally.died += died;
        tally.harvested += harvested;
    }

    #[inline(always)]
    fn breed(&self, number: usize, herd: &mut Herd, place: usize, tally: &mut Tally) {
        let parent = herd.get(place);
        let (mut dice, energy) = (self.keys.young.dice(parent.id), parent.energy / 2.0);
        herd.set_word(place, Word::Energy, energy.to_bits());
        let (id, heading) = (dice.bits(), Heading(dice.bits() as u16));
        let mut young = Animal { id, heading, energy, age: 0, busy: 0, stride: 0, ..parent };
        if let Some(end) = self.land.travel(young.at, self.compass.way(heading, CELL)) {
            (young.at, young.stride) = (end, (CELL >> STRIDE_SHIFT) as u16);
        }
        if self.rule.mutates {
            for (which, mutation) in Trait::ALL.into_iter().zip(self.rule.mutations) {
                if mutation > 0.0 {
                    young.mutate(which, mutation, &mut dice);
                }
            }
        }
        if self.land.band_of(young.at) == number {
            herd.push(young);
        } else {
            tally.strays.push(young);
        }
        tally.born += 1;
    }
}

impl<const ROOM: usize> Team<'_, ROOM> {
    /// Lets as many of the expecting breed as there is room for, chosen by lot. Says how many must wait.
    pub(super) fn breed_within(&self, room: u32, bands: &mut [Band], tallies: &mut [Tally]) -> u32 {
        let mut expecting = Vec::new();
        for (member, (turn, tally)) in self.turns().iter().zip(&mut *tallies).enumerate() {
            expecting.extend(tally.expecting.drain(..).map(|(band, place)| {
                let lot = bands[band as usize].herds[turn.own()].get(place as usize).draw(turn.keys.queue);
                (lot, member as u8, band, place)
            }));
        }
        let last = cut_off(expecting.iter().map(|&(lot, ..)| lot), room as usize);
        let mut born = 0;
        for &(_, member, band, place) in
            expecting.iter().filter(|(lot, ..)| Some(*lot) <= last).take(room as usize)
        {
            let (turn, tally) = (&self.turns()[usize::from(member)], &mut tallies[usize::from(member)]);
            turn.breed(band as usize, &mut bands[band as usize].herds[turn.own()], place as usize, tally);
            born += 1;
        }
        expecting.len() as u32 - born
    }
}
