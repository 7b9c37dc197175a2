//! The card in the corner: what the cells' colours mean, and the way to the view's switches.

use super::Captions;
use crate::viewer::Viewer;
use egui::{Align2, Rect, Sense, Ui, vec2};
use ui::camera::Camera;
use ui::stage::{self, MARGIN};
use ui::{theme, widgets};
use worlds::meadow::picture::cell_colour;

const SWATCHES_WIDTH: f32 = 196.0;
const LEAST_VIEW_WIDTH: f32 = 900.0;

/// It returns where it is. In a small view the colours would cover the grid, so they go into its menu.
pub fn show(
    ctx: &egui::Context,
    view: Rect,
    viewer: &mut Viewer,
    camera: &mut Camera,
    captions: &mut Captions,
) -> Rect {
    let has_room = view.height() >= 400.0 && view.width() >= LEAST_VIEW_WIDTH;
    let corner = (Align2::RIGHT_BOTTOM, view.right_bottom() - vec2(MARGIN, MARGIN));
    let frame = if has_room { theme::overlay() } else { egui::Frame::NONE };
    let shown = stage::card(ctx, "meadow legend", corner, frame, |ui| {
        ui.horizontal(|ui| {
            if has_room {
                colours(ui);
            }
            let button = widgets::menu_button(ui, "View", "View", "Cell IDs, counts, names, zoom and follow");
            widgets::pop_up(&button, |ui| {
                ui.set_width(SWATCHES_WIDTH);
                if !has_room {
                    colours(ui);
                }
                switches(ui, viewer, camera, captions);
            });
        });
    });
    shown.0
}

/// A row of swatches for each kind of company that a cell can hold.
fn colours(ui: &mut Ui) {
    let (rect, response) = ui.allocate_exact_size(vec2(SWATCHES_WIDTH, 36.0), Sense::hover());
    let groups: [(&str, &[[u32; 2]]); 3] = [
        ("snakes", &[[1, 0], [2, 0], [3, 0]]),
        ("cats", &[[0, 1], [0, 2], [0, 3]]),
        ("both", &[[1, 1], [2, 1]]),
    ];
    let gap = 10.0;
    let swatch = vec2((rect.width() - 2.0 * gap) / 8.0, 19.0);
    let mut corner = rect.min;
    for (name, cells) in groups {
        let middle = corner + vec2(swatch.x * cells.len() as f32 / 2.0, swatch.y + 2.0);
        ui.painter().text(middle, Align2::CENTER_TOP, name, theme::regular(11.5), theme::colours().muted);
        for &counts in cells {
            let (cell, total) = (Rect::from_min_size(corner, swatch), counts[0] + counts[1]);
            ui.painter().rect_filled(cell.shrink2(vec2(1.0, 0.0)), 3, theme::colour(cell_colour(counts)));
            let ink = if cell_colour(counts).lightness() < 0.5 {
                theme::on_art().text
            } else {
                theme::on_art().backdrop
            };
            ui.painter().text(
                cell.center(),
                Align2::CENTER_CENTER,
                if total < 3 { total.to_string() } else { "3+".to_owned() },
                theme::bold(11.0),
                ink,
            );
            corner.x += swatch.x;
        }
        corner.x += gap;
    }
    response.on_hover_text("A cell's colour says who is in it, and how many");
}

fn switches(ui: &mut Ui, viewer: &mut Viewer, camera: &mut Camera, captions: &mut Captions) {
    widgets::switch(
        ui,
        &mut captions.cell_ids,
        "Cell IDs",
        "Show each cell's ID, when cells are large enough",
    );
    widgets::switch(
        ui,
        &mut captions.counts,
        "Counts",
        "Show how many are in each cell, when cells are large enough",
    );
    widgets::switch(ui, &mut captions.all_names, "All names", "Name everyone that there is room for");
    ui.horizontal(|ui| {
        widgets::muted(ui, "Zoom");
        camera.buttons(ui, 1.5);
    });
    widgets::when(ui, viewer.selected.is_some(), |ui| {
        widgets::switch(
            ui,
            &mut viewer.following,
            "Follow the selected animal",
            "Keep it in the middle of the view",
        );
    });
}
