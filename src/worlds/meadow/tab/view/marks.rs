//! What is marked on the world: the origin, the radius, routes, the selection and names.

use super::{Canvas, Figure, cell_under};
use crate::worlds::meadow::tab::viewer::Viewer;
use egui::{Align2, CursorIcon, Pos2, Rect, Response, RichText, Shape, Stroke, Vec2, vec2};
use engine::number::rounded;
use meadow::AnimalId;
use ui::{theme, widgets};

/// With no more than this many in sight, everyone's name is shown.
const FEW: usize = 20;
/// More names, rings or routes than this would only hide the world.
const MOST_MARKED: usize = 400;
/// The stack on hover lists this many.
const MOST_STACKED: usize = 8;

/// All that lies on the ground, under the animals.
pub fn beneath(canvas: &Canvas<'_>, figures: &[Figure], viewer: &Viewer, pointer: Option<Pos2>) {
    let (painter, ring) = (canvas.painter, (canvas.animal_size() * 0.58).max(4.0));
    if let Some(cell) = pointer.and_then(|pointer| cell_under(canvas.meadow, canvas.lens, pointer)) {
        let colour = if viewer.holding || viewer.hedging {
            theme::colours().accent
        } else {
            theme::sheen(theme::colours().over_art, 110)
        };
        painter.rect_stroke(canvas.cell_rect(cell), 2, (1.5, colour), egui::StrokeKind::Inside);
    }
    origin(canvas, viewer);
    routes(canvas, figures);
    let found = figures
        .iter()
        .filter(|figure| viewer.measuring && figure.position.distance_from_origin() <= viewer.radius);
    for figure in found.take(MOST_MARKED * 5) {
        painter.circle(
            figure.at,
            ring,
            theme::colours().mark.gamma_multiply(0.3),
            (ring.min(10.0) / 5.0, theme::colours().mark),
        );
    }
    if let Some(figure) = figures.iter().find(|figure| Some(figure.id) == viewer.selected) {
        painter.circle(
            figure.at,
            ring.max(8.0) + 2.0,
            theme::colours().over_art.gamma_multiply(0.16),
            (2.5, theme::colours().accent),
        );
        if let Some(pointer) = pointer.filter(|_| viewer.holding) {
            painter.extend(Shape::dotted_line(&[figure.at, pointer], theme::colours().accent, 9.0, 1.6));
        }
    }
}

fn origin(canvas: &Canvas<'_>, viewer: &Viewer) {
    let (painter, origin) = (canvas.painter, canvas.lens.origin);
    // Beyond this the circle is far out of sight, and its polygon would only lose precision.
    let radius = (viewer.radius * f64::from(canvas.lens.scale)).min(1e6) as f32;
    let outline = (0..240)
        .map(|corner| origin + Vec2::angled(corner as f32 * std::f32::consts::TAU / 240.0) * radius)
        .collect();
    if viewer.measuring && radius > 0.5 {
        painter.add(Shape::convex_polygon(
            outline,
            theme::colours().mark.gamma_multiply(0.1),
            Stroke::new(2.0, theme::colours().mark),
        ));
    }
    painter.circle(origin, 5.5, theme::colours().backdrop, (2.0, theme::colours().mark));
    for axis in [vec2(11.0, 0.0), vec2(0.0, 11.0)] {
        painter.line_segment([origin - axis, origin + axis], (1.5, theme::colours().mark));
    }
    painter.text(
        origin - vec2(0.0, 14.0),
        Align2::CENTER_BOTTOM,
        "origin",
        theme::bold(11.5),
        theme::colours().mark,
    );
}

