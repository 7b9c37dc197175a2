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

use crate::scene::{About, AnySession, Launch, Scenes, Tab, TabLabel};
use egui::Ui;
use engine::Refusal;
use engine::words::grouped;
use experiment::Experiment;
use form::Form;
use lab::{Chart, Measure, Plan, Request};
use std::time::Duration;
use ui::host::Host;
use ui::services::{Export, Services};
use ui::theme;
use ui::widgets::{self, icon};

/// The window keeps every row, so that any of them can be watched or exported.
const MOST_RUNS: u64 = 1_000_000;
/// Drawing more often while the runs go on would only take a core from them.
const REFRESH: Duration = Duration::from_millis(100);

pub const LABEL: TabLabel =
    TabLabel { icon: icon::FLASK, name: "Lab", tip: "Many runs at once, from a form", key: '4' };

pub struct LabTab {
    scenes: Scenes,
    /// One for each world that can be swept, and the one on show.
    forms: Vec<Form>,
    current: usize,
    /// The run that a click on the chart asked for.
    to_watch: Option<Launch>,
    /// What the form asked for when it was last read, and what came of checking that.
    asked: Option<Result<Request, Refusal>>,
    planned: Result<Plan, Refusal>,
    /// What the chart shows. Until it has been started, it follows the form.
    experiment: Option<Experiment>,
    measure: Measure,
}

impl LabTab {
    pub fn new(scenes: Scenes, host: &dyn Host) -> Self {
        let mut firsts: Vec<_> =
            scenes.0.iter().filter_map(|scene| Some(((scene.first_sweep)()?, scene))).collect();
        firsts.sort_by_key(|(first, _)| first.rank);
        Self {
            scenes,
            forms: firsts
                .into_iter()
                .map(|(first, scene)| Form::new(scene, first, host.draw_seed()))
                .collect(),
            current: 0,
            to_watch: None,
            asked: None,
            planned: Err(Refusal::new("The form has not been read.")),
            experiment: None,
            measure: Measure::Survival,
        }
    }

    fn form(&mut self, ui: &mut Ui, services: &mut Services) {
        let pages = self.forms.iter().enumerate();
        let pages = pages.map(|(page, form)| (page, form.scene.label.icon, form.name, form.scene.label.tip));
        widgets::pages(ui, &mut self.current, &pages.collect::<Vec<_>>());
        let Some(form) = self.forms.get_mut(self.current) else { return };
        widgets::scrolling(ui, form.scene.name, |ui| form.ui(ui, services));
        let request = form.request();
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
    fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        services.report(self.experiment.as_mut().map_or(Ok(()), Experiment::collect));
        egui::Panel::bottom("lab controls").frame(theme::panel()).show(ui, |ui| self.bar(ui, services));
        widgets::side_panel(ui, "lab", |ui| self.form(ui, services));
        egui::CentralPanel::default()
            .frame(theme::stage().inner_margin(egui::Margin::symmetric(18, 12)))
            .show(ui, |ui| {
                let shown = self.experiment.as_mut();
                self.to_watch = shown
                    .and_then(|shown| results::show(ui, services, self.scenes, shown, &mut self.measure));
            });
        if self.experiment.as_ref().is_some_and(Experiment::is_running) {
            ui.request_repaint_after(REFRESH);
        }
    }

    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        None
    }

    fn take_launch(&mut self) -> Option<Launch> {
        self.to_watch.take()
    }

    fn exports(&self) -> Vec<Export> {
        self.experiment.as_ref().map(|shown| outputs::all(shown, self.measure)).unwrap_or_default()
    }

    #[cfg(any(test, feature = "internals"))]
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
