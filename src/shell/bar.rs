//! The top bar: the tabs, and Open, Save, Export and help.

use super::chart_design::Designer;
use super::help::Help;
use super::{Place, Shell};
use egui::{Key, RichText, Ui};
use tab::TabLabel;
use tables::write::CsvStyle;
use ui::widgets::{self, icon};
use ui::{keys, regions, theme};

/// The purpose under which the bar asks for a file.
pub const OPEN: &str = "run";

/// In a narrower bar, Open, Save and Export are only icons.
const WIDE: f32 = 1080.0;
/// In a narrower bar, the program's name and the tabs' icons go too.
const MIDDLING: f32 = 900.0;

impl Shell {
    pub(super) fn bar(&mut self, ui: &mut Ui) {
        let is_narrow = ui.content_rect().width() < MIDDLING;
        let is_phone = theme::is_a_phone();
        let margin = if is_phone {
            egui::Margin::same(2)
        } else {
            egui::Margin::symmetric(12, if ui.content_rect().height() < 500.0 { 4 } else { 8 })
        };
        let frame = theme::panel().inner_margin(margin);
        egui::Panel::top("bar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                if is_narrow {
                    ui.spacing_mut().item_spacing.x = 2.0;
                } else {
                    ui.label(
                        RichText::new("Wildgrid").font(theme::bold(17.0)).color(theme::colours().accent),
                    );
                    ui.add_space(10.0);
                }
                for (place, label) in self.labels() {
                    let is_clicked = match is_phone {
                        true => false,
                        false => self.tab_button(
                            ui,
                            place,
                            TabLabel { icon: if is_narrow { "" } else { label.icon }, ..label },
                        ),
                    };
                    if is_clicked || (keys::typed(ui, label.key) && !self.is_marking()) {
                        self.show(place);
                    }
                }
                is_phone.then(|| self.tab_menu(ui));
                regions::start(ui);
                widgets::from_right(ui, |ui| {
                    flat(ui, |ui| self.menus(ui));
                    flat(ui, |ui| self.resume_button(ui));
                });
            });
        });
    }

    fn tab_button(&self, ui: &mut Ui, place: Place, TabLabel { icon, name, tip, key }: TabLabel) -> bool {
        flat(ui, |ui| widgets::toggle(ui, place == self.current, icon, name, &format!("{tip} ({key})")))
            .clicked()
    }

    /// A phone has room for only the tab that is on show.
    fn tab_menu(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 0.0;
        let labels = self.labels();
        let name =
            labels.iter().find(|(place, _)| *place == self.current).map_or("", |(_, label)| label.name);
        let words = RichText::new(format!("{name} {}", icon::CARET_DOWN))
            .font(theme::bold(14.0))
            .color(theme::colours().accent);
        let button = flat(ui, |ui| widgets::named(ui.button(words), "Tabs", "Another world, or the Lab"));
        let chosen = egui::Popup::menu(&button)
            .show(|ui| labels.into_iter().filter(|&(place, label)| self.tab_button(ui, place, label)).last());
        chosen.and_then(|menu| menu.inner).into_iter().for_each(|(place, _)| self.show(place));
    }

    /// From right to left.
    fn menus(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let help = widgets::icon_button(ui, icon::QUESTION, "Help", "About this tab, the keys, and the view");
        egui::Popup::menu(&help)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| self.help_menu(ui));
        if keys::typed(&ctx, '?') {
            self.help = Some(Help::Keys);
        }
        let export = folding_button(ui, icon::EXPORT, "Export", "Export tables, charts, pictures and films");
        egui::Popup::menu(&export).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_max_height(ctx.content_rect().height() - 64.0);
            let area = egui::ScrollArea::vertical();
            widgets::scrolled(ui, "exports", area, |area, ui| area.show(ui, |ui| self.export_menu(ui)));
        });
        let is_a_class = self.current == super::Place::Class;
        let can_save = self.session().is_some()
            || (is_a_class && self.lessons.class.as_ref().is_some_and(|class| class.can_save()));
        let tip = if is_a_class {
            "Save the marks with their hand-ins (Ctrl+S)"
        } else {
            "Save this run with its whole history (Ctrl+S)"
        };
        let save = widgets::when(ui, can_save, |ui| folding_button(ui, icon::FLOPPY_DISK, "Save", tip));
        if save.clicked() || keys::command(&ctx, Key::S) {
            let marks = self.lessons.class.as_mut().filter(|_| is_a_class).and_then(|class| class.save());
            let export = marks.or_else(|| self.session().map(|session| session.save()));
            export.into_iter().for_each(|export| self.services.export(export));
        }
        let open = folding_button(
            ui,
            icon::FOLDER_OPEN,
            "Open",
            "Open a save, a scenario, a table of counts, or a list of names or teams (Ctrl+O), or drop one here",
        );
        if open.clicked() || keys::command(&ctx, Key::O) {
            self.services.ask_to_open(
                OPEN,
                "Open a save, a scenario or a table",
                &["wildgrid", "toml", "csv", "tsv", "txt", "json", "xlsx", "xls", "ods", "zip", "wildmarks"],
            );
        }
        if folding_button(ui, icon::COMPASS, "Explore", "Every ready-made world, and the lessons").clicked() {
            self.open_gallery();
        }
    }

    fn help_menu(&mut self, ui: &mut Ui) {
        ui.set_width(170.0);
        ui.spacing_mut().button_padding.x = 7.0;
        for (page, icon, name, tip) in [
            (Help::About, icon::BOOK_OPEN, "About", "What this tab is, its rules, and things to try"),
            (Help::Keys, icon::KEYBOARD, "Keys", "What each key does (?)"),
        ] {
            if widgets::button(ui, icon, name, tip).clicked() {
                self.help = Some(page);
                ui.close();
            }
        }
        ui.separator();
        self.preferences.ui(ui, &mut self.services);
    }

    fn export_menu(&mut self, ui: &mut Ui) {
        let is_hidden = self.session().is_some_and(|session| ui::focus::hides_counts(ui, session.notes()));
        let mut exports = self.tab().map(|tab| tab.exports()).unwrap_or_default();
        exports.retain(|export| !(is_hidden && export.has_counts));
        ui.set_min_width(170.0);
        self.share_menu(ui);
        if exports.is_empty() {
            widgets::note(ui, "There is nothing to export yet.");
        }
        let has_tables = exports.iter().any(|export| export.file_name.ends_with(".csv"));
        for export in exports {
            if widgets::button(ui, "", export.label, export.tip).clicked() {
                self.services.export(export);
                ui.close();
            }
        }
        let run = self.session().map(|session| session.run());
        if let Some(run) =
            run.filter(|run| !is_hidden && run.series().columns().populations().next().is_some())
        {
            let tip = "Choose the chart's title, size, lines and scale";
            if widgets::button(ui, "", "Design a chart…", tip).clicked() {
                self.chart_design = Some(Designer::new(run.into()));
                ui.close();
            }
        }
        if has_tables {
            let mut semicolons = self.services.csv_style == CsvStyle::Semicolon;
            let tip = "Write 0,625 and semicolons, as a spreadsheet set to German or French expects";
            ui.separator();
            widgets::switch(ui, &mut semicolons, "Decimal commas", tip);
            self.services.csv_style = if semicolons { CsvStyle::Semicolon } else { CsvStyle::Comma };
        }
    }
}

/// A button that shows its name where the bar has room.
fn folding_button(ui: &mut Ui, icon: &str, name: &str, tip: &str) -> egui::Response {
    widgets::folding_button(ui, ui.content_rect().width() >= WIDE, icon, name, tip)
}

/// Buttons with no ground until they are pointed at.
fn flat<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let ground =
        std::mem::replace(&mut ui.visuals_mut().widgets.inactive.weak_bg_fill, egui::Color32::TRANSPARENT);
    let result = add(ui);
    ui.visuals_mut().widgets.inactive.weak_bg_fill = ground;
    result
}
