//! Text fields.

use crate::theme;
use egui::{Key, Response, TextEdit, Ui, WidgetInfo, WidgetType};
use engine::Refusal;

const MARGIN: egui::Margin = egui::Margin::symmetric(6, 2);

/// A plain field, outlined in red while it is `faulty`.
pub fn text_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    hint: &str,
    width: f32,
    faulty: bool,
) -> Response {
    let field = TextEdit::singleline(text).id_salt(name).hint_text(hint);
    let field = field.char_limit(1000).margin(MARGIN).vertical_align(egui::Align::Center);
    let response = ui.add_sized([width, theme::CONTROL_HEIGHT], field);
    if faulty || !response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            6,
            (1.0, if faulty { theme::colours().danger } else { theme::colours().edge }),
            egui::StrokeKind::Inside,
        );
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
    if response.gained_focus() {
        select_all(&response, text);
    }
    response
}

/// Whether Enter was pressed in a field.
pub fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Makes typing replace a field's value, as in a spreadsheet.
fn select_all(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
    state.store(&field.ctx, field.id);
}

/// A field that shows a live value until the user types in it, and hands the text over on
/// Enter or on leaving. A refused text stays, with the reason; Esc gives the value back.
#[derive(Default)]
pub struct Entry {
    typed: Option<String>,
    /// The value when the field took the focus, so that it holds still to be edited.
    held: Option<String>,
    refusal: Option<Refusal>,
    wants_focus: bool,
    has_just_finished: bool,
}

impl Entry {
    /// Shows the field, and returns its text when the user has finished changing it. Answer
    /// with [`Entry::settle`].
    pub fn show(&mut self, ui: &mut Ui, name: &str, tip: &str, value: String, width: f32) -> Option<String> {
        let mut text = self.typed.clone().or(self.held.take()).unwrap_or(value);
        let response = text_field(ui, name, &mut text, "", width, self.refusal.is_some());
        // A pop-up is first laid out unseen, when nothing in it can take the focus.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            response.request_focus();
            select_all(&response, &text);
        }
        if response.changed() {
            self.typed = Some(text.clone());
        }
        self.held = response.has_focus().then_some(text);
        let finished = response.on_hover_text(tip).lost_focus();
        if finished && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.clear();
        }
        self.has_just_finished = finished;
        self.typed.clone().filter(|_| finished)
    }

    /// Takes the outcome of using the text, and passes a success on.
    pub fn settle<T>(&mut self, outcome: Result<T, Refusal>) -> Option<T> {
        match outcome {
            Ok(_) => self.clear(),
            Err(ref refusal) => self.refusal = Some(refusal.clone()),
        }
        outcome.ok()
    }

    /// Makes the field take the focus when it is next shown.
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Shows the reason for a refusal, if there is one.
    pub fn show_refusal(&self, ui: &mut Ui) {
        self.refusal.iter().for_each(|refusal| super::error(ui, refusal));
    }

    /// Shows the reason in a bubble above the last control, for a bar with no room for it.
    /// It goes, with the refused text, once the user turns to something else.
    pub fn float_refusal(&mut self, ui: &Ui) {
        let has_moved_on = ui.input(|input| input.key_pressed(Key::Escape) || input.pointer.any_pressed());
        if has_moved_on && self.held.is_none() && self.refusal.is_some() && !self.has_just_finished {
            self.clear();
        }
        self.refusal.iter().for_each(|refusal| super::float_error(ui, refusal));
    }
}
