//! The dialog from which a lesson goes to a class.

use tab::exports;

use crate::Wish;
use egui::Ui;
use lesson::Lesson;
use ui::services::{Export, Services};
use ui::widgets::{self, icon};

/// It also tells whether the user closed it.
pub fn dialog(ctx: &egui::Context, lesson: &Lesson, services: &mut Services) -> (Option<Wish>, bool) {
    let stem = lesson.script.file_stem();
    let file = |label, name, text: String| {
        Export::new(label, "A lesson", name, move |file| file.write(text.as_bytes()))
    };
    widgets::dialog(ctx, "Hand out", 500.0, |ui| {
        widgets::section(ui, "For you, with the answers");
        if offer(ui, icon::KEY, "Save my copy", "Keep it to yourself. Marking needs it.") {
            services.export(file("Save your own copy", format!("{stem}-answers.toml"), lesson.text()));
        }
        widgets::section(ui, "For the class, without the answers");
        if offer(ui, icon::BROWSER, "As a page", "One file for a computer's browser. An iPad needs a link.") {
            let page = exports::page(&*services.host, format!("{stem}.html"), lesson.hand_out());
            services.export(page);
        }
        let link = offer(ui, icon::LINK, "As a link", "For a school that has Wildgrid on the web.");
        if offer(ui, icon::FILE_TEXT, "As a file", "For students who have the program.") {
            services.export(file("Hand out the lesson", format!("{stem}.toml"), lesson.hand_out()));
        }
        widgets::section(ui, "Afterwards");
        let marks = offer(ui, icon::EXAM, "Mark hand-ins", "Turn the class's files into one table.");
        link.then(|| Wish::CopyLink(lesson.hand_out())).or(marks.then_some(Wish::Mark))
    })
}

fn offer(ui: &mut Ui, mark: &str, name: &str, about: &str) -> bool {
    let row = |ui: &mut Ui| {
        let is_clicked = widgets::fixed(ui, 144.0, |ui| widgets::button(ui, mark, name, about)).clicked();
        widgets::muted(ui, about);
        is_clicked
    };
    ui.horizontal(row).inner
}
