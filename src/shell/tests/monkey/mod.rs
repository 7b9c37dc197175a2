//! Random clicks, drags, keys, resizes and quits through all the tabs, with no display.
//!
//! `MONKEY_EVENTS` and `MONKEY_SEED` vary it, and `--nocapture` shows its progress and the pages that it was on.

mod hands;
mod pages;
mod sighting;
mod witness;

use crate::shell::testing::TestWindow;
use egui::{Event, Key, Modifiers, vec2};
use engine::{Generator, Seed};
use pages::{PAGES, ROOMS, Visits};
use sighting::Sighting;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use witness::Witness;
use worlds::Launch;

/// Everything is checked, and the tab changed, after every so many events.
const ROUND: u64 = 100;
/// The window is closed and opened again after every so many.
const LIFE: u64 = 700;
/// After so many events in a row away from the page that it was put on, the monkey is brought back.
const LEASH: u32 = 4;
/// The test's clock does not know what a step costs, so a larger world would be stepped for hours.
const MOST_BYTES: usize = 1 << 20;

/// Likewise for one run of a sweep, in steps of one cell. An animal costs about thirty cells.
const MOST_WORK: f64 = 2e7;

/// The number in an environment variable.
fn asked(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

fn is_heavy(plan: &lab::Plan) -> bool {
    [0, plan.combination_count() - 1].into_iter().any(|combination| {
        let settings = plan.settings_of(lab::Combination(combination));
        let values = settings.values();
        let numbers = |keys: &'static [&str]| {
            let wanted =
                values.iter().filter(move |(setting, _)| keys.iter().any(|key| setting.key.ends_with(key)));
            wanted.filter_map(|(_, value)| value.to_string().parse::<f64>().ok())
        };
        let cells = numbers(&["width", "height"]).product::<f64>().max(numbers(&["size"]).product());
        let animals: f64 = numbers(&["cats", "snakes", ".count", ".arrivals"]).sum();
        (cells + 30.0 * animals) * plan.request().steps as f64 > MOST_WORK || booms(&settings, plan.request())
    })
}

