//! The form for one question.

use super::draft::{DraftQuestion, Kind};
use super::{choose, removable};
use crate::parts::{self, Shape};
use egui::Ui;
use engine::AnySettings;
use ui::widgets::{self, icon};

const KINDS: [(Kind, &str); 6] = [
    (Kind::Free, "Their own words"),
    (Kind::Choice, "A choice"),
    (Kind::Count, "A count in their run"),
    (Kind::Formula, "A formula"),
    (Kind::Number, "A number"),
    (Kind::Word, "A word"),
];

impl DraftQuestion {
    /// It returns whether to keep the question. A count is at first taken at the page's `stop`.
    pub fn ui(&mut self, ui: &mut Ui, number: usize, settings: &AnySettings, stop: &str) -> bool {
        let name = format!("Question {number}");
        let is_removed = removable(ui, &name, |ui| {
            let now = KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or("", |(_, label)| label);
            if let Some(kind) = choose(
                ui,
                &format!("{name} kind"),
                (now, Some(&self.kind)),
                156.0,
                KINDS.map(|(kind, label)| (label.to_owned(), kind)),
            ) {
                self.become_a(kind, settings, stop);
            }
            widgets::text_field(ui, &format!("{name} ID"), &mut self.id, "ID", ui.available_width(), false)
                .on_hover_text("Its column in the table of marks");
        });
        parts::field(ui, &name, &mut self.ask, "The question", Shape::Sentence);
        let field = |ui: &mut Ui, what: &str, text: &mut String, hint, width| {
            widgets::text_field(ui, &format!("{name} {what}"), text, hint, width, false);
        };
        match self.kind {
            Kind::Free => {}
            Kind::Choice => self.choices(ui, &name),
            Kind::Word => self.words(ui, &name),
            Kind::Number => {
                _ = ui.horizontal(|ui| field(ui, "answer", &mut self.answer, "The right answer", 130.0))
            }
            Kind::Formula => {
                field(ui, "formula", &mut self.formula, "Such as wolves / sheep", ui.available_width());
                widgets::note(ui, "Use the columns of their run, and + - * / ^.");
                ui.horizontal(|ui| {
                    widgets::muted(ui, "at step");
                    field(ui, "step", &mut self.step, "", 56.0);
                });
            }
            Kind::Count => {
                ui.horizontal(|ui| {
                    let columns = settings.columns();
                    let all = columns.tabled().map(|(_, column)| (column.name.clone(), column.name.clone()));
                    let chosen =
                        choose(ui, &format!("{name} count"), (&self.column, Some(&self.column)), 120.0, all);
                    self.column = chosen.unwrap_or(std::mem::take(&mut self.column));
                    widgets::muted(ui, "at step");
                    field(ui, "step", &mut self.step, "", 56.0);
                });
            }
        }
        if matches!(self.kind, Kind::Count | Kind::Formula | Kind::Number) {
            ui.horizontal(|ui| {
                widgets::muted(ui, "Right to within");
                field(ui, "within", &mut self.within, "10 or 5%", 72.0);
            });
        }
        ui.horizontal(|ui| {
            let is_by_hand =
                self.kind == Kind::Free || (self.kind == Kind::Choice && self.right_choice.is_none());
            widgets::muted(ui, "Points");
            field(ui, "points", &mut self.points, if is_by_hand { "0" } else { "1" }, 44.0);
            if is_by_hand {
                widgets::note(ui, "With points, you mark it by hand.");
            }
        });
        let hint = "A guide: what a good answer says";
        parts::field(ui, &format!("{name} guide"), &mut self.guide, hint, Shape::Sentence)
            .on_hover_text("You see it as you mark, and students in their feedback");
        !is_removed
    }

    fn words(&mut self, ui: &mut Ui, question: &str) {
        ui.horizontal(|ui| {
            let (name, width) = (format!("{question} answer"), ui.available_width() - 36.0);
            widgets::text_field(ui, &name, &mut self.answer, "The right answer", width, false);
            let (name, tip) = (format!("Add a right answer to {question}"), "Add other words that are right");
            if widgets::icon_button(ui, icon::PLUS, &name, tip).clicked() {
                self.other_answers.push(String::new());
            }
        });
        let mut number = 1;
        self.other_answers.retain_mut(|answer| {
            number += 1;
            let name = format!("{question} answer {number}");
            !removable(ui, &name, |ui| {
                _ = widgets::text_field(ui, &name, answer, "Or this", ui.available_width(), false)
            })
        });
    }

    fn become_a(&mut self, kind: Kind, settings: &AnySettings, stop: &str) {
        self.kind = kind;
        if kind == Kind::Choice && self.choices.len() < 2 {
            self.choices.resize(2, String::new());
        }
        if kind == Kind::Count && self.column.is_empty() {
            self.column =
                settings.columns().counts().next().map(|(_, column)| column.name.clone()).unwrap_or_default();
            (self.step, self.within) = (stop.to_owned(), "5%".to_owned());
        }
    }

    fn choices(&mut self, ui: &mut Ui, question: &str) {
        let (mut removed, mut right) = (None, self.right_choices().collect::<Vec<_>>());
        for (place, choice) in self.choices.iter_mut().enumerate() {
            let (name, is_right) = (format!("{question} choice {}", place + 1), right.contains(&place));
            let is_removed = removable(ui, &name, |ui| {
                let mark = if is_right { icon::CHECK_CIRCLE } else { icon::CIRCLE };
                if widgets::icon_toggle(ui, is_right, mark, &format!("{name} is right"), "This one is right")
                    .clicked()
                {
                    right.retain(|&own| own != place);
                    right.extend((!is_right).then_some(place));
                }
                widgets::text_field(ui, &name, choice, "A choice", ui.available_width(), false);
            });
            removed = removed.or(is_removed.then_some(place));
        }
        if let Some(place) = removed {
            self.choices.remove(place);
            right.retain(|&own| own != place);
            right.iter_mut().for_each(|own| *own -= usize::from(*own > place));
        }
        *self = std::mem::take(self).with_right_choices(right);
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, icon::PLUS, &format!("Add a choice to {question}"), "Add a choice")
                .clicked()
            {
                self.choices.push(String::new());
            }
            if self.right_choice.is_none() {
                widgets::note(ui, "Tick what is right, or none for a guess.");
            }
        });
    }
}
