//! The end of a turn: who dies, and who would breed.

use super::crowding::DOOMED;
use super::scratch::Scratch;
use super::{Tally, Turn};
use crate::animal::Field;
use crate::chance::Odds;
use crate::herd::Herd;
use crate::lanes::{Marks, Mask, Reals};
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
            parents.each(|place| self.breed(number, herd, place, self.kind.litter, tally));
        }
        dying.each(|place| herd.remove(place));
        if !is_room {
            // The deaths have moved them about.
            self.mark_fates(herd, dying, parents, tally);
            parents.each(|place| tally.expecting.push((number as u32, place as u32)));
        }
        herd.fit(0);
    }

    /// Marks those who die and those who would breed, and counts the deaths by their causes.
    fn mark_fates(&self, herd: &Herd, dying: &mut Marks, parents: &mut Marks, tally: &mut Tally) {
        let (kind, keys, mut left) = (self.kind, self.keys, herd.len());
        let marks = dying.open(left).iter_mut().zip(parents.open(left));
        let (mut starved, mut died, mut harvested) = (0, 0, 0);
        let [birth, death, harvest] =
            [Odds::new(kind.birth_chance), Odds::new(kind.death_chance), Odds::new(kind.harvest)];
        let is_mortal =
            kind.lifespan > 0 || death.is_possible() || harvest.is_possible() || kind.crowding.0 > 0.0;
        dispatch!(self.level, simd => {
            for (block, (dying, parents)) in herd.blocks().iter().zip(marks) {
                let (who, energy) = (block.load(simd, Field::IdLow), block.load(simd, Field::Energy).bitcast::<Reals<_>>());
                let living = if left < 8 { (1 << left) - 1 } else { 0xff };
                left = left.wrapping_sub(8);
                let mut dead = energy.simd_lt(0.0).to_bitmask() & living;
                starved += dead.count_ones();
                if is_mortal {
                    let is_old = block.load(simd, Field::Age).cast_unsigned().simd_ge(kind.lifespan) & Mask::splat(simd, kind.lifespan > 0);
                    let is_doomed = block.load(simd, Field::Busy).simd_ge(DOOMED as i32);
                    let fated = (is_old | is_doomed | death.met_by(keys.death.draws(who))).to_bitmask() & living & !dead;
                    let taken = harvest.met_by(keys.harvest.draws(who)).to_bitmask() & living & !(dead | fated);
                    (died, harvested) = (died + fated.count_ones(), harvested + taken.count_ones());
                    dead |= fated | taken;
                }
                let breeds = birth.met_by(keys.birth.draws(who)) & energy.simd_ge(kind.birth_energy as f32);
                (*dying, *parents) = (dead as u8, (breeds.to_bitmask() & !dead) as u8);
            }
        });
        tally.starved += starved;
        tally.died += died;
        tally.harvested += harvested;
    }
}
