//! What is kept beside a run: saved with it and carried into the next world, but with no bearing on any step.

use crate::Refusal;
use crate::formula::NamedFormula;
use crate::moment::BranchId;
use crate::number::{self, exact};
use crate::series::Columns;
use crate::words::{capitalised, quoted, single_spaced};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use tables::counts::{Series, Unit};

const LONGEST_TITLE: usize = 200;
const LONGEST_UNIT: usize = 24;
const STEPS_PER_UNIT: std::ops::RangeInclusive<f64> = 1e-6..=1e9;

/// Every field has a default, which is what an older save gets. The names are part of the save format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// For the window and for charts.
    pub title: Option<String>,
    /// With none, time is counted in steps.
    pub time: Option<TimeScale>,
    /// Whether a new world keeps the seed.
    pub seed_locked: bool,
    /// Whether the window keeps the true counts out of sight, for field work.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hides_counts: bool,
    pub observed: Option<Arc<Observed>>,
    /// Further columns and lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub formulas: Vec<NamedFormula>,
    /// The lesson that the run belongs to.
    pub coursework: Option<Arc<Coursework>>,
    /// A lesson that is being written about this world, as its editor keeps it.
    pub draft: Option<Arc<str>>,
}

impl Notes {
    /// A title as it was typed, on one line; none if that is empty.
    pub fn title_from(text: &str) -> Result<Option<String>, Refusal> {
        one_line("title", text, LONGEST_TITLE).map(|title| Some(title).filter(|title| !title.is_empty()))
    }

    /// With no unit of time, a step is one.
    pub fn steps_per_unit(&self) -> f64 {
        self.time.as_ref().map_or(1.0, TimeScale::steps_per_unit)
    }

    /// Each takes the place of one that has its name.
    pub fn add_formulas(&mut self, more: &[NamedFormula]) {
        self.formulas.retain(|own| more.iter().all(|other| other.name != own.name));
        self.formulas.extend_from_slice(more);
    }

    /// Checks that a run with these columns has all that the formulas name.
    pub fn check_formulas(&self, columns: &Columns) -> Result<(), Refusal> {
        NamedFormula::compile_all(&self.formulas, &crate::formula::Vocabulary::of(columns), &["step"])
            .map(drop)
    }

    /// Checks notes from a save, which may hold anything.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        self.title.as_deref().map(Self::title_from).transpose()?;
        self.time.as_ref().map(|time| TimeScale::new(&time.unit, time.steps_per_unit)).transpose()?;
        self.formulas.iter().try_for_each(|own| NamedFormula::new(&own.name, &own.text).map(drop))?;
        NamedFormula::check_count(&self.formulas)?;
        if self.observed.as_ref().is_some_and(|observed| !observed.is_sound()) {
            return Err(Refusal::new("The counts that are laid over it are not all numbers."));
        }
        Ok(())
    }
}

/// A lesson, and what one student has made of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Coursework {
    /// The text of its file.
    pub lesson: Arc<str>,
    pub student: Option<String>,
    /// By the ID of their question.
    pub answers: BTreeMap<String, Response>,
    /// The page that is open, from 0.
    pub page: usize,
}

/// A student's answer to one question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub text: String,
    /// The future that was on show when it was given.
    pub future: BranchId,
}

/// What the steps of a run stand for: so many to a year, say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeScale {
    unit: String,
    steps_per_unit: f64,
}

impl TimeScale {
    pub fn new(unit: &str, steps_per_unit: f64) -> Result<Self, Refusal> {
        let unit = one_line("time_unit", unit, LONGEST_UNIT)?;
        if unit.is_empty() {
            return Err(Refusal::not_allowed("time_unit", "empty", "a word such as year"));
        }
        if !STEPS_PER_UNIT.contains(&steps_per_unit) {
            let allowed = "a number from 0.000001 to 1,000,000,000";
            return Err(Refusal::not_allowed("steps_per_unit", exact(steps_per_unit), allowed));
        }
        Ok(Self { unit, steps_per_unit })
    }

