//! The top bar, and the tabs under it.

mod bar;
mod help;
mod lab;
mod launching;
mod preferences;
mod resume;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use crate::scene::{Launch, Scenes, Tab, TabLabel};
use engine::recipe::Recipe;
use help::Help;
use lab::LabTab;
use launching::Arrival;
use preferences::Preferences;
use resume::Resume;
use ui::keys;
use ui::services::Services;

/// Every tab is laid out to fit so many points, which is 1366×768 pixels at 200%. A host draws a
/// smaller window at a smaller scale, as far as that can be read.
pub const LEAST_ROOM: egui::Vec2 = egui::vec2(683.0, 384.0);

/// All that is in the window.
pub struct Shell {
    scenes: Scenes,
    /// One for each scene, and last the lab. Each is made when it is first shown.
    tabs: Vec<Option<Box<dyn Tab>>>,
    current: usize,
    services: Services,
    help: Option<Help>,
    pub preferences: Preferences,
    resume: Resume,
    /// Runs that are being read or built, in the order in which they were asked for.
    arrivals: Vec<Arrival>,
    /// The window as it was in the last frame.
    screen: egui::Rect,
}

impl Shell {
    pub fn new(scenes: Scenes, launch: Launch, services: Services) -> Self {
        let mut shell = Self {
            scenes,
            tabs: (0..=scenes.0.len()).map(|_| None).collect(),
            current: 0,
            preferences: Preferences::recall(&*services.host),
            services,
            help: None,
            resume: Resume::default(),
            arrivals: Vec::new(),
            screen: egui::Rect::ZERO,
        };
        shell.launch(launch);
        shell
    }

    pub fn ui(&mut self, ui: &mut egui::Ui) {
        // A floating card is placed by its size in the last frame, so it needs one more after a resize.
        if std::mem::replace(&mut self.screen, ui.content_rect()) != self.screen {
            ui.request_repaint();
        }
        self.preferences.begin_frame(ui, &mut self.services);
        ui::regions::begin_frame(ui);
        if (ui.content_rect().size() - LEAST_ROOM).min_elem() < -0.5 {
            egui::CentralPanel::default()
                .show(ui, |ui| ui.label(egui::RichText::new("Make the window larger.").size(28.0)));
            return;
        }
        self.bar(ui);
        ui::regions::start(ui);
        if let Some(file) = self.services.take_opened(bar::OPEN) {
            self.open_file(file);
        }
        self.look_in_on_arrivals();
        if let Some(tab) = &mut self.tabs[self.current] {
            tab.session().into_iter().for_each(|session| session.begin_frame(ui, &mut self.services));
            tab.ui(ui, &mut self.services);
            tab.session().into_iter().for_each(|session| session.keep(&mut self.services.keeper, false));
            self.help.take_if(|help| !help.ui(ui, tab.about()));
        }
        if let Some(launch) = self.tab().and_then(|tab| tab.take_launch()) {
            self.launch(launch);
            ui.request_repaint();
        }
        self.resume_page(ui);
        self.services.ui(ui);
        keys::end_frame(
            ui,
            self.services.has_dialog() || ui.memory(|memory| memory.top_modal_layer().is_some()),
        );
        if self.is_busy() {
            ui.request_repaint();
        }
    }

    /// Whether the picture will change with no more input.
    pub fn is_busy(&mut self) -> bool {
        self.services.is_busy()
            || !self.arrivals.is_empty()
            || self.resume.is_busy()
            || self.tab().and_then(|tab| tab.session()).is_some_and(|session| session.is_busy())
    }

    /// Finishes what is being written, and keeps each world for next time.
    pub fn close(&mut self) {
        for session in self.tabs.iter_mut().flatten().filter_map(|tab| tab.session()) {
            session.put_away(&mut self.services.keeper);
        }
        self.services.close();
    }

    fn labels(&self) -> impl Iterator<Item = TabLabel> + use<> {
        self.scenes.0.iter().map(|scene| scene.label).chain([lab::LABEL])
    }

    fn tab(&mut self) -> Option<&mut Box<dyn Tab>> {
        self.tabs[self.current].as_mut()
    }

    fn show(&mut self, slot: usize) {
        if slot == self.current {
            return;
        }
        match self.scenes.0.get(slot) {
            Some(scene) if self.tabs[slot].is_none() => {
                let launch = Launch::of_recipe(scene, &Recipe::default(), self.services.host.draw_seed());
                self.services.report(launch).into_iter().for_each(|launch| self.launch(launch));
            }
            _ => {
                self.leave();
                self.current = slot;
                let tab = self.tabs[slot]
                    .get_or_insert_with(|| Box::new(LabTab::new(self.scenes, &*self.services.host)));
                tab.session().into_iter().for_each(|session| session.set_visible(true));
            }
        }
    }

    fn leave(&mut self) {
        if let Some(session) = self.tabs[self.current].as_mut().and_then(|tab| tab.session()) {
            session.set_visible(false);
            session.keep(&mut self.services.keeper, true);
        }
    }

    /// What tests can see of the window: the tab, its run, and what the tab adds.
    #[cfg(any(test, feature = "internals"))]
    pub fn probe(&mut self) -> serde_json::Value {
        let (name, busy) = (self.labels().nth(self.current).map(|label| label.name), self.is_busy());
        let Some(tab) = self.tab() else { return serde_json::Value::Null };
        let run = tab.session().map(|session| session.probe());
        serde_json::json!({"tab": name, "busy": busy, "run": run, "scene": tab.probe()})
    }
}
