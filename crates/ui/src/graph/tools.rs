//! The buttons in the graph's corner, and its menu.

use super::Graph;
use crate::widgets::{self, icon};
use chart::Scaling;
use egui::Ui;

const SCALES: [(Scaling, &str, &str); 4] = [
    (Scaling::Fitted, "Fitted", "One scale, as high as the highest line"),
    (Scaling::Cells, "All the cells", "The top of the scale is the number of cells"),
    (Scaling::Separate, "One for each line", "Each line is drawn as a share of its own peak"),
    (
        Scaling::Logarithmic,
        "Logarithmic",
        "Equal heights are equal factors, so few and many can both be read",
    ),
];

/// The room that the buttons take. A narrow graph has only the menu's.
pub fn width(is_narrow: bool) -> f32 {
    if is_narrow { 20.0 } else { 66.0 }
}

impl Graph {
    pub(super) fn tools(&mut self, ui: &mut Ui, is_narrow: bool) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let tip = "The scale, the steps on show, and where the graph goes";
        let menu = widgets::quiet_button(ui, false, icon::SLIDERS_HORIZONTAL, "Graph options", tip);
        self.has_menu = widgets::pop_up(&menu, |ui| self.menu(ui)).is_some();
        if is_narrow {
            return;
        }
        let (mark, tip) = if self.large {
            (icon::ARROWS_IN_SIMPLE, "Make the graph small again")
        } else {
            (icon::ARROWS_OUT_SIMPLE, "Make the graph large")
        };
        if widgets::quiet_button(ui, false, mark, "Large graph", tip).clicked() {
            (self.large, self.folded) = (!self.large, false);
        }
        let (mark, tip) =
            if self.folded { (icon::PLUS, "Unfold the graph") } else { (icon::MINUS, "Fold the graph away") };
        if widgets::quiet_button(ui, false, mark, "Fold the graph", tip).clicked() {
            (self.large, self.folded) = (false, !self.folded);
        }
    }

    fn menu(&mut self, ui: &mut Ui) {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (egui::vec2(18.0, 2.0), 22.0);
        let before = self.look().0;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                widgets::section(ui, "Scale");
                for (scaling, name, tip) in SCALES {
                    widgets::named(ui.radio_value(&mut self.scaling, scaling, name), name, tip);
                }
            });
            ui.vertical(|ui| {
                widgets::section(ui, "Graph");
                for (on, name, tip) in [
                    (&mut self.whole_run, "Whole run", "Show every step, and not just the latest"),
                    (&mut self.docked, "Docked", "Put the graph above the world, and not over it"),
                    (&mut self.large, "Large", "Give the graph most of the room"),
                    (&mut self.folded, "Folded", "Show only the counts"),
                ] {
                    widgets::switch(ui, on, name, tip);
                }
            });
        });
        let [docked, folded, large, _] = before;
        if [docked, folded, large] != [self.docked, self.folded, self.large] {
            self.folded &= !folded;
            self.large &= !self.folded;
            // The menu would be left behind.
            ui.close();
        }
    }
}
