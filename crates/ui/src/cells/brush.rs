//! A round brush, whatever it paints with.

use super::Viewport;
use crate::{theme, widgets};
use egui::{CursorIcon, Painter, PointerButton, Pos2, Response, Slider, Ui};
use engine::words::counted;

/// The brush's size, and the stroke that it is making.
#[derive(Default)]
pub struct Brush {
    pub radius: u32,
    widest_radius: u32,
    drag: Option<Drag>,
}

/// One straight part of a stroke.
pub struct Dab {
    pub from: [u32; 2],
    pub to: [u32; 2],
    pub radius: u32,
    /// One undo should take it back together with the part before.
    pub joined: bool,
}

/// A press of the button, while it lasts.
struct Drag {
    /// Where the pointer was last, and whether that was over the world.
    at: [u32; 2],
    inside: bool,
    /// Whether it has painted yet.
    begun: bool,
}

impl Brush {
    /// Makes the brush a handy size for a world.
    pub fn size_for(&mut self, [width, height]: [u32; 2]) {
        let longest = width.max(height);
        (self.radius, self.widest_radius) = (longest / 64, (longest / 8).clamp(2, 512));
    }

    /// What a click on this cell would paint.
    pub fn dab(&self, cell: [u32; 2]) -> Dab {
        Dab { from: cell, to: cell, radius: self.radius, joined: false }
    }

    /// Has `paint` follow the pointer's way since the last frame. It says whether it could.
    pub fn follow(&mut self, response: &Response, viewport: &Viewport, paint: impl FnOnce(Dab) -> bool) {
        let (held, pressed_at) =
            response.ctx.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
        let is_painting = (held && response.is_pointer_button_down_on())
            || response.clicked()
            || response.drag_stopped_by(PointerButton::Primary);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_painting) {
            let drag = self.drag.get_or_insert_with(|| Drag::at(pressed_at.unwrap_or(pointer), viewport));
            let next = Drag::at(pointer, viewport);
            // A line that crosses the edge runs right up to it, but none is drawn along the outside.
            if (drag.inside || next.inside) && (!drag.begun || next.at != drag.at) {
                drag.begun |=
                    paint(Dab { from: drag.at, to: next.at, radius: self.radius, joined: drag.begun });
                // The counts and the history were laid out before this.
                response.ctx.request_repaint();
            }
            (drag.at, drag.inside) = (next.at, next.inside);
        }
        if !held {
            self.drag = None;
        }
        if response.dragged() && self.drag.is_none() {
            response.ctx.set_cursor_icon(CursorIcon::Move);
        } else if response.hovered() {
            response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    pub fn size_slider(&mut self, ui: &mut Ui) {
        let mut across = 2 * self.radius + 1;
        let slider = Slider::new(&mut across, 1..=2 * self.widest_radius + 1).logarithmic(true).step_by(2.0);
        widgets::named(widgets::slim(ui, 84.0, slider), "Brush size", "How wide the brush is");
        self.radius = across / 2;
        widgets::readout(ui, 62.0, counted(across, "cell"));
    }
}

impl Viewport {
    /// Marks the cells within `radius` of this one: light on dark, so that it shows over anything.
    pub fn outline(&self, painter: &Painter, cell: [u32; 2], radius: u32) {
        let cell = self.rect_of(cell);
        for stroke in [(3.5, theme::on_art().backdrop.gamma_multiply(0.7)), (1.5, theme::on_art().text)] {
            if radius > 0 {
                painter.circle_stroke(cell.center(), (radius as f32 + 0.5) * cell.width(), stroke);
            } else {
                let square = cell.expand((2.0 - cell.width() / 2.0).max(1.0));
                painter.rect_stroke(square, cell.width() / 8.0, stroke, egui::StrokeKind::Middle);
            }
        }
    }
}

impl Drag {
    fn at(pointer: Pos2, viewport: &Viewport) -> Self {
        Self {
            at: viewport.cell_nearest(pointer),
            inside: viewport.cell_under(pointer).is_some(),
            begun: false,
        }
    }
}
