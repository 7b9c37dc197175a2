//! Asking whose a file is, and which of somebody's files counts.

use super::Desk;
use crate::parts;
use egui::{RichText, Ui};
use lesson::markbook::Query;
use tables::without_folder;
use ui::theme;
use ui::widgets::{self, icon};

/// The first of the `queries`, with its answers as buttons.
pub fn ask(desk: &mut Desk, ui: &mut Ui, queries: &[Query]) {
    let Some(query) = queries.first() else { return ui.skip_ahead_auto_ids(1) };
    parts::card(ui, |ui| {
        let more = if queries.len() > 1 { format!(" (1 of {})", queries.len()) } else { String::new() };
        let sentence = widgets::caption(icon::QUESTION, &(desk.book.ask(query, without_folder) + &more));
        ui.add(egui::Label::new(RichText::new(sentence).color(theme::colours().accent)).wrap());
        ui.horizontal_wrapped(|ui| match query {
            Query::Whose { row, candidates, .. } => whose(desk, ui, *row, candidates),
            Query::Which { rows, .. } => which(desk, ui, rows),
        });
    });
}

fn whose(desk: &mut Desk, ui: &mut Ui, row: usize, candidates: &[usize]) {
    for &place in candidates {
        let person = desk.book.people()[place].clone();
        if widgets::button(ui, icon::STUDENT, &format!("It is {}", person.label), "Its marks go to them")
            .clicked()
        {
            desk.rule(row, |ruling| ruling.person = Some(person.id));
        }
    }
    somebody_else(desk, ui, row);
    if widgets::button(ui, icon::MINUS_CIRCLE, "Set it aside", "It is from nobody in this class").clicked() {
        desk.rule(row, |ruling| ruling.counts = Some(false));
    }
    if widgets::button(ui, icon::EYE, "Look at it", "See its answers").clicked() {
        desk.show_student(row);
    }
}

fn which(desk: &mut Desk, ui: &mut Ui, rows: &[usize]) {
    for (number, &row) in (1..).zip(rows) {
        let own = &desk.book.class.rows[row];
        let answered = own.answers.iter().filter(|answer| !answer.text.is_empty()).count();
        let name = format!("Count file {number} ({})", engine::words::counted(answered as u64, "answer"));
        let tip = format!("Count {}, and set the others aside", own.hand_in.source.name);
        if widgets::button(ui, icon::FILE, &name, &tip).clicked() {
            let others = rows.iter().filter(|&&other| other != row);
            desk.change(|book| {
                others.for_each(|&other| book.rule(other, |ruling| ruling.counts = Some(false)))
            });
        }
    }
    if widgets::button(ui, icon::EYE, "Look at them", "See their answers. One may be somebody else's.")
        .clicked()
    {
        desk.show_student(rows[0]);
    }
}

/// A menu of the whole list, with those who have no file first.
pub fn somebody_else(desk: &mut Desk, ui: &mut Ui, row: usize) {
    let (menu, mut chosen) =
        (egui::ComboBox::from_id_salt("whose").selected_text("It is somebody else's…"), None);
    let response = widgets::drop_down(ui, menu, |ui| {
        let missing = desk.book.missing();
        let others = desk.book.people().iter().filter(|person| missing.iter().all(|own| own.id != person.id));
        for person in missing.iter().copied().chain(others) {
            if ui.selectable_label(false, &person.label).clicked() {
                chosen = Some(person.id.clone());
            }
        }
    });
    widgets::named(response, "Whose it is", "Choose from the class list");
    if chosen.is_some() {
        desk.rule(row, |ruling| ruling.person = chosen);
    }
}
