//! The When rules. All read the world as it stands, and only then is anything changed.

use super::remains::Remains;
use super::{Sum, each_band, scratch};
use crate::animal::Animal;
use crate::chance::Key;
use crate::flora::BARE;
use crate::herd::Herd;
use crate::prepared::Prepared;
use crate::rules::{Others, Surroundings, When};
use crate::standing::{CLOCKS_WOUND_EVERY, Standing};
use crate::terrain::Grounds;
use crate::{Figure, FoodWeb, MOST_RULES, MOST_SPECIES, Outcome, SpeciesId};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::sync::Arc;

/// A plant that stands on up to one cell in so many is worth listing.
const RARE: usize = 16;
/// What a change is about, where that is not a group of states. Death comes first, and then nothing else matters.
const LIFE: u8 = 0;
const PLACE: u8 = 1 + Standing::FIELDS.len() as u8;

/// What one rule would do to one individual. Of those about the same thing, the one with the lowest lot is made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    species: SpeciesId,
    /// In its herd, or a plant's cell. The last comes first, so that each may be swapped out of its herd.
    place: Reverse<u32>,
    about: u8,
    lot: u64,
    rule: u8,
    /// Its place among the rule's outcomes.
    outcome: u8,
}

/// What the rules did in some bands.
struct Effects {
    /// For each rule and each of its outcomes.
    fired: [[u32; 2]; MOST_RULES],
    died: SmallVec<[(SpeciesId, u32); MOST_SPECIES]>,
    remains: Vec<Remains>,
    movers: Vec<(SpeciesId, Animal, Grounds)>,
}

impl Sum for Effects {
    fn zero() -> Self {
        Self { fired: [[0; 2]; MOST_RULES], died: SmallVec::new(), remains: Vec::new(), movers: Vec::new() }
    }

    fn plus(mut self, other: Self) -> Self {
        self.fired
            .as_flattened_mut()
            .iter_mut()
            .zip(other.fired.as_flattened())
            .for_each(|(own, more)| *own += more);
        self.died.extend(other.died);
        self.remains.extend(other.remains);
        self.movers.extend(other.movers);
        self
    }
}

/// What every band needs.
struct Pass<'a> {
    whens: &'a [When],
    prepared: &'a Prepared,
    surroundings: Surroundings<'a>,
    key: Key,
}

impl FoodWeb {
    pub(super) fn apply_when_rules(&mut self, prepared: &Prepared) {
        if self.steps.is_multiple_of(CLOCKS_WOUND_EVERY) {
            self.wind_clocks();
        }
        let book = Arc::clone(&self.rulebook);
        if book.whens.is_empty() {
            return;
        }
        for plant in book.listed.iter() {
            let is_worth_it = self.count(plant) as usize <= self.cells.len() / RARE;
            self.fronts[plant.index()] = is_worth_it.then(|| self.cells_holding(plant, &[]));
        }
        let (key, mut of_plants) = (Key::new(&mut self.generator), Vec::new());
        let (mut of_animals, mut effort) = (SmallVec::<[(usize, Others); 4]>::new(), 0);
        for (rule, when) in book.whens.iter().enumerate() {
            if self.count(when.trigger.who) == 0 || !self.allows(&when.trigger, self.steps) {
                continue;
            } else if when.trigger.is_plant {
                self.propose_for_plants(rule, when, key.numbered(rule), &mut of_plants);
            } else {
                of_animals.push((rule, self.others(&when.trigger)));
                effort += self.count(when.trigger.who) as usize;
            }
        }
        let surroundings =
            Surroundings { level: self.level, land: &self.land, step: self.steps, sown: &self.sown };
        let pass = Pass { whens: &book.whens, prepared, surroundings, key };
        let mut effects = each_band(
            &mut self.bands,
            &mut self.cells,
            &self.land,
            effort,
            |number, band, cells, effects: &mut Effects| {
                scratch::with(|scratch| {
                    scratch.changes.clear();
                    of_animals
                        .iter()
                        .for_each(|rule| pass.propose(rule, (number, &band.herds, cells), scratch));
                    scratch.changes.sort_unstable();
                    for changes in scratch.changes.chunk_by(|a, b| a.species == b.species) {
                        pass.change_herd(&mut band.herds[changes[0].species.index()], changes, effects);
                    }
                });
            },
        );
        self.change_plants(&book.whens, of_plants, &mut effects);
        for (when, [first, otherwise]) in book.whens.iter().zip(effects.fired) {
            for (column, fired) in when.columns.iter().zip([first + otherwise, otherwise]) {
                column.iter().for_each(|&column| self.figures[column] = fired);
            }
        }
        effects.died.into_iter().for_each(|(id, died)| self.record(id, Figure::Died, died));
        if !(effects.movers.is_empty() && effects.remains.is_empty()) {
            self.carry_off(effects.movers);
            self.lay_remains(effects.remains);
        }
    }

