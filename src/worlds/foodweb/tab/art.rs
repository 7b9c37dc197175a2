//! The sprites in the window: in the world, and as each species' emblem.

use crate::worlds::foodweb::picture::{Layer, SHEETS, Stamp};
use egui::Painter;
use picture::sprite::Pose;
use ui::camera::Lens;
use ui::sprites::Sprites;
use ui::theme;

/// Each sheet has textures of its own, so that only the looks in use are ever drawn.
pub struct Art(Vec<Sprites>);

impl Default for Art {
    fn default() -> Self {
        Self(SHEETS.chunks(1).map(Sprites::new).collect())
    }
}

impl Art {
    pub fn paint(&mut self, painter: &Painter, lens: Lens, layer: &Layer) {
        if layer.stamps.is_empty() {
            return;
        }
        let mut batch = self.0[layer.sheet].batch(painter.ctx(), layer.size);
        for (sprite, Stamp { at, is_leftwards, tint, .. }) in layer.sprites() {
            let (centre, facing) =
                (lens.to_screen(at.into()).into(), [if is_leftwards { -1.0 } else { 1.0 }, 0.0]);
            batch.add(
                sprite,
                Pose { centre, size: layer.size, facing, mirrored: is_leftwards },
                theme::colour(tint),
            );
        }
        batch.paint(painter);
    }
}
