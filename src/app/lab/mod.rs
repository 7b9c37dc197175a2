//! The Lab tab: a form, and the chart that its sweep fills in.

mod about;
mod bar;
mod dial;
mod experiment;
mod form;
mod outputs;
mod results;
#[cfg(test)]
mod tests;

use super::desk::{Desk, Export};
use super::session::AnySession;
use super::tab::{About, Tab};
use super::theme;
use super::widgets::{self, icon};
use crate::lab::{Chart, Measure, Plan, Request};
use crate::sim::core::settings::Amount;
use crate::sim::core::words::grouped;
use crate::sim::core::{Refusal, Scene};
use crate::sim::meadow::{Meadow, MeadowSettings};
use crate::sim::ocean::{Ocean, OceanSettings};
use egui::Ui;
use experiment::Experiment;
use form::Form;
use std::time::Duration;

/// The window keeps every row, so that any of them can be watched or exported.
const MOST_RUNS: u64 = 1_000_000;
/// Drawing more often while the runs go on would only take a core from them.
const REFRESH: Duration = Duration::from_millis(100);

const SCENES: [(Scene, &str, &str, &str); 2] = [
    (Scene::Ocean, icon::FISH, "Fish and sharks", "Experiment on the ocean"),
    (Scene::Meadow, icon::CAT, "Cats and snakes", "Experiment on the meadow"),
];

pub struct LabTab {
    scene: Scene,
    ocean: Form<Ocean>,
    meadow: Form<Meadow>,
    /// What the form asked for when it was last read, and what came of checking that.
    asked: Option<Result<Request, Refusal>>,
    planned: Result<Plan, Refusal>,
    /// What the chart shows. Until it has been started, it follows the form.
    experiment: Option<Experiment>,
    measure: Measure,
}

impl LabTab {
    pub fn new() -> Self {
        // In this ocean, survival falls from always to seldom within the first range on offer.
        let (fish, sharks) = (Amount::Percent(30.0), Amount::Percent(5.0));
        let ocean =
            OceanSettings { width: 80, height: 90, fish, sharks, fish_breed: 3, ..Default::default() };
        Self {
            scene: Scene::Ocean,
            ocean: Form::new(ocean, "starve", 25, 500),
            meadow: Form::new(MeadowSettings::default(), "cat_speed", 10, 2000),
            asked: None,
            planned: Err(Refusal::new("The form has not been read.")),
            experiment: None,
            measure: Measure::Survival,
        }
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk) {
        widgets::pages(ui, &mut self.scene, &SCENES);
        widgets::scrolling(ui, self.scene.word(), |ui| match self.scene {
            Scene::Meadow => self.meadow.ui(ui, desk),
            _ => self.ocean.ui(ui, desk),
        });
        let request = if self.scene == Scene::Meadow { self.meadow.request() } else { self.ocean.request() };
        if self.asked.as_ref() == Some(&request) {
            return;
        }
        self.planned = request.clone().and_then(plan);
        self.asked = Some(request);
        let has_begun = self.experiment.as_ref().is_some_and(|shown| shown.is_running() || shown.done() > 0);
        if let (Ok(plan), false) = (&self.planned, has_begun) {
            self.experiment = Some(Experiment::new(plan.clone()));
        }
        ui.ctx().request_repaint();
    }
}

fn plan(request: Request) -> Result<Plan, Refusal> {
    Chart::check(&request)?;
    match request.runs()? {
        ..=MOST_RUNS => Plan::new(request),
        runs => {
            let (most, runs) = (grouped(MOST_RUNS), grouped(runs));
            Err(Refusal::new(format!(
                "The window does up to {most} runs, not {runs}; use wildgrid sweep for more."
            )))
        }
    }
}

impl Tab for LabTab {
    fn ui(&mut self, ctx: &egui::Context, desk: &mut Desk) {
        desk.report(self.experiment.as_mut().map_or(Ok(()), Experiment::collect));
        egui::TopBottomPanel::bottom("lab controls").frame(theme::panel()).show(ctx, |ui| self.bar(ui, desk));
        widgets::side_panel(ctx, "lab", |ui| self.form(ui, desk));
        egui::CentralPanel::default()
            .frame(theme::stage().inner_margin(egui::Margin::symmetric(18, 12)))
            .show(ctx, |ui| {
                self.experiment
                    .iter_mut()
                    .for_each(|shown| results::show(ui, desk, shown, &mut self.measure));
            });
        if self.experiment.as_ref().is_some_and(Experiment::is_running) {
            ctx.request_repaint_after(REFRESH);
        }
    }

    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        None
    }

    fn exports(&self) -> Vec<Export> {
        self.experiment.as_ref().map(|shown| outputs::all(shown, self.measure)).unwrap_or_default()
    }

    #[cfg(feature = "internals")]
    fn probe(&self) -> serde_json::Value {
        let shown = self.experiment.as_ref();
        serde_json::json!({
            "running": shown.is_some_and(Experiment::is_running),
            "done": shown.map(Experiment::done),
            "runs": shown.map(|shown| shown.plan.runs()),
            "command": self.command(),
        })
    }
}
