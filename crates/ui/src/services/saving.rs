//! From the name that the user typed to the file that is written.

use crate::widgets::{self, icon};
use std::sync::Arc;
use tables::File;

/// `typed` with the ending of the `suggested` name, if it has none of its own. The 2 of `lesson 1.2` is none.
pub fn with_ending(typed: &dyn File, suggested: &str) -> Option<Arc<dyn File>> {
    let is_ending = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.chars().all(|letter| letter.is_ascii_alphanumeric())
    };
    let has_own = typed.name().rsplit_once('.').is_some_and(|(_, own)| is_ending(own));
    suggested.rsplit_once('.').filter(|_| !has_own).map(|(_, ending)| typed.companion(ending))
}

/// Asks whether to write over a file that the dialog knew nothing of. None until the user has answered.
pub fn may_replace(ctx: &egui::Context, name: &str) -> Option<bool> {
    let ask = |ui: &mut egui::Ui| {
        ui.add(egui::Label::new(format!("{name} exists already.")).wrap());
        let buttons = |ui: &mut egui::Ui| {
            let replace =
                widgets::primary_button(ui, icon::FLOPPY_DISK, "Replace", "Write over the old file");
            let rename = widgets::button(ui, "", "Another name", "Leave the old file, and choose again");
            replace.clicked().then_some(true).or(rename.clicked().then_some(false))
        };
        ui.horizontal(|ui| widgets::from_right(ui, buttons)).inner
    };
    let (answer, is_closed) = widgets::dialog(ctx, "Replace the file?", 420.0, ask);
    answer.or(is_closed.then_some(false))
}
