//! Ratings as five stars or pips.

use cup::Rating;
use egui::{Color32, Id, Painter, Pos2, Rect, Sense, Ui, Vec2, vec2};
use ui::{keys, theme, widgets};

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
        let lit = if style == Marks::Stars { theme::colours().accent } else { theme::colours().mark };
        let fill = if mark < rating.get() { lit } else { theme::colours().hovered };
        match style {
            Marks::Stars => star(painter, centre, 0.46 * width, fill),
            Marks::Pips => {
                _ = painter.rect_filled(Rect::from_center_size(centre, vec2(0.8 * width, 6.0)), 2, fill)
            }
        }
    }
}

/// A rating that a click on one of its marks changes, or the arrow keys.
pub fn rater(ui: &mut Ui, rect: Rect, name: &str, rating: Rating, style: Marks) -> Option<Rating> {
    let response = ui.interact(rect, Id::new(name), Sense::click());
    let pointed = response.hover_pos().or(response.interact_pointer_pos());
    let pointed = pointed.map(|at| Rating::clamped((1.0 + (at.x - rect.left()) / rect.width() * 5.0) as u8));
    let mut picked = pointed.filter(|_| response.clicked());
    if response.has_focus() {
        widgets::hold_arrows(ui, response.id);
        let more = ui.input(keys::arrow).map(|way| (way.x - way.y) as i8);
        picked = picked.or(more.map(|more| Rating::clamped(rating.get().saturating_add_signed(more))));
    }
    if response.hovered() || response.has_focus() {
        widgets::highlight(ui, &response, 4, theme::colours().raised);
    }
    marks(ui.painter(), rect, pointed.unwrap_or(rating), style);
    let tip = format!("{name} is {}. Click a mark, or use the arrow keys.", rating.get());
    widgets::named(response, name, &tip);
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
