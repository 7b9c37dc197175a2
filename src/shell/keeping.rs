//! Hands every tab's work to the keeper, and takes one person's work off the screen when another's comes.

use super::kept::Kind;
use super::{Place, Shell};
use engine::Notes;
use std::sync::Arc;
use ui::keeper::{Holder, Importance, Work, WorkId};

/// Whose a run is, as far as its notes can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Anyone,
    Student,
    /// It has a draft, or a lesson that nobody has begun.
    Teacher,
}

impl Role {
    pub fn of(notes: &Notes) -> Self {
        match (&notes.coursework, &notes.draft) {
            (None, None) => Self::Anyone,
            (Some(work), None) if work.student.is_some() => Self::Student,
            _ => Self::Teacher,
        }
    }
}

/// Which piece of work the Counts tab has.
#[derive(Default)]
pub(super) struct CountsWork {
    /// With the tab's own number for its table.
    open: Option<(u64, WorkId)>,
    /// A kept table that is on its way, and the tab to show once it is there.
    resumed: Option<(WorkId, Place)>,
}

impl Shell {
    /// The student whose lesson is open, if any is. What is begun in the Lab or in Counts meanwhile is theirs.
    pub(super) fn at_work(&self) -> Holder {
        let holder = self.services.keeper.assigned(self.scenes.0[self.last_world].name);
        if holder.is_student() { holder } else { Holder::Anyone }
    }

    /// Hands over the work of the tabs that have no world, whichever is on show.
    pub(super) fn keep_the_rest(&mut self) {
        let (holder, scenes) = (self.at_work(), self.scenes);
        for kind in [Kind::Sweep, Kind::Form, Kind::Counts] {
            self.services.keeper.assign(kind.owner(scenes), holder);
        }
        let keeper = &mut self.services.keeper;
        self.lab.iter().for_each(|lab| lab.keep(keeper));
        match &self.lessons.class {
            Some(class) => class.keep(keeper),
            None => keeper.let_go(Kind::Class.owner(scenes)),
        }
        self.keep_counts();
    }

    fn keep_counts(&mut self) {
        let (owner, CountsWork { open, resumed }) = (Kind::Counts.owner(self.scenes), &mut self.counts_work);
        let Some((revision, to_bytes)) = self.counts.revision().zip(self.counts.to_bytes()) else {
            *open = None;
            return self.services.keeper.let_go(owner);
        };
        open.take_if(|(table, _)| *table != revision.table);
        let arrived = resumed.take_if(|_| open.is_none());
        let (_, id) =
            *open.get_or_insert_with(|| (revision.table, arrived.map_or_else(WorkId::fresh, |(id, _)| id)));
        let work =
            Work { owner, ending: "cbor", id, importance: Importance::Changed, revision: revision.work };
        self.services.keeper.note(work, false, || Arc::new(move || Ok(to_bytes())));
        if let Some((_, place)) = arrived.filter(|&(_, place)| self.has_tab_at(place)) {
            self.show(place);
        }
    }

    /// Begins to open a kept table, after which the tab at `place` is shown.
    pub(super) fn take_counts(&mut self, bytes: &[u8], place: Place) -> Option<WorkId> {
        self.services.report(self.counts.restore(bytes))?;
        Some(self.counts_work.resumed.insert((WorkId::fresh(), place)).0)
    }

    /// Keeps all work as it is now, for a window that may end with no more warning, or may go on.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn keep_all(&mut self) {
        for session in self.tabs.iter_mut().flatten().filter_map(|tab| tab.session()) {
            session.keep(&mut self.services.keeper, true);
        }
        self.lab.iter_mut().for_each(|lab| lab.collect_runs(&mut self.services));
        self.keep_the_rest();
        self.services.keeper.flush();
    }

    /// Finishes what is being written, and keeps all work for next time.
    #[cfg(not(target_family = "wasm"))]
    pub fn close(&mut self) {
        self.keep_the_rest();
        for session in self.tabs.iter_mut().flatten().filter_map(|tab| tab.session()) {
            session.put_away(&mut self.services.keeper);
        }
        self.close_lab();
        self.services.close();
    }

    /// Closes each tab that has work of such a holder. The work is kept. The caller goes on to show another tab.
    pub(super) fn clear_away(&mut self, is_another: impl Fn(Holder) -> bool) {
        self.keep_the_rest();
        let keeper = &mut self.services.keeper;
        for (tab, scene) in self.tabs.iter_mut().zip(self.scenes.0) {
            if let Some(mut tab) = tab.take_if(|_| is_another(keeper.assigned(scene.name))) {
                tab.session().into_iter().for_each(|session| session.put_away(keeper));
                keeper.assign(scene.name, Holder::Anyone);
            }
        }
        if self.counts_work.open.is_some_and(|(_, id)| is_another(keeper.holder_of(id))) {
            self.counts = Default::default();
        }
        if self.lab.as_ref().is_some_and(|lab| lab.work_ids().any(|id| is_another(keeper.holder_of(id)))) {
            self.close_lab();
        }
        if is_another(Holder::Teacher) {
            self.lessons.forget_the_teacher();
        }
        self.chart_design = None;
        self.keep_the_rest();
    }
}
