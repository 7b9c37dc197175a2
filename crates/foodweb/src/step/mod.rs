//! One step: the animals' turns, level by level, then the plants', then the When rules, and then new generations.
//!
//! The species of a turn first move, band by band. Once all have reached their new bands, everything else that an
//! animal does concerns only its own cell, so each band feeds, dies and breeds by itself.

mod breed;
mod calling;
mod crowding;
mod fate;
mod feed;
mod generation;
mod grow;
mod guises;
mod hunt;
mod mating;
mod poison;
mod remains;
mod roam;
mod scratch;
mod share;
mod team;
mod walk;
mod when;

pub(crate) use roam::Crossing;
pub(crate) use scratch::with_marks;

use crate::animal::{Animal, GuiseId};
use crate::chance::{Keys, admitted, poisson};
use crate::columns::ENDINGS;
use crate::geometry::{COMPASS, Compass};
use crate::land::Land;
use crate::pedigree::Witness;
use crate::prepared::{AnimalKind, BySpecies, Prepared};
use crate::rules::Source;
use crate::{Figure, FoodWeb, MOST_SPECIES, SpeciesId};
use fearless_simd::Level;
use remains::Remains;
use share::{Sum, each_band, is_shared};
use std::sync::Arc;
use team::Team;

/// The weight of the latest step in the running mean of a link's meals.
const MEAL_WEIGHT: f32 = 1.0 / 16.0;

/// What every band needs for one species' part in a turn.
struct Turn<'a> {
    level: Level,
    kind: &'a AnimalKind,
    prepared: &'a Prepared,
    land: &'a Land,
    compass: &'a Compass,
    step: u64,
    keys: Keys,
    cell_guises: &'a [GuiseId],
    witness: Option<&'a Witness>,
}

impl Turn<'_> {
    /// Its species' place among a band's herds.
    #[inline(always)]
    fn own(&self) -> usize {
        self.kind.id.index()
    }
}

/// What happened in some bands during a species' turn.
struct Tally {
    meals: BySpecies<u32>,
    born: u32,
    starved: u32,
    died: u32,
    harvested: u32,
    /// Young who stepped out of their parents' band.
    strays: Vec<Animal>,
    /// Where births wait for all bands, the band and the place in it of each that would breed.
    expecting: Vec<(u32, u32)>,
    /// Those themselves, if they need mates: they are copied while they are in the cache.
    mothers: Vec<Animal>,
    /// Those of the meals that left their plant standing.
    sips: Vec<(SpeciesId, u32)>,
    remains: Vec<Remains>,
}

impl Sum for Tally {
    fn zero() -> Self {
        let (strays, expecting, mothers, sips, remains) = Default::default();
        Self {
            meals: [0; 64],
            born: 0,
            starved: 0,
            died: 0,
            harvested: 0,
            strays,
            expecting,
            mothers,
            sips,
            remains,
        }
    }

    fn plus(mut self, other: Self) -> Self {
        self.meals.iter_mut().zip(other.meals).for_each(|(own, more)| *own += more);
        self.born += other.born;
        self.starved += other.starved;
        self.died += other.died;
        self.harvested += other.harvested;
        self.strays.extend(other.strays);
        self.expecting.extend(other.expecting);
        self.mothers.extend(other.mothers);
        self.sips.extend(other.sips);
        self.remains.extend(other.remains);
        self
    }
}

impl<const ROOM: usize> Sum for [Tally; ROOM] {
    fn zero() -> Self {
        std::array::from_fn(|_| Tally::zero())
    }

    fn plus(mut self, other: Self) -> Self {
        for (own, more) in self.iter_mut().zip(other) {
            *own = std::mem::replace(own, Tally::zero()).plus(more);
        }
        self
    }
}

impl FoodWeb {
    pub(crate) fn take_step(&mut self) {
        self.steps += 1;
        self.held_back = 0;
        let prepared = Arc::clone(&self.prepared);
        prepared.animal_columns.iter().for_each(|first| self.figures[first + 1..][..ENDINGS.len()].fill(0));
        for (column, _) in self.rulebook.records.iter().filter(|(_, source)| matches!(source, Source::Firing))
        {
            self.figures[*column] = 0;
        }
        for species in prepared.turns.iter().map(|places| &prepared.animals[places.clone()]) {
            match species {
                [_] => self.take_turn::<1>(&prepared, species),
                _ => self.take_turn::<MOST_SPECIES>(&prepared, species),
            }
            self.let_in(species);
            species
                .iter()
                .filter(|kind| kind.needs.reading_at_birth)
                .for_each(|kind| self.read_guises(kind, true));
        }
        self.grow(&prepared);
        if prepared.has_more_to_do {
            self.apply_when_rules(&prepared);
            self.turn_generations(&prepared);
        }
        self.take_stock();
    }

