//! Conditions, meetings, and the two kinds of rule.

use super::{Cell, Plain, Who};
use crate::chance::Key;
use crate::geometry::{Spot, length};
use crate::settings::Altered;
use crate::standing::{Origin, Standing};
use crate::{Clause, Distance, Figure, Meaning, Measure, Outcome, Rule, SpeciesId, Subject, Test};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A rule, and what it means.
#[derive(Clone)]
pub(super) struct Reading(pub Rule, pub Meaning);

impl Plain {
    fn readings(&self, of_while: bool) -> Vec<Reading> {
        let rules = self.web.rules.iter().filter(|rule| rule.on && rule.is_while() == of_while);
        rules.map(|rule| Reading(rule.clone(), self.web.meaning(rule).unwrap())).collect()
    }

    pub(super) fn everyone(&self) -> Vec<Who> {
        let plants =
            (0..self.cells.len()).filter(|&cell| matches!(self.cells[cell], Cell::Plant(_))).map(Who::Plant);
        self.creatures.keys().copied().map(Who::Animal).chain(plants).collect()
    }

    fn species_and_place(&self, who: Who) -> (SpeciesId, Spot) {
        match who {
            Who::Animal(id) => (self.creatures[&id].species, self.creatures[&id].animal.at()),
            Who::Plant(cell) => match self.cells[cell] {
                Cell::Plant(plant) => (plant, self.land.centre_of(cell)),
                other => panic!("{other:?} is nobody"),
            },
        }
    }

    fn all_of(&self, species: SpeciesId) -> Vec<Who> {
        self.everyone().into_iter().filter(|&who| self.species_and_place(who).0 == species).collect()
    }

    /// Whether the season of a step and the present counts are as a rule wants them.
    fn world_suits(&self, meaning: &Meaning, step: u64) -> bool {
        let year: Vec<usize> = self
            .web
            .seasons
            .iter()
            .enumerate()
            .flat_map(|(place, season)| vec![place; season.steps as usize])
            .collect();
        meaning.clauses.iter().chain(meaning.meets.iter().flat_map(|own| &own.clauses)).all(|clause| {
            match clause.subject {
                Subject::Season => clause.test.passes(year[(step as usize - 1) % year.len()] as f64),
                Subject::Count(species) => clause.test.passes(self.all_of(species).len() as f64),
                _ => true,
            }
        })
    }

    /// Whether an individual is as some conditions want it. It goes by its own traits.
    fn suits(&self, who: Who, clauses: &[Clause]) -> bool {
        clauses.iter().all(|&Clause { subject, test, .. }| {
            let ground = self.land.terrain(self.land.cell_of(self.species_and_place(who).1));
            let animal = match (who, subject) {
                (_, Subject::Season | Subject::Count(_)) => return true,
                (_, Subject::Ground) => return test.passes(ground.0.into()),
                (Who::Plant(cell), _) => return test.passes((self.steps - self.sown[cell]) as f64),
                (Who::Animal(id), _) => self.creatures[&id].animal,
            };
            match (subject, test) {
                (Subject::Group(group), _) => test.passes(animal.standing(group).state() as f64),
                (Subject::Gene(gene), _) => test.passes(animal.genes.number(gene).into()),
                (Subject::Measure(Measure::Age), _) => test.passes(animal.age.into()),
                (Subject::Measure(Measure::Trait(which)), _) => test.passes(animal.get(which)),
                (Subject::Measure(Measure::Energy), Test::Compared(sign, bound)) => {
                    sign.holds(animal.energy.into(), (bound as f32).into())
                }
                (Subject::Measure(Measure::Toxin), Test::Compared(sign, bound)) => {
                    sign.holds(animal.dose.into(), (bound as f32).into())
                }
                _ => test.passes(animal.sex() as f64),
            }
        })
    }