    fn propose_for_plants(&self, rule: usize, when: &When, key: Key, changes: &mut Vec<Change>) {
        let (own, mut large) = (when.trigger.who, (0, 1.0));
        self.each_plant(&when.trigger, |cell, met| {
            let mut dice = key.dice(cell as u64);
            let Some(outcome) = when.decide(&mut dice, met, &mut large) else { return };
            let about = match when.outcomes[outcome] {
                Some(Outcome::Plant(new))
                    if new != own && self.grounds_of(new).has(self.land.terrain(cell)) =>
                {
                    PLACE
                }
                Some(Outcome::Dead) => LIFE,
                _ => return,
            };
            changes.push(Change {
                species: own,
                place: Reverse(cell as u32),
                about,
                lot: dice.bits(),
                rule: rule as u8,
                outcome: outcome as u8,
            });
        });
    }

    fn change_plants(&mut self, whens: &[When], mut changes: Vec<Change>, effects: &mut Effects) {
        changes.sort_unstable();
        changes.dedup_by_key(|change| change.place);
        for Change { species, place: Reverse(cell), rule, outcome, .. } in changes {
            effects.fired[usize::from(rule)][usize::from(outcome)] += 1;
            *self.figure_mut(species, Figure::Count) -= 1;
            self.cells[cell as usize] = BARE;
            if let Some(Outcome::Plant(new)) = whens[usize::from(rule)].outcomes[usize::from(outcome)] {
                self.stand_plant(cell as usize, new);
                self.fronts[new.index()].iter_mut().for_each(|front| front.push(cell));
            }
        }
    }

    #[cold]
    fn wind_clocks(&mut self) {
        for herd in self.bands.iter_mut().flat_map(|band| &mut band.herds) {
            for (place, field) in
                (0..herd.len()).flat_map(|place| Standing::FIELDS.map(|field| (place, field)))
            {
                herd.set_word(place, field, Standing(herd.word(place, field)).wound(self.steps).0);
            }
        }
    }
}

impl Pass<'_> {
    fn propose(
        &self,
        (rule, others): &(usize, Others),
        band: (usize, &[Herd], &[u8]),
        scratch: &mut scratch::Scratch,
    ) {
        let (when, key, mut large) = (&self.whens[*rule], self.key.numbered(*rule), (0, 1.0));
        let (species, herd) = (when.trigger.who, &band.1[when.trigger.who.index()]);
        self.surroundings.each_animal(
            (&when.trigger, others),
            band,
            &mut scratch.meeting,
            #[inline(always)]
            |place, met| {
                let mut dice = key.dice(herd.id(place));
                let Some(outcome) = when.decide(&mut dice, met, &mut large) else { return };
                let about = match when.outcomes[outcome] {
                    Some(Outcome::Dead) => LIFE,
                    Some(Outcome::State { group, state })
                        if Standing(herd.word(place, Standing::FIELDS[group])).state() != state =>
                    {
                        1 + group as u8
                    }
                    Some(Outcome::Moved(ground))
                        if self.surroundings.land.cells_among(Grounds::from_iter([ground])) > 0 =>
                    {
                        PLACE
                    }
                    _ => return,
                };
                scratch.changes.push(Change {
                    species,
                    place: Reverse(place as u32),
                    about,
                    lot: dice.bits(),
                    rule: *rule as u8,
                    outcome: outcome as u8,
                });
            },
        );
    }

    fn change_herd(&self, herd: &mut Herd, changes: &[Change], effects: &mut Effects) {
        let (species, mut died, mut last) = (changes[0].species, 0, None);
        for &Change { place, about, rule, outcome, .. } in changes {
            if last == Some((place, LIFE)) || last.replace((place, about)) == Some((place, about)) {
                continue;
            }
            let (when, place) = (&self.whens[usize::from(rule)], place.0 as usize);
            effects.fired[usize::from(rule)][usize::from(outcome)] += 1;
            match when.outcomes[usize::from(outcome)] {
                Some(Outcome::State { group, state }) => {
                    herd.set_word(
                        place,
                        Standing::FIELDS[group],
                        Standing::new(state, when.origin, self.surroundings.step).0,
                    );
                }
                Some(Outcome::Moved(ground)) => {
                    effects.movers.push((species, herd.take(place), Grounds::from_iter([ground])))
                }
                _ => {
                    effects.remains.extend(Remains::of(
                        self.prepared.animal(species),
                        herd,
                        place,
                        self.surroundings.land,
                        self.key,
                    ));
                    herd.remove(place);
                    died += 1;
                }
            }
        }
        effects.died.extend((died > 0).then_some((species, died)));
    }
}
