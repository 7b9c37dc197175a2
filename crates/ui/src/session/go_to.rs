//! The step at the end of the timeline, and what is behind it: going to a typed step, and the seed.

use super::transport::step_text;
use super::{Asked, Session};
use crate::theme;
use crate::widgets::{self, icon};
use egui::{RichText, Ui};
use engine::World;
use engine::number::whole;
use engine::run::Step;

impl<W: World> Session<W> {
    /// Rewinds to `step`, or runs to it at full speed if it has not been reached yet, and stops.
    pub fn go_to(&mut self, step: Step) {
        let step = self.limit.map_or(step, |limit| step.min(limit.max(self.run().branch().end())));
        if step > self.run().branch().end() && !self.goes_when(Asked::To(step)) {
            return;
        }
        self.driver.set_running(false);
        self.driver.travel(move |run| Some(run.head_for(step).max(step)));
    }

    /// Room for the button that does not change with every step.
    pub(super) fn step_width(&self) -> f32 {
        let furthest = self.run().branches().map(|branch| branch.end().0).max().unwrap_or(0);
        if furthest < 10_000 { 108.0 } else { 86.0 + 9.0 * furthest.ilog10() as f32 }
    }

    pub(super) fn step_button(&mut self, ui: &mut Ui, width: f32) {
        let text = match self.driver.skipping().and_then(|skip| Some((skip.target?, skip.share))) {
            Some((target, share)) => {
                let verb = if target > self.run().branch().end() { "run" } else { "replay" };
                RichText::new(format!("{verb} {:.0}%", share * 100.0)).color(theme::colours().mark)
            }
            None => RichText::new(step_text(self.run().step())).font(theme::bold(13.5)),
        };
        let tip = format!("Go to any step, or see and change the seed, which is {}", self.run().seed());
        let button = widgets::fixed(ui, width, |ui| widgets::menu_button(ui, text, "Step and seed", &tip));
        if button.clicked() {
            self.typed_step.clear();
            self.typed_step.focus();
        }
        widgets::pop_up(&button, |ui| {
            ui.set_width(250.0);
            self.step_row(ui);
            self.seed_row(ui);
            ui.horizontal(|ui| {
                let tip = "Reset then gives the same world again, and not one with a new seed";
                if !self.is_in_a_lesson() {
                    widgets::switch(ui, &mut self.seed_locked, "Lock the seed", tip);
                }
                let can_go_back = self.driver.heading_for() > self.run().earliest();
                let back =
                    |ui: &mut Ui| widgets::button(ui, icon::SKIP_BACK, "Step Back", "Go back one step (,)");
                if widgets::from_right(ui, |ui| widgets::when(ui, can_go_back, back)).clicked() {
                    self.step_back();
                }
            });
        });
    }

    fn step_row(&mut self, ui: &mut Ui) {
        let tip = "Type a step and press Enter: the world runs or rewinds to it, and stops";
        let row = ui.horizontal(|ui| {
            widgets::row_label(ui, "Go to step", tip);
            let now = self.driver.heading_for().to_string();
            self.typed_step.show(ui, "Go to step", tip, now, ui.available_width())
        });
        // Steps are shown with commas, so that is how they may be typed.
        let step = row.inner.map(|text| whole("step", &ungrouped(&text), 0..=u32::MAX));
        if let Some(step) = step.and_then(|step| self.typed_step.settle(step)) {
            self.go_to(Step(step.into()));
            ui.close();
        }
        self.typed_step.show_refusal(ui);
    }
}

/// The text without its commas, if they are just where we would write them.
fn ungrouped(text: &str) -> String {
    let digits = text.trim().replace(',', "");
    let is_ours = digits.parse::<u64>().is_ok_and(|number| engine::words::grouped(number) == text.trim());
    if is_ours { digits } else { text.to_owned() }
}
