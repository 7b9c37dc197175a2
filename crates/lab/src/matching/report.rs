//! What came of a match.

use super::Free;
use chart::measured;
use engine::AnySettings;
use engine::settings::{Settings, Value};
use engine::words::listed;

/// A setting is not fixed if its interval reaches so far either way, as a share of its range.
const WIDEST_MARGIN: f64 = 0.25;

/// The settings that were found, and how their runs compare with the counts.
pub struct Matched {
    pub settings: AnySettings,
    pub tuned: Vec<Tuned>,
    pub patterns: Vec<Compared>,
}

/// A free setting as it was found.
pub struct Tuned {
    pub free: Free,
    pub value: Value,
    /// About a 95% interval. None if the counts do not fix it.
    pub interval: Option<[f64; 2]>,
    pub is_at_an_end: bool,
}

impl Tuned {
    pub(super) fn new(free: &Free, settings: &dyn Settings, share: f64, margin: f64) -> Option<Self> {
        let interval =
            (margin < WIDEST_MARGIN).then(|| [share - margin, share + margin].map(|end| free.at(end)));
        Some(Self {
            free: free.clone(),
            value: settings.get(&free.key)?,
            interval,
            is_at_an_end: !(0.03..0.97).contains(&share),
        })
    }

    /// "24.1 to 27.9", or that it is not fixed.
    pub fn certainty(&self) -> String {
        self.interval
            .map_or("not fixed".to_owned(), |ends| ends.map(|end| self.free.written(end)).join(" to "))
    }
}

/// One pattern, in the counts and in the runs. Times are in steps.
pub struct Compared {
    pub key: String,
    pub label: String,
    pub observed: f64,
    /// The median over the seeds. None if most runs lack it.
    pub simulated: Option<f64>,
    pub range: Option<[f64; 2]>,
    pub matches: bool,
}

impl Compared {
    /// Its label, the observed, the simulated, and the range of that.
    pub fn cells(&self) -> [String; 4] {
        let range =
            self.range.filter(|_| self.simulated.is_some()).map(|ends| ends.map(measured).join(" to "));
        [
            self.label.clone(),
            measured(self.observed),
            self.simulated.map_or("none".to_owned(), measured),
            range.unwrap_or_default(),
        ]
    }
}

impl Matched {
    /// What does not match, and what the counts cannot tell, in sentences.
    pub fn verdict(&self) -> Vec<String> {
        self.verdict_naming(&str::to_owned)
    }

    /// The same, with whatever `name` calls the setting that has a key.
    pub fn verdict_naming(&self, name: &dyn Fn(&str) -> String) -> Vec<String> {
        let named = |names: Vec<String>| (!names.is_empty()).then(|| listed(&names, "and"));
        let keys = |is_one: fn(&Tuned) -> bool| {
            named(self.tuned.iter().filter(|own| is_one(own)).map(|own| name(&own.free.key)).collect())
        };
        let amiss: Vec<String> = self
            .patterns
            .iter()
            .filter(|own| !own.matches)
            .map(|own| own.label[..1].to_lowercase() + &own.label[1..])
            .collect();
        let amiss = named(amiss);
        [
            Some(amiss.map_or("Every pattern matches.".to_owned(), |names| {
                format!("These do not match: {names}.")
            })),
            self.patterns
                .iter()
                .all(|own| own.key != "period")
                .then(|| "The counts have no clear cycle, so no period is compared.".to_owned()),
            keys(|own| own.interval.is_none()).map(|keys| {
                format!("The counts cannot fix {keys}: other values in the range do about as well.")
            }),
            keys(|own| own.is_at_an_end && own.interval.is_some())
                .map(|keys| format!("The best of {keys} may lie beyond the range that was given.")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

/// Of each pattern over some runs, unless most lack it.
pub(super) fn medians(runs: &[Vec<Option<f64>>]) -> Vec<Option<f64>> {
    let median = |pattern: usize| {
        let mut values: Vec<f64> = runs.iter().filter_map(|run| run[pattern]).collect();
        values.sort_by(f64::total_cmp);
        (2 * values.len() > runs.len())
            .then(|| values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]))
    };
    (0..runs.first().map_or(0, Vec::len)).map(median).collect()
}
