//! The world on the screen: one texture of the cells in sight, and sprites over it.

use super::art::Art;
use crate::worlds::foodweb::picture::{Region, layers, soil};
use egui::{Painter, Pos2, Rect, Response, TextureHandle, TextureOptions, vec2};
use engine::World;
use foodweb::FoodWeb;
use ui::camera::{Camera, Framing};
use ui::cells::{self, Sight};
use ui::session::Session;
use ui::theme;

/// The widest that a cell gets, in points.
const CLOSEST: f32 = 110.0;
/// The most texels that a cell has along its side.
const MOST_DETAIL: u32 = 32;

/// The texture, and the revision and the region that it was made from.
struct Ground {
    texture: TextureHandle,
    of: (u64, Region),
}

/// The camera, and what was last drawn.
#[derive(Default)]
pub struct View {
    pub camera: Camera,
    ground: Option<Ground>,
    sight: Option<Sight>,
}

impl View {
    /// Moves the camera by this frame's input. The whole world goes into `fitted_to`.
    pub fn aim(
        &mut self,
        response: &Response,
        web: &FoodWeb,
        fitted_to: Rect,
        left_drag_pans: bool,
    ) -> Sight {
        let world = Rect::from_min_size(Pos2::ZERO, vec2(web.width() as f32, web.height() as f32));
        let lens =
            self.camera.update(response, &Framing { world, fitted_to, most_scale: CLOSEST, left_drag_pans });
        *self.sight.insert(Sight { lens, room: response.rect, world })
    }

    pub fn paint(&mut self, painter: &Painter, sight: &Sight, session: &Session<FoodWeb>, art: &mut Art) {
        let (ctx, web) = (painter.ctx(), session.world());
        if let Some(mut region) = region(ctx, sight) {
            let layers = layers(web, &region, sight.lens.scale, session.driver.blend());
            region.has_dots = layers.is_none();
            self.refresh(ctx, session, region);
            if let Some(Ground { texture, of: (_, region) }) = &self.ground {
                sight.paint_blocks(painter, texture.id(), [&region.columns, &region.rows], region.block);
            }
            let within = painter.with_clip_rect(sight.bounds().expand(sight.lens.scale / 2.0));
            layers.iter().flatten().for_each(|layer| art.paint(&within, sight.lens, layer));
        }
        sight.locator(painter, theme::colour(soil(web.settings())));
    }

    /// Makes the texture again if anything has changed.
    fn refresh(&mut self, ctx: &egui::Context, session: &Session<FoodWeb>, region: Region) {
        let of = (session.driver.revision(), region);
        if self.ground.as_ref().is_none_or(|ground| ground.of != of) {
            let image = cells::image(&of.1.picture(session.world()));
            self.ground =
                Some(Ground { texture: ctx.load_texture("food web", image, TextureOptions::LINEAR), of });
        }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn probe(&self) -> serde_json::Value {
        let (Some(Sight { lens, .. }), Some(ground)) = (self.sight, &self.ground) else {
            return serde_json::json!({});
        };
        serde_json::json!({
            "lens": [lens.origin.x, lens.origin.y, lens.scale],
            "texture": ground.texture.size(),
            "dots": ground.of.1.has_dots,
        })
    }
}

/// What is in sight, at about one texel to a pixel or fewer.
fn region(ctx: &egui::Context, sight: &Sight) -> Option<Region> {
    let ([columns, rows], block) = sight.blocks(ctx)?;
    let that_fits = ctx.input(|input| input.max_texture_side) / columns.len().max(rows.len()).max(1);
    let wanted = (sight.lens.scale * ctx.pixels_per_point()).round() as u32;
    let detail = if block > 1 { 1 } else { wanted.min(that_fits as u32).clamp(1, MOST_DETAIL) };
    Some(Region { columns, rows, block, detail, has_dots: false })
}
