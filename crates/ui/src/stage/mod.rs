//! What floats over a world: the premise, a banner, a feed, a palette, and the way to the side panel.

mod banner;
mod drawer;
mod feed;
mod palette;

pub use crate::clearance::keep_clear;
pub use banner::{Banner, Loss};
pub use drawer::Drawer;
pub use feed::Feed;
pub use palette::{EMBLEM_SIDE, Emblem, Tool, palette};

use crate::clearance::clear_top;
use crate::theme;
use egui::{Align2, Color32, Context, Id, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

/// Between the view's edge and what floats over it.
pub const MARGIN: f32 = 12.0;
/// The premise keeps this far from each side, where the side panel's button is.
const PREMISE_INSET: f32 = 56.0;
/// How far down a long premise reaches.
const TWO_LINES: f32 = 64.0;

/// Whether a phone has so little of the world on show that words over it would hide much of it.
pub fn is_a_sliver(view: Rect) -> bool {
    theme::is_a_phone() && view.height() < 260.0
}

/// The room that the premise needs above a world.
pub fn headroom(view: Rect) -> f32 {
    match theme::room() {
        _ if is_a_sliver(view) => 2.0,
        theme::Room::Wide if view.height() < 400.0 => 30.0,
        _ => 46.0,
    }
}

/// The part of `view` in which a premise of two lines would not run under the `palette`.
pub fn beside_palette(view: Rect, palette: Rect) -> Rect {
    let is_near = palette.top() < view.top() + TWO_LINES;
    view.with_min_x(view.left().max(if is_near { palette.right() + 6.0 - PREMISE_INSET } else { 0.0 }))
}

/// One line at the top of `view` that says what is going on, or what to do next. It returns where it is.
pub fn premise(ui: &Ui, view: Rect, text: &str, colour: Color32) -> Rect {
    if is_a_sliver(view) {
        return Rect::from_pos(view.center_top());
    }
    let is_small = view.height() < 400.0 || view.width() < 620.0;
    let (size, padding) = if is_small { (12.5, vec2(10.0, 3.0)) } else { (15.0, vec2(16.0, 5.0)) };
    let widest = view.width() - 2.0 * (PREMISE_INSET + padding.x);
    let mut job =
        egui::text::LayoutJob::simple(text.to_owned(), theme::regular(size), colour, widest.max(40.0));
    job.wrap.max_rows = if theme::is_a_phone() { 3 } else { 2 };
    let words = ui.painter().layout_job(job);
    let top = view.center_top() + vec2(0.0, if is_small { 4.0 } else { 8.0 });
    let pill = Align2::CENTER_TOP.anchor_size(top, words.size() + 2.0 * padding);
    ui.painter().rect_filled(pill, 15, theme::overlay().fill);
    ui.painter().galley(pill.min + padding, words, colour);
    caption(ui, pill, "premise", text);
    keep_clear(ui, pill);
    pill
}

/// Tells tests and assistive tools of words that were only painted, and so let clicks through to the world.
pub fn caption(ui: &Ui, rect: Rect, id: impl egui::AsIdSalt, text: &str) {
    let label = ui.interact(rect, ui.id().with(id), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
}

/// A [`card`] of about this `width` at the top of `view`, under whatever is there already.
pub fn top_card<T>(
    ctx: &Context,
    name: &str,
    (view, width): (Rect, f32),
    frame: egui::Frame,
    add: impl FnOnce(&mut Ui) -> T,
) -> T {
    let wanted = Align2::CENTER_TOP.anchor_size(view.center_top() + vec2(0.0, 8.0), vec2(width, 30.0));
    let at = (Align2::CENTER_TOP, egui::pos2(view.center().x, clear_top(ctx, wanted)));
    let (rect, inner) = card(ctx, name, at, frame, add);
    keep_clear(ctx, rect);
    inner
}

/// A card over a world, with its `corner` at a point. Clicks on it do not reach the world.
pub fn card<T>(
    ctx: &Context,
    name: &str,
    (corner, at): (Align2, Pos2),
    frame: egui::Frame,
    add: impl FnOnce(&mut Ui) -> T,
) -> (Rect, T) {
    let area = egui::Area::new(Id::new(name)).sense(Sense::CLICK).fade_in(false).pivot(corner).fixed_pos(at);
    let before = ctx.memory(|memory| memory.area_rect(Id::new(name)));
    let shown = area.show(ctx, |ui| frame.show(ui, add).inner);
    // It is placed by its size in the last frame.
    if before.is_none_or(|before| (before.size() - shown.response.rect.size()).length() > 0.5) {
        ctx.request_repaint();
    }
    (shown.response.rect, shown.inner)
}
