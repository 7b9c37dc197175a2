//! The tools that the pointer can hold.

use super::{MARGIN, card, headroom};
use crate::sprites::Sprites;
use crate::{keys, theme, widgets};
use egui::{Align2, Color32, Rect, Sense, Ui, vec2};
use picture::sprite::{Pose, Sprite};

pub const EMBLEM_SIDE: f32 = 30.0;
const WIDTH_FOR_TWO_COLUMNS: f32 = 860.0;
const SIDE: f32 = 52.0;
const SMALL_SIDE: f32 = 32.0;

/// What a tool's button shows.
pub enum Emblem {
    /// On a tile of this colour.
    Sprite(Sprite, Color32),
    /// Drawn about the origin, [`EMBLEM_SIDE`] across, on a tile of this colour.
    Mesh(egui::Mesh, Color32),
    Icon(&'static str),
    /// An icon on a tile of this colour.
    Swatch(&'static str, Color32),
}

/// One tool. `value` is what the hand holds once it is chosen.
pub struct Tool<T> {
    pub value: T,
    pub emblem: Emblem,
    pub name: String,
    pub tip: String,
}

/// A card of tools at the left of `view`: a column or two with names if there is room, and otherwise small ones in rows.
/// A click on the tool that is `held` puts it down, and B takes the next. It keeps clear of the graph below it, and
/// returns where it is.
pub fn palette<T: Copy + PartialEq>(
    ctx: &egui::Context,
    view: Rect,
    graph_height: f32,
    sprites: &mut Sprites,
    tools: &[Tool<T>],
    held: &mut Option<T>,
) -> Rect {
    if crate::focus::get(ctx).is_some() || (super::is_a_sliver(view) && held.is_none()) {
        *held = None;
        return Rect::from_pos(view.left_top());
    }
    if keys::typed(ctx, 'b') {
        let next = tools.iter().position(|tool| Some(tool.value) == *held).map_or(0, |place| place + 1);
        *held = tools.get(next).map(|tool| tool.value);
    }
    let height = view.height() - graph_height - headroom(view) - MARGIN * 1.5;
    let named_columns = if view.width() >= WIDTH_FOR_TWO_COLUMNS { 2 } else { 1 };
    let has_room =
        !theme::is_upright() && tools.len().div_ceil(named_columns) as f32 * (SIDE + 2.0) <= height;
    let side = if has_room { SIDE } else { SMALL_SIDE.max(theme::control_height()) };
    let columns = tools.len().div_ceil(((height / (side + 2.0)) as usize).max(1)).max(1);
    let at = match theme::room() {
        // There the premise has two lines.
        theme::Room::Phone => (Align2::LEFT_BOTTOM, view.left_bottom() + vec2(4.0, -4.0)),
        _ => (Align2::LEFT_TOP, view.min + vec2(MARGIN, headroom(view))),
    };
    let shown = card(ctx, "palette", at, theme::overlay().inner_margin(4), |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for row in tools.chunks(columns) {
            ui.horizontal(|ui| {
                for tool in row {
                    let is_held = *held == Some(tool.value);
                    if button(ui, sprites, tool, side, is_held) {
                        *held = (!is_held).then_some(tool.value);
                    }
                }
            });
        }
    });
    shown.0
}

fn button<T>(ui: &mut Ui, sprites: &mut Sprites, tool: &Tool<T>, side: f32, is_held: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    let (colours, painter, has_name) = (theme::colours(), ui.painter(), side == SIDE);
    if is_held {
        painter.rect(rect, 7, colours.accent_dim, (2.0, colours.accent), egui::StrokeKind::Inside);
    } else if response.hovered() || response.has_focus() {
        widgets::highlight(ui, &response, 7, colours.raised);
    }
    let ink = if is_held { colours.accent } else { colours.text };
    let tile = if has_name {
        Rect::from_center_size(rect.center() - vec2(0.0, 7.0), vec2(40.0, 30.0))
    } else {
        rect.shrink(3.0)
    };
    match &tool.emblem {
        &Emblem::Sprite(sprite, ground) => {
            painter.rect_filled(tile, 6, ground);
            let mut batch = sprites.batch(ui.ctx(), tile.height());
            batch.add(sprite, Pose::upright(tile.center().into(), tile.height()), Color32::WHITE);
            batch.paint(painter);
        }
        Emblem::Mesh(mesh, ground) => {
            painter.rect_filled(tile, 6, *ground);
            let mut shape = egui::Shape::mesh(mesh.clone());
            shape.transform(egui::emath::TSTransform::new(
                tile.center().to_vec2(),
                tile.height() / EMBLEM_SIDE,
            ));
            painter.add(shape);
        }
        &Emblem::Swatch(mark, ground) => {
            painter.rect_filled(tile, 6, ground);
            let ink = if ground.intensity() > 0.55 { Color32::BLACK } else { Color32::WHITE };
            painter.text(tile.center(), Align2::CENTER_CENTER, mark, theme::regular(17.0), ink);
        }
        Emblem::Icon(mark) => {
            painter.rect_filled(tile, 6, colours.raised);
            painter.text(tile.center(), Align2::CENTER_CENTER, mark, theme::regular(17.0), ink);
        }
    }
    if has_name {
        let name = widgets::one_line(painter, tool.name.clone(), theme::regular(11.5), ink, side - 4.0);
        painter.galley(rect.center_bottom() - vec2(name.size().x / 2.0, 18.0), name, ink);
    }
    widgets::named(response, &format!("{} tool", tool.name), &tool.tip).clicked()
}
