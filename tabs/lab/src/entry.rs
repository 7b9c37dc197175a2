//! The ways into the Lab and out of it: a world's tab, a table of runs, and the keeper.

use super::experiment::Experiment;
use super::form::KeptForm;
use super::{FORM, LabTab, View};
use engine::Seed;
use lab::{Definition, Request, Results};
use std::sync::Arc;
use tables::File;
use ui::keeper::{Keeper, WorkId};
use ui::services::Services;
use worlds::Start;

/// A table of runs, and that of their counts over time if there is one.
type Tables = (Arc<dyn File>, Option<Arc<dyn File>>);

impl LabTab {
    /// Takes notice of the worlds that are `open`. If the user has done nothing with the form on show, it turns to
    /// that of the scene that they came `from`.
    pub fn arrive(&mut self, from: &str, open: impl Iterator<Item = Start>) {
        for start in open {
            if let Some(page) = self.page_of(start.settings.scene()) {
                self.forms[page].see(start);
            }
        }
        let is_free = self.forms.get(self.current).is_some_and(|form| form.follows_its_world());
        self.current = self.page_of(from).filter(|_| is_free && !self.is_running()).unwrap_or(self.current);
    }

    /// Fills the form in, and puts the measure with this `word` on the chart.
    pub fn offer(&mut self, request: &Request, word: Option<&str>) {
        if let Some(page) = self.page_of(request.settings.scene()) {
            self.forms[page].take(request);
            (self.current, self.view) = (page, View::of(word.unwrap_or_default().to_owned()));
        }
    }

    /// As [`LabTab::offer`], and starts the runs, unless others are under way.
    pub fn run(&mut self, request: &Request, word: &str, services: &mut Services) {
        if self.is_running() {
            return services
                .remark("The Lab is busy with other runs. Wait for them, or cancel them.".to_owned());
        }
        self.offer(request, None);
        self.read_form(services);
        self.start(false, services);
        self.view = View::of(word.to_owned());
    }

    /// Each sweep among these tables and definitions.
    pub fn pair(&self, files: &[Arc<dyn File>]) -> Vec<Tables> {
        self.tables.pair(files.iter().map(Definition::table_of).collect())
    }

    /// Shows a sweep with its form.
    pub fn take_sweep(&mut self, results: Results, services: &mut Services) -> WorkId {
        self.earlier.retain(|earlier| earlier.results.plan().request() != results.plan().request());
        let experiment = Experiment::new(results);
        let id = experiment.id;
        self.bring_back(experiment, services);
        id
    }

    pub fn take_form(&mut self, kept: KeptForm) -> Option<WorkId> {
        (self.current, self.is_form_away) = (self.page_of(kept.scene())?, false);
        Some(self.forms[self.current].restore(kept))
    }

    /// The run that a click on the chart asked for, once.
    pub fn take_run_to_watch(&mut self) -> Option<(Start, Seed)> {
        self.to_watch.take()
    }

    /// Takes in the runs that have been done since the last time.
    pub fn collect_runs(&mut self, services: &mut Services) {
        if let Some(shown) = &mut self.experiment {
            services.report(shown.collect());
        }
    }

    pub fn keep(&self, keeper: &mut Keeper) {
        self.experiment.iter().for_each(|shown| shown.keep(keeper));
        self.forms.get(self.current).into_iter().for_each(|form| form.keep(keeper));
    }

    /// Stops its runs, and leaves all its work with the keeper.
    pub fn close(mut self, services: &mut Services) {
        self.present(None, services);
        services.keeper.let_go(FORM);
    }
}
