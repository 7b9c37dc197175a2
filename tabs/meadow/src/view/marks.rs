//! What is marked on the world: the cell under the pointer, routes and the selection.

use super::{Canvas, DrawnAnimal, cell_under};
use crate::viewer::Viewer;
use egui::{CursorIcon, Pos2, Response, RichText, Shape};
use engine::number::rounded;
use meadow::Meadow;
use ui::camera::Lens;
use ui::theme;

/// More routes than this would only hide the world.
const MOST_MARKED: usize = 400;
/// The stack on hover lists this many.
const MOST_STACKED: usize = 8;

/// All that lies on the ground, under the animals.
pub fn beneath(canvas: &Canvas<'_>, figures: &[DrawnAnimal], viewer: &Viewer, pointer: Option<Pos2>) {
    let (painter, ring) = (canvas.painter, (canvas.animal_size() * 0.58).max(4.0));
    if let Some(cell) = pointer.and_then(|pointer| cell_under(canvas.meadow, canvas.lens, pointer)) {
        let colour = if viewer.holding || viewer.tool.is_some() {
            theme::on_art().accent
        } else {
            theme::sheen(theme::on_art().over_art, 110)
        };
        painter.rect_stroke(canvas.cell_rect(cell), 2, (1.5, colour), egui::StrokeKind::Inside);
    }
    routes(canvas, figures);
    if let Some(figure) = figures.iter().find(|figure| Some(figure.id) == viewer.selected) {
        painter.circle(
            figure.at,
            ring.max(8.0) + 2.0,
            theme::on_art().over_art.gamma_multiply(0.16),
            (2.5, theme::on_art().accent),
        );
        if let Some(pointer) = pointer.filter(|_| viewer.holding) {
            painter.extend(Shape::dotted_line(&[figure.at, pointer], theme::on_art().accent, 9.0, 1.6));
        }
    }
}

fn routes(canvas: &Canvas<'_>, figures: &[DrawnAnimal]) {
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
            .extend(way.windows(2).map(|leg| Shape::line(leg.into(), (width, theme::on_art().accent))));
        canvas.painter.extend(
            way[1..].iter().map(|&stop| Shape::circle_filled(stop, width * 1.2, theme::on_art().accent)),
        );
        canvas.painter.circle_stroke(way[way.len() - 1], width * 3.2, (width * 0.7, theme::on_art().accent));
    }
}

/// The pointer's shape, and the stack of the cell on which it rests.
pub fn guide_pointer(response: &Response, lens: Lens, meadow: &Meadow, viewer: &Viewer, on_animal: bool) {
    let Some(pointer) = response.hover_pos() else { return };
    if viewer.holding || viewer.tool.is_some() {
        return response.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    if on_animal {
        response.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    let Some(cell) = cell_under(meadow, lens, pointer) else { return };
    response.clone().on_hover_ui_at_pointer(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) = (1.0, Some(egui::TextWrapMode::Extend));
        let (stack, hedge) = (meadow.stack(cell), if meadow.is_hedge(cell) { ", a hedge" } else { "" });
        ui.label(RichText::new(format!("Cell {cell}{hedge}")).font(theme::bold(13.0)));
        let beyond = stack.len().saturating_sub(MOST_STACKED);
        for animal in stack.rev().take(MOST_STACKED) {
            let line =
                format!("{} the {}, z {}", animal.name(), animal.species(), rounded(animal.position().z, 1));
            ui.colored_label(crate::colour_of(animal.species()), line);
        }
        if beyond > 0 {
            ui.colored_label(theme::colours().muted, format!("and {beyond} more below"));
        }
    });
}
