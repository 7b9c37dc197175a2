//! The cells, their plants, their numbers, and the axes.

use super::{Canvas, Captions};
use crate::viewer::Viewer;
use chart::{STEP_LEADS, round_up};
use egui::{Align2, Color32, ColorImage, Pos2, Rect, Shape, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use meadow::CellId;
use picture::sprite::Pose;
use std::ops::Range;
use ui::theme;
use worlds::meadow::picture::{BEYOND, HEDGE, ground, plant_in, wild_plant};

/// Cells narrower than this, in points, have no lines or plants.
const LEAST_DETAILED: f32 = 10.0;
/// Narrower than this, they have no text.
const LEAST_CAPTIONED: f32 = 22.0;

/// The least side of a patch of the land beyond the grid.
const LEAST_PATCH: f32 = 30.0;

/// All cells as one texture, a texel each: thousands of rectangles are slow on software GL.
#[derive(Default)]
pub struct Ground {
    cells: Option<(TextureHandle, u64)>,
}

impl Ground {
    pub fn paint(&mut self, canvas: &Canvas<'_>, revision: u64, viewer: &mut Viewer, captions: &Captions) {
        let (painter, size) = (canvas.painter, canvas.meadow.grid().size() as usize);
        let image =
            || ColorImage::new([size; 2], ground(canvas.meadow).into_iter().map(theme::colour).collect());
        let (texture, drawn) = self.cells.get_or_insert_with(|| {
            (painter.ctx().load_texture("cells", image(), TextureOptions::NEAREST), revision)
        });
        if std::mem::replace(drawn, revision) != revision {
            texture.set(image(), TextureOptions::NEAREST);
        }
        let whole = Rect::from_min_size(canvas.lens.origin, Vec2::splat(canvas.cell_side() * size as f32));
        land_beyond(canvas, viewer);
        painter.rect_stroke(whole, 3, (2.0, Color32::from_rgb(0x5d, 0x8a, 0x62)), egui::StrokeKind::Outside);
        painter.image(texture.id(), whole, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        if canvas.cell_side() >= LEAST_DETAILED {
            lines(canvas, whole);
            plants(canvas, viewer, canvas.cell_side() >= LEAST_CAPTIONED && !captions.cell_ids);
        }
        if captions.cell_ids {
            cell_ids(canvas);
        }
        axes(canvas);
    }
}

impl Canvas<'_> {
    pub(super) fn cell_rect(&self, cell: CellId) -> Rect {
        Rect::from_min_size(self.point(self.meadow.grid().corner_of(cell)), Vec2::splat(self.cell_side()))
    }

    /// The columns and the rows that are in sight.
    fn lines_in_sight(&self) -> [Range<u32>; 2] {
        let (seen, grid) = (self.lens.rect_to_world(self.painter.clip_rect()), self.meadow.grid());
        let line = |value: f32| ((value / grid.cell_size() as f32) as u32).min(grid.size());
        [seen.x_range(), seen.y_range()]
            .map(|range| line(range.min)..line(range.max + grid.cell_size() as f32))
    }

    fn cells_in_sight(&self) -> impl Iterator<Item = CellId> {
        let ([columns, rows], grid) = (self.lines_in_sight(), self.meadow.grid());
        rows.flat_map(move |row| columns.clone().map(move |column| grid.cell(column, row)))
    }
}

/// The land goes on, dimmed, to the edge of the view.
fn land_beyond(canvas: &Canvas<'_>, viewer: &mut Viewer) {
    let view = canvas.painter.clip_rect();
    canvas.painter.rect_filled(view, 0, theme::colour(BEYOND));
    // Patches are whole cells, doubled until a plant in one can be made out.
    let side = canvas.cell_side() * (LEAST_PATCH / canvas.cell_side()).log2().ceil().max(0.0).exp2();
    let [first, last] = [view.min, view.max].map(|corner| ((corner - canvas.lens.origin) / side).floor());
    let mut batch = viewer.sprites.batch(canvas.painter.ctx(), side);
    for row in first.y as i32..=last.y as i32 {
        for column in first.x as i32..=last.x as i32 {
            let patch = Rect::from_min_size(
                canvas.lens.origin + vec2(column as f32, row as f32) * side,
                Vec2::splat(side),
            );
            if let Some((sprite, [x, y], size)) =
                wild_plant(column.wrapping_mul(7919).wrapping_add(row) as u32)
            {
                let pose = Pose::upright(patch.lerp_inside(vec2(x, y)).into(), size * side * 1.2);
                batch.add(sprite, pose, Color32::WHITE.gamma_multiply(0.42));
            }
        }
    }
    batch.paint(canvas.painter);
}

fn lines(canvas: &Canvas<'_>, whole: Rect) {
    let ([columns, rows], stroke) = (canvas.lines_in_sight(), (1.0, Color32::from_black_alpha(26)));
    let along = |start: f32, line: u32| start + line as f32 * canvas.cell_side();
    let upright = columns.map(|column| Shape::vline(along(whole.left(), column), whole.y_range(), stroke));
    let level = rows.map(|row| Shape::hline(whole.x_range(), along(whole.top(), row), stroke));
    canvas.painter.extend(upright.chain(level));
}

/// Hedges, and tufts and flowers too if `decorated`.
fn plants(canvas: &Canvas<'_>, viewer: &mut Viewer, decorated: bool) {
    let mut batch = viewer.sprites.batch(canvas.painter.ctx(), canvas.cell_side());
    for cell in canvas.cells_in_sight() {
        if let Some((sprite, [x, y], size)) =
            plant_in(canvas.meadow, cell).filter(|plant| decorated || plant.0 == HEDGE)
        {
            let centre = canvas.cell_rect(cell).lerp_inside(vec2(x, y));
            batch.add(sprite, Pose::upright(centre.into(), size * canvas.cell_side()), Color32::WHITE);
        }
    }
    batch.paint(canvas.painter);
}

/// The cells that are large enough to write in, and the size to write at.
fn captioned<'a>(canvas: &'a Canvas<'_>) -> (impl Iterator<Item = CellId> + 'a, f32) {
    let fits = canvas.cell_side() >= LEAST_CAPTIONED;
    (canvas.cells_in_sight().take_while(move |_| fits), (canvas.cell_side() * 0.27).round().clamp(8.0, 14.0))
}

