//! Text fields.

mod leaving;

use crate::theme;
use egui::{Id, Key, Response, TextEdit, Ui, WidgetInfo, WidgetType};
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
    let response = ui.add_sized([width, theme::control_height()], field);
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

/// A field that shows a live value until the user types in it, and hands the text over on Enter or on
/// leaving, before anything else happens. A text that is not in force stays, with the reason; Esc gives the
/// value back.
#[derive(Default)]
pub struct Entry {
    typed: Option<String>,
    /// The field while it has the focus, and its text, which holds still to be edited.
    held: Option<(Id, String)>,
    refusal: Option<Refusal>,
    wants_focus: bool,
    /// The passes in which it was last shown, and last left.
    shown_in: u64,
    left_in: Option<u64>,
    /// Whether it had no refusal when it was last shown.
    is_refusal_new: bool,
}

impl Entry {
    /// Shows the field, and returns its text when the user has finished changing it. Answer
    /// with [`Entry::settle`].
    pub fn show(&mut self, ui: &mut Ui, name: &str, tip: &str, value: String, width: f32) -> Option<String> {
        let pass = ui.cumulative_pass_nr();
        let was_away = std::mem::replace(&mut self.shown_in, pass) + 1 < pass;
        let has_focus = |ui: &Ui, field| ui.memory(|memory| memory.has_focus(field));
        if self.held.take_if(|(field, _)| was_away && !has_focus(ui, *field)).is_some()
            && self.typed.is_some()
        {
            // Its world may have changed since, so it is too late to use the text unasked.
            self.refusal = Some(Refusal::new("This is not in force. Press Enter in the field to use it."));
        }
        self.typed.take_if(|_| self.held.is_none() && self.refusal.is_none());
        self.is_refusal_new = self.refusal.is_none();
        let held = self.held.as_ref().map(|(_, text)| text.clone());
        let mut text = self.typed.clone().or(held).unwrap_or(value);
        let response = text_field(ui, name, &mut text, "", width, self.refusal.is_some()).on_hover_text(tip);
        // A pop-up is first laid out unseen, when nothing in it can take the focus.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            response.request_focus();
            select_all(&response, &text);
        }
        if response.changed() {
            self.typed = Some(text.clone());
        }
        if has_focus(ui, response.id) {
            self.held = Some((response.id, text));
            if leaving::is_under_way(ui) { response.surrender_focus() } else { leaving::watch(&response) }
        }
        // One entry may be shown in two places.
        self.held.take_if(|(field, _)| !has_focus(ui, *field))?;
        self.left_in = Some(pass);
        ui.request_repaint();
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.clear();
        }
        self.typed.clone()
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

    /// Gives the live value back.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Shows the reason for a refusal, if there is one.
    pub fn show_refusal(&self, ui: &mut Ui) {
        let would_move_things = leaving::is_under_way(ui) && self.is_refusal_new;
        self.refusal.iter().filter(|_| !would_move_things).for_each(|refusal| super::error(ui, refusal));
    }

    /// Shows the reason in a bubble above the last control, for a bar with no room for it.
    /// It goes, with the refused text, once the user turns to something else.
    pub fn float_refusal(&mut self, ui: &Ui) {
        let has_moved_on = ui.input(|input| input.key_pressed(Key::Escape) || input.pointer.any_pressed());
        let was_just_left = self.left_in.is_some_and(|pass| self.shown_in <= pass + 1);
        if has_moved_on && self.held.is_none() && self.refusal.is_some() && !was_just_left {
            self.clear();
        }
        self.refusal.iter().for_each(|refusal| super::float_error(ui, refusal));
    }
}
