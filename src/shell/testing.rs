//! The whole window with no display, for panel tests that click controls by name.

use super::Shell;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use engine::Seed;
use engine::recipe::Recipe;
use serde_json::Value;
use std::sync::Arc;
use ui::host::Dialogs;
use ui::host::testing::{TestDialogs, TestHost};
use ui::services::Services;
use ui::theme;
use worlds::Launch;

/// A paused window of 1280×800.
pub struct TestWindow {
    pub harness: Harness<'static, Shell>,
    pub host: Arc<TestHost>,
    /// Answers the next file dialog, unless the window was given dialogs of its own.
    pub dialogs: TestDialogs,
}

/// Without one, the harness would keep every texture that was ever made.
struct NoRenderer;

impl egui_kittest::TestRenderer for NoRenderer {
    fn handle_delta(&mut self, changes: &mut egui::TexturesDelta) {
        changes.clear();
    }
}

impl TestWindow {
    /// Opens `scene` with seed 1 and these `KEY=VALUE` settings.
    pub fn open(scene: &str, settings: &[&str]) -> Self {
        let assignments = settings.iter().map(ToString::to_string).collect();
        Self::of_recipe(scene, &Recipe { assignments, seed: Some(Seed(1)), ..Recipe::default() })
    }

    pub fn of_recipe(scene: &str, recipe: &Recipe) -> Self {
        Self::on(TestHost::new(), scene, recipe)
    }

    /// Closes the window, and opens another with the same files, on the first scene.
    pub fn reopen(&mut self) {
        self.harness.state_mut().close();
        *self = self.another();
    }

    /// As [`Self::reopen`], with only the warning that a browser gives.
    pub fn reload(&mut self) {
        self.harness.state_mut().keep_all();
        *self = self.another();
    }

    /// A second window with the same files, on the first scene.
    pub fn another(&self) -> Self {
        Self::on(Arc::clone(&self.host), worlds::ALL.0[0].name, &Recipe::default())
    }

    /// Lets enough time pass for all work to be written.
    pub fn rest(&mut self) {
        (0..150).for_each(|_| self.host.pass_a_frame());
        self.settle();
    }

    fn on(host: Arc<TestHost>, scene: &str, recipe: &Recipe) -> Self {
        let launch = Launch::of_recipe(worlds::ALL.find(scene).unwrap(), recipe, Seed(1)).unwrap();
        let (launch, dialogs) = (Launch { running: false, ..launch }, TestDialogs::default());
        Self {
            dialogs: dialogs.clone(),
            ..Self::new(crate::tabs::WORLD_TABS, launch, host, Box::new(dialogs))
        }
    }

    /// Clicks a control that asks for a file, and answers with this name.
    pub fn pick(&mut self, control: &str, name: &str) {
        *self.dialogs.0.lock() = Some(self.host.file(name));
        self.click(control);
    }

    pub fn new(
        world_tabs: tab::WorldTabs,
        launch: Launch,
        host: Arc<TestHost>,
        dialogs: Box<dyn Dialogs>,
    ) -> Self {
        let shell = Shell::new(world_tabs, launch, Services::new(host.clone(), dialogs));
        let (mut themed, own_host) = (false, Arc::clone(&host));
        // Fonts take effect only in the frame after they are set.
        let frame = move |ui: &mut egui::Ui, shell: &mut Shell| {
            // The harness keeps a margin, which the window does not have.
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(ui.content_rect()));
            if std::mem::replace(&mut themed, true) {
                own_host.pass_a_frame();
                shell.ui(ui)
            } else {
                theme::install(ui)
            }
            forget_lost_focus(ui);
        };
        let mut window = Self {
            harness: Harness::builder()
                .with_size([1280.0, 800.0])
                .with_step_dt(0.05)
                .renderer(NoRenderer)
                .build_ui_state(frame, shell),
            host,
            dialogs: TestDialogs::default(),
        };
        window.settle();
        window
    }

    /// The tab, its run, and what the tab adds: see `Shell::probe`.
    pub fn state(&mut self) -> Value {
        self.harness.state_mut().probe()
    }

    /// A copy of the run on show.
    pub fn run(&mut self) -> Box<dyn worlds::AnyRun> {
        self.harness.state_mut().session().expect("this tab has a run").run()
    }

    /// Draws frames until all but a running world has come to rest.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait_for("rest", |state| state["busy"] == false || state["run"]["running"] == true);
        self.harness.run_steps(2);
    }

    pub fn wait_for(&mut self, what: &str, holds: impl Fn(&Value) -> bool) {
        for frames in 0.. {
            if holds(&self.state()) {
                break;
            }
            assert!(frames < 5000, "waited in vain for {what}");
            self.harness.step();
        }
        // The state follows the clock, so it may have come about just after the last frame was drawn.
        self.harness.step();
    }

    /// Clicks the control with this name, even if it is scrolled out of sight.
    pub fn click(&mut self, name: &str) {
        let control =
            self.harness.query_all_by_label(name).find(|node| node.accesskit_node().role() != Role::Label);
        control.unwrap_or_else(|| panic!("no control is named {name:?}")).click_accesskit();
        self.settle();
    }

    /// Replaces a field's text, and leaves the focus in it.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, name).focus();
        self.harness.run_steps(2);
        self.queue_key(Modifiers::COMMAND, Key::A);
        self.queue_key(Modifiers::NONE, Key::Backspace);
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

    /// Puts a key's press and release into the next frame. The harness's own way takes a frame for each.
    pub fn queue_key(&mut self, modifiers: Modifiers, key: Key) {
        let change = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.harness.input_mut().events.extend([true, false].map(change));
    }

    pub fn press(&mut self, key: Key) {
        self.queue_key(Modifiers::NONE, key);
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

    /// Where the control with this name is.
    pub fn place_of(&self, name: &str) -> egui::Rect {
        let control = self
            .harness
            .query_all_by_label(name)
            .min_by_key(|node| node.accesskit_node().role() == Role::Label);
        control.unwrap_or_else(|| panic!("nothing is named {name:?}")).rect()
    }

    pub fn point_at(&mut self, point: Pos2) {
        self.harness.input_mut().events.push(Event::PointerMoved(point));
        self.settle();
    }

    /// Runs or rewinds to a step by typing it.
    pub fn go_to(&mut self, step: &str) {
        self.click("Step and seed");
        self.harness.input_mut().events.push(Event::Text(step.to_owned()));
        self.press(Key::Enter);
    }

    /// Checks that these controls are wholly in the window, and that none lies over another.
    pub fn lie_apart(&self, names: &[&str]) {
        for (place, name) in names.iter().enumerate() {
            let own = self.place_of(name).shrink(0.5);
            assert!(self.harness.ctx.content_rect().contains_rect(own), "{name} is at {own:?}");
            let under = names[..place].iter().find(|other| self.place_of(other).intersects(own));
            assert_eq!(under, None, "{name} lies over it");
        }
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
