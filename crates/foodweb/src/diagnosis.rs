//! Whom a rule applies to at present, and if to nobody, why not.

use crate::lanes::Marks;
use crate::rules::{MeetingScratch, Trigger};
use crate::{Clause, FoodWeb, Meaning, Rule, SpeciesId};

/// The first thing that keeps a rule from applying.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// None of this species is alive.
    Absent(SpeciesId),
    /// This holds for none of that species of whom the conditions before it hold.
    Condition(SpeciesId, Clause),
    /// None has waited for as long as `after` says.
    Waiting,
    /// None is near enough to one that it must meet.
    Apart,
}

impl FoodWeb {
    /// How many a rule of this web would apply to now, whatever its chance, or else what stops it.
    pub fn reach_of(&self, rule: &Rule) -> Option<Result<u32, Obstacle>> {
        let meaning = self.settings.meaning(rule).ok()?;
        // A While rule is read for the step to come.
        let step = self.steps + u64::from(rule.is_while());
        let sides = [(meaning.who, &meaning.clauses)]
            .into_iter()
            .chain(meaning.meets.iter().map(|own| (own.species, &own.clauses)));
        for (id, clauses) in sides {
            let fails = |so_many: &usize| {
                self.applying(&Trigger::new(&self.settings, id, &clauses[..*so_many]), step) == 0
            };
            match (0..=clauses.len()).find(fails) {
                Some(0) => return Some(Err(Obstacle::Absent(id))),
                Some(so_many) => return Some(Err(Obstacle::Condition(id, clauses[so_many - 1].clone()))),
                None => {}
            }
        }
        let reach = |meaning: &Meaning| {
            Some(self.applying(&Trigger::of(&self.settings, rule, meaning), step)).filter(|&count| count > 0)
        };
        Some(
            reach(&Meaning { meets: None, ..meaning.clone() })
                .ok_or(Obstacle::Waiting)
                .and_then(|_| reach(&meaning).ok_or(Obstacle::Apart)),
        )
    }

    fn applying(&self, trigger: &Trigger, step: u64) -> u32 {
        if !self.allows(trigger, step) {
            return 0;
        } else if trigger.meeting.is_none() {
            return self.count_passing(trigger.who, &trigger.checks, &mut Marks::default());
        }
        let mut count = 0;
        if trigger.is_plant {
            self.each_plant(trigger, |_, met| count += u32::from(met.is_any()));
        } else {
            let (others, mut scratch) = (self.others(trigger), MeetingScratch::default());
            for (number, (band, cells)) in
                self.bands.iter().zip(self.cells.chunks(self.land.band_cells())).enumerate()
            {
                self.surroundings().each_animal(
                    (trigger, &others),
                    (number, &band.herds, cells),
                    &mut scratch,
                    |_, met| count += u32::from(met.is_any()),
                );
            }
        }
        count
    }
}
