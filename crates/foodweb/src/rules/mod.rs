//! The rules as a step needs them: who is picked out, whom they must meet, and what comes of it.

mod check;
mod meeting;
mod neighbours;
mod records;

pub(crate) use check::{Check, Surroundings};
pub(crate) use meeting::{Meeting, MeetingScratch, Met, Others};
pub(crate) use neighbours::Neighbours;
pub(crate) use records::Source;

use crate::chance::Dice;
use crate::flora::Set;
use crate::standing::{Origin, Standing};
use crate::{Clause, Meaning, Measure, Outcome, Recorded, Rule, Sign, SpeciesId, Subject, Test, WebSettings};
use std::cmp::Reverse;

/// The chance of escaping so many meetings is worked out beforehand.
const TABLED_MEETINGS: usize = 32;

/// Whom a rule applies to.
#[derive(Debug)]
pub(crate) struct Trigger {
    pub who: SpeciesId,
    pub is_plant: bool,
    /// About the seasons and the counts.
    pub of_the_world: Vec<Clause>,
    pub checks: Vec<Check>,
    pub meeting: Option<Meeting>,
}

impl Trigger {
    /// For those of a species of whom these hold.
    pub fn new(web: &WebSettings, who: SpeciesId, clauses: &[Clause]) -> Self {
        let of_the_world = clauses.iter().filter(|own| own.subject.is_of_the_world()).cloned().collect();
        Self { who, is_plant: web[who].is_plant(), of_the_world, checks: Check::all(clauses), meeting: None }
    }

    pub fn of(web: &WebSettings, rule: &Rule, meaning: &Meaning) -> Self {
        let mut trigger = Self::new(web, meaning.who, &meaning.clauses);
        if let Some(meets) = &meaning.meets {
            let Self { of_the_world, checks, is_plant, .. } = Self::new(web, meets.species, &meets.clauses);
            trigger.of_the_world.extend(of_the_world);
            trigger.meeting =
                Some(Meeting { species: meets.species, is_plant, checks, within: meets.within });
        }
        let old_enough = Test::Compared(Sign::AtLeast, rule.after.into());
        trigger.checks.extend(match meaning.clock {
            _ if rule.after == 0 => None,
            Some(group) => Some(Check::Lasted { field: Standing::FIELDS[group], steps: rule.after }),
            None => Check::of(Subject::Measure(Measure::Age), old_enough),
        });
        trigger
    }

    /// Whether it tells individuals apart.
    pub fn is_individual(&self) -> bool {
        !self.checks.is_empty() || self.meeting.is_some()
    }

    /// Whether it tells them apart by nothing but their ground.
    pub fn is_by_ground(&self) -> bool {
        self.meeting.is_none() && self.checks.iter().all(|check| matches!(check, Check::Ground(_)))
    }

    pub fn reads_plants_ages(&self) -> bool {
        let reads = |checks: &[Check]| checks.iter().any(|check| !matches!(check, Check::Ground(_)));
        (self.is_plant && reads(&self.checks))
            || self.meeting.iter().any(|own| own.is_plant && reads(&own.checks))
    }
}

/// A rule that changes an individual once, by chance.
#[derive(Debug)]
pub(crate) struct When {
    pub trigger: Trigger,
    /// The chance that one meeting passes it by, from 0 to 1.
    miss: f64,
    misses: [f64; TABLED_MEETINGS],
    /// When the chance is met, and when it is not.
    pub outcomes: [Option<Outcome>; 2],
    pub origin: Origin,
    /// The columns of all that it changes, and of what it changes by `otherwise`.
    pub columns: [Option<usize>; 2],
}

impl When {
    /// The place among its outcomes of what befalls one that passed its checks, if anything does.
    #[inline(always)]
    pub fn decide(&self, dice: &mut Dice, met: Met, large: &mut (u32, f64)) -> Option<usize> {
        let draw = dice.unit();
        let happens = met.reaches(|met| {
            draw >= *self.misses.get(met as usize).unwrap_or_else(|| {
                // All who meet everyone meet as many.
                if large.0 != met {
                    *large = (met, libm::pow(self.miss, met.into()));
                }
                &large.1
            })
        });
        if happens { Some(0) } else { self.outcomes[1].filter(|_| met.is_any()).map(|_| 1) }
    }
}

/// A rule that alters an individual's settings for as long as it holds.
#[derive(Debug)]
pub(crate) struct While {
    pub trigger: Trigger,
    pub meaning: Meaning,
    /// Among the web's rules.
    pub place: usize,
}

/// A web's rules that are switched on, and what it records.
#[derive(Debug, Default)]
pub(crate) struct Rulebook {
    /// In the order of their names, so that a file's order does not matter.
    pub whens: Vec<When>,
    /// With the strongest last.
    pub whiles: Vec<While>,
    /// Each column of the ledger, with what it holds.
    pub records: Vec<(usize, Source)>,
    /// Whether any rule, even one that is off, asks how long a plant has stood.
    pub reads_plants_ages: bool,
    /// The plants whose cells some rule has to list.
    pub listed: Set,
    /// The plants that a rule or a death can bring back.
    pub revivable: Set,
}

impl Rulebook {
    /// The settings have been checked.
    pub fn new(web: &WebSettings) -> Self {
        let mut book = Self { records: Source::all(web), ..Self::default() };
        let mut rules: Vec<(usize, &Rule)> = web.rules.iter().enumerate().collect();
        rules.sort_by_key(|(_, rule)| &rule.name);
        for (place, rule) in rules {
            let Ok(meaning) = web.meaning(rule) else { continue };
            let trigger = Trigger::of(web, rule, &meaning);
            book.reads_plants_ages |= trigger.reads_plants_ages();
            if rule.on {
                book.add(web, place, trigger, meaning);
            }
        }
        book.whiles
            .sort_by_key(|own| (web.rules[own.place].conditions(), Reverse(&web.rules[own.place].name)));
        let left = web.cast().filter_map(|(_, own)| web.id_of(&own.animal()?.leaves));
        Self { revivable: book.revivable.and(left.collect()), ..book }
    }

    fn add(&mut self, web: &WebSettings, place: usize, trigger: Trigger, meaning: Meaning) {
        let rule = &web.rules[place];
        let (listed, is_plant) = trigger
            .meeting
            .as_ref()
            .map_or((trigger.who, trigger.is_plant), |own| (own.species, own.is_plant));
        self.listed = self.listed.with_if(listed.0, is_plant);
        if rule.is_while() {
            let left = rule.set.get("leaves").and_then(|name| web.id_of(&name.to_string()));
            let comes_back = rule.altered_keys().any(|key| key == "sprout" || key == "regrow");
            self.revivable =
                self.revivable.and(left.into_iter().collect()).with_if(trigger.who.0, comes_back);
            return self.whiles.push(While { trigger, meaning, place });
        }
        let outcomes = [meaning.outcome, meaning.otherwise];
        for outcome in outcomes {
            if let Some(Outcome::Plant(plant)) = outcome {
                self.revivable = self.revivable.with_if(plant.0, true);
            }
        }
        let miss = 1.0 - rule.chance.0 / 100.0;
        self.whens.push(When {
            trigger,
            miss,
            misses: std::array::from_fn(|met| libm::pow(miss, met as f64)),
            outcomes,
            origin: Origin::Rule(web.rules_ever().position(|name| name == rule.name).unwrap_or(usize::MAX)),
            columns: [Recorded::Fired, Recorded::Otherwise]
                .map(|what| web.column_of(&what(rule.name.clone()))),
        });
    }
}
