//! A whole fit: the search, which series is the prey, the intervals and the notes.

use super::notes::{FAIR_FIT, is_fixed, notes_on_estimates};
use super::search::Guess;
use super::{Comparison, Counts, Errors, Model, Note, Parameter, Rhythm, Topic};
use engine::Refusal;

/// One choice of prey is plainly better when it leaves less than this share of the other's squared misses.
const PLAINLY_BETTER: f64 = 0.75;

/// Who says which of Lotka-Volterra's two series is the prey. Other models take their series as given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roles {
    /// The first is.
    AsGiven,
    /// The counts decide, and a note says how.
    Find,
}

/// What the counts say about one parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub parameter: Parameter,
    pub value: f64,
    /// The 95% interval, unless it has no useful end.
    pub interval: Option<[f64; 2]>,
    /// False when the interval is too wide for the value to mean much. A note then says so.
    pub is_fixed: bool,
}

/// The curve that lies nearest to the counts. Every number in it is finite.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// Whether the second series given is the prey. All else here is in the model's order, prey first.
    pub is_swapped: bool,
    pub estimates: Vec<Estimate>,
    pub r_squared: f64,
    pub notes: Vec<Note>,
    /// For the curves and sliders.
    pub comparison: Comparison,
}

impl Fitted {
    pub fn values(&self) -> Vec<f64> {
        self.estimates.iter().map(|estimate| estimate.value).collect()
    }
}

/// Fits a model by least squares, with a free start at the first time.
pub fn fit(model: Model, errors: Errors, series: &[Counts], roles: Roles) -> Result<Fitted, Refusal> {
    let mut best = Attempt::on(Comparison::new(model, errors, series)?);
    let (mut is_swapped, mut notes) = (false, Vec::new());
    if model == Model::LotkaVolterra {
        let sentence = match roles {
            Roles::AsGiven => best.doubt_about_roles(),
            Roles::Find => {
                let (other, reason) = best.better_roles();
                is_swapped = other.is_some();
                best = other.unwrap_or(best);
                let [prey, predator] = best.names();
                Some(format!("{prey} is taken as the prey and {predator} as the predator{reason}."))
            }
        };
        notes.extend(sentence.map(|sentence| Note { topic: Topic::Roles, sentence }));
    }
    let (guess, comparison) = (best.comparison.polish(best.guess), best.comparison);
    let values = comparison.values(&guess);
    let lost =
        || Refusal::new(format!("No {model} curve was found that stays within bounds over these times."));
    let r_squared = comparison.r_squared(&values).ok_or_else(lost)?;
    let missed = comparison.misses_at(&guess);
    let margins = comparison.margins(&guess, &missed);
    let estimate = |(index, &parameter): (usize, &Parameter)| Estimate {
        parameter,
        value: values[index],
        interval: comparison.interval(parameter.kind, values[index], margins[index]),
        is_fixed: is_fixed(parameter.kind, values[index] / comparison.unit(parameter.kind), margins[index]),
    };
    let estimates: Vec<_> = model.parameters().iter().enumerate().map(estimate).collect();
    notes.extend(comparison.notes_on_counts().chain(comparison.notes_on_misses(&missed)));
    notes.extend(notes_on_estimates(&estimates));
    Ok(Fitted { is_swapped, estimates, r_squared, notes, comparison })
}

/// The best guess with the series in one order.
struct Attempt {
    comparison: Comparison,
    guess: Guess,
    cost: f64,
}

impl Attempt {
    fn on(comparison: Comparison) -> Self {
        let guess = comparison.search();
        Self { cost: comparison.cost(&guess), comparison, guess }
    }

    fn swapped(&self) -> Self {
        let mut comparison = self.comparison.clone();
        comparison.tracks.reverse();
        Self::on(comparison)
    }

    fn names(&self) -> [&str; 2] {
        [0, 1].map(|series| self.comparison.tracks[series].name.as_str())
    }

    /// The other order if it is the better one, and the end of a sentence that gives the reason for the choice.
    fn better_roles(&self) -> (Option<Self>, &'static str) {
        let other = self.swapped();
        let (swap, reason) = if self.cost.min(other.cost) < PLAINLY_BETTER * self.cost.max(other.cost) {
            (other.cost < self.cost, ", since the curve fits better that way round")
        } else if let Some(lag) = self.clear_lag() {
            (lag < 0.0, ", since the predator's peaks follow the prey's")
        } else {
            (
                other.cost < self.cost,
                ", but the other way round fits about as well, so check that this is right",
            )
        };
        (swap.then_some(other), reason)
    }

    fn clear_lag(&self) -> Option<f64> {
        let series = self.comparison.tracks.iter().map(|track| track.levels.clone());
        Rhythm::in_order(series.collect()).filter(|rhythm| rhythm.is_clear)?.lag
    }

    /// A warning if the fit is bad only because the predator was given first.
    fn doubt_about_roles(&self) -> Option<String> {
        let is_bad = self.comparison.r_squared(&self.comparison.values(&self.guess)) < Some(FAIR_FIT);
        let [prey, predator] = self.names();
        (is_bad && self.swapped().cost < PLAINLY_BETTER * self.cost)
            .then(|| format!("The curve fits better with {predator} as the prey and {prey} as the predator."))
    }
}
