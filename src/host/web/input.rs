//! Turns what the script reports into egui's events.

use crate::host::screen::{one_frame_of, pasted};
use egui::{
    Event, ImeEvent, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase,
    pos2, vec2,
};
use serde::Deserialize;
use std::collections::VecDeque;

/// Something that the user did. Places are in the browser's pixels.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Gesture {
    Move {
        x: f32,
        y: f32,
    },
    /// Left, right or middle, from 0.
    Button {
        button: usize,
        pressed: bool,
        held: Held,
    },
    Gone,
    /// In notches.
    Wheel {
        x: f32,
        y: f32,
        held: Held,
    },
    Touch {
        id: i64,
        phase: Phase,
        x: f32,
        y: f32,
    },
    Key {
        name: String,
        pressed: bool,
        held: Held,
    },
    Text {
        text: String,
    },
    Composing {
        text: String,
    },
    Composed {
        text: String,
    },
    Copy,
    Cut,
    Paste {
        text: String,
    },
    Focus {
        on: bool,
    },
}

/// The modifier keys that are down.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Held {
    alt: bool,
    ctrl: bool,
    shift: bool,
    meta: bool,
}

/// What a finger has just done.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Down,
    Move,
    Up,
    Cancel,
}

/// Input that egui has yet to see.
#[derive(Default)]
pub struct Input {
    waiting: VecDeque<Event>,
    modifiers: Modifiers,
    pointer: Pos2,
}

impl Input {
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn add(&mut self, gesture: Gesture) {
        let event = match gesture {
            Gesture::Move { x, y } => {
                self.pointer = pos2(x, y);
                Event::PointerMoved(self.pointer)
            }
            Gesture::Button { button, pressed, held } => {
                let button =
                    [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle][button];
                Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.hold(held) }
            }
            Gesture::Gone => Event::PointerGone,
            Gesture::Wheel { x, y, held } => {
                let (unit, phase) = (MouseWheelUnit::Line, TouchPhase::Move);
                Event::MouseWheel { unit, delta: vec2(x, y), phase, modifiers: self.hold(held) }
            }
            Gesture::Touch { id, phase, x, y } => {
                let phase = match phase {
                    Phase::Down => TouchPhase::Start,
                    Phase::Move => TouchPhase::Move,
                    Phase::Up => TouchPhase::End,
                    Phase::Cancel => TouchPhase::Cancel,
                };
                Event::Touch {
                    device_id: TouchDeviceId(0),
                    id: TouchId(id as u64),
                    phase,
                    pos: pos2(x, y),
                    force: None,
                }
            }
            Gesture::Key { name, pressed, held } => {
                let modifiers = self.hold(held);
                let Some(key) = Key::from_name(&name) else { return };
                // egui works out for itself whether it is a repeat.
                Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
            }
            Gesture::Text { text } => Event::Text(text),
            Gesture::Composing { text } => Event::Ime(ImeEvent::Preedit { text, active_range_chars: None }),
            Gesture::Composed { text } => Event::Ime(ImeEvent::Commit(text)),
            Gesture::Copy => Event::Copy,
            Gesture::Cut => Event::Cut,
            Gesture::Paste { text } => Event::Paste(pasted(&text)),
            Gesture::Focus { on } => {
                self.hold(Held::default());
                Event::WindowFocused(on)
            }
        };
        self.waiting.push_back(event);
    }

    /// One frame's events, at `scale` of the browser's pixels to a point.
    pub fn take(&mut self, scale: f32, is_typing: bool) -> Vec<Event> {
        let mut events = one_frame_of(&mut self.waiting, is_typing);
        for event in &mut events {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } | Event::Touch { pos, .. } =
                event
            {
                *pos = *pos / scale;
            }
        }
        events
    }

    /// Cmd and Ctrl both give commands, since a browser may not tell the truth about its system.
    fn hold(&mut self, Held { alt, ctrl, shift, meta }: Held) -> Modifiers {
        let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: meta, command: ctrl || meta };
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.waiting.push_back(Event::ModifiersChanged(modifiers));
        }
        modifiers
    }
}
