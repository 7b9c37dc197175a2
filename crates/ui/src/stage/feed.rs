//! A few lines on what has just happened, slow enough to read.

use crate::{theme, widgets};
use egui::{Align2, Color32, Rect, Ui, vec2};
use std::collections::VecDeque;

const MOST_LINES: usize = 5;
const LINE_HEIGHT: f32 = 25.0;
/// Seconds between lines. What happens sooner goes untold.
const PAUSE: f64 = 1.5;
const LEAST_WIDTH: f32 = 130.0;

/// The latest lines, newest first, each with the colour of its dot.
#[derive(Default)]
pub struct Feed {
    lines: VecDeque<(String, Color32)>,
    /// When there is room for the next.
    due: f64,
}

impl Feed {
    /// Whether enough time has passed for another line.
    pub fn is_ready(&self, ctx: &egui::Context) -> bool {
        ctx.input(|input| input.time) >= self.due
    }

    pub fn post(&mut self, ctx: &egui::Context, line: String, colour: Color32) {
        self.lines.truncate(MOST_LINES - 1);
        self.lines.push_front((line, colour));
        self.due = ctx.input(|input| input.time) + PAUSE;
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Paints as many as fit, down the right side of `room`. Clicks go through to the world.
    pub fn paint(&self, ui: &Ui, room: Rect) {
        let fitting = if room.width() < LEAST_WIDTH { 0 } else { (room.height() / LINE_HEIGHT) as usize };
        for (place, (line, colour)) in self.lines.iter().take(fitting).enumerate() {
            let ink = if place == 0 { theme::colours().text } else { theme::colours().muted };
            let words =
                widgets::one_line(ui.painter(), line.clone(), theme::regular(12.5), ink, room.width() - 32.0);
            let corner = room.right_top() + vec2(0.0, place as f32 * LINE_HEIGHT);
            let pill = Align2::RIGHT_TOP.anchor_size(corner, vec2(words.size().x + 32.0, LINE_HEIGHT - 3.0));
            ui.painter().rect_filled(pill, 11, theme::overlay().fill);
            ui.painter().circle_filled(pill.left_center() + vec2(12.0, 0.0), 3.0, *colour);
            ui.painter().galley(pill.left_center() + vec2(22.0, -words.size().y / 2.0), words, ink);
            super::caption(ui, pill, ("feed", place), line);
        }
    }
}
