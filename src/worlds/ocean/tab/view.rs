//! The ocean on the screen: one texture of what is in sight, and sprites from close by.

use crate::worlds::ocean::picture::{Region, SHEETS, sprite_opacity};
use egui::{Color32, Painter, Pos2, Rect, Response, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use ocean::Ocean;
use picture::sprite::Pose;
use ui::camera::{Camera, Framing};
use ui::cells::{self, Sight};
use ui::sprites::Sprites;
use ui::theme;

/// The widest that a cell gets, in points.
const CLOSEST: f32 = 160.0;
/// Lines between the cells fade in from this width.
const GRID_FROM: f32 = 20.0;
const MARGIN: Vec2 = vec2(8.0, 8.0);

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
        *self.sight.insert(Sight {
            lens: self.camera.update(response, &framing),
            room: response.rect,
            world: ocean,
        })
    }

    /// `revision` must change whenever the ocean does.
    pub fn paint(&mut self, painter: &Painter, sight: &Sight, ocean: &Ocean, revision: u64) {
        let Some(([columns, rows], block)) = sight.blocks(painter.ctx()) else { return };
        let region = Region { columns, rows, block, sprite_opacity: sprite_opacity(sight.lens.scale) };
        let texture = self.texture(painter.ctx(), sight, ocean, revision, &region);
        sight.paint_blocks(painter, texture, [&region.columns, &region.rows], block);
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
        painter.rect_stroke(sight.bounds(), 0, (1.0, theme::colours().hovered), egui::StrokeKind::Outside);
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
            let image = cells::image(&region.picture(ocean));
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
            "ocean": corners(sight.bounds()),
            "cell": sight.lens.scale,
            "texture": drawn.texture.size(),
            "block": drawn.of.1.block,
            "sprites": drawn.of.1.sprite_opacity > 0.0,
        })
    }
}

fn grid(painter: &Painter, sight: &Sight, region: &Region) {
    let strength = (sight.lens.scale / GRID_FROM - 1.0).min(1.0);
    let stroke = (1.0, theme::on_art().mark.gamma_multiply(0.07 * strength));
    let within = sight.lens.rect_to_screen(sight.visible());
    for x in region.columns.clone() {
        painter.vline(sight.rect_of([x, 0]).left(), within.y_range(), stroke);
    }
    for y in region.rows.clone() {
        painter.hline(within.x_range(), sight.rect_of([0, y]).top(), stroke);
    }
}
