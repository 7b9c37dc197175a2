//! Mates, births and generations.

use super::arithmetic::happens;
use super::{Creature, Plain};
use crate::animal::Animal;
use crate::chance::{Dice, Keys, below};
use crate::geometry::{CELL, COMPASS, Heading};
use crate::populate::starting_energy;
use crate::standing::{Origin, Standing};
use crate::{AnimalSettings, Distance, Figure, SpeciesId, Trait};
use std::collections::BTreeMap;

impl Plain {
    fn species_settings(&self, species: SpeciesId) -> &AnimalSettings {
        self.usual[&species].species.animal().unwrap()
    }

    /// She takes one of the males in reach whose shade is near enough to hers, by their attraction.
    fn mate(&self, female: &Creature, draw: u64) -> Option<Creature> {
        let (own, shade) = (self.settings(female), |one: &Creature| self.ruled(one, Trait::Shade));
        let mut males = self.of_level(&[female.species]);
        males.retain(|male| {
            male.animal.sex() == 1
                && self.are_within(female.animal.at(), male.animal.at(), own.mate_within)
                && f64::from(shade(male).abs_diff(shade(female))) <= (own.mate_shade * 1e6).round()
        });
        if own.mate_within == Distance::Anywhere && own.mate_shade < 1.0 {
            males.sort_by_key(shade);
        }
        let weight = |male: &Creature| (self.settings(male).attraction * 65_536.0).ceil() as u64;
        let mut ticket = below(draw, males.iter().map(weight).sum());
        males.into_iter().find(|male| ticket.checked_sub(weight(male)).map(|left| ticket = left).is_none())
    }

    /// The father that each of these finds, given her draw. Those who would take any male answer the males' calls in
    /// the order of their draws.
    fn fathers(&self, females: &[(Creature, u64)], keys: Keys) -> Vec<Option<Creature>> {
        let mut fathers: Vec<_> = females
            .iter()
            .map(|(own, draw)| self.mate(own, *draw).filter(|_| self.web[own.species].has_sexes()))
            .collect();
        let takes_any = |own: &AnimalSettings| own.mate_within == Distance::Anywhere && own.mate_shade >= 1.0;
        let mut queue: Vec<usize> = (0..females.len())
            .filter(|&own| fathers[own].is_some() && takes_any(self.settings(&females[own].0)))
            .collect();
        queue.sort_by_key(|&own| (females[own].0.species, females[own].1));
        let key = keys.choice.numbered(0);
        for queue in queue.chunk_by(|&a, &b| females[a].0.species == females[b].0.species) {
            let mut calls = Vec::new();
            for male in
                self.of_level(&[females[queue[0]].0.species]).into_iter().filter(|own| own.animal.sex() == 1)
            {
                let (rate, mut dice, mut time) =
                    ((self.settings(&male).attraction * 65_536.0).ceil(), key.dice(male.animal.id()), 0.0);
                let first = (f64::from(key.draw_one(male.animal.id_low)) + 0.5) / 2_f64.powi(32);
                for unit in
                    [first].into_iter().chain(std::iter::repeat_with(|| dice.unit())).take(queue.len())
                {
                    time += -libm::log1p(-unit) / rate;
                    calls.push((time, male));
                }
            }
            calls.sort_by(|a, b| a.0.total_cmp(&b.0));
            queue.iter().zip(calls).for_each(|(&own, (_, male))| fathers[own] = Some(male));
        }
        fathers
    }

    /// Whether it could give birth: it is a female with a mate, or needs none.
    fn is_a_mother(&self, creature: &Creature) -> bool {
        !self.web[creature.species].has_sexes()
            || (creature.animal.sex() == 0 && self.mate(creature, 0).is_some())
    }

    /// An animal with the energy may breed. A lot decides who gets any room, and a litter is cut to fit.
    pub(super) fn some_breed(&mut self, level: &[SpeciesId], keys: Keys) {
        let would_breed = |creature: &Creature| {
            let (own, animal) = (self.settings(creature), creature.animal);
            own.generation == 0
                && animal.energy >= own.birth_energy as f32
                && happens(own.birth_chance, keys.birth, animal.id_low)
        };
        let mothers =
            self.of_level(level).into_iter().filter(|own| would_breed(own) && self.is_a_mother(own));
        let mothers: Vec<_> = mothers.map(|own| (own, own.animal.draw(keys.choice))).collect();
        let mut parents: Vec<_> =
            mothers.iter().map(|(own, _)| *own).zip(self.fathers(&mothers, keys)).collect();
        parents.sort_by_key(|(parent, _)| parent.animal.draw(keys.queue));
        let mut waiting = BTreeMap::<SpeciesId, u32>::new();
        for (mut parent, father) in parents {
            let (own, waiting) = (self.settings(&parent), waiting.entry(parent.species).or_default());
            let alive = self.of_level(&[parent.species]).len() as u32 + *waiting;
            let wanted =
                if own.limit > 0 { own.litter.min(own.limit.saturating_sub(alive)) } else { own.litter };
            let (litter, mut dice) = (wanted.min(self.room()), keys.young.dice(parent.animal.id()));
            *waiting += wanted - litter;
            self.held_back += wanted - litter;
            // The young and their mother share her energy, and her poison.
            parent.animal.energy /= (litter + 1) as f32;
            parent.animal.dose /= (litter + 1) as f32;
            self.put(parent.species, parent.animal);
            for _ in 0..litter {
                let young = self.young(&parent, father, &mut dice);
                self.put(
                    parent.species,
                    Animal { energy: parent.animal.energy, dose: parent.animal.dose, ..young },
                );
                self.note(parent.species, Figure::Born);
                self.seen[1] |= father.is_some();
            }
        }
    }

