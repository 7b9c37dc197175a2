//! Who lives and who dies: hunting, breeding and hunger.

use super::cells::Occupant;
use super::senses::Senses;
use super::{Animal, Behaviour, Body, Happening, MOST_ANIMALS, Meadow, MeadowSettings, Species, shares};

/// The few among a run of animals to whom more may happen once everyone has moved, by index and in order.
#[derive(Default)]
pub struct Prospects {
    hunters: Vec<usize>,
    /// Those who starve unless they eat now, or are ready to breed.
    due: Vec<usize>,
}

impl Prospects {
    #[inline]
    pub fn note(&mut self, index: usize, animal: &Animal, senses: Senses, settings: &MeadowSettings) {
        if animal.behaviour == Behaviour::Hunt {
            self.hunters.push(index);
        }
        if animal.starves(settings) | animal.breeds(senses, settings) {
            self.due.push(index);
        }
    }
}

/// The indices of those who die in a step and of those who breed, each in order.
pub struct Fates {
    pub dead: Vec<usize>,
    pub parents: Vec<usize>,
}

impl Animal {
    /// Moves its clocks on by a step without a meal.
    pub(super) fn grow_older(&mut self) {
        let (cat, vitals) = (u32::from(self.species() == Species::Cat), &mut self.vitals);
        vitals.age = vitals.age.saturating_add(1);
        vitals.since_breeding = vitals.since_breeding.saturating_add(1 - cat);
        vitals.hunger = vitals.hunger.saturating_add(cat);
        vitals.rest = vitals.rest.saturating_sub(cat);
    }

    fn starves(&self, settings: &MeadowSettings) -> bool {
        (self.species() == Species::Cat) & (self.vitals.hunger >= settings.starve)
    }

    /// Whether it is ready to breed, and has the room.
    fn breeds(&self, senses: Senses, settings: &MeadowSettings) -> bool {
        let (is_ready, crowd) = [
            (self.vitals.since_breeding >= settings.snake_breed, settings.snake_crowd),
            (self.vitals.meals >= settings.cat_meals, 1),
        ][self.species() as usize];
        is_ready & senses.kin().is_some_and(|kin| kin < crowd)
    }
}

impl Meadow {
    /// Feeds the hunters once everyone has moved, to `moved`, and settles who dies and who breeds.
    pub(super) fn live(&mut self, prospects: &[Prospects], senses: &[Senses], moved: &[Occupant]) -> Fates {
        let mut due: Vec<usize> = prospects.iter().flat_map(|run| &run.due).copied().collect();
        let mut is_eaten = vec![false; self.animals.len()];
        let mut dead = Vec::new();
        // The oldest cat in reach of a snake gets it.
        for (cat, snake) in self.pounces(prospects, senses, moved) {
            if !std::mem::replace(&mut is_eaten[snake], true) {
                let vitals = &mut self.animals[cat].vitals;
                (vitals.hunger, vitals.rest) = (0, self.settings.cat_rest);
                vitals.meals = vitals.meals.saturating_add(1);
                self.events.eaten += 1;
                self.happenings
                    .note(Happening::Caught { snake: self.animals[snake].id, cat: self.animals[cat].id });
                dead.push(snake);
                due.push(cat);
            }
        }
        due.sort();
        due.dedup();
        dead.extend(due.extract_if(.., |&mut index| self.animals[index].starves(&self.settings)));
        self.events.starved = dead.len() as u32 - self.events.eaten;
        for &cat in &dead[self.events.eaten as usize..] {
            self.happenings.note(Happening::Starved(self.animals[cat].id));
        }
        let room = (MOST_ANIMALS as usize).saturating_sub(self.animals.len() - dead.len());
        let breeds =
            |&index: &usize| !is_eaten[index] && self.animals[index].breeds(senses[index], &self.settings);
        dead.sort_unstable();
        Fates { dead, parents: due.into_iter().filter(breeds).take(room).collect() }
    }

    /// Each hunter that has come within reach of its snake, with that snake.
    fn pounces(
        &self,
        prospects: &[Prospects],
        senses: &[Senses],
        moved: &[Occupant],
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let cells = self.cells();
        let pounce = |&cat: &usize| {
            let snake = senses[cat].other(cells)?.index as usize;
            ((moved[snake].position - moved[cat].position).length() <= self.settings.cat_reach)
                .then_some((cat, snake))
        };
        let runs =
            shares::each(prospects.iter(), |run| run.hunters.iter().filter_map(pounce).collect::<Vec<_>>());
        runs.into_iter().flatten()
    }

    /// Leaves a young one where its parent stands.
    pub(super) fn breed(&mut self, parent: usize) {
        let parent = &mut self.animals[parent];
        let (species, position) = (parent.species(), parent.position);
        let (progress, born) = match species {
            Species::Snake => (&mut parent.vitals.since_breeding, &mut self.events.prey_born),
            Species::Cat => (&mut parent.vitals.meals, &mut self.events.predators_born),
        };
        (*progress, *born) = (0, *born + 1);
        let body = Body::generate(species, &mut self.generator);
        self.happenings.note(Happening::Born(self.next_id));
        self.admit(position, body, None).vitals.age = 0;
    }
}
