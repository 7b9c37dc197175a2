//! Births, and the lot that decides who gives birth where there is not room for all.

use super::mating::{Father, Wish};
use super::{Tally, Team, Turn};
use crate::animal::{Animal, Field};
use crate::chance::Dice;
use crate::geometry::{CELL, Heading};
use crate::herd::Herd;
use crate::prepared::AnimalKind;
use crate::standing::{Origin, Standing};
use crate::{Band, SpeciesId, Trait};

impl Turn<'_> {
    /// Gives an animal in the band with this `number` so many young.
    #[inline(always)]
    pub(super) fn breed(
        &self,
        number: usize,
        herd: &mut Herd,
        (place, parent): (usize, Animal),
        litter: u32,
        father: Option<&Father>,
        tally: &mut Tally,
    ) {
        let (mut dice, shares) = (self.keys.young.dice(parent.id()), (litter + 1) as f32);
        let (energy, dose) =
            (parent.energy / shares, if self.kind.needs.heirs { parent.dose / shares } else { 0.0 });
        herd.set_word(place, Field::Energy, energy.to_bits());
        if self.kind.needs.heirs {
            herd.set_word(place, Field::Dose, dose.to_bits());
        }
        for _ in 0..litter {
            let young = Animal { energy, dose, ..self.young(&parent, father, &mut dice) };
            if self.land.band_of(young.at()) == number {
                herd.push(young);
            } else {
                tally.strays.push(young);
            }
        }
        tally.born += litter;
    }

    /// A young, one cell from its mother, with no energy yet.
    #[inline(always)]
    pub(super) fn young(&self, mother: &Animal, father: Option<&Father>, dice: &mut Dice) -> Animal {
        let own = self.kind.in_guise(mother.guise);
        let mut young = Animal::new(dice.bits(), mother.at(), Heading(dice.bits() as u16));
        if let Some(end) =
            self.land.travel(young.at(), self.compass.way(young.gait.heading, CELL), own.grounds)
        {
            young.move_to(end, CELL);
        }
        let tosses = if father.is_some() { dice.bits() } else { 0 };
        for which in Trait::ALL {
            let his =
                father.filter(|_| tosses >> which as u32 & 1 == 1).map(|his| his.traits[which as usize]);
            young.set_word(which.field(), his.unwrap_or(mother.millionths(which)));
            let mutation = which.heredity(own).mutation;
            if mutation > 0.0 {
                young.mutate(which, mutation, dice);
            }
        }
        if self.kind.needs.heirs {
            (0..own.species.makeup.states.len())
                .for_each(|group| young.stand(group, Standing::new(0, Origin::Start, self.step)));
            young.genes = own.inheritance.young(mother.genes, father.map(|his| his.genes), dice);
        }
        self.witness
            .into_iter()
            .for_each(|witness| witness.see(young.id(), mother, father.map(Father::animal)));
        young
    }
}

/// The memory is asked for a mother so many births before hers.
const FETCHED_AHEAD: usize = 8;

/// One who would give birth. `number` is her place among the expecting of her species.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Birth {
    lot: u64,
    member: u8,
    band: u32,
    place: u32,
    number: u32,
}

impl<const ROOM: usize> Team<'_, ROOM> {
    /// Whether each of its animals could have a whole litter at once, within its species' limit and the `room` of
    /// the world.
    #[inline(always)]
    pub(super) fn has_room_for_all(&self, room: u32, count: impl Fn(SpeciesId) -> u32) -> bool {
        let young = |Turn { kind, .. }: &Turn| u64::from(count(kind.id)) * u64::from(kind.litter);
        let fits = |turn: &Turn| {
            turn.kind.limit == 0 || u64::from(count(turn.kind.id)) + young(turn) <= turn.kind.limit.into()
        };
        self.turns().iter().all(|turn| fits(turn) && !turn.kind.needs.late_births)
            && self.turns().iter().map(young).sum::<u64>() <= room.into()
    }

    /// Lets those of the expecting breed who have a mate or need none, in the order of a lot, as far as their limits
    /// and the `room` of the world go. Says how many young the world had no room for.
    pub(super) fn breed_within(&self, mut room: u32, bands: &mut [Band], tallies: &mut [Tally]) -> u32 {
        let (mut births, mut fathers, mut own_rooms) = (
            Vec::with_capacity(tallies.iter().map(|own| own.expecting.len()).sum()),
            [(); ROOM].map(|()| Vec::new()),
            [u32::MAX; ROOM],
        );
        let (mut all_wanted, mut is_short, mut held_back) = (0, false, 0_u32);
        for (member, (turn, tally)) in self.turns().iter().zip(&mut *tallies).enumerate() {
            let herd = |band: u32| &bands[band as usize].herds[turn.own()];
            let has_sexes = turn.kind.parents == 2;
            if has_sexes && !tally.expecting.is_empty() {
                let wish = |female: &Animal| Wish::of(turn.kind, female, turn.keys.choice.draw(female.id()));
                fathers[member] = turn.fathers(bands, &Vec::from_iter(tally.mothers.iter().map(wish)));
            }
            let mut wanted = 0;
            for ((band, place), number) in tally.expecting.drain(..).zip(0..) {
                if !has_sexes || fathers[member][number as usize].is_some() {
                    births.push(Birth { lot: 0, member: member as u8, band, place, number });
                    wanted += u64::from(litter_of(turn.kind, herd(band), place));
                }
            }
            if turn.kind.limit > 0 {
                let alive: usize = bands.iter().map(|band| band.herds[turn.own()].len()).sum();
                own_rooms[member] = turn.kind.limit.saturating_sub(alive as u32);
            }
            (all_wanted, is_short) = (all_wanted + wanted, is_short || wanted > own_rooms[member].into());
        }
        if is_short || all_wanted > room.into() {
            for birth in &mut births {
                let turn = &self.turns()[usize::from(birth.member)];
                birth.lot = turn
                    .keys
                    .queue
                    .draw(bands[birth.band as usize].herds[turn.own()].id(birth.place as usize));
            }
            births.sort_unstable();
        }
        for (index, &Birth { member, band, place, number, .. }) in births.iter().enumerate() {
            if let Some(later) = births.get(index + FETCHED_AHEAD) {
                bands[later.band as usize].herds[self.turns()[usize::from(later.member)].own()]
                    .fetch(later.place as usize, Field::Energy);
            }
            let (member, turn) = (usize::from(member), &self.turns()[usize::from(member)]);
            let herd = &mut bands[band as usize].herds[turn.own()];
            let wanted = litter_of(turn.kind, herd, place).min(own_rooms[member]);
            let litter = wanted.min(room);
            (room, own_rooms[member]) = (room - litter, own_rooms[member] - wanted);
            held_back = held_back.saturating_add(wanted - litter);
            if litter > 0 {
                let mother = tallies[member]
                    .mothers
                    .get(number as usize)
                    .copied()
                    .unwrap_or_else(|| herd.get(place as usize));
                let father = fathers[member].get(number as usize).and_then(Option::as_ref);
                turn.breed(
                    band as usize,
                    herd,
                    (place as usize, mother),
                    litter,
                    father,
                    &mut tallies[member],
                );
            }
        }
        held_back
    }
}

#[inline(always)]
fn litter_of(kind: &AnimalKind, herd: &Herd, place: u32) -> u32 {
    kind.at(herd, place as usize).litter
}
