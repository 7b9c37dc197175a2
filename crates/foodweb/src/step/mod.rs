//! One step: the animals' turns, level by level, and then the plants'.
//!
//! The species of a turn first move, band by band. Once all have reached their new bands, everything else that an
//! animal does concerns only its own cell, so each band feeds, dies and breeds by itself.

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
use crate::chance::{Key, poisson};
use crate::geometry::{COMPASS, Compass};
use crate::land::Land;
use crate::rules::{AnimalRule, BySpecies, Rules};
use crate::{Figure, FoodWeb, MOST_SPECIES};
use engine::Generator;
use fearless_simd::Level;
use share::{Sum, each_band, is_shared};
use std::sync::Arc;
use team::Team;

/// The weight of the latest step in the running mean of a link's meals.
const MEAL_WEIGHT: f32 = 1.0 / 16.0;

/// What every band needs for one species' part in a turn.
struct Turn<'a> {
    level: Level,
    rule: &'a AnimalRule,
    rules: &'a Rules,
    land: &'a Land,
    compass: &'a Compass,
    step: u64,
    keys: Keys,
}

impl Turn<'_> {
    /// Its species' place among a band's herds.
    #[inline(always)]
    fn own(&self) -> usize {
        self.rule.id.index()
    }
}

/// A key for each thing that is left to chance.
#[derive(Clone, Copy)]
struct Keys {
    wander: Key,
    /// Which of two things that are equally near is seen.
    blur: Key,
    /// Who comes first among rivals.
    rank: Key,
    /// Which of its prey a hunter tries for.
    choice: Key,
    catch: Key,
    death: Key,
    harvest: Key,
    birth: Key,
    /// Whose birth comes first at the limit.
    queue: Key,
    young: Key,
}

impl Keys {
    fn new(generator: &mut Generator) -> Self {
        let [wander, blur, rank, choice, catch, death, harvest, birth, queue, young] =
            [(); 10].map(|()| Key::new(generator));
        Self { wander, blur, rank, choice, catch, death, harvest, birth, queue, young }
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
        let rules = Arc::clone(&self.rules);
        for columns in rules.first_columns.windows(2) {
            self.figures[columns[0] + 1..columns[1]].fill(0);
        }
        for species in rules.turns.iter().map(|places| &rules.animals[places.clone()]) {
            match species {
                [_] => self.take_turn::<1>(&rules, species),
                _ => self.take_turn::<MOST_SPECIES>(&rules, species),
            }
            self.let_in(species);
        }
        self.grow(&rules);
        self.take_means();
    }

    /// The turn of some species, of which there are at most `ROOM`.
    fn take_turn<const ROOM: usize>(&mut self, rules: &Rules, species: &[AnimalRule]) {
        let (count, room) = (species.iter().map(|rule| self.count(rule.id)).sum::<u32>(), self.room());
        let (keys, level, land, step) = (Keys::new(&mut self.generator), self.level, &self.land, self.steps);
        let team = Team::<ROOM>::new(species, |rule| Turn {
            level,
            rule,
            rules,
            land,
            compass: &COMPASS,
            step,
            keys,
        });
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
                        team.feed(number, band, cells, scratch, tallies);
                        for (turn, tally) in team.turns().iter().zip(tallies) {
                            turn.die_and_breed(
                                number,
                                &mut band.herds[turn.own()],
                                count <= room,
                                scratch,
                                tally,
                            );
                        }
                    });
                }
            },
        );
        self.crossings.iter_mut().for_each(Crossing::clear);
        if tallies.iter().any(|tally| !tally.expecting.is_empty()) {
            let gone = |(rule, tally): (&AnimalRule, &Tally)| {
                let caught: u32 = rule.prey.iter().map(|prey| tally.meals[prey.index()]).sum();
                caught + tally.starved + tally.died + tally.harvested
            };
            let room = room + species.iter().zip(&tallies).map(gone).sum::<u32>();
            self.held_back += team.breed_within(room, &mut self.bands, &mut tallies);
        }
        species.iter().zip(tallies).for_each(|(rule, tally)| self.enter(rule, tally));
    }

    /// Enters a turn in the record.
    fn enter(&mut self, rule: &AnimalRule, tally: Tally) {
        self.record(rule.id, Figure::Born, tally.born);
        self.record(rule.id, Figure::Starved, tally.starved);
        self.record(rule.id, Figure::Died, tally.died);
        self.record(rule.id, Figure::Removed, tally.harvested);
        self.record(rule.id, Figure::Harvested, tally.harvested);
        rule.prey.iter().for_each(|prey| self.record(prey, Figure::Eaten, tally.meals[prey.index()]));
        rule.plants
            .iter()
            .for_each(|plant| *self.figure_mut(plant, Figure::Count) -= tally.meals[plant.index()]);
        for food in rule.prey.iter().chain(rule.plants.iter()) {
            // Until there is a past to speak of, it is the plain mean of the steps so far.
            let weight = MEAL_WEIGHT.max(1.0 / self.steps as f32);
            let mean = &mut self.meals[rule.id.index()][food.index()];
            let next = *mean + (tally.meals[food.index()] as f32 - *mean) * weight;
            *mean = if next < 1e-4 { 0.0 } else { next };
        }
        tally.strays.into_iter().for_each(|young| self.settle(rule.id, young));
    }

    /// Lets the arrivals of these species in. At the limit, each has the same chance of the room that is left.
    fn let_in(&mut self, species: &[AnimalRule]) {
        if species.iter().all(|rule| rule.arrivals == 0.0) || self.land.open_cells() == 0 {
            return;
        }
        let wanting: Vec<u32> =
            species.iter().map(|rule| poisson(rule.arrivals, &mut self.generator)).collect();
        let (mut waiting, mut room) = (wanting.iter().sum::<u32>(), self.room());
        self.held_back += waiting.saturating_sub(room);
        for (rule, wanting) in species.iter().zip(wanting) {
            let mut admitted = wanting.min(room);
            if room < waiting && wanting < waiting {
                admitted = 0;
                for queue in (waiting - wanting + 1..=waiting).rev() {
                    admitted += u32::from(self.generator.below(queue) < room - admitted);
                }
            }
            (waiting, room) = (waiting - wanting, room - admitted);
            self.scatter(rule.id, admitted);
        }
    }
}
