//! The card in the corner: what the cells' colours mean, and the way to the view's switches.

use super::Captions;
use crate::viewer::Viewer;
use egui::{Align2, Rect, Sense, Ui, Vec2, vec2};
use ui::camera::Camera;
use ui::stage::{self, MARGIN};
use ui::{theme, widgets};
use worlds::meadow::picture::cell_colour;

const SWATCH: Vec2 = vec2(19.0, 17.0);
/// Between two groups of swatches.
const GAP: f32 = 8.0;
/// That of a row of swatches with its name.
const GROUP_HEIGHT: f32 = 35.0;
const MENU_WIDTH: f32 = 196.0;
/// Each kind of company that a cell can hold, by its numbers of snakes and cats.
const GROUPS: [(&str, &[[u32; 2]]); 3] =
    [("snakes", &[[1, 0], [2, 0], [3, 0]]), ("cats", &[[0, 1], [0, 2], [0, 3]]), ("both", &[[1, 1], [2, 1]])];

/// How the colours are shown, for the room that there is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Wide,
    Upright,
    InMenu,
}

impl Form {
    /// That of the whole card.
    pub fn width(self) -> f32 {
        match self {
            Self::Wide => 260.0,
            Self::Upright => 86.0,
            Self::InMenu => 64.0,
        }
    }
}

/// It returns where it is.
pub fn show(
    ctx: &egui::Context,
    (view, form): (Rect, Form),
    viewer: &mut Viewer,
    camera: &mut Camera,
    captions: &mut Captions,
) -> Rect {
    let corner = (Align2::RIGHT_BOTTOM, view.right_bottom() - vec2(MARGIN, MARGIN));
    let frame = if form == Form::InMenu { egui::Frame::NONE } else { theme::overlay() };
    let contents = |ui: &mut Ui| {
        if form != Form::InMenu {
            colours(ui);
        }
        let tip = "Cell IDs, counts, names, zoom and follow";
        let button = match theme::room() {
            theme::Room::Phone => widgets::icon_button(ui, widgets::icon::EYE, "View", tip),
            _ => widgets::menu_button(ui, "View", "View", tip),
        };
        widgets::pop_up(&button, |ui| {
            ui.set_width(MENU_WIDTH);
            if form == Form::InMenu {
                ui.horizontal(colours);
            }
            switches(ui, viewer, camera, captions);
        });
    };
    let shown = stage::card(ctx, "meadow legend", corner, frame, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if form == Form::Upright { ui.vertical(contents) } else { ui.horizontal(contents) }
    });
    shown.0
}

/// A strip of swatches for each kind of company. They touch, since tiles that stood apart would pass for buttons.
fn colours(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = GAP;
    for (name, cells) in GROUPS {
        let (rect, response) =
            ui.allocate_exact_size(vec2(SWATCH.x * cells.len() as f32, GROUP_HEIGHT), Sense::hover());
        let (painter, art) = (ui.painter(), theme::on_art());
        painter.text(
            rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            name,
            theme::regular(11.5),
            theme::colours().muted,
        );
        for (place, &counts) in cells.iter().enumerate() {
            let cell = Rect::from_min_size(rect.min + vec2(SWATCH.x * place as f32, 0.0), SWATCH);
            painter.rect_filled(cell, 0, theme::colour(cell_colour(counts)));
            let ink = if cell_colour(counts).lightness() < 0.5 { art.text } else { art.backdrop };
            let total = Some(counts[0] + counts[1]).filter(|&total| total < 3);
            let figure = total.map_or("3+".to_owned(), |total| total.to_string());
            painter.text(cell.center(), Align2::CENTER_CENTER, figure, theme::bold(11.0), ink);
        }
        response.on_hover_text("A cell's colour says who is in it, and how many");
    }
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
