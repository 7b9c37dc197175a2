//! What a sweep consists of: its combinations of values, and the runs of each.

use super::Variation;
use engine::series::Columns;
use engine::settings::{AnySettings, FileKind, Kind, Lines, Value};
use engine::words::{grouped, listed};
use engine::{Generator, Refusal, Seed};

/// As many as there are seeds that a spreadsheet keeps whole.
const MOST_RUNS: u64 = Seed::DRAWN_BELOW;
/// Shares no factor with [`MOST_RUNS`], so stepping by it meets every seed once.
const SEED_STRIDE: u64 = 618_033_989;

/// A run's place in its sweep, from 0. The repeats of a combination follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunNumber(pub u64);

/// One choice of a value for each varied setting, numbered from 0. The last setting changes fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combination(pub u64);

/// A sweep as it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// What every run starts from, before its varied values are put in.
    pub settings: AnySettings,
    pub variations: Vec<Variation>,
    pub repeats: u64,
    pub steps: u64,
    pub seed: Seed,
    /// Whether each run also gets a Lotka-Volterra fit.
    pub fit: bool,
}

impl Request {
    /// How many runs it comes to, if that is no more than a sweep may have.
    pub fn runs(&self) -> Result<u64, Refusal> {
        let factors = || self.variations.iter().map(Variation::count).chain([self.repeats]);
        let runs = factors().try_fold(1, u64::checked_mul).filter(|runs| (1..=MOST_RUNS).contains(runs));
        runs.ok_or_else(|| {
            let asked = factors().map(grouped).collect::<Vec<_>>().join(" × ");
            Refusal::new(format!("A sweep may have from 1 to {} runs, not {asked}.", grouped(MOST_RUNS)))
        })
    }
}

/// A sweep of which every combination has been checked.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Its settings hold the first combination, so that values which are overridden make no difference.
    request: Request,
    columns: Columns,
    runs: u64,
    first_seed: u64,
}

impl Plan {
    pub fn new(mut request: Request) -> Result<Self, Refusal> {
        let runs = request.runs()?;
        for (index, variation) in request.variations.iter().enumerate() {
            let key = variation.key.as_str();
            if request.variations[..index].iter().any(|earlier| earlier.key == key) {
                return Err(Refusal::about(
                    key,
                    format!("{key} is varied twice; give all its values at once."),
                ));
            }
            let before = request.settings.get("map");
            for index in [variation.count() - 1, 0] {
                request.settings.set(key, variation.value(index))?;
            }
            if request.settings.get("map") != before {
                return Err(Refusal::about(key, format!("{key} is set by the map, so it cannot be varied.")));
            }
        }
        let first_seed = Generator::new(request.seed).bits() % MOST_RUNS;
        let plan = Self { columns: request.settings.columns(), request, runs, first_seed };
        plan.check_combinations()?;
        Ok(plan)
    }

    fn check_combinations(&self) -> Result<(), Refusal> {
        let (mut settings, variations) = (self.request.settings.clone(), &self.request.variations);
        let mut indices = vec![0; variations.len()];
        for combination in self.combinations() {
            settings.check().map_err(|refusal| match self.describe(combination).as_str() {
                "" => refusal,
                values => Refusal { sentence: format!("With {values}: {}", refusal.sentence), ..refusal },
            })?;
            if combination == Combination(0) {
                forget_names(&mut settings);
            }
            // Like an odometer, so that millions of combinations take only a moment.
            for (variation, index) in variations.iter().zip(&mut indices).rev() {
                *index = if *index + 1 < variation.count() { *index + 1 } else { 0 };
                settings.set(&variation.key, variation.value(*index))?;
                if *index > 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    /// What its world records.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    pub fn varied_keys(&self) -> Vec<&str> {
        self.request.variations.iter().map(|variation| variation.key.as_str()).collect()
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

    /// Each varied key with its value.
    pub fn values_of(&self, combination: Combination) -> impl Iterator<Item = (&str, Value)> {
        let mut stride = self.combination_count();
        self.request.variations.iter().map(move |variation| {
            stride /= variation.count();
            (variation.key.as_str(), variation.value(combination.0 / stride % variation.count()))
        })
    }

    /// "starve = 3 and fish = 20%"; empty when nothing is varied.
    pub fn describe(&self, combination: Combination) -> String {
        listed(
            &self.values_of(combination).map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>(),
            "and",
        )
    }

    pub fn settings_of(&self, combination: Combination) -> AnySettings {
        let mut settings = self.request.settings.clone();
        for (key, value) in self.values_of(combination) {
            settings.set(key, value).expect("every combination was checked");
        }
        settings
    }

    /// A warning if a varied setting has nothing to do, as `starve` has under the energy rule.
    pub fn warning(&self) -> Option<String> {
        let ends = [0, self.combination_count() - 1].map(|index| self.settings_of(Combination(index)));
        let idle =
            self.varied_keys().into_iter().find(|key| ends.iter().all(|settings| settings.is_idle(key)))?;
        engine::recipe::no_effect(&[idle])
    }
}

/// Drops the lists of names, which are slow to check, unless other settings depend on them.
fn forget_names(settings: &mut AnySettings) {
    for setting in
        settings.describe().iter().filter(|setting| matches!(setting.kind, Kind::File(FileKind::Names)))
    {
        let mut without = settings.clone();
        without.store(&setting.key, Value::Lines(Lines::default()));
        if without.describe().len() == settings.describe().len() {
            *settings = without;
        }
    }
}
