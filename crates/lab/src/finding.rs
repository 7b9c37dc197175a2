//! The figures that a run is summed up in, and their headings.

use super::{Outcome, Plan, measure};
use engine::formula::Vocabulary;
use engine::series::{Column, ColumnKind, Columns};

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
    /// A population, or a part of one, at the last step.
    Count(usize),
    /// Over the steps, of a count or of a share.
    Mean(usize),
    /// The most at any step.
    Peak(usize),
    /// The mean catch a step.
    Harvest(usize),
    /// A mean over a population at the last step, as of a trait, or a share of it.
    Trait(usize),
    Period,
    Lag,
    /// By its place in [`FITTED`].
    Fitted(usize),
    /// By its place in the request.
    Formula(usize),
}

/// In the order of the table.
pub(crate) fn all(columns: &Columns, fit: bool) -> Vec<Finding> {
    let populations = columns.populations().map(|(column, _)| column);
    let harvests = (0..columns.list.len()).filter(|&column| columns.list[column].kind == ColumnKind::Harvest);
    let of_kind = |kinds| columns.of_kinds(kinds).map(|(column, _)| column);
    (populations.clone().map(Finding::Count))
        .chain(populations.map(Finding::Mean))
        .chain(harvests.map(Finding::Harvest))
        .chain(columns.means().map(|(column, _)| Finding::Trait(column)))
        .chain([Finding::Period, Finding::Lag])
        .chain((0..FITTED.len()).filter(|_| fit).map(Finding::Fitted))
        .chain(
            of_kind(&[ColumnKind::State])
                .flat_map(|own| [Finding::Count(own), Finding::Mean(own), Finding::Peak(own)]),
        )
        .chain(of_kind(&[ColumnKind::Dose]).map(Finding::Trait))
        .chain(of_kind(&[ColumnKind::Share]).flat_map(|own| [Finding::Trait(own), Finding::Mean(own)]))
        .chain(of_kind(&[ColumnKind::Part]).flat_map(|own| [Finding::Count(own), Finding::Mean(own)]))
        .collect()
}

/// The columns that are recorded over time.
pub(crate) fn followed(columns: &Columns) -> Vec<usize> {
    columns.lines().chain(columns.of_kinds(&[ColumnKind::Share])).map(|(column, _)| column).collect()
}

impl Plan {
    pub(crate) fn kind_of(&self, column: usize) -> ColumnKind {
        self.columns().list[column].kind
    }

    /// The figure of a followed column that a table has as this number. Only a share can be missing.
    pub(crate) fn figure_from(&self, column: usize, number: Option<f64>) -> Option<u32> {
        match self.kind_of(column) {
            ColumnKind::Share => Some(number.map_or(0, Column::mean_figure)),
            _ => number.map(|count| count as u32),
        }
    }

    pub(crate) fn owner_of(&self, column: usize) -> usize {
        self.columns().owner_of(column)
    }

    pub(crate) fn name_of(&self, column: usize) -> &str {
        &self.columns().list[column].name
    }

    /// A species named as another column is, such as `seed`, is counted under `seed_count`.
    pub(crate) fn heading(&self, finding: Finding) -> String {
        match finding {
            Finding::Count(column) if self.owner_of(column) == column => {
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
            Finding::Peak(column) => format!("peak_{}", self.name_of(column)),
            Finding::Count(column) | Finding::Trait(column) => self.name_of(column).to_owned(),
            Finding::Formula(place) => self.request().formulas[place].name.clone(),
            Finding::Period => "period".to_owned(),
            Finding::Lag => "lag".to_owned(),
            Finding::Fitted(place) => FITTED[place].0.to_owned(),
        }
    }

    /// What a formula may name: any figure of a row. Diversity is of the final counts.
    pub fn vocabulary(&self) -> Vocabulary {
        let own = Vocabulary::of(self.columns());
        let places = |columns: Vec<usize>| {
            columns
                .into_iter()
                .filter_map(|column| self.findings().iter().position(|&own| own == Finding::Count(column)))
                .collect()
        };
        let headings = self.figure_headings().into_iter().zip(0..).collect();
        Vocabulary { headings, plants: places(own.plants), animals: places(own.animals), questions: None }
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
