//! One step: everyone senses, moves and ages, and then some eat, die or breed.
//!
//! The result is that of one animal at a time in ID order, though runs of animals take their turns side by side.

use super::behaviour::Walk;
use super::cells::{Cells, Occupant};
use super::ecology::Prospects;
use super::senses::Senses;
use super::{Animal, Meadow, shares};
use engine::Generator;
use engine::predation::Events;

impl Meadow {
    pub(super) fn take_step(&mut self) {
        let senses = self.sense();
        let (mut occupants, prospects) = self.take_turns(&senses);
        self.events = Events::default();
        let dead = self.live(&prospects, &senses, &occupants);
        let (grid, born) = (self.grid(), occupants.len()..self.animals.len());
        occupants.extend(born.map(|index| Occupant::of(index, &self.animals[index], grid)));
        let refile = || {
            if !dead.is_empty() {
                remove_and_renumber(&mut occupants, &dead);
            }
            Cells::sorted(&occupants, grid)
        };
        self.filing = shares::both(senses.len(), refile, || self.bury(&dead)).0.into();
    }

    /// Moves and ages everyone. Gives where each now is, in ID order, and what may follow for each run of them.
    fn take_turns(&mut self, senses: &[Senses]) -> (Vec<Occupant>, Vec<Prospects>) {
        let (grid, settings, length) = (self.grid(), &self.settings, shares::length(senses.len()));
        let cells = self.filing.cells(&self.animals, grid);
        let walk = Walk { grid, hedges: &self.hedges, settings, cells };
        let generators = generators(&self.generator, &walk, &self.animals, senses, length);
        let mut occupants = vec![Occupant::NOBODY; senses.len()];
        let runs =
            self.animals.chunks_mut(length).zip(occupants.chunks_mut(length)).zip(generators).enumerate();
        let done = shares::each(runs, |(run, ((animals, occupants), mut generator))| {
            let mut prospects = Prospects::default();
            for ((animal, occupant), index) in animals.iter_mut().zip(occupants).zip(run * length..) {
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

/// The generator as each run of `length` animals will find it, once those before have drawn from it.
fn generators(
    first: &Generator,
    walk: &Walk,
    animals: &[Animal],
    senses: &[Senses],
    length: usize,
) -> Vec<Generator> {
    let all_but_last = animals.len().saturating_sub(1) / length;
    let runs = animals.chunks(length).zip(senses.chunks(length)).take(all_but_last);
    let draws = shares::each(runs, |(animals, senses)| {
        animals.iter().zip(senses).map(|(animal, &senses)| walk.draws(animal, senses)).sum::<u32>()
    });
    let mut generator = first.clone();
    let later = draws.into_iter().map(|draws| {
        for _ in 0..draws {
            generator.bits();
        }
        generator.clone()
    });
    std::iter::once(first.clone()).chain(later).collect()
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
