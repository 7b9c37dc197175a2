//! The question that comes before any work with answers in it is opened.

use super::card::Card;
use super::row;
use crate::shell::Shell;
use crate::shell::keeping::Role;
use crate::shell::kept::Kind;
use egui::Ui;
use lesson::Student;
use ui::keeper::{Entry, Holder};
use ui::widgets::{self, icon};

/// Work that may be the user's.
pub struct Claim {
    pub entry: Entry,
    /// The name that was typed, if that led here.
    pub typed: Option<Student>,
    /// Whether the rest of its window's work comes with it. A student's always does.
    pub brings_the_rest: bool,
    /// Remove has been pressed once.
    pub is_removing: bool,
}

/// What the user says of the work.
enum Answer {
    Mine,
    Afresh,
    Remove,
    Cancel,
}

impl Shell {
    pub(super) fn claim_dialog(&mut self, ctx: &egui::Context) {
        let Some(mut claim) = self.resume.claim.take() else { return };
        let Some(kind) = Kind::of(self.scenes, &claim.entry) else { return };
        let cards = &mut self.resume.cards;
        cards.want(&*self.services.host, self.scenes, &claim.entry, kind);
        let (answer, is_closed) = widgets::dialog(ctx, "Is this your work?", 460.0, |ui| {
            row::show(ui, &claim.entry, kind.label(self.world_tabs), cards, None);
            let (role, card) = (cards.role_of(&claim.entry), cards.of(&claim.entry));
            claim.ui(ui, role, card.and_then(|card| card.as_ref().ok()))
        });
        match (answer.or(is_closed.then_some(Answer::Cancel)), claim.entry.name.holder) {
            (None, _) => return self.resume.claim = Some(claim),
            (Some(Answer::Mine), holder) => {
                self.go_on_with(claim.entry, true, claim.brings_the_rest || holder.is_student());
            }
            (Some(Answer::Afresh), _) => {
                claim.typed.into_iter().for_each(|student| self.name_student(student))
            }
            (Some(Answer::Remove), Holder::Student(attempt)) => {
                self.clear_away(|holder| holder == Holder::Student(attempt));
                self.services.keeper.remove_all(attempt);
                self.fall_back();
            }
            (Some(Answer::Remove), _) => self.services.keeper.remove(&claim.entry),
            (Some(Answer::Cancel), _) => {}
        }
        ctx.request_repaint();
    }
}

impl Claim {
    fn ui(&mut self, ui: &mut Ui, role: Role, card: Option<&Card>) -> Option<Answer> {
        widgets::note(
            ui,
            match (role, &self.typed) {
                _ if self.is_removing => {
                    "It cannot be brought back. Files that were saved or handed in stay."
                }
                (_, Some(_)) => {
                    "If somebody else has your name, press Cancel and add to yours. Starting afresh keeps this work too."
                }
                (Role::Teacher, _) => "It is a teacher's, and has answers in it.",
                _ => "It has a student's answers in it. Open it only if they are yours.",
            },
        );
        let mine = match card.and_then(|card| card.heading.as_ref()) {
            _ if role == Role::Teacher => "I am the teacher".to_owned(),
            Some(student) => format!("Go on as {student}"),
            None => "It is mine".to_owned(),
        };
        let buttons = |ui: &mut Ui| {
            let mut answer = None;
            if self.is_removing {
                let button =
                    widgets::button(ui, icon::TRASH, "Remove for good", "Remove it from this computer");
                answer = button.clicked().then_some(Answer::Remove);
            } else if card.is_some() {
                let button = widgets::primary_button(ui, "", &mine, "Open it as it was left");
                // The second half of a double click on its row may land here.
                let is_meant = button.clicked() && !button.double_clicked() && !button.triple_clicked();
                answer = is_meant.then_some(Answer::Mine);
            }
            if self.typed.is_some()
                && widgets::button(ui, "", "Start afresh", "Begin with no answers").clicked()
            {
                answer = Some(Answer::Afresh);
            }
            if widgets::button(ui, "", "Cancel", "Leave it as it is").clicked() {
                answer = Some(Answer::Cancel);
            }
            if self.typed.is_none() && !self.is_removing {
                let remove =
                    |ui: &mut Ui| widgets::button(ui, icon::TRASH, "Remove", "Remove it from this computer");
                self.is_removing = widgets::from_right(ui, remove).clicked();
            }
            answer
        };
        ui.horizontal_wrapped(buttons).inner
    }
}
