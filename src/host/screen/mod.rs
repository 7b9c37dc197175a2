//! egui, painted into macroquad's window on a desktop or into its canvas in a browser.

mod painter;

use egui::{Event, Key, PlatformOutput, Pos2, RawInput, Rect, Vec2};
use macroquad::miniquad::{self, RenderingBackend};
use painter::Painter;
use std::collections::VecDeque;
use ui::theme::LEAST_ROOMS;

/// How many points a notch of the wheel scrolls. In a browser, egui's own choice is a fifth of this.
const NOTCH: f32 = 40.0;

/// egui, and the means to paint what it lays out.
pub struct Screen {
    pub ctx: egui::Context,
    /// In pixels.
    pub size: Vec2,
    painter: Painter,
    /// It takes the place of macroquad's once the graphics have been lost, since that remembers their old state.
    backend: Option<Box<dyn RenderingBackend>>,
}

impl Screen {
    pub fn new() -> Result<Self, String> {
        let (ctx, size) = (egui::Context::default(), miniquad::window::screen_size().into());
        ctx.options_mut(|options| options.input_options.line_scroll_speed = NOTCH);
        Ok(Self { ctx, size, painter: with_backend(Painter::new)?, backend: None })
    }

    /// Makes anew all that the graphics card held, after a browser has taken that away.
    #[cfg(target_family = "wasm")]
    pub fn restore(&mut self) -> Result<(), String> {
        let backend = self.backend.insert(miniquad::window::new_rendering_backend());
        self.painter.restore(&mut **backend)
    }

    /// Pixels to a point: as `wanted`, or fewer if the tabs would not fit.
    pub fn fitting_scale(&self, wanted: f32) -> f32 {
        // Steps of a sixteenth keep a resize from redrawing the fonts at every pixel.
        let [wide, upright] = LEAST_ROOMS.map(|least| ((self.size / least).min_elem() * 16.0).floor() / 16.0);
        let fitting = wide.max(upright);
        wanted.min(fitting).max(0.5)
    }

    pub fn is_typing(&self) -> bool {
        self.ctx.memory(egui::Memory::focused).is_some()
    }

    /// Hands egui the `events`, runs `ui`, and paints the result.
    pub fn frame(&mut self, scale: f32, events: Vec<Event>, ui: impl FnMut(&mut egui::Ui)) -> PlatformOutput {
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size / scale)),
            time: Some(miniquad::date::now()),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let output = self.ctx.run_ui(input, ui);
        let primitives = self.ctx.tessellate(output.shapes, scale);
        let paint = |gl: &mut dyn RenderingBackend| {
            self.painter.paint(gl, primitives, output.textures_delta, self.size, scale);
            gl.commit_frame();
        };
        match &mut self.backend {
            Some(own) => paint(&mut **own),
            None => with_backend(paint),
        }
        output.platform_output
    }
}

/// Takes one frame's events: those up to and including the first button, or key that is not typing. egui judges
/// a frame by its last state, so on a slow frame a click, a drag or a Tab would otherwise land where the next one did.
pub fn one_frame_of(waiting: &mut VecDeque<Event>, is_typing: bool) -> Vec<Event> {
    let ends_frame = |event: &Event| match event {
        Event::PointerButton { .. } => true,
        Event::Text(_) => !is_typing,
        Event::Key { key, pressed: true, .. } => {
            !is_typing || matches!(key, Key::Tab | Key::F6 | Key::Enter | Key::Escape)
        }
        _ => false,
    };
    let count = waiting.iter().position(ends_frame).map_or(waiting.len(), |last| last + 1);
    waiting.drain(..count).collect()
}

/// A copied cell or line brings its line end along. In a one-line field, egui makes a space of each one that is left.
pub fn pasted(clipboard: &str) -> String {
    clipboard.trim_matches(['\r', '\n']).replace("\r\n", "\n")
}

#[expect(unsafe_code, reason = "macroquad lends its rendering backend only through an unsafe call")]
fn with_backend<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: this runs on macroquad's own thread, and `work` calls nothing in macroquad, so
    // the borrow of its context is the only one while it lasts.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    work(gl.quad_context)
}
