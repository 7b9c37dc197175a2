//! What a sweep consists of: its combinations of values, and the runs of each.

use super::finding::{self, Finding};
use super::request::MOST_RUNS;
use super::{Request, Variation};
use engine::formula::{Formula, NamedFormula};
use engine::predation::Census;
use engine::run::Step;
use engine::series::{ColumnKind, Columns};
use engine::settings::{FileKind, Kind, Lines, Value};
use engine::words::{grouped, listed};
use engine::{AnySettings, Generator, Refusal, Seed};
use serde::{Deserialize, Serialize};

/// Shares no factor with [`MOST_RUNS`], so stepping by it meets every seed once.
const SEED_STRIDE: u64 = 618_033_989;
/// A run's counts over time are held in memory until it ends.
const MOST_COUNTS_A_RUN: u64 = 10_000_000;
/// A sweep with up to so many combinations has each checked before it starts.
const MOST_CHECKED: u64 = 1_000_000;
/// Of a larger one, so many are. Values that do not fit together nearly always lie at the ends of their ranges.
const SAMPLE_CHECKED: u64 = 100_000;
/// So many of a setting's values, and its last, are tried for the columns that they bring.
const VALUES_TRIED: u64 = 16;

/// A run's place in its sweep, from 0. The repeats of a combination follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunNumber(pub u64);

/// One choice of a value for each varied setting, numbered from 0. The last setting changes fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combination(pub u64);

/// A sweep that has been checked.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Its settings hold the first combination, so that values which are overridden make no difference.
    request: Request,
    /// The same without their lists of names, which change no count and are slow to check.
    nameless: AnySettings,
    /// The places of the variations that go in step.
    dimensions: Vec<Vec<usize>>,
    /// For each variation, how many combinations pass from one of its values to the next.
    strides: Vec<u64>,
    columns: Columns,
    sole_pair: Option<[usize; 2]>,
    findings: Vec<Finding>,
    /// The columns that are recorded over time: populations, states, and the shares of alleles.
    followed: Vec<usize>,
    /// One for each of the request's.
    formulas: Vec<Formula>,
    /// That of its chart, which is in no table.
    shown: Option<Formula>,
    runs: u64,
    first_seed: u64,
}

impl Plan {
    pub fn new(mut request: Request) -> Result<Self, Refusal> {
        let (runs, dimensions) = (request.runs()?, request.dimensions()?);
        let (mut strides, mut stride) = (vec![0; request.variations.len()], runs / request.repeats);
        for members in &dimensions {
            request.check_distinct(members)?;
            stride /= request.variations[members[0]].count();
            members.iter().for_each(|&place| strides[place] = stride);
        }
        let keys = |members: &Vec<usize>| {
            members.iter().map(|&place| request.variations[place].key.clone()).collect()
        };
        request.together = dimensions.iter().filter(|members| members.len() > 1).map(keys).collect();
        for variation in &request.variations {
            let (key, before) = (variation.key.as_str(), request.settings.get("map"));
            for index in [variation.count() - 1, 0] {
                request.settings.set(key, variation.value(index))?;
            }
            if request.settings.get("map") != before {
                return Err(Refusal::about(key, format!("{key} is set by the map, so it cannot be varied.")));
            }
        }
        let (nameless, columns) = (without_names(&request.settings), columns_of(&request));
        let is_census =
            |pair: &[usize; 2]| columns == Census::columns(pair.map(|own| &*columns.list[own].name));
        let sole_pair = columns.pair.filter(is_census);
        let (findings, followed) = (finding::all(&columns, request.fit), finding::followed(&columns));
        let first_seed = Generator::new(request.seed).bits() % MOST_RUNS;
        let (formulas, shown) = Default::default();
        let mut plan = Self {
            request,
            nameless,
            dimensions,
            strides,
            columns,
            sole_pair,
            findings,
            followed,
            formulas,
            shown,
            runs,
            first_seed,
        };
        if !plan.request.formulas.is_empty() {
            let reserved =
                [&finding::BEFORE_VALUES[..], &finding::AFTER_VALUES, &plan.varied_keys()].concat();
            plan.formulas = NamedFormula::compile_all(&plan.request.formulas, &plan.vocabulary(), &reserved)?;
            plan.findings.extend((0..plan.formulas.len()).map(Finding::Formula));
        }
        plan.check_combinations()?;
        plan.request.settings.check_schedule(&plan.request.schedule)?;
        plan.check_not_overridden()?;
        plan.check_analysis()?;
        Ok(plan)
    }

    /// Checks that the values of one combination fit together.
    pub fn check(&self, combination: Combination) -> Result<(), Refusal> {
        self.nameless_settings_of(combination).check().map_err(|refusal| self.blamed(combination, refusal))
    }

    fn blamed(&self, combination: Combination, refusal: Refusal) -> Refusal {
        let values: Vec<_> =
            self.values_of(combination).map(|(key, value)| format!("{key} = {value}")).collect();
        match listed(&values, "and").as_str() {
            "" => refusal,
            values => Refusal { sentence: format!("With {values}: {}", refusal.sentence), ..refusal },
        }
    }

