//! Text that is only read: titles, notes and refusals.

use crate::theme;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Galley, Painter, Response, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use std::sync::Arc;

/// The title of a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .font(theme::bold(11.0))
            .color(theme::colours().muted)
            .extra_letter_spacing(0.8),
    );
}

/// The name of a control or a figure.
pub fn muted(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).color(theme::colours().muted))
}

/// A sentence of guidance.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    small_print(ui, text, theme::colours().muted);
}

/// A [`note`] in another colour.
pub fn small_print(ui: &mut Ui, text: impl Into<String>, colour: Color32) {
    ui.add(egui::Label::new(RichText::new(text).font(theme::regular(12.5)).color(colour)).wrap());
}

/// Has a screen reader say something that has no control to speak for it.
pub fn announce(ctx: &egui::Context, sentence: &str) {
    let info = egui::WidgetInfo::labeled(egui::WidgetType::Label, true, sentence);
    ctx.output_mut(|output| output.events.push(egui::output::OutputEvent::ValueChanged(info)));
}

/// A refusal, beside the field that it is about.
pub fn error(ui: &mut Ui, sentence: impl ToString) {
    small_print(ui, sentence.to_string(), theme::colours().danger);
}

/// A text in a space of its own, so that its neighbours stay put when it changes.
pub fn readout(ui: &mut Ui, width: f32, text: impl Into<egui::WidgetText>) -> Response {
    ui.add_sized([width, theme::control_height()], egui::Label::new(text).truncate())
}

/// A refusal in a bubble over the bar, above the last control, for a bar that has no room for it.
pub fn float_error(ui: &Ui, sentence: impl ToString) {
    // It is only painted: an area, even one that takes no clicks, would keep them from the world.
    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, ui.id()));
    let text = painter.layout(sentence.to_string(), theme::regular(12.5), theme::colours().danger, 260.0);
    let bubble = Align2::CENTER_BOTTOM.anchor_size(
        egui::pos2(ui.cursor().left() - 100.0, ui.clip_rect().top() - 4.0),
        text.size() + vec2(20.0, 12.0),
    );
    painter.rect(
        bubble,
        8,
        theme::colours().backdrop,
        (1.0, theme::colours().danger),
        egui::StrokeKind::Inside,
    );
    let label = ui.interact(bubble, ui.id().with(text.text()), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text.text()));
    painter.galley(bubble.center() - text.size() / 2.0, text, theme::colours().danger);
}

/// Lays out text to be painted on one line, cut short with an ellipsis at `width`.
pub fn one_line(painter: &Painter, text: String, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text, font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}

/// The name before a control in the bar. A phone has no room for it.
pub fn bar_label(ui: &mut Ui, text: &str) {
    if theme::room() != theme::Room::Phone {
        muted(ui, text);
    }
}
