//! The ocean on the screen: one texture of what is in sight, and sprites from close by.

use egui::{Color32, Painter, Pos2, Rect, Response, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use ocean::Ocean;
use picture::sprite::Pose;
use ui::camera::{Camera, Framing};
use ui::cells::{self, Viewport};
use ui::sprites::Sprites;
use ui::theme;
use worlds::ocean::picture::{Region, SHEETS, sprite_opacity};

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

/// The camera, and what was last drawn.
pub struct View {
    camera: Camera,
    sprites: Sprites,
    drawn: Option<Drawn>,
    viewport: Option<Viewport>,
}

impl Default for View {
    fn default() -> Self {
        Self { camera: Camera::default(), sprites: Sprites::new(SHEETS), drawn: None, viewport: None }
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
    pub fn aim(&mut self, response: &Response, [width, height]: [u32; 2], left_drag_pans: bool) -> Viewport {
        let ocean = Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32));
        let framing = Framing {
            world: ocean,
            fitted_to: response.rect.shrink2(MARGIN),
            most_scale: CLOSEST,
            left_drag_pans,
        };
        *self.viewport.insert(Viewport {
            lens: self.camera.update(response, &framing),
            room: response.rect,
            world: ocean,
        })
    }

    /// `revision` must change whenever the ocean does.
    pub fn paint(&mut self, painter: &Painter, viewport: &Viewport, ocean: &Ocean, revision: u64) {
        let Some(([columns, rows], block)) = viewport.blocks(painter.ctx()) else { return };
        let region = Region { columns, rows, block, sprite_opacity: sprite_opacity(viewport.lens.scale) };
        let texture = self.texture(painter.ctx(), viewport, ocean, revision, &region);
        viewport.paint_blocks(painter, texture, [&region.columns, &region.rows], block);
        if viewport.lens.scale > GRID_FROM {
            grid(painter, viewport, &region);
        }
        if region.sprite_opacity > 0.0 {
            let (lens, tint) = (viewport.lens, Color32::WHITE.gamma_multiply(region.sprite_opacity));
            let mut batch = self.sprites.batch(painter.ctx(), lens.scale);
            for (sprite, pose) in region.sprites(ocean) {
                let centre = lens.to_screen(pose.centre.into()).into();
                batch.add(sprite, Pose { centre, size: pose.size * lens.scale, ..pose }, tint);
            }
            batch.paint(painter);
        }
        painter.rect_stroke(viewport.bounds(), 0, (1.0, theme::colours().hovered), egui::StrokeKind::Outside);
    }

    /// The region's texture, made again only if something has changed.
    fn texture(
        &mut self,
        ctx: &egui::Context,
        viewport: &Viewport,
        ocean: &Ocean,
        revision: u64,
        region: &Region,
    ) -> egui::TextureId {
        // With hard edges, cells of one or two pixels would come out visibly uneven.
        let is_small = viewport.lens.scale * ctx.pixels_per_point() < 2.0;
        let options = if is_small { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let of = (revision, region.clone(), options);
        let drawn = self.drawn.take().filter(|drawn| drawn.of == of).unwrap_or_else(|| {
            let image = cells::image(&region.picture(ocean));
            Drawn { texture: ctx.load_texture("ocean", image, options), of }
        });
        self.drawn.insert(drawn).texture.id()
    }

    pub fn probe(&self) -> serde_json::Value {
        let (Some(viewport), Some(drawn)) = (self.viewport, &self.drawn) else {
            return serde_json::Value::Null;
        };
        let corners = |rect: Rect| [rect.left(), rect.top(), rect.right(), rect.bottom()];
        serde_json::json!({
            "room": corners(viewport.room),
            "ocean": corners(viewport.bounds()),
            "cell": viewport.lens.scale,
            "texture": drawn.texture.size(),
            "block": drawn.of.1.block,
            "sprites": drawn.of.1.sprite_opacity > 0.0,
        })
    }
}

fn grid(painter: &Painter, viewport: &Viewport, region: &Region) {
    let strength = (viewport.lens.scale / GRID_FROM - 1.0).min(1.0);
    let stroke = (1.0, theme::on_art().mark.gamma_multiply(0.07 * strength));
    let within = viewport.lens.rect_to_screen(viewport.visible());
    for x in region.columns.clone() {
        painter.vline(viewport.rect_of([x, 0]).left(), within.y_range(), stroke);
    }
    for y in region.rows.clone() {
        painter.hline(within.x_range(), viewport.rect_of([0, y]).top(), stroke);
    }
}