    fn check_combinations(&self) -> Result<(), Refusal> {
        let check = |settings: &AnySettings, combination| {
            settings.check().map_err(|own| self.blamed(combination, own))
        };
        check(&self.request.settings, Combination(0))?;
        if self.combination_count() > MOST_CHECKED {
            let mut chance = Generator::new(Seed(0));
            return (0..SAMPLE_CHECKED).try_for_each(|_| self.check(self.likely_misfit(&mut chance)));
        }
        let mut settings = self.nameless.clone();
        for combination in self.combinations().skip(1) {
            // Like an odometer, so that millions of combinations take only a moment.
            for (variation, stride) in self.request.variations.iter().zip(&self.strides) {
                if combination.0 % stride == 0 {
                    settings
                        .set(&variation.key, variation.value(combination.0 / stride % variation.count()))?;
                }
            }
            check(&settings, combination)?;
        }
        Ok(())
    }

    /// A combination in which each dimension has its first value, its last or any, with equal chances.
    fn likely_misfit(&self, chance: &mut Generator) -> Combination {
        let part = |members: &Vec<usize>| {
            let count = self.request.variations[members[0]].count();
            [0, count - 1, chance.bits() % count][chance.index(3)] * self.strides[members[0]]
        };
        Combination(self.dimensions.iter().map(part).sum())
    }

    /// Refuses to vary what the plan then sets alike in every run, before the first step.
    fn check_not_overridden(&self) -> Result<(), Refusal> {
        let Request { settings, schedule, variations, has_old_rules, .. } = &self.request;
        let planned = |settings: &AnySettings| {
            schedule.due_at(Step(0)).next().and(settings.after(schedule, Step(0)).ok())
        };
        for variation in variations.iter().filter(|_| !has_old_rules) {
            let (key, mut last) = (&variation.key, settings.clone());
            last.set(key, variation.value(variation.count() - 1))?;
            if last != *settings && planned(&last).is_some_and(|own| Some(own) == planned(settings)) {
                let sentence =
                    format!("{key} cannot be varied, since the plan replaces it at step 0 of every run.");
                return Err(Refusal::about(key, sentence));
            }
        }
        Ok(())
    }

