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
}

/// One series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// As in JSON and CSV. It may be a user's text.
    pub name: String,
    /// As it is drawn on a dark ground.
    pub colour: Rgb,
    pub kind: ColumnKind,
}

impl Column {
    pub fn new(name: impl Into<String>, colour: Rgb, kind: ColumnKind) -> Self {
        Self { name: name.into(), colour, kind }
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

    /// All but the events, each with its place: what sums a world up.
    pub fn counts(&self) -> impl Iterator<Item = (usize, &Column)> + Clone {
        self.list.iter().enumerate().filter(|(_, column)| column.kind != ColumnKind::Event)
    }

    /// Whether columns from a save are as the code that shows them assumes.
    pub(super) fn is_sound(&self) -> bool {
        let is_population = |place: &usize| self.populations().any(|(own, _)| own == *place);
        self.pair.iter().flatten().all(is_population)
            && self.list.iter().all(|column| !column.name.contains(char::is_control))
    }
}
