//! The ways into the Lab: from a world's tab, from a table of runs, and from Resume.

use super::LabTab;
use super::earlier::{TABLE, outline};
use super::experiment::Experiment;
use crate::scene::{Launch, Scenes, Start};
use crate::shell::{Place, Shell};
use engine::run::Memory;
use lab::{Definition, Measure, Results};
use picture::Picture;
use std::sync::Arc;
use std::time::Duration;
use tables::{File, FileError};
use ui::host::Job;
use ui::keeper::Entry;
use ui::services::Services;

/// What the keeper calls the Lab.
pub const OWNER: &str = "sweep";
/// While the runs go on behind another tab, they are handed to the keeper this often.
const LOOK_IN: Duration = Duration::from_secs(2);

/// A sweep that is being read.
pub(super) struct SweepOnItsWay {
    job: Job<Result<Results, FileError>>,
    /// What it goes on from.
    resumed: Option<Entry>,
}

impl Shell {
    /// Turns to the Lab, whose forms take up the worlds that are open.
    pub(in crate::shell) fn show_lab(&mut self) {
        if self.current == Place::Lab {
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
        lab.current = lab.page_of(from.name).filter(|_| !lab.is_running()).unwrap_or(lab.current);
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

    /// Opens `file` in the Lab if it is a sweep's table or the definition beside one, and says whether it was.
    pub(in crate::shell) fn open_sweep(&mut self, file: &Arc<dyn File>) -> bool {
        let table = Definition::table_of(file);
        let is_a_sweep = table.companion(Definition::ENDING).size().is_some();
        if is_a_sweep {
            self.open_table(table);
        }
        is_a_sweep
    }

    fn open_table(&mut self, table: Arc<dyn File>) {
        let scenes = self.scenes;
        self.read_sweep(None, move || Results::open(&*table, &|name| scenes.defaults(name)));
    }

    pub(in crate::shell) fn resume_sweep(&mut self, entry: Entry) {
        let scenes = self.scenes;
        self.read_sweep(Some(entry.clone()), move || read_kept(scenes, &entry));
    }

    fn read_sweep(
        &mut self,
        resumed: Option<Entry>,
        read: impl FnOnce() -> Result<Results, FileError> + Send + 'static,
    ) {
        self.show_lab();
        let job = Job::once(&*self.services.host, read);
        if let Some(lab) = &mut self.lab {
            lab.opening = Some(SweepOnItsWay { job, resumed });
        }
    }

    /// Call it each frame, whichever tab is on show.
    pub(in crate::shell) fn tend_lab(&mut self, ctx: &egui::Context) {
        if let Some(file) = self.services.take_opened(TABLE) {
            self.open_table(Definition::table_of(&file));
        }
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
        let Some(lab) = &mut self.lab else { return };
        lab.take_opening(&mut self.services);
        if let Some(shown) = &mut lab.experiment {
            self.services.report(shown.collect());
            shown.keep(&mut self.services.keeper);
        }
        if lab.is_running() {
            ctx.request_repaint_after(LOOK_IN);
        }
    }

    pub(in crate::shell) fn is_opening_a_sweep(&self) -> bool {
        self.lab.as_ref().is_some_and(|lab| lab.opening.is_some())
    }

    pub(in crate::shell) fn close_lab(&mut self) {
        if let Some(lab) = &mut self.lab {
            lab.present(None, &mut self.services);
        }
    }
}

impl LabTab {
    fn take_opening(&mut self, services: &mut Services) {
        let Some(opening) = self.opening.take() else { return };
        let Some(outcome) = opening.job.take_outcome() else {
            self.opening =
                services.show_wait("Opening the sweep…".to_owned()).is_continue().then_some(opening);
            return;
        };
        let failed = |fault| Err(FileError::input(format!("The sweep could not be opened: {fault}.")));
        let Some(results) = services.report(outcome.unwrap_or_else(failed)) else { return };
        let experiment = Experiment::new(results);
        if let Some(entry) = opening.resumed {
            services.keeper.go_on_from(&entry, experiment.id);
            self.earlier
                .retain(|earlier| earlier.results.plan().request() != experiment.results.plan().request());
        }
        self.bring_back(experiment, services);
    }
}

fn read_kept(scenes: Scenes, entry: &Entry) -> Result<Results, FileError> {
    let bytes = entry.bytes().map_err(|error| FileError::reading("this sweep", &error))?;
    Ok(Results::from_bytes(&bytes, &|name| scenes.defaults(name))?)
}

/// A kept sweep for Resume: its size and seed, what it varies, and its chart about `side` pixels wide.
pub fn card(scenes: Scenes, entry: &Entry, side: u32) -> Result<(String, String, Picture), FileError> {
    let results = read_kept(scenes, entry)?;
    let picture = picture::svg::render(&results.chart(Measure::SURVIVAL).thumbnail(), side);
    Ok((results.describe(), outline(&results), picture))
}
