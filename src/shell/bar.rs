//! The top bar: the tabs, and Open, Save, Export and help.

use super::Shell;
use super::help::Help;
use crate::scene::TabLabel;
use egui::{Key, RichText, Ui};
use ui::widgets::{self, icon};
use ui::{keys, theme};

/// The purpose under which the bar asks for a file.
pub const OPEN: &str = "run";

impl Shell {
    pub(super) fn bar(&mut self, ui: &mut Ui) {
        egui::Panel::top("bar").frame(theme::panel()).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Wildgrid").font(theme::bold(17.0)).color(theme::colours().accent));
                ui.add_space(10.0);
                for (slot, TabLabel { icon, name, tip, key }) in self.labels().enumerate() {
                    let tip = &format!("{tip} ({key})");
                    let clicked =
                        flat(ui, |ui| widgets::toggle(ui, slot == self.current, icon, name, tip)).clicked();
                    if clicked || keys::typed(ui, key) {
                        self.show(slot);
                    }
                }
                widgets::from_right(ui, |ui| {
                    flat(ui, |ui| self.menus(ui));
                    flat(ui, |ui| self.offer(ui));
                });
            });
        });
    }

    /// From right to left.
    fn menus(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if widgets::icon_button(ui, icon::QUESTION, "Keys", "The keys (?)").clicked()
            || keys::typed(&ctx, '?')
        {
            self.help = Some(Help::Keys);
        }
        if widgets::button(ui, icon::BOOK_OPEN, "About", "What this scene is, its rules, and things to try")
            .clicked()
        {
            self.help = Some(Help::About);
        }
        let export = ui.menu_button(widgets::caption(icon::EXPORT, "Export"), |ui| self.export_menu(ui));
        widgets::named(export.response, "Export", "Tables, charts, pictures and films");
        let can_save = self.tab().is_some_and(|tab| tab.session().is_some());
        let save = widgets::when(ui, can_save, |ui| {
            widgets::button(ui, icon::FLOPPY_DISK, "Save", "Save this run with its whole history (Ctrl+S)")
        });
        if (save.clicked() || keys::command(&ctx, Key::S))
            && let Some(session) = self.tab().and_then(|tab| tab.session())
        {
            let export = session.save();
            self.services.export(export);
        }
        let open = widgets::button(
            ui,
            icon::FOLDER_OPEN,
            "Open",
            "Open a save or a scenario (Ctrl+O), or drop one on the window",
        );
        if open.clicked() || keys::command(&ctx, Key::O) {
            self.services.ask_to_open(OPEN, "Open a save or a scenario");
        }
    }

    fn export_menu(&mut self, ui: &mut Ui) {
        let exports = self.tab().map(|tab| tab.exports()).unwrap_or_default();
        ui.set_min_width(170.0);
        if exports.is_empty() {
            widgets::note(ui, "There is nothing to export yet.");
        }
        for export in exports {
            if widgets::button(ui, "", export.label, export.tip).clicked() {
                self.services.export(export);
                ui.close();
            }
        }
    }
}

/// Buttons with no ground until they are pointed at.
fn flat<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let ground =
        std::mem::replace(&mut ui.visuals_mut().widgets.inactive.weak_bg_fill, egui::Color32::TRANSPARENT);
    let result = add(ui);
    ui.visuals_mut().widgets.inactive.weak_bg_fill = ground;
    result
}
