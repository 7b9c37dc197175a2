//! The top bar, and the tabs under it.

mod bar;
mod help;
mod recovery;

use super::cup::CupTab;
use super::desk::Desk;
use super::keys;
use super::lab::LabTab;
use super::meadow::MeadowTab;
use super::ocean::OceanTab;
use super::session::Opening;
use super::tab::Tab;
use crate::files::folders::Folders;
use crate::files::launch::Launch;
use crate::files::recipe::Recipe;
use crate::run::AnyRun;
use crate::sim::core::Scene;
use help::Help;
use recovery::Recovery;
use std::path::Path;

/// The lab comes after the three scenes.
const LAB: usize = Scene::ALL.len();

/// With fewer points than this the panels leave no room for a world. Small windows are scaled
/// down, so it takes one of under 360×240 pixels.
const LEAST_ROOM: egui::Vec2 = egui::vec2(720.0, 480.0);

/// All that is in the window.
pub struct Shell {
    /// Each is made when it is first shown.
    tabs: [Option<Box<dyn Tab>>; LAB + 1],
    current: usize,
    desk: Desk,
    help: Option<Help>,
    recovery: Recovery,
    /// The last run that gave way to a file or to a run from the lab, which Resume brings back.
    displaced: Option<AnyRun>,
    /// The window as it was in the last frame.
    screen: egui::Rect,
}

impl Shell {
    pub fn new(launch: Launch, folders: Folders) -> Self {
        let (desk, recovery) = (Desk::new(folders.results), Recovery::new(folders.recovery));
        let mut shell = Self {
            tabs: Default::default(),
            current: 0,
            desk,
            help: None,
            recovery,
            displaced: None,
            screen: egui::Rect::ZERO,
        };
        shell.launch(launch);
        shell
    }

    pub fn ui(&mut self, ctx: &egui::Context) {
        // A floating card is placed by its size in the last frame, so it needs one more after a resize.
        if std::mem::replace(&mut self.screen, ctx.screen_rect()) != self.screen {
            ctx.request_repaint();
        }
        if (ctx.screen_rect().size() - LEAST_ROOM).min_elem() < 0.0 {
            egui::CentralPanel::default()
                .show(ctx, |ui| ui.label(egui::RichText::new("Make the window larger.").size(28.0)));
            return;
        }
        self.bar(ctx);
        if let Some(path) = self.desk.take_opened(bar::OPEN) {
            self.open_file(&path);
        }
        if let Some(tab) = &mut self.tabs[self.current] {
            tab.session().into_iter().for_each(|session| session.begin_frame(ctx, &mut self.desk));
            tab.ui(ctx, &mut self.desk);
            tab.session().into_iter().for_each(|session| self.recovery.note(self.current, session, false));
            self.help.take_if(|help| !help.ui(ctx, tab.about()));
        }
        if let Some(launch) = self.desk.take_launch() {
            self.launch(launch);
            ctx.request_repaint();
        }
        self.desk.report(self.recovery.take_failure());
        self.desk.ui(ctx);
        keys::end_frame(ctx, self.desk.has_dialog() || self.help.is_some());
        if self.is_busy() {
            ctx.request_repaint();
        }
    }

    /// Opens a save or a scenario in its tab. A file that is refused leaves every world alone.
    pub fn open_file(&mut self, path: &Path) {
        if let Some(launch) = self.desk.report(Launch::of_file(path, None, Recipe::default())) {
            self.launch(launch);
        }
    }

    /// Whether the picture will change with no more input.
    pub fn is_busy(&mut self) -> bool {
        self.desk.is_writing()
            || self.tab().and_then(|tab| tab.session()).is_some_and(|session| session.is_busy())
    }

    /// Finishes what is being written, and keeps each world for next time.
    pub fn close(&mut self) {
        self.desk.close();
        for (slot, tab) in self.tabs.iter_mut().enumerate() {
            tab.iter_mut()
                .filter_map(|tab| tab.session())
                .for_each(|session| self.recovery.note(slot, session, true));
        }
        self.recovery.close();
    }

    fn tab(&mut self) -> Option<&mut Box<dyn Tab>> {
        self.tabs[self.current].as_mut()
    }

    fn launch(&mut self, Launch { run, running, seed_locked }: Launch) {
        let slot = run.scene() as usize;
        self.leave();
        let old =
            self.tabs[slot].as_mut().and_then(|tab| tab.session()).filter(|session| session.is_own_work());
        self.displaced = old.map(|session| session.snapshot()).or(self.displaced.take());
        self.tabs[slot] = Some(match run {
            AnyRun::Meadow(run) => Box::new(MeadowTab::new(Opening { run, running, seed_locked })),
            AnyRun::Ocean(run) => Box::new(OceanTab::new(Opening { run, running, seed_locked })),
            AnyRun::Cup(run) => Box::new(CupTab::new(Opening { run, running, seed_locked })),
        });
        self.recovery.forget(slot);
        self.current = slot;
    }

    fn show(&mut self, slot: usize) {
        if slot == self.current {
            return;
        }
        match Scene::ALL.get(slot) {
            Some(&scene) if self.tabs[slot].is_none() => {
                let launch = Launch::of_recipe(Some(scene), &Recipe::default(), false);
                self.desk.report(launch).into_iter().for_each(|launch| self.launch(launch));
            }
            _ => {
                self.leave();
                self.current = slot;
                let tab = self.tabs[slot].get_or_insert_with(|| Box::new(LabTab::new()));
                tab.session().into_iter().for_each(|session| session.set_visible(true));
            }
        }
    }

    fn leave(&mut self) {
        if let Some(session) = self.tabs[self.current].as_mut().and_then(|tab| tab.session()) {
            session.set_visible(false);
            self.recovery.note(self.current, session, true);
        }
    }

    #[cfg(test)]
    pub fn run(&mut self) -> Option<AnyRun> {
        Some(self.tab()?.session()?.snapshot())
    }

    #[cfg(test)]
    pub fn dismiss_dialog(&mut self) {
        self.desk.dismiss_dialog();
    }

    /// What tests can see of the window: the tab, its run, and what the tab adds.
    #[cfg(feature = "internals")]
    pub fn probe(&mut self) -> serde_json::Value {
        use crate::sim::core::{Tally, World};
        let (name, busy) = (bar::TABS[self.current].1, self.is_busy());
        let Some(tab) = self.tab() else { return serde_json::Value::Null };
        let run = tab.session().map(|session| {
            let running = session.is_running();
            crate::with_run!(session.snapshot(), run => serde_json::json!({
                "running": running, "step": run.step(), "end": run.branch().end(), "seed": run.seed(),
                "counts": run.world().count().lines(),
                "digest": (!busy).then(|| run.world().digest().to_string()),
                "branch": run.branch().id, "branches": run.branches().count(),
                "commands": run.applied().iter().map(|entry| entry.command.to_string()).collect::<Vec<_>>(),
            }))
        });
        serde_json::json!({"tab": name, "busy": busy, "run": run, "scene": tab.probe()})
    }
}
