//! The bar under the chart: Run, how far it has come, the exports and the command.

use super::experiment::Experiment;
use super::{LabTab, outputs};
use egui::{Key, RichText, Ui};
use engine::words::{counted, grouped};
use lab::Plan;
use std::time::Duration;
use ui::services::{Export, Services};
use ui::widgets::{self, icon};
use ui::{keys, theme};

impl LabTab {
    pub(super) fn bar(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.horizontal(|ui| {
            self.run_button(ui, services);
            widgets::from_right(ui, |ui| {
                self.take_away(ui, services);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| self.status(ui));
            });
        });
        ui.horizontal(|ui| self.command_row(ui, services));
    }

    /// The experiment on show, if it is the one that the form describes.
    fn current(&mut self) -> Option<&mut Experiment> {
        let plan = self.planned.as_ref().ok()?;
        self.experiment.as_mut().filter(|shown| shown.plan.request() == plan.request())
    }

    fn run_button(&mut self, ui: &mut Ui, services: &Services) {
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
            self.experiment.iter_mut().for_each(|shown| shown.start(&services.host));
        }
    }

    fn status(&mut self, ui: &mut Ui) {
        if let Some(running) = self.experiment.as_ref().filter(|shown| shown.is_running()) {
            let (done, runs) = (running.done(), running.plan.runs());
            let bar = egui::ProgressBar::new(done as f32 / runs as f32).fill(theme::colours().accent);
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
    fn take_away(&self, ui: &mut Ui, services: &mut Services) {
        let results = self.experiment.as_ref().filter(|shown| shown.done() > 0);
        let mut offer = |icon, text, tip, export: &dyn Fn(&Experiment) -> Export| {
            if widgets::when(ui, results.is_some(), |ui| widgets::button(ui, icon, text, tip)).clicked() {
                results.into_iter().for_each(|shown| services.export(export(shown)));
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
    pub(super) fn command(&self) -> Option<String> {
        Some(outputs::command(self.planned.as_ref().ok()?, self.measure))
    }

    fn command_row(&self, ui: &mut Ui, services: &mut Services) {
        let command = self.command();
        let tip = "The same sweep for a terminal or a cluster";
        let copy =
            widgets::when(ui, command.is_some(), |ui| widgets::button(ui, icon::COPY, "Copy command", tip));
        let Some(command) = command else { return };
        if copy.clicked() {
            ui.ctx().copy_text(command.clone());
            let needs_file = command.contains(outputs::WORLD_FILE);
            services.tell(if needs_file {
                "Copied. It needs world.toml, from Export > Scenario."
            } else {
                "Copied the command."
            });
        }
        ui.add(egui::Label::new(RichText::new(command).monospace().color(theme::colours().muted)).truncate());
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
