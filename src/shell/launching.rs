//! Putting work in its tab: from a file, from Resume or from another tab. What was there is kept.

use super::keeping::Role;
use super::kept::{Contents, Kind};
use super::{Place, Shell};
use engine::recipe::Recipe;
use engine::run::Memory;
use std::sync::Arc;
use std::time::Duration;
use tables::{File, FileError, Source};
use ui::host::Job;
use ui::keeper::{Attempt, Entry, Holder, Importance, WorkId};
use worlds::{Launch, is_table};

/// A run that is ready within this time is there in the same frame.
const PATIENCE: Duration = Duration::from_millis(40);

/// A larger table would hold up a frame to be looked at, and describes no world.
const MOST_BYTES_CLAIMED: u64 = 256 << 10;

/// Why work comes into its tab, which says whose it is.
pub(super) enum Cause {
    Opened,
    /// It is a topic's world, from Explore.
    Introduced(tab::Introduction),
    /// From the Class tab.
    Marked,
    /// A student has given their name, or corrected it.
    Named(Holder),
    /// The lesson is made ready for another student. The last one's work may be for removal.
    NextStudent(Option<Attempt>),
    Resumed {
        entry: Entry,
        /// Whether the user has said that it is theirs.
        is_claimed: bool,
        /// The tab to show afterwards.
        place: Place,
    },
}

/// Work that is being read or built.
pub(super) struct Arrival {
    /// What to say meanwhile.
    wait: String,
    job: Job<Result<Contents, FileError>>,
    cause: Cause,
}

impl Shell {
    /// Opens a file of any of our kinds in its tab. A file that is refused leaves every world alone.
    pub fn open_file(&mut self, file: Arc<dyn File>) {
        let (scenes, drawn) = (self.scenes, self.services.host.draw_seed());
        self.services.clear_failures();
        if self.is_for_marking(&*file) {
            return self.mark(vec![file]);
        }
        if self.open_sweeps(vec![Arc::clone(&file)]).is_empty() {
            return;
        }
        if is_table(&*file) {
            return self.open_table(file);
        }
        self.launch_later(&format!("Opening {}…", file.name()), move || {
            scenes.open(file, None, Recipe::default(), drawn)
        });
    }

    /// A table is of counts, unless a world knows it for its own.
    fn open_table(&mut self, file: Arc<dyn File>) {
        let claimed = Source::read_up_to(&*file, MOST_BYTES_CLAIMED).ok().and_then(|source| {
            Some((self.scenes.0.iter().position(|scene| (scene.is_its_table)(&source))?, source))
        });
        let Some((slot, source)) = claimed else { return self.counts.open(file) };
        self.show(Place::World(slot));
        if let Some(tab) = &mut self.tabs[slot] {
            tab.take_table(source);
        }
    }

    /// Opens files that came together. Several saves are a class's hand-ins.
    pub fn open_files(&mut self, files: Vec<Arc<dyn File>>) {
        let saves = files.iter().filter(|file| engine::save::is_save(&***file)).count();
        if saves > 1 || files.iter().any(|file| self.is_for_marking(&**file)) {
            self.mark(files);
        } else {
            self.open_sweeps(files).into_iter().for_each(|file| self.open_file(file));
        }
    }

    /// Does the `work` in the background, and then shows its run.
    pub(super) fn launch_later(
        &mut self,
        wait: &str,
        work: impl FnOnce() -> Result<Launch, FileError> + Send + 'static,
    ) {
        let cause = if self.current == Place::Class { Cause::Marked } else { Cause::Opened };
        self.open_later(wait, cause, move || work().map(Contents::World));
    }

    /// Opens kept work, and then shows the tab at `place`. Once it is kept again, it takes the place of its entry.
    pub(super) fn resume_later(&mut self, entry: Entry, is_claimed: bool, place: Place) {
        let scenes = self.scenes;
        let Some(kind) = Kind::of(scenes, &entry) else { return };
        let cause = Cause::Resumed { entry: entry.clone(), is_claimed, place };
        self.open_later(&format!("Opening the {}…", kind.noun(scenes)), cause, move || {
            kind.read(scenes, &entry, Memory::REWINDABLE)
        });
    }

    pub(super) fn open_later(
        &mut self,
        wait: &str,
        cause: Cause,
        work: impl FnOnce() -> Result<Contents, FileError> + Send + 'static,
    ) {
        self.services.clear_failures();
        self.arrivals.push(Arrival {
            wait: wait.to_owned(),
            job: Job::once(&*self.services.host, work),
            cause,
        });
        self.take_arrivals(PATIENCE);
    }

    pub(super) fn look_in_on_arrivals(&mut self) {
        self.take_arrivals(Duration::ZERO);
        if self.arrivals.first().is_some_and(|first| self.services.show_wait(first.wait.clone()).is_break()) {
            self.arrivals.clear();
        }
    }

    pub(super) fn launch(&mut self, launch: Launch) {
        self.launch_for(launch, &Cause::Opened);
    }

