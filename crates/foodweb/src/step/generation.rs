//! Generations that do not overlap: all the adults die, and their young take their place.

use super::Turn;
use super::mating::Wish;
use super::remains::Remains;
use crate::animal::Animal;
use crate::chance::{Keys, admitted};
use crate::geometry::COMPASS;
use crate::populate::starting_energy;
use crate::prepared::{AnimalKind, Prepared};
use crate::{Figure, FoodWeb};

/// The young that are wanted from some mothers.
struct Brood {
    /// In the order of their IDs.
    mothers: Vec<Animal>,
    wanted: u32,
}

impl FoodWeb {
    pub(super) fn turn_generations(&mut self, prepared: &Prepared) {
        let is_due =
            |kind: &&AnimalKind| kind.generation > 0 && self.steps.is_multiple_of(kind.generation.into());
        let due: Vec<&AnimalKind> = prepared.animals.iter().filter(is_due).collect();
        if due.is_empty() {
            return;
        }
        let keys = Keys::new(&mut self.generator);
        let mut broods: Vec<Vec<Brood>> =
            due.iter().map(|kind| self.broods(&self.turn_of(kind, prepared, keys))).collect();
        for (kind, broods) in due.iter().zip(&mut broods).filter(|(kind, _)| kind.limit > 0) {
            self.cut_to_fit(broods.iter_mut().collect(), kind.limit);
        }
        let room = self.room() + due.iter().map(|kind| self.count(kind.id)).sum::<u32>();
        self.held_back =
            self.held_back.saturating_add(self.cut_to_fit(broods.iter_mut().flatten().collect(), room));
        let mut remains = Vec::new();
        for (kind, broods) in due.into_iter().zip(broods) {
            let young = self.young_of(&self.turn_of(kind, prepared, keys), &broods);
            for herd in self.bands.iter().map(|band| &band.herds[kind.id.index()]).filter(|_| kind.needs.fate)
            {
                remains.extend(
                    (0..herd.len()).filter_map(|place| Remains::of(kind, herd, place, &self.land, keys.rank)),
                );
            }
            self.record(kind.id, Figure::Died, self.count(kind.id));
            self.record(kind.id, Figure::Born, young.len() as u32);
            self.bands.iter_mut().for_each(|band| band.herds[kind.id.index()].clear());
            young.into_iter().for_each(|young| self.settle(kind.id, young));
            self.bands.iter_mut().for_each(|band| band.herds[kind.id.index()].fit(0));
        }
        self.lay_remains(remains);
    }

    fn turn_of<'a>(&'a self, kind: &'a AnimalKind, prepared: &'a Prepared, keys: Keys) -> Turn<'a> {
        let (level, land, step, witness) = (self.level, &self.land, self.steps, self.witness.as_deref());
        Turn {
            level,
            kind,
            prepared,
            land,
            compass: &COMPASS,
            step,
            keys,
            cell_guises: &self.cell_guises,
            witness,
        }
    }

    /// One for the whole species, or one for each ground that has a size of its own. With no mother there is none.
    fn broods(&self, turn: &Turn) -> Vec<Brood> {
        let kind = turn.kind;
        let mut mothers: Vec<Animal> =
            self.herds(kind.id).filter(|own| kind.parents == 1 || own.sex() == 0).collect();
        if kind.parents == 2 {
            let wishes = mothers.iter().map(|own| Wish::of(kind, own, turn.keys.choice.draw(own.id())));
            let mut mates = turn.fathers(&self.bands, &Vec::from_iter(wishes)).into_iter();
            mothers.retain(|_| mates.next().flatten().is_some());
        }
        mothers.sort_unstable_by_key(Animal::id);
        let mut broods = Vec::new();
        for (terrain, name) in self.settings.open_grounds() {
            let is_there = |own: &&Animal| self.land.terrain(self.land.cell_of(own.at())) == terrain;
            broods.extend(kind.species.makeup.broods.get(name).map(|&wanted| Brood {
                mothers: mothers.iter().filter(is_there).copied().collect(),
                wanted,
            }));
        }
        if broods.is_empty() {
            broods.push(Brood { mothers, wanted: kind.generation_size.unwrap_or(kind.count) });
        }
        broods.retain(|brood| !brood.mothers.is_empty());
        broods
    }

    /// Gives each young that is wanted the same chance of the `room`, and says how many get none.
    fn cut_to_fit(&mut self, broods: Vec<&mut Brood>, mut room: u32) -> u32 {
        let mut waiting: u64 = broods.iter().map(|brood| u64::from(brood.wanted)).sum();
        let left_out = waiting.saturating_sub(room.into()).min(u32::MAX.into()) as u32;
        for brood in broods {
            let admitted = admitted(brood.wanted.into(), waiting, room, &mut self.generator);
            (waiting, room, brood.wanted) = (waiting - u64::from(brood.wanted), room - admitted, admitted);
        }
        left_out
    }

    /// Each has a mother drawn at random, and a father of her choice, drawn afresh.
    fn young_of(&self, turn: &Turn, broods: &[Brood]) -> Vec<Animal> {
        let (kind, mut dice) = (turn.kind, turn.keys.young.dice(turn.own() as u64));
        let mut mothers: Vec<&Animal> = Vec::new();
        for Brood { mothers: all, wanted } in broods {
            mothers.extend((0..*wanted).map(|_| &all[dice.below(all.len())]));
        }
        let wishes: Vec<Wish> = mothers
            .iter()
            .filter(|_| kind.parents == 2)
            .map(|own| Wish::of(kind, own, dice.bits()))
            .collect();
        let fathers = turn.fathers(&self.bands, &wishes);
        let young = |(place, mother): (usize, &Animal)| {
            let young = turn.young(mother, fathers.get(place).and_then(Option::as_ref), &mut dice);
            Animal { energy: starting_energy(&kind.species, dice.unit()), ..young }
        };
        mothers.into_iter().enumerate().map(young).collect()
    }
}
