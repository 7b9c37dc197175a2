//! A world's description of what is recorded about each step.

use crate::Rgb;
use serde::{Deserialize, Serialize};

/// What a column's figures mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColumnKind {
    /// How many are alive.
    Population,
    /// How often something happened in the last step.
    Event,
    /// How often something has happened since the start.
    Total,
    /// A mean over a population, as [`Column::mean_figure`] keeps it.
    Mean,
    /// How many of the population before it were harvested in the last step. Only sweeps show it.
    Harvest,
    /// Recorded, but in no table or graph.
    Hidden,
}

/// The figures of a mean count in millionths.
const MEAN_SCALE: f64 = 1e6;

/// One series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// As in JSON and CSV. It may be a user's text.
    pub name: String,
    /// As it is drawn on a dark ground.
    pub colour: Rgb,
    pub kind: ColumnKind,
    /// Goes before the others of its kind in tables, wherever its place is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leads: bool,
}

impl Column {
    pub fn new(name: impl Into<String>, colour: Rgb, kind: ColumnKind) -> Self {
        Self { name: name.into(), colour, kind, leads: false }
    }

    /// The figure for a mean from 0 to 4000. The figure 0 is left to say that there is no mean.
    pub fn mean_figure(mean: f64) -> u32 {
        ((mean * MEAN_SCALE).round() as u32).saturating_add(1)
    }

    /// The mean that a figure stands for, unless there was nobody to take it over.
    pub fn mean_of(figure: u32) -> Option<f64> {
        figure.checked_sub(1).map(|millionths| f64::from(millionths) / MEAN_SCALE)
    }
}

/// Any number of series. Each is known by its place in the list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    pub list: Vec<Column>,
    /// The places of the prey and the predators whose cycle is studied, if there are any.
    pub pair: Option<[usize; 2]>,
}

impl Columns {
    /// The populations, each with its place.
    pub fn populations(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.counts().filter(|(_, column)| column.kind == ColumnKind::Population)
    }

    /// The place of the population that a user means: in any case, and with or without a final s.
    pub fn population_named(&self, typed: &str) -> Result<usize, crate::Refusal> {
        let called = |name: String| self.populations().find(|(_, own)| own.name.to_lowercase() == name);
        let small = typed.trim().to_lowercase();
        let found = called(small.clone()).or_else(|| called(small + "s"));
        let names = self.populations().map(|(_, own)| &*own.name);
        found.map(|(place, _)| place).ok_or_else(|| crate::Refusal::unknown("species", typed, names))
    }

    /// The populations and totals, each with its place: what sums a world up.
    pub fn counts(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.of_kinds(&[ColumnKind::Population, ColumnKind::Total])
    }

    /// The means, each with its place.
    pub fn means(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.of_kinds(&[ColumnKind::Mean])
    }

    /// What a table has, in its order: counts, events, means.
    pub fn tabled(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.counts().chain(self.of_kinds(&[ColumnKind::Event])).chain(self.means())
    }

    fn of_kinds(&self, kinds: &'static [ColumnKind]) -> impl Iterator<Item = (usize, &Column)> + Clone {
        [true, false].into_iter().flat_map(move |leads| {
            let all = self.list.iter().enumerate();
            all.filter(move |(_, column)| column.leads == leads && kinds.contains(&column.kind))
        })
    }

    /// Whether columns from a save are as the code that shows them assumes.
    pub(super) fn is_sound(&self) -> bool {
        let is_population = |place: &usize| self.populations().any(|(own, _)| own == *place);
        self.pair.iter().flatten().all(is_population)
            && self.list.iter().all(|column| !column.name.contains(char::is_control))
    }
}
