//! An animal's parents and theirs. Nothing is kept of them: each birth is seen again by replay.

use crate::animal::Animal;
use crate::{FoodWeb, Individual};
use engine::run::{Run, Step};
use std::sync::{Arc, OnceLock};

/// One who waits for a birth, and notes the mother and any father.
#[derive(Debug)]
pub(crate) struct Witness {
    young: u64,
    parents: OnceLock<[Option<Animal>; 2]>,
}

impl Witness {
    #[cold]
    pub fn see(&self, young: u64, mother: &Animal, father: Option<Animal>) {
        if young == self.young {
            self.parents.get_or_init(|| [Some(*mother), father]);
        }
    }
}

/// An animal with its forebears, each as it was at the birth of the one before.
#[derive(Clone, Debug, PartialEq)]
pub struct Pedigree {
    pub animal: Individual,
    /// Its genotype of each gene that its species had at the time.
    pub genotypes: Vec<String>,
    /// The mother first. There are none for one that was not born here, or longer ago than the history reaches.
    pub parents: Vec<Pedigree>,
}

impl Pedigree {
    /// That of an animal which is alive at the run's present step, for so many `generations` back.
    pub fn of(run: &Run<FoodWeb>, animal: Individual, generations: u32) -> Self {
        Self::from(&mut run.clone(), run.world(), animal, generations)
    }

    fn from(run: &mut Run<FoodWeb>, world: &FoodWeb, animal: Individual, generations: u32) -> Self {
        let species = &world.settings[animal.species];
        let genotypes =
            (0..species.makeup.genes.len()).map(|gene| animal.genome().written(species, gene)).collect();
        let before = world
            .steps
            .checked_sub(u64::from(animal.age()) + 1)
            .map(Step)
            .filter(|&step| generations > 0 && step >= run.earliest());
        let Some(before) = before else { return Self { animal, genotypes, parents: Vec::new() } };
        let target = run.head_for(before);
        run.advance_to(target);
        let witness = Arc::new(Witness { young: animal.id().0, parents: OnceLock::new() });
        let mut then = FoodWeb { witness: Some(Arc::clone(&witness)), ..run.world().clone() };
        engine::step_to(&mut then, Step(before.0 + 1));
        let parents = witness.parents.get().into_iter().flatten().flatten();
        let parents = parents
            .map(|&parent| Self::from(run, &then, Individual { animal: parent, ..animal }, generations - 1));
        Self { animal, genotypes, parents: parents.collect() }
    }
}