fn cell_ids(canvas: &Canvas<'_>) {
    let (cells, size) = captioned(canvas);
    for cell in cells {
        let ink = if canvas.meadow.stack(cell).len() > 0 {
            theme::on_art().backdrop
        } else {
            theme::sheen(theme::on_art().over_art, 150)
        };
        canvas.painter.text(
            canvas.cell_rect(cell).min + vec2(2.5, 0.5),
            Align2::LEFT_TOP,
            cell,
            theme::regular(size),
            ink,
        );
    }
}

/// How many are in each occupied cell, on badges that go over the animals.
pub fn counts(canvas: &Canvas<'_>) {
    let (cells, size) = captioned(canvas);
    for (cell, count) in
        cells.map(|cell| (cell, canvas.meadow.stack(cell).len())).filter(|&(_, count)| count > 0)
    {
        let text =
            canvas.painter.layout_no_wrap(count.to_string(), theme::bold(size), theme::on_art().backdrop);
        let badge = Align2::RIGHT_TOP
            .anchor_size(canvas.cell_rect(cell).right_top(), vec2(text.size().x + 6.0, size + 2.0));
        canvas.painter.rect_filled(badge, 4, theme::on_art().text);
        canvas.painter.galley(badge.center() - text.size() / 2.0, text, theme::on_art().backdrop);
    }
}

/// Coordinates along the top and the left edge.
fn axes(canvas: &Canvas<'_>) {
    let (grid, origin) = (canvas.meadow.grid(), canvas.lens.origin);
    let every = round_up(f64::from(56.0 / canvas.cell_side()).max(1.0), &STEP_LEADS) as u32;
    let label = |at, anchor, text: String| {
        canvas.painter.text(at, anchor, text, theme::regular(11.0), theme::on_art().muted)
    };
    for line in (every..=grid.size()).step_by(every as usize) {
        let (value, reach) = (f64::from(line) * grid.cell_size(), line as f32 * canvas.cell_side());
        let named = |axis: &str| if line == every { format!("{axis} {value}") } else { value.to_string() };
        label(origin + vec2(reach, -6.0), Align2::CENTER_BOTTOM, named("x"));
        label(origin + vec2(-8.0, reach), Align2::RIGHT_CENTER, named("y"));
    }
}
