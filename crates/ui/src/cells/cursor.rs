//! The keyboard's stand-in for the pointer over a world.

use super::Viewport;
use crate::keys;
use egui::vec2;

/// However small the cells, an arrow key moves it at least so many points.
const LEAST_MOVE: f32 = 3.0;
/// With Shift, it moves so many times as far.
const LEAP: f32 = 10.0;

/// The cell that the arrow keys have reached, until the pointer moves again.
#[derive(Default)]
pub struct Cursor(Option<[u32; 2]>);

impl Cursor {
    /// Takes the keys, and gives the cell. It starts in the middle, and stays in sight.
    pub fn update(&mut self, ctx: &egui::Context, viewport: &Viewport) -> Option<[u32; 2]> {
        self.0.take_if(|_| keys::is_pointer_in_use(ctx));
        let leaps = ctx.input(|input| input.modifiers.shift);
        let way = keys::ARROWS.into_iter().find(|&(key, _)| keys::pressed(ctx, key)).map(|(_, way)| way);
        let stride = viewport.lens.scale.max(LEAST_MOVE) * if leaps { LEAP } else { 1.0 };
        let point = match self.0 {
            Some(place) => viewport.rect_of(place).center() + way.unwrap_or_default() * stride,
            None => way.map(|_| viewport.room.center())?,
        };
        Some(*self.0.insert(
            viewport.cell_nearest(point.max(viewport.room.min).min(viewport.room.max - vec2(1.0, 1.0))),
        ))
    }
}
