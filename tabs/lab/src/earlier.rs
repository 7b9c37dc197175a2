//! The sweeps that the chart showed before: to go back to, or to lay under the present one.

use super::LabTab;
use super::experiment::Experiment;
use egui::Ui;
use engine::words::listed;
use lab::Results;
use std::sync::Arc;
use ui::services::Services;
use ui::widgets::{self, icon};

/// Older ones are still under Resume.
const MOST_EARLIER: usize = 8;
/// The purpose under which the menu asks for a file.
pub const TABLE: &str = "lab table";
const MENU_WIDTH: f32 = 380.0;

/// What the user chose in the menu, about the earlier sweep at this place.
enum Wish {
    Show(usize),
    LayUnder(usize),
    OpenTable,
}

impl LabTab {
    /// Gives the chart to another experiment. The one that had it is kept, if it has any runs.
    pub(super) fn present(&mut self, experiment: Option<Experiment>, services: &mut Services) {
        if let Some(mut old) = std::mem::replace(&mut self.experiment, experiment) {
            old.put_away(&mut services.keeper);
            self.earlier.splice(..0, (old.results.done() > 0).then_some(old));
            self.earlier.truncate(MOST_EARLIER);
        }
        let present = self.experiment.as_ref().map(|shown| &shown.results);
        let fits = |under: &Arc<Results>| {
            present.is_some_and(|present| {
                !Arc::ptr_eq(under, present) && under.plan().can_lie_under(present.plan())
            })
        };
        (self.view.under, self.view.only) = (self.view.under.take().filter(fits), None);
    }

    /// Shows an experiment, with its form.
    pub(super) fn bring_back(&mut self, experiment: Experiment, services: &mut Services) {
        if let Some(page) = self.page_of(experiment.scene()) {
            self.current = page;
            self.forms[page].take(experiment.results.plan().request());
        }
        self.is_form_away = true;
        self.present(Some(experiment), services);
    }

    pub(super) fn earlier_menu(&mut self, ui: &mut Ui, services: &mut Services) {
        let tip = "Lay an earlier sweep under this one, go back to it, or open a table of runs";
        let (is_lit, stack) = (self.view.under.is_some(), icon::STACK_SIMPLE);
        let button = match ui.available_width() < 500.0 {
            true => widgets::icon_toggle(ui, is_lit, stack, "Earlier", tip),
            false => widgets::toggle(ui, is_lit, stack, "Earlier", tip),
        };
        let menu = egui::Popup::menu(&button).align(egui::RectAlign::BOTTOM_END).width(MENU_WIDTH);
        let Some(wish) = menu.show(|ui| self.earlier_list(ui)).and_then(|shown| shown.inner) else { return };
        egui::Popup::close_all(ui);
        match wish {
            Wish::Show(place) => {
                let earlier = self.earlier.remove(place);
                self.bring_back(earlier, services);
            }
            Wish::LayUnder(place) => {
                self.view.under = (!self.is_under(place)).then(|| Arc::clone(&self.earlier[place].results));
            }
            Wish::OpenTable => services.ask_to_open_many(TABLE, "Open a sweep's tables", &["csv", "sweep"]),
        }
        ui.request_repaint();
    }

    fn is_under(&self, place: usize) -> bool {
        self.view.under.as_ref().is_some_and(|under| Arc::ptr_eq(under, &self.earlier[place].results))
    }

    fn earlier_list(&self, ui: &mut Ui) -> Option<Wish> {
        ui.set_width(MENU_WIDTH.min(ui.content_rect().width() - 40.0));
        let mut wish = None;
        if self.earlier.is_empty() {
            widgets::note(
                ui,
                "Run a sweep, change something and run again. The first can then be laid under the second.",
            );
        }
        let present = self.experiment.as_ref().map(|shown| shown.results.plan());
        for (place, earlier) in self.earlier.iter().enumerate() {
            let (plan, number) = (earlier.results.plan(), place + 1);
            let alike = present.filter(|present| plan.can_lie_under(present));
            let differences =
                alike.map(|present| plan.differences_from(present)).filter(|all| !all.is_empty());
            let words = differences
                .map_or_else(|| outline(&earlier.results), |all| format!("With {}", listed(&all, "and")));
            let row = |ui: &mut Ui| {
                let tip = match alike {
                    Some(_) => "Draw it faintly on the same chart",
                    None => "Only a sweep that varies the same settings of the same world fits on this chart",
                };
                let under = ui.add_enabled(
                    alike.is_some(),
                    egui::Button::selectable(self.is_under(place), "Lay under").frame_when_inactive(true),
                );
                if widgets::named(under, &format!("Lay sweep {number} under"), tip).clicked() {
                    wish = Some(Wish::LayUnder(place));
                }
                let show = ui.add(egui::Button::new("Show").frame_when_inactive(true));
                if widgets::named(show, &format!("Show sweep {number}"), "Go back to it, with its form")
                    .clicked()
                {
                    wish = Some(Wish::Show(place));
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(&words).truncate()).on_hover_text(earlier.results.describe());
                });
            };
            ui.horizontal(|ui| widgets::from_right(ui, row));
        }
        ui.separator();
        let tip = "A table of runs from wildgrid sweep or from Export, with its .sweep file beside it";
        widgets::button(ui, icon::FOLDER_OPEN, "Open a table…", tip)
            .clicked()
            .then_some(Wish::OpenTable)
            .or(wish)
    }
}

/// "The ocean, varying “Sharks starve at”".
pub fn outline(results: &Results) -> String {
    outline_of(&results.plan().request().settings, &results.plan().varied_keys())
}

pub(super) fn outline_of(settings: &engine::AnySettings, varied_keys: &[&str]) -> String {
    let name =
        |key: &&str| settings.setting(key).map_or((*key).to_owned(), |own| format!("“{}”", own.full_label()));
    let (scene, names) = (settings.scene(), varied_keys.iter().map(name).collect::<Vec<_>>());
    if names.is_empty() {
        format!("The {scene}, repeated")
    } else {
        format!("The {scene}, varying {}", listed(&names, "and"))
    }
}
