//! The bar under the chart: Run, how far it has come, the exports and the command.

use super::experiment::Experiment;
use super::{LabTab, outputs};
use egui::{Key, Response, RichText, Ui};
use engine::words::{counted, grouped};
use lab::{Contents, Request, Results};
use std::sync::Arc;
use std::time::Duration;
use ui::services::Services;
use ui::widgets::{self, icon};
use ui::{keys, theme};

/// In a lower window, the command is not spelt out.
const HEIGHT_FOR_COMMAND: f32 = 600.0;

impl LabTab {
    pub(super) fn bar(&mut self, ui: &mut Ui, services: &mut Services) {
        ui::regions::start(ui);
        self.style = services.csv_style;
        // A phone has no terminal to take the command to.
        let is_phone = theme::is_a_phone();
        let (command, is_spelt_out) =
            (self.command(), ui.content_rect().height() >= HEIGHT_FOR_COMMAND && !is_phone);
        ui.horizontal(|ui| {
            self.run_button(ui, services);
            widgets::from_right(ui, |ui| {
                if widgets::is_cramped(ui) {
                    let tip = "Show the form, or give its room to the chart";
                    self.is_form_away ^=
                        widgets::toggle(ui, !self.is_form_away, icon::SLIDERS_HORIZONTAL, "Form", tip)
                            .clicked();
                }
                self.take_away(ui, services);
                if !is_spelt_out && !is_phone {
                    copy_button(ui, services, command.as_deref());
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| self.status(ui));
            });
        });
        if is_spelt_out {
            ui.horizontal(|ui| {
                copy_button(ui, services, command.as_deref());
                let text =
                    RichText::new(command.unwrap_or_default()).monospace().color(theme::colours().muted);
                ui.add(egui::Label::new(text).truncate());
            });
        }
    }

    fn wants_series(&self) -> bool {
        self.forms.get(self.current).is_some_and(|form| form.asks_for_series())
    }

    /// The experiment on show, if it has runs and is the one that the form describes.
    fn current(&self) -> Option<&Experiment> {
        let asked = self.planned.as_ref().ok()?.request();
        self.experiment.as_ref().filter(|shown| {
            let own = shown.results.plan().request();
            let every = if self.wants_series() { asked.every } else { own.every };
            shown.results.done() > 0
                && *own == Request { every, has_old_rules: own.has_old_rules, ..asked.clone() }
        })
    }

    fn run_button(&mut self, ui: &mut Ui, services: &mut Services) {
        let space = keys::pressed(ui.ctx(), Key::Space);
        if let Some(running) = self.experiment.as_ref().filter(|shown| shown.is_running()) {
            let tip = "Stop, and keep the runs that are done (Space)";
            if widgets::button(ui, icon::STOP, "Cancel", tip).clicked() || space {
                running.cancel();
            }
            return;
        }
        let is_half_done = self.current().is_some_and(|shown| !shown.results.is_complete());
        let (text, tip) = if is_half_done {
            ("Go on", "Do the runs that are left (Space)")
        } else {
            ("Run", "Do all the runs (Space)")
        };
        let button =
            widgets::when(ui, self.planned.is_ok(), |ui| widgets::primary_button(ui, icon::PLAY, text, tip));
        if button.clicked() || space {
            self.start(is_half_done, services);
        }
    }

    /// Does the runs that the form asks for: those that are left if it `goes_on`, and otherwise all.
    pub(super) fn start(&mut self, goes_on: bool, services: &mut Services) {
        let Ok(plan) = &self.planned else { return };
        if !goes_on {
            self.present(Some(Experiment::new(Results::new(Arc::clone(plan)))), services);
        }
        self.is_form_away = true;
        if let Some(shown) = &mut self.experiment {
            self.forms[self.current].become_sweep(shown.id, &mut services.keeper);
            shown.start(&services.host);
        }
    }

