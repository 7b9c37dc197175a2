//! The figures that a run is summed up in, and their headings.

use super::{Outcome, Plan, measure};
use engine::series::{ColumnKind, Columns};

/// The headings of a Lotka-Volterra fit, each with its name on a chart.
pub(crate) const FITTED: [(&str, &str); 5] = [
    ("lv_prey_growth", "prey growth α"),
    ("lv_predation", "predation β"),
    ("lv_predator_death", "predator death γ"),
    ("lv_predator_growth", "predator growth δ"),
    ("lv_r2", "curve's R²"),
];
/// The headings round the varied keys.
pub(crate) const BEFORE_VALUES: [&str; 2] = ["run", "seed"];
pub(crate) const AFTER_VALUES: [&str; 2] = ["steps", "outcome"];

/// One of a row's figures. Most hold the place of the world's column that they come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// A population at the last step.
    Count(usize),
    Mean(usize),
    /// The mean catch a step.
    Harvest(usize),
    /// A mean over a population at the last step, as of a trait.
    Trait(usize),
    Period,
    Lag,
    /// By its place in [`FITTED`].
    Fitted(usize),
}

/// In the order of the table.
pub(crate) fn all(columns: &Columns, fit: bool) -> Vec<Finding> {
    let populations = columns.populations().map(|(column, _)| column);
    let harvests = (0..columns.list.len()).filter(|&column| columns.list[column].kind == ColumnKind::Harvest);
    (populations.clone().map(Finding::Count))
        .chain(populations.map(Finding::Mean))
        .chain(harvests.map(Finding::Harvest))
        .chain(columns.means().map(|(column, _)| Finding::Trait(column)))
        .chain([Finding::Period, Finding::Lag])
        .chain((0..FITTED.len()).filter(|_| fit).map(Finding::Fitted))
        .collect()
}

impl Plan {
    /// The population that a column is about: the last one up to it.
    pub(crate) fn owner_of(&self, column: usize) -> usize {
        let is_population = |own: &usize| self.columns().list[*own].kind == ColumnKind::Population;
        (0..=column).rfind(is_population).unwrap_or(column)
    }

    pub(crate) fn name_of(&self, column: usize) -> &str {
        &self.columns().list[column].name
    }

    /// A species named as another column is, such as `seed`, is counted under `seed_count`.
    pub(crate) fn heading(&self, finding: Finding) -> String {
        match finding {
            Finding::Count(column) => {
                let name = self.name_of(column);
                let words = [&BEFORE_VALUES[..], &AFTER_VALUES, &measure::WORDS, Outcome::WORDS].concat();
                let others =
                    self.findings()[self.population_count()..].iter().map(|&other| self.heading(other));
                let mut taken = words.into_iter().map(str::to_owned).chain(others);
                if taken.any(|other| other.eq_ignore_ascii_case(name)) {
                    format!("{name}_count")
                } else {
                    name.to_owned()
                }
            }
            Finding::Mean(column) => format!("mean_{}", self.name_of(column)),
            Finding::Harvest(column) => format!("harvest_{}", self.name_of(self.owner_of(column))),
            Finding::Trait(column) => self.name_of(column).to_owned(),
            Finding::Period => "period".to_owned(),
            Finding::Lag => "lag".to_owned(),
            Finding::Fitted(place) => FITTED[place].0.to_owned(),
        }
    }

    /// The headings of a row's figures.
    pub(crate) fn figure_headings(&self) -> Vec<String> {
        self.findings().iter().map(|&finding| self.heading(finding)).collect()
    }

    /// The headings of the varied keys. `fish` would head two columns, so as a setting it is `start_fish`.
    pub(crate) fn value_headings(&self) -> impl Iterator<Item = String> {
        let is_taken = |key: &str| self.columns().populations().any(|(_, column)| column.name == key);
        self.varied_keys()
            .into_iter()
            .map(move |key| if is_taken(key) { format!("start_{key}") } else { key.to_owned() })
    }

    /// The period's place among a row's figures.
    pub(crate) fn period_figure(&self) -> usize {
        self.findings().iter().position(|&finding| finding == Finding::Period).expect("every row has one")
    }
}