fn routes(canvas: &Canvas<'_>, figures: &[Figure]) {
    let walkers = canvas.meadow.animals().iter().filter(|animal| animal.route().next().is_some());
    for animal in walkers.take(MOST_MARKED) {
        let start = figures
            .iter()
            .find(|figure| figure.id == animal.id())
            .map_or(canvas.point(animal.position()), |figure| figure.at);
        let way: Vec<Pos2> =
            [start].into_iter().chain(animal.route().map(|cell| canvas.cell_rect(cell).center())).collect();
        let width = (canvas.cell_side() * 0.07).clamp(1.5, 5.0);
        canvas
            .painter
            .extend(way.windows(2).map(|leg| Shape::line(leg.into(), (width, theme::colours().accent))));
        canvas.painter.extend(
            way[1..].iter().map(|&stop| Shape::circle_filled(stop, width * 1.2, theme::colours().accent)),
        );
        canvas.painter.circle_stroke(way[way.len() - 1], width * 3.2, (width * 0.7, theme::colours().accent));
    }
}

/// Names beside the `singled_out` (the selected first), and beside all if they are few or `all`.
pub fn names(canvas: &Canvas<'_>, figures: &[Figure], singled_out: [Option<AnimalId>; 2], all: bool) {
    let (painter, drop) = (canvas.painter, (canvas.animal_size() * 0.5).max(8.0));
    let leading =
        singled_out.into_iter().filter_map(|id| figures.iter().find(|figure| Some(figure.id) == id));
    let others = figures.iter().rev().take(if all || figures.len() <= FEW { MOST_MARKED } else { 0 });
    let mut placed: Vec<(AnimalId, Rect)> = Vec::new();
    for figure in leading.chain(others) {
        let Some(animal) =
            canvas.meadow.animal(figure.id).ok().filter(|_| placed.iter().all(|(id, _)| *id != figure.id))
        else {
            continue;
        };
        let is_selected = Some(figure.id) == singled_out[0];
        let (ground, ink) = if is_selected {
            (theme::colours().accent, theme::colours().on_accent)
        } else {
            (theme::colours().backdrop.gamma_multiply(0.72), theme::colours().text)
        };
        let text = widgets::one_line(painter, animal.name().to_owned(), theme::regular(11.5), ink, 150.0);
        let spots = [(Align2::CENTER_TOP, drop), (Align2::CENTER_BOTTOM, -drop)];
        let mut tags = spots
            .into_iter()
            .map(|(anchor, dy)| anchor.anchor_size(figure.at + vec2(0.0, dy), text.size() + vec2(10.0, 1.0)));
        let is_free = |tag: &Rect| {
            tag.bottom() <= painter.clip_rect().bottom()
                && placed.iter().all(|(_, other)| !other.intersects(*tag))
        };
        if let Some(tag) = tags.find(is_free) {
            painter.rect_filled(tag, 8, ground);
            painter.galley(tag.center() - text.size() / 2.0, text, ink);
            placed.push((figure.id, tag));
        }
    }
}

/// The pointer's shape, and the stack of the cell on which it rests.
pub fn guide_pointer(canvas: &Canvas<'_>, response: &Response, viewer: &Viewer, on_animal: bool) {
    let Some(pointer) = response.hover_pos() else { return };
    if viewer.holding || viewer.hedging {
        return response.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    if on_animal {
        response.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    let Some(cell) = cell_under(canvas.meadow, canvas.lens, pointer) else { return };
    response.clone().on_hover_ui_at_pointer(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) = (1.0, Some(egui::TextWrapMode::Extend));
        let (stack, hedge) =
            (canvas.meadow.stack(cell), if canvas.meadow.is_hedge(cell) { ", a hedge" } else { "" });
        ui.label(RichText::new(format!("Cell {cell}{hedge}")).font(theme::bold(13.0)));
        let beyond = stack.len().saturating_sub(MOST_STACKED);
        for animal in stack.rev().take(MOST_STACKED) {
            let line =
                format!("{} the {}, z {}", animal.name(), animal.species(), rounded(animal.position().z, 1));
            ui.colored_label(crate::worlds::meadow::tab::colour_of(animal.species()), line);
        }
        if beyond > 0 {
            ui.colored_label(theme::colours().muted, format!("and {beyond} more below"));
        }
    });
}
