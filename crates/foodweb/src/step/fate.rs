//! The end of a turn: who dies, and who would breed.

use super::crowding::DOOMED;
use super::remains::Remains;
use super::scratch::Scratch;
use super::{Tally, Turn};
use crate::animal::Field;
use crate::chance::Odds;
use crate::herd::Herd;
use crate::lanes::{Ints, LANES, Marks, Reals};
use crate::prepared::Fate;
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
        match self.kind.needs.fate {
            false => self.mark_fates::<true>(herd, &mut scratch.marks, tally),
            true => self.mark_fates::<false>(herd, &mut scratch.marks, tally),
        }
        let [dying, parents, harvested] = &mut scratch.marks;
        if is_room {
            parents.each(|place| {
                self.breed(number, herd, (place, herd.get(place)), self.kind.litter, None, tally)
            });
        }
        if self.kind.needs.fate {
            let left = |place| {
                Remains::of(self.kind, herd, place, self.land, self.keys.rank)
                    .filter(|_| !harvested.has(place))
            };
            dying.each(|place| tally.remains.extend(left(place)));
        }
        dying.each(|place| herd.remove(place));
        if !is_room {
            dying.each(|place| parents.swap_remove(place));
            tally.expecting.reserve(parents.count() as usize);
            parents.each(|place| tally.expecting.push((number as u32, place as u32)));
            if self.kind.parents == 2 {
                tally.mothers.reserve(parents.count() as usize);
                parents.each(|place| tally.mothers.push(herd.get(place)));
            }
        }
        herd.fit(0);
    }

    /// Marks those who die, those who would breed and, unless they are all `ALIKE`, those who are harvested. It counts
    /// the deaths by their causes.
    fn mark_fates<const ALIKE: bool>(
        &self,
        herd: &Herd,
        [dying, parents, taken]: &mut [Marks; 3],
        tally: &mut Tally,
    ) {
        let (kind, keys, mut left) = (self.kind, self.keys, herd.len());
        let (marks, all_taken) =
            (dying.open(left).iter_mut().zip(parents.open(left)), taken.open(if ALIKE { 0 } else { left }));
        let (mut starved, mut died, mut harvested) = (0, 0, 0);
        let is_mortal = kind.lifespan > 0
            || kind.fate.death.is_possible()
            || kind.fate.harvest.is_possible()
            || kind.needs.crowding
            || kind.needs.mortality;
        let (usual, has_sexes) = (kind.fate, kind.parents == 2);
        dispatch!(self.level, simd => {
            for (index, (block, (dying, parents))) in herd.blocks().iter().zip(marks).enumerate() {
                let fates = if ALIKE { [&usual; LANES] } else { herd.extras().guises(index).map(#[inline(always)] |guise| &kind.in_guise(guise).fate) };
                let (who, energy) = (block.load(simd, Field::IdLow), block.load(simd, Field::Energy).bitcast::<Reals<_>>());
                let living = if left < 8 { (1 << left) - 1 } else { 0xff };
                left = left.wrapping_sub(8);
                let (mut dead, mut taken) = (energy.simd_lt(0.0).to_bitmask() & living, 0);
                starved += dead.count_ones();
                if is_mortal {
                    let is_old = block.load(simd, Field::Age).cast_unsigned().simd_gt(each::<_, ALIKE>(simd, fates, |own| own.last_age as i32).cast_unsigned());
                    let is_doomed = block.load(simd, Field::Busy).simd_ge(DOOMED as i32);
                    let by_chance = Odds::each_met_by(each::<_, ALIKE>(simd, fates, |own| own.death.0), keys.death.draws(who));
                    let fated = (is_old | is_doomed | by_chance).to_bitmask() & living & !dead;
                    taken = Odds::each_met_by(each::<_, ALIKE>(simd, fates, |own| own.harvest.0), keys.harvest.draws(who)).to_bitmask() & living & !(dead | fated);
                    (died, harvested) = (died + fated.count_ones(), harvested + taken.count_ones());
                    dead |= fated | taken;
                }
                let least_energy = each::<_, ALIKE>(simd, fates, |own| own.birth_energy.to_bits() as i32).bitcast::<Reals<_>>();
                let mut breeds = Odds::each_met_by(each::<_, ALIKE>(simd, fates, |own| own.birth.0), keys.birth.draws(who)) & energy.simd_ge(least_energy);
                if has_sexes {
                    breeds &= (block.load(simd, Field::IdHigh) & 1).simd_eq(0);
                }
                (*dying, *parents) = (dead as u8, (breeds.to_bitmask() & !dead) as u8);
                if !ALIKE {
                    all_taken[index] = taken as u8;
                }
            }
        });
        tally.starved += starved;
        tally.died += died;
        tally.harvested += harvested;
    }
}

/// One figure of each of eight fates.
#[inline(always)]
fn each<S: Simd, const ALIKE: bool>(
    simd: S,
    fates: [&Fate; LANES],
    figure: impl Fn(&Fate) -> i32,
) -> Ints<S> {
    if ALIKE {
        Ints::splat(simd, figure(fates[0]))
    } else {
        Ints::from_fn(
            simd,
            #[inline(always)]
            |lane| figure(fates[lane]),
        )
    }
}
