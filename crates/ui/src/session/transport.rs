//! Start, Stop, Step, Reset and the speed.

use super::Session;
use crate::services::Services;
use crate::theme;
use crate::widgets::{self, icon};
use egui::{Ui, WidgetInfo};
use engine::World;
use engine::words::grouped;

/// In a window lower than this, the bar takes as few rows as it can.
const SHORT_WINDOW: f32 = 560.0;
/// The timeline then shares a row that has this much left.
const LEAST_TIMELINE: f32 = 250.0;

impl<W: World> Session<W> {
    /// The bar under a world: the transport, the scene's own controls from `fill`, and the timeline.
    /// They are all in one wrapping row, so `fill` should put its controls in [`widgets::group`]s.
    pub fn controls(
        &mut self,
        ui: &mut Ui,
        services: &mut Services,
        mut fill: impl FnMut(BarPlace, &mut Ui, &mut Self, &mut Services),
    ) {
        let is_phone = theme::is_a_phone();
        let is_short = ui.content_rect().height() < SHORT_WINDOW || is_phone;
        let frame = theme::panel().inner_margin(egui::Margin::symmetric(12, if is_short { 5 } else { 8 }));
        egui::Panel::bottom(egui::Id::new(("controls", W::NAME))).frame(frame).show(ui, |ui| {
            crate::regions::start(ui);
            ui.spacing_mut().item_spacing.y = if is_short { 4.0 } else { 6.0 };
            ui.horizontal_wrapped(|ui| {
                let first_row = ui.cursor().top();
                widgets::group(ui, "transport", |ui| self.transport(ui, services));
                if is_phone && !self.more_switch(ui) {
                    return;
                }
                widgets::group(ui, "speed", |ui| self.speed(ui));
                fill(BarPlace::Beside, ui, self, services);
                if !is_short && ui.cursor().top() < first_row + theme::control_height() {
                    ui.end_row();
                }
                fill(BarPlace::Below, ui, self, services);
                let least = if is_short { LEAST_TIMELINE } else { 2.0 * LEAST_TIMELINE };
                if ui.available_size_before_wrap().x < least && !widgets::is_row_empty(ui) {
                    ui.end_row();
                }
                self.timeline(ui);
            });
        });
    }

    /// On a phone, the rest of the first row: the step, and a switch for the other rows. It tells whether they are on show.
    fn more_switch(&mut self, ui: &mut Ui) -> bool {
        let is_usual = !crate::sheet::is_up(ui) && !self.is_in_a_lesson();
        self.shows_all_controls.take_if(|(usual, _)| *usual != is_usual);
        let shows_all = self.shows_all_controls.map_or(is_usual, |(_, chosen)| chosen);
        let width =
            ui.available_size_before_wrap().x - theme::control_height() - 2.0 * ui.spacing().item_spacing.x;
        self.step_button(ui, width);
        if widgets::icon_toggle(
            ui,
            shows_all,
            icon::DOTS_THREE,
            "More controls",
            "The speed, the timeline and the rest",
        )
        .clicked()
        {
            self.shows_all_controls = Some((is_usual, !shows_all));
            ui.request_repaint();
        }
        shows_all
    }

    fn transport(&mut self, ui: &mut Ui, services: &mut Services) {
        let (running, seeking) = (self.driver.is_running(), self.driver.skipping().is_some());
        let can_go = !self.is_held() && (self.world().can_step() || !self.opening().is_empty());
        let is_cramped = widgets::is_cramped(ui);
        let press = |ui: &mut Ui, enabled: bool, leads: bool, mark, name, tip| {
            let add = if leads && enabled { widgets::primary_button } else { widgets::button };
            // Start and Stop keep their width as they take turns to lead.
            let width = if is_cramped {
                theme::control_height().max(34.0)
            } else if leads {
                76.0
            } else {
                0.0
            };
            let words = if is_cramped { "" } else { name };
            let button = |ui: &mut Ui| widgets::when(ui, enabled, |ui| add(ui, mark, words, tip));
            let button = if width > 0.0 { widgets::fixed(ui, width, button) } else { button(ui) };
            button.widget_info(|| WidgetInfo::labeled(egui::WidgetType::Button, enabled, name));
            button.clicked()
        };
        if press(
            ui,
            !running && !seeking && can_go,
            true,
            icon::PLAY,
            "Start",
            "Start: let time pass (Space)",
        ) {
            self.start();
        }
        if press(ui, running || seeking, true, icon::PAUSE, "Stop", "Stop: hold the world still (Space)") {
            self.stop();
        }
        if press(ui, can_go, false, icon::SKIP_FORWARD, "Step", "Take one step (.)") {
            self.step();
        }
        let tip = match self.is_in_a_lesson() {
            true => "Reset: back to the start of your world. Your answers stay. (R)",
            false => "Reset: a new world, paused, with a new seed unless the seed is locked (R)",
        };
        if press(ui, true, false, icon::ARROWS_CLOCKWISE, "Reset", tip) {
            services.report(self.reset());
        }
    }

    /// Takes the slowest speed on offer that is at least `rate`.
    pub fn set_rate(&mut self, rate: f64) {
        self.rate = rate;
        self.change_rate(0);
    }

    /// A slider with a notch for each speed on offer.
    fn speed(&mut self, ui: &mut Ui) {
        let (rates, (unit, meaning), is_cramped) = (self.pace.rates, self.pace.unit, widgets::is_cramped(ui));
        let before = rates.iter().position(|&rate| rate >= self.rate).unwrap_or(0);
        if !is_cramped {
            widgets::muted(ui, "Speed");
            ui.add_space(4.0);
        }
        let mut notch = before;
        let slider = egui::Slider::new(&mut notch, 0..=rates.len() - 1).smart_aim(false);
        let slider = widgets::slim(ui, if is_cramped { 64.0 } else { 88.0 }, slider);
        let tip = format!("Speed: {} ([ and ])", meaning.to_lowercase());
        widgets::named(slider, "Speed", &tip).widget_info(|| WidgetInfo::slider(true, notch as f64, "Speed"));
        if notch != before {
            self.set_rate(rates[notch]);
        }
        let text = if self.rate.is_finite() { format!("{}{unit}", self.rate) } else { "Full".to_owned() };
        widgets::readout(ui, 44.0, text).on_hover_text(meaning);
    }
}

/// The places in the bar that a scene may fill with its own controls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BarPlace {
    /// In the transport's row, after the speed.
    Beside,
    /// From the start of the next row, if the window is tall enough to spare one.
    Below,
}

/// "step 1,200".
pub(super) fn step_text(step: engine::run::Step) -> String {
    format!("step {}", grouped(step.0))
}