    fn status(&self, ui: &mut Ui) {
        let line = |ui: &mut Ui, words: String, colour| {
            ui.add(egui::Label::new(RichText::new(words).color(colour)).truncate())
        };
        let (muted, danger) = (theme::colours().muted, theme::colours().danger);
        if let Some(running) = self.experiment.as_ref().filter(|shown| shown.is_running()) {
            let (done, runs) = (running.results.done(), running.results.plan().runs());
            let bar = egui::ProgressBar::new(done as f32 / runs as f32).fill(theme::colours().accent);
            ui.add(bar.desired_width((ui.available_width() / 3.0).min(200.0)).desired_height(8.0));
            let left =
                running.time_left().map(|left| format!(" · {} left", spoken(left))).unwrap_or_default();
            line(ui, format!("{} of {}{left}", grouped(done), counted(runs, "run")), muted);
            return;
        }
        let plan = match &self.planned {
            Ok(plan) => plan,
            Err(refusal) => return widgets::error(ui, refusal),
        };
        let (runs, steps) = (counted(plan.runs(), "run"), counted(plan.request().steps, "step"));
        let is_stale = self.experiment.as_ref().is_some_and(|shown| shown.results.done() > 0);
        let words = match self.current().map(|shown| (&shown.results, shown.time_spent())) {
            Some((results, Some(time))) if results.is_complete() => format!("{runs} in {}", spoken(time)),
            Some((results, None)) if results.is_complete() => format!("All {runs} are done"),
            Some((results, _)) => format!("Cancelled after {} of {runs}", grouped(results.done())),
            None if is_stale => format!("The form has changed: {runs} of {steps}"),
            None => format!("{runs} of {steps}"),
        };
        line(ui, words, muted);
        let refused = self.current().and_then(|shown| shown.results.refused()).map(str::to_owned);
        plan.warning().or(refused).into_iter().for_each(|warning| drop(line(ui, warning, danger)));
    }

    /// From right to left.
    fn take_away(&self, ui: &mut Ui, services: &mut Services) {
        let results =
            self.experiment.as_ref().map(|shown| &shown.results).filter(|results| results.done() > 0);
        let mut offer = |icon, text, tip| {
            button(ui, results.is_some(), icon, text, tip).clicked().then_some(results).flatten()
        };
        let table =
            offer(icon::TABLE, "Export table", "A row for each run. The Export menu has more tables.");
        let chart =
            offer(icon::CHART_LINE, "Export chart", "The chart on white, with its settings, as PNG or SVG");
        table
            .into_iter()
            .for_each(|results| services.export(outputs::table(results, Contents::Runs, &self.tables)));
        if let Some([png, _]) = chart.map(|results| outputs::charts(results, &self.view)) {
            services.export(png);
        }
    }

    /// The command for what the form says.
    pub(super) fn command(&self) -> Option<String> {
        let plan = self.planned.as_ref().ok()?;
        let (measure, showing) = self.view.showing(plan);
        Some(outputs::command(showing.as_ref().unwrap_or(plan), measure, self.wants_series(), self.style))
    }
}

/// It drops its words in a narrow window.
fn button(ui: &mut Ui, is_enabled: bool, icon: &str, text: &str, tip: &str) -> Response {
    widgets::when(ui, is_enabled, |ui| widgets::folding_button(ui, !widgets::is_cramped(ui), icon, text, tip))
}

fn copy_button(ui: &mut Ui, services: &mut Services, command: Option<&str>) {
    let copy = button(
        ui,
        command.is_some(),
        icon::COPY,
        "Copy command",
        "The same sweep for a terminal or a cluster",
    );
    if let Some(command) = command.filter(|_| copy.clicked()) {
        ui.ctx().copy_text(command.to_owned());
        services.tell(match command.contains(outputs::WORLD_FILE) {
            true => "Copied. It needs world.toml, from Export > Scenario.",
            false => "Copied the command.",
        });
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
