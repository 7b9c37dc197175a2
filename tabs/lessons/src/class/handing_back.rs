//! The dialog from which marks go to the gradebook, and feedback to the class.

use super::LIST;
use super::desk::Desk;
use crate::parts::offer;
use egui::Ui;
use engine::words::counted;
use lesson::roll::GradeColumn;
use ui::services::{Export, Services};
use ui::theme;
use ui::widgets::{self, icon};

/// What the dialog says, as the marks stand.
pub struct HandingBack {
    /// The gradebook's, once it is chosen, with how many get a mark in it.
    column: Option<(GradeColumn, usize)>,
    remarks: Vec<String>,
    indiscretions: Vec<String>,
}

impl HandingBack {
    pub fn of(desk: &Desk) -> Self {
        let book = &desk.book;
        let gradebook = book.list.as_ref().and_then(|list| list.gradebook.as_ref());
        // A column that has marks in it is never taken unasked.
        let column = gradebook.and_then(|gradebook| {
            let chosen = book.marks().into.as_ref().and_then(|choice| gradebook.column(choice).ok());
            let mut blank = gradebook.columns.iter().filter(|column| column.is_blank);
            let column = chosen.or(blank.next().filter(|_| blank.next().is_none()))?;
            Some((column.clone(), book.fill(gradebook, column)))
        });
        let (column, remarks) =
            column.map(|(column, account)| ((column, account.filled), account.remarks)).unzip();
        Self { column, remarks: remarks.unwrap_or_default(), indiscretions: book.indiscretions() }
    }

    /// It tells whether the user closed it.
    pub fn dialog(&self, ctx: &egui::Context, desk: &mut Desk, services: &mut Services) -> bool {
        let contents = |ui: &mut Ui| {
            widgets::section(ui, "To the gradebook");
            self.gradebook(ui, desk, services);
            let mut export = |ui: &mut Ui, mark, export: Export| {
                if offer(ui, mark, export.label, export.tip) {
                    services.export(export);
                }
            };
            widgets::section(ui, "To the students");
            export(ui, icon::STACK, desk.feedback_zip());
            export(ui, icon::FILE_TEXT, desk.feedback_to_print());
            let unmarked = Some(desk.book.unmarked() as u64).filter(|&some| some > 0);
            let unmarked =
                unmarked.map(|some| format!("You have {} still to mark.", counted(some, "answer")));
            cautions(ui, "cautions", unmarked.iter().chain(&self.indiscretions));
            widgets::section(ui, "For you");
            export(ui, icon::TABLE, desk.workbook());
        };
        widgets::dialog(ctx, "Hand back", 560.0, contents).1
    }

    fn gradebook(&self, ui: &mut Ui, desk: &mut Desk, services: &mut Services) {
        let list = desk.book.list.clone();
        let Some(gradebook) =
            list.as_ref().and_then(|list| list.gradebook.as_ref()).filter(|own| !own.columns.is_empty())
        else {
            if offer(
                ui,
                icon::USERS_THREE,
                "Add gradebook",
                "From Canvas, Moodle or Classroom, with a column for this.",
            ) {
                services.ask_to_open(LIST, "Choose the gradebook's export", tables::ENDINGS);
            }
            return;
        };
        let now = self.column.as_ref().map(|(column, _)| column);
        let all = gradebook.columns.iter().map(|column| (column.heading.clone(), Some(column)));
        let chosen = ui.horizontal(|ui| widgets::menu(ui, "Column", now, all)).inner.flatten();
        let exports = now.filter(|_| {
            let filled = self.column.as_ref().map_or(0, |(_, filled)| *filled);
            let about = format!(
                "It gets the marks of {filled} of {}.",
                counted(desk.book.people().len() as u64, "student")
            );
            offer(ui, icon::EXAM, "Export gradebook", &about)
        });
        if let Some(column) = chosen.or(exports) {
            desk.change(|book| book.amend(|marks| marks.into = Some(gradebook.choice_of(column))));
        }
        exports.into_iter().for_each(|column| services.export(desk.gradebook(column.clone())));
        cautions(ui, "remarks", self.remarks.iter());
    }
}

fn cautions<'a>(ui: &mut Ui, name: &str, sentences: impl Iterator<Item = &'a String>) {
    let text = sentences.map(String::as_str).collect::<Vec<_>>().join("\n");
    if !text.is_empty() {
        let room = egui::ScrollArea::vertical()
            .max_height(108.0)
            .min_scrolled_height(108.0)
            .auto_shrink([false, true]);
        widgets::scrolled(ui, name, room, |area, ui| {
            area.show(ui, |ui| widgets::small_print(ui, text, theme::colours().mark))
        });
    }
}
