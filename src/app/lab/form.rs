//! The form that describes a sweep of one scene.

use super::dial::{Dial, Turn, slide_or_type};
use crate::app::desk::Desk;
use crate::app::widgets::{self, Entry, icon};
use crate::files::FileError;
use crate::files::recipe::{Recipe, draw_seed};
use crate::files::scenario::Scenario;
use crate::lab::{Base, Request};
use crate::sim::core::settings::{Declared, Kind, Setting, Settings, Value};
use crate::sim::core::{Habitat, Refusal, Seed, number};
use egui::Ui;
use std::collections::BTreeMap;
use std::path::Path;

const ORDINALS: [&str; 2] = ["First", "Second"];
/// The purpose under which the form asks for a file.
const SCENARIO: &str = "lab scenario";

/// What has been entered. Numbers are kept as typed, so that a refusal loses nothing.
pub struct Form<W: Habitat> {
    settings: W::Settings,
    dials: Vec<Dial>,
    repeats: String,
    steps: String,
    seed: String,
    entries: BTreeMap<&'static str, Entry>,
}

impl<W: Habitat> Form<W>
where
    Base: From<W::Settings>,
{
    /// A form that is ready to run, with `key` varied.
    pub fn new(settings: W::Settings, key: &str, repeats: u32, steps: u32) -> Self {
        let dials = Vec::from_iter(W::Settings::setting(key).map(|setting| Dial::around(setting, &settings)));
        let [repeats, steps] = [repeats, steps].map(|number| number.to_string());
        Self { settings, dials, repeats, steps, seed: draw_seed().to_string(), entries: BTreeMap::new() }
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        Ok(Request {
            base: self.settings.clone().into(),
            variations: self.dials.iter().map(Dial::variation::<W::Settings>).collect::<Result<_, _>>()?,
            repeats: repeats(&self.repeats)?,
            steps: steps(&self.steps)?,
            seed: self.seed.parse()?,
            fit: false,
        })
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        widgets::section(ui, "Vary");
        self.dials(ui);
        widgets::section(ui, "Runs");
        self.runs(ui);
        widgets::section(ui, "Keep fixed");
        self.starting_points(ui, desk);
        for setting in self.unvaried() {
            ui.set_opacity(if self.settings.is_idle(setting.key) { 0.45 } else { 1.0 });
            self.fixed_row(ui, setting);
        }
        ui.set_opacity(1.0);
    }

    /// The settings that could be varied but are not.
    fn unvaried(&self) -> Vec<&'static Setting<W::Settings>> {
        let plain = W::Settings::TABLE.iter().filter(|setting| !matches!(setting.kind, Kind::File(_)));
        plain.filter(|setting| self.dials.iter().all(|dial| dial.key != setting.key)).collect()
    }

    fn dials(&mut self, ui: &mut Ui) {
        let unvaried = self.unvaried();
        for (index, ordinal) in ORDINALS.into_iter().enumerate() {
            let Some(dial) = self.dials.get_mut(index) else { break };
            let is_on_offer = |setting: &&Setting<_>| {
                setting.key == dial.key || unvaried.iter().any(|free| free.key == setting.key)
            };
            let choices: Vec<_> = W::Settings::TABLE.iter().filter(is_on_offer).collect();
            match dial.ui(ui, ordinal, &choices) {
                Some(Turn::Removed) => drop(self.dials.remove(index)),
                Some(Turn::Chose(key)) => {
                    let chosen = unvaried.iter().find(|setting| setting.key == key);
                    chosen.into_iter().for_each(|setting| *dial = Dial::around(setting, &self.settings));
                }
                None => {}
            }
        }
        let (text, tip) = match self.dials.len() {
            0 => ("Vary a setting", "One setting gives a line chart"),
            1 => ("Vary a second setting", "Two settings give a heat map"),
            _ => return,
        };
        if widgets::button(ui, icon::PLUS, text, tip).clicked() {
            let likeliest =
                unvaried.iter().find(|setting| setting.key.ends_with("_breed")).or(unvaried.first());
            self.dials.extend(likeliest.map(|setting| Dial::around(setting, &self.settings)));
        }
    }

    fn runs(&mut self, ui: &mut Ui) {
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
                self.seed = draw_seed().to_string();
            }
        });
        refusal.into_iter().for_each(|refusal| widgets::error(ui, refusal));
    }

    fn starting_points(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            if let Some(settings) = widgets::presets(ui, &self.settings, "") {
                (self.settings, self.entries) = (settings, BTreeMap::new());
            }
            let tip =
                "Take the settings, and any seed, from a scenario file. Export writes one of any world.";
            if widgets::button(ui, icon::FOLDER_OPEN, "Scenario…", tip).clicked() {
                desk.ask_to_open(SCENARIO, "Take the settings from a scenario");
            }
        });
        if let Some(path) = desk.take_opened(SCENARIO) {
            desk.report(self.load(&path));
        }
        for setting in W::Settings::TABLE {
            if let Value::Lines(lines) = (setting.get)(&self.settings)
                && !lines.is_empty()
            {
                widgets::note(ui, format!("{}: {}", setting.label, Value::Lines(lines)));
            }
        }
    }

    fn load(&mut self, path: &Path) -> Result<(), FileError> {
        let recipe = Recipe { scenario: Some(Scenario::read(path)?), ..Recipe::default() };
        (self.settings, self.entries) = (recipe.unchecked_settings::<W>()?, BTreeMap::new());
        recipe.seed().into_iter().for_each(|seed| self.seed = seed.to_string());
        Ok(())
    }

    fn fixed_row(&mut self, ui: &mut Ui, setting: &Setting<W::Settings>) {
        let (value, entry) = ((setting.get)(&self.settings), self.entries.entry(setting.key).or_default());
        let tip = widgets::setting_tip(setting);
        let row = ui.horizontal(|ui| {
            widgets::row_label(ui, setting.label, &tip);
            widgets::edit_value(ui, setting, &value, entry, &tip)
        });
        if let Some(given) = row.inner {
            entry.settle(given.and_then(|value| self.settings.set(setting.key, value)));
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