    /// It steps one cell away, is in the first of each group of states, and may differ from its parents a little.
    fn young(&self, mother: &Creature, father: Option<Creature>, dice: &mut Dice) -> Animal {
        let (form, at) = (self.form(mother), mother.animal.at());
        let mut young = Animal::new(dice.bits(), at, Heading(dice.bits() as u16));
        if let Some(end) = self.land.travel(at, COMPASS.way(young.gait.heading, CELL), self.grounds(form)) {
            young.move_to(end, CELL);
        }
        let tosses = father.map_or(0, |_| dice.bits());
        for which in Trait::ALL {
            let parent = if tosses >> which as u32 & 1 == 1 { father.unwrap() } else { *mother };
            let mutation = which.heredity(self.settings(mother)).mutation;
            let change = if mutation > 0.0 { (dice.unit() - dice.unit()) * mutation } else { 0.0 };
            young.set(which, parent.animal.get(which) + change);
        }
        let makeup = &form.species.makeup;
        (0..makeup.states.len())
            .for_each(|group| young.stand(group, Standing::new(0, Origin::Start, self.steps)));
        for (gene, (name, alleles)) in makeup.genes.iter().enumerate() {
            let (hers, tosses) = (mother.animal.genes.alleles(gene), dice.bits() as usize);
            let mut copies =
                match (father.map(|own| own.animal.genes.alleles(gene)), form.species.has_one_copy()) {
                    (None, false) => hers.to_vec(),
                    (None, true) => vec![hers[0]],
                    (Some(his), false) => vec![hers[tosses & 1], his[tosses >> 1 & 1]],
                    (Some(his), true) => vec![if tosses & 1 == 0 { hers[0] } else { his[0] }],
                };
            for copy in copies.iter_mut().filter(|_| alleles.len() > 1) {
                if makeup.mutation.get(name).is_some_and(|chance| dice.unit() < chance / 100.0) {
                    *copy = (*copy + 1 + dice.below(alleles.len() - 1)) % alleles.len();
                }
            }
            young.genes = young.genes.with(gene, [copies[0], copies[copies.len() - 1]]);
        }
        young
    }

    /// In every Nth step all the adults die, and their young take their place.
    pub(super) fn generations_turn(&mut self) {
        let is_due = |&species: &SpeciesId| {
            self.steps.is_multiple_of(self.species_settings(species).generation.into())
        };
        let due: Vec<SpeciesId> =
            self.web.turns(self.web.land.order).concat().into_iter().filter(is_due).collect();
        if due.is_empty() {
            return;
        }
        let keys = Keys::new(&mut self.generator);
        let mut broods: Vec<Vec<(Vec<Creature>, u32)>> =
            due.iter().map(|&species| self.broods(species)).collect();
        for (&species, broods) in due.iter().zip(&mut broods) {
            let limit = Some(self.species_settings(species).limit).filter(|&limit| limit > 0);
            limit
                .into_iter()
                .for_each(|limit| _ = self.cut(broods.iter_mut().map(|(_, size)| size).collect(), limit));
        }
        let room = self.room() + self.of_level(&due).len() as u32;
        self.held_back += self.cut(broods.iter_mut().flatten().map(|(_, size)| size).collect(), room);
        let mut remains = Vec::new();
        for (species, broods) in due.into_iter().zip(broods) {
            let (mut dice, mut mothers) = (keys.young.dice(species.index() as u64), Vec::new());
            broods
                .iter()
                .for_each(|(all, size)| mothers.extend((0..*size).map(|_| all[dice.below(all.len())])));
            let draws =
                mothers.iter().map(|&own| (own, if self.web[species].has_sexes() { dice.bits() } else { 0 }));
            let fathers = self.fathers(&Vec::from_iter(draws), keys);
            let young = Vec::from_iter(mothers.iter().zip(fathers).map(|(mother, father)| {
                let young = self.young(mother, father, &mut dice);
                Animal { energy: starting_energy(&self.usual[&species].species, dice.unit()), ..young }
            }));
            for adult in self.of_level(&[species]) {
                remains.push((adult.animal.draw(keys.rank), adult));
                self.kill(adult, Figure::Died);
            }
            for young in young {
                self.put(species, young);
                self.note(species, Figure::Born);
            }
        }
        self.lay_remains(remains);
    }

    /// The mothers and the number of young: of the whole species, or of each ground that has a number.
    fn broods(&self, species: SpeciesId) -> Vec<(Vec<Creature>, u32)> {
        let mothers =
            Vec::from_iter(self.of_level(&[species]).into_iter().filter(|own| self.is_a_mother(own)));
        let (own, sizes) = (self.species_settings(species), &self.usual[&species].species.makeup.broods);
        let on = |terrain| {
            mothers.iter().filter(|own| self.land.terrain(self.cell_of(own)) == terrain).copied().collect()
        };
        let mut broods: Vec<(Vec<Creature>, u32)> = match sizes.is_empty() {
            true => vec![(mothers.clone(), own.generation_size.unwrap_or(own.count))],
            false => self
                .web
                .open_grounds()
                .filter_map(|(terrain, name)| Some((on(terrain), *sizes.get(name)?)))
                .collect(),
        };
        broods.retain(|(mothers, _)| !mothers.is_empty());
        broods
    }

    /// Cuts some numbers of young to fit, and says by how many.
    fn cut(&mut self, sizes: Vec<&mut u32>, mut room: u32) -> u32 {
        let mut waiting: u32 = sizes.iter().map(|size| **size).sum();
        let left_out = waiting.saturating_sub(room);
        for size in sizes {
            *size = self.admit(*size, &mut waiting, room);
            room -= *size;
        }
        left_out
    }
}
