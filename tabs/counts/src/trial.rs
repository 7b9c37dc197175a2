//! One model laid beside some of the series, with the values that it has now.

use super::progress::{Curve, Progress};
use analysis::fitting::{Comparison, Errors, Fitted, Model, Slider};
use chart::{FittedCurves, Observations};
use engine::Refusal;
use ui::widgets::Entry;

/// What is compared with what.
#[derive(Clone, PartialEq)]
pub struct Question {
    pub model: Model,
    pub errors: Errors,
    /// Two places among the series, of which a model of one takes the first.
    pub series: [usize; 2],
}

impl Question {
    pub fn places(&self) -> &[usize] {
        &self.series[..self.model.series()]
    }

    pub fn names(&self, observations: &Observations) -> Vec<String> {
        self.places().iter().map(|&place| observations.name(place).to_owned()).collect()
    }

    /// The likeliest for a new table.
    pub fn first(observations: &Observations) -> Self {
        let single = (Model::Logistic, [0, 1.min(observations.table.series.len() - 1)]);
        let (model, series) = observations.likely_pair().map_or(single, |pair| (Model::LotkaVolterra, pair));
        Self { model, errors: Errors::Plain, series }
    }

    /// The one that the user had come to, if its series are still there.
    pub fn resumed(observations: &Observations, progress: &Progress) -> Option<Self> {
        let [first, second] = progress.series.each_ref().map(|series| series.place_in(observations));
        let (first, count) = (first?, observations.table.series.len());
        let second = second.filter(|&second| second != first);
        let second = second.or((progress.model.series() == 1).then_some((first + 1) % count))?;
        Some(Self { model: progress.model, errors: progress.errors, series: [first, second] })
    }
}

/// A curve as it stands.
pub struct Trial {
    comparison: Comparison,
    pub sliders: Vec<(Slider, Entry)>,
    pub curves: FittedCurves,
    pub r_squared: Option<f64>,
    /// The fit that it is, until a slider moves.
    pub fitted: Option<Fitted>,
}

impl Trial {
    pub fn new(question: &Question, comparison: Comparison, values: &[f64]) -> Self {
        let sliders =
            comparison.sliders(values).into_iter().map(|slider| (slider, Entry::default())).collect();
        let mut trial =
            Self { comparison, sliders, curves: FittedCurves::default(), r_squared: None, fitted: None };
        trial.follow_sliders(question);
        trial
    }

    /// With the values of the `curve`, or else with rough ones.
    pub fn starting(
        observations: &Observations,
        question: &Question,
        curve: Option<&Curve>,
    ) -> Result<Self, Refusal> {
        let comparison =
            Comparison::new(question.model, question.errors, &observations.counts(question.places()))?;
        let mut trial = Self::new(question, comparison.clone(), &comparison.rough_values());
        if let Some(curve) = curve {
            // A slider keeps its rough range if its value was typed beyond all sense.
            let has_sense =
                |own: &Slider| own.value.abs() < 1e30 && (own.value > 1e-30 || !own.is_logarithmic);
            for ((slider, _), own) in trial.sliders.iter_mut().zip(comparison.sliders(&curve.values)) {
                *slider = if has_sense(&own) { own } else { Slider { value: own.value, ..slider.clone() } };
            }
            trial.follow_sliders(question);
        }
        Ok(trial)
    }

    pub fn with_fit(self, fitted: Fitted) -> Self {
        Self { fitted: Some(fitted), ..self }
    }

    pub fn values(&self) -> Vec<f64> {
        self.sliders.iter().map(|(slider, _)| slider.value).collect()
    }

    pub fn follow_sliders(&mut self, question: &Question) {
        let values = self.values();
        self.curves = FittedCurves::new(question.places().to_vec(), &self.comparison, &values);
        (self.r_squared, self.fitted) = (self.comparison.r_squared(&values), None);
    }
}
