//! The bar below the Class tab, by which files come in and go out.

use super::desk::Desk;
use super::{ClassTab, FILES, LIST};
use egui::Ui;
use ui::services::{Export, Services};
use ui::theme;
use ui::widgets::{self, icon};

impl ClassTab {
    /// An upright window keeps the first step and the last in sight, and the others in a menu.
    pub(super) fn bar(&mut self, ui: &mut Ui, services: &mut Services) {
        let tip = "Choose saves, a zip or saved marks, or drop them on the window";
        if widgets::button(ui, icon::FILE, "Add hand-ins", tip).clicked() {
            let endings = &["wildgrid", "zip", lesson::markbook::ENDING];
            services.ask_to_open_many(FILES, "Choose the hand-ins", endings);
        }
        if theme::is_upright() {
            let (is_needed, tip) =
                (self.lacks_answers(), "Your lesson, the class list, and what can be saved");
            let more = widgets::icon_toggle(ui, is_needed, icon::DOTS_THREE, "More files", tip);
            egui::Popup::menu(&more).show(|ui| {
                self.ways_in(ui, true, services);
                self.ways_out(ui, [true; 2], services);
            });
        } else {
            self.ways_in(ui, !widgets::is_cramped(ui), services);
        }
        if self.hand_ins.is_empty() || self.desk.is_none() {
            return;
        }
        widgets::from_right(ui, |ui| {
            let tip = "Fill the gradebook, and make the feedback and a workbook";
            if widgets::primary_button(ui, icon::TRAY_ARROW_UP, "Hand back", tip).clicked() {
                self.is_handing_back = true;
            }
            if !theme::is_upright() {
                self.ways_out(ui, [!widgets::is_cramped(ui), ui.content_rect().width() >= 1200.0], services);
            }
        });
    }

    fn ways_in(&mut self, ui: &mut Ui, is_worded: bool, services: &mut Services) {
        let button =
            |ui: &mut Ui, mark, name, tip| widgets::folding_button(ui, is_worded, mark, name, tip).clicked();
        if button(ui, icon::FOLDER, "Add a folder", "Choose a folder, to mark all the hand-ins in it") {
            services.ask_for_folder(FILES, "Choose the folder of hand-ins");
        }
        let add = if self.lacks_answers() { widgets::primary_button } else { widgets::button };
        if add(ui, icon::KEY, "My lesson", "Choose your own copy of the lesson, with its answers").clicked() {
            services.ask_to_open(FILES, "Choose your lesson, with its answers", &["toml"]);
        }
        let tip = "Choose a list of names or your gradebook's export, to see who is missing";
        if button(ui, icon::USERS_THREE, "Class list", tip) {
            services.ask_to_open(LIST, "Choose the class list or the gradebook", tables::ENDINGS);
        }
        let tip = "Make room for another class. This one is kept under Resume.";
        if !self.hand_ins.is_empty() && button(ui, icon::BROOM, "Clear", tip) {
            *self = Self::new(self.scenes, self.built_in.clone());
        }
    }

    /// The flags say whether there is room for words: on Save marks, and on the exports.
    fn ways_out(&mut self, ui: &mut Ui, [for_marks, for_exports]: [bool; 2], services: &mut Services) {
        let Some(desk) = self.desk.as_mut().filter(|_| !self.hand_ins.is_empty()) else { return };
        let mut offer = |is_worded, mark, name, tip, export: fn(&Desk) -> Export| {
            if widgets::folding_button(ui, is_worded, mark, name, tip).clicked() {
                desk.finish_typing();
                services.export(export(desk));
            }
        };
        let tip = "Save the hand-ins, the lesson and your marks as one file";
        offer(for_marks, icon::FLOPPY_DISK, "Save marks", tip, Desk::marks);
        offer(for_exports, icon::TABLE, "Export table", "Export the table: a row for each file", Desk::table);
        let tip = "Export the chart: every run and their mean";
        offer(for_exports, icon::CHART_LINE, "Export chart", tip, Desk::chart);
    }
}
