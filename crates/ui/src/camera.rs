//! Zooming and panning over a world.

use super::keys;
use super::widgets::{self, icon};
use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

/// How far a key pans, in points.
const PAN_STEP: f32 = 80.0;

/// The mapping between a world's units and the screen's points.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// Where the world's (0, 0) is on the screen.
    pub origin: Pos2,
    /// Points to a unit.
    pub scale: f32,
}

impl Lens {
    pub fn to_screen(self, world: Pos2) -> Pos2 {
        self.origin + world.to_vec2() * self.scale
    }

    pub fn to_world(self, screen: Pos2) -> Pos2 {
        ((screen - self.origin) / self.scale).to_pos2()
    }

    pub fn rect_to_screen(self, world: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(world.min), self.to_screen(world.max))
    }

    pub fn rect_to_world(self, screen: Rect) -> Rect {
        Rect::from_min_max(self.to_world(screen.min), self.to_world(screen.max))
    }
}

/// What a camera has to show this frame.
pub struct Framing {
    /// The whole world, in its own units.
    pub world: Rect,
    /// Where on the screen it goes when fitted.
    pub fitted_to: Rect,
    /// The closest zoom, in points to a unit.
    pub most_scale: f32,
    /// Whether dragging with the left button pans; the middle and right ones always do.
    pub left_drag_pans: bool,
}

/// The viewer's camera. It stays fitted to the world until it is moved.
#[derive(Default)]
pub struct Camera {
    /// The point of the world in the middle of the view, and the scale.
    moved: Option<(Pos2, f32)>,
    /// A zoom that a button asked for.
    zoom_asked: Option<f32>,
    was_told_to_fit: bool,
    scale: f32,
}

impl Camera {
    pub fn fit(&mut self) {
        (self.moved, self.was_told_to_fit) = (None, true);
    }

    /// Whether it has been told to fit since this was last asked.
    pub fn take_fit(&mut self) -> bool {
        std::mem::take(&mut self.was_told_to_fit)
    }

    pub fn is_fitted(&self) -> bool {
        self.moved.is_none()
    }

    /// Buttons that zoom by `factor` about the middle of the view, and one that fits.
    pub fn buttons(&mut self, ui: &mut Ui, factor: f32) {
        if widgets::icon_button(ui, icon::MAGNIFYING_GLASS_MINUS, "Zoom out", "Zoom out (-, or the wheel)")
            .clicked()
        {
            self.zoom_asked = Some(1.0 / factor);
        }
        if widgets::icon_button(ui, icon::MAGNIFYING_GLASS_PLUS, "Zoom in", "Zoom in (+, or the wheel)")
            .clicked()
        {
            self.zoom_asked = Some(factor);
        }
        if widgets::icon_button(ui, icon::CORNERS_OUT, "Fit", "Show the whole world (F)").clicked() {
            self.fit();
        }
    }

    /// Puts a point of the world in the middle, at no less than `least_scale`.
    pub fn look_at(&mut self, point: Pos2, least_scale: f32) {
        self.moved = Some((point, self.scale.max(least_scale)));
    }

    /// Takes the wheel, drags and keys (F, + and -, W A S D) over the view that `response` covers.
    pub fn update(&mut self, response: &Response, framing: &Framing) -> Lens {
        let (ctx, middle) = (&response.ctx, framing.fitted_to.center());
        if keys::typed(ctx, 'f') {
            self.fit();
            ctx.request_repaint();
        }
        let fitted = (framing.fitted_to.size() / framing.world.size()).min_elem().max(1e-4);
        let (mut centre, mut scale) = self.moved.unwrap_or((framing.world.center(), fitted));
        let (factor, about) = self.zoom(response).unwrap_or((1.0, None));
        let pan = pan(response, framing.left_drag_pans);
        if factor != 1.0 || pan != Vec2::ZERO {
            let reach = about.unwrap_or(middle) - middle;
            let zoomed = (scale * factor).clamp((fitted / 4.0).min(scale), framing.most_scale.max(fitted));
            centre += reach / scale - (reach + pan) / zoomed;
            scale = zoomed;
            self.moved = Some((centre, scale));
        }
        self.scale = scale;
        Lens { origin: middle - centre.to_vec2() * scale, scale }
    }

    /// The zoom wanted this frame, and the point on the screen that stays put.
    fn zoom(&mut self, response: &Response) -> Option<(f32, Option<Pos2>)> {
        let ctx = &response.ctx;
        let by_key =
            [('+', 1.5), ('=', 1.5), ('-', 1.0 / 1.5)].into_iter().find(|&(key, _)| keys::typed(ctx, key));
        if let Some(factor) = self.zoom_asked.take().or(by_key.map(|(_, factor)| factor)) {
            return Some((factor, None));
        }
        if let Some(pinch) = ctx.multi_touch().filter(|pinch| response.rect.contains(pinch.start_pos)) {
            return Some((pinch.zoom_delta, Some(pinch.center_pos)));
        }
        let pointer = response.hover_pos()?;
        Some((
            ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp()),
            Some(pointer),
        ))
    }
}

fn pan(response: &Response, left_drag_pans: bool) -> Vec2 {
    let panning = [PointerButton::Middle, PointerButton::Secondary]
        .into_iter()
        .chain(left_drag_pans.then_some(PointerButton::Primary));
    let dragged = panning.into_iter().any(|button| response.dragged_by(button));
    let by_key = [
        (Key::A, vec2(1.0, 0.0)),
        (Key::D, vec2(-1.0, 0.0)),
        (Key::W, vec2(0.0, 1.0)),
        (Key::S, vec2(0.0, -1.0)),
    ];
    let plain = response.ctx.input(|input| input.modifiers.is_none());
    let keyed = by_key.into_iter().filter(|&(key, _)| plain && keys::pressed(&response.ctx, key));
    let pinch = response.ctx.multi_touch().filter(|pinch| response.rect.contains(pinch.start_pos));
    let by_hand = if dragged {
        response.drag_delta()
    } else {
        pinch.map_or(Vec2::ZERO, |pinch| pinch.translation_delta)
    };
    keyed.fold(by_hand, |sum, (_, way)| sum + way * PAN_STEP)
}
