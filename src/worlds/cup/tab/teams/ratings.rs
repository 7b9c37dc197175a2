//! Ratings as five stars or pips.

use cup::Rating;
use egui::{Color32, Id, Painter, Pos2, Rect, Sense, Ui, Vec2, vec2};
use ui::{theme, widgets};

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

/// A rating that a click changes. Each mark is a control, named as in "Brazil star 4".
pub fn rater(ui: &mut Ui, rect: Rect, name: &str, rating: Rating, style: Marks) -> Option<Rating> {
    let (mut shown, mut picked) = (rating, None);
    for mark in 1..=5 {
        let size = vec2(rect.width() / 5.0, rect.height());
        let area = Rect::from_min_size(rect.min + vec2(f32::from(mark - 1) * size.x, 0.0), size);
        let response = ui.interact(area, Id::new((name, mark)), Sense::click());
        if response.hovered() || response.has_focus() {
            widgets::highlight(ui, &response, 4, theme::colours().raised);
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
