//! Births, and the lot that decides who gives birth where there is not room for all.

use super::{Tally, Team, Turn};
use crate::animal::{Animal, Field};
use crate::geometry::{CELL, Heading};
use crate::herd::Herd;
use crate::{Band, SpeciesId, Trait};

impl Turn<'_> {
    /// Gives an animal in the band with this `number` so many young.
    #[inline(always)]
    pub(super) fn breed(&self, number: usize, herd: &mut Herd, place: usize, litter: u32, tally: &mut Tally) {
        let parent = herd.get(place);
        let (mut dice, energy) = (self.keys.young.dice(parent.id()), parent.energy / (litter + 1) as f32);
        herd.set_word(place, Field::Energy, energy.to_bits());
        for _ in 0..litter {
            let mut young =
                Animal { energy, ..Animal::new(dice.bits(), parent.at(), Heading(dice.bits() as u16)) };
            if let Some(end) = self.land.travel(young.at(), self.compass.way(young.gait.heading, CELL)) {
                young.move_to(end, CELL);
            }
            for which in Trait::ALL {
                young.set_word(which.field(), parent.millionths(which));
                let mutation = which.heredity(self.kind).mutation;
                if mutation > 0.0 {
                    young.mutate(which, mutation, &mut dice);
                }
            }
            if self.land.band_of(young.at()) == number {
                herd.push(young);
            } else {
                tally.strays.push(young);
            }
        }
        tally.born += litter;
    }
}

impl<const ROOM: usize> Team<'_, ROOM> {
    /// Whether each of its animals could have a whole litter, within its species' limit and the `room` of the world.
    #[inline(always)]
    pub(super) fn has_room_for_all(&self, room: u32, count: impl Fn(SpeciesId) -> u32) -> bool {
        let young = |Turn { kind, .. }: &Turn| u64::from(count(kind.id)) * u64::from(kind.litter);
        let fits = |turn: &Turn| {
            turn.kind.limit == 0 || u64::from(count(turn.kind.id)) + young(turn) <= turn.kind.limit.into()
        };
        self.turns().iter().all(fits) && self.turns().iter().map(young).sum::<u64>() <= room.into()
    }

    /// Lets the expecting breed in the order of a lot, as far as their limits and the `room` of the world go. Says how
    /// many young the world had no room for.
    pub(super) fn breed_within(&self, mut room: u32, bands: &mut [Band], tallies: &mut [Tally]) -> u32 {
        let (mut expecting, mut own_rooms, mut held_back) = (Vec::new(), [u32::MAX; ROOM], 0_u32);
        for (member, (turn, tally)) in self.turns().iter().zip(&mut *tallies).enumerate() {
            let herd = |band: u32| &bands[band as usize].herds[turn.own()];
            let with_lot = |(band, place)| {
                (turn.keys.queue.draw(herd(band).id(place as usize)), member as u8, band, place)
            };
            expecting.extend(tally.expecting.drain(..).map(with_lot));
            if turn.kind.limit > 0 {
                let alive: usize = bands.iter().map(|band| band.herds[turn.own()].len()).sum();
                own_rooms[member] = turn.kind.limit.saturating_sub(alive as u32);
            }
        }
        expecting.sort_unstable();
        for (_, member, band, place) in expecting {
            let (member, band) = (usize::from(member), band as usize);
            let turn = &self.turns()[member];
            let wanted = turn.kind.litter.min(own_rooms[member]);
            let litter = wanted.min(room);
            (room, own_rooms[member]) = (room - litter, own_rooms[member] - wanted);
            held_back = held_back.saturating_add(wanted - litter);
            if litter > 0 {
                turn.breed(
                    band,
                    &mut bands[band].herds[turn.own()],
                    place as usize,
                    litter,
                    &mut tallies[member],
                );
            }
        }
        held_back
    }
}
