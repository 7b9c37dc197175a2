//! The top bar: the tabs, and Open, Save, Export and help.

use super::Shell;
use super::help::Help;
use crate::app::widgets::{self, icon};
use crate::app::{exports, keys, theme};
use crate::files::launch::Launch;
use crate::run::AnyRun;
use crate::sim::core::words::grouped;
use egui::{Key, RichText, Ui};

/// The purpose under which the bar asks for a file.
pub const OPEN: &str = "run";

/// Each tab's icon, name and tooltip.
pub const TABS: [(&str, &str, &str); 4] = [
    (icon::CAT, "Meadow", "Named cats and snakes that you can click, move and query (1)"),
    (icon::FISH, "Ocean", "Fish and sharks on a torus: Wa-Tor (2)"),
    (icon::SOCCER_BALL, "Cup", "A four-a-side football cup (3)"),
    (icon::FLASK, "Lab", "Many runs at once, from a form (4)"),
];

impl Shell {
    pub(super) fn bar(&mut self, ctx: &egui::Context) {
        egui::TopBottomPanel::top("bar").frame(theme::panel()).show(ctx, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Wildgrid").font(theme::bold(17.0)).color(theme::ACCENT));
                ui.add_space(10.0);
                for (slot, (icon, name, tip)) in TABS.into_iter().enumerate() {
                    let clicked =
                        flat(ui, |ui| widgets::toggle(ui, slot == self.current, icon, name, tip)).clicked();
                    if clicked || keys::typed(ctx, char::from(b'1' + slot as u8)) {
                        self.show(slot);
                    }
                }
                widgets::from_right(ui, |ui| {
                    flat(ui, |ui| self.menus(ui));
                    self.offer(ui);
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
            let export = crate::with_run!(session.snapshot(), run => exports::save(&run));
            self.desk.export(export);
        }
        let open = widgets::button(
            ui,
            icon::FOLDER_OPEN,
            "Open",
            "Open a save or a scenario (Ctrl+O), or drop one on the window",
        );
        if open.clicked() || keys::command(&ctx, Key::O) {
            self.desk.ask_to_open(OPEN, "Open a save or a scenario");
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
                self.desk.export(export);
                ui.close_menu();
            }
        }
    }

    /// The offer to go on with what was open last time or gave way since, from right to left.
    fn offer(&mut self, ui: &mut Ui) {
        let offered = self.recovery.offered().to_vec();
        if offered.is_empty() && self.displaced.is_none() {
            return;
        }
        widgets::divider(ui);
        if widgets::quiet_button(ui, false, icon::X, "No thanks", "Hide this offer").clicked() {
            self.recovery.withdraw(|_| true);
            self.displaced = None;
        }
        let menu = ui.menu_button(
            RichText::new(widgets::caption(icon::CLOCK_COUNTER_CLOCKWISE, "Resume")).color(theme::MARK),
            |ui| {
                ui.set_min_width(210.0);
                let is_chosen = |run: &mut AnyRun| {
                    let name = format!(
                        "Your {}, at step {}",
                        run.scene(),
                        grouped(crate::with_run!(&*run, run => run.step().0))
                    );
                    widgets::button(ui, "", &name, "Bring back the run that another took the place of")
                        .clicked()
                };
                if let Some(run) = self.displaced.take_if(is_chosen) {
                    self.launch(Launch { run, running: false, seed_locked: false });
                    ui.close_menu();
                }
                for kept in offered {
                    if widgets::button(ui, "", &kept.describe(), "Open this recovery save, paused").clicked()
                    {
                        self.open_file(&kept.path);
                        self.recovery.withdraw(|other| other.path == kept.path);
                        ui.close_menu();
                    }
                }
            },
        );
        widgets::named(menu.response, "Resume", "Go on with a world from an earlier time");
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
