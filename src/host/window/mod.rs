//! Between a desktop's window and egui: input one way, and the clipboard and the pointer's shape the other.

mod clipboard;
mod input;

use super::screen::Screen;
use egui::{CursorIcon, OutputCommand, PlatformOutput};
use input::Input;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad;

/// The window's size when it opens, in points.
pub const OPENING_SIZE: [f32; 2] = [1280.0, 800.0];

/// egui, running in macroquad's window.
pub struct Bridge {
    screen: Screen,
    subscriber: usize,
    pub input: Input,
    /// The user's own choice of pixels to a point.
    asked_scale: Option<f32>,
    fills_screen: bool,
}

impl Bridge {
    pub fn new(asked_scale: Option<f32>) -> Result<Self, String> {
        let bridge = Self {
            screen: Screen::new()?,
            subscriber: register_input_subscriber(),
            input: Input::new(egui::os::OperatingSystem::from_target_os()),
            asked_scale,
            fills_screen: false,
        };
        // On X11 a window's size is in pixels, whatever the scale.
        if cfg!(target_os = "linux") && bridge.scale() != 1.0 {
            let [width, height] = OPENING_SIZE.map(|side| (side * bridge.scale()) as u32);
            miniquad::window::set_window_size(width, height);
        }
        Ok(bridge)
    }

    pub fn ctx(&self) -> &egui::Context {
        &self.screen.ctx
    }

    /// Takes in the new input, and says whether there is any, or a new size, to draw a frame for.
    pub fn collect(&mut self) -> bool {
        let was_dragging = self.input.holds_a_button();
        repeat_all_miniquad_input(&mut self.input, self.subscriber);
        self.input.resume_drags(macroquad::input::is_mouse_button_down);
        if self.input.holds_a_button() != was_dragging {
            follow_pointer_outside(!was_dragging);
        }
        let resized = std::mem::replace(&mut self.screen.size, miniquad::window::screen_size().into())
            != self.screen.size;
        resized || self.input.is_waiting()
    }

    /// Hands egui the input, runs `ui`, and paints the result at `zoom` times the usual size.
    pub fn frame(&mut self, zoom: f32, ui: impl FnMut(&mut egui::Ui)) {
        let scale = self.screen.fitting_scale(self.scale() * zoom);
        let events = self.input.take(scale, self.screen.is_typing(), clipboard::read);
        obey(&self.screen.frame(scale, events, ui));
    }

    pub fn fill_screen(&mut self, fills: bool) {
        if std::mem::replace(&mut self.fills_screen, fills) != fills {
            miniquad::window::set_fullscreen(fills);
        }
    }

    /// Pixels to a point, before any zoom.
    pub fn scale(&self) -> f32 {
        self.asked_scale.unwrap_or_else(miniquad::window::dpi_scale)
    }
}

/// Does what egui asks of the system: copying, and the pointer's shape.
fn obey(output: &PlatformOutput) {
    use miniquad::CursorIcon as Shape;
    for command in &output.commands {
        if let OutputCommand::CopyText(text) = command {
            clipboard::write(text);
        }
    }
    miniquad::window::set_mouse_cursor(match output.cursor_icon {
        CursorIcon::PointingHand => Shape::Pointer,
        CursorIcon::Text => Shape::Text,
        CursorIcon::Crosshair => Shape::Crosshair,
        CursorIcon::Move | CursorIcon::AllScroll => Shape::Move,
        CursorIcon::ResizeHorizontal => Shape::EWResize,
        CursorIcon::ResizeVertical => Shape::NSResize,
        CursorIcon::ResizeNeSw => Shape::NESWResize,
        CursorIcon::ResizeNwSe => Shape::NWSEResize,
        CursorIcon::Wait | CursorIcon::Progress => Shape::Wait,
        CursorIcon::Help => Shape::Help,
        CursorIcon::NotAllowed => Shape::NotAllowed,
        _ => Shape::Default,
    });
}

/// Windows tells of a release outside the window only if asked to, and miniquad does not ask.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the pointer is only captured through the Windows API")]
fn follow_pointer_outside(follow: bool) {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetActiveWindow, ReleaseCapture, SetCapture};
    // SAFETY: the handle is this thread's own window or null, and both are allowed.
    unsafe { if follow { _ = SetCapture(GetActiveWindow()) } else { _ = ReleaseCapture() } }
}

#[cfg(not(windows))]
fn follow_pointer_outside(_: bool) {}
