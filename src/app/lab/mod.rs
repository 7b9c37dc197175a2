//! The Lab tab: a form, and the chart that its sweep fills in.

mod about;
mod dial;
mod experiment;
pub mod figure;
mod form;
mod outputs;
mod results;
#[cfg(test)]
mod tests;

use super::desk::{Desk, Export};
use super::session::AnySession;
use super::tab::{About, Tab};
use super::widgets::{self, icon};
use super::{keys, theme};
use crate::lab::{Chart, Measure, Plan, Request};
use crate::sim::core::settings::Amount;
use crate::sim::core::words::{counted, grouped};
use crate::sim::core::{Refusal, Scene};
use crate::sim::meadow::{Meadow, MeadowSettings};
use crate::sim::ocean::{Ocean, OceanSettings};
use egui::{Key, RichText, Ui};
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

    /// The experiment on show, if it is the one that the form describes.
    fn current(&mut self) -> Option<&mut Experiment> {
        let plan = self.planned.as_ref().ok()?;
        self.experiment.as_mut().filter(|shown| shown.plan.request() == plan.request())
    }

    fn run_button(&mut self, ui: &mut Ui) {
        let space = keys::pressed(ui.ctx(), Key::Space);
        if let Some(running) = self.experiment.as_ref().filter(|shown| shown.is_running()) {
            if widgets::button(ui, icon::STOP, "Cancel", "Stop, and keep the runs that are done (Space)")
                .clicked()
                || space
            {
                running.cancel();
            }
            return;
        }
        let is_half_done = self.current().is_some_and(|shown| shown.done() > 0 && !shown.is_complete());
        let (text, tip) = if is_half_done {
            ("Go on", "Do the runs that are left (Space)")
        } else {
            ("Run", "Do all the runs (Space)")
        };
        let button =
            widgets::when(ui, self.planned.is_ok(), |ui| widgets::primary_button(ui, icon::PLAY, text, tip));
        if let (Ok(plan), true) = (&self.planned, button.clicked() || space) {
            if !is_half_done {
                self.experiment = Some(Experiment::new(plan.clone()));
            }
            self.experiment.iter_mut().for_each(Experiment::start);
        }
    }

    fn status(&mut self, ui: &mut Ui) {
        if let Some(running) = self.experiment.as_ref().filter(|shown| shown.is_running()) {
            let (done, runs) = (running.done(), running.plan.runs());
            let bar = egui::ProgressBar::new(done as f32 / runs as f32).fill(theme::ACCENT);
            ui.add(bar.desired_width(200.0).desired_height(8.0));
            let left =
                running.time_left().map(|left| format!(" · {} left", spoken(left))).unwrap_or_default();
            widgets::muted(ui, format!("{} of {}{left}", grouped(done), counted(runs, "run")));
            return;
        }
        let shown =
            self.current().filter(|shown| shown.done() > 0).map(|shown| (shown.done(), shown.time_spent()));
        let is_stale = self.experiment.as_ref().is_some_and(|shown| shown.done() > 0);
        let words = match (&self.planned, shown) {
            (Err(refusal), _) => return widgets::error(ui, refusal),
            (Ok(plan), Some((done, time))) if done == plan.runs() => {
                format!("{} in {}", counted(done, "run"), spoken(time))
            }
            (Ok(plan), Some((done, _))) => {
                format!("Cancelled after {} of {}", grouped(done), counted(plan.runs(), "run"))
            }
            (Ok(plan), None) => {
                let size =
                    format!("{} of {}", counted(plan.runs(), "run"), counted(plan.request().steps, "step"));
                if is_stale { format!("The form has changed: {size}") } else { size }
            }
        };
        widgets::muted(ui, words);
        self.planned.iter().filter_map(Plan::warning).for_each(|warning| widgets::error(ui, warning));
    }

    /// From right to left.
    fn take_away(&self, ui: &mut Ui, desk: &mut Desk) {
        let results = self.experiment.as_ref().filter(|shown| shown.done() > 0);
        let mut offer = |icon, text, tip, export: &dyn Fn(&Experiment) -> Export| {
            if widgets::when(ui, results.is_some(), |ui| widgets::button(ui, icon, text, tip)).clicked() {
                results.into_iter().for_each(|shown| desk.export(export(shown)));
            }
        };
        offer(
            icon::TABLE,
            "Export table",
            "A row for each run. The Export menu has a summary too.",
            &outputs::table,
        );
        let chart = |shown: &Experiment| {
            let [png, _] = outputs::charts(shown, self.measure);
            png
        };
        offer(
            icon::CHART_LINE,
            "Export chart",
            "The chart on white, with its settings, as PNG or SVG",
            &chart,
        );
    }

    /// The command for what the form says.
    fn command(&self) -> Option<String> {
        Some(outputs::command(self.planned.as_ref().ok()?, self.measure))
    }

    fn command_row(&self, ui: &mut Ui, desk: &mut Desk) {
        let command = self.command();
        let tip = "The same sweep for a terminal or a cluster";
        let copy =
            widgets::when(ui, command.is_some(), |ui| widgets::button(ui, icon::COPY, "Copy command", tip));
        let Some(command) = command else { return };
        if copy.clicked() {
            ui.ctx().copy_text(command.clone());
            let needs_file = command.contains(outputs::WORLD_FILE);
            desk.tell(if needs_file {
                "Copied. It needs world.toml, from Export > Scenario."
            } else {
                "Copied the command."
            });
        }
        ui.add(egui::Label::new(RichText::new(command).monospace().color(theme::MUTED)).truncate());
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

/// "0.8 s", "12 s", "5 min" or "1.5 h".
fn spoken(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..10.0 => format!("{seconds:.1} s"),
        seconds @ ..90.0 => format!("{seconds:.0} s"),
        seconds @ ..5400.0 => format!("{:.0} min", seconds / 60.0),
        seconds => format!("{:.1} h", seconds / 3600.0),
    }
}

impl Tab for LabTab {
    fn ui(&mut self, ctx: &egui::Context, desk: &mut Desk) {
        desk.report(self.experiment.as_mut().map_or(Ok(()), Experiment::collect));
        egui::TopBottomPanel::bottom("lab controls").frame(theme::panel()).show(ctx, |ui| {
            ui.horizontal(|ui| {
                self.run_button(ui);
                widgets::from_right(ui, |ui| {
                    self.take_away(ui, desk);
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| self.status(ui));
                });
            });
            ui.horizontal(|ui| self.command_row(ui, desk));
        });
        let side = egui::SidePanel::right("lab form").frame(theme::panel()).resizable(false);
        side.exact_width(theme::SIDE_PANEL_WIDTH).show(ctx, |ui| self.form(ui, desk));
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
