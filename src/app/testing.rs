//! The whole window with no display, for panel tests that click controls by name.

use super::shell::Shell;
use super::theme;
use crate::files::folders::Folders;
use crate::files::launch::Launch;
use crate::files::recipe::Recipe;
use crate::sim::core::{Scene, Seed};
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde_json::Value;
use std::time::{Duration, Instant};

/// A paused window of 1280×800.
pub struct Bench {
    pub harness: Harness<'static, Shell>,
    /// Where the cup's results go.
    _scratch: tempfile::TempDir,
}

/// Without one, the harness would keep every texture that was ever made.
struct NoRenderer;

impl egui_kittest::TestRenderer for NoRenderer {
    fn handle_delta(&mut self, _: &egui::TexturesDelta) {}
}

impl Bench {
    /// Opens `scene` with seed 1 and these `KEY=VALUE` settings.
    pub fn open(scene: Scene, settings: &[&str]) -> Self {
        let assignments = settings.iter().map(ToString::to_string).collect();
        Self::of_recipe(scene, &Recipe { assignments, seed: Some(Seed(1)), ..Recipe::default() })
    }

    pub fn of_recipe(scene: Scene, recipe: &Recipe) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let folders = Folders { recovery: None, results: vec![scratch.path().to_owned()] };
        let shell = Shell::new(Launch::of_recipe(Some(scene), recipe, true).unwrap(), folders);
        let mut themed = false;
        // Fonts take effect only in the frame after they are set.
        let frame = move |ctx: &egui::Context, shell: &mut Shell| {
            if std::mem::replace(&mut themed, true) {
                shell.ui(ctx)
            } else {
                theme::install(ctx)
            }
            forget_lost_focus(ctx);
        };
        let mut bench = Self {
            harness: Harness::builder()
                .with_size([1280.0, 800.0])
                .with_step_dt(0.05)
                .renderer(NoRenderer)
                .build_state(frame, shell),
            _scratch: scratch,
        };
        bench.settle();
        bench
    }

    /// The tab, its run, and what the tab adds: see `Shell::probe`.
    pub fn state(&mut self) -> Value {
        self.harness.state_mut().probe()
    }

    /// Draws frames until all but a running world has come to rest.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait_for("rest", |state| state["busy"] == false || state["run"]["running"] == true);
        self.harness.run_steps(2);
    }

    pub fn wait_for(&mut self, what: &str, holds: impl Fn(&Value) -> bool) {
        let began = Instant::now();
        while !holds(&self.state()) {
            assert!(began.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        // The state follows the clock, so it may have come about just after the last frame was drawn.
        self.harness.step();
    }

    /// Clicks the control with this name, even if it is scrolled out of sight.
    pub fn click(&mut self, name: &str) {
        let control = self.harness.query_all_by_label(name).find(|node| node.role() != Role::Label);
        control.unwrap_or_else(|| panic!("no control is named {name:?}")).click();
        self.settle();
    }

    /// Replaces a field's text, and leaves the focus in it.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, name).focus();
        self.harness.run_steps(2);
        self.harness.press_key_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.press_key(Key::Backspace);
        self.harness.input_mut().events.push(Event::Text(text.to_owned()));
        self.harness.run_steps(2);
    }

    /// Replaces a field's text and presses Enter.
    pub fn enter(&mut self, name: &str, text: &str) {
        self.fill(name, text);
        self.press(Key::Enter);
    }

    pub fn text_of(&self, field: &str) -> String {
        self.harness.get_by_role_and_label(Role::TextInput, field).value().unwrap_or_default()
    }

    pub fn press(&mut self, key: Key) {
        self.harness.press_key(key);
        self.settle();
    }

    /// Types a shortcut's character.
    pub fn type_key(&mut self, character: char) {
        self.harness.input_mut().events.push(Event::Text(character.to_string()));
        self.settle();
    }

    /// Sends the events of [`stroke`], a frame each.
    pub fn stroke(&mut self, button: PointerButton, points: &[Pos2]) {
        for event in stroke(button, points) {
            self.harness.input_mut().events.push(event);
            self.harness.step();
        }
        self.settle();
    }

    /// Whether any text or control on the screen contains these words.
    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }
}

/// Presses a button at the first point, moves through the rest, and lets go at the last.
pub fn stroke(button: PointerButton, points: &[Pos2]) -> Vec<Event> {
    let change = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
    let mut events: Vec<Event> = points.iter().copied().map(Event::PointerMoved).collect();
    events.insert(1, change(points[0], true));
    events.push(change(points[points.len() - 1], false));
    events
}

/// egui leaves the focus on a control for a frame after that has gone. The window does not mind, but
/// the tree through which the tests see it does.
fn forget_lost_focus(ctx: &egui::Context) {
    let is_gone = |&id: &egui::Id| !ctx.viewport(|viewport| viewport.this_pass.widgets.contains(id));
    if let Some(id) = ctx.memory(egui::Memory::focused).filter(is_gone) {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
    }
}
