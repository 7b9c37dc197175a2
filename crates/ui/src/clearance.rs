//! The parts of the window that a notice or a banner must not cover.

use egui::{Context, Id, Rect, vec2};

const KEPT_CLEAR: &str = "kept clear";

/// Asks that no notice cover `rect` in this frame.
pub fn keep_clear(ctx: &Context, rect: Rect) {
    let mut kept = kept_clear(ctx);
    kept.push(rect);
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| data.insert_temp(Id::new(KEPT_CLEAR), (pass, kept)));
}

fn kept_clear(ctx: &Context) -> Vec<Rect> {
    let kept = ctx.data(|data| data.get_temp::<(u64, Vec<Rect>)>(Id::new(KEPT_CLEAR)));
    kept.filter(|(pass, _)| *pass == ctx.cumulative_pass_nr()).map(|(_, rects)| rects).unwrap_or_default()
}

/// The top of `wanted` once it has moved down past all that is kept clear.
pub fn clear_top(ctx: &Context, mut wanted: Rect) -> f32 {
    let mut kept = kept_clear(ctx);
    kept.sort_by(|a, b| a.top().total_cmp(&b.top()));
    for rect in kept {
        if rect.intersects(wanted) {
            wanted = wanted.translate(vec2(0.0, rect.bottom() + 6.0 - wanted.top()));
        }
    }
    wanted.top()
}