    pub(super) fn are_within(&self, a: Spot, b: Spot, distance: Distance) -> bool {
        let is_near = |image: Spot, cells| {
            i64::from(image.x - a.x).pow(2) + i64::from(image.y - a.y).pow(2)
                <= i64::from(length(cells)).pow(2)
        };
        match distance {
            Distance::Anywhere => true,
            Distance::SAME_CELL => self.land.cell_of(a) == self.land.cell_of(b),
            Distance::Cells(cells) => self.images_of(b).any(|image| is_near(image, cells)),
        }
    }

    /// Those of whom a rule's conditions hold, each with how many it meets. Nobody meets itself, and one that meets
    /// nobody is left out. With no `meets`, the number is 1.
    fn subjects(&self, meaning: &Meaning, among: &[Who]) -> Vec<(Who, usize)> {
        let others = meaning.meets.iter().flat_map(|meets| {
            self.all_of(meets.species).into_iter().filter(|&other| self.suits(other, &meets.clauses))
        });
        let others: Vec<(Who, Spot)> = others.map(|other| (other, self.species_and_place(other).1)).collect();
        let met = |who: Who| {
            let Some(meets) = &meaning.meets else { return 1 };
            let at = self.species_and_place(who).1;
            others
                .iter()
                .filter(|&&(other, place)| other != who && self.are_within(at, place, meets.within))
                .count()
        };
        let subjects = among.iter().filter(|&&who| {
            self.species_and_place(who).0 == meaning.who && self.suits(who, &meaning.clauses)
        });
        subjects.map(|&who| (who, met(who))).filter(|&(_, met)| met > 0).collect()
    }

    /// Where two rules set one key, the one with more conditions wins, and then the first by name.
    pub(super) fn read_season_and_counts(&mut self) {
        self.in_force =
            self.readings(true).into_iter().filter(|own| self.world_suits(&own.1, self.steps + 1)).collect();
        self.in_force.sort_by_key(|Reading(rule, _)| (rule.conditions(), Reverse(rule.name.clone())));
        self.usual = self
            .web
            .cast()
            .map(|(id, _)| (id, Rc::new(self.form_under(id, |own| own.1.is_of_the_world()))))
            .collect();
    }

    pub(super) fn form_under(&self, species: SpeciesId, holds: impl Fn(&Reading) -> bool) -> Altered {
        let rules = Vec::from_iter(
            self.in_force.iter().filter(|own| own.1.who == species && holds(own)).map(|own| &own.0),
        );
        self.web.altered(species, rules.into_iter())
    }

    /// Reads the conditions of those of these individuals whose conditions have not been read in this step.
    pub(super) fn read_while_rules(&mut self, mut among: Vec<Who>) {
        among.retain(|who| !self.forms.contains_key(who));
        let mut holding: BTreeMap<Who, Vec<String>> = among.iter().map(|&who| (who, Vec::new())).collect();
        for Reading(rule, meaning) in self.in_force.iter().filter(|_| !among.is_empty()) {
            self.subjects(meaning, &among)
                .into_iter()
                .for_each(|(who, _)| holding.get_mut(&who).unwrap().push(rule.name.clone()));
        }
        let mut known = BTreeMap::new();
        for (who, names) in holding {
            let species = self.species_and_place(who).0;
            let form = known
                .entry((species, names.clone()))
                .or_insert_with(|| Rc::new(self.form_under(species, |own| names.contains(&own.0.name))));
            self.forms.insert(who, Rc::clone(form));
        }
    }

    /// Whether a rule's `after` has passed for an individual.
    fn has_waited(&self, who: Who, Reading(rule, meaning): &Reading) -> bool {
        let waited = match (who, meaning.clock) {
            (Who::Plant(cell), _) => (self.steps - self.sown[cell]) as u32,
            (Who::Animal(id), None) => self.creatures[&id].animal.age,
            (Who::Animal(id), Some(group)) => self.creatures[&id].animal.standing(group).time(self.steps),
        };
        waited >= rule.after
    }

