//! Between macroquad and egui: input one way, and painting the other.

use super::OPENING_SIZE;
use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, RenderingBackend};
use std::collections::VecDeque;

/// The layout needs this many points. In a smaller window everything is drawn smaller.
const LEAST_SIZE: [f32; 2] = [1024.0, 640.0];

/// One notch of the wheel, as each platform reports it.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    40.0
} else {
    1.0
};

enum Input {
    Pointer(f32, f32),
    Wheel(f32, f32),
    Button(MouseButton, f32, f32, bool),
    Character(char),
    Key(KeyCode, KeyMods, bool),
}

/// Input that egui has yet to see.
#[derive(Default)]
struct Inbox(VecDeque<Input>);

pub struct Bridge {
    egui: EguiMq,
    subscriber: usize,
    inbox: Inbox,
    /// The window's size in pixels.
    size: (f32, f32),
    /// The user's own choice of pixels to a point.
    asked_scale: Option<f32>,
}

impl Bridge {
    pub fn new(asked_scale: Option<f32>) -> Self {
        let bridge = Self {
            egui: with_backend(EguiMq::new),
            subscriber: register_input_subscriber(),
            inbox: Inbox::default(),
            size: miniquad::window::screen_size(),
            asked_scale,
        };
        // On X11 a window's size is in pixels, whatever the scale.
        if cfg!(target_os = "linux") && bridge.scale() != 1.0 {
            let [width, height] = OPENING_SIZE.map(|side| (side * bridge.scale()) as u32);
            miniquad::window::set_window_size(width, height);
        }
        bridge
    }

    pub fn ctx(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// Takes in the new input, and says whether there is any, or a new size, to draw a frame for.
    pub fn collect(&mut self) -> bool {
        repeat_all_miniquad_input(&mut self.inbox, self.subscriber);
        let resized = std::mem::replace(&mut self.size, miniquad::window::screen_size()) != self.size;
        resized || !self.inbox.0.is_empty()
    }

    /// Hands egui the input, runs `ui`, and paints the result.
    pub fn frame(&mut self, mut ui: impl FnMut(&egui::Context)) {
        let (width, height) = self.size;
        // Steps of a sixteenth keep a resize from redrawing the fonts at every pixel.
        let fitting = ((width / LEAST_SIZE[0]).min(height / LEAST_SIZE[1]) * 16.0).floor() / 16.0;
        self.ctx().set_pixels_per_point(self.scale().min(fitting).max(0.5));
        self.hand_over();
        with_backend(|backend| {
            self.egui.run(backend, |_, ctx| ui(ctx));
            self.egui.draw(backend);
        });
    }

    fn scale(&self) -> f32 {
        self.asked_scale.unwrap_or_else(miniquad::window::dpi_scale)
    }

    /// Passes input on up to and including the first button, or key that is not typing. egui
    /// judges a frame by its last state, so on a slow frame a click, a drag or a Tab would
    /// otherwise land where the next one did.
    fn hand_over(&mut self) {
        while let Some(input) = self.inbox.0.pop_front() {
            match input {
                Input::Pointer(x, y) => self.egui.mouse_motion_event(x, y),
                Input::Wheel(dx, dy) => self.egui.mouse_wheel_event(dx / NOTCH, dy / NOTCH),
                Input::Character(character) => self.egui.char_event(character),
                Input::Button(button, x, y, true) => return self.egui.mouse_button_down_event(button, x, y),
                Input::Button(button, x, y, false) => return self.egui.mouse_button_up_event(button, x, y),
                Input::Key(key, modifiers, false) => self.egui.key_up_event(key, modifiers),
                Input::Key(key, modifiers, true) => {
                    self.egui.key_down_event(key, modifiers);
                    let is_typing = self.ctx().memory(egui::Memory::focused).is_some();
                    if !is_typing || matches!(key, KeyCode::Tab | KeyCode::Enter | KeyCode::Escape) {
                        return;
                    }
                }
            }
        }
    }
}

#[expect(unsafe_code, reason = "macroquad lends its rendering backend only through an unsafe call")]
fn with_backend<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: this runs on macroquad's own thread, and `work` calls nothing in macroquad, so
    // the borrow of its context is the only one while it lasts.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    work(gl.quad_context)
}

impl Inbox {
    /// X11 reports the modifiers as they were before the event, so a modifier key corrects its own.
    fn key(&mut self, key: KeyCode, mut modifiers: KeyMods, down: bool) {
        match key {
            KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = down,
            KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = down,
            KeyCode::LeftAlt | KeyCode::RightAlt => modifiers.alt = down,
            KeyCode::LeftSuper | KeyCode::RightSuper => modifiers.logo = down,
            _ => {}
        }
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        modifiers.ctrl &= !modifiers.alt;
        self.0.push_back(Input::Key(
            if key == KeyCode::KpEnter { KeyCode::Enter } else { key },
            modifiers,
            down,
        ));
    }

    /// macroquad reports the pointer's entering the window as the release of an unknown button.
    fn button(&mut self, button: MouseButton, x: f32, y: f32, down: bool) {
        self.0.push_back(if button == MouseButton::Unknown {
            Input::Pointer(x, y)
        } else {
            Input::Button(button, x, y, down)
        });
    }
}

impl EventHandler for Inbox {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push_back(Input::Pointer(x, y));
    }

    fn mouse_wheel_event(&mut self, dx: f32, dy: f32) {
        self.0.push_back(Input::Wheel(dx, dy));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.0.push_back(Input::Character(character));
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        self.key(key, modifiers, true);
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.key(key, modifiers, false);
    }
}
