//! The form that describes a sweep of one scene.

use super::dial::{Choice, Dial, slide_or_type};
use crate::scene::{AnyScene, FirstSweep};
use egui::Ui;
use engine::recipe::Recipe;
use engine::scenario::Scenario;
use engine::settings::{AnySettings, Kind, Setting, Value};
use engine::{Refusal, Seed, number};
use lab::Request;
use std::collections::BTreeMap;
use std::sync::Arc;
use tables::{File, FileError};
use ui::services::Services;
use ui::widgets::{self, Entry, icon};

const ORDINALS: [&str; 2] = ["First", "Second"];
/// The purpose under which the form asks for a file.
const SCENARIO: &str = "lab scenario";

/// What has been entered. Numbers are kept as typed, so that a refusal loses nothing.
pub struct Form {
    pub scene: &'static AnyScene,
    pub name: &'static str,
    /// The setting to offer as the second one to vary.
    second_key: &'static str,
    settings: AnySettings,
    dials: Vec<Dial>,
    repeats: String,
    steps: String,
    seed: String,
    entries: BTreeMap<String, Entry>,
}

impl Form {
    /// A form that is ready to run.
    pub fn new(scene: &'static AnyScene, first: FirstSweep, seed: Seed) -> Self {
        let FirstSweep { name, settings, keys: [key, second_key], repeats, steps, .. } = first;
        let varied = settings.values().into_iter().filter(|(setting, _)| setting.key == key);
        let dials = varied.map(|(setting, value)| Dial::around(&setting, &value)).collect();
        let [repeats, steps, seed] = [repeats.into(), steps.into(), seed.0].map(|number| number.to_string());
        Self { scene, name, second_key, settings, dials, repeats, steps, seed, entries: BTreeMap::new() }
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        Ok(Request {
            settings: self.settings.clone(),
            variations: self
                .dials
                .iter()
                .map(|dial| dial.variation(&*self.settings))
                .collect::<Result<_, _>>()?,
            repeats: repeats(&self.repeats)?,
            steps: steps(&self.steps)?,
            seed: self.seed.parse()?,
            fit: false,
        })
    }

