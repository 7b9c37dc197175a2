//! One step: everyone senses, moves and ages, and then some eat, die or breed.
//!
//! The result is that of one animal at a time in ID order, though runs of animals take their turns side by side.

use super::behaviour::Walk;
use super::cells::{Cells, Occupant};
use super::ecology::{Fates, Prospects};
use super::senses::Senses;
use super::{Meadow, shares};
use engine::predation::Events;

impl Meadow {
    pub(super) fn take_step(&mut self) {
        let senses = self.sense();
        let (mut occupants, prospects) = self.take_turns(&senses);
        self.events = Events::default();
        self.happenings.begin_step();
        let (Fates { dead, parents }, grid) = (self.live(&prospects, &senses, &occupants), self.grid());
        let refile = || {
            // A young one starts where its parent stands, so it can be filed while it is being born.
            for &parent in &parents {
                occupants.push(Occupant { index: occupants.len() as u32, ..occupants[parent] });
            }
            if !dead.is_empty() {
                remove_and_renumber(&mut occupants, &dead);
            }
            Cells::sorted(&occupants, grid)
        };
        let turn_over = || {
            parents.iter().for_each(|&parent| self.breed(parent));
            self.bury(&dead);
        };
        self.filing = shares::both(senses.len(), refile, turn_over).0.into();
    }

    /// Moves and ages everyone. Gives where each now is, in ID order, and what may follow for each run of them.
    fn take_turns(&mut self, senses: &[Senses]) -> (Vec<Occupant>, Vec<Prospects>) {
        let (grid, settings, length) = (self.grid(), &self.settings, shares::relay_length(senses.len()));
        let cells = self.filing.cells(&self.animals, grid);
        let walk = Walk { grid, hedges: &self.hedges, settings, cells };
        let mut occupants = shares::filled(senses.len(), Occupant::NOBODY);
        let mut next = self.generator.clone();
        let runs =
            self.animals.chunks_mut(length).zip(occupants.chunks_mut(length)).zip((0..).step_by(length));
        // Each run finds the generator as those before it will leave it. Counting their draws also brings the
        // animals into the cache of the thread that is about to move them.
        let runs = runs.map(|((animals, occupants), first)| {
            let generator = next.clone();
            if first + length < senses.len() {
                let draws =
                    animals.iter().zip(&senses[first..]).map(|(animal, &own)| walk.draws(animal, own));
                (0..draws.sum()).for_each(|_: u32| _ = next.bits());
            }
            (first, animals, occupants, generator)
        });
        let done = shares::in_relay(senses.len(), runs, |(first, animals, occupants, mut generator)| {
            let mut prospects = Prospects::default();
            for ((animal, occupant), index) in animals.iter_mut().zip(occupants).zip(first..) {
                walk.take_turn(animal, senses[index], &mut generator);
                if settings.ecology {
                    animal.grow_older();
                    prospects.note(index, animal, senses[index], settings);
                }
                *occupant = Occupant::of(index, animal, grid);
            }
            (prospects, generator)
        });
        let prospects = done.into_iter().map(|(prospects, generator)| {
            self.generator = generator;
            prospects
        });
        (occupants, prospects.collect())
    }
}

/// Takes the `dead`, which are in order, out of a list of everyone, as burial does.
fn remove_and_renumber(occupants: &mut Vec<Occupant>, dead: &[usize]) {
    let ends = dead.iter().copied().skip(1).chain([occupants.len()]);
    for ((&gap, end), gaps) in dead.iter().zip(ends).zip(1..) {
        for index in gap + 1..end {
            occupants[index - gaps] = Occupant { index: (index - gaps) as u32, ..occupants[index] };
        }
    }
    occupants.truncate(occupants.len() - dead.len());
}
