//! The buttons in the graph's corner, and its menu.

use super::Graph;
use crate::session::Session;
use crate::widgets::{self, icon};
use chart::Scaling;
use egui::Ui;
use engine::formula::{NamedFormula, Vocabulary};
use engine::{Refusal, World};

const SCALES: [(Scaling, &str, &str); 4] = [
    (Scaling::Fitted, "Fitted", "One scale, as high as the highest line"),
    (Scaling::Cells, "All the cells", "The top of the scale is the number of cells"),
    (Scaling::Separate, "Stacked", "Small graphs, one above another, each with a scale of its own"),
    (
        Scaling::Logarithmic,
        "Logarithmic",
        "Equal heights are equal factors, so few and many can both be read",
    ),
];

/// The room that the buttons take. A narrow graph has only the menu's.
pub fn width(is_narrow: bool) -> f32 {
    let side = widgets::quiet_side();
    if is_narrow { side } else { 3.0 * side + 6.0 }
}

impl Graph {
    pub(super) fn tools<W: World>(&mut self, ui: &mut Ui, is_narrow: bool, session: &mut Session<W>) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let tip = "The scale, the steps on show, formulas, and where the graph goes";
        let menu = widgets::quiet_button(ui, false, icon::SLIDERS_HORIZONTAL, "Graph options", tip);
        self.has_menu = widgets::pop_up(&menu, |ui| {
            self.menu(ui);
            self.formulas(ui, session);
        })
        .is_some();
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

    /// The run's formulas, and a field for another.
    fn formulas<W: World>(&mut self, ui: &mut Ui, session: &mut Session<W>) {
        widgets::section(ui, "Formulas");
        let (columns, mut notes) =
            (session.run().branch().series.columns().clone(), session.run().notes().clone());
        notes.formulas.retain(|own| {
            let row = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let is_unwanted = widgets::quiet_button(
                    ui,
                    false,
                    icon::X,
                    &format!("Remove the formula {}", own.name),
                    "Take its line away",
                )
                .clicked();
                ui.add(egui::Label::new(own.to_string()).truncate());
                !is_unwanted
            });
            row.inner
        });
        let names: Vec<&str> = columns.populations().map(|(_, own)| &*own.name).collect();
        let example = format!(
            "ratio = {} / {}",
            names.last().unwrap_or(&"1"),
            names.iter().nth_back(1).unwrap_or(&"2")
        );
        let tip = "Any column of the CSV, with + - * / ^, sqrt, ln, abs, min and max; or simpson(animals) or shannon(plants)";
        let typed = self
            .new_formula
            .show(ui, "New formula", tip, String::new(), 280.0)
            .filter(|typed| !typed.trim().is_empty());
        let add = |typed: String| {
            let new: NamedFormula = typed.parse()?;
            let others = notes.formulas.iter().filter(|own| own.name != new.name).count();
            NamedFormula::compile_all(std::slice::from_ref(&new), &Vocabulary::of(&columns), &["step"])?;
            (others < engine::formula::MOST_FORMULAS)
                .then(|| notes.add_formulas(&[new]))
                .ok_or_else(|| Refusal::new("There is no room for another formula."))
        };
        typed.map(add).and_then(|outcome| self.new_formula.settle(outcome));
        ui.set_max_width(300.0);
        self.new_formula.show_refusal(ui);
        widgets::note(ui, format!("Such as {example}"));
        if notes != *session.run().notes() {
            let outcome = session.driver.amend(|run| {
                run.notes_mut().formulas = notes.formulas;
                Ok(())
            });
            self.new_formula.settle(outcome);
            ui.request_repaint();
        }
    }

    fn menu(&mut self, ui: &mut Ui) {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) =
            (egui::vec2(18.0, 2.0), crate::theme::control_height() - 4.0);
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
