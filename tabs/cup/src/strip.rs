//! The strip under a page: what is going on, and the button that leads on from it.

use super::parts;
use egui::{Rect, Ui, UiBuilder};
use ui::theme;

/// The page's room, as the stage and the strip under it.
pub fn split(ui: &Ui) -> (Rect, Rect) {
    let room = ui.available_rect_before_wrap();
    room.split_top_bottom_at_y(room.bottom() - if room.height() < 330.0 { 36.0 } else { 46.0 })
}

/// Words on the left, and buttons that are added from the right.
pub fn show(ui: &mut Ui, strip: Rect, words: &str, buttons: impl FnOnce(&mut Ui)) {
    let inside = strip.shrink2(egui::vec2(12.0, 0.0));
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let mut row = ui.new_child(UiBuilder::new().id_salt("strip").max_rect(inside).layout(layout));
    buttons(&mut row);
    let room = inside.with_max_x(row.min_rect().left() - 10.0);
    let lay_out = |size| {
        ui.painter().layout(words.to_owned(), theme::regular(size), theme::colours().text, room.width())
    };
    let galley = Some(lay_out(14.5))
        .filter(|galley| galley.size().y <= room.height())
        .unwrap_or_else(|| lay_out(12.0));
    // Half a sentence is worse than none.
    let is_cut = galley.size().y > room.height();
    if !is_cut {
        let corner = room.left_center() - egui::vec2(0.0, galley.size().y / 2.0);
        ui.painter_at(room).galley(corner, galley, theme::colours().text);
    }
    let response = parts::describe(ui, room, words);
    if is_cut {
        response.on_hover_text(words);
    }
}