/// Whether a run that begins small grows too costly, which only trying it can tell.
fn booms(settings: &engine::AnySettings, request: &lab::Request) -> bool {
    let (mut steps, mut work) = (0, 0.0);
    let populations: Vec<usize> = settings.columns().populations().map(|(place, _)| place).collect();
    _ = settings.observe(Seed(1), &request.schedule, &mut |row, _| {
        steps += 1;
        work += populations.iter().map(|&place| f64::from(engine::series::figure(row, place))).sum::<f64>();
        if steps > request.steps || work > MOST_WORK {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    work > MOST_WORK
}

struct Monkey {
    window: TestWindow,
    chance: Generator,
    witness: Witness,
    visits: Visits,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let window = TestWindow::open(worlds::ALL.0[0].name, &[]);
        Self {
            window,
            chance: Generator::new(Seed(seed)),
            witness: Witness::default(),
            visits: Visits::default(),
        }
    }

    fn send(&mut self, event: Event) {
        self.window.harness.input_mut().events.push(event);
        self.draw();
    }

    fn draw(&mut self) {
        self.window.harness.step();
        self.window.harness.state().lab.iter().for_each(|lab| lab.cancel_if(is_heavy));
        self.witness.look(self.window.harness.state_mut());
    }

    fn sighting(&mut self) -> Option<Sighting> {
        Some(Sighting::of(self.window.harness.state_mut().tab()?.session()?))
    }

    /// One event. Whatever is saved goes to one file, which is also the one that is opened.
    fn go_on(&mut self) {
        *self.window.dialogs.0.lock() = Some(self.window.host.file("mine.wildgrid"));
        self.visits.count(&self.window);
        self.act();
        if let Some(heavy) = self.sighting().filter(|seen| seen.bytes_held > MOST_BYTES) {
            let shell = self.window.harness.state_mut();
            let scene = shell.scenes.find(heavy.run.scene()).unwrap();
            shell.launch(Launch::of_recipe(scene, &Default::default(), heavy.run.seed()).unwrap());
            self.draw();
        }
    }

    fn reopen(&mut self) {
        self.window.reopen();
        self.witness.see_the_window_close();
        self.draw();
    }

    /// Chance alone could stay in one tab for long.
    fn turn_to(&mut self, key: char) {
        self.window.harness.set_size(vec2(1280.0, 800.0));
        for _ in 0..3 {
            self.window.queue_key(Modifiers::NONE, Key::Escape);
            self.draw();
        }
        (0..2).for_each(|_| self.draw());
        self.send(Event::Text(key.to_string()));
    }
}

#[test]
fn no_input_panics_breaks_a_world_or_loses_one() {
    let (mut monkey, events) = (Monkey::new(asked("MONKEY_SEED", 1)), asked("MONKEY_EVENTS", 1500));
    let (labels, mut visited) = (
        monkey.window.harness.state().labels().into_iter().map(|(_, label)| label).collect::<Vec<_>>(),
        BTreeSet::new(),
    );
    for event in 1..=events {
        monkey.go_on();
        if event % ROUND == 0 {
            monkey.sighting().into_iter().for_each(|seen| seen.assert_sound());
            if event % LIFE == 0 {
                monkey.reopen();
            }
            monkey.witness.check(monkey.window.harness.state());
            monkey.turn_to(labels[(event / ROUND) as usize % labels.len()].key);
            visited.insert(monkey.window.state()["tab"].to_string());
            eprintln!("{event} of {events} events; {} kept worlds checked", monkey.witness.found);
        }
    }
    eprintln!("{}", monkey.visits);
    assert!(visited.len() == labels.len() && monkey.witness.found > 0, "{visited:?}");
}

#[test]
fn no_input_panics_in_a_lesson_its_editor_or_its_marks() {
    let mut monkey = Monkey::new(asked("MONKEY_SEED", 1));
    let text = include_bytes!("../../../../tests/samples/lessons/grass.toml");
    let file = tables::MemoryFile::alone("grass.toml", text.to_vec());
    for round in 0..asked("MONKEY_EVENTS", 450) / 50 {
        monkey.reopen();
        monkey.window.harness.state_mut().open_file(file.clone());
        monkey.window.settle();
        if round % 3 == 0 {
            monkey.window.click("Edit or hand out");
        } else {
            monkey.window.enter("Your name", &format!("Student {round}"));
            monkey.window.pick("Hand in", "hand-in.wildgrid");
        }
        if round % 3 == 2 {
            let files = ["hand-in.wildgrid", "mine.wildgrid"].map(|name| monkey.window.host.file(name));
            monkey.window.harness.state_mut().open_files(files.into());
            monkey.window.settle();
        }
        (0..50).for_each(|_| monkey.go_on());
        monkey.sighting().into_iter().for_each(|seen| seen.assert_sound());
        monkey.witness = Witness::default();
    }
    eprintln!("{}", monkey.visits);
}

#[test]
fn no_input_panics_on_a_page_that_is_hard_to_find_in_any_layout() {
    let mut monkey = Monkey::new(asked("MONKEY_SEED", 1));
    let each = asked("MONKEY_EVENTS", 420).div_ceil((PAGES.len() * ROOMS.len()) as u64);
    for (page, room) in PAGES.iter().flat_map(|page| ROOMS.map(|room| (page, room))) {
        eprintln!("{each} events from {}, {:?}", page.name, room.0);
        monkey.begin_on(page, room);
        let mut strayed = 0;
        for event in 1..=each {
            if strayed == LEASH {
                strayed = 0;
                if !monkey.find_the_way(page, room.1) {
                    monkey.begin_on(page, room);
                }
            }
            monkey.go_on();
            let is_there = page.is_on_show(&monkey.window) && ui::theme::room() == room.0;
            strayed = if is_there { 0 } else { strayed + 1 };
            if event % ROUND == 0 || event == each {
                monkey.sighting().into_iter().for_each(|seen| seen.assert_sound());
            }
        }
    }
    eprintln!("{}", monkey.visits);
}

#[test]
fn one_seed_gives_one_course() {
    let course = || {
        let mut monkey = Monkey::new(3);
        let state_after_an_event = |_| {
            monkey.go_on();
            monkey.window.state()
        };
        (0..60).map(state_after_an_event).collect::<Vec<_>>()
    };
    assert_eq!(course(), course());
}

#[test]
fn every_tab_survives_a_window_with_no_room() {
    let mut window = Monkey::new(1).window;
    for label in window.harness.state().labels().into_iter().map(|(_, label)| label) {
        window.type_key(label.key);
        for size in [[1.0, 1.0], [370.0, 300.0], [720.0, 480.0], [4000.0, 480.0], [1280.0, 800.0]] {
            window.harness.set_size(size.into());
            window.harness.run_steps(2);
        }
        assert_eq!(window.state()["tab"], label.name);
    }
}