    fn check_analysis(&self) -> Result<(), Refusal> {
        let Request { steps, settle, fit, .. } = self.request;
        Err(Refusal::new(if settle > steps {
            format!("Runs of {} steps cannot settle for {}.", grouped(steps), grouped(settle))
        } else if fit && self.columns.pair.is_none() {
            "A Lotka-Volterra fit needs an animal that hunts another, and this world has none.".to_owned()
        } else if self.counts_a_run() > MOST_COUNTS_A_RUN {
            let least = steps.div_ceil(MOST_COUNTS_A_RUN / self.followed.len() as u64 - 1);
            let most = grouped(MOST_COUNTS_A_RUN);
            format!("A run may record {most} counts, so record every {} steps or more.", grouped(least))
        } else {
            return Ok(());
        }))
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    /// What its world records.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// The columns of the prey and the predators, if the world can have nothing but those two.
    pub(crate) fn sole_pair(&self) -> Option<[usize; 2]> {
        self.sole_pair
    }

    /// What each of a row's figures is.
    pub(crate) fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn population_count(&self) -> usize {
        self.findings.iter().take_while(|finding| matches!(finding, Finding::Count(_))).count()
    }

    pub(crate) fn formulas(&self) -> &[Formula] {
        &self.formulas
    }

    pub(crate) fn shown(&self) -> Option<&Formula> {
        self.shown.as_ref()
    }

    /// Reads a value of `--show`. For a formula it also gives the plan whose summaries have that.
    pub fn showing(&self, text: &str) -> Result<(super::Measure, Option<Self>), Refusal> {
        let is_one_word = text.trim().chars().all(|sign| sign.is_alphanumeric() || sign == '_');
        match self.measure(text) {
            Err(_) if !is_one_word => Ok((
                super::Measure::Formula,
                Some(Self { shown: Some(Formula::new(text, &self.vocabulary())?), ..self.clone() }),
            )),
            own => own.map(|measure| (measure, None)),
        }
    }

    pub fn followed(&self) -> &[usize] {
        &self.followed
    }

    pub fn varied_keys(&self) -> Vec<&str> {
        self.request.variations.iter().map(|variation| variation.key.as_str()).collect()
    }

    /// What takes more than one value: each a variation, or several that go in step.
    pub(crate) fn dimensions(&self) -> Vec<Vec<&Variation>> {
        let variations =
            |members: &Vec<usize>| members.iter().map(|&place| &self.request.variations[place]).collect();
        self.dimensions
            .iter()
            .map(variations)
            .filter(|members: &Vec<&Variation>| members[0].count() > 1)
            .collect()
    }

    pub fn runs(&self) -> u64 {
        self.runs
    }

    pub fn combination_count(&self) -> u64 {
        self.runs / self.request.repeats
    }

    pub fn combinations(&self) -> impl Iterator<Item = Combination> + use<> {
        (0..self.combination_count()).map(Combination)
    }

    pub fn combination_of(&self, run: RunNumber) -> Combination {
        Combination(run.0 / self.request.repeats)
    }

    /// No two runs of a sweep share a seed.
    pub fn seed_of(&self, run: RunNumber) -> Seed {
        Seed((self.first_seed + run.0 * SEED_STRIDE) % MOST_RUNS)
    }

    /// How often a run's counts are recorded: at its start, every so many steps, and at its end.
    pub fn samples(&self) -> u64 {
        self.request.every.map_or(0, |every| self.request.steps.div_ceil(every.get()).saturating_add(1))
    }

    pub(crate) fn step_of_sample(&self, sample: u64) -> u64 {
        sample.saturating_mul(self.request.every.map_or(0, u64::from)).min(self.request.steps)
    }

    pub(crate) fn counts_a_run(&self) -> u64 {
        self.samples().saturating_mul(self.followed.len() as u64)
    }

    /// Each varied key with its value.
    pub fn values_of(&self, combination: Combination) -> impl Iterator<Item = (&str, Value)> {
        self.request.variations.iter().zip(&self.strides).map(move |(variation, stride)| {
            (variation.key.as_str(), variation.value(combination.0 / stride % variation.count()))
        })
    }

    /// "Sharks starve at = 3 and Fish = 20%"; empty when nothing is varied.
    pub fn describe(&self, combination: Combination) -> String {
        let values = self.values_of(combination).zip(&self.request.variations);
        listed(&values.map(|((_, value), own)| format!("{} = {value}", own.label)).collect::<Vec<_>>(), "and")
    }

    pub fn settings_of(&self, combination: Combination) -> AnySettings {
        self.varied(self.request.settings.clone(), combination)
    }

    /// Settings that give the same counts as [`Plan::settings_of`], sooner.
    pub(crate) fn nameless_settings_of(&self, combination: Combination) -> AnySettings {
        self.varied(self.nameless.clone(), combination)
    }

    fn varied(&self, mut settings: AnySettings, combination: Combination) -> AnySettings {
        for (key, value) in self.values_of(combination) {
            settings.set(key, value).expect("each value was checked");
        }
        settings
    }

    /// A warning if a varied setting has nothing to do, as `starve` has under the energy rule, or if the runs end
    /// before a part of the plan.
    pub fn warning(&self) -> Option<String> {
        let ends = [0, self.combination_count() - 1].map(|index| self.settings_of(Combination(index)));
        let mut idle = self.varied_keys();
        idle.retain(|key| ends.iter().all(|settings| settings.is_idle(key)));
        let late = self.request.schedule.note_on_those_after(Step(self.request.steps));
        engine::recipe::no_effect(&idle)
            .into_iter()
            .chain(late)
            .reduce(|first, next| format!("{first} {next}"))
    }
}

/// The world's columns, with each species that the plan brings in, and each mean that it or a varied value brings
/// into view.
fn columns_of(request: &Request) -> Columns {
    let last = Step(if request.has_old_rules { u64::MAX } else { request.steps });
    let planned = |settings: &AnySettings| {
        settings.after(&request.schedule, last).map_or_else(|_| settings.columns(), |(_, columns)| columns)
    };
    let (mut columns, first) = (planned(&request.settings), request.settings.columns());
    // A varied value may bring columns of its own, as a poison does that starts from 0.
    let mut highest = request.settings.clone();
    request.variations.iter().for_each(|own| _ = highest.set(&own.key, own.value(own.count() - 1)));
    columns = std::cmp::max_by_key(planned(&highest), columns, |own| own.list.len());
    // The cycle is that of the first pair, whatever links the plan makes or cuts.
    columns.pair = first.pair.or(columns.pair.filter(|_| !request.has_old_rules));
    for variation in &request.variations {
        for index in (1..variation.count().min(VALUES_TRIED)).chain([variation.count() - 1]) {
            let mut settings = request.settings.clone();
            let others =
                settings.set(&variation.key, variation.value(index)).map(|()| settings.columns().list);
            let pairs = columns.list.iter_mut().zip(others.unwrap_or_default());
            pairs
                .filter(|(own, other)| other.kind == ColumnKind::Mean && own.name == other.name)
                .for_each(|(own, _)| own.kind = ColumnKind::Mean);
        }
    }
    columns
}

/// Drops the lists of names, unless other settings depend on them.
fn without_names(settings: &AnySettings) -> AnySettings {
    let (all, mut nameless) = (settings.describe(), settings.clone());
    for setting in all.iter().filter(|setting| matches!(setting.kind, Kind::File(FileKind::Names))) {
        let mut without = nameless.clone();
        without.store(&setting.key, Value::Lines(Lines::default()));
        if without.describe().len() == all.len() {
            nameless = without;
        }
    }
    nameless
}
