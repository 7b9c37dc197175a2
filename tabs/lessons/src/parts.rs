//! What the student's panel, the editor and the Class tab are made of.

use super::Wish;
use egui::text::{LayoutJob, TextFormat};
use egui::{Key, Response, TextEdit, Ui, WidgetInfo, WidgetType};
use ui::theme;
use ui::widgets::{self, icon};

const SIZE: f32 = 14.5;

/// Paragraphs, in which `**` starts and ends bold. Nothing else in them means anything.
pub fn prose(ui: &mut Ui, text: &str) {
    for paragraph in text.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
        let (mut job, parts) = (LayoutJob::default(), paragraph.trim().split("**").collect::<Vec<_>>());
        for (place, part) in parts.iter().enumerate() {
            let is_unclosed = place % 2 == 1 && place + 1 == parts.len();
            let font = if place % 2 == 1 && !is_unclosed { theme::bold(SIZE) } else { theme::regular(SIZE) };
            let format = TextFormat {
                line_height: Some(SIZE * 1.4),
                ..TextFormat::simple(font, theme::colours().text)
            };
            job.append(&format!("{}{part}", if is_unclosed { "**" } else { "" }), 0.0, format);
        }
        ui.add(egui::Label::new(job).wrap());
        ui.add_space(2.0);
    }
}

/// The same on one line, with no bold.
pub fn unstarred(text: &str) -> String {
    text.split("**").collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether each student's right answer is their own.
pub fn is_about_the_run(question: &lesson::Question) -> bool {
    matches!(question.key, Some(lesson::Key::Count { .. } | lesson::Key::Formula { .. }))
}

/// The middle of a tab.
pub fn stage<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let filled = |ui: &mut Ui| {
        ui::regions::start(ui);
        add(ui)
    };
    egui::CentralPanel::default().frame(theme::stage().inner_margin(12)).show(ui, filled).inner
}

/// A [`stage`] with nothing on it but these words.
pub fn notice(ui: &mut Ui, words: &str) {
    let words = egui::RichText::new(words).size(17.0).color(theme::colours().muted);
    stage(ui, |ui| ui.centered_and_justified(|ui| ui.label(words)));
}

/// A dialog's button with a sentence beside it, and whether it was clicked.
pub fn offer(ui: &mut Ui, mark: &str, name: &str, about: &str) -> bool {
    row(ui, |ui| {
        let is_clicked = widgets::fixed(ui, 160.0, |ui| widgets::button(ui, mark, name, about)).clicked();
        ui.add(egui::Label::new(egui::RichText::new(about).color(theme::colours().muted)).wrap());
        is_clicked
    })
}

/// Things side by side, which a phone has one below another.
pub fn row<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    if theme::is_a_phone() { ui.vertical(add).inner } else { ui.horizontal(add).inner }
}

/// How a [`field`] begins, and what Enter does in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// One row at first. Enter leaves it.
    Sentence,
    Paragraphs,
}

/// A field as wide as its panel, which grows with its text.
pub fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, shape: Shape) -> Response {
    let field = TextEdit::multiline(text).id_salt(name).hint_text(hint).desired_width(f32::INFINITY);
    let field = field
        .margin(egui::Margin::symmetric(6, (theme::control_height() / 2.0) as i8 - 9))
        .char_limit(lesson::LONGEST_ANSWER);
    let response = ui.add(match shape {
        Shape::Sentence => field.desired_rows(1).return_key(None),
        Shape::Paragraphs => field.desired_rows(4).char_limit(lesson::LONGEST_TEXT),
    });
    if !response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6, (1.0, theme::colours().edge), egui::StrokeKind::Inside);
    } else if shape == Shape::Sentence && ui.input(|input| input.key_pressed(Key::Enter)) {
        response.surrender_focus();
        ui.request_repaint();
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
    response
}

/// The ground of one question.
pub fn card<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().fill(theme::colours().stripe).stroke((1.0, theme::colours().line));
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        add(ui)
    };
    frame.corner_radius(8).inner_margin(9).show(ui, filled).inner
}

/// A panel's title, with the button that folds it, and before that whatever `more` adds.
pub(super) fn heading(ui: &mut Ui, title: &str, more: impl FnOnce(&mut Ui) -> Option<Wish>) -> Option<Wish> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let tip = "Fold the lesson away, to give the world its room";
        theme::is_upright().then(|| ui::sheet::buttons(ui));
        let fold = !theme::is_upright()
            && widgets::quiet_button(ui, false, icon::CARET_DOUBLE_LEFT, "Fold the lesson", tip).clicked();
        let wish = more(ui);
        let title = egui::RichText::new(title).font(theme::bold(15.0)).color(theme::colours().accent);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(title).truncate())
        });
        wish.or(fold.then_some(Wish::Fold))
    };
    ui.horizontal(|ui| widgets::from_right(ui, row)).inner
}

/// The foot of a panel, which stays while the rest scrolls.
pub(super) fn footer<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() });
    egui::Panel::bottom(ui.id().with("foot")).frame(frame).show(ui, add).inner
}
