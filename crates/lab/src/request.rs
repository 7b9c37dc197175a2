//! A sweep as it is asked for.

use super::Variation;
use engine::schedule::Schedule;
use engine::words::{counted, grouped, listed};
use engine::{AnySettings, Refusal, Seed};
use std::collections::BTreeSet;
use std::num::NonZeroU64;

/// As many as there are seeds that a spreadsheet keeps whole.
pub(crate) const MOST_RUNS: u64 = Seed::DRAWN_BELOW;
/// A value that is given twice is a slip, and is looked for among this many.
const COMPARED_VALUES: u64 = 100_000;

/// Nothing in it has been checked against the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// What every run starts from, before its varied values are put in.
    pub settings: AnySettings,
    /// What is done to every run on its way.
    pub schedule: Schedule,
    pub variations: Vec<Variation>,
    /// Groups of varied keys that go in step, and not in every combination.
    pub together: Vec<Vec<String>>,
    pub repeats: u64,
    pub steps: u64,
    /// The first step that counts towards the means.
    pub settle: u64,
    pub seed: Seed,
    /// Whether each run also gets a Lotka-Volterra fit.
    pub fit: bool,
    /// Further columns, each worked out from a run's others.
    pub formulas: Vec<engine::formula::NamedFormula>,
    /// How often each run's counts are recorded, if they are.
    pub every: Option<NonZeroU64>,
    /// Whether a release before 0.3 began it. Such a table is finished as it was begun: its outcomes go by the
    /// counts of the first step and the last.
    pub has_old_rules: bool,
}

impl Request {
    /// One world, repeated.
    pub fn new(settings: AnySettings, repeats: u64, steps: u64, seed: Seed) -> Self {
        let (schedule, variations, together) = Default::default();
        Self {
            settings,
            schedule,
            variations,
            together,
            repeats,
            steps,
            settle: 0,
            seed,
            fit: false,
            formulas: Vec::new(),
            every: None,
            has_old_rules: false,
        }
    }

    /// Reads a value of `--together`. A key with a user's name in it may hold a comma itself.
    pub fn join(&mut self, text: &str) {
        let (mut group, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let mut ends = rest.match_indices([',', ';']).map(|(at, _)| at).chain([rest.len()]);
            let is_varied = |end: &usize| self.variations.iter().any(|own| own.key == rest[..*end].trim());
            let end = ends.clone().rfind(is_varied).or(ends.next()).unwrap_or(rest.len());
            group.push(rest[..end].trim().to_owned());
            rest = rest.get(end + 1..).unwrap_or_default().trim();
        }
        self.together.push(group);
    }

    /// The variations by their places, with those that go in step as one. The last changes fastest.
    pub(crate) fn dimensions(&self) -> Result<Vec<Vec<usize>>, Refusal> {
        let keys: Vec<&str> = self.variations.iter().map(|variation| variation.key.as_str()).collect();
        if let Some((_, key)) = keys.iter().enumerate().find(|&(place, key)| keys[..place].contains(key)) {
            return Err(Refusal::about(key, format!("{key} is varied twice; give all its values at once.")));
        }
        let (mut dimensions, mut alone) = (Vec::new(), (0..keys.len()).collect::<BTreeSet<_>>());
        for group in &self.together {
            let member = |key: &String| match keys.iter().position(|own| own == key) {
                Some(place) if alone.remove(&place) => Ok(place),
                Some(_) => Err(Refusal::about(key, format!("--together names {key} twice."))),
                None => Err(Refusal::about(key, format!("--together names {key}, which no --vary does."))),
            };
            let mut members = group.iter().map(member).collect::<Result<Vec<_>, _>>()?;
            members.sort_unstable();
            self.check_in_step(&members)?;
            dimensions.push(members);
        }
        dimensions.extend(alone.into_iter().map(|place| vec![place]));
        dimensions.sort();
        Ok(dimensions)
    }

    fn check_in_step(&self, members: &[usize]) -> Result<(), Refusal> {
        let [first, _, ..] = members else {
            return Err(Refusal::new("--together takes two or more varied keys, as in width,height."));
        };
        let (first, mut others) =
            (&self.variations[*first], members.iter().map(|&place| &self.variations[place]));
        others.find(|other| other.count() != first.count()).map_or(Ok(()), |other| {
            let sentence = format!(
                "To vary in step, {} needs as many values as {}: it has {}, not {}.",
                other.key,
                first.key,
                counted(other.count(), "value"),
                grouped(first.count())
            );
            Err(Refusal::about(&other.key, sentence))
        })
    }

    /// Refuses a dimension that comes to the same values twice.
    pub(crate) fn check_distinct(&self, members: &[usize]) -> Result<(), Refusal> {
        let (variations, mut seen) = (members.iter().map(|&place| &self.variations[place]), BTreeSet::new());
        let first = &self.variations[members[0]];
        for index in 0..first.count().min(COMPARED_VALUES) {
            let values: Vec<String> = variations.clone().map(|own| own.value(index).to_string()).collect();
            if let Some(values) = seen.replace(values) {
                let keys = listed(&variations.map(|own| &own.key).collect::<Vec<_>>(), "and");
                let given = if members.len() == 1 { "is given the value" } else { "are given the values" };
                return Err(Refusal::about(
                    &first.key,
                    format!("{keys} {given} {} twice.", listed(&values, "and")),
                ));
            }
        }
        Ok(())
    }

    /// How many runs it comes to, if that is no more than a sweep may have.
    pub fn runs(&self) -> Result<u64, Refusal> {
        let dimensions = self.dimensions()?;
        let factors =
            || dimensions.iter().map(|members| self.variations[members[0]].count()).chain([self.repeats]);
        let runs = factors().try_fold(1, u64::checked_mul).filter(|runs| (1..=MOST_RUNS).contains(runs));
        runs.ok_or_else(|| {
            let asked = factors().map(grouped).collect::<Vec<_>>().join(" × ");
            Refusal::new(format!("A sweep may have from 1 to {} runs, not {asked}.", grouped(MOST_RUNS)))
        })
    }
}
