//! The ways into the Lab: from a world's tab, from a table of runs, and from Resume.

use super::earlier::TABLE;
use super::experiment::Experiment;
use super::form::KeptForm;
use super::{FORM, LabTab};
use crate::scene::{Launch, Start};
use crate::shell::kept::Contents;
use crate::shell::launching::Cause;
use crate::shell::{Place, Shell};
use engine::run::Memory;
use lab::{Definition, Results};
use std::sync::Arc;
use std::time::Duration;
use tables::File;
use ui::keeper::WorkId;

/// While the runs go on behind another tab, they are handed to the keeper this often.
const LOOK_IN: Duration = Duration::from_secs(2);

impl Shell {
    /// Turns to the Lab. A form that the user has done nothing with takes up the world that is open.
    pub(in crate::shell) fn show_lab(&mut self) {
        if self.current == Place::Lab && self.lab.is_some() {
            return;
        }
        let from = &self.scenes.0[self.last_world];
        self.turn_to(Place::Lab);
        let open = self.tabs.iter_mut().flatten().filter_map(|tab| Some(tab.session()?.beginning()));
        let lab = self.lab.get_or_insert_with(|| LabTab::new(self.scenes, &*self.services.host));
        for start in open {
            if let Some(page) = lab.page_of(start.settings.scene()) {
                lab.forms[page].see(start);
            }
        }
        let is_free = lab.forms.get(lab.current).is_some_and(|form| form.follows_its_world());
        lab.current = lab.page_of(from.name).filter(|_| is_free && !lab.is_running()).unwrap_or(lab.current);
    }

    /// Turns to the Lab with its form filled in, and the measure with this `word` on its chart.
    pub(in crate::shell) fn offer_sweep(&mut self, request: &lab::Request, word: Option<&str>) {
        self.show_lab();
        let Some(lab) = &mut self.lab else { return };
        if let Some(page) = lab.page_of(request.settings.scene()) {
            lab.forms[page].take(request);
            (lab.current, lab.view) = (page, super::View::of(word.unwrap_or_default().to_owned()));
        }
    }

    /// Opens those of the `files` that are a sweep's tables or the definitions beside them, and gives the others.
    pub(in crate::shell) fn open_sweeps(&mut self, files: Vec<Arc<dyn File>>) -> Vec<Arc<dyn File>> {
        let is_a_sweep =
            |file: &Arc<dyn File>| Definition::table_of(file).companion(Definition::ENDING).size().is_some();
        let (sweeps, others) = files.into_iter().partition(is_a_sweep);
        self.open_tables(sweeps);
        others
    }

    fn open_tables(&mut self, files: Vec<Arc<dyn File>>) {
        if files.is_empty() {
            return;
        }
        self.show_lab();
        let (Some(lab), scenes) = (&self.lab, self.scenes) else { return };
        for (runs, series) in lab.tables.pair(files.iter().map(Definition::table_of).collect()) {
            self.open_later("Opening the sweep…", Cause::Opened, move || {
                Results::open_with(&*runs, series, &|name| scenes.defaults(name)).map(Contents::Sweep)
            });
        }
    }

    /// Shows a sweep with its form.
    pub(in crate::shell) fn take_sweep(&mut self, results: Results) -> Option<WorkId> {
        self.show_lab();
        let (lab, experiment) = (self.lab.as_mut()?, Experiment::new(results));
        let id = experiment.id;
        lab.earlier.retain(|earlier| earlier.results.plan().request() != experiment.results.plan().request());
        lab.bring_back(experiment, &mut self.services);
        Some(id)
    }

    pub(in crate::shell) fn take_form(&mut self, kept: KeptForm) -> Option<WorkId> {
        self.show_lab();
        let lab = self.lab.as_mut()?;
        (lab.current, lab.is_form_away) = (lab.page_of(kept.scene())?, false);
        Some(lab.forms[lab.current].restore(kept))
    }

    /// Call it each frame, whichever tab is on show.
    pub(in crate::shell) fn tend_lab(&mut self, ctx: &egui::Context) {
        let picked = std::iter::from_fn(|| self.services.take_opened(TABLE)).collect();
        self.open_tables(picked);
        if let Some((Start { settings, schedule }, seed)) =
            self.lab.as_mut().and_then(|lab| lab.to_watch.take())
        {
            let scenes = self.scenes;
            self.launch_later("Building that run's world…", move || {
                let mut run = (scenes.find(settings.scene())?.start)(&settings, seed, Memory::REWINDABLE)?;
                run.replan(schedule)?;
                Ok(Launch { run, running: true, seed_locked: true })
            });
        }
        self.collect_runs();
        if self.lab.as_ref().is_some_and(LabTab::is_running) {
            ctx.request_repaint_after(LOOK_IN);
        }
    }

    /// Takes in the runs that have been done since the last time.
    pub(in crate::shell) fn collect_runs(&mut self) {
        if let Some(shown) = self.lab.as_mut().and_then(|lab| lab.experiment.as_mut()) {
            self.services.report(shown.collect());
        }
    }

    pub(in crate::shell) fn keep_lab(&mut self) {
        let (Some(lab), keeper) = (&self.lab, &mut self.services.keeper) else { return };
        lab.experiment.iter().for_each(|shown| shown.keep(keeper));
        lab.forms.get(lab.current).into_iter().for_each(|form| form.keep(keeper));
    }

    pub(in crate::shell) fn close_lab(&mut self) {
        if let Some(mut lab) = self.lab.take() {
            lab.present(None, &mut self.services);
            self.services.keeper.let_go(FORM);
        }
    }
}
