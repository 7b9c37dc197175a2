//! Random clicks, drags, keys and resizes through all the tabs, with no display.
//!
//! `MONKEY_EVENTS=100000 cargo test --release monkey` is the long form, and `MONKEY_SEED` varies it.

use crate::shell::testing::{TestWindow, stroke};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};
use engine::run::Run;
use engine::{Generator, Seed, World};
use std::any::Any;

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
const TEXTS: [&str; 24] = [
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
    "0",
    "7,5",
    "-1e309",
    "NaN",
    "1..9:0",
    "Seán <b>",
    "999999",
];
/// The worlds are checked after every so many events.
const CHECK_EVERY: u64 = 100;

struct Monkey {
    window: TestWindow,
    chance: Generator,
}

impl Monkey {
    fn send(&mut self, event: Event) {
        self.window.harness.input_mut().events.push(event);
        self.window.harness.step();
    }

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

    fn act(&mut self) {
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
                let least = if self.chance.chance(0.2) { 400.0 } else { 640.0 };
                let size = vec2(
                    self.chance.real(least * 1.6..2000.0) as f32,
                    self.chance.real(least..1200.0) as f32,
                );
                self.window.harness.set_size(size);
                self.send(Event::PointerMoved(point));
            }
        }
    }
}

/// The world passes all the checks that a save must, and its history bears it out.
fn check<W: World>(run: &dyn Any) {
    let Some(run) = run.downcast_ref::<Run<W>>() else { return };
    let world = run.world();
    if world.bytes_held() < 1 << 20 {
        assert_eq!(W::from_state(world.to_state()).map(|again| again.digest()), Ok(world.digest()));
        assert!(run.steps_to_verify() > 2000 || run.verify(|| ()).is_ok());
    }
}

#[test]
fn no_input_panics_or_breaks_a_world() {
    let asked = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let mut monkey = Monkey {
        window: TestWindow::open("meadow", &[]),
        chance: Generator::new(Seed(asked("MONKEY_SEED", 1))),
    };
    let mut tabs = std::collections::BTreeSet::new();
    for event in 1..=asked("MONKEY_EVENTS", 1500) {
        monkey.act();
        if event % CHECK_EVERY == 0 {
            let run = monkey.window.harness.state_mut().run();
            let run = run.as_deref().map(|run| run as &dyn Any);
            if let Some(run) = run.and_then(|run| run.downcast_ref::<Run<meadow::Meadow>>()) {
                meadow::invariants::check_invariants(run.world());
            }
            for check in [check::<meadow::Meadow>, check::<ocean::Ocean>, check::<cup::Cup>] {
                run.into_iter().for_each(check);
            }
            eprintln!("{event} events, in the {}", monkey.window.state()["tab"]);
            // Chance alone could stay in one tab for long.
            monkey.window.harness.set_size(vec2(1280.0, 800.0));
            [Key::Escape; 2].into_iter().for_each(|key| monkey.window.queue_key(egui::Modifiers::NONE, key));
            monkey.window.harness.run_steps(3);
            monkey.send(Event::Text((event / CHECK_EVERY % 4 + 1).to_string()));
            tabs.insert(monkey.window.state()["tab"].to_string());
        }
    }
    assert_eq!(tabs.len(), 4);
}

#[test]
fn every_tab_survives_a_window_with_no_room() {
    let mut window = TestWindow::open("meadow", &[]);
    for (key, tab) in [('2', "Ocean"), ('3', "Cup"), ('4', "Lab"), ('1', "Meadow")] {
        window.type_key(key);
        for size in [[1.0, 1.0], [370.0, 300.0], [720.0, 480.0], [4000.0, 480.0], [1280.0, 800.0]] {
            window.harness.set_size(size.into());
            window.harness.run_steps(2);
        }
        assert_eq!(window.state()["tab"], tab);
    }
}