    pub fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        widgets::section(ui, "Vary");
        self.dials(ui);
        widgets::section(ui, "Runs");
        self.runs(ui, services);
        widgets::section(ui, "Keep fixed");
        self.starting_points(ui, services);
        for (setting, value) in self.free("") {
            ui.set_opacity(if self.settings.is_idle(&setting.key) { 0.45 } else { 1.0 });
            self.fixed_row(ui, &setting, &value);
        }
        ui.set_opacity(1.0);
    }

    /// The settings that could be varied, but for those on any dial other than the one for `key`.
    fn free(&self, key: &str) -> Vec<(Setting, Value)> {
        let is_taken = |own: &str| own != key && self.dials.iter().any(|dial| dial.key == own);
        let all = self.settings.values().into_iter();
        all.filter(|(setting, _)| !matches!(setting.kind, Kind::File(_)) && !is_taken(&setting.key)).collect()
    }

    fn dials(&mut self, ui: &mut Ui) {
        let dial_for = |key: &str, free: &[(Setting, Value)]| {
            free.iter()
                .find(|(setting, _)| setting.key == key)
                .or(free.first())
                .map(|(own, value)| Dial::around(own, value))
        };
        for (index, ordinal) in ORDINALS.into_iter().enumerate() {
            let Some(free) = self.dials.get(index).map(|dial| self.free(&dial.key)) else { break };
            let choices: Vec<_> = free.iter().map(|(setting, _)| setting).collect();
            match self.dials[index].ui(ui, ordinal, &*self.settings, &choices) {
                Some(Choice::Removed) => drop(self.dials.remove(index)),
                Some(Choice::Chose(key)) if key != self.dials[index].key => {
                    self.dials.splice(index..=index, dial_for(&key, &free));
                }
                _ => {}
            }
        }
        let (text, tip) = match self.dials.len() {
            0 => ("Vary a setting", "One setting gives a line chart"),
            1 => ("Vary a second setting", "Two settings give a heat map"),
            _ => return,
        };
        if widgets::button(ui, icon::PLUS, text, tip).clicked() {
            self.dials.extend(dial_for(self.second_key, &self.free("")));
        }
    }

    fn runs(&mut self, ui: &mut Ui, services: &Services) {
        let rows: [(_, _, _, _, fn(&str) -> _); 2] = [
            (
                "Repeats",
                "Runs of each value, each with its own seed. More give tighter intervals.",
                1000,
                &mut self.repeats,
                repeats,
            ),
            ("Steps", "How long each run is", 100_000, &mut self.steps, steps),
        ];
        for (name, tip, slides_to, text, read) in rows {
            ui.horizontal(|ui| {
                widgets::row_label(ui, name, tip);
                slide_or_type(ui, name, tip, Kind::Whole(1, slides_to), text);
            });
            read(text).err().into_iter().for_each(|refusal| widgets::error(ui, refusal));
        }
        let refusal = self.seed.parse::<Seed>().err();
        ui.horizontal(|ui| {
            let tip = "Every run's seed follows from this one, so the same form always gives the same table";
            widgets::row_label(ui, "Seed", tip);
            let width = ui.available_width() - 34.0;
            widgets::text_field(ui, "Seed", &mut self.seed, "", width, refusal.is_some()).on_hover_text(tip);
            if widgets::icon_button(ui, icon::DICE_FIVE, "New seed", "Draw another seed").clicked() {
                self.seed = services.host.draw_seed().to_string();
            }
        });
        refusal.into_iter().for_each(|refusal| widgets::error(ui, refusal));
    }

    fn starting_points(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.horizontal_wrapped(|ui| {
            if let Some(settings) = widgets::presets(ui, &self.settings, "") {
                (self.settings, self.entries) = (settings, BTreeMap::new());
            }
            let tip =
                "Take the settings, and any seed, from a scenario file. Export writes one of any world.";
            if widgets::button(ui, icon::FOLDER_OPEN, "Scenario…", tip).clicked() {
                services.ask_to_open(SCENARIO, "Take the settings from a scenario");
            }
        });
        if let Some(file) = services.take_opened(SCENARIO) {
            services.report(self.load(file));
        }
        for (setting, value) in self.settings.values() {
            if let Value::Lines(lines) = value
                && !lines.is_empty()
            {
                widgets::note(ui, format!("{}: {}", setting.label, Value::Lines(lines)));
            }
        }
    }

    fn load(&mut self, file: Arc<dyn File>) -> Result<(), FileError> {
        let recipe = Recipe { scenario: Some(Scenario::read(file)?), ..Recipe::default() };
        (self.settings, self.entries) = (recipe.over((self.scene.defaults)())?, BTreeMap::new());
        recipe.seed().into_iter().for_each(|seed| self.seed = seed.to_string());
        Ok(())
    }

    fn fixed_row(&mut self, ui: &mut Ui, setting: &Setting, value: &Value) {
        let entry = self.entries.entry(setting.key.to_string()).or_default();
        let tip = widgets::setting_tip(setting);
        let row = ui.horizontal(|ui| {
            widgets::row_label(ui, &setting.label, &tip);
            widgets::edit_value(ui, setting, value, entry, &tip)
        });
        if let Some(given) = row.inner {
            entry.settle(given.and_then(|value| self.settings.set(&setting.key, value)));
        }
        entry.show_refusal(ui);
    }
}

fn repeats(text: &str) -> Result<u64, Refusal> {
    number::whole("Repeats", text, 1..=1_000_000_000).map(u64::from)
}

fn steps(text: &str) -> Result<u64, Refusal> {
    number::whole("Steps", text, 0..=1_000_000_000).map(u64::from)
}
