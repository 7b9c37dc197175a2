//! The Fit page: a model, its sliders, and the best that they can do.

use analysis::fitting::{self, Comparison, Errors, Fitted, Model, Roles, Slider};
use chart::{FittedCurves, Observations, significant};
use egui::{RichText, Ui};
use engine::Refusal;
use engine::number::{real, rounded};
use std::sync::Arc;
use ui::host::{Derived, Host, Job};
use ui::theme;
use ui::widgets::{self, Entry, icon, menu};

/// What is compared with what.
#[derive(Clone, PartialEq)]
struct Question {
    model: Model,
    errors: Errors,
    /// Two places among the series, of which a model of one takes the first.
    series: [usize; 2],
}

impl Question {
    fn places(&self) -> &[usize] {
        &self.series[..self.model.series()]
    }
}

/// A curve as it stands.
struct Trial {
    comparison: Comparison,
    sliders: Vec<(Slider, Entry)>,
    curves: FittedCurves,
    r_squared: Option<f64>,
    /// The fit that it is, until a slider moves.
    fitted: Option<Fitted>,
}

/// The choices, and the curve that they give.
pub struct Fitting {
    observations: Arc<Observations>,
    question: Question,
    /// Until the user says which series is the prey, a fit finds out.
    roles: Roles,
    trial: Result<Trial, Refusal>,
    under_way: Option<Job<Result<Fitted, Refusal>>>,
    /// Why the last fit found no curve.
    failure: Option<Refusal>,
    rhythm: Derived<Vec<usize>, Option<String>>,
}

impl Trial {
    fn new(question: &Question, comparison: Comparison, values: &[f64]) -> Self {
        let sliders =
            comparison.sliders(values).into_iter().map(|slider| (slider, Entry::default())).collect();
        let mut trial =
            Self { comparison, sliders, curves: FittedCurves::default(), r_squared: None, fitted: None };
        trial.follow_sliders(question);
        trial
    }

    fn rough(observations: &Observations, question: &Question) -> Result<Self, Refusal> {
        let comparison =
            Comparison::new(question.model, question.errors, &observations.counts(question.places()))?;
        let values = comparison.rough_values();
        Ok(Self::new(question, comparison, &values))
    }

    fn follow_sliders(&mut self, question: &Question) {
        let values: Vec<f64> = self.sliders.iter().map(|(slider, _)| slider.value).collect();
        self.curves = FittedCurves::new(question.places().to_vec(), &self.comparison, &values);
        (self.r_squared, self.fitted) = (self.comparison.r_squared(&values), None);
    }
}

impl Fitting {
    pub fn new(observations: Arc<Observations>) -> Self {
        let question = if let Some(series) = observations.likely_pair() {
            Question { model: Model::LotkaVolterra, errors: Errors::Plain, series }
        } else {
            let series = [0, 1.min(observations.table.series.len() - 1)];
            Question { model: Model::Logistic, errors: Errors::Plain, series }
        };
        let (trial, rhythm) = (Trial::rough(&observations, &question), Derived::default());
        Self { observations, question, roles: Roles::Find, trial, under_way: None, failure: None, rhythm }
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some() || self.rhythm.is_behind()
    }

    pub fn curves(&self) -> FittedCurves {
        self.trial.as_ref().map(|trial| trial.curves.clone()).unwrap_or_default()
    }

    /// The two series that the phase plot shows, the prey first.
    pub fn pair(&self) -> Option<[usize; 2]> {
        Some(self.question.series).filter(|[first, second]| first != second)
    }

    pub fn rhythm(&self) -> &str {
        let found =
            self.rhythm.latest().map(|found| found.as_deref().unwrap_or("These counts show no cycle."));
        found.filter(|_| !self.rhythm.is_behind()).unwrap_or("Looking for a cycle…")
    }

    /// Makes the chart as it stands, as SVG.
    pub fn chart(&self) -> impl Fn() -> String + Send + use<> {
        let (observations, question, curves) =
            (Arc::clone(&self.observations), self.question.clone(), self.curves());
        let trial = self.trial.as_ref().ok();
        let (fitted, score) =
            (trial.and_then(|trial| trial.fitted.clone()), trial.map(score).unwrap_or_default());
        let sliders = trial.into_iter().flat_map(|trial| &trial.sliders);
        let values =
            sliders.map(|(slider, _)| format!("{} = {}", slider.parameter.key, significant(slider.value, 4)));
        let values: Vec<String> = values.collect();
        move || match &fitted {
            Some(fitted) => {
                observations.fit_chart(question.model, question.errors, question.places().to_vec(), fitted)
            }
            None => {
                let mut sheet = observations
                    .sheet(&format!("{}, set by hand · {score}", question.model.label()), &curves);
                sheet.note("Values", values.clone());
                sheet.svg()
            }
        }
    }

