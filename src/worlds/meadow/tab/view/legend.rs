//! The card in the corner: what to do next, the cells' colours, and the camera's buttons.

use super::Captions;
use crate::worlds::meadow::picture::cell_colour;
use crate::worlds::meadow::tab::viewer::Viewer;
use egui::{Align2, Rect, RichText, Sense, Ui, vec2};
use engine::words::grouped;
use meadow::{MOST_ANIMALS, Meadow};
use ui::camera::Camera;
use ui::theme;
use ui::widgets::{self, icon};

pub fn show(
    ctx: &egui::Context,
    view: Rect,
    width: f32,
    meadow: &Meadow,
    viewer: &mut Viewer,
    camera: &mut Camera,
    captions: &mut Captions,
) {
    let area = egui::Area::new("meadow legend".into())
        .sense(Sense::CLICK)
        .pivot(Align2::RIGHT_BOTTOM)
        .fixed_pos(view.right_bottom() - vec2(12.0, 14.0));
    area.show(ctx, |ui| {
        theme::overlay().show(ui, |ui| {
            ui.set_width(width - 22.0);
            ui.vertical(|ui| {
                // Two lines' room keeps the buttons still as the hint changes.
                ui.set_min_height(36.0);
                ui.add(egui::Label::new(hint(meadow, viewer).size(12.5)).wrap());
            });
            colours(ui);
            ui.horizontal(|ui| buttons(ui, meadow, viewer, camera, captions));
        });
    });
}

fn hint(meadow: &Meadow, viewer: &Viewer) -> RichText {
    let name = viewer.animal(meadow).map(|animal| animal.name().chars().take(24).collect::<String>());
    let (text, colour) = match name {
        _ if viewer.hedging => {
            ("Click or drag to plant a hedge. Start on one to clear it.".to_owned(), theme::colours().accent)
        }
        Some(name) if viewer.holding => {
            (format!("Click a place to move {name} there. Esc lets go."), theme::colours().accent)
        }
        Some(name) => {
            (format!("Right-click to send {name} walking. The arrow keys nudge."), theme::colours().text)
        }
        None if meadow.is_full() => (
            format!("The meadow is full at {} animals, so births wait.", grouped(MOST_ANIMALS)),
            theme::colours().danger,
        ),
        None if meadow.animals().is_empty() => {
            ("Nobody is left. Add an animal, or press Reset.".to_owned(), theme::colours().text)
        }
        None => ("Click an animal, then click a place: it moves there.".to_owned(), theme::colours().text),
    };
    RichText::new(text).color(colour)
}

/// A row of swatches for each kind of company that a cell can hold.
fn colours(ui: &mut Ui) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::hover());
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
            let ink = if counts[0] > 0 && counts[1] > 0 {
                theme::colours().text
            } else {
                theme::colours().backdrop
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

fn buttons(ui: &mut Ui, meadow: &Meadow, viewer: &mut Viewer, camera: &mut Camera, captions: &mut Captions) {
    ui.spacing_mut().item_spacing.x = 3.0;
    camera.buttons(ui, 1.5);
    viewer.following &= !camera.is_fitted();
    let follow = |ui: &mut Ui| {
        widgets::icon_toggle(
            ui,
            viewer.following,
            icon::CROSSHAIR,
            "Follow",
            "Keep the selected animal in the middle",
        )
    };
    viewer.following ^= widgets::when(ui, viewer.animal(meadow).is_some(), follow).clicked();
    widgets::from_right(ui, |ui| {
        captions.all_names ^=
            widgets::icon_toggle(ui, captions.all_names, icon::TAG, "Names", "Show everyone's name")
                .clicked();
        captions.counts ^= widgets::icon_toggle(
            ui,
            captions.counts,
            icon::HASH,
            "Counts",
            "Show how many are in each cell, when cells are large enough",
        )
        .clicked();
        captions.cell_ids ^= widgets::icon_toggle(
            ui,
            captions.cell_ids,
            "ID",
            "Cell IDs",
            "Show each cell's ID, when cells are large enough",
        )
        .clicked();
    });
}
