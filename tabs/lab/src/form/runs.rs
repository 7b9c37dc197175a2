//! The part of the form about the runs themselves, with the less usual options folded away.

use super::dial::slide_or_type;
use super::fold;
use super::planned::Planned;
use egui::Ui;
use engine::formula::NamedFormula;
use engine::schedule::Schedule;
use engine::settings::Kind;
use engine::{AnySettings, Refusal, Seed, number};
use lab::{Request, Results};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU64;
use ui::services::Services;
use ui::widgets::{self, icon};

/// The width of a field that leaves room for a square button.
pub fn beside_a_button(ui: &Ui) -> f32 {
    ui.available_width() - ui::theme::control_height() - 8.0
}

/// The fields' names are in stored files.
#[derive(Clone, Serialize, Deserialize)]
pub struct Runs {
    repeats: String,
    steps: String,
    seed: String,
    #[serde(skip)]
    is_unfolded: bool,
    settle: String,
    /// Left empty, it is chosen for the user.
    every: String,
    fit: bool,
    /// With a semicolon between two.
    formulas: String,
    planned: Planned,
}

impl Runs {
    pub fn of(request: &Request) -> Self {
        let Request { repeats, steps, settle, seed, fit, every, .. } = *request;
        let every = every.filter(|&every| every != Results::usual_every(request));
        let formulas = request.formulas.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
        let is_unfolded = settle > 0 || fit || every.is_some() || !formulas.is_empty();
        let [repeats, steps, settle, seed] =
            [repeats, steps, settle, seed.0].map(|number| number.to_string());
        let every = every.map(|every| every.to_string()).unwrap_or_default();
        let mut runs = Self {
            repeats,
            steps,
            seed,
            is_unfolded,
            settle,
            every,
            fit,
            formulas,
            planned: Planned::default(),
        };
        runs.plan(&request.schedule);
        runs
    }

    pub fn plan(&mut self, schedule: &Schedule) {
        self.planned = Planned::of(schedule);
        self.is_unfolded |= !schedule.is_empty();
    }

    /// Shows the less usual options if any of them is in use.
    pub fn unfold_if_used(&mut self) {
        self.is_unfolded |=
            self.fit || self.asks_for_series() || !self.planned.is_empty() || settle(&self.settle) != Ok(0);
        self.is_unfolded |= !self.formulas.trim().is_empty();
    }

    pub fn set_seed(&mut self, seed: Seed) {
        self.seed = seed.to_string();
    }

    pub fn asks_for_series(&self) -> bool {
        !self.every.trim().is_empty()
    }

    /// With nothing varied yet.
    pub fn request(&self, settings: AnySettings) -> Result<Request, Refusal> {
        Ok(Request {
            schedule: self.planned.schedule(&settings)?,
            settle: settle(&self.settle)?,
            fit: self.fit && settings.columns().pair.is_some(),
            every: every(&self.every)?,
            formulas: formulas(&self.formulas)?,
            ..Request::new(settings.clone(), repeats(&self.repeats)?, steps(&self.steps)?, self.seed.parse()?)
        })
    }

    /// As much of the plan as makes sense with these settings.
    pub fn sound_schedule(&self, settings: &AnySettings) -> Schedule {
        self.planned.sound_part(settings)
    }

