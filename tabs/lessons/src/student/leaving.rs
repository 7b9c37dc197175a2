//! Making way for the next student at the same computer.

use super::Study;
use crate::Wish;
use egui::{RichText, Ui};
use ui::theme;
use ui::widgets::{self, icon};

pub const TIP: &str = "Put this work away, and ask for another name";

impl Study {
    /// Whether a file has every answer as it now stands.
    fn is_handed_in(&self) -> bool {
        self.handed_in.lock().as_ref().is_some_and(|handed_in| handed_in.answers == self.work.answers)
    }

    pub(super) fn after_handing_in(&mut self, ui: &mut Ui) {
        if !self.is_handed_in() {
            return ui.skip_ahead_auto_ids(1);
        }
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(widgets::caption(icon::CHECK, "File saved")).color(theme::colours().success),
            );
            let next = |ui: &mut Ui| widgets::button(ui, icon::USERS_THREE, "Next student", TIP).clicked();
            self.is_leaving |= widgets::from_right(ui, next);
        });
    }

    /// Work that has not been handed in cannot be removed from here.
    pub(super) fn leaving_dialog(&mut self, ctx: &egui::Context) -> Option<Wish> {
        let (student, is_handed_in) = (self.work.student.clone().unwrap_or_default(), self.is_handed_in());
        let (removes, is_closed) = widgets::dialog(ctx, "Next student", 420.0, |ui| {
            let (sentence, advice) = match is_handed_in {
                true => (
                    format!("The work of {student} can stay on this computer, or be removed from it."),
                    "Remove it only once your teacher has your file.",
                ),
                false => (
                    format!("The work of {student} has not been handed in, so it stays on this computer."),
                    "Type the same name to go on with it.",
                ),
            };
            ui.add(egui::Label::new(sentence).wrap());
            widgets::note(ui, advice);
            let buttons = |ui: &mut Ui| {
                let keeps = widgets::primary_button(ui, "", "Keep my work", "It opens only under your name");
                let tip = "Remove your answers and your runs from this computer, for good";
                let removes =
                    is_handed_in && widgets::button(ui, icon::TRASH, "Remove my work", tip).clicked();
                (keeps.clicked() || removes).then_some(removes)
            };
            ui.horizontal(|ui| widgets::from_right(ui, buttons)).inner
        });
        self.is_leaving = !is_closed && removes.is_none();
        removes.map(|removes_the_work| Wish::NextStudent { removes_the_work })
    }
}
