//! Conditions: as they are written, and as tests of something in the world.

use super::check::is_same;
use super::{MARKS, SpeciesId, WebSettings};
use crate::standing::Standing;
use crate::terrain::Grounds;
use crate::{Terrain, Trait};
use engine::Refusal;
use engine::number::real;
use engine::words::{listed, quoted};
use std::fmt;

pub const SEXES: [&str; 2] = ["female", "male"];
/// In a genotype, any allele.
pub const ANY: &str = "_";
const MOST_CONDITIONS: usize = 32;

engine::choice! {
    /// How a figure is compared.
    pub enum Sign {
        AtMost = "<=",
        AtLeast = ">=",
        Below = "<",
        Above = ">",
    }
}

impl Sign {
    pub fn holds(self, figure: f64, bound: f64) -> bool {
        match self {
            Self::AtMost => figure <= bound,
            Self::AtLeast => figure >= bound,
            Self::Below => figure < bound,
            Self::Above => figure > bound,
        }
    }

    fn opposite(self) -> Self {
        [Self::Above, Self::Below, Self::AtLeast, Self::AtMost][self as usize]
    }
}

/// A condition, before its names are looked up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phrase<'a> {
    Word(&'a str),
    Genotype(&'a str, &'a str),
    /// A figure's or a species' name, and a number.
    Comparison(&'a str, Sign, &'a str),
}

impl<'a> Phrase<'a> {
    pub fn parse(text: &'a str) -> Self {
        // A species' name may have a sign in it, but a number has none.
        let Some(at) = text.rfind(['<', '>', '≤', '≥']) else {
            return text
                .split_once('/')
                .map_or(Self::Word(text.trim()), |(a, b)| Self::Genotype(a.trim(), b.trim()));
        };
        let mut signs = [("≤", Sign::AtMost), ("≥", Sign::AtLeast)]
            .into_iter()
            .chain(Sign::ALL.iter().map(|&sign| (sign.word(), sign)));
        let found = signs.find_map(|(word, sign)| {
            Some(Self::Comparison(text[..at].trim(), sign, text[at..].strip_prefix(word)?.trim()))
        });
        found.unwrap_or(Self::Word(text))
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Genotype(first, second) => write!(f, "{first}/{second}"),
            Self::Comparison(name, sign, number) => write!(f, "{name} {sign} {number}"),
        }
    }
}

/// One of an individual's own figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Age,
    Energy,
    Trait(Trait),
    Toxin,
}

impl Measure {
    pub const ALL: [Self; 6] = [
        Self::Age,
        Self::Energy,
        Self::Trait(Trait::Speed),
        Self::Trait(Trait::Sight),
        Self::Trait(Trait::Shade),
        Self::Toxin,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Age => "age",
            Self::Energy => "energy",
            Self::Trait(which) => which.word(),
            Self::Toxin => "toxin",
        }
    }
}

/// What a condition is about. Those that are one of a few have a number for each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A group of states, by its number. A state's number is its place.
    Group(usize),
    /// A genotype's number is its first allele's place, and four times its second's.
    Gene(usize),
    /// By the place in [`SEXES`].
    Sex,
    /// By its symbol.
    Ground,
    Season,
    Measure(Measure),
    Count(SpeciesId),
}

impl Subject {
    /// Whether it is the same for everyone.
    pub(crate) fn is_of_the_world(self) -> bool {
        matches!(self, Self::Season | Self::Count(_))
    }
}

/// What a condition asks of its [`Subject`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    /// A bit for the number of each that passes.
    Among(u128),
    Compared(Sign, f64),
}

impl Test {
    pub(crate) fn passes(self, number: f64) -> bool {
        match self {
            Self::Among(bits) => bits >> number as u32 & 1 == 1,
            Self::Compared(sign, bound) => sign.holds(number, bound),
        }
    }
}

/// A condition that must hold, or the opposite of one that must not.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub subject: Subject,
    pub test: Test,
    /// The condition as it was written, and whether it is wanted.
    pub written: (String, bool),
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.written.1 { "" } else { "not " }, self.written.0)
    }
}

/// Refuses more conditions than one rule or command may have.
pub(crate) fn check_conditions(count: usize) -> Result<(), Refusal> {
    if count > MOST_CONDITIONS {
        return Err(Refusal::new(format!("There may be {MOST_CONDITIONS} conditions at most.")));
    }
    Ok(())
}

