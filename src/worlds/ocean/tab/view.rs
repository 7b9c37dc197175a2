//! The ocean on the screen: one texture of what is in sight, and sprites from close by.

use crate::worlds::ocean::picture::{Region, SHEETS, sprite_opacity};
use egui::{
    Color32, ColorImage, Painter, Pos2, Rect, Response, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};
use ocean::{Ocean, Place};
use picture::sprite::Pose;
use ui::camera::{Camera, Framing, Lens};
use ui::sprites::Sprites;
use ui::{theme, widgets};

/// The widest that a cell gets, in points.
const CLOSEST: f32 = 160.0;
/// Lines between the cells fade in from this width.
const GRID_FROM: f32 = 20.0;
const MARGIN: Vec2 = vec2(8.0, 8.0);

/// Where the ocean is on the screen in this frame.
#[derive(Clone, Copy)]
pub struct Sight {
    pub lens: Lens,
    /// The part of the screen that the ocean may use.
    pub room: Rect,
    /// The whole ocean, in cells.
    pub ocean: Rect,
}

impl Sight {
    pub fn cell_under(&self, point: Pos2) -> Option<Place> {
        let cell = self.lens.to_world(point).floor();
        self.ocean.contains(cell + Vec2::splat(0.5)).then(|| self.cell_nearest(point))
    }

    pub fn cell_nearest(&self, point: Pos2) -> Place {
        let cell = self.lens.to_world(point).min(self.ocean.max - Vec2::splat(1.0));
        Place { x: cell.x as u32, y: cell.y as u32 }
    }

    pub fn rect_of(&self, place: Place) -> Rect {
        self.lens.rect_to_screen(Rect::from_min_size(pos2(place.x as f32, place.y as f32), Vec2::splat(1.0)))
    }

    /// The part of the ocean that is on the screen, in cells.
    pub fn visible(&self) -> Rect {
        self.lens.rect_to_world(self.room).intersect(self.ocean)
    }

    /// What to draw, at about one texel to a pixel or fewer.
    fn region(&self, ctx: &egui::Context) -> Option<Region> {
        let visible = Some(self.visible()).filter(Rect::is_positive)?;
        let to_fit_pixels = 1.0 / (self.lens.scale * ctx.pixels_per_point()) - 0.25;
        let to_fit_texture =
            visible.size().max_elem() / (ctx.input(|input| input.max_texture_side) - 2) as f32;
        let block = to_fit_pixels.max(to_fit_texture).ceil().max(1.0) as u32;
        // Blocks start at multiples of their size, so the picture does not shimmer as it pans.
        let span = |axis: usize| {
            let end = (visible.max[axis].ceil() as u32).next_multiple_of(block);
            visible.min[axis] as u32 / block * block..end.min(self.ocean.max[axis] as u32)
        };
        Some(Region {
            columns: span(0),
            rows: span(1),
            block,
            sprite_opacity: sprite_opacity(self.lens.scale),
        })
    }
}

/// The texture, and what it was made from.
struct Drawn {
    texture: TextureHandle,
    of: (u64, Region, TextureOptions),
}

pub struct View {
    camera: Camera,
    sprites: Sprites,
    drawn: Option<Drawn>,
    sight: Option<Sight>,
}

impl Default for View {
    fn default() -> Self {
        Self { camera: Camera::default(), sprites: Sprites::new(SHEETS), drawn: None, sight: None }
    }
}

impl View {
    pub fn fit(&mut self) {
        self.camera.fit();
    }

    pub fn zoom_controls(&mut self, ui: &mut Ui) {
        widgets::muted(ui, "Zoom");
        self.camera.buttons(ui, 2.0);
    }

    /// Moves the camera by this frame's input.
    pub fn aim(&mut self, response: &Response, [width, height]: [u32; 2], left_drag_pans: bool) -> Sight {
        let ocean = Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32));
        let framing = Framing {
            world: ocean,
            fitted_to: response.rect.shrink2(MARGIN),
            most_scale: CLOSEST,
            left_drag_pans,
        };
        *self.sight.insert(Sight { lens: self.camera.update(response, &framing), room: response.rect, ocean })
    }

    /// `revision` must change whenever the ocean does.
    pub fn paint(&mut self, painter: &Painter, sight: &Sight, ocean: &Ocean, revision: u64) {
        let Some(region) = sight.region(painter.ctx()) else { return };
        let shore = sight.lens.rect_to_screen(sight.ocean);
        let [columns, rows] = region.pixels().map(|texels| (texels * region.block) as f32);
        let covered = Rect::from_min_size(
            pos2(region.columns.start as f32, region.rows.start as f32),
            vec2(columns, rows),
        );
        // The last block may be cut short by the ocean's edge.
        painter.with_clip_rect(shore).image(
            self.texture(painter.ctx(), sight, ocean, revision, &region),
            sight.lens.rect_to_screen(covered),
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if sight.lens.scale > GRID_FROM {
            grid(painter, sight, &region);
        }
        if region.sprite_opacity > 0.0 {
            let (lens, tint) = (sight.lens, Color32::WHITE.gamma_multiply(region.sprite_opacity));
            let mut batch = self.sprites.batch(painter.ctx(), lens.scale);
            for (sprite, pose) in region.sprites(ocean) {
                let centre = lens.to_screen(pose.centre.into()).into();
                batch.add(sprite, Pose { centre, size: pose.size * lens.scale, ..pose }, tint);
            }
            batch.paint(painter);
        }
        painter.rect_stroke(shore, 0, (1.0, theme::colours().hovered), egui::StrokeKind::Outside);
    }

    /// The region's texture, made again only if something has changed.
    fn texture(
        &mut self,
        ctx: &egui::Context,
        sight: &Sight,
        ocean: &Ocean,
        revision: u64,
        region: &Region,
    ) -> egui::TextureId {
        // With hard edges, cells of one or two pixels would come out visibly uneven.
        let is_small = sight.lens.scale * ctx.pixels_per_point() < 2.0;
        let options = if is_small { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let of = (revision, region.clone(), options);
        let drawn = self.drawn.take().filter(|drawn| drawn.of == of).unwrap_or_else(|| {
            let picture = region.picture(ocean);
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            let image = ColorImage::from_rgba_premultiplied(size, picture.data());
            Drawn { texture: ctx.load_texture("ocean", image, options), of }
        });
        self.drawn.insert(drawn).texture.id()
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn probe(&self) -> serde_json::Value {
        let (Some(sight), Some(drawn)) = (self.sight, &self.drawn) else { return serde_json::Value::Null };
        let corners = |rect: Rect| [rect.left(), rect.top(), rect.right(), rect.bottom()];
        serde_json::json!({
            "room": corners(sight.room),
            "ocean": corners(sight.lens.rect_to_screen(sight.ocean)),
            "cell": sight.lens.scale,
            "texture": drawn.texture.size(),
            "block": drawn.of.1.block,
            "sprites": drawn.of.1.sprite_opacity > 0.0,
        })
    }
}

fn grid(painter: &Painter, sight: &Sight, region: &Region) {
    let strength = (sight.lens.scale / GRID_FROM - 1.0).min(1.0);
    let stroke = (1.0, theme::colours().mark.gamma_multiply(0.07 * strength));
    let within = sight.lens.rect_to_screen(sight.visible());
    for x in region.columns.clone() {
        painter.vline(sight.rect_of(Place { x, y: 0 }).left(), within.y_range(), stroke);
    }
    for y in region.rows.clone() {
        painter.hline(within.x_range(), sight.rect_of(Place { x: 0, y }).top(), stroke);
    }
}
