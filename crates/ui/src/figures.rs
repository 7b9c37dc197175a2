//! Paints the charts that the exports write as SVG.

use crate::theme::{self, colour};
use chart::{Anchor, Area, Drawing, Ink, Lettering, Mark, Point, Tone};
use egui::epaint::TextShape;
use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use engine::Rgb;

/// The window's look, for a chart on `paper` with text of this `size`.
pub fn ink(paper: Color32, size: f32) -> Ink {
    let rgb = |colour: Color32| Rgb(colour.r(), colour.g(), colour.b());
    let colours = theme::colours();
    Ink {
        paper: rgb(paper),
        text: rgb(colours.text),
        mark: rgb(colours.mark),
        muted: rgb(colours.muted),
        // A chart's small letters are seven eighths of this.
        size: size.max(theme::regular(0.0).size * 8.0 / 7.0),
    }
}

/// A population's own colour, made to be read as text in the theme.
pub fn line_colour(own: Rgb) -> Color32 {
    let mut line = colour(ink(theme::colours().panel, 0.0).colour(Tone::Population(0, own)));
    while theme::contrast(line, theme::colours().raised) < theme::LEAST_CONTRAST {
        line = line.lerp_to_gamma(theme::colours().text, 0.15);
    }
    line
}

pub fn area(rect: Rect) -> Area {
    Area { left: rect.left(), top: rect.top(), right: rect.right(), bottom: rect.bottom() }
}

pub fn rect(Area { left, top, right, bottom }: Area) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

/// Takes up `size`, and paints what `draw` lays out there.
pub fn show<T>(ui: &mut Ui, size: Vec2, draw: impl FnOnce(&mut Drawing, Area) -> T) -> (Response, T) {
    let (room, response) = ui.allocate_exact_size(size, Sense::hover());
    let mut drawing = Drawing::default();
    let drawn = draw(&mut drawing, area(room));
    if ui.is_rect_visible(room) {
        paint(ui.painter(), drawing);
    }
    (response, drawn)
}

pub fn paint(painter: &Painter, drawing: Drawing) {
    drawing.marks.into_iter().for_each(|mark| paint_mark(painter, mark));
}

fn paint_mark(painter: &Painter, mark: Mark) {
    let places = |points: Vec<Point>| points.into_iter().map(Pos2::from).collect::<Vec<_>>();
    match mark {
        Mark::Line(points, pen) => {
            let (points, stroke) = (places(points), Stroke::new(pen.width, colour(pen.colour)));
            match pen.dashes {
                Some([dash, gap]) => painter.extend(Shape::dashed_line(&points, stroke, dash, gap)),
                None => painter.extend(smooth_runs(points).into_iter().map(|run| Shape::line(run, stroke))),
            }
        }
        Mark::Block(area, fill) => _ = painter.rect_filled(rect(area), 0, colour(fill)),
        Mark::Polygon(corners, fill) => {
            _ = painter.add(Shape::convex_polygon(places(corners), colour(fill), Stroke::NONE))
        }
        Mark::Band(slices, fill) => {
            let (mut mesh, fill) = (egui::Mesh::default(), colour(fill).gamma_multiply(Mark::BAND_OPACITY));
            for [x, top, bottom] in &slices {
                [top, bottom].into_iter().for_each(|y| mesh.colored_vertex(pos2(*x, *y), fill));
            }
            (2..2 * slices.len() as u32).for_each(|corner| mesh.add_triangle(corner - 2, corner - 1, corner));
            painter.add(mesh);
        }
        Mark::Disc(centre, radius, fill) => _ = painter.circle_filled(centre.into(), radius, colour(fill)),
        Mark::Text(at, text, lettering) => write(painter, at.into(), text, lettering),
    }
}

/// A line in parts that never turn sharply. One path would grow spikes where it doubles back, as counts of
/// whole animals do, and a part for each pair of points would be too short to be drawn.
fn smooth_runs(mut points: Vec<Pos2>) -> Vec<Vec<Pos2>> {
    points.dedup_by(|next, kept| next.distance_sq(*kept) < 1.0);
    let mut runs = vec![Vec::<Pos2>::new()];
    for point in points {
        if let Some([.., before, last]) = runs.last().map(Vec::as_slice)
            && (*last - *before).dot(point - *last) < 0.0
        {
            runs.push(vec![*last]);
        }
        runs.last_mut().into_iter().for_each(|run| run.push(point));
    }
    runs
}

fn write(painter: &Painter, at: Pos2, text: String, lettering: Lettering) {
    let font = if lettering.bold { theme::bold(lettering.size) } else { theme::regular(lettering.size) };
    let galley = painter.layout_no_wrap(text, font, colour(lettering.colour));
    let size = galley.size();
    let corner = |align: Align2| align.anchor_size(at, size).min;
    let (corner, angle) = match lettering.anchor {
        Anchor::Start => (corner(Align2::LEFT_CENTER), 0.0),
        Anchor::Middle => (corner(Align2::CENTER_CENTER), 0.0),
        Anchor::End => (corner(Align2::RIGHT_CENTER), 0.0),
        Anchor::Upwards => (at + vec2(-size.y, size.x) / 2.0, -std::f32::consts::FRAC_PI_2),
    };
    painter.add(TextShape::new(corner, galley, theme::colours().text).with_angle(angle));
}
