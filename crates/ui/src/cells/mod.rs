//! A large world of square cells on the screen: what is in sight, and pointing and painting in it.

mod brush;
mod cursor;

pub use brush::{Brush, Dab};
pub use cursor::Cursor;

use crate::camera::Lens;
use crate::theme;
use egui::{Align2, Color32, ColorImage, Painter, Pos2, Rect, StrokeKind, TextureId, Vec2, pos2, vec2};
use picture::Picture;
use std::ops::Range;

/// The longer side of the locator.
const LOCATOR_SIDE: f32 = 72.0;
const LOCATOR_MARGIN: f32 = 20.0;

/// Where a world is on the screen in this frame.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub lens: Lens,
    /// The part of the screen that the world may use.
    pub room: Rect,
    /// The whole world, in cells.
    pub world: Rect,
}

impl Viewport {
    pub fn cell_under(&self, point: Pos2) -> Option<[u32; 2]> {
        let cell = self.lens.to_world(point).floor();
        self.world.contains(cell + Vec2::splat(0.5)).then(|| self.cell_nearest(point))
    }

    pub fn cell_nearest(&self, point: Pos2) -> [u32; 2] {
        let cell = self.lens.to_world(point).min(self.world.max - Vec2::splat(1.0));
        [cell.x as u32, cell.y as u32]
    }

    pub fn rect_of(&self, [x, y]: [u32; 2]) -> Rect {
        self.lens.rect_to_screen(Rect::from_min_size(pos2(x as f32, y as f32), Vec2::splat(1.0)))
    }

    /// The whole world on the screen.
    pub fn bounds(&self) -> Rect {
        self.lens.rect_to_screen(self.world)
    }

    /// The part of the world that is on the screen, in cells.
    pub fn visible(&self) -> Rect {
        self.lens.rect_to_world(self.room).intersect(self.world)
    }

    /// The columns and rows to draw, and how many cells a side each texel should stand for.
    pub fn blocks(&self, ctx: &egui::Context) -> Option<([Range<u32>; 2], u32)> {
        let visible = Some(self.visible()).filter(Rect::is_positive)?;
        let to_fit_pixels = 1.0 / (self.lens.scale * ctx.pixels_per_point()) - 0.25;
        let to_fit_texture =
            visible.size().max_elem() / (ctx.input(|input| input.max_texture_side) - 2) as f32;
        let block = to_fit_pixels.max(to_fit_texture).ceil().max(1.0) as u32;
        // Blocks start at multiples of their size, so the picture does not shimmer as it pans.
        let span = |axis: usize| {
            let end = (visible.max[axis].ceil() as u32).next_multiple_of(block);
            visible.min[axis] as u32 / block * block..end.min(self.world.max[axis] as u32)
        };
        Some(([0, 1].map(span), block))
    }

    /// Paints a texture of such blocks. The last ones may be cut short by the world's edge.
    pub fn paint_blocks(&self, painter: &Painter, texture: TextureId, cells: [&Range<u32>; 2], block: u32) {
        let [width, height] = cells.map(|cells| (cells.len() as u32).next_multiple_of(block) as f32);
        let covered = Rect::from_min_size(cells.map(|cells| cells.start as f32).into(), vec2(width, height));
        let (place, whole) =
            (self.lens.rect_to_screen(covered), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        painter.with_clip_rect(self.bounds()).image(texture, place, whole, Color32::WHITE);
    }

    /// A small plan of the world with the part in sight marked, unless all of it is.
    pub fn locator(&self, painter: &Painter, ground: Color32) {
        if self.visible() == self.world {
            return;
        }
        let size = (self.world.size() * LOCATOR_SIDE / self.world.size().max_elem()).max(Vec2::splat(6.0));
        let plan = Align2::RIGHT_BOTTOM.align_size_within_rect(size, self.room.shrink(LOCATOR_MARGIN));
        painter
            .add(theme::overlay().fill(theme::colours().panel).inner_margin(5).corner_radius(6).paint(plan));
        painter.rect_filled(plan, 2, ground);
        let on_plan = |point: Pos2| plan.lerp_inside(self.world.clamp(point).to_vec2() / self.world.size());
        let seen = self.lens.rect_to_world(self.room);
        let seen = Rect::from_min_max(on_plan(seen.min), on_plan(seen.max));
        let seen = Rect::from_center_size(seen.center(), seen.size().max(Vec2::splat(3.0)));
        let accent = theme::colours().accent;
        painter.rect(seen, 1, accent.gamma_multiply(0.25), (1.0, accent), StrokeKind::Middle);
    }
}

/// A picture, ready to become a texture.
pub fn image(picture: &Picture) -> ColorImage {
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    ColorImage::from_rgba_premultiplied(size, picture.data())
}
