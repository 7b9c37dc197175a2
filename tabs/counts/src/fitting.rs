//! The Fit page: a model, its sliders, and the best that they can do.

use super::dial;
use super::progress::{Curve, Named, Progress};
use super::rates::Rates;
use super::trial::{Question, Trial};
use analysis::fitting::{self, Errors, Fitted, Model, Roles};
use chart::{FittedCurves, Observations, significant};
use egui::{RichText, Ui};
use engine::Refusal;
use engine::number::rounded;
use std::sync::Arc;
use ui::host::{Derived, Host, Job};
use ui::theme;
use ui::widgets::{self, icon, menu};

/// The choices, and the curve that they give.
pub struct Fitting {
    observations: Arc<Observations>,
    question: Question,
    /// Until the user says which series is the prey, a fit finds out.
    roles: Roles,
    trial: Result<Trial, Refusal>,
    /// The curves of other choices, for when the user comes back to them.
    curves: Vec<Curve>,
    /// Whether a fit is to start in the next frame.
    wants_fit: bool,
    under_way: Option<Job<Result<Fitted, Refusal>>>,
    /// Why the last fit found no curve.
    failure: Option<Refusal>,
    rhythm: Derived<Vec<usize>, Option<String>>,
}

impl Fitting {
    /// It goes on from the `progress` that was made on the same table, if any was.
    pub fn new(observations: Arc<Observations>, progress: Option<&Progress>) -> Self {
        let resumed = progress.and_then(|progress| Question::resumed(&observations, progress));
        let has_roles = resumed.is_some() && progress.is_some_and(|progress| progress.has_roles);
        let question = resumed.unwrap_or_else(|| Question::first(&observations));
        let curves = progress.map(|progress| progress.curves.clone()).unwrap_or_default();
        let (trial, wants_fit) = Self::trial_of(&observations, &question, &curves);
        let (roles, rhythm) = (if has_roles { Roles::AsGiven } else { Roles::Find }, Derived::default());
        Self {
            observations,
            question,
            roles,
            trial,
            curves,
            wants_fit,
            under_way: None,
            failure: None,
            rhythm,
        }
    }

    /// The curve for a `question` as it was left, and whether it was a fit, which is then to be made again.
    fn trial_of(
        observations: &Observations,
        question: &Question,
        curves: &[Curve],
    ) -> (Result<Trial, Refusal>, bool) {
        let names = question.names(observations);
        let curve = curves.iter().find(|curve| curve.is_of(question.model, &names));
        let trial = Trial::starting(observations, question, curve);
        let was_fitted = trial.is_ok() && curve.is_some_and(|curve| curve.is_fitted);
        (trial, was_fitted)
    }

    fn take_up_question(&mut self) {
        (self.trial, self.wants_fit) = Self::trial_of(&self.observations, &self.question, &self.curves);
        (self.under_way, self.failure) = (None, None);
    }

    /// The curve on show, which answers this `question`.
    fn curve(&self, question: &Question) -> Option<Curve> {
        let trial = self.trial.as_ref().ok()?;
        let (series, is_fitted) =
            (question.names(&self.observations), trial.fitted.is_some() || self.is_fitting());
        Some(Curve { model: question.model, series, values: trial.values(), is_fitted })
    }

    pub fn progress(&self) -> Progress {
        let (Question { model, errors, series }, mut curves) = (self.question.clone(), self.curves.clone());
        self.curve(&self.question).into_iter().for_each(|curve| curve.join(&mut curves));
        let series = series.map(|place| Named::of(&self.observations, place));
        Progress { model, errors, series, has_roles: self.roles == Roles::AsGiven, curves }
    }

    /// None while no curve can be drawn.
    pub fn rates(&self) -> Option<Rates> {
        let (trial, Question { model, errors, .. }) = (self.trial.as_ref().ok()?, self.question.clone());
        Some(Rates {
            model,
            errors,
            values: trial.sliders.iter().map(|(slider, _)| (slider.parameter, slider.value)).collect(),
            r_squared: trial.r_squared,
            fitted: trial.fitted.clone(),
            series: engine::words::listed(&self.question.names(&self.observations), "and"),
            time: self.observations.table.time_title(),
        })
    }

    fn is_fitting(&self) -> bool {
        self.wants_fit || self.under_way.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_fitting() || self.rhythm.is_behind()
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
            self.rhythm.latest().map(|found| found.as_deref().unwrap_or("These counts show no clear cycle."));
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
        if std::mem::take(&mut self.wants_fit) {
            let (observations, question, roles) =
                (Arc::clone(&self.observations), self.question.clone(), self.roles);
            let fit = move || {
                fitting::fit(question.model, question.errors, &observations.counts(question.places()), roles)
            };
            self.under_way = Some(Job::once(host, fit));
        }
        let Some(outcome) = self.under_way.as_ref().and_then(Job::take_outcome) else { return };
        let outcome =
            outcome.unwrap_or_else(|fault| Err(Refusal::new(format!("The fit met a fault ({fault})."))));
        self.under_way = None;
        self.failure = outcome.as_ref().err().cloned();
        if let Ok(fitted) = outcome {
            self.question.series.rotate_left(fitted.is_swapped.into());
            let trial = Trial::new(&self.question, fitted.comparison.clone(), &fitted.values());
            self.trial = Ok(trial.with_fit(fitted));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let before = self.question.clone();
        self.choices(ui);
        if self.question != before {
            self.curve(&before).into_iter().for_each(|curve| curve.join(&mut self.curves));
            self.take_up_question();
            ui.request_repaint();
        }
        let is_fitting = self.is_fitting();
        let trial = match &mut self.trial {
            Ok(trial) => trial,
            Err(refusal) => return widgets::error(ui, refusal),
        };
        ui.horizontal(|ui| {
            let fit =
                |ui: &mut Ui| widgets::primary_button(ui, icon::MAGIC_WAND, "Fit", "Find the nearest curve");
            if widgets::when(ui, !is_fitting, fit).clicked() {
                self.wants_fit = true;
                ui.request_repaint();
            }
            ui.label(RichText::new(score(trial)).font(theme::bold(15.0)));
            let state = if trial.fitted.is_some() { "the best fit" } else { "by hand" };
            widgets::muted(ui, if is_fitting { "fitting…" } else { state });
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
            has_moved |= ui.horizontal(|ui| dial::show(ui, slider, entry)).inner;
            entry.show_refusal(ui);
            if let Some(estimate) = trial.fitted.as_ref().map(|fitted| fitted.estimates[place]) {
                let interval = estimate.interval.map(|ends| ends.map(|end| dial::brief(end, 3)).join(" to "));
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
            (self.wants_fit, self.under_way) = (false, None);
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
                "Misses in per cent",
                "Count being 10 out in 100 as just as bad as being 100 out in 1,000, so that low counts matter too",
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