    /// Takes in what the background has found. Call it each frame.
    pub fn keep_up(&mut self, ctx: &egui::Context, host: &dyn Host) {
        let places = self.pair().map_or(vec![self.question.series[0]], Vec::from);
        self.rhythm.keep_up(ctx, host, places.clone(), || {
            let observations = Arc::clone(&self.observations);
            move || observations.rhythm(&places)
        });
        let Some(outcome) = self.under_way.as_ref().and_then(Job::take_outcome) else { return };
        let outcome =
            outcome.unwrap_or_else(|fault| Err(Refusal::new(format!("The fit met a fault ({fault})."))));
        self.under_way = None;
        self.failure = outcome.as_ref().err().cloned();
        if let Ok(fitted) = outcome {
            self.question.series.rotate_left(fitted.is_swapped.into());
            let trial = Trial::new(&self.question, fitted.comparison.clone(), &fitted.values());
            self.trial = Ok(Trial { fitted: Some(fitted), ..trial });
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, host: &dyn Host) {
        let before = self.question.clone();
        self.choices(ui);
        if self.question != before {
            (self.trial, self.under_way, self.failure) =
                (Trial::rough(&self.observations, &self.question), None, None);
        }
        let trial = match &mut self.trial {
            Ok(trial) => trial,
            Err(refusal) => return widgets::error(ui, refusal),
        };
        ui.horizontal(|ui| {
            let fit =
                |ui: &mut Ui| widgets::primary_button(ui, icon::MAGIC_WAND, "Fit", "Find the nearest curve");
            if widgets::when(ui, self.under_way.is_none(), fit).clicked() {
                let (observations, question, roles) =
                    (Arc::clone(&self.observations), self.question.clone(), self.roles);
                let fit = move || {
                    fitting::fit(
                        question.model,
                        question.errors,
                        &observations.counts(question.places()),
                        roles,
                    )
                };
                self.under_way = Some(Job::once(host, fit));
            }
            ui.label(RichText::new(score(trial)).font(theme::bold(15.0)));
            widgets::muted(ui, if trial.fitted.is_some() { "the best fit" } else { "by hand" });
        });
        let verdict = match trial.r_squared.unwrap_or(-1.0) {
            ..0.0 => "This curve is further from the points than a level line would be.".to_owned(),
            share => format!("This curve accounts for {:.0}% of the counts' ups and downs.", 100.0 * share),
        };
        widgets::note(ui, verdict);
        self.failure.iter().for_each(|refusal| widgets::error(ui, refusal));
        let mut has_moved = false;
        for (place, (slider, entry)) in trial.sliders.iter_mut().enumerate() {
            ui.label(slider.parameter.label).on_hover_text(slider.parameter.key);
            ui.add_space(-8.0);
            has_moved |= ui.horizontal(|ui| dial(ui, slider, entry)).inner;
            entry.show_refusal(ui);
            if let Some(estimate) = trial.fitted.as_ref().map(|fitted| fitted.estimates[place]) {
                let interval = estimate.interval.map(|ends| ends.map(|end| significant(end, 3)).join(" to "));
                ui.add_space(-8.0);
                widgets::note(
                    ui,
                    interval
                        .map_or("Not fixed by the counts".to_owned(), |ends| format!("95% interval: {ends}")),
                );
            }
        }
        if has_moved {
            trial.follow_sliders(&self.question);
            ui.request_repaint();
        }
        trial
            .fitted
            .iter()
            .flat_map(|fitted| &fitted.notes)
            .for_each(|note| widgets::note(ui, &note.sentence));
        widgets::section(ui, "The model");
        self.question.model.equations().iter().for_each(|equation| widgets::note(ui, *equation));
    }

    fn choices(&mut self, ui: &mut Ui) {
        let (question, count) = (&mut self.question, self.observations.table.series.len());
        ui.horizontal_wrapped(|ui| {
            let models = Model::ALL.iter().filter(|model| model.series() <= count);
            let models = models.map(|&model| (model.label().to_owned(), model));
            question.model = menu(ui, "Model", question.model, models).unwrap_or(question.model);
            let mut is_log = question.errors == Errors::Log;
            widgets::switch(
                ui,
                &mut is_log,
                "Fit ratios",
                "Judge a miss by its ratio, and not by its difference: errors on a log scale",
            );
            question.errors = if is_log { Errors::Log } else { Errors::Plain };
        });
        let roles: &[&str] = match question.model {
            _ if count == 1 => return,
            Model::LotkaVolterra => &["Prey", "Predator"],
            Model::Competition => &["First", "Second"],
            _ => &["Series"],
        };
        ui.horizontal_wrapped(|ui| {
            for (role, name) in roles.iter().enumerate() {
                let all = (0..count).map(|place| (self.observations.name(place).to_owned(), place));
                if let Some(place) = menu(ui, name, question.series[role], all) {
                    let is_the_other = question.series[1 - role] == place;
                    question.series.rotate_left(is_the_other.into());
                    (question.series[role], self.roles) = (place, Roles::AsGiven);
                }
            }
        });
    }
}

fn score(trial: &Trial) -> String {
    trial.r_squared.map_or("The curve runs away".to_owned(), |share| format!("R² {}", rounded(share, 3)))
}

/// One parameter's slider and field, and whether it has changed.
fn dial(ui: &mut Ui, slider: &mut Slider, entry: &mut Entry) -> bool {
    let (name, tip) = (slider.parameter.label, format!("{} in the equations", slider.parameter.key));
    let before = slider.value;
    let rail = egui::Slider::new(&mut slider.value, slider.range.clone()).logarithmic(slider.is_logarithmic);
    widgets::rail(ui, rail.smart_aim(false), name, &tip);
    let typed = entry.show(ui, name, &tip, significant(slider.value, 4), widgets::FIELD_WIDTH);
    slider.value = typed.and_then(|text| entry.settle(real(name, &text))).unwrap_or(slider.value);
    slider.value != before
}
