//! Small pieces that several of the cup's pages use.

use super::stage::figure;
use crate::app::{theme, widgets};
use crate::picture::cup::{Kit, TROPHY};
use crate::picture::svg;
use crate::sim::cup::{Rating, Skill};
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Frame, Id, Mesh, Painter, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

pub const CARD_RADIUS: f32 = 10.0;
pub const GAP: f32 = 12.0;
pub const GOOD: Color32 = theme::SPECIES[0];

/// A page that scrolls, with a margin round it.
pub fn page(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) {
    let margin = egui::Margin { left: 12, right: 12, top: 2, bottom: 12 };
    widgets::scrolling(ui, name, |ui| Frame::new().inner_margin(margin).show(ui, add));
}

pub fn card<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(theme::PANEL).corner_radius(CARD_RADIUS).inner_margin(12);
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
    let mut job = LayoutJob::simple_singleline(words.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    let galley = painter.layout_job(job);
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

/// A team's shirt, as a widget.
pub fn shirt(ui: &mut Ui, kit: Kit, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    figure::shirt(ui.painter(), rect.center(), size, kit);
}

pub fn skill_heading(skill: Skill) -> String {
    skill.word()[..3].to_uppercase()
}

/// How a rating is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    Stars,
    Pips,
}

/// Paints a rating as five marks across `rect`.
pub fn marks(painter: &Painter, rect: Rect, rating: Rating, style: Marks) {
    let width = rect.width() / 5.0;
    for mark in 0..5 {
        let centre = rect.left_center() + vec2((f32::from(mark) + 0.5) * width, 0.0);
        let lit = if style == Marks::Stars { theme::ACCENT } else { theme::MARK };
        let fill = if mark < rating.get() { lit } else { theme::HOVERED };
        match style {
            Marks::Stars => star(painter, centre, 0.46 * width, fill),
            Marks::Pips => {
                _ = painter.rect_filled(Rect::from_center_size(centre, vec2(0.8 * width, 6.0)), 2, fill)
            }
        }
    }
}

/// A rating that a click changes. Each mark is a control, named as in "Brazil star 4".
pub fn rater(ui: &mut Ui, rect: Rect, name: &str, rating: Rating, style: Marks) -> Option<Rating> {
    let (mut shown, mut picked) = (rating, None);
    for mark in 1..=5 {
        let size = vec2(rect.width() / 5.0, rect.height());
        let area = Rect::from_min_size(rect.min + vec2(f32::from(mark - 1) * size.x, 0.0), size);
        let response = ui.interact(area, Id::new((name, mark)), Sense::click());
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(area, 4, theme::RAISED);
            shown = Rating::clamped(mark);
        }
        if widgets::named(response, &format!("{name} {mark}"), &format!("Set {name} to {mark}")).clicked() {
            picked = Some(Rating::clamped(mark));
        }
    }
    marks(ui.painter(), rect, shown, style);
    picked.filter(|&picked| picked != rating)
}

fn star(painter: &Painter, centre: Pos2, radius: f32, fill: Color32) {
    let point = |step: usize| {
        centre
            + Vec2::angled((step as f32 / 10.0 - 0.25) * std::f32::consts::TAU)
                * radius
                * [1.0, 0.46][step % 2]
    };
    // A star is not convex, so it is laid down as five kites, whose edges egui smooths.
    for tip in (2..=10).step_by(2) {
        let kite = vec![point(tip + 5), point(tip - 1), point(tip), point(tip + 1)];
        painter.add(egui::Shape::convex_polygon(kite, fill, egui::Stroke::NONE));
    }
}

pub fn trophy(painter: &Painter, rect: Rect, tint: Color32) {
    let (ctx, id) = (painter.ctx(), Id::new("trophy"));
    let texture = ctx.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let picture = svg::render(TROPHY, 192);
        let image = egui::ColorImage::from_rgba_premultiplied([192, 192], picture.data());
        let texture = ctx.load_texture("trophy", image, egui::TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(rect, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), tint);
    painter.add(mesh);
}