    /// As [`TimeScale::new`], with the steps as they were typed.
    pub fn parse(unit: &str, steps_per_unit: &str) -> Result<Self, Refusal> {
        Self::new(unit, number::real("steps_per_unit", steps_per_unit)?)
    }

    pub fn unit(&self) -> &str {
        &self.unit
    }

    pub fn steps_per_unit(&self) -> f64 {
        self.steps_per_unit
    }

    /// The same pace in the `unit` of some counts. None if the two units cannot be compared.
    pub fn in_unit(&self, unit: Unit) -> Option<Self> {
        let steps = match Unit::named(&self.unit) {
            Some(own) if own == unit => return Some(self.clone()),
            _ if unit == Unit::Step => 1.0,
            own => self.steps_per_unit * unit.seconds()? / own?.seconds()?,
        };
        // More digits would only clutter a chart's caption.
        Self::new(unit.word(), format!("{steps:.5e}").parse().ok()?).ok()
    }

    /// The title of an axis.
    pub fn title(&self) -> String {
        capitalised(&self.unit)
    }
}

/// Real counts that are laid over a run's graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    /// The name of their file.
    pub source: String,
    /// The time in the table that step 0 stands for.
    pub start: f64,
    pub series: Vec<Paired>,
}

/// One series of real counts, and what it is compared with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paired {
    pub counts: Series,
    /// The name of a population.
    pub species: Option<String>,
    /// Each count is drawn at so many times its value, since pelts in thousands are not animals on a field.
    pub factor: f64,
}

impl Paired {
    /// "Hare × 2 (counted) with sheep (simulated)".
    pub fn describe(&self) -> String {
        let factor = if self.factor == 1.0 { String::new() } else { format!(" × {}", exact(self.factor)) };
        match &self.species {
            Some(species) => format!("{}{factor} (counted) with {species} (simulated)", self.counts.name),
            None => format!("{} left out", self.counts.name),
        }
    }

    pub fn checked_factor(factor: f64) -> Result<f64, Refusal> {
        let refusal = || Refusal::not_allowed("The factor", exact(factor), "from 1e-12 to 1e12");
        Some(factor).filter(|factor| (1e-12..=1e12).contains(factor)).ok_or_else(refusal)
    }
}

impl Observed {
    /// The `counts` from the file `source`, from step 0 on, each series at its own size and with no species yet.
    pub fn new(source: String, counts: Vec<Series>) -> Self {
        let firsts = counts.iter().filter_map(|series| Some(series.points.first()?[0]));
        let start = firsts.reduce(f64::min).unwrap_or(0.0);
        let series = counts.into_iter().map(|counts| Paired { counts, species: None, factor: 1.0 });
        Self { source, start, series: series.collect() }
    }

    /// Gives each series that has no species the one of its name, or else the next that is free: the
    /// prey and the predators first.
    pub fn pair_the_rest(&mut self, columns: &Columns) {
        let name_of = |place: usize| columns.list[place].name.clone();
        for paired in self.series.iter_mut().filter(|paired| paired.species.is_none()) {
            paired.species = columns.population_named(&paired.counts.name).ok().map(name_of);
        }
        let all = columns.pair.into_iter().flatten().chain(columns.populations().map(|(place, _)| place));
        for name in all.map(name_of) {
            let is_free = self.series.iter().all(|paired| paired.species.as_ref() != Some(&name));
            if let Some(paired) = self.series.iter_mut().find(|paired| is_free && paired.species.is_none()) {
                paired.species = Some(name);
            }
        }
    }

    fn is_sound(&self) -> bool {
        let is_sound = |Paired { counts, factor, .. }: &Paired| {
            Paired::checked_factor(*factor).is_ok()
                && !counts.points.is_empty()
                && counts.points.as_flattened().iter().all(|number| number.is_finite())
        };
        self.start.is_finite() && self.series.iter().all(is_sound)
    }
}

fn one_line(key: &str, text: &str, longest: usize) -> Result<String, Refusal> {
    let line = single_spaced(text);
    if line.chars().count() > longest || line.contains(char::is_control) {
        return Err(Refusal::not_allowed(
            key,
            quoted(&line),
            format!("plain text of up to {longest} letters"),
        ));
    }
    Ok(line)
}
