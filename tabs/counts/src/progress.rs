//! What the user has chosen and set on the Fit page. It goes by the names of the series, so that it outlasts
//! another choice of columns.

use analysis::fitting::{Errors, Model};
use chart::Observations;
use serde::{Deserialize, Serialize};

/// The curves of so many earlier choices are remembered.
const MOST_CURVES: usize = 32;

/// The names of its fields are part of the format in which the tab is kept.
#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    pub model: Model,
    pub errors: Errors,
    pub series: [Named; 2],
    /// Whether the user has said which is the prey.
    pub has_roles: bool,
    /// The latest last.
    pub curves: Vec<Curve>,
}

/// A series, whose place tells it from another of its name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Named {
    name: String,
    place: usize,
}

/// The values of one model for some series.
#[derive(Clone, Serialize, Deserialize)]
pub struct Curve {
    pub model: Model,
    pub series: Vec<String>,
    pub values: Vec<f64>,
    pub is_fitted: bool,
}

impl Named {
    pub fn of(observations: &Observations, place: usize) -> Self {
        Self { name: observations.name(place).to_owned(), place }
    }

    pub fn place_in(&self, observations: &Observations) -> Option<usize> {
        let all = &observations.table.series;
        let is_there = all.get(self.place).is_some_and(|own| own.name == self.name);
        is_there.then_some(self.place).or_else(|| all.iter().position(|own| own.name == self.name))
    }
}

impl Curve {
    /// Whether it is of this model and these series. One that was kept may hold anything, so it is checked too.
    pub fn is_of(&self, model: Model, series: &[String]) -> bool {
        let is_sound =
            self.values.len() == model.parameters().len() && self.values.iter().all(|it| it.is_finite());
        self.model == model && self.series == series && is_sound
    }

    /// Takes the place of any among the `curves` that is of the same model and series.
    pub fn join(self, curves: &mut Vec<Self>) {
        curves.retain(|other| !other.is_of(self.model, &self.series));
        curves.push(self);
        curves.drain(..curves.len().saturating_sub(MOST_CURVES));
    }
}

impl Progress {
    /// "Predator and prey, fitted".
    pub fn describe(&self) -> String {
        let is_fitted = self.curves.last().is_some_and(|curve| curve.model == self.model && curve.is_fitted);
        format!("{}, {}", self.model.label(), if is_fitted { "fitted" } else { "by hand" })
    }
}
