//! What a rule means once its names are looked up, or why it means nothing.

use super::check::refused;
use super::condition::{Clause, Subject, Test};
use super::{Distance, Rule, RuleSettings, Scope, SpeciesId, WebSettings};
use crate::Terrain;
use crate::standing::Standing;
use engine::Refusal;
use engine::words::{grouped, quoted};

pub const DEAD: &str = "dead";
/// The most ways in which the While rules of one species may combine.
pub(crate) const MOST_GUISES: usize = 65_000;

/// What a When rule does to one individual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Dead,
    State { group: usize, state: usize },
    Plant(SpeciesId),
    Moved(Terrain),
}

/// Whom a rule's subject must meet.
#[derive(Clone, Debug)]
pub struct Encounter {
    pub species: SpeciesId,
    pub clauses: Vec<Clause>,
    pub within: Distance,
}

/// A rule with its names looked up.
#[derive(Clone, Debug)]
pub struct Meaning {
    pub who: SpeciesId,
    pub clauses: Vec<Clause>,
    pub meets: Option<Encounter>,
    /// The group of states whose clock `after` goes by, if not by age.
    pub clock: Option<usize>,
    /// None for a While rule.
    pub outcome: Option<Outcome>,
    pub otherwise: Option<Outcome>,
}

impl Meaning {
    /// Whether it holds for all of its species or for none.
    pub(crate) fn is_of_the_world(&self) -> bool {
        self.meets.is_none() && self.clauses.iter().all(|clause| clause.subject.is_of_the_world())
    }
}

