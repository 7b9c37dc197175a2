//! The world on the screen: one texture of the cells in sight, and sprites over it.

use crate::viewer::TabContext;
use egui::{ColorImage, Context, Painter, Pos2, Rect, Response, TextureHandle, TextureOptions, vec2};
use engine::World;
use foodweb::FoodWeb;
use std::sync::Arc;
use ui::camera::Framing;
use ui::cells::{self, Viewport};
use ui::host::Derived;
use ui::session::Session;
use ui::theme;
use worlds::foodweb::picture::{Region, layers, soil};

/// The widest that a cell gets, in points.
const CLOSEST: f32 = 110.0;
/// A followed animal is seen from at least this close.
const FOLLOWING: f32 = 22.0;
/// The most texels that a cell has along its side.
const MOST_DETAIL: u32 = 32;
/// A texture that takes more cells and animals than this is made in the background.
const MOST_READ_IN_A_FRAME: usize = 120_000;

/// A revision of the run, and a region of its world.
type TextureKey = (u64, Region);

/// What was last drawn.
#[derive(Default)]
pub struct View {
    ground: Option<(TextureKey, TextureHandle)>,
    large: Derived<TextureKey, (TextureKey, Arc<ColorImage>)>,
    viewport: Option<Viewport>,
    generation: u64,
}

impl View {
    /// Moves the camera by this frame's input, or after the animal that is followed.
    pub fn aim(
        &mut self,
        response: &Response,
        context: &mut TabContext,
        fitted_to: Rect,
        left_drag_pans: bool,
    ) -> Viewport {
        let (web, viewer) = (context.session.world(), &mut *context.viewer);
        let world = Rect::from_min_size(Pos2::ZERO, vec2(web.width() as f32, web.height() as f32));
        let framing = Framing { world, fitted_to, most_scale: CLOSEST, left_drag_pans };
        let mut lens = viewer.camera.update(response, &framing);
        if let Some(picked) = viewer.picked.as_mut().filter(|picked| picked.is_followed && picked.is_alive) {
            let was_fitted = viewer.camera.is_fitted();
            if response.dragged() || (was_fitted && std::mem::take(&mut picked.was_looked_at)) {
                picked.is_followed = false;
            } else {
                let at = Pos2::from(picked.animal.position_at(context.session.driver.blend()));
                let least = if std::mem::replace(&mut picked.was_looked_at, true) { 0.0 } else { FOLLOWING };
                viewer.camera.look_at(at, least);
                lens.scale = lens.scale.max(least);
                lens.origin = fitted_to.center() - at.to_vec2() * lens.scale;
            }
        }
        *self.viewport.insert(Viewport { lens, room: response.rect, world })
    }

    pub fn paint(&mut self, painter: &Painter, viewport: &Viewport, context: &mut TabContext) {
        let (ctx, session) = (painter.ctx(), &*context.session);
        let soil = theme::colour(soil(session.world().settings()));
        if std::mem::replace(&mut self.generation, session.generation()) != self.generation {
            (self.ground, self.large) = Default::default();
        }
        painter.rect_filled(viewport.room, 0, theme::on_art().backdrop.lerp_to_gamma(soil, 0.3));
        if let Some(mut region) = region(ctx, viewport) {
            let layers = layers(session.world(), &region, viewport.lens.scale, session.driver.blend());
            region.has_dots = layers.is_none();
            self.refresh(ctx, session, region);
            if self.large.is_behind() {
                painter.rect_filled(viewport.bounds(), 0, soil);
            }
            if let Some(((_, region), texture)) = &self.ground {
                viewport.paint_blocks(painter, texture.id(), [&region.columns, &region.rows], region.block);
            }
            let within = painter.with_clip_rect(viewport.bounds().expand(viewport.lens.scale / 2.0));
            for layer in layers.iter().flatten() {
                within.add(context.viewer.art.mesh(ctx, viewport.lens, layer));
            }
        }
        viewport.locator(painter, soil);
    }

    /// Makes the texture again if anything has changed. A large one stays as it is until the next is ready.
    fn refresh(&mut self, ctx: &Context, session: &Session<FoodWeb>, region: Region) {
        let animals = if region.has_dots { session.world().animal_count() as usize } else { 0 };
        let is_large = region.columns.len() * region.rows.len() + animals > MOST_READ_IN_A_FRAME;
        let key = (session.driver.revision(), region);
        let is_new = |key: &TextureKey| self.ground.as_ref().is_none_or(|(shown, _)| shown != key);
        let draw = |key: TextureKey, web: &FoodWeb| {
            let image = Arc::new(cells::image(&key.1.picture(web)));
            (key, image)
        };
        let drawn = if is_large {
            self.large.keep_up(ctx, &*session.host, key.clone(), || {
                let web = session.run().snapshot();
                move || draw(key, &web)
            });
            self.large.latest().filter(|(key, _)| is_new(key)).cloned()
        } else {
            self.large = Derived::default();
            is_new(&key).then(|| draw(key, session.world()))
        };
        if let Some((key, image)) = drawn {
            self.ground = Some((key, ctx.load_texture("food web", image, TextureOptions::LINEAR)));
        }
    }

    pub fn probe(&self) -> serde_json::Value {
        serde_json::json!({
            "lens": self.viewport.map(|Viewport { lens, .. }| [lens.origin.x, lens.origin.y, lens.scale]),
            "texture": self.ground.as_ref().map(|(_, texture)| texture.size()),
            "dots": self.ground.as_ref().map(|((_, region), _)| region.has_dots),
        })
    }
}

/// What is in sight, at about one texel to a pixel or fewer.
fn region(ctx: &Context, viewport: &Viewport) -> Option<Region> {
    let ([columns, rows], block) = viewport.blocks(ctx)?;
    let that_fits = ctx.input(|input| input.max_texture_side) / columns.len().max(rows.len()).max(1);
    let wanted = (viewport.lens.scale * ctx.pixels_per_point()).round() as u32;
    let detail = if block > 1 { 1 } else { wanted.min(that_fits as u32).clamp(1, MOST_DETAIL) };
    Some(Region { columns, rows, block, detail, has_dots: false })
}
