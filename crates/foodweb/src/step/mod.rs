//! One step: the animals' turns, level by level, and then the plants'.
//!
//! The species of a turn first move, band by band. Once all have reached their new bands, everything else that an
//! animal does concerns only its own cell, so each band feeds, dies and breeds by itself.

mod breed;
mod crowding;
mod fate;
mod feed;
mod grow;
mod hunt;
mod roam;
mod scratch;
mod share;
mod team;
mod walk;

pub(crate) use roam::Crossing;

use crate::animal::Animal;
use crate::chance::{Keys, poisson};
use crate::geometry::{COMPASS, Compass};
use crate::land::Land;
use crate::prepared::{AnimalKind, BySpecies, Prepared};
use crate::{Figure, FoodWeb, MOST_SPECIES};
use fearless_simd::Level;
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
    /// Near the limit, the band and the place in it of each that would breed.
    expecting: Vec<(u32, u32)>,
}

impl Sum for Tally {
    fn zero() -> Self {
        let (strays, expecting) = (Vec::new(), Vec::new());
        Self { meals: [0; 64], born: 0, starved: 0, died: 0, harvested: 0, strays, expecting }
    }

    fn plus(mut self, other: Self) -> Self {
        self.meals.iter_mut().zip(other.meals).for_each(|(own, more)| *own += more);
        self.born += other.born;
        self.starved += other.starved;
        self.died += other.died;
        self.harvested += other.harvested;
        self.strays.extend(other.strays);
        self.expecting.extend(other.expecting);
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
        for columns in prepared.first_columns.windows(2) {
            self.figures[columns[0] + 1..columns[1]].fill(0);
        }
        for species in prepared.turns.iter().map(|places| &prepared.animals[places.clone()]) {
            match species {
                [_] => self.take_turn::<1>(&prepared, species),
                _ => self.take_turn::<MOST_SPECIES>(&prepared, species),
            }
            self.let_in(species);
        }
        self.grow(&prepared);
        self.take_means();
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
                        for turn in team.turns().iter().filter(|turn| turn.kind.crowding.0 > 0.0) {
                            turn.doom_the_crowded(number, &mut band.herds[turn.own()], cells.len(), scratch);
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
                let caught: u32 = kind.prey.iter().map(|prey| tally.meals[prey.index()]).sum();
                caught + tally.starved + tally.died + tally.harvested
            };
            let room = room + species.iter().zip(&tallies).map(gone).sum::<u32>();
            self.held_back += team.breed_within(room, &mut self.bands, &mut tallies);
        }
        species.iter().zip(tallies).for_each(|(kind, tally)| self.enter(kind, tally));
    }

    /// Enters a turn in the record.
    fn enter(&mut self, kind: &AnimalKind, tally: Tally) {
        self.record(kind.id, Figure::Born, tally.born);
        self.record(kind.id, Figure::Starved, tally.starved);
        self.record(kind.id, Figure::Died, tally.died);
        self.record(kind.id, Figure::Removed, tally.harvested);
        self.record(kind.id, Figure::Harvested, tally.harvested);
        kind.prey.iter().for_each(|prey| self.record(prey, Figure::Eaten, tally.meals[prey.index()]));
        kind.plants
            .iter()
            .for_each(|plant| *self.figure_mut(plant, Figure::Count) -= tally.meals[plant.index()]);
        for food in kind.prey.iter().chain(kind.plants.iter()) {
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
        let wanting: Vec<u32> =
            species.iter().map(|kind| poisson(kind.arrivals, &mut self.generator)).collect();
        let (mut waiting, mut room) = (wanting.iter().sum::<u32>(), self.room());
        self.held_back += waiting.saturating_sub(room);
        for (kind, wanting) in species.iter().zip(wanting) {
            let mut admitted = wanting.min(room);
            if room < waiting && wanting < waiting {
                admitted = 0;
                for queue in (waiting - wanting + 1..=waiting).rev() {
                    admitted += u32::from(self.generator.below(queue) < room - admitted);
                }
            }
            (waiting, room) = (waiting - wanting, room - admitted);
            self.scatter(kind.id, admitted);
        }
    }
}
