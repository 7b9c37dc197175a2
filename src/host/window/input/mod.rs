//! Turns miniquad's input into egui's, and corrects what each system reports amiss.

use crate::host::screen::{one_frame_of, pasted};
use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use key_codes::key_of;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use std::collections::VecDeque;

mod key_codes;
mod layout;
#[cfg(test)]
mod tests;

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

/// Input that egui has yet to see. Places are in pixels until they are taken.
pub struct Input {
    system: OperatingSystem,
    waiting: VecDeque<Event>,
    modifiers: Modifiers,
    pointer: Pos2,
    held: Vec<PointerButton>,
    /// Asked at each key press for its combining accent, which it has if it is a dead key that the system leaves to us.
    pub dead_keys: Box<dyn FnMut() -> Option<char>>,
    /// The accent for the next character.
    accent: Option<char>,
}

impl Input {
    pub fn new(system: OperatingSystem) -> Self {
        Self {
            system,
            waiting: VecDeque::new(),
            modifiers: Modifiers::NONE,
            pointer: Pos2::ZERO,
            held: vec![],
            dead_keys: Box::new(|| None),
            accent: None,
        }
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn holds_a_button(&self) -> bool {
        !self.held.is_empty()
    }

    /// macroquad reports a drag that comes back into the window as a release. This takes back
    /// the waiting release of any button that `is_down` even so.
    pub fn resume_drags(&mut self, is_down: impl Fn(MouseButton) -> bool) {
        for (_, down) in BUTTONS.into_iter().filter(|&(button, _)| is_down(button)) {
            let is_its =
                |event: &Event| matches!(event, Event::PointerButton { button, .. } if *button == down);
            if let Some(last) = self.waiting.iter_mut().rfind(|event| is_its(event))
                && let Event::PointerButton { pos, pressed: false, .. } = *last
            {
                *last = Event::PointerMoved(pos);
                self.held.push(down);
            }
        }
    }

    /// One frame's events, at `scale` pixels to a point.
    pub fn take(&mut self, scale: f32, is_typing: bool, mut clipboard: impl FnMut() -> String) -> Vec<Event> {
        let mut events = one_frame_of(&mut self.waiting, is_typing);
        for event in &mut events {
            match event {
                Event::PointerMoved(pos) | Event::PointerButton { pos, .. } => *pos = *pos / scale,
                Event::Paste(text) => *text = pasted(&clipboard()),
                _ => {}
            }
        }
        events
    }

    fn key(&mut self, code: KeyCode, mut held: KeyMods, pressed: bool) {
        // X11 reports the modifiers as they were before the event, so a modifier key corrects its own.
        match code {
            KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = pressed,
            KeyCode::LeftShift | KeyCode::RightShift => held.shift = pressed,
            KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = pressed,
            KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = pressed,
            _ => {}
        }
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        let ctrl = held.ctrl && !held.alt;
        let (mac_cmd, command) = match self.system {
            OperatingSystem::Mac => (held.logo, held.logo),
            _ => (false, ctrl),
        };
        let modifiers = Modifiers { alt: held.alt, ctrl, shift: held.shift, mac_cmd, command };
        self.set_modifiers(modifiers);
        // Its release is passed on in any case, lest it stay down.
        let is_settled = |&key: &Key| !(pressed && command && layout::goes_by_character(self.system, key));
        if let Some(key) = key_of(code).filter(is_settled) {
            self.push_key(key, pressed);
        }
    }

    fn push_key(&mut self, key: Key, pressed: bool) {
        let modifiers = self.modifiers;
        self.waiting.push_back(match key {
            Key::X if modifiers.command && pressed => Event::Cut,
            Key::C if modifiers.command && pressed => Event::Copy,
            Key::V if modifiers.command && pressed => Event::Paste(String::new()),
            // egui works out for itself whether it is a repeat.
            _ => Event::Key { key, physical_key: None, pressed, repeat: false, modifiers },
        });
    }

    fn set_modifiers(&mut self, modifiers: Modifiers) {
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.waiting.push_back(Event::ModifiersChanged(modifiers));
        }
    }

    fn button(&mut self, button: PointerButton, pressed: bool) {
        self.held.retain(|&held| held != button);
        self.held.extend(pressed.then_some(button));
        let (pos, modifiers) = (self.pointer, self.modifiers);
        self.waiting.push_back(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn release_buttons(&mut self) {
        std::mem::take(&mut self.held).into_iter().for_each(|button| self.button(button, false));
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pointer = pos2(x, y);
        self.waiting.push_back(Event::PointerMoved(self.pointer));
    }

    fn mouse_wheel_event(&mut self, dx: f32, dy: f32) {
        let notch = match self.system {
            // Windows alone counts a turn to the right as positive.
            OperatingSystem::Windows => vec2(-120.0, 120.0),
            // A Mac reports points, and egui scrolls this many for a notch.
            OperatingSystem::Mac => vec2(40.0, 40.0),
            _ => vec2(1.0, 1.0),
        };
        self.waiting.push_back(Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: vec2(dx, dy) / notch,
            phase: TouchPhase::Move,
            modifiers: self.modifiers,
        });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.pointer = pos2(x, y);
        button_of(button).into_iter().for_each(|button| self.button(button, true));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        match button_of(button) {
            Some(button) if self.held.contains(&button) => {
                self.pointer = pos2(x, y);
                self.button(button, false);
            }
            Some(_) => self.mouse_motion_event(x, y),
            // This is how macroquad reports the pointer's entering with no button down, so any
            // that seems held was let go outside.
            None => {
                self.release_buttons();
                self.mouse_motion_event(x, y);
            }
        }
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        // A Mac reports arrows and function keys as characters for private use.
        let is_text = !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character);
        let accent = self.accent.take();
        if self.modifiers.command {
            let key = layout::shortcut_key(character);
            if let Some(key) = key.filter(|&key| layout::goes_by_character(self.system, key)) {
                self.push_key(key, true);
                self.push_key(key, false);
            }
        } else if is_text && !self.modifiers.ctrl && !self.modifiers.mac_cmd {
            let text = accent.map_or(character.to_string(), |accent| layout::accented(accent, character));
            self.waiting.push_back(Event::Text(text));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _: bool) {
        match ((self.dead_keys)(), self.accent) {
            (Some(accent), Some(earlier)) if accent == earlier => self.char_event(' ', held, false),
            (Some(accent), _) => self.accent = Some(accent),
            (None, _) => self.key(code, held, true),
        }
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false);
    }

    /// miniquad's name for losing the focus, after which releases go to another window.
    fn window_minimized_event(&mut self) {
        self.release_buttons();
        self.set_modifiers(Modifiers::NONE);
        self.waiting.push_back(Event::WindowFocused(false));
    }

    fn window_restored_event(&mut self) {
        self.waiting.push_back(Event::WindowFocused(true));
    }
}

fn button_of(button: MouseButton) -> Option<PointerButton> {
    BUTTONS.into_iter().find(|&(known, _)| known == button).map(|(_, button)| button)
}