/// A bit for each genotype, in either order, that has the `first` allele beside one of the `others`.
pub(crate) fn genotypes(first: usize, others: impl IntoIterator<Item = usize>) -> u128 {
    others.into_iter().fold(0, |bits, other| bits | 1 << (first + 4 * other) | 1 << (other + 4 * first))
}

impl WebSettings {
    /// The tests of the conditions of one species that are `wanted`, and of those that are `unwanted`.
    pub fn clauses(
        &self,
        id: SpeciesId,
        wanted: &[String],
        unwanted: &[String],
    ) -> Result<Vec<Clause>, Refusal> {
        check_conditions(wanted.len() + unwanted.len())?;
        let mut clauses: Vec<Clause> = Vec::new();
        for (text, is_wanted) in
            wanted.iter().map(|own| (own, true)).chain(unwanted.iter().map(|own| (own, false)))
        {
            let (subject, test) = self.condition(id, text)?;
            let test = match test {
                _ if is_wanted => test,
                Test::Among(bits) => Test::Among(self.domain(id, subject) & !bits),
                Test::Compared(sign, bound) => Test::Compared(sign.opposite(), bound),
            };
            clauses.push(Clause { subject, test, written: (Phrase::parse(text).to_string(), is_wanted) });
            let alike: Vec<&Clause> = clauses.iter().filter(|own| own.subject == subject).collect();
            if !self.can_hold(id, subject, alike.iter().map(|own| own.test)) {
                let texts: Vec<String> = alike.iter().map(|own| quoted(&own.to_string())).collect();
                let ending = if texts.len() == 1 { "can never hold" } else { "cannot hold together" };
                return Err(Refusal::new(format!("{} {ending}.", listed(&texts, "and"))));
            }
        }
        Ok(clauses)
    }

    /// A bit for each number that a subject can have, if it is one of a few.
    pub(crate) fn domain(&self, id: SpeciesId, subject: Subject) -> u128 {
        let (makeup, first) = (&self[id].makeup, |count: usize| (1 << count) - 1);
        match subject {
            Subject::Group(Standing::MARKS) => first(MARKS.len()),
            Subject::Group(group) => first(makeup.states.values().nth(group).map_or(0, Vec::len)),
            Subject::Gene(gene) => {
                let alleles = makeup.genes.values().nth(gene).map_or(0, Vec::len);
                let with = |own| {
                    if self[id].has_one_copy() { genotypes(own, [own]) } else { genotypes(own, 0..alleles) }
                };
                (0..alleles).map(with).fold(0, |all, more| all | more)
            }
            Subject::Sex => first(SEXES.len()),
            Subject::Ground => Grounds::from_iter(self.open_grounds().map(|(terrain, _)| terrain)).0,
            Subject::Season => first(self.seasons.len()),
            Subject::Measure(_) | Subject::Count(_) => 0,
        }
    }

    fn can_hold(&self, id: SpeciesId, subject: Subject, tests: impl Iterator<Item = Test> + Clone) -> bool {
        let is_whole = matches!(subject, Subject::Count(_) | Subject::Measure(Measure::Age));
        let most =
            if let Subject::Measure(Measure::Trait(which)) = subject { which.most() } else { f64::MAX };
        // If any number passes them all, so does one at or beside a bound.
        let near = |test| match test {
            Test::Compared(_, bound) if is_whole => vec![0.0, bound.floor(), bound.floor() + 1.0],
            Test::Compared(_, bound) => vec![0.0, bound, bound.next_up()],
            Test::Among(_) => {
                (0..128).filter(|bit| self.domain(id, subject) >> bit & 1 == 1).map(f64::from).collect()
            }
        };
        tests
            .clone()
            .flat_map(near)
            .any(|number| (0.0..=most).contains(&number) && tests.clone().all(|test| test.passes(number)))
    }

