//! One question, with its guide and every answer to it.

use super::panels::{self, Entry};
use super::{Act, Desk};
use crate::parts;
use egui::{RichText, Ui};
use lesson::{Points, Question};
use ui::theme;
use ui::widgets::{self, icon};

/// What a question's name leaves for "out of" and its field.
const WORTH_WIDTH: f32 = 104.0;

impl Desk {
    pub fn by_question(&mut self, ui: &mut Ui) {
        self.obey_keys(ui);
        let (class, place) = (self.book.class.clone(), self.cursor.question);
        let questions: Vec<_> = class.lesson.script.questions().collect();
        let Some(question) = questions.get(place) else {
            return parts::notice(ui, "This lesson has no questions.");
        };
        let entry = |place: usize| self.question_entry(place, questions[place]);
        let mut acts =
            Vec::from_iter(panels::list(ui, "questions", questions.len(), place, entry).map(Act::Open));
        self.comments_panel(ui, &mut acts);
        parts::stage(ui, |ui| {
            ui.horizontal(|ui| self.question_bar(ui, question, &mut acts));
            let room = egui::ScrollArea::vertical().max_height(ui.available_height() * 0.35);
            widgets::scrolled(ui, "the question", room, |area, ui| {
                area.show(ui, |ui| self.ask_and_guide(ui, question))
            });
            self.way_on(ui, &mut acts);
            if self.cards.is_empty() {
                widgets::note(ui, "No file can be marked yet. Hand-ins says why.");
            }
            self.cards_ui(ui, &mut acts, |_, _| {});
        });
        self.obey_all(ui, acts);
    }

    fn question_entry(&self, place: usize, question: &Question) -> Entry {
        let (colours, grades) = (theme::colours(), self.book.grades.iter());
        let state =
            match grades.filter(|grade| grade.counts() && grade.answers[place].points.is_none()).count() {
                0 if self.book.worth(question) == Points::ZERO => ("no points".to_owned(), colours.muted),
                0 => (icon::CHECK.to_owned(), colours.success),
                some => (format!("{some} to mark"), colours.accent),
            };
        Entry { name: question.id.clone(), tip: parts::unstarred(&question.ask), state }
    }

    fn question_bar(&mut self, ui: &mut Ui, question: &Question, acts: &mut Vec<Act>) {
        panels::turners(ui, "question", acts);
        widgets::from_right(ui, |ui| {
            let (name, tip) = ("Hide names", "Mark without knowing whose an answer is");
            if !theme::is_upright() {
                widgets::switch(ui, &mut self.hides_names, name, tip);
            } else if widgets::icon_toggle(ui, self.hides_names, icon::EYE_SLASH, name, tip).clicked() {
                self.hides_names = !self.hides_names;
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                self.name_and_worth(ui, question)
            });
        });
    }

    fn name_and_worth(&mut self, ui: &mut Ui, question: &Question) {
        ui.scope(|ui| {
            ui.set_max_width((ui.available_width() - WORTH_WIDTH).max(0.0));
            ui.add(egui::Label::new(RichText::new(&question.id).font(theme::bold(15.0))).truncate());
        });
        widgets::muted(ui, "out of");
        let worth = self.book.worth(question).to_string();
        if question.points.is_some() {
            widgets::muted(ui, worth);
        } else if let Some(text) = self.worth.show(ui, "Out of", "What this question is worth", worth, 44.0)
            && let Some(points) = self.worth.settle(text.parse())
        {
            self.change(|book| _ = book.amend(|marks| marks.worth.insert(question.id.clone(), points)));
        }
    }

    fn ask_and_guide(&self, ui: &mut Ui, question: &Question) {
        self.worth.show_refusal(ui);
        parts::prose(ui, &question.ask);
        let expected = self.cards.first().filter(|_| !parts::is_about_the_run(question));
        let expected = expected.and_then(|card| {
            self.book.class.rows[card.pile.rows[0]].answers[card.question].expected.as_ref()
        });
        let guide =
            (!question.guide.is_empty()).then(|| format!("Guide: {}", parts::unstarred(&question.guide)));
        for line in expected.map(|right| format!("Expected: {right}")).into_iter().chain(guide) {
            ui.add(egui::Label::new(RichText::new(line).color(theme::colours().success)).wrap());
        }
    }
}
