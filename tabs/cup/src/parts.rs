//! Laying out the cup's pages: cards, tiles and painted text.

use egui::{
    Align2, Color32, FontId, Frame, Painter, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use ui::{theme, widgets};

pub const CARD_RADIUS: f32 = 10.0;
pub const GAP: f32 = 12.0;

/// A page that scrolls, with a margin round it.
pub fn page(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) {
    let margin = egui::Margin { left: 12, right: 12, top: 2, bottom: 12 };
    widgets::scrolling(ui, name, |ui| Frame::new().inner_margin(margin).show(ui, add));
}

pub fn card<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(theme::colours().panel).corner_radius(CARD_RADIUS).inner_margin(12);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        add(ui)
    };
    frame.show(ui, filled).inner
}

/// Lays `items` out in rows of as many columns of `least_width` as fit, up to `most`.
pub fn tiles<T>(ui: &mut Ui, items: &[T], least_width: f32, most: usize, mut add: impl FnMut(&mut Ui, &T)) {
    let columns = (((ui.available_width() + GAP) / (least_width + GAP)) as usize).clamp(1, most);
    for row in items.chunks(columns) {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing, Vec2::splat(GAP));
        ui.columns(columns, |cells| {
            for (cell, item) in cells.iter_mut().zip(row) {
                cell.spacing_mut().item_spacing = spacing;
                cell.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| add(ui, item));
            }
        });
        ui.spacing_mut().item_spacing = spacing;
    }
}

/// The rest of the width, at this height.
pub fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0
}

/// Paints one line of text, cut short with an ellipsis at `width`.
pub fn text(
    painter: &Painter,
    (at, align): (Pos2, Align2),
    words: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Rect {
    let galley = widgets::one_line(painter, words.to_owned(), font, colour, width);
    let rect = align.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect
}

/// Anchors for [`text`] in the middle of a rectangle's left or right edge, moved inwards.
pub fn left_of(rect: Rect, inset: f32) -> (Pos2, Align2) {
    (rect.left_center() + vec2(inset, 0.0), Align2::LEFT_CENTER)
}

pub fn right_of(rect: Rect, inset: f32) -> (Pos2, Align2) {
    (rect.right_center() - vec2(inset, 0.0), Align2::RIGHT_CENTER)
}

/// Tells assistive tools and tests what a painted area says.
pub fn describe(ui: &mut Ui, rect: Rect, words: &str) -> egui::Response {
    let response = ui.interact(
        rect,
        ui.next_auto_id().with((words, rect.min.x as i32, rect.min.y as i32)),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
    response
}
