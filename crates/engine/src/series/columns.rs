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
    /// How many of a population are in a state. It has a line on the graph.
    State,
    /// How many of a population are in some other part of it.
    Part,
    /// A share of a whole, kept as a mean is.
    Share,
    /// A mean that may be of any size, as [`Column::dose_figure`] keeps it.
    Dose,
    /// How many a rule changed in the last step.
    Firing,
}

impl ColumnKind {
    /// Whether it counts what happened in one step, so that several steps are summed up by adding.
    pub fn is_event(self) -> bool {
        matches!(self, Self::Event | Self::Firing)
    }

    pub fn is_whole(self) -> bool {
        !matches!(self, Self::Mean | Self::Share | Self::Dose)
    }

    /// The number that a figure stands for, unless there was nobody to take a mean over.
    pub fn number(self, figure: u32) -> Option<f64> {
        match self {
            Self::Mean | Self::Share => Column::mean_of(figure),
            // By way of its shortest digits, so that 0.1 stays 0.1.
            Self::Dose => f32::from_bits(figure.checked_sub(1)?)
                .to_string()
                .parse()
                .ok()
                .filter(|dose: &f64| dose.is_finite()),
            _ => Some(figure.into()),
        }
    }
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
    /// A count of something that is not alive, such as fire, and so cannot die out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_lifeless: bool,
    /// The place of the population that it is about, if that is not the last one before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<usize>,
    /// What a graph calls it, if not by its name: "sick people".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl Column {
    pub fn new(name: impl Into<String>, colour: Rgb, kind: ColumnKind) -> Self {
        Self { name: name.into(), colour, kind, leads: false, is_lifeless: false, owner: None, label: None }
    }

    pub fn label(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.name)
    }

    /// The figure for a dose of 0 or more. Figures are in the same order as doses, and 0 says that there is none.
    pub fn dose_figure(dose: f32) -> u32 {
        dose.abs().to_bits() + 1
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
    /// Each season's name and steps, in the order in which they come round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seasons: Vec<(String, u32)>,
}

impl Columns {
    /// The populations, each with its place.
    pub fn populations(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.counts().filter(|(_, column)| column.kind == ColumnKind::Population)
    }

    /// The populations that can die out.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.populations().filter(|(_, column)| !column.is_lifeless)
    }

    /// What a graph has lines for: the populations, and then their states.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.populations().chain(self.of_kinds(&[ColumnKind::State]))
    }

    /// The place of the population that a column is about.
    pub fn owner_of(&self, column: usize) -> usize {
        let before = || (0..=column).rfind(|&own| self.list[own].kind == ColumnKind::Population);
        self.list[column].owner.or_else(before).unwrap_or(column)
    }

    /// The place of the population that a user means: in any case, and with or without a final s.
    pub fn population_named(&self, typed: &str) -> Result<usize, crate::Refusal> {
        let called = |name: String| self.populations().find(|(_, own)| own.name.to_lowercase() == name);
        let small = typed.trim().to_lowercase();
        let found = called(small.clone()).or_else(|| called(small + "s"));
        let names = self.populations().map(|(_, own)| &*own.name);
        found.map(|(place, _)| place).ok_or_else(|| crate::Refusal::unknown("species", typed, names))
    }

    /// The same, or that of a state.
    pub fn line_named(&self, typed: &str) -> Result<usize, crate::Refusal> {
        let state = self.of_kinds(&[ColumnKind::State]).find(|(_, own)| own.name == typed.trim());
        state.map_or_else(|| self.population_named(typed), |(place, _)| Ok(place))
    }

    /// The populations and totals, each with its place: what sums a world up.
    pub fn counts(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.of_kinds(&[ColumnKind::Population, ColumnKind::Total])
    }

    /// The means, each with its place.
    pub fn means(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.of_kinds(&[ColumnKind::Mean])
    }

    /// What a table has, in its order: counts, events, means, and then all that comes of rules and genes.
    pub fn tabled(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        use ColumnKind::*;
        let rest: [&[ColumnKind]; 6] = [&[Event], &[Mean], &[State], &[Dose], &[Firing], &[Share, Part]];
        self.counts().chain(rest.into_iter().flat_map(|kinds| self.of_kinds(kinds)))
    }

    pub fn of_kinds(&self, kinds: &'static [ColumnKind]) -> impl Iterator<Item = (usize, &Column)> + Clone {
        [true, false].into_iter().flat_map(move |leads| {
            let all = self.list.iter().enumerate();
            all.filter(move |(_, column)| column.leads == leads && kinds.contains(&column.kind))
        })
    }

    /// Whether columns from a save are as the code that shows them assumes.
    pub(super) fn is_sound(&self) -> bool {
        let is_population = |place: &usize| self.populations().any(|(own, _)| own == *place);
        self.pair.iter().flatten().all(is_population)
            && self.list.iter().all(|column| column.owner.iter().all(is_population))
            && self.list.iter().all(|column| !column.name.contains(char::is_control))
            && self.list.iter().all(|column| !column.label().contains(char::is_control))
            && self.seasons.iter().all(|(name, steps)| *steps > 0 && !name.contains(char::is_control))
    }
}
