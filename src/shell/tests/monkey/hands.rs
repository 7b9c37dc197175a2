//! What the monkey does.

use super::Monkey;
use crate::shell::testing::stroke;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};

const KEYS: [Key; 17] = [
    Key::Space,
    Key::Enter,
    Key::Tab,
    Key::Escape,
    Key::Delete,
    Key::Backspace,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::PageUp,
    Key::Home,
    Key::End,
    Key::W,
    Key::Z,
    Key::Tab,
    Key::PageDown,
];
const TEXTS: [&str; 25] = [
    ".",
    ",",
    "r",
    "f",
    "n",
    "b",
    "d",
    "?",
    "]",
    "]",
    "[",
    "+",
    "-",
    "1",
    "2",
    "3",
    "4",
    "5",
    "0",
    "7,5",
    "-1e309",
    "NaN",
    "1..9:0",
    "Seán <b>",
    "999999",
];

impl Monkey {
    fn anywhere(&mut self) -> Pos2 {
        self.window
            .harness
            .ctx
            .content_rect()
            .lerp_inside(vec2(self.chance.unit() as f32, self.chance.unit() as f32))
    }

    fn on_a_control(&mut self) -> Pos2 {
        let controls = self.window.harness.query_all(by().predicate(|node| {
            node.data().supports_action(egui::accesskit::Action::Click) && !node.is_disabled()
        }));
        let places: Vec<_> = controls.filter_map(|node| node.accesskit_node().raw_bounds()).collect();
        let place = places.get(self.chance.index(places.len()));
        place.map_or(Pos2::ZERO, |place| {
            pos2((place.x0 + place.x1) as f32 / 2.0, (place.y0 + place.y1) as f32 / 2.0)
        })
    }

    fn stroke(&mut self, button: PointerButton, points: &[Pos2]) {
        let mut events = stroke(button, points).into_iter();
        // The pointer arrives in the frame of the press, which saves a third of the time.
        self.window.harness.input_mut().events.extend(events.next());
        events.for_each(|event| self.send(event));
    }

    pub(super) fn act(&mut self) {
        let (control, point, other) = (self.on_a_control(), self.anywhere(), self.anywhere());
        match self.chance.below(20) {
            0..8 => self.stroke(PointerButton::Primary, &[control]),
            8 | 9 => self.stroke(PointerButton::Primary, &[point]),
            10 => self.stroke(PointerButton::Primary, &[control, other]),
            11 => self.stroke(PointerButton::Primary, &[point, other]),
            12 => self.stroke(PointerButton::Secondary, &[point]),
            13..16 => {
                let text = TEXTS[self.chance.index(TEXTS.len())];
                self.send(Event::Text(text.to_owned()));
            }
            16 | 17 => {
                let key = KEYS[self.chance.index(KEYS.len())];
                let held = [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND];
                let modifiers = held[self.chance.index(held.len())];
                for pressed in [true, false] {
                    self.send(Event::Key { key, pressed, modifiers, repeat: false, physical_key: None });
                }
            }
            18 => {
                let delta = vec2(0.0, self.chance.real(-20.0..20.0) as f32);
                self.send(Event::MouseWheel {
                    phase: egui::TouchPhase::Move,
                    unit: egui::MouseWheelUnit::Line,
                    delta,
                    modifiers: Modifiers::NONE,
                });
            }
            _ => {
                // A phone, a tablet, a window that may be small, or a usual one.
                let [widths, heights] = match self.chance.below(10) {
                    0 => [340.0..680.0, 480.0..900.0],
                    1 => [690.0..850.0, 1030.0..1200.0],
                    2 | 3 => [640.0..2000.0, 400.0..1200.0],
                    _ => [1024.0..2000.0, 640.0..1200.0],
                };
                let size = vec2(self.chance.real(widths) as f32, self.chance.real(heights) as f32);
                self.window.harness.set_size(size);
                self.send(Event::PointerMoved(point));
            }
        }
    }
}
