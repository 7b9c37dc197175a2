//! One step: each species' turn, and then the plants'.
//!
//! A species first moves, band by band. Once all have reached their new bands, everything else that an
//! animal does concerns only its own cell, so each band feeds, dies and breeds by itself.

mod fate;
mod feed;
mod grow;
mod hunt;
mod roam;
mod scratch;
mod share;
mod walk;

pub(crate) use roam::Crossing;

use crate::animal::Animal;
use crate::chance::{Key, poisson};
use crate::geometry::{COMPASS, Compass};
use crate::land::Land;
use crate::rules::{AnimalRule, BySpecies, Rules};
use crate::{Figure, FoodWeb};
use engine::Generator;
use fearless_simd::Level;
use share::{Sum, each_band, is_shared};
use std::sync::Arc;

/// The weight of the latest step in the running mean of a link's meals.
const MEAL_WEIGHT: f32 = 1.0 / 16.0;

/// What every band needs for one species' turn.
struct Turn<'a> {
    level: Level,
    rule: &'a AnimalRule,
    rules: &'a Rules,
    land: &'a Land,
    compass: &'a Compass,
    step: u64,
    keys: Keys,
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

impl FoodWeb {
    pub(crate) fn take_step(&mut self) {
        self.steps += 1;
        self.held_back = 0;
        let rules = Arc::clone(&self.rules);
        for columns in rules.first_columns.windows(2) {
            self.figures[columns[0] + 1..columns[1]].fill(0);
        }
        for rule in &rules.animals {
            self.take_turn(&rules, rule);
            self.let_in(rule);
        }
        self.grow(&rules);
        self.take_means();
    }

    fn take_turn(&mut self, rules: &Rules, rule: &AnimalRule) {
        let (id, count, room) = (rule.id, self.count(rule.id), self.room());
        let keys = Keys::new(&mut self.generator);
        let turn = Turn {
            level: self.level,
            rule,
            rules,
            land: &self.land,
            compass: &COMPASS,
            step: self.steps,
            keys,
        };
        turn.roam(&mut self.bands, &self.cells, &mut self.crossings, count as usize);
        let crossings = &self.crossings;
        let mut tally = each_band(
            &mut self.bands,
            &mut self.cells,
            turn.land,
            count as usize,
            |number, band, cells, tally| {
                let herd = &mut band.herds[id.index()];
                roam::arrive(herd, number, crossings);
                if !herd.is_empty() {
                    scratch::with(|scratch| {
                        turn.feed(number, band, cells, scratch, tally);
                        turn.die_and_breed(
                            number,
                            &mut band.herds[id.index()],
                            count <= room,
                            scratch,
                            tally,
                        );
                    });
                }
            },
        );
        self.crossings.iter_mut().for_each(Crossing::clear);
        if !tally.expecting.is_empty() {
            let caught: u32 = rule.prey.iter().map(|prey| tally.meals[prey.index()]).sum();
            let room = room + caught + tally.starved + tally.died + tally.harvested;
            self.held_back += turn.breed_within(room, &mut self.bands, &mut tally);
        }
        self.enter(rule, tally);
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

    fn let_in(&mut self, rule: &AnimalRule) {
        if rule.arrivals > 0.0 && self.land.open_cells() > 0 {
            let wanting = poisson(rule.arrivals, &mut self.generator);
            let admitted = wanting.min(self.room());
            self.held_back += wanting - admitted;
            self.scatter(rule.id, admitted);
        }
    }
}
