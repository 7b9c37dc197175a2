//! One student's answers, their run and what they changed.

use super::panels::{self, Entry};
use super::{Act, Desk, queries};
use crate::parts;
use egui::{RichText, Ui, vec2};
use engine::words::grouped;
use lesson::markbook::Standing;
use lesson::marking::{HandInFile, Pooled};
use ui::widgets::{self, icon};
use ui::{figures, theme};

impl Desk {
    /// It gives their file if its run is to be opened.
    pub fn by_student(&mut self, ui: &mut Ui) -> Option<HandInFile> {
        self.obey_keys(ui);
        let (row, count) = (self.cursor.row, self.book.grades.len());
        let source = self.book.class.rows.get(row)?.hand_in.source.clone();
        let chosen = panels::list(ui, "students", count, self.place_in_order(row), |place| {
            self.student_entry(self.order[place])
        });
        let mut acts = Vec::from_iter(chosen.map(|place| Act::Open(self.order[place])));
        self.comments_panel(ui, &mut acts);
        let opens = parts::stage(ui, |ui| {
            let opens = ui.horizontal(|ui| self.student_bar(ui, row, &mut acts)).inner;
            for doubt in self.book.doubts_of_file(row) {
                let doubt = widgets::caption(icon::WARNING, &doubt);
                widgets::small_print(ui, doubt, theme::colours().mark);
            }
            ui.horizontal_wrapped(|ui| self.rulings(ui, row));
            let guide = self.in_hand().map(|card| self.book.questions()[card.question].guide.clone());
            if let Some(guide) = guide.filter(|guide| !guide.is_empty()) {
                let guide = RichText::new(format!("Guide: {}", parts::unstarred(&guide)))
                    .color(theme::colours().success);
                parts::footer(ui, |ui| ui.add(egui::Label::new(guide).wrap()));
            } else {
                ui.skip_ahead_auto_ids(1);
            }
            let is_tall = ui.available_height() > 420.0 && !theme::is_a_phone();
            if is_tall {
                self.run_and_changes(ui, row);
            }
            self.way_on(ui, &mut acts);
            self.cards_ui(ui, &mut acts, |desk, ui| {
                if !is_tall {
                    desk.run_and_changes(ui, row);
                }
            });
            opens
        });
        self.obey_all(ui, acts);
        opens.then_some(source)
    }

    fn student_entry(&self, row: usize) -> Entry {
        let (colours, grade) = (theme::colours(), &self.book.grades[row]);
        let state = match (grade.standing, grade.unmarked()) {
            (Standing::SetAside, _) => ("set aside".to_owned(), colours.muted),
            (Standing::Doubtful, _) => (icon::WARNING.to_owned(), colours.mark),
            (Standing::Counts, 0) => (grade.points().unwrap_or_default().to_string(), colours.text),
            (Standing::Counts, some) => (format!("{some} to mark"), colours.accent),
        };
        let tip = tables::without_folder(&self.book.class.rows[row].hand_in.source.name).to_owned();
        Entry { name: self.book.name_of(row).to_owned(), tip, state }
    }

    fn student_bar(&self, ui: &mut Ui, row: usize, acts: &mut Vec<Act>) -> bool {
        panels::turners(ui, "student", acts);
        widgets::from_right(ui, |ui| {
            let opens = widgets::folding_button(
                ui,
                !theme::is_upright(),
                icon::PLAY,
                "Open their run",
                "See it in its own tab",
            )
            .clicked();
            if let Some(points) = self.book.grades[row].points() {
                ui.label(RichText::new(format!("{points} / {}", self.book.out_of())).font(theme::bold(15.0)));
            }
            let name =
                egui::Label::new(RichText::new(self.book.name_of(row)).font(theme::bold(17.0))).truncate();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(name));
            opens
        })
    }

    /// Whose the file is, and whether it counts.
    fn rulings(&mut self, ui: &mut Ui, row: usize) {
        let (standing, own) = (self.book.grades[row].standing, &self.book.class.rows[row]);
        let could_count = standing == Standing::Doubtful && own.could_be_marked();
        if !own.student.is_empty() && own.student != self.book.name_of(row) {
            widgets::muted(ui, format!("Typed as {}", engine::words::quoted(&own.student)));
        }
        let tip = "Give it points though it fails a check";
        if could_count && widgets::button(ui, icon::CHECK, "Mark it anyway", tip).clicked() {
            self.rule(row, |ruling| ruling.counts = Some(true));
        }
        let (is_aside, tip) =
            (standing == Standing::SetAside, "Keep this file out of the gradebook and the feedback");
        if widgets::toggle(ui, is_aside, icon::MINUS_CIRCLE, "Set aside", tip).clicked() {
            self.rule(row, |ruling| ruling.counts = (!is_aside).then_some(false));
        }
        if self.book.list.is_some() && !is_aside {
            queries::somebody_else(self, ui, row);
        }
    }

    fn run_and_changes(&mut self, ui: &mut Ui, row: usize) {
        self.own_run.take_if(|(shown, _)| *shown != row);
        let (_, pooled) = self.own_run.get_or_insert_with(|| (row, Pooled::of_one(&self.book.class, row)));
        if pooled.has_lines() {
            let ink = figures::ink(theme::colours().backdrop, 11.0);
            figures::show(ui, vec2(ui.available_width(), 150.0), |figure, area| {
                pooled.draw(figure, area, &ink, None)
            });
        }
        let Some(work) = &self.book.class.rows[row].hand_in.work else { return };
        let changes: Vec<_> =
            work.changes.iter().map(|(step, what)| format!("step {}: {what}", grouped(step.0))).collect();
        let words = if changes.is_empty() {
            "They changed nothing.".to_owned()
        } else {
            format!("They changed: {}", changes.join("; "))
        };
        let room = egui::ScrollArea::vertical().max_height(52.0).min_scrolled_height(16.0);
        widgets::scrolled(ui, "changes", room, |area, ui| area.show(ui, |ui| widgets::note(ui, words)));
    }
}
