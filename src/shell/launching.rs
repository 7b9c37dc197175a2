//! Putting a run in its tab: from a file, from Resume or from another tab. The run that was there is kept.

use super::{Place, Shell};
use crate::scene::{Launch, is_table};
use engine::recipe::Recipe;
use std::sync::Arc;
use std::time::Duration;
use tables::{File, FileError};
use ui::host::Job;
use ui::keeper::Entry;

/// A run that is ready within this time is there in the same frame.
const PATIENCE: Duration = Duration::from_millis(40);

/// A run that is being read or built.
pub(super) struct Arrival {
    /// What to say meanwhile.
    wait: String,
    job: Job<Result<Launch, FileError>>,
    /// What it goes on from.
    resumed: Option<Entry>,
}

impl Shell {
    /// Opens a file of any of our kinds in its tab. A file that is refused leaves every world alone.
    pub fn open_file(&mut self, file: Arc<dyn File>) {
        let (scenes, file, drawn) = (self.scenes, self.services.noted(file), self.services.host.draw_seed());
        if self.is_for_marking(&*file) {
            return self.mark(vec![file]);
        }
        if self.open_sweep(&file) {
            return;
        }
        if is_table(&*file) {
            return self.counts.open(file);
        }
        self.launch_later(&format!("Opening {}…", file.name()), move || {
            scenes.open(file, None, Recipe::default(), drawn)
        });
    }

    /// Opens files that came together. Several saves are a class's hand-ins.
    pub fn open_files(&mut self, files: Vec<Arc<dyn File>>) {
        let saves = files.iter().filter(|file| engine::save::is_save(&***file)).count();
        if saves > 1 || files.iter().any(|file| self.is_for_marking(&**file)) {
            self.mark(files);
        } else {
            files.into_iter().for_each(|file| self.open_file(file));
        }
    }

    /// Does the `work` in the background, and then shows its run.
    pub(super) fn launch_later(
        &mut self,
        wait: &str,
        work: impl FnOnce() -> Result<Launch, FileError> + Send + 'static,
    ) {
        self.resume_later(wait, None, work);
    }

    /// As [`Self::launch_later`]. Once it is kept, the run takes the place of the `resumed` entry.
    pub(super) fn resume_later(
        &mut self,
        wait: &str,
        resumed: Option<Entry>,
        work: impl FnOnce() -> Result<Launch, FileError> + Send + 'static,
    ) {
        self.arrivals.push(Arrival {
            wait: wait.to_owned(),
            job: Job::once(&*self.services.host, work),
            resumed,
        });
        self.take_arrivals(PATIENCE);
    }

    pub(super) fn look_in_on_arrivals(&mut self) {
        self.take_arrivals(Duration::ZERO);
        if self.arrivals.first().is_some_and(|first| self.services.show_wait(first.wait.clone()).is_break()) {
            self.arrivals.clear();
        }
    }

    /// The only way in which a tab gives way to another.
    pub(super) fn launch(&mut self, Launch { run, running, seed_locked }: Launch) {
        let Some(slot) = self.scenes.0.iter().position(|scene| scene.name == run.scene()) else { return };
        self.turn_to(Place::World(slot));
        let tab = run.into_tab(Arc::clone(&self.services.host), running, seed_locked);
        if let Some(old) = self.tabs[slot].replace(tab).as_mut().and_then(|old| old.session()) {
            old.put_away(&mut self.services.keeper);
        }
    }

    fn take_arrivals(&mut self, patience: Duration) {
        while let Some(outcome) =
            self.arrivals.first().and_then(|first| first.job.outcome_within(&*self.services.host, patience))
        {
            let resumed = self.arrivals.remove(0).resumed;
            let failed = |fault| Err(FileError::input(format!("The world could not be opened: {fault}.")));
            let Some(launch) = self.services.report(outcome.unwrap_or_else(failed)) else { continue };
            self.launch(launch);
            if let Some((entry, session)) =
                resumed.zip(self.tabs[self.last_world].as_mut().and_then(|tab| tab.session()))
            {
                session.inherit(entry.name.worth);
                self.services.keeper.go_on_from(&entry, session.work_id());
                session.keep(&mut self.services.keeper, true);
            }
        }
    }
}