impl WebSettings {
    pub fn meaning(&self, rule: &Rule) -> Result<Meaning, Refusal> {
        let about = |field: &str| {
            let key = format!("{}.{field}", rule.name);
            move |cause: Refusal| refused(&key, cause)
        };
        let who = self.subject_of(rule)?;
        self.clauses(who, &rule.r#while, &[]).map_err(about("while"))?;
        let clauses = self.clauses(who, &rule.r#while, &rule.unless).map_err(about("unless"))?;
        let encounter = |name: &String| {
            let species = self.find(name).map_err(about("meets"))?;
            let clauses = self.clauses(species, &rule.meets_while, &[]).map_err(about("meets_while"))?;
            let are_plants = self[who].is_plant() && self[species].is_plant();
            if are_plants && matches!(rule.within, Distance::Cells(..1.0)) {
                let cause = "A cell holds one plant, so two plants meet only within 1 or more.";
                return Err(about("within")(Refusal::new(cause)));
            }
            Ok(Encounter { species, clauses, within: rule.within })
        };
        let meets = (!rule.meets.is_empty()).then(|| encounter(&rule.meets)).transpose()?;
        let outcome = |field, name: &String| {
            (!name.is_empty()).then(|| self.outcome(who, name).map_err(about(field))).transpose()
        };
        let moved = (!rule.moves_to.is_empty())
            .then(|| self.open_terrain(&rule.moves_to).map_err(about("moves_to")))
            .transpose()?;
        // Nobody is put into the state of having no mark, so that has no clock.
        let group = |clause: &Clause| match (clause.subject, clause.test) {
            (Subject::Group(Standing::MARKS), Test::Among(1)) => None,
            (Subject::Group(group), _) => clause.written.1.then_some(group),
            _ => None,
        };
        let meaning = Meaning {
            who,
            clock: clauses.iter().find_map(group),
            clauses,
            meets,
            outcome: outcome("becomes", &rule.becomes)?.or(moved.map(Outcome::Moved)),
            otherwise: outcome("otherwise", &rule.otherwise)?,
        };
        self.check_parts(rule, &meaning)?;
        self.check_alterations(rule, &meaning).map(|()| meaning)
    }

    /// What it is for one of a species to become this.
    pub(crate) fn outcome(&self, id: SpeciesId, name: &str) -> Result<Outcome, Refusal> {
        let species = &self[id];
        let plant = self.id_of(name).filter(|&other| species.is_plant() && self[other].is_plant());
        let state = species.state(name).map(|(group, state)| Outcome::State { group, state });
        let found = plant.map(Outcome::Plant).or(state).or((name == DEAD).then_some(Outcome::Dead));
        found.ok_or_else(|| match self.as_anothers_state(id, name) {
            _ if species.is_plant() => {
                Refusal::unknown("plant", name, self.group(true).map(|(_, own)| &*own.name).chain([DEAD]))
            }
            Some(sentence) => Refusal::new(sentence),
            None => {
                Refusal::unknown("state", name, species.makeup.all_states().map(String::as_str).chain([DEAD]))
            }
        })
    }

    /// Checks that a rule's keys belong together.
    fn check_parts(&self, rule: &Rule, meaning: &Meaning) -> Result<(), Refusal> {
        let blank = RuleSettings::default();
        let first =
            |keys: &[(&'static str, bool)]| keys.iter().find(|(_, is_given)| *is_given).map(|(key, _)| *key);
        let of_when = first(&[
            ("becomes", !rule.becomes.is_empty()),
            ("moves_to", !rule.moves_to.is_empty()),
            ("otherwise", !rule.otherwise.is_empty()),
            ("chance", rule.chance != blank.chance),
            ("after", rule.after > 0),
        ]);
        let of_while = first(&[
            ("set", !rule.set.is_empty()),
            ("times", !rule.times.is_empty()),
            ("spares", !rule.spares.is_empty()),
        ]);
        let of_meeting =
            first(&[("meets_while", !rule.meets_while.is_empty()), ("within", rule.within != blank.within)]);
        let clause = if let Some((when, lasting)) = of_when.zip(of_while) {
            format!("has both {when} and {lasting}, which belong in two rules")
        } else if let Some(key) = of_meeting.filter(|_| meaning.meets.is_none()) {
            format!("has {key}, but does not say whom it meets")
        } else if meaning.outcome.is_none() && of_while.is_none() {
            "does nothing: give it becomes, moves_to, set, times or spares".to_owned()
        } else if !rule.becomes.is_empty() && !rule.moves_to.is_empty() {
            "has both becomes and moves_to, which belong in two rules".to_owned()
        } else if self[meaning.who].is_plant() && !(rule.moves_to.is_empty() && rule.spares.is_empty()) {
            format!("is about the plant {}, which can neither move nor eat", quoted(&rule.who))
        } else {
            return Ok(());
        };
        Err(Refusal::about(&rule.name, format!("The rule {} {clause}.", quoted(&rule.name))))
    }

    /// Checks what a While rule sets, multiplies and spares.
    fn check_alterations(&self, rule: &Rule, meaning: &Meaning) -> Result<(), Refusal> {
        for (field, value) in rule.given() {
            let key = format!("{}.{field}", rule.name);
            let about = |cause: Refusal| refused(&key, cause);
            if field == "spares" {
                rule.spares.iter().try_for_each(|food| self.check_link(meaning.who, food)).map_err(about)?;
            }
            let Some((_, altered)) = field.split_once('.') else { continue };
            self.rule_setting(rule, &field)?.kind.check(&key, &value)?;
            self.check_names_in(meaning.who, altered, &value).map_err(about)?;
            let is_by_ground = meaning.meets.is_none()
                && meaning
                    .clauses
                    .iter()
                    .all(|own| own.subject.is_of_the_world() || own.subject == Subject::Ground);
            let (whose, by) = match self.scope(meaning.who, altered) {
                Scope::Species if !meaning.is_of_the_world() => ("a whole species", "season or count"),
                Scope::Cell if !is_by_ground => ("a bare cell", "ground, season or count"),
                _ => continue,
            };
            return Err(refused(&key, format!("This belongs to {whose}, so it can be set only by {by}.")));
        }
        Ok(())
    }

    /// A bound on the number of ways in which these While rules of one species can hold or not.
    pub(crate) fn combinations(&self, rules: &[&Meaning]) -> usize {
        let clauses: Vec<&Clause> =
            rules.iter().flat_map(|own| &own.clauses).filter(|own| !own.subject.is_of_the_world()).collect();
        let doubled = |times: usize| 2_usize.saturating_pow(times as u32);
        let mut ways = doubled(rules.iter().filter(|own| own.meets.is_some()).count());
        for (place, clause) in clauses.iter().enumerate() {
            if clauses[..place].iter().all(|earlier| earlier.subject != clause.subject) {
                let tests = clauses.iter().filter(|other| other.subject == clause.subject).count();
                let values = match (clause.subject, self.domain(rules[0].who, clause.subject)) {
                    (Subject::Measure(_), _) => tests + 1,
                    // Each mixed genotype has two numbers.
                    (Subject::Gene(_), bits) => {
                        (bits.count_ones() + (bits & 0x8421).count_ones()) as usize / 2
                    }
                    (_, bits) => bits.count_ones() as usize,
                };
                ways = ways.saturating_mul(values.min(doubled(tests)));
            }
        }
        ways.min(doubled(rules.len()))
    }

    pub(super) fn check_rules(&self) -> Result<(), Refusal> {
        let meanings = self.rules.iter().map(|rule| self.meaning(rule)).collect::<Result<Vec<_>, _>>()?;
        for (id, species) in self.cast().filter(|_| !meanings.is_empty()) {
            let own = meanings
                .iter()
                .filter(|own| own.who == id && own.outcome.is_none() && !own.is_of_the_world());
            if self.combinations(&own.collect::<Vec<_>>()) > MOST_GUISES {
                let (name, most) = (&species.name, grouped(MOST_GUISES as u64));
                return Err(Refusal::new(format!(
                    "The While rules of the {name} could combine in more than {most} ways."
                )));
            }
        }
        Ok(())
    }
}
