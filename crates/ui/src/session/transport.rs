//! Start, Stop, Step, Reset, the speed and the seed.

use super::Session;
use crate::services::Services;
use crate::theme;
use crate::widgets::{self, icon};
use egui::{RichText, Ui};
use engine::World;
use engine::words::grouped;

impl<W: World> Session<W> {
    /// The bar under a world: the transport, the scene's own controls from `fill`, and the timeline.
    pub fn controls(
        &mut self,
        ui: &mut Ui,
        services: &mut Services,
        mut fill: impl FnMut(BarPlace, &mut Ui, &mut Self, &mut Services),
    ) {
        egui::Panel::bottom(egui::Id::new(("controls", W::NAME))).frame(theme::panel()).show(ui, |ui| {
            crate::regions::start(ui);
            ui.horizontal(|ui| {
                self.transport(ui, services);
                fill(BarPlace::Beside, ui, self, services);
            });
            fill(BarPlace::Below, ui, self, services);
            ui.horizontal(|ui| self.timeline(ui));
        });
    }

    fn transport(&mut self, ui: &mut Ui, services: &mut Services) {
        let (running, seeking) = (self.driver.is_running(), self.driver.skipping().is_some());
        let can_go = self.world().can_step() || !self.opening().is_empty();
        let lead = |ui: &mut Ui, leads: bool, icon, text, tip| {
            let add = if leads { widgets::primary_button } else { widgets::button };
            let size = egui::vec2(76.0, theme::CONTROL_HEIGHT);
            let layout = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
            ui.allocate_ui_with_layout(size, layout, |ui| {
                widgets::when(ui, leads, |ui| add(ui, icon, text, tip))
            })
            .inner
            .clicked()
        };
        if lead(ui, !running && !seeking && can_go, icon::PLAY, "Start", "Let time pass (Space)") {
            self.start();
        }
        if lead(ui, running || seeking, icon::PAUSE, "Stop", "Hold the world still (Space)") {
            self.stop();
        }
        if widgets::when(ui, can_go, |ui| {
            widgets::button(ui, icon::SKIP_FORWARD, "Step", "Take one step (.)")
        })
        .clicked()
        {
            self.step();
        }
        let tip = "A new world, paused, with a new seed unless the seed is locked (R)";
        if widgets::button(ui, icon::ARROWS_CLOCKWISE, "Reset", tip).clicked() {
            services.report(self.reset());
        }
        widgets::divider(ui);
        self.speed(ui);
    }

    fn speed(&mut self, ui: &mut Ui) {
        let (slowest, fastest) =
            (self.pace.rates.first() == Some(&self.rate), self.pace.rates.last() == Some(&self.rate));
        widgets::muted(ui, "Speed");
        if widgets::when(ui, !slowest, |ui| widgets::icon_button(ui, icon::MINUS, "Slower", "Slower ([)"))
            .clicked()
        {
            self.change_rate(-1);
        }
        let (unit, meaning) = self.pace.unit;
        let text = if self.rate.is_finite() { format!("{}{unit}", self.rate) } else { "Full".to_owned() };
        widgets::readout(ui, 44.0, text).on_hover_text(meaning);
        if widgets::when(ui, !fastest, |ui| widgets::icon_button(ui, icon::PLUS, "Faster", "Faster (])"))
            .clicked()
        {
            self.change_rate(1);
        }
    }

    /// The seed and its lock, from right to left.
    pub(super) fn seed(&mut self, ui: &mut Ui) {
        let (lock, tip) = if self.seed_locked {
            (icon::LOCK_SIMPLE, "The seed is locked: Reset gives the same world again")
        } else {
            (icon::LOCK_SIMPLE_OPEN, "Reset draws a new seed; lock it to get the same world again")
        };
        self.seed_locked ^= widgets::quiet_button(ui, self.seed_locked, lock, "Lock the seed", tip).clicked();
        let seed = RichText::new(format!("seed {}", self.run().seed())).color(theme::colours().muted);
        ui.add(egui::Label::new(seed).truncate())
            .on_hover_text("The same seed and settings always give the same run");
    }
}

/// The places in the bar that a scene may fill with its own controls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BarPlace {
    /// In the transport's row, after the speed.
    Beside,
    /// Between that row and the timeline; the scene makes its own rows here.
    Below,
}

/// "step 1,200".
pub(super) fn step_text(step: engine::run::Step) -> String {
    format!("step {}", grouped(step.0))
}
