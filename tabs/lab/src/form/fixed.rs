//! The part of the form for the settings that stay the same in every run.

use super::{Form, fold, owner};
use egui::Ui;
use engine::recipe::Recipe;
use engine::scenario::Scenario;
use engine::settings::{Setting, Value};
use engine::words::capitalised;
use std::sync::Arc;
use tables::{File, FileError, Warnings};
use ui::services::Services;
use ui::widgets::{self, icon};
use worlds::Start;

/// The purpose under which the form asks for a file.
const SCENARIO: &str = "lab scenario";

impl Form {
    pub(super) fn starting_points(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.horizontal_wrapped(|ui| {
            if let Some(world) = &self.open_world {
                let (label, tip) =
                    (self.label, "Take the settings and the plan of the world that is open in its tab");
                if widgets::toggle(ui, world.settings == self.settings, label.icon, "As in its tab", tip)
                    .clicked()
                {
                    self.start_from(world.clone());
                }
            }
            let tip = "Take the settings, the plan and any seed from a scenario file";
            if widgets::button(ui, icon::FOLDER_OPEN, "Scenario…", tip).clicked() {
                services.ask_to_open(SCENARIO, "Take the settings from a scenario", &["toml"]);
            }
            ui.end_row();
            if let Some(settings) = widgets::presets(ui, &self.settings, "") {
                self.start_from(Start { schedule: self.runs.sound_schedule(&settings), settings });
            }
        });
        if let Some(file) = services.take_opened(SCENARIO) {
            let outcome = self.load(file, services);
            services.report(outcome);
        }
        for (setting, value) in self.settings.values() {
            if let Value::Lines(lines) = value
                && !lines.is_empty()
            {
                widgets::note(ui, format!("{}: {}", setting.label, Value::Lines(lines)));
            }
        }
    }

    fn load(&mut self, file: Arc<dyn File>, services: &mut Services) -> Result<(), FileError> {
        let recipe = Recipe { scenario: Some(Scenario::read(file)?), ..Recipe::default() };
        let mut warnings = Warnings::default();
        let settings = recipe.before_varying((self.scene.defaults)(), &mut warnings)?;
        services.warn(warnings);
        self.start_from(Start { schedule: recipe.schedule(&settings)?, settings });
        recipe.seed().into_iter().for_each(|seed| self.runs.set_seed(seed));
        Ok(())
    }

    /// Those of a species are folded away under its name.
    pub(super) fn fixed_rows(&mut self, ui: &mut Ui) {
        for rows in self.free("").chunk_by(|(a, _), (b, _)| owner(a) == owner(b)) {
            if let Some(owner) = owner(&rows[0].0) {
                let is_open = self.unfolded.contains(owner);
                if fold(ui, is_open, &capitalised(owner), "Show or hide its settings")
                    && !self.unfolded.remove(owner)
                {
                    self.unfolded.insert(owner.to_owned());
                }
                if !is_open {
                    continue;
                }
            }
            for (setting, value) in rows {
                ui.set_opacity(if self.settings.is_idle(&setting.key) { 0.45 } else { 1.0 });
                self.fixed_row(ui, setting, value);
            }
            ui.set_opacity(1.0);
        }
    }

    fn fixed_row(&mut self, ui: &mut Ui, setting: &Setting, value: &Value) {
        let entry = self.entries.entry(setting.key.to_string()).or_default();
        let (tip, named) = (
            widgets::setting_tip(setting),
            Setting { label: setting.full_label().into(), ..setting.clone() },
        );
        let row = ui.horizontal(|ui| {
            widgets::setting_label(ui, setting, &tip);
            widgets::edit_value(ui, &named, value, entry, &tip)
        });
        if let Some(given) = row.inner {
            entry.settle(given.and_then(|value| self.settings.set(&setting.key, value)));
        }
        entry.show_refusal(ui);
    }
}