    /// What one condition says of a species.
    pub fn condition(&self, id: SpeciesId, text: &str) -> Result<(Subject, Test), Refusal> {
        let (species, makeup) = (&self[id], &self[id].makeup);
        let allele = |name: &str| {
            makeup
                .allele(name)
                .ok_or_else(|| super::own_keys::unknown("allele", name, species, makeup.all_alleles()))
        };
        match Phrase::parse(text) {
            Phrase::Word(word) => self.word(id, word),
            Phrase::Genotype(..) if species.has_one_copy() && !makeup.genes.is_empty() => {
                Err(Refusal::new(format!(
                    "The {} have one copy of each gene, so name just the allele, not {}.",
                    species.name,
                    quoted(text)
                )))
            }
            Phrase::Genotype(ANY, named) | Phrase::Genotype(named, ANY) => {
                let (gene, place) = allele(named)?;
                Ok((
                    Subject::Gene(gene),
                    Test::Among(genotypes(place, 0..4) & self.domain(id, Subject::Gene(gene))),
                ))
            }
            Phrase::Genotype(first, second) => match (allele(first)?, allele(second)?) {
                ((gene, first), (other, second)) if gene == other => {
                    Ok((Subject::Gene(gene), Test::Among(genotypes(first, [second]))))
                }
                _ => Err(Refusal::new(format!(
                    "{} and {} are alleles of different genes.",
                    quoted(first),
                    quoted(second)
                ))),
            },
            Phrase::Comparison(name, sign, number) => {
                let measures = &Measure::ALL[..if species.is_plant() { 1 } else { Measure::ALL.len() }];
                let measure = measures.iter().find(|own| own.word().eq_ignore_ascii_case(name));
                let subject = self.id_of(name).map(Subject::Count).or(measure.copied().map(Subject::Measure));
                let known =
                    measures.iter().map(|own| own.word()).chain(self.cast().map(|(_, own)| &*own.name));
                let subject = subject.ok_or_else(|| Refusal::unknown("figure or species", name, known))?;
                Ok((subject, Test::Compared(sign, real(&format!("The number in {}", quoted(text)), number)?)))
            }
        }
    }

    /// Says whose state a word is, if anyone's, given that it is none of this species'.
    pub(super) fn as_anothers_state(&self, id: SpeciesId, word: &str) -> Option<String> {
        let (_, other) = self.cast().find(|(_, own)| own.makeup.state(word).is_some())?;
        Some(format!("{} is a state of the {}, not of the {}.", quoted(word), other.name, self[id].name))
    }

    fn word(&self, id: SpeciesId, word: &str) -> Result<(Subject, Test), Refusal> {
        let (species, makeup) = (&self[id], &self[id].makeup);
        let one = |subject, number: usize| Ok((subject, Test::Among(1 << number)));
        Err(Refusal::new(if let Some((group, state)) = makeup.state(word) {
            return one(Subject::Group(group), state);
        } else if let Some((gene, allele)) = makeup.allele(word) {
            if species.has_one_copy() {
                return one(Subject::Gene(gene), 5 * allele);
            }
            format!(
                "{} is an allele, so write a genotype, such as {word}/{word} or {word}/{ANY}.",
                quoted(word)
            )
        } else if let Ok(Terrain(symbol)) = self.terrain(word) {
            return one(Subject::Ground, symbol.into());
        } else if let Some(season) = self.seasons.iter().position(|own| is_same(&own.name, word)) {
            return one(Subject::Season, season);
        } else if let Some(sex) = SEXES.iter().position(|own| own.eq_ignore_ascii_case(word)) {
            if species.has_sexes() {
                return one(Subject::Sex, sex);
            }
            format!("The {} have no sexes, since they do not have parents = 2.", species.name)
        } else if let Some((group, state)) = species.state(word) {
            return one(Subject::Group(group), state);
        } else if let Some(sentence) = self.as_anothers_state(id, word) {
            sentence
        } else if word.contains('=') {
            format!("Compare with <, <=, > or >=, not as in {}.", quoted(word))
        } else {
            let sexes = SEXES.into_iter().filter(|_| species.has_sexes());
            let own = makeup
                .all_states()
                .chain(makeup.all_alleles().filter(|_| species.has_one_copy()))
                .map(String::as_str);
            let known = own
                .chain(sexes)
                .chain(self.seasons.iter().map(|own| &*own.name))
                .chain(self.open_grounds().map(|(_, name)| name))
                .chain((!species.is_plant()).then_some(MARKS[1]));
            return Err(Refusal::unknown("state, ground or season", word, known));
        }))
    }
}
