//! The models, and what their parameters mean.

engine::choice! {
    /// A law of population change.
    pub enum Model {
        Exponential = "exponential",
        Logistic = "logistic",
        LotkaVolterra = "lotka-volterra",
        Competition = "competition",
    }
}

engine::choice! {
    /// How a curve's distance from a count is measured.
    pub enum Errors {
        /// As a difference, in standard deviations of that series.
        Plain = "plain",
        /// As a difference of logarithms, so that being out by half is as bad among few animals as among many.
        Log = "log",
    }
}

/// One of a model's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    /// Its name in JSON and in the equations.
    pub key: &'static str,
    pub label: &'static str,
    pub(super) kind: Kind,
}

/// What sort of quantity a parameter is. A number is the place of a series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// Growth for each unit of time, which may be negative.
    Trend,
    /// Births or deaths for each unit of time.
    Rate,
    /// A rate for each animal of this series.
    RateFrom(usize),
    Capacity(usize),
    Start(usize),
    /// How many of this series one of the other counts as. It may be negative.
    Crowding(usize),
}

impl Kind {
    pub fn is_positive(self) -> bool {
        !matches!(self, Self::Trend | Self::Crowding(_))
    }
}

const fn parameter(key: &'static str, label: &'static str, kind: Kind) -> Parameter {
    Parameter { key, label, kind }
}

const START: Parameter = parameter("start", "Count at the start", Kind::Start(0));
const EXPONENTIAL: &[Parameter] = &[parameter("r", "Growth rate", Kind::Trend), START];
const LOGISTIC: &[Parameter] = &[
    parameter("r", "Growth rate", Kind::Rate),
    parameter("k", "Carrying capacity", Kind::Capacity(0)),
    START,
];
const LOTKA_VOLTERRA: &[Parameter] = &[
    parameter("prey_growth", "Prey's growth when alone", Kind::Rate),
    parameter("predation", "Prey's loss to each predator", Kind::RateFrom(1)),
    parameter("predator_death", "Predators' loss when alone", Kind::Rate),
    parameter("predator_growth", "Predators' gain from each prey", Kind::RateFrom(0)),
    parameter("prey_start", "Prey at the start", Kind::Start(0)),
    parameter("predator_start", "Predators at the start", Kind::Start(1)),
];
const COMPETITION: &[Parameter] = &[
    parameter("r1", "Growth rate of the first", Kind::Rate),
    parameter("k1", "Carrying capacity of the first", Kind::Capacity(0)),
    parameter("alpha12", "Effect of the second on the first", Kind::Crowding(0)),
    parameter("r2", "Growth rate of the second", Kind::Rate),
    parameter("k2", "Carrying capacity of the second", Kind::Capacity(1)),
    parameter("alpha21", "Effect of the first on the second", Kind::Crowding(1)),
    parameter("start1", "The first at the start", Kind::Start(0)),
    parameter("start2", "The second at the start", Kind::Start(1)),
];

impl Model {
    /// Every list of values is in this order.
    pub fn parameters(self) -> &'static [Parameter] {
        [EXPONENTIAL, LOGISTIC, LOTKA_VOLTERRA, COMPETITION][self as usize]
    }

    /// How many series it describes.
    pub fn series(self) -> usize {
        [1, 1, 2, 2][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Exponential growth", "Logistic growth", "Predator and prey", "Competition"][self as usize]
    }

    /// One line for each series.
    pub fn equations(self) -> &'static [&'static str] {
        match self {
            Self::Exponential => &["dN/dt = r N"],
            Self::Logistic => &["dN/dt = r N (1 − N/k)"],
            Self::LotkaVolterra => {
                &["dx/dt = x (prey_growth − predation y)", "dy/dt = y (predator_growth x − predator_death)"]
            }
            Self::Competition => {
                &["dx/dt = r1 x (1 − (x + alpha12 y)/k1)", "dy/dt = r2 y (1 − (y + alpha21 x)/k2)"]
            }
        }
    }
}

impl Errors {
    /// A count on the scale on which it is compared.
    pub(super) fn level(self, count: f64) -> f64 {
        match self {
            Self::Plain => count,
            Self::Log => libm::log(count),
        }
    }
}
