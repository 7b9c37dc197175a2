//! What passes between the Lab and the other tabs.

use super::kept::Contents;
use super::launching::Cause;
use super::{Place, Shell};
use engine::run::Memory;
use lab::{Definition, Measure, Request, Results};
use lab_tab::LabTab;
use std::sync::Arc;
use std::time::Duration;
use tables::{File, Warnings};
use ui::services::Repeats;
use worlds::{Launch, Start};

/// While the runs go on behind another tab, they are handed to the keeper this often.
const LOOK_IN: Duration = Duration::from_secs(2);
/// A run that is repeated goes on for at least so many steps after the last change to it.
const LEAST_REPEATED_STEPS: u64 = 200;

impl Shell {
    /// Turns to the Lab. A form that the user has done nothing with takes up the world that is open.
    pub(super) fn show_lab(&mut self) {
        if self.current == Place::Lab && self.lab.is_some() {
            return;
        }
        self.turn_to(Place::Lab);
        let open = self.tabs.iter_mut().flatten().filter_map(|tab| Some(tab.session()?.beginning()));
        let lab = self.lab.get_or_insert_with(|| LabTab::new(self.world_tabs, &*self.services.host));
        lab.arrive(self.scenes.0[self.last_world].name, open);
    }

    /// Opens those of the `files` that are a sweep's tables or the definitions beside them, and gives the others.
    pub(super) fn open_sweeps(&mut self, files: Vec<Arc<dyn File>>) -> Vec<Arc<dyn File>> {
        let is_a_sweep =
            |file: &Arc<dyn File>| Definition::table_of(file).companion(Definition::ENDING).size().is_some();
        let (sweeps, others): (Vec<_>, _) = files.into_iter().partition(is_a_sweep);
        self.open_tables(&sweeps);
        others
    }

    fn open_tables(&mut self, files: &[Arc<dyn File>]) {
        if files.is_empty() {
            return;
        }
        self.show_lab();
        let (Some(lab), scenes) = (&self.lab, self.scenes) else { return };
        for (runs, series) in lab.pair(files) {
            self.open_later("Opening the sweep…", Cause::Opened, move || {
                let mut warnings = Warnings::default();
                let results = Results::open(&*runs, series, &|name| scenes.defaults(name), &mut warnings)?;
                Ok(Contents::Sweep(results, warnings))
            });
        }
    }

    /// Call it each frame, whichever tab is on show.
    pub(super) fn tend_lab(&mut self, ctx: &egui::Context) {
        let picked: Vec<_> = std::iter::from_fn(|| self.services.take_opened(lab_tab::TABLE)).collect();
        self.open_tables(&picked);
        if let Some(repeats) = self.services.repeats_wanted.take() {
            self.repeat_in_the_lab(&repeats);
            ctx.request_repaint();
        }
        let Some(lab) = &mut self.lab else { return };
        lab.collect_runs(&mut self.services);
        if lab.is_running() {
            ctx.request_repaint_after(LOOK_IN);
        }
        if let Some((Start { settings, schedule }, seed)) = lab.take_run_to_watch() {
            let scenes = self.scenes;
            self.launch_later("Building that run's world…", move || {
                let mut run = (scenes.find(settings.scene())?.start)(&settings, seed, Memory::REWINDABLE)?;
                run.replan(schedule)?;
                Ok(Launch { running: true, seed_locked: true, ..Launch::paused(run) })
            });
        }
    }

    /// Has the Lab run the world on show under other seeds, with all that was done to it, at the same steps.
    fn repeat_in_the_lab(&mut self, Repeats { count, column }: &Repeats) {
        let session = self.tabs[self.last_world].as_mut().and_then(|tab| tab.session());
        let Some(run) = session.map(|session| session.run()) else { return };
        let Some(Start { settings, schedule }) = self.services.report(run.start()) else { return };
        let last_change = schedule.events().iter().map(|event| event.at.0).max().unwrap_or(0);
        let steps = run.step().0.max(last_change + LEAST_REPEATED_STEPS);
        let request =
            Request { schedule, ..Request::new(settings, *count, steps, self.services.host.draw_seed()) };
        self.show_lab();
        if let Some(lab) = &mut self.lab {
            lab.run(&request, &Measure::word_for_each_run(column), &mut self.services);
        }
    }

    pub(super) fn close_lab(&mut self) {
        if let Some(lab) = self.lab.take() {
            lab.close(&mut self.services);
        }
    }
}
