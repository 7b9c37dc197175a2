//! The food web as an image: for the window and for exports alike.

mod ground;
mod palette;
mod sprites;
mod styles;
#[cfg(test)]
mod tests;

pub use ground::Region;
pub use palette::{ground_colour, is_water, soil};
pub use sprites::{Layer, SHEETS, Stamp, animal_size, layers};
pub use styles::{Styles, coat};

use foodweb::FoodWeb;
use picture::Picture;
use picture::sprite::Atlas;

/// Cells are whole pixels, or pixels whole blocks of cells, so that no false pattern appears.
pub fn portrait(web: &FoodWeb, longest_side: u32) -> Picture {
    let cells = web.width().max(web.height());
    let (detail, block) = ((longest_side / cells).max(1), cells.div_ceil(longest_side.max(1)));
    let mut region =
        Region { columns: 0..web.width(), rows: 0..web.height(), block, detail, has_dots: false };
    let layers = layers(web, &region, detail as f32 / block as f32, 1.0);
    region.has_dots = layers.is_none();
    let mut picture = region.picture(web);
    for layer in layers.iter().flatten() {
        let atlas = Atlas::new(std::slice::from_ref(&SHEETS[layer.sheet]), layer.size.round() as u32);
        for (sprite, stamp) in layer.sprites() {
            let centre = stamp.at.map(|cells| cells * detail as f32);
            atlas.stamp_tinted(&mut picture, sprite, centre, stamp.is_leftwards, stamp.tint);
        }
    }
    picture
}