    /// The turn of some species, of which there are at most `ROOM`.
    fn take_turn<const ROOM: usize>(&mut self, prepared: &Prepared, species: &[AnimalKind]) {
        let (count, room) = (species.iter().map(|kind| self.count(kind.id)).sum::<u32>(), self.room());
        let (keys, level, land, step) = (Keys::new(&mut self.generator), self.level, &self.land, self.steps);
        let team = Team::<ROOM>::new(species, |kind| Turn {
            level,
            kind,
            prepared,
            land,
            compass: &COMPASS,
            step,
            keys,
            cell_guises: &self.cell_guises,
            witness: self.witness.as_deref(),
        });
        let is_room = team.has_room_for_all(room, |id| self.count(id));
        team.roam(&mut self.bands, &self.cells, &mut self.crossings, count as usize);
        let (crossings, last) = (&self.crossings, species[species.len() - 1].id.index());
        let mut tallies = each_band(
            &mut self.bands,
            &mut self.cells,
            land,
            count as usize,
            |number, band, cells, tallies: &mut [Tally; ROOM]| {
                roam::arrive(&mut band.herds[last], number, crossings);
                if team.turns().iter().any(|turn| !band.herds[turn.own()].is_empty()) {
                    scratch::with(|scratch| {
                        for turn in team.turns().iter().filter(|turn| turn.kind.needs.crowding) {
                            turn.doom_the_crowded(number, &mut band.herds[turn.own()], cells.len(), scratch);
                        }
                        for turn in team.turns().iter().filter(|turn| turn.kind.species.may_be_dosed) {
                            turn.shed_poison(&mut band.herds[turn.own()]);
                        }
                        team.feed(number, band, cells, scratch, tallies);
                        for (turn, tally) in team.turns().iter().zip(tallies) {
                            turn.die_and_breed(number, &mut band.herds[turn.own()], is_room, scratch, tally);
                        }
                    });
                }
            },
        );
        self.crossings.iter_mut().for_each(Crossing::clear);
        if tallies.iter().any(|tally| !tally.expecting.is_empty()) {
            let gone = |(kind, tally): (&AnimalKind, &Tally)| {
                let caught: u32 = kind.any_prey.iter().map(|prey| tally.meals[prey.index()]).sum();
                caught + tally.starved + tally.died + tally.harvested
            };
            let room = room + species.iter().zip(&tallies).map(gone).sum::<u32>();
            self.held_back += team.breed_within(room, &mut self.bands, &mut tallies);
        }
        let mut remains = Vec::new();
        for (kind, mut tally) in species.iter().zip(tallies) {
            remains.append(&mut tally.remains);
            self.enter(kind, tally);
        }
        if !remains.is_empty() {
            self.lay_remains(remains);
        }
    }

    /// Enters a turn in the record.
    fn enter(&mut self, kind: &AnimalKind, tally: Tally) {
        self.record(kind.id, Figure::Born, tally.born);
        self.record(kind.id, Figure::Starved, tally.starved);
        self.record(kind.id, Figure::Died, tally.died);
        self.record(kind.id, Figure::Removed, tally.harvested);
        self.record(kind.id, Figure::Harvested, tally.harvested);
        tally.sips.iter().for_each(|&(plant, sips)| *self.figure_mut(plant, Figure::Count) += sips);
        kind.any_prey.iter().for_each(|prey| self.record(prey, Figure::Eaten, tally.meals[prey.index()]));
        kind.any_plants
            .iter()
            .for_each(|plant| *self.figure_mut(plant, Figure::Count) -= tally.meals[plant.index()]);
        for food in kind.any_prey.iter().chain(kind.any_plants.iter()) {
            // Until there is a past to speak of, it is the plain mean of the steps so far.
            let weight = MEAL_WEIGHT.max(1.0 / self.steps as f32);
            let mean = &mut self.meals[kind.id.index()][food.index()];
            let next = *mean + (tally.meals[food.index()] as f32 - *mean) * weight;
            *mean = if next < 1e-4 { 0.0 } else { next };
        }
        tally.strays.into_iter().for_each(|young| self.settle(kind.id, young));
    }

    /// Lets the arrivals of these species in. At the limit, each has the same chance of the room that is left.
    fn let_in(&mut self, species: &[AnimalKind]) {
        if species.iter().all(|kind| kind.arrivals == 0.0) || self.land.open_cells() == 0 {
            return;
        }
        let mean =
            |kind: &AnimalKind| if self.land.cells_among(kind.grounds) > 0 { kind.arrivals } else { 0.0 };
        let wanting: Vec<u32> = species.iter().map(|kind| poisson(mean(kind), &mut self.generator)).collect();
        let (mut waiting, mut room) = (wanting.iter().sum::<u32>(), self.room());
        self.held_back += waiting.saturating_sub(room);
        for (kind, wanting) in species.iter().zip(wanting) {
            let admitted = admitted(wanting.into(), waiting.into(), room, &mut self.generator);
            (waiting, room) = (waiting - wanting, room - admitted);
            self.scatter(kind.id, admitted);
        }
    }
}
