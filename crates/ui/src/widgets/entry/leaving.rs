//! A field is left before whatever leaves it is done.
//!
//! The click that leaves a field may take the field away, or may use its value, before the field is next shown.
//! So the frame is laid out twice: first the field loses the focus and hands its text over, and then the click comes.

use egui::{Context, Event, Id, RawInput, Rect, Response, Ui};

/// Holds back the input that leaves a field.
#[derive(Default)]
struct Leaving {
    /// The field that had the focus in the last pass, and where it was.
    field: Option<(Id, Rect)>,
    held: Vec<Event>,
}

/// Call it in each pass for the field that has the focus.
pub(super) fn watch(field: &Response) {
    field.ctx.plugin_or_default::<Leaving>().lock().field = Some((field.id, field.interact_rect));
}

/// Whether input is being held back. It will land on what this pass lays out, so nothing should move yet.
pub(super) fn is_under_way(ctx: &Context) -> bool {
    ctx.with_plugin(|leaving: &mut Leaving| !leaving.held.is_empty()) == Some(true)
}

impl egui::Plugin for Leaving {
    fn debug_name(&self) -> &'static str {
        "leaving a field"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.held.drain(..));
        let Some((field, place)) = self.field.take() else { return };
        let leaves = |event: &Event| match event {
            Event::PointerButton { pos, pressed: true, .. } => !place.contains(*pos),
            Event::AccessKitActionRequest(request) => request.target_node != field.accesskit_id(),
            _ => false,
        };
        if let Some(first) = input.events.iter().position(leaves) {
            self.held = input.events.split_off(first);
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.held.is_empty() {
            ui.request_discard("a field has been left");
            ui.request_repaint();
        }
    }
}