    /// The only way in which a world's tab gives way to another. No student comes upon another's answers, nor
    /// upon their teacher's.
    pub(super) fn launch_for(&mut self, mut launch: Launch, cause: &Cause) {
        self.services.warn(std::mem::take(&mut launch.warnings));
        let run = &launch.run;
        let Some(slot) = self.scenes.0.iter().position(|scene| scene.name == run.scene()) else { return };
        let holder = self.holder_for(Role::of(run.notes()), cause);
        if run.notes().coursework.is_some() {
            let is_for_a_student = holder.is_student() || matches!(cause, Cause::NextStudent(_));
            self.clear_away(|own| match own {
                Holder::Anyone => false,
                Holder::Student(_) => own != holder,
                Holder::Teacher => is_for_a_student,
            });
        }
        self.turn_to(Place::World(slot));
        let (owner, keeper) = (run.scene(), &mut self.services.keeper);
        let mut tab = self.world_tabs.open(launch, Arc::clone(&self.services.host));
        if let Cause::Introduced(introduction) = cause {
            tab.introduce(*introduction);
        }
        if let Some(old) = self.tabs[slot].replace(tab).as_mut().and_then(|old| old.session()) {
            old.put_away(keeper);
        }
        keeper.assign(owner, holder);
        let importance = match cause {
            Cause::Named(_) => Some(Importance::Changed),
            Cause::Resumed { entry, .. } => Some(entry.name.importance),
            Cause::NextStudent(removed) => {
                removed.iter().for_each(|&attempt| keeper.remove_all(attempt));
                None
            }
            Cause::Opened | Cause::Introduced(_) | Cause::Marked => None,
        };
        if let Some((importance, session)) =
            importance.zip(self.tabs[slot].as_mut().and_then(|tab| tab.session()))
        {
            session.inherit(importance);
            session.keep(keeper, true);
        }
    }

    fn holder_for(&self, role: Role, cause: &Cause) -> Holder {
        match (role, cause) {
            (Role::Anyone, _) => Holder::Anyone,
            (Role::Teacher, _) | (_, Cause::Marked) => Holder::Teacher,
            (_, Cause::Opened) if self.lessons.class.is_some() => Holder::Teacher,
            (_, Cause::Named(holder)) => *holder,
            (_, Cause::Resumed { entry, .. }) if entry.name.holder != Holder::Anyone => entry.name.holder,
            (Role::Student, _) => self.services.keeper.new_student(),
        }
    }

    fn take_arrivals(&mut self, patience: Duration) {
        while let Some(outcome) =
            self.arrivals.first().and_then(|first| first.job.outcome_within(&*self.services.host, patience))
        {
            let cause = self.arrivals.remove(0).cause;
            let failed = |fault| Err(FileError::input(format!("That could not be opened: {fault}.")));
            match (self.services.report(outcome.unwrap_or_else(failed)), cause) {
                (None, _) => {}
                // The name of a file from an earlier release does not say that it has answers.
                (Some(Contents::World(launch)), Cause::Resumed { entry, is_claimed: false, .. })
                    if Role::of(launch.run.notes()) != Role::Anyone =>
                {
                    self.resume.ask_whose(entry, None);
                }
                (Some(contents), cause) => {
                    let id = self.install(contents, &cause);
                    if let Some((id, Cause::Resumed { entry, place, .. })) = id.zip(Some(cause)) {
                        self.services.keeper.go_on_from(&entry, id);
                        if self.has_tab_at(place) {
                            self.show(place);
                        }
                    }
                }
            }
        }
    }

    /// Shows work in its tab, and says which piece of work it has become.
    fn install(&mut self, contents: Contents, cause: &Cause) -> Option<WorkId> {
        match contents {
            Contents::World(launch) => {
                self.launch_for(launch, cause);
                self.session().map(|session| session.work_id())
            }
            Contents::Sweep(results, warnings) => {
                self.services.warn(warnings);
                self.show_lab();
                Some(self.lab.as_mut()?.take_sweep(results, &mut self.services))
            }
            Contents::Form(form) => {
                self.show_lab();
                self.lab.as_mut()?.take_form(*form)
            }
            Contents::Counts(_, bytes) => {
                let place = if let Cause::Resumed { place, .. } = cause { *place } else { Place::Counts };
                self.take_counts(&bytes, place)
            }
            Contents::Class(kept) => {
                self.resume_class(kept);
                self.lessons.class.as_ref().map(|class| class.work_id())
            }
        }
    }

    /// Shows a world, if the tab on show has been cleared away.
    pub(super) fn fall_back(&mut self) {
        if !self.has_tab_at(self.current) {
            self.show(Place::World(self.last_world));
        }
    }

    pub(super) fn has_tab_at(&self, place: Place) -> bool {
        match place {
            Place::World(slot) => self.tabs[slot].is_some(),
            Place::Lab => self.lab.is_some(),
            Place::Counts => self.counts.tab.is_some(),
            Place::Class => self.lessons.class.is_some(),
        }
    }
}
