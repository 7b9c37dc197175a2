//! The end of a turn: deaths and births.

use super::scratch::Scratch;
use super::{Tally, Turn};
use crate::Trait;
use crate::animal::{Animal, Herd, MILLION, STRIDE_SHIFT, fit};
use crate::geometry::Heading;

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
        let (rule, keys) = (self.rule, self.keys);
        let is_old = |animal: &Animal| (rule.lifespan > 0) & (animal.age >= rule.lifespan);
        let is_unlucky = |animal: &Animal| rule.death.met_by(animal.draw(keys.death) as u32);
        let is_taken = |animal: &Animal| rule.harvest.met_by((animal.draw(keys.death) >> 32) as u32);
        let dying = if rule.lifespan > 0 || rule.death.is_possible() || rule.harvest.is_possible() {
            scratch
                .picked
                .pick(herd, |own| (own.energy < 0.0) | is_old(own) | is_unlucky(own) | is_taken(own))
        } else {
            scratch.picked.pick(herd, |animal| animal.energy < 0.0)
        };
        for &place in dying.iter().rev() {
            let animal = herd.swap_remove(place as usize);
            *match animal.energy < 0.0 {
                true => &mut tally.starved,
                false if is_old(&animal) || is_unlucky(&animal) => &mut tally.died,
                false => &mut tally.harvested,
            } += 1;
        }
        if !rule.birth.is_possible() {
            return;
        }
        let parents = scratch.picked.pick(herd, |animal| {
            rule.birth.met_by(animal.draw(keys.birth) as u32) & (animal.energy >= rule.birth_energy)
        });
        if is_room {
            fit(herd, parents.len());
            parents.iter().for_each(|&place| self.breed(number, herd, place as usize, tally));
        } else {
            tally.expecting.extend(parents.iter().map(|&place| (number as u32, place)));
        }
    }

    #[inline]
    pub(super) fn breed(&self, number: usize, herd: &mut Herd, place: usize, tally: &mut Tally) {
        let parent = &mut herd[place];
        parent.energy /= 2.0;
        let mut dice = self.keys.young.dice(parent.id);
        let (id, heading) = (dice.bits(), Heading(dice.bits() as u16));
        let mut young = Animal { id, heading, age: 0, busy: 0, stride: 0, ..*parent };
        if let Some(end) = self.land.travel(young.at, self.compass.way(heading, MILLION)) {
            (young.at, young.stride) = (end, (MILLION >> STRIDE_SHIFT) as u16);
        }
        for (which, mutation) in Trait::ALL.into_iter().zip(self.rule.mutations) {
            if mutation > 0.0 {
                young.mutate(which, mutation, &mut dice);
            }
        }
        if self.land.band_of(young.at) == number { herd } else { &mut tally.strays }.push(young);
        tally.born += 1;
    }
}
