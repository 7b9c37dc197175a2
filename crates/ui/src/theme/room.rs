//! The shape of the window, and the sizes that follow from it.

use egui::{Context, Vec2, vec2};
use std::cell::Cell;

/// Every tab is laid out to fit either of these: 1366×768 pixels at 200%, and a small phone. A host draws a smaller
/// window at a smaller scale, as far as that can be read.
pub const LEAST_ROOMS: [Vec2; 2] = [vec2(683.0, 384.0), vec2(340.0, 480.0)];
/// A wider window has room for panels at its sides, however tall it is.
const WIDEST_UPRIGHT: f32 = 1050.0;

/// How the window is laid out. The two upright ways have their panels in a sheet below the world, and suit fingers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Wide,
    Tablet,
    Phone,
}

thread_local! {
    static CURRENT: Cell<Room> = const { Cell::new(Room::Wide) };
}

pub fn room() -> Room {
    CURRENT.get()
}

pub fn is_upright() -> bool {
    room() != Room::Wide
}

pub fn is_a_phone() -> bool {
    room() == Room::Phone
}

/// The height of a button or a field.
pub fn control_height() -> f32 {
    if is_upright() { 40.0 } else { 26.0 }
}

/// The size at which text that is meant to have this one is drawn.
pub(super) fn legible(size: f32) -> f32 {
    if is_upright() { size.max(14.0) } else { size }
}

/// Call it each frame, before anything is laid out.
pub fn suit_the_window(ctx: &Context) {
    let size = ctx.content_rect().size();
    let now = match size.x {
        width if width < LEAST_ROOMS[0].x - 0.5 => Room::Phone,
        width if width < WIDEST_UPRIGHT.min(size.y / 1.2) => Room::Tablet,
        _ => Room::Wide,
    };
    if CURRENT.replace(now) != now {
        ctx.all_styles_mut(super::set_sizes);
        ctx.request_discard("the window has another shape");
    }
}

/// For a new window.
pub(super) fn forget() {
    CURRENT.set(Room::Wide);
}