    pub fn ui(&mut self, ui: &mut Ui, services: &Services, settings: &AnySettings) {
        let tip = "Runs of each value, each with its own seed. More give tighter intervals.";
        number_row(
            ui,
            ["Repeats", "runs of each value", tip],
            Kind::Whole(1, 1000),
            &mut self.repeats,
            repeats,
        );
        number_row(
            ui,
            ["Steps", "in each run", "How long each run is"],
            Kind::Whole(1, 100_000),
            &mut self.steps,
            steps,
        );
        self.seed_row(ui, services);
        self.is_unfolded ^= fold(
            ui,
            self.is_unfolded,
            "More options",
            "Settling, the counts over time, the fit, formulas, and planned commands",
        );
        if !self.is_unfolded {
            return;
        }
        let most = steps(&self.steps).map_or(1, |steps| steps.max(1) as u32);
        let tip = "Means leave out so many first steps, in which a world finds its level";
        number_row(ui, ["Settle for", "steps", tip], Kind::Whole(0, most), &mut self.settle, settle);
        let refusal = every(&self.every).err();
        ui.horizontal(|ui| {
            let tip = "The steps from one record of a run's counts to the next, for Over time and its table";
            widgets::row_label(ui, "Record every", tip);
            widgets::text_field(
                ui,
                "Record every",
                &mut self.every,
                "auto",
                widgets::FIELD_WIDTH,
                refusal.is_some(),
            )
            .on_hover_text(tip);
            widgets::muted(ui, "steps");
        });
        refusal.into_iter().for_each(|refusal| widgets::error(ui, refusal));
        let tip = "Fit a Lotka-Volterra curve to the cycles of each run. Its rates are then under More, above the chart. \
                   It needs an animal that hunts another.";
        widgets::when(ui, settings.columns().pair.is_some(), |ui| {
            widgets::switch(ui, &mut self.fit, "Fit Lotka-Volterra", tip)
        });
        self.formulas_row(ui);
        self.planned.ui(ui, settings, steps(&self.steps).unwrap_or(0));
    }

    fn formulas_row(&mut self, ui: &mut Ui) {
        let refusal = formulas(&self.formulas).err();
        ui.horizontal(|ui| {
            let tip = "Further columns, such as ratio = mean_sharks / mean_fish, with a semicolon between two. They are then \
                       under More, above the chart.";
            widgets::row_label(ui, "Formulas", tip);
            let width = ui.available_width();
            widgets::text_field(ui, "Formulas", &mut self.formulas, "name = formula", width, refusal.is_some()).on_hover_text(tip);
        });
        refusal.into_iter().for_each(|refusal| widgets::error(ui, refusal));
    }

    fn seed_row(&mut self, ui: &mut Ui, services: &Services) {
        let refusal = self.seed.parse::<Seed>().err();
        ui.horizontal(|ui| {
            let tip = "Every run's seed follows from this one, so the same form always gives the same table";
            widgets::row_label(ui, "Seed", tip);
            let width = beside_a_button(ui);
            widgets::text_field(ui, "Seed", &mut self.seed, "", width, refusal.is_some()).on_hover_text(tip);
            if widgets::icon_button(ui, icon::DICE_FIVE, "New seed", "Draw another seed").clicked() {
                self.set_seed(services.host.draw_seed());
            }
        });
        refusal.into_iter().for_each(|refusal| widgets::error(ui, refusal));
    }
}

fn number_row(
    ui: &mut Ui,
    [name, unit, tip]: [&str; 3],
    slides: Kind,
    text: &mut String,
    read: fn(&str) -> Result<u64, Refusal>,
) {
    ui.horizontal(|ui| {
        widgets::row_label_with_unit(ui, [name, unit], tip);
        slide_or_type(ui, name, tip, slides, text);
    });
    read(text).err().into_iter().for_each(|refusal| widgets::error(ui, refusal));
}

fn whole(name: &str, text: &str, least: u32) -> Result<u64, Refusal> {
    number::whole(name, text, least..=1_000_000_000).map(u64::from)
}

fn repeats(text: &str) -> Result<u64, Refusal> {
    whole("Repeats", text, 1)
}

fn steps(text: &str) -> Result<u64, Refusal> {
    whole("Steps", text, 0)
}

fn settle(text: &str) -> Result<u64, Refusal> {
    if text.trim().is_empty() { Ok(0) } else { whole("Settle for", text, 0) }
}

fn every(text: &str) -> Result<Option<NonZeroU64>, Refusal> {
    if text.trim().is_empty() { Ok(None) } else { whole("Record every", text, 1).map(NonZeroU64::new) }
}

fn formulas(text: &str) -> Result<Vec<NamedFormula>, Refusal> {
    // A column's name in square brackets may have a semicolon of its own.
    let mut is_in_a_name = false;
    let is_between = |character| {
        is_in_a_name = character == '[' || (is_in_a_name && character != ']');
        character == ';' && !is_in_a_name
    };
    text.split(is_between).filter(|own| !own.trim().is_empty()).map(str::parse).collect()
}
