//! Where a floating graph is, and how dragging moves and resizes it.

use super::steering::Steering;
use crate::stage::MARGIN;
use crate::theme;
use egui::{CornerRadius, CursorIcon, Painter, Pos2, Rect, Response, StrokeKind, Vec2, vec2};

/// A drag that starts this near to an edge moves that edge, and this near to the marked corner moves both.
const EDGE: f32 = 6.0;
const CORNER: f32 = 18.0;
/// How much of the world the plot hides.
const OPACITY: f32 = 0.78;
/// From so many times its usual area, it hides all.
const OPAQUE_FROM: f32 = 1.2;

/// The place that the viewer gave it.
#[derive(Default)]
pub struct Card {
    /// From the view's bottom left corner, where it starts out.
    placed: Option<Rect>,
    /// Where it was when a drag began, and the point that was pressed.
    grabbed: Option<(Rect, Pos2)>,
}

impl Card {
    /// Where it is in `view`: wholly inside, and no smaller than `least` if there is room.
    pub fn place(&self, view: Rect, usual: Vec2, least: Vec2) -> Rect {
        let home = Rect::from_min_size(Pos2::new(MARGIN, -MARGIN - usual.y), usual);
        let wanted = self.placed.unwrap_or(home).translate(view.left_bottom().to_vec2());
        let size = wanted.size().max(least).min(view.size());
        Rect::from_min_size(wanted.min.min(view.max - size).max(view.min).round(), size.round())
    }

    /// Follows a drag of the `handle`, which covers the card, and tells whether that changed anything.
    pub fn drag(&mut self, handle: &Response, view: Rect, open: Rect, least: Vec2, resizes: bool) -> bool {
        let sides = |rect: Rect, point: Pos2| if resizes { sides(rect, point) } else { Vec2::ZERO };
        let pressed = handle.ctx.input(|input| input.pointer.press_origin());
        self.grabbed = self.grabbed.or(pressed.map(|point| (open, point))).filter(|_| handle.dragged());
        if let Some((rect, point)) = self.grabbed.or(handle.hover_pos().map(|point| (open, point))) {
            handle.ctx.set_cursor_icon(match sides(rect, point) {
                Vec2 { x: 0.0, y: 0.0 } if handle.dragged() => CursorIcon::Grabbing,
                Vec2 { x: 0.0, y: 0.0 } if point.y < rect.top() + 2.0 * CORNER => CursorIcon::Grab,
                Vec2 { x: 0.0, y: 0.0 } => CursorIcon::Default,
                Vec2 { x: 0.0, .. } => CursorIcon::ResizeVertical,
                Vec2 { y: 0.0, .. } => CursorIcon::ResizeHorizontal,
                Vec2 { x, y } if x == y => CursorIcon::ResizeNwSe,
                _ => CursorIcon::ResizeNeSw,
            });
        }
        let Some(((mut rect, from), to)) = self.grabbed.zip(handle.interact_pointer_pos()) else {
            return false;
        };
        let (moved, sides) = (to - from, sides(rect, from));
        if moved == Vec2::ZERO {
            return false;
        }
        for axis in 0..2 {
            if sides == Vec2::ZERO {
                (rect.min[axis], rect.max[axis]) =
                    (rect.min[axis] + moved[axis], rect.max[axis] + moved[axis]);
            } else if sides[axis] < 0.0 {
                rect.min[axis] = (rect.min[axis] + moved[axis]).min(rect.max[axis] - least[axis]);
            } else if sides[axis] > 0.0 {
                rect.max[axis] += moved[axis];
            }
        }
        self.put(view, rect)
    }

    /// Follows the keys, and tells whether they changed anything.
    pub fn steer(&mut self, steering: &Steering, view: Rect, open: Rect) -> bool {
        let wanted = Rect::from_min_size(open.min + steering.nudge, open.size() + steering.growth);
        wanted != open && self.put(view, wanted)
    }

    fn put(&mut self, view: Rect, rect: Rect) -> bool {
        let placed = Some(rect.translate(-view.left_bottom().to_vec2()));
        std::mem::replace(&mut self.placed, placed) != placed
    }
}

/// Which edges are near a point: on each axis -1 for the first, 1 for the last and 0 for neither.
fn sides(rect: Rect, point: Pos2) -> Vec2 {
    let side = |axis: usize| {
        f32::from(point[axis] > rect.max[axis] - EDGE) - f32::from(point[axis] < rect.min[axis] + EDGE)
    };
    if (rect.max - point).max_elem() < CORNER { Vec2::splat(1.0) } else { vec2(side(0), side(1)) }
}

/// A large graph leaves room above it for the premise.
pub fn large(view: Rect) -> Rect {
    view.shrink(MARGIN).with_min_y(view.top() + crate::stage::headroom(view))
}

/// The strip that is left of an `open` card: its end that is nearer to the view's edge.
pub fn folded(open: Rect, view: Rect, height: f32) -> Rect {
    if open.center().y > view.center().y {
        open.with_min_y(open.bottom() - height)
    } else {
        open.with_max_y(open.top() + height)
    }
}

/// Whether the pointer or the focus is on the card that `handle` covers.
pub fn is_attended(handle: &Response) -> bool {
    let ctx = &handle.ctx;
    let focused = ctx.memory(egui::Memory::focused).and_then(|id| ctx.read_response(id));
    handle.contains_pointer()
        || handle.dragged()
        || focused.is_some_and(|own| own.layer_id == handle.layer_id)
}

/// The card's ground, its grip, and the corner that `resizes` it. One that is well over its `usual` size is there
/// to be read, so nothing shows through it.
pub fn paint(painter: &Painter, rect: Rect, usual: Vec2, header: f32, resizes: bool) {
    let colours = theme::colours();
    let opacity = if rect.area() > OPAQUE_FROM * usual.x * usual.y {
        1.0
    } else if colours == theme::on_art() {
        OPACITY
    } else {
        // Dark art would make a light card muddy.
        0.93
    };
    painter.rect(rect, 10, colours.panel.gamma_multiply(opacity), (1.0, colours.line), StrokeKind::Inside);
    // The counts need a firmer ground than the lines do.
    let foot = if rect.height() > header + 1.0 { 0 } else { 9 };
    let round = CornerRadius { nw: 9, ne: 9, sw: foot, se: foot };
    painter.rect_filled(
        rect.with_max_y(rect.top() + header).shrink(1.0),
        round,
        colours.panel.gamma_multiply(0.6),
    );
    for dot in 0..6_u8 {
        let place = vec2(10.0 + 4.5 * f32::from(dot % 2), 10.5 + 4.5 * f32::from(dot / 2));
        painter.circle_filled(rect.min + place, 1.3, colours.muted);
    }
    for length in [4.0, 9.0].into_iter().filter(|_| resizes) {
        let corner = rect.max - Vec2::splat(4.0);
        painter.line_segment([corner - vec2(length, 0.0), corner - vec2(0.0, length)], (1.2, colours.muted));
    }
}
