//! The pitch as seen from the main stand: its perspective, grass, lines and goals.

use super::pose::{AREA_RADIUS, GOAL_HALF_WIDTH, GOAL_HEIGHT, HALF_LENGTH, HALF_WIDTH};
use super::stadium::{self, CHALK};
use cup::Weather;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use ui::theme;

/// How much larger things look for each metre nearer.
const PERSPECTIVE: f32 = 0.0125;
const NET_DEPTH: f32 = 1.7;

/// The mapping from metres on the pitch to points on the screen.
pub struct Ground {
    centre: Pos2,
    /// Points to a metre along the halfway line's middle, and across the pitch there.
    metre: f32,
    across: f32,
}

impl Ground {
    /// As large as fits `rect`, leaving the top for the stand.
    pub fn fitting(rect: Rect) -> Self {
        let metre = (rect.width() / 49.5).min(rect.height() / 21.0);
        let across = (0.74 * rect.height() / (2.0 * HALF_WIDTH + 3.5)).min(0.92 * metre);
        let near = HALF_WIDTH + 1.6;
        let centre = pos2(rect.center().x, rect.bottom() - across * near * (1.0 + 0.5 * PERSPECTIVE * near));
        Self { centre, metre, across }
    }

    /// Points to a metre at a place.
    pub fn scale(&self, at: Vec2) -> f32 {
        self.metre * (1.0 + PERSPECTIVE * at.y)
    }

    pub fn point(&self, at: Vec2, lift: f32) -> Pos2 {
        let down = self.across * at.y * (1.0 + 0.5 * PERSPECTIVE * at.y);
        self.centre + vec2(at.x * self.scale(at), down - lift * self.scale(at))
    }

    /// Where the grass ends and the hoardings stand.
    pub fn far_edge(&self) -> f32 {
        self.point(vec2(0.0, -HALF_WIDTH - 1.8), 0.0).y
    }

    pub fn paint(&self, painter: &Painter, weather: Weather) {
        let (greens, mut mesh) = (stadium::grass(weather), Mesh::default());
        let (far, near) = (-HALF_WIDTH - 1.8, HALF_WIDTH + 1.8);
        for stripe in -16_i32..16 {
            let (left, first) = (4.0 * stripe as f32, mesh.vertices.len() as u32);
            for corner in [vec2(left, far), vec2(left + 4.0, far), vec2(left + 4.0, near), vec2(left, near)] {
                let green = greens[stripe.rem_euclid(2) as usize];
                let shade = if corner.y < 0.0 { 0.16 } else { 0.0 };
                mesh.colored_vertex(self.point(corner, 0.0), green.lerp_to_gamma(Color32::BLACK, shade));
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
        painter.add(mesh);
        self.paint_lines(painter);
    }

    fn paint_lines(&self, painter: &Painter) {
        let chalk = Stroke::new((0.11 * self.metre).max(1.2), CHALK.gamma_multiply(0.85));
        let flat = |at: Vec2| self.point(at, 0.0);
        let arc = |centre: Vec2, radius: f32, from: f32, sweep: f32| {
            let points =
                (0..=40).map(|step| flat(centre + Vec2::angled(from + sweep * step as f32 / 40.0) * radius));
            painter.add(Shape::line(points.collect(), chalk));
        };
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| vec2(x * HALF_LENGTH, y * HALF_WIDTH));
        painter.add(Shape::closed_line(corners.map(flat).to_vec(), chalk));
        painter.line_segment([flat(vec2(0.0, -HALF_WIDTH)), flat(vec2(0.0, HALF_WIDTH))], chalk);
        arc(Vec2::ZERO, 4.0, 0.0, TAU);
        arc(vec2(-HALF_LENGTH, 0.0), AREA_RADIUS, -FRAC_PI_2, PI);
        arc(vec2(HALF_LENGTH, 0.0), AREA_RADIUS, FRAC_PI_2, PI);
        for x in [-14.5, 0.0, 14.5] {
            painter.add(Shape::ellipse_filled(
                flat(vec2(x, 0.0)),
                vec2(0.22, 0.15) * self.metre,
                chalk.color,
            ));
        }
        for (index, corner) in corners.into_iter().enumerate() {
            arc(corner, 1.0, index as f32 * FRAC_PI_2, FRAC_PI_2);
            let top = self.point(corner, 1.6);
            painter.line_segment([flat(corner), top], Stroke::new(1.5, CHALK));
            let flag = [Vec2::ZERO, vec2(0.8, 0.28), vec2(0.0, 0.56)].map(|offset| top + offset * self.metre);
            painter.add(Shape::convex_polygon(flag.to_vec(), Color32::from_rgb(247, 201, 69), Stroke::NONE));
        }
    }

    /// The goal at one end: `end` is -1 for the left and 1 for the right.
    pub fn paint_goal(&self, painter: &Painter, end: f32) {
        let at = |depth: f32, across: f32, up: f32| {
            let place = vec2(end * (HALF_LENGTH + NET_DEPTH * depth), across * GOAL_HALF_WIDTH);
            self.point(place, up * GOAL_HEIGHT * (1.0 - 0.2 * depth))
        };
        let floor = vec![at(0.0, -1.0, 0.0), at(1.0, -1.0, 0.0), at(1.0, 1.0, 0.0), at(0.0, 1.0, 0.0)];
        painter.add(Shape::convex_polygon(floor, Color32::from_black_alpha(45), Stroke::NONE));
        let twine = Stroke::new(0.8, theme::sheen(Color32::WHITE, 95));
        for across in (-6..=6).map(|step| step as f32 / 6.0) {
            painter.add(Shape::line(
                vec![at(0.0, across, 1.0), at(1.0, across, 1.0), at(1.0, across, 0.0)],
                twine,
            ));
        }
        for share in (0..=4).map(|step| step as f32 / 4.0) {
            let hoop = [at(share, -1.0, 0.0), at(share, -1.0, 1.0), at(share, 1.0, 1.0), at(share, 1.0, 0.0)];
            let band = [at(0.0, -1.0, share), at(1.0, -1.0, share), at(1.0, 1.0, share), at(0.0, 1.0, share)];
            for [a, b, c, d] in [hoop, band] {
                [[a, b], [b, c], [c, d]].into_iter().for_each(|ends| _ = painter.line_segment(ends, twine));
            }
        }
        let frame = [at(0.0, -1.0, 0.0), at(0.0, -1.0, 1.0), at(0.0, 1.0, 1.0), at(0.0, 1.0, 0.0)];
        for ends in frame.windows(2) {
            painter.line_segment([ends[0], ends[1]], Stroke::new(0.2 * self.metre, Color32::WHITE));
        }
    }
}
