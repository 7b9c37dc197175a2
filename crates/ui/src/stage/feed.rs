//! A few lines on what has just happened, slow enough to read.

use crate::{theme, widgets};
use egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};
use std::collections::VecDeque;
use std::f32::consts::TAU;

const MOST_LINES: usize = 5;
const LINE_HEIGHT: f32 = 21.0;
const DOT_ROOM: f32 = 16.0;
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
            let (art, top) = (theme::on_art(), room.top() + place as f32 * LINE_HEIGHT);
            let ink = if place == 0 { art.text } else { art.muted };
            let font = theme::regular(13.0);
            let words = widgets::one_line(ui.painter(), line.clone(), font, ink, room.width() - DOT_ROOM);
            let place_of_words =
                Align2::RIGHT_TOP.anchor_size(pos2(room.right() - DOT_ROOM, top), words.size());
            // On a ground of its own a line would pass for a button, so a dark edge lifts it off the world.
            for way in 0..8_u8 {
                let at = place_of_words.min + Vec2::angled(f32::from(way) * TAU / 8.0) * 1.3;
                ui.painter().galley_with_override_text_color(at, words.clone(), art.backdrop);
            }
            ui.painter().galley(place_of_words.min, words, ink);
            ui.painter().circle(
                place_of_words.right_center() + vec2(10.0, 0.0),
                3.5,
                *colour,
                (1.0, art.muted),
            );
            super::caption(ui, place_of_words, ("feed", place), line);
        }
    }
}