    /// What an outcome is about: life, a group of states, or the place. None if it would do nothing.
    fn matter(&self, who: Who, outcome: Outcome) -> Option<usize> {
        match (outcome, who) {
            (Outcome::Dead, _) => Some(0),
            (Outcome::State { group, state }, Who::Animal(id)) => {
                (self.creatures[&id].animal.standing(group).state() != state).then_some(1 + group)
            }
            (Outcome::Plant(plant), Who::Plant(cell)) => {
                (self.cells[cell] != Cell::Plant(plant) && self.lives_on(plant, cell)).then_some(1)
            }
            (Outcome::Moved(ground), _) => {
                (0..self.cells.len()).any(|cell| self.land.terrain(cell) == ground).then_some(5)
            }
            _ => None,
        }
    }

    /// All act at once. Of two that are about one matter, death wins, and otherwise a lot decides.
    pub(super) fn when_rules_act(&mut self) {
        let mut rules = self.readings(false);
        rules.sort_by_key(|own| own.0.name.clone());
        self.fired.clear();
        if rules.is_empty() {
            return;
        }
        let (key, mut changes) =
            (Key::new(&mut self.generator), BTreeMap::<(Who, usize), Vec<(u64, usize, Outcome)>>::new());
        for (number, reading @ Reading(rule, meaning)) in
            rules.iter().enumerate().filter(|(_, own)| self.world_suits(&own.1, self.steps))
        {
            for (who, met) in self
                .subjects(meaning, &self.everyone())
                .into_iter()
                .filter(|&(who, _)| self.has_waited(who, reading))
            {
                let mut dice = key.numbered(number).dice(match who {
                    Who::Animal(id) => id,
                    Who::Plant(cell) => cell as u64,
                });
                let happens = dice.unit() >= libm::pow(1.0 - rule.chance.0 / 100.0, met as f64);
                let Some(outcome) = (if happens { meaning.outcome } else { meaning.otherwise }) else {
                    continue;
                };
                self.matter(who, outcome).into_iter().for_each(|matter| {
                    changes.entry((who, matter)).or_default().push((dice.bits(), number, outcome))
                });
            }
        }
        let (mut movers, mut remains) = (Vec::new(), Vec::new());
        for (&(who, _), rivals) in
            changes.iter().filter(|&(&(who, matter), _)| matter == 0 || !changes.contains_key(&(who, 0)))
        {
            let &(_, number, outcome) = rivals.iter().min_by_key(|(lot, ..)| *lot).unwrap();
            *self.fired.entry(rules[number].0.name.clone()).or_default() += 1;
            self.seen[0] = true;
            match (who, outcome) {
                (Who::Plant(cell), Outcome::Plant(plant)) => {
                    (self.cells[cell], self.sown[cell]) = (Cell::Plant(plant), self.steps)
                }
                (Who::Plant(cell), _) => self.cells[cell] = Cell::Bare,
                (Who::Animal(id), Outcome::State { group, state }) => {
                    let origin = Origin::Rule(
                        self.web.rules_ever().position(|name| name == rules[number].0.name).unwrap(),
                    );
                    self.creatures
                        .get_mut(&id)
                        .unwrap()
                        .animal
                        .stand(group, Standing::new(state, origin, self.steps));
                }
                (Who::Animal(id), Outcome::Moved(ground)) => movers.push((id, ground)),
                (Who::Animal(id), _) => {
                    remains.push((key.draw(id), self.creatures[&id]));
                    self.kill(self.creatures[&id], Figure::Died);
                }
            }
        }
        for (id, ground) in movers {
            let cell = self.land.any_cell([ground].into_iter().collect(), &mut self.generator);
            self.creatures
                .get_mut(&id)
                .unwrap()
                .animal
                .move_to(self.land.any_spot(cell, &mut self.generator), 0);
        }
        self.lay_remains(remains);
    }
}
